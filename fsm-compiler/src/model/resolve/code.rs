//! What each piece of the user's code can see, and what it may do.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::Resolver;
use crate::diagnostics::Origin;
use crate::model::{Code, CodeId, StateId, Variable};
use crate::syntax::Rust;

/// Words with which code may declare something that must exist only once.
const ITEMS: [&str; 9] = ["static", "impl", "struct", "enum", "union", "trait", "fn", "mod", "extern"];
/// Words with which a statement may bring a name into scope.
const DECLARATIONS: [&str; 5] = ["let", "use", "const", "type", "macro_rules"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Guard,
    /// A `do`, or a hook's body.
    Block,
    /// A value or a payload.
    Value,
    /// The expression of a rule's `match`, or its roll.
    Scrutinee,
    /// The guard of such an arm.
    ArmGuard,
    /// The expression of an `initial match`, or the guard of one of its arms.
    StartScrutinee,
    /// A value that an `initial` gives.
    StartValue,
    Time,
    Default,
}

impl Role {
    pub fn may_change(self, variable: Variable) -> bool {
        match self {
            Self::Guard => false,
            Self::Block | Self::Value | Self::Scrutinee | Self::ArmGuard => true,
            Self::StartScrutinee | Self::StartValue | Self::Time | Self::Default => variable == Variable::Context,
        }
    }

    /// Whether it stands in the function that changes the states, which it must not leave.
    fn is_in_transition(self) -> bool {
        matches!(self, Self::Value | Self::Scrutinee | Self::ArmGuard | Self::StartScrutinee | Self::StartValue)
    }
}

/// Where a piece of code stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'s> {
    pub state: StateId,
    pub origin: Origin,
    /// Names that are bound there, and so hide the context or data of the same name.
    pub bound: &'s BTreeSet<String>,
    pub allows: &'s TokenStream,
}

impl Resolver<'_, '_> {
    pub(super) fn code(&mut self, written: &Rust, role: Role, site: Site) -> CodeId {
        let (mut tokens, queries) = self.answer_queries(written, site);
        let is_repeatable = !written.expands && !ITEMS.iter().any(|word| written.mentions(word));
        let needs_brackets = if role == Role::Block {
            let declares;
            (tokens, declares) = statements(tokens);
            declares || !is_repeatable
        } else {
            tokens
                .clone()
                .into_iter()
                .any(|tree| matches!(tree, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace))
        };
        // Parentheses set a time off from what follows it, and rustc would call them needless.
        if let (Role::Time, [TokenTree::Group(group)]) = (role, &Vec::from_iter(tokens.clone())[..])
            && group.delimiter() == Delimiter::Parenthesis
            && !group.stream().is_empty()
            && !group.stream().into_iter().any(|tree| matches!(tree, TokenTree::Punct(it) if it.as_char() == ','))
        {
            tokens = group.stream();
        }
        if let Some(keyword) = written.bare_return().filter(|_| role.is_in_transition()) {
            let cause = match role {
                Role::Value => "`return` cannot leave a transition: its exits have run by now",
                _ => "`return` cannot leave a transition that has been chosen",
            };
            let error = self.diagnostics.error(keyword, cause, "test in an `if` guard that there is a value to give");
            tokens = quote!(#error);
        }
        if let Some(error) = (role != Role::Default).then(|| self.name_clash(written, site)).flatten() {
            tokens = quote!(#error);
        }
        let mut loans = self.loans(written, role, site);
        if let Some(error) =
            self.refuse_stray(written).or_else(|| self.refuse_foreign_data(written, &self.names_of(&loans), site))
        {
            tokens = if role == Role::Block { quote!(#error;) } else { error };
            loans.iter_mut().for_each(|loan| loan.may_go_unused = true);
        } else if role == Role::Default {
            tokens = self.set_data_apart(written, tokens, &mut loans);
        }
        let lent = self.names_of(&loans);
        // In braces, a place would be moved out of.
        let is_place = written.is_place(&|name| lent.iter().chain(site.bound).any(|local| local == name));
        let is_matched = matches!(role, Role::Scrutinee | Role::StartScrutinee);
        let prefix = if is_place && is_matched { TokenStream::new() } else { self.prefix(written, &lent, site) };
        if !prefix.is_empty() {
            tokens = if role == Role::Block { quote!(#prefix #tokens) } else { quote!({ #prefix #tokens }) };
        }
        let code = Code {
            tokens,
            size: written.size,
            loans,
            queries,
            must_let_go: false,
            has_let: false,
            bound: Vec::new(),
            allows: site.allows.clone(),
            is_repeatable,
            may_return: written.expands || written.has_question_mark || written.mentions("return"),
            needs_brackets: needs_brackets || !prefix.is_empty(),
            only_reads: role == Role::Guard && written.only_reads(),
            is_closed: false,
        };
        let id = self.model.source.code.push(code);
        self.scopes.roaming.extend(
            matches!(role, Role::Default | Role::Value | Role::StartValue).then(|| (id, written.names.clone())),
        );
        id
    }
}

/// What is inside a block's braces, and whether that may declare a name. A last expression becomes a
/// statement, so its value may be anything.
fn statements(block: TokenStream) -> (TokenStream, bool) {
    let Some(TokenTree::Group(block)) = block.into_iter().next() else { return Default::default() };
    let trees = Vec::from_iter(block.stream());
    let is_semicolon = |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ';');
    let declares = trees.iter().enumerate().any(|(index, tree)| match tree {
        TokenTree::Ident(word) => DECLARATIONS.iter().any(|keyword| word == keyword),
        // A statement that a user's macro passed in.
        TokenTree::Group(group) => group.delimiter() == Delimiter::None,
        _ => is_semicolon(tree) && index + 1 < trees.len(),
    });
    let end = trees.last().filter(|last| !is_semicolon(last)).map(|last| match last {
        // This may end an item, and rustc would call a `;` of the user's needless there.
        TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::Brace | Delimiter::None) => quote!(;),
        _ => quote_spanned!(block.span_close()=> ;),
    });
    (quote!(#(#trees)* #end), declares)
}
