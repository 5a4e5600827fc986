//! The values that a use gives to the fields of a part.

use std::mem::take;

use proc_macro2::TokenTree;

use crate::diagnostics::{Diagnostics, Place, list};
use crate::syntax::time::{has_unit, nanoseconds};
use crate::syntax::{Field, Rust, State, Use, plain_name};

/// Each `const` field, with the value that it is given.
type Constants = Vec<(Field, Option<Rust>)>;

/// Takes the `const` fields out of a part. Returns them with their values, and those of the other fields.
pub fn bind(
    part: &mut State,
    used: Use,
    is_broken: bool,
    place: Place,
    sink: &mut Diagnostics,
) -> (Constants, Vec<Option<Rust>>) {
    let (mut values, mut is_intact) = (vec![None; part.fields.len()], used.intact);
    for (name, value) in used.values {
        let (text, at) = (plain_name(&name), Place::from(&name).within(place.origin));
        match part.fields.iter().position(|field| plain_name(&field.name) == text) {
            Some(nth) if values[nth].is_some() => {
                _ = sink.error(at, format!("the field `{name}` is given twice"), "remove one")
            }
            Some(nth) if part.fields[nth].is_const => values[nth] = Some(checked_time(value, place, sink)),
            Some(nth) => values[nth] = Some(value),
            None if is_broken => {}
            None => {
                let known = Vec::from_iter(part.fields.iter().map(|field| plain_name(&field.name)));
                let help = sink.suggest(&text, "fields", known.iter().map(String::as_str));
                sink.error(at, format!("the part `{}` has no field `{name}`", part.name), help);
                is_intact = false;
            }
        }
    }
    let (mut constants, stored): (Vec<_>, Vec<_>) =
        take(&mut part.fields).into_iter().zip(values).partition(|(field, _)| field.is_const);
    let missing = constants.iter().filter(|(field, value)| value.is_none() && field.default.is_none());
    let missing = Vec::from_iter(missing.map(|(field, _)| plain_name(&field.name)));
    if is_intact && !missing.is_empty() {
        let cause = format!("the part `{}` needs a value for {}", part.name, list(&missing));
        sink.error(place, cause, format!("write `{}({}: …)`", part.name, missing.join(": …, ")));
    }
    for (_, value) in constants.iter_mut().filter(|(field, value)| value.is_none() && field.default.is_none()) {
        *value = Some(Rust::broken(&sink.last_error(), place));
    }
    let values;
    (part.fields, values) = stored.into_iter().unzip();
    (constants, values)
}

/// Refuses a literal that has a unit and yet is no time.
fn checked_time(value: Rust, used: Place, sink: &mut Diagnostics) -> Rust {
    let Some(TokenTree::Literal(literal)) = value.lone() else { return value };
    match Some(syn::Lit::new(literal)).filter(has_unit).map(|time| nanoseconds(&time)) {
        Some(Err((cause, help))) => Rust::broken(&sink.error(value.place.within(used.origin), cause, help), used),
        _ => value,
    }
}
