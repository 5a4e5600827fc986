//! Asks the rest of the program what a chart needs, by calling the macro again with the answers.
//!
//! Each `cfg` predicate and each part costs one level of expansion. A call that carries answers reads
//! `$ [pending] (answers) {chart} {part} {part} …`. A part's macro needs the `$`, which it cannot write itself.

use fsm_compiler::{Given, Needs, Part, PartText};
use proc_macro2::{Delimiter, Literal, Punct, Spacing, TokenStream, TokenTree};
use quote::quote;

use crate::tokens::Runtime;

/// One call of the macro.
#[derive(Default)]
pub struct Call {
    pub chart: TokenStream,
    pub given: Given,
    /// The predicates that are still to be asked.
    pending: Vec<TokenStream>,
    /// Whether a part is to be written out as a machine, for an editor.
    pub is_preview: bool,
}

fn dollar() -> Punct {
    Punct::new('$', Spacing::Alone)
}

fn inside(tree: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    if let TokenTree::Group(group) = tree { (group.delimiter() == delimiter).then(|| group.stream()) } else { None }
}

impl Call {
    pub fn read(tokens: TokenStream) -> Self {
        let is_relayed = matches!(tokens.clone().into_iter().next(), Some(TokenTree::Punct(it)) if it.as_char() == '$');
        let relayed = is_relayed.then(|| Self::relayed(&Vec::from_iter(tokens.clone()))).flatten();
        relayed.unwrap_or_else(|| Self { chart: tokens, ..Self::default() })
    }

    fn relayed(trees: &[TokenTree]) -> Option<Self> {
        let [_, pending, answers, chart, rest @ ..] = trees else { return None };
        let is_preview = matches!(rest.last(), Some(TokenTree::Ident(_)));
        let pending = inside(pending, Delimiter::Bracket)?.into_iter().map(|it| inside(&it, Delimiter::Brace));
        let conditions = inside(answers, Delimiter::Parenthesis)?.into_iter().map(|it| it.to_string() == "true");
        let parts = rest[..rest.len() - usize::from(is_preview)].iter().map(read_part).collect::<Option<_>>()?;
        let given = Given { conditions: conditions.collect(), parts, ..Given::default() };
        Some(Self {
            chart: inside(chart, Delimiter::Brace)?,
            given,
            pending: pending.collect::<Option<_>>()?,
            is_preview,
        })
    }

    /// The same call once more, with one more answer, or with something after it.
    pub fn again(&self, runtime: &Runtime, answer: Option<bool>, last: &TokenStream) -> TokenStream {
        let (Runtime { root, hidden, .. }, dollar, chart) = (runtime, dollar(), &self.chart);
        let (pending, answers) = (self.pending.iter().skip(1), self.given.conditions.iter().chain(&answer));
        let parts = self.given.parts.iter().map(|part| write_part(part, &|text| text.tokens.clone()));
        quote!(#hidden::state_machine! { #root #dollar [#({#pending})*] (#(#answers)*) {#chart} #(#parts)* #last })
    }

    /// The question about the next predicate, if one is left.
    pub fn next_question(&self, runtime: &Runtime) -> Option<TokenStream> {
        let predicate = self.pending.first()?;
        let [yes, no] = [true, false].map(|answer| self.again(runtime, Some(answer), &TokenStream::new()));
        Some(quote!(#[cfg(#predicate)] #yes #[cfg(not(#predicate))] #no))
    }

    pub fn ask(mut self, needs: Needs, runtime: &Runtime) -> TokenStream {
        let paths = match needs {
            Needs::Parts(paths) => paths,
            Needs::Conditions(predicates) => {
                self.pending = predicates.into_iter().skip(self.given.conditions.len()).collect();
                return self.next_question(runtime).unwrap_or_default();
            }
        };
        // Each part's macro calls the next. The runtime's own comes last, so that generated code has its hygiene.
        let (root, dollar, answers, chart) = (&runtime.root, dollar(), &self.given.conditions, &self.chart);
        let Some((first, later)) = paths.split_first() else { return TokenStream::new() };
        quote!(#first! { #dollar [#({#later})* {#root::state_machine}] (#(#answers)*) {#chart} })
    }
}

/// `{ id is_broken states size [uses] {tokens} … }`, for the part and then for each one inside it.
pub fn write_part(part: &Part, tokens: &dyn Fn(&PartText) -> TokenStream) -> TokenStream {
    let texts = part.texts().map(|text @ PartText { id, is_broken, states, size, uses, .. }| {
        let (id, uses) = (Literal::u64_unsuffixed(*id), uses.iter().copied().map(Literal::u64_unsuffixed));
        let (states, size, tokens) =
            (Literal::usize_unsuffixed(*states), Literal::usize_unsuffixed(*size), tokens(text));
        quote!(#id #is_broken #states #size [#(#uses)*] {#tokens})
    });
    quote!({ #(#texts)* })
}

fn read_part(tree: &TokenTree) -> Option<Part> {
    fn value<T: std::str::FromStr>(tree: &TokenTree) -> Option<T> {
        tree.to_string().parse().ok()
    }
    let text = |trees: &[TokenTree]| {
        let [id, is_broken, states, size, uses, tokens] = trees else { return None };
        Some(PartText {
            id: value(id)?,
            is_broken: value(is_broken)?,
            states: value(states)?,
            size: value(size)?,
            uses: inside(uses, Delimiter::Bracket)?.into_iter().map(|id| value(&id)).collect::<Option<_>>()?,
            tokens: inside(tokens, Delimiter::Brace)?,
        })
    };
    let trees = Vec::from_iter(inside(tree, Delimiter::Brace)?);
    let mut texts = trees.chunks(6).map(text);
    Some(Part::new(texts.next()??, texts.collect::<Option<_>>()?))
}
