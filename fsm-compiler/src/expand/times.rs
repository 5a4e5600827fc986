//! A part's times, which must suit a clock that the part does not choose.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Lit;

use super::constants::Value;
use super::scope::Scope;
use crate::diagnostics::Diagnostics;
use crate::syntax::time::{has_unit, nanoseconds, ticks};
use crate::syntax::{Response, Rust, State, Trigger};

/// Stands in for a time that has been refused.
fn any_time(counts_ticks: bool) -> TokenStream {
    if counts_ticks { quote!(1) } else { quote!(1s) }
}

/// A constant that is given as a literal takes no more room than that literal would. If the literal is no time,
/// the name stays, and rustc finds fault with the value alone. `counts_ticks` is `None` while there is no machine.
pub fn write_out_constant(time: &mut Rust, scope: &Scope, counts_ticks: Option<bool>, sink: &mut Diagnostics) {
    let Some(TokenTree::Ident(name)) = time.lone() else { return };
    let Some(constant) = scope.constant(&name) else { return };
    let literal = if let Value::Literal(literal) = &constant.value { Some(Lit::new(literal.clone())) } else { None };
    let ty = constant.number_type.or(literal.as_ref().is_some_and(has_unit).then_some("Duration"));
    if let (Some(ty), Some(counts_ticks)) = (ty, counts_ticks) {
        let (needed, other, change) =
            if counts_ticks { ("u32", "Duration", "remove") } else { ("Duration", "u32", "add") };
        if ty != needed {
            let cause = format!("`{name}` has the type `{ty}`, and this machine's times have the type `{needed}`");
            let or_else = if ty == other { format!(", or {change} `clock: ticks;`") } else { String::new() };
            sink.error(time.place, cause, format!("declare `const {name}: {needed}` in the part{or_else}"));
            *time = time.replaced_by(any_time(counts_ticks));
            return;
        }
    }
    let is_time = |literal: &Lit| match counts_ticks.unwrap_or(!has_unit(literal)) {
        true => ticks(literal).is_ok(),
        false => nanoseconds(literal).is_ok(),
    };
    if let Some(literal) = literal.filter(is_time) {
        *time = time.replaced_by(literal.into_token_stream());
    }
}

/// Takes a part's first literal time to tell its clock, and refuses those that need the other one.
/// Returns that literal's span if it counts ticks.
pub fn agree_on_clock(part: &mut State, sink: &mut Diagnostics) -> Option<Span> {
    let mut times = Vec::new();
    collect_literals(part, &mut times);
    let first = times.iter().map(|(_, literal)| literal).find(|it| has_unit(it) || ticks(it).is_ok())?.clone();
    let counts_ticks = !has_unit(&first);
    for (time, literal) in times {
        let is_whole_number = matches!(literal, Lit::Int(_)) && ["", "u32"].contains(&literal.suffix());
        if is_whole_number != counts_ticks && (counts_ticks || is_whole_number) {
            let kind = if counts_ticks { "counts whole ticks" } else { "has a unit" };
            let cause = format!("the part's time `{}` {kind}, and this one does not", first.to_token_stream());
            sink.error(time.place, cause, "a machine has one clock: give each time a unit, or write each in ticks");
            *time = time.replaced_by(any_time(counts_ticks));
        }
    }
    counts_ticks.then(|| first.span())
}

fn collect_literals<'s>(state: &'s mut State, found: &mut Vec<(&'s mut Rust, Lit)>) {
    let of_rules = state.rules.iter_mut().filter_map(|rule| match (&mut rule.trigger, &mut rule.response) {
        (Trigger::After(time) | Trigger::Every(time), _) | (_, Response::Defer(Some(time))) => Some(time),
        _ => None,
    });
    for time in state.lock.iter_mut().chain(&mut state.cooldown).chain(of_rules) {
        if let Some(TokenTree::Literal(literal)) = time.lone() {
            found.push((time, Lit::new(literal)));
        }
    }
    state.children.iter_mut().for_each(|child| collect_literals(child, found));
}
