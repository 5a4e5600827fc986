//! Places the user's own code, and lends it the context and the data.
//!
//! Code that is not repeatable is written down once, mostly as a function of its own.

use fsm_compiler::lower::Round;
use fsm_compiler::model::pattern::Usage;
use fsm_compiler::model::{Code, CodeId, FieldId, HookKind, Loan, Model, RuleId, StateId, Variable};
use proc_macro2::TokenStream;
use quote::quote;

use super::borrows::{Body, Helper, HelperKey, Helpers};
use super::initial::declare_initial;
use crate::storage::{Slot, Storage};
use crate::tokens::turbofish;

/// A hook of at most this many tokens costs a debug build less inline than called.
const TINY_HOOK: usize = 32;

/// Whether an expression can be copied to wherever it is needed.
pub fn is_inline(code: &Code) -> bool {
    code.is_repeatable && !code.may_return && code.allows.is_empty()
}

/// Makes the names in some pieces of code mean what they should. Returns the `let`s that this takes, mostly none.
/// Code that `cannot_change` anything may get a `&mut` before a `.`, where it was promised a `&`.
pub fn lend(body: &mut Body, pieces: &[CodeId], cannot_change: bool) -> TokenStream {
    let source = &body.storage.model.source;
    let mut loans: Vec<Loan> = pieces.iter().flat_map(|piece| &source.code[*piece].loans).cloned().collect();
    loans.sort_by_key(|loan| (loan.variable, loan.may_go_unused));
    loans.dedup_by_key(|loan| loan.variable);
    if pieces.iter().any(|piece| !source.code[*piece].queries.is_empty()) {
        body.path(Slot::Answers);
    }
    let mut lets = TokenStream::new();
    for Loan { variable, alias, is_mutable, is_only_receiver, may_go_unused } in loans {
        let (slot, name) = (Slot::from(variable), &source.names.variables[&variable]);
        let (place, ident, mutable) =
            (body.place(slot), alias.as_ref().unwrap_or(&name.ident), is_mutable.then(|| quote!(mut)));
        let is_at_hand_mutably =
            if variable == Variable::Context { body.has_mutable_context } else { body.binds_mutably };
        let is_as_good = is_mutable == is_at_hand_mutably || (cannot_change && is_only_receiver);
        if alias.is_some() || name.is_ambiguous || !is_as_good || !body.is_reference(slot) {
            lets.extend(quote!(let #ident = &#mutable #place;));
        }
        lets.extend(may_go_unused.then(|| quote!(let _ = &#ident;)));
    }
    lets
}

/// An expression or, with no type, a block: itself if it means the same anywhere, and otherwise a call.
pub fn evaluate(body: &mut Body, id: CodeId, ty: Option<&TokenStream>, name: &dyn Fn() -> String) -> TokenStream {
    let code = &body.storage.model.source.code[id];
    if code.is_closed && is_inline(code) {
        return code.tokens.clone();
    }
    let call = body.call(HelperKey::Code(id), true, None, &mut |body| {
        let (lets, tokens) = (lend(body, &[id], false), &code.tokens);
        Helper {
            name: name(),
            attributes: code.allows.clone(),
            result: ty.cloned(),
            body: quote!(#lets #tokens),
            ..Helper::default()
        }
    });
    call.unwrap_or_default()
}

/// Whether a rule's guard is written where the rule is tried. It must be if names that it binds are read later, or
/// if weights need the pattern's beside it.
pub fn is_tested_inline(model: &Model, rule: RuleId) -> bool {
    let guard = model[rule].guard.map(|guard| &model.source.code[guard]);
    guard.is_some_and(|code| is_inline(code) || !code.bound.is_empty())
        || (model[rule].is_weighed() && model[rule].pattern().is_some_and(|pattern| pattern.is_read_by_guard))
}

/// Code that only reads, as one operand, in the place where it is needed.
pub fn read_inline(body: &mut Body, id: CodeId, ty: Option<&TokenStream>, cannot_change: bool) -> TokenStream {
    let (code, lets, ty) = (&body.storage.model.source.code[id], lend(body, &[id], cannot_change), ty.into_iter());
    let (allows, value) = (&code.allows, confined(code));
    quote!({ #lets #allows let value #(: #ty)* = #value; value })
}

/// An expression of any type, which a `return` inside a macro does not get out of.
pub fn confined(code: &Code) -> TokenStream {
    let tokens = &code.tokens;
    if code.may_return { quote!((|| #tokens)()) } else { tokens.clone() }
}

/// A rule's guard, and whether it may hold a `||`. If it is a function and reads bindings, that gets the
/// `input` by reference, and perhaps the number of the side that is being tried.
pub fn guard(
    body: &mut Body,
    rule: RuleId,
    id: CodeId,
    input: &TokenStream,
    side: Option<&TokenStream>,
) -> (TokenStream, bool) {
    let storage = body.storage;
    let (code, is_input) = (&storage.model.source.code[id], storage.program[rule].round == Round::Input);
    let tokens = &code.tokens;
    if is_inline(code) {
        // `can` has a copy of an input's guard, which rustc holds to changing nothing.
        let lets = lend(body, &[id], is_input || code.only_reads);
        return match lets.is_empty() {
            false => (quote!({ #lets #tokens }), false),
            // Without parentheses, a struct literal could not stand in an `if`.
            true if code.needs_brackets && !is_input => (quote!((#tokens)), false),
            true => (tokens.clone(), true),
        };
    } else if is_tested_inline(storage.model, rule) {
        return (read_inline(body, id, None, false), false);
    }
    let is_read = storage.model[rule].pattern().is_some_and(|pattern| pattern.is_read_by_guard);
    let pattern = storage.model.source.rules[rule].pattern.as_ref().filter(|_| is_read);
    let sides = side.iter();
    let arguments = pattern.map(|_| quote!(#input #(, #sides)*));
    let call = body.call(HelperKey::Code(id), false, arguments, &mut |body| {
        let (name, lets) = (format!("guard_of_{}", storage.names.rule(rule)), lend(body, &[id], false));
        let helper = Helper { name, attributes: code.allows.clone(), result: Some(quote!(bool)), ..Helper::default() };
        let Some(pattern) = pattern else { return Helper { body: quote!(#lets #tokens), ..helper } };
        let (input, inputs) = (&storage.names.locals.input, storage.lent_input_type());
        let pattern = pattern.binding(Usage { guard: true, firing: false });
        let (parameter, is_wanted) =
            side.map(|_| (quote!(, mut side: usize), quote!({ side -= 1; side == 0 } &&))).unzip();
        Helper {
            attributes: [helper.attributes, quote!(#[allow(unreachable_code, clippy::diverging_sub_expression)])]
                .into_iter()
                .collect(),
            extra: Some(quote!(#input: &#inputs #parameter)),
            body: quote!(#lets match *#input { #pattern if #is_wanted { return #tokens } => {} _ => {} } false),
            ..helper
        }
    });
    (call.unwrap_or_default(), false)
}

/// A `do` block as a statement. A `return` in it, also one inside a macro, leaves only the block.
pub fn act(code: &Code) -> TokenStream {
    let tokens = &code.tokens;
    match (code.may_return, code.needs_brackets) {
        (true, _) => quote!((|| { #tokens })();),
        (false, true) => quote!({ #tokens }),
        (false, false) => tokens.clone(),
    }
}

/// A rule's value or payload. A macro in it may hide a `return`, which must not leave the transition.
pub fn compute(code: &Code, ty: &TokenStream) -> TokenStream {
    let tokens = &code.tokens;
    if code.may_return { quote!((|| -> #ty { #tokens })()) } else { tokens.clone() }
}

/// Runs the `nth` of a state's hooks. `argument` is `dt`, or the traced event.
pub fn hook(body: &mut Body, state: StateId, nth: usize, argument: Option<TokenStream>) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let (hook, written, kind) =
        (&model[state].hooks[nth], &model.source.states[state].hooks[nth], model[state].hooks[nth].kind);
    if hook.is_bare {
        let (hooks, mut method) = (model.type_name("Hooks"), model.source.names.hook_method(state, kind));
        method.set_span(written.keyword);
        let slots = std::iter::once(Slot::Context).chain(visible_data(model, state));
        let arguments = slots.map(|slot| body.reference(slot, true)).chain(argument);
        let generic = turbofish(model.source.generics.arguments(storage.parameters_of_hooks, &[]));
        return quote!(#hooks #generic::#method(#(#arguments),*););
    }
    let Some(id) = hook.body else { return TokenStream::new() };
    let call = body.call(HelperKey::Code(id), true, argument, &mut |body| {
        let (lets, Code { tokens, size, allows, .. }) = (lend(body, &[id], false), &model.source.code[id]);
        let ty = hook_argument_type(storage, kind);
        Helper {
            name: format!("on_{}_{}", kind.word(), storage.names.snake(state)),
            attributes: allows.clone(),
            extra: written.parameter.as_ref().map(|name| quote!(#name: #ty)),
            result: None,
            body: quote!(#lets #tokens),
            is_tiny: *size <= TINY_HOOK && storage.is_small(),
        }
    });
    call.map(|call| quote!(#call;)).unwrap_or_default()
}

/// The data of a state and of its ancestors, outermost first.
pub fn visible_data(model: &Model, state: StateId) -> Vec<Slot> {
    let mut data: Vec<_> = model.lineage(state).filter(|id| model[*id].has_data()).map(Slot::Data).collect();
    data.reverse();
    data
}

pub fn hook_argument_type(storage: &Storage, kind: HookKind) -> Option<TokenStream> {
    let (runtime, id) = (&storage.runtime.root, storage.id_type());
    match kind {
        HookKind::Update => Some(storage.time_type()),
        HookKind::Trace => Some(quote!(#runtime::Trace<#id>)),
        _ => None,
    }
}

/// A field's default, if it has one.
pub fn default(body: &mut Body, field: FieldId) -> Option<TokenStream> {
    let (storage, this) = (body.storage, &body.storage.model[field]);
    let name = || format!("default_{}_{}", storage.names.snake(this.state), this.name);
    Some(evaluate(body, this.default?, Some(&storage.model.source.fields[field].ty), &name))
}

/// Writes every hook, default and `initial` down in written order, so that rustc checks even those that never run.
pub fn declare_hooks_and_defaults<'p>(helpers: &'p Helpers<'p>) {
    let (model, body) = (helpers.storage.model, &mut helpers.function(true));
    for state in model.states.ids() {
        model[state].fields.for_each(|field| drop(default(body, field)));
        (0..model[state].hooks.len()).for_each(|nth| drop(hook(body, state, nth, None)));
        declare_initial(body, state);
    }
}
