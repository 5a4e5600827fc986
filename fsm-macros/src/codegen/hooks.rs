//! The user's own code: lending it the context and the data, and calling the hooks.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::emitter::{Access, Emitter, Frame, Helper};
use super::layout::Slot;
use super::{Plan, docs};
use crate::model::{ROOT, Raise, StateId};
use crate::syntax::{HookKind, Rust, plain_name};

/// A hook of at most this many tokens costs a debug build less inline than called.
const TINY_HOOK: usize = 32;

/// What a piece of the user's code may see.
#[derive(Clone, Copy)]
pub struct Loan<'l> {
    /// The data of this state and of its ancestors.
    pub data: Option<StateId>,
    pub mutable_data: bool,
    pub mutable_context: bool,
    /// Whether the code is sure to change nothing: by its form, or as `can` has a copy that rustc holds to that.
    pub cannot_change: bool,
    /// Names that are bound already, and so hide the context or data of the same name.
    pub bindings: &'l [Ident],
}

impl<'l> Loan<'l> {
    pub fn mutable(state: StateId, bindings: &'l [Ident]) -> Self {
        Self { data: Some(state), mutable_data: true, mutable_context: true, cannot_change: false, bindings }
    }

    pub fn shared(state: StateId, bindings: &'l [Ident]) -> Self {
        Self { data: Some(state), mutable_data: false, mutable_context: false, cannot_change: false, bindings }
    }
}

impl Emitter<'_> {
    /// Makes the names that the code mentions mean what the loan says. Returns the `let`s that this takes, mostly none.
    pub fn lend(&mut self, code: &[&Rust], loan: Loan) -> TokenStream {
        let plan = self.plan;
        let data = loan.data.into_iter().flat_map(|state| plan.data_around(state));
        let mut aliases = TokenStream::new();
        for slot in data.chain(plan.context.as_ref().map(|_| Slot::Context)) {
            let shadowed = plan.names.shadowed(slot);
            let name = shadowed.unwrap_or_else(|| plan.names.slot(slot));
            let text = plain_name(name);
            if !code.iter().any(|code| code.mentions(&text))
                || loan.bindings.iter().any(|bound| plain_name(bound) == text)
            {
                continue;
            }
            let (wanted, at_hand) = match slot {
                Slot::Context => (loan.mutable_context, !self.frame.shared_context),
                _ => (loan.mutable_data, self.frame.mutable),
            };
            let place = self.place(slot);
            // Before a `.`, it does not matter which kind of reference a name is.
            let is_as_good =
                wanted == at_hand || (loan.cannot_change && !code.iter().any(|code| code.passes_on(&text)));
            if shadowed.is_some() || !is_as_good || self.access(slot) != Access::Reference {
                let mutable = wanted.then(|| quote!(mut));
                aliases.extend(quote!(let #name = &#mutable #place;));
            }
        }
        aliases
    }

    /// Runs a state's hook, and raises its inputs. `argument` is `dt`, or the traced event.
    pub fn hook(&mut self, state: StateId, kind: HookKind, argument: Option<TokenStream>) -> TokenStream {
        let plan = self.plan;
        let Some(hook) = plan.model[state].hook(kind) else { return TokenStream::new() };
        let mut code = if hook.decl.is_bare() {
            let hooks = &plan.names.hooks;
            let method = plan.names.hook_method(plan.model, state, kind);
            let slots = std::iter::once(Slot::Context).chain(plan.data_around(state));
            let arguments = slots.map(|slot| self.reference(slot, true)).chain(argument);
            quote!(#hooks::#method(#(#arguments),*);)
        } else if let Some(body) = &hook.decl.body {
            let name = plan.names.around(&format!("on_{}_", kind.word()), state, "");
            let call = self.call(&name, Frame::HELPER, argument, |emitter| {
                let parameter = hook.decl.parameter.as_ref();
                let aliases = emitter.lend(&[body], Loan::mutable(state, parameter.map_or(&[], std::slice::from_ref)));
                let (statements, ty) = (statements(body), plan.argument_type(kind));
                Helper {
                    body: quote!(#aliases #statements),
                    extra: parameter.map(|name| quote!(#name: #ty)),
                    is_tiny: body.size <= TINY_HOOK && plan.is_small(),
                    result: None,
                }
            });
            call.map(|call| quote!(#call;)).unwrap_or_default()
        } else {
            TokenStream::new()
        };
        if !hook.raises.is_empty() {
            let name = plan.names.around(&format!("raise_on_{}_", kind.word()), state, "");
            let call = self.call(&name, Frame::HELPER, None, |emitter| {
                let aliases = emitter.lend(&payloads(&hook.raises), Loan::mutable(state, &[]));
                let raises = emitter.raises(&hook.raises);
                Helper { body: quote!(#aliases #raises), ..Helper::default() }
            });
            code.extend(quote!(#call;));
        }
        code
    }

    pub fn raises(&mut self, raises: &[Raise]) -> TokenStream {
        let inputs = &self.plan.names.input_path;
        let raise = |raise: &Raise| {
            let (run, variant) = (self.path(Slot::Run), &raise.decl.variant);
            let payload = raise.decl.payload.as_ref().map(|(_, payload)| payload);
            quote!(#run.raise(#inputs::#variant #payload);)
        };
        raises.iter().map(raise).collect()
    }

    /// Writes every hook and default down in written order, so that rustc checks even those that never run.
    pub fn declare_user_code(&mut self) {
        let model = self.plan.model;
        self.function(Frame::HELPER, |emitter| {
            for (id, state) in model.states.iter().enumerate() {
                (0..state.fields.len()).for_each(|field| drop(emitter.default_value(id, field)));
                state.hooks.iter().for_each(|hook| drop(emitter.hook(id, hook.decl.kind, None)));
            }
        });
    }
}

impl Plan<'_> {
    /// The data of a state and of its ancestors, outermost first.
    fn data_around(&self, state: StateId) -> Vec<Slot> {
        let mut data: Vec<_> =
            self.model.lineage(state).filter(|id| !self.model[*id].fields.is_empty()).map(Slot::Data).collect();
        data.reverse();
        data
    }

    fn argument_type(&self, kind: HookKind) -> Option<TokenStream> {
        let (rt, id) = (&self.rt, &self.names.state_id);
        match kind {
            HookKind::Update => Some(self.time_type()),
            HookKind::Trace => Some(quote!(#rt::Trace<#id>)),
            _ => None,
        }
    }

    pub fn hooks_trait(&self) -> Option<TokenStream> {
        let model = self.model;
        let hooks = model.subtree(ROOT).flat_map(|state| model[state].hooks.iter().map(move |hook| (state, hook.decl)));
        let methods = hooks.filter(|(_, hook)| hook.is_bare()).map(|(state, hook)| {
            let summary = format!(" The `{}` hook of `{}`.", hook.kind.word(), model[state].name);
            let docs = docs::or(&hook.attrs, &summary);
            let name = self.names.hook_method(model, state, hook.kind);
            let data = self.data_around(state).into_iter().map(|slot| {
                let (name, ty) = (self.names.slot(slot), self.slot_type(slot));
                quote!(#name: &mut #ty)
            });
            let argument =
                if hook.kind == HookKind::Trace { quote!(event) } else { self.names.locals.dt.to_token_stream() };
            let parameters = data.chain(self.argument_type(hook.kind).map(|ty| quote!(#argument: #ty)));
            quote!(#docs fn #name(&mut self #(, #parameters)*);)
        });
        let methods: Vec<_> = methods.collect();
        let vis = self.vis;
        let name = &self.names.hooks;
        let summary = format!(" The hooks of `{}` that its context implements.", model[ROOT].name);
        (!methods.is_empty()).then(|| quote!(#[doc = #summary] #[allow(dead_code)] #vis trait #name { #(#methods)* }))
    }
}

pub fn payloads<'r>(raises: &[Raise<'r>]) -> Vec<&'r Rust> {
    raises.iter().filter_map(|raise| raise.decl.payload.as_ref()).map(|(_, payload)| payload).collect()
}

fn contents(block: &Rust) -> Vec<TokenTree> {
    match block.tokens.clone().into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}

fn is_semicolon(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ';')
}

/// What is inside a block's braces. A last expression becomes a statement, so its value may be anything.
fn statements(block: &Rust) -> TokenStream {
    let trees = contents(block);
    let end = trees.last().filter(|last| !is_semicolon(last)).map(|_| quote!(;));
    quote!(#(#trees)* #end)
}

/// A `do` block as a statement. It keeps its braces if it may declare something, and `return` leaves only the block.
pub fn action(block: &Rust) -> TokenStream {
    let trees = contents(block);
    let declares = trees.iter().enumerate().any(|(index, tree)| match tree {
        TokenTree::Ident(word) => ["let", "use", "fn", "const", "static", "struct", "enum", "type", "macro_rules"]
            .iter()
            .any(|item| word == item),
        _ => is_semicolon(tree) && index + 1 < trees.len(),
    });
    let statements = statements(block);
    if block.mentions("return") {
        quote!((|| { #statements })();)
    } else if declares {
        quote!({ #statements })
    } else {
        statements
    }
}
