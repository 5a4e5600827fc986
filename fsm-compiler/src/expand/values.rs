//! The values that a use gives to the fields of a part.

use std::mem::take;

use super::scope::Scope;
use crate::diagnostics::{Diagnostics, Place, list};
use crate::syntax::{Field, Rust, State, Use, plain_name};

/// Takes the `const` fields out of a part. Returns them with their values, and those of the other fields.
pub fn bind(
    part: &mut State,
    used: Use,
    is_broken: bool,
    place: Place,
    outer: &Scope,
    sink: &mut Diagnostics,
) -> (Vec<(Field, Option<Rust>)>, Vec<Option<Rust>>) {
    let (mut values, mut is_intact) = (vec![None; part.fields.len()], used.intact);
    for (name, value) in used.values {
        let (text, at) = (plain_name(&name), Place::from(&name).within(place.origin));
        match part.fields.iter().position(|field| plain_name(&field.name) == text) {
            Some(nth) if values[nth].is_some() => {
                _ = sink.error(at, format!("the field `{name}` is given twice"), "remove one")
            }
            Some(nth) if part.fields[nth].is_const => {
                values[nth] = Some(outer.literal_for(&value).unwrap_or(&value).clone())
            }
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
