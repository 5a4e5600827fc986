//! A machine that stands in for the users of a part, so that the part is checked where it is declared.
//!
//! It must allow all that any machine could. So the part is an overlay, which may `pop` and is not entered
//! at the start, the inputs are an enum that exists, and the clock is the one that the part's times ask for.

use proc_macro2::{Ident, Span};
use quote::{format_ident, quote};

use super::times;
use crate::diagnostics::{Diagnostics, Place};
use crate::syntax::{
    Branch, Chart, Context, Destination, Field, Inputs, Kind, Response, Rule, Rust, State, StatePath, Target, Trigger,
    Verb,
};

/// Takes the `const` fields out of a part. Each gets a value of which nothing is known.
pub fn constants(part: &mut State) -> Vec<(Field, Option<Rust>)> {
    let constants;
    (constants, part.fields) = std::mem::take(&mut part.fields).into_iter().partition(|field: &Field| field.is_const);
    constants.into_iter().map(|field| (field, Some(unknown()))).collect()
}

/// A type or a value that no editor can resolve, and so finds no fault with.
fn unknown() -> Rust {
    Rust::new(quote!(__OfTheMachine), Span::call_site().into())
}

fn plain_state(name: &str) -> State {
    State::empty(Kind::State, Ident::new(name, Span::call_site()))
}

pub fn surround(chart: &mut Chart, sink: &mut Diagnostics) {
    let machine = State::empty(Kind::Machine, format_ident!("__{}", chart.root.name));
    let mut part = std::mem::replace(&mut chart.root, machine);
    part.kind = Kind::Overlay;
    // A user can give the part states, and its fields their defaults.
    part.fields.iter_mut().for_each(|field| _ = field.default.get_or_insert_with(unknown));
    if part.children.iter().all(|child| child.kind == Kind::Overlay) {
        part.children.push(plain_state("__Covered"));
    }
    let settings = &mut chart.settings;
    let name = settings.context.take().map_or_else(|| format_ident!("__context"), |context| context.name);
    settings.context = Some(Context { name, ty: Some(unknown()) });
    settings.inputs = Some(Inputs::Existing(unknown()));
    settings.ticks = times::agree_on_clock(&mut part, sink);
    let mut outside = plain_state("__Outside");
    outside.rules.push(push(&part.name));
    chart.root.children = vec![outside, part];
}

fn push(overlay: &Ident) -> Rule {
    let place = Place::from(Span::call_site());
    let name = StatePath { segments: vec![Ident::new(&overlay.to_string().replace("r#", ""), place.start)], place };
    // Its values are the users' to give.
    let destinations = vec![Destination { name, values: Vec::new(), intact: false, history: None }];
    let (attrs, mark, force, cond, guard, pick) = Default::default();
    let target = Some(Target { place, verb: Verb::Push, destinations });
    let (trigger, response, branches) =
        (Trigger::Update, Response::Fire, vec![Branch { target, ..Branch::empty(mark, place) }]);
    Rule { attrs, mark, place, head: place, force, trigger, cond, guard, response, pick, branches }
}
