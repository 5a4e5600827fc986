//! Adding a user's items to a part's: in the using state, and by `in`.

use std::mem::{replace, take};

use crate::diagnostics::{Diagnostics, Origin, Place, list};
use crate::syntax::{Extension, State, StatePath, plain_name};

/// Gives the using state what the part has.
pub fn around_part(user: &mut State, part: State, origin: Origin, sink: &mut Diagnostics) {
    let mut own = replace(user, part);
    let of_part = replace(&mut user.fields, take(&mut own.fields));
    for field in of_part {
        match user.fields.iter().find(|other| plain_name(&other.name) == plain_name(&field.name)) {
            Some(other) if other.ty.place.origin == origin => {
                let cause = format!("the part `{}` gives `{}` a field `{}` already", user.name, own.name, field.name);
                let help = format!("rename this one, or set the part's: `{}({}: …)`", user.name, field.name);
                sink.error(Place::from(&other.name).within(origin), cause, help);
            }
            _ => user.fields.push(field),
        }
    }
    user.attrs.splice(0..0, take(&mut own.attrs));
    user.extensions = take(&mut own.extensions);
    (user.kind, user.name, user.mark, user.brought) = (own.kind, own.name.clone(), own.mark, own.brought);
    add_items(user, own, origin, sink);
}

/// Carries out a state's `in` items. Returns whether each found its state.
pub fn apply(state: &mut State, origin: Origin, is_part_lost: bool, sink: &mut Diagnostics) -> bool {
    let mut is_whole = true;
    for Extension { target, mut body } in take(&mut state.extensions) {
        match find(state, &target, origin, sink) {
            Ok(route) => {
                let found = route.into_iter().fold(&mut *state, |outer, nth| &mut outer.children[nth]);
                found.extensions = take(&mut body.extensions);
                add_items(found, body, origin, sink);
                is_whole &= apply(found, origin, is_part_lost, sink);
            }
            Err(_) if is_part_lost => is_whole = false,
            Err((cause, help)) => {
                sink.error(target.place, cause, help);
                is_whole = false;
            }
        }
    }
    is_whole
}

/// The user's rules and hooks go before the part's, and its children after.
fn add_items(state: &mut State, own: State, origin: Origin, sink: &mut Diagnostics) {
    let mut twice = |earlier: Option<Place>, later: Option<Place>, word: &str| {
        if let Some(later) = later.filter(|_| earlier.is_some_and(|earlier| earlier.origin == origin)) {
            sink.error(later, format!("`{word}` is given twice for `{}`", own.name), "keep one of them");
        }
    };
    twice(state.initial.as_ref().map(|it| it.place), own.initial.as_ref().map(|it| it.place), "initial");
    twice(state.lock.as_ref().map(|it| it.place), own.lock.as_ref().map(|it| it.place), "lock");
    twice(state.cooldown.as_ref().map(|it| it.place), own.cooldown.as_ref().map(|it| it.place), "cooldown");
    twice(state.stack.map(|it| it.0), own.stack.map(|it| it.0), "stack");
    for hook in &own.hooks {
        let earlier = state.hooks.iter().find(|other| other.kind == hook.kind);
        twice(earlier.map(|it| it.keyword), Some(hook.keyword), hook.kind.word());
    }
    (state.initial, state.lock) = (own.initial.or(state.initial.take()), own.lock.or(state.lock.take()));
    (state.cooldown, state.stack) = (own.cooldown.or(state.cooldown.take()), own.stack.or(state.stack));
    state.is_timed |= own.is_timed;
    let at = state.rules.iter().take_while(|rule| rule.mark.origin == origin).count();
    state.rules.splice(at..at, own.rules);
    state.hooks.splice(0..0, own.hooks);
    state.children.extend(own.children);
    state.claims.extend(own.claims);
}

/// Which child to take at each step.
type Route = Vec<usize>;

/// The state of a part that an `in` names, or else a cause and its help.
fn find(state: &State, path: &StatePath, origin: Origin, sink: &Diagnostics) -> Result<Route, (String, String)> {
    let (mut found, mut route) = (state, Route::new());
    for (nth, segment) in path.segments.iter().enumerate() {
        // A part's states go by their bare names only inside the state that uses it.
        let (mut all, name, is_bare) = (Vec::new(), plain_name(segment), path.segments.len() == 1);
        descendants(found, &|child| !is_bare || child.mark.origin != origin, &mut Route::new(), &mut all);
        let mut named = Vec::from_iter(all.iter().filter(|(_, state)| plain_name(&state.name) == name));
        if nth == 0 && named.iter().any(|(_, state)| state.mark.origin != origin) {
            named.retain(|(_, state)| state.mark.origin != origin);
        }
        if named.iter().any(|(route, _)| route.len() == 1) {
            named.retain(|(route, _)| route.len() == 1);
            named.truncate(1);
        }
        match named[..] {
            [(further, state)] => (found, route) = (state, [&route[..], further].concat()),
            [] if all.is_empty() && is_bare => {
                let cause = format!("`in` adds to a state of a part, and `{}` has none", state.name);
                return Err((
                    cause,
                    format!("write the items in `{name}` itself, or this `in` in the state that uses the part"),
                ));
            }
            [] => {
                let known = Vec::from_iter(all.iter().map(|(_, state)| plain_name(&state.name)));
                let help = sink.suggest(&name, "states", known.iter().map(String::as_str));
                return Err((format!("no part brings a state `{name}` into `{}`", found.name), help));
            }
            _ => {
                let paths = named.iter().take(8).map(|(further, _)| path_of(state, &[&route[..], further].concat()));
                return Err((
                    format!("`{name}` could be any of {}", list(paths)),
                    "write one of these paths".to_owned(),
                ));
            }
        }
    }
    if found.mark.origin == origin {
        return Err((format!("`{path}` is no state of a part"), "write the items in that state itself".to_owned()));
    }
    Ok(route)
}

fn descendants<'s>(
    state: &'s State,
    is_wanted: &dyn Fn(&State) -> bool,
    route: &mut Route,
    all: &mut Vec<(Route, &'s State)>,
) {
    for (nth, child) in state.children.iter().enumerate().filter(|(_, child)| is_wanted(child)) {
        route.push(nth);
        all.push((route.clone(), child));
        descendants(child, is_wanted, route, all);
        route.pop();
    }
}

fn path_of(mut state: &State, route: &[usize]) -> String {
    let names = route.iter().map(|nth| {
        state = &state.children[*nth];
        plain_name(&state.name)
    });
    Vec::from_iter(names).join("::")
}
