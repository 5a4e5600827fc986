//! What a rule's tests find out for its firing: the names that a guard's `let`s bind, and the options' weights.
//!
//! Each waits in a variable of the function, as a `match` guard can hand nothing on to its arm.

use fsm_compiler::model::pattern::Pattern;
use fsm_compiler::model::{Bound, BranchId, CodeId, Id, Model, RuleId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::body::Body;
use crate::tokens::{none, number, some};

/// Whether one of the rule's guards passes names on.
pub fn has_names(model: &Model, rule: RuleId) -> bool {
    let mut guards = model[rule].branches.filter_map(|branch| model[branch].guard).chain(model[rule].guard);
    guards.any(|guard| !model.source.code[guard].bound.is_empty())
}

/// The variable for a guard's names, and those. `None` if it passes none on.
fn found<'p>(body: &mut Body<'p>, guard: Option<CodeId>) -> Option<(Ident, &'p [Bound])> {
    let (storage, guard) = (body.storage, guard?);
    let bound = &storage.model.source.code[guard].bound;
    let name = storage.names.local("found", &bound.first()?.name.to_string(), guard.index());
    Some((body.local(name, none()), bound))
}

/// A guard's `code` as a `bool`.
pub fn holds(body: &mut Body, guard: CodeId, code: TokenStream) -> TokenStream {
    found(body, Some(guard)).map_or_else(|| code.clone(), |(found, _)| quote!(({ #found = #code; #found.is_some() })))
}

/// Binds the names of a guard that has held.
pub fn unpack(body: &mut Body, guard: Option<CodeId>) -> Option<TokenStream> {
    found(body, guard).map(|(found, bound)| unpacking(body, &found, bound))
}

fn unpacking(body: &Body, found: &Ident, bound: &[Bound]) -> TokenStream {
    let names =
        bound.iter().map(|Bound { name, is_mutable }| if *is_mutable { quote!(mut #name) } else { quote!(#name) });
    let (pattern, outcome) = (some(&quote!((#(#names,)*))), &body.storage.runtime.outcome);
    quote!(#[allow(unused_variables)] let #pattern = #found else { return #outcome::Ignored };)
}

/// The statements that take an arm's names out of its `match`, and that bind them again after it.
pub fn carry(body: &mut Body, arm: BranchId) -> Option<(TokenStream, TokenStream)> {
    let (storage, passed) = (body.storage, &body.storage.model.source.branches[arm].passed);
    let found = body.local(storage.names.local("matched", &passed.first()?.name.to_string(), arm.index()), none());
    let names = passed.iter().map(|it| &it.name);
    let names = some(&quote!((#(#names,)*)));
    Some((quote!(#found = #names;), unpacking(body, &found, passed)))
}

/// A further `test` or a weight, which sees those names and leaves them for the firing.
pub fn with_names(body: &mut Body, guard: Option<CodeId>, test: TokenStream) -> TokenStream {
    let Some((found, bound)) = found(body, guard) else { return test };
    let names = bound.iter().map(|it| &it.name);
    let names = some(&quote!((#(#names,)*)));
    quote!((if let #names = #found.take() { let result = #test; #found = #names; result } else { ::core::default::Default::default() }))
}

/// The array of a rule's weights, in which an option that is not open has none above zero.
pub fn weights(body: &mut Body, rule: RuleId) -> Ident {
    let (names, count) = (&body.storage.names, number(body.storage.model[rule].branches.len()));
    body.local(names.local("weights_of", &names.rule(rule), 0), quote!([0.0_f32; #count]))
}

/// Rust runs a guard again for each side of a `|` that matches. That would show in a `let`, a weight or a word to
/// `trace`, and is of use only if the sides bind names for the `test`.
pub fn only_once(body: &mut Body, rule: RuleId, test: TokenStream) -> TokenStream {
    let (model, names) = (body.storage.model, &body.storage.names);
    let has_let = model[rule].guard.is_some_and(|guard| model.source.code[guard].has_let);
    let may_repeat = |it: &Pattern| it.text.contains('|') && !it.is_plain && !(it.has_sides && it.is_read_by_guard);
    if !(has_let || model[rule].is_weighed() || model.options.explain) || !model[rule].pattern().is_some_and(may_repeat)
    {
        return test;
    }
    let tried = body.local(names.local("tried", &names.rule(rule), 0), quote!(false));
    quote!(!::core::mem::replace(&mut #tried, true) && (#test))
}
