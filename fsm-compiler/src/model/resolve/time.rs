//! Time literals become integers.

use proc_macro2::TokenTree;
use syn::Lit;

use super::Resolver;
use super::code::{Role, Site};
use crate::model::{Amount, Time};
use crate::syntax::Rust;

/// The units, with how many decimal places of each a nanosecond is.
const UNITS: [(&str, usize); 3] = [("s", 9), ("ms", 6), ("us", 3)];

/// A cause, and the help for it.
type Refusal = (String, String);

impl Resolver<'_, '_> {
    pub(super) fn time(&mut self, written: &Rust, site: Site) -> Time {
        let mut numbers = written.tokens.clone().into_iter().filter_map(|tree| match tree {
            TokenTree::Literal(literal) => Some(Lit::new(literal)),
            _ => None,
        });
        let fixed = if written.size == 1 {
            let read = if self.model.counts_ticks { ticks } else { nanoseconds };
            numbers.next().map(|literal| read(&literal)).transpose()
        } else if numbers.any(|literal| UNITS.iter().any(|(unit, _)| *unit == literal.suffix())) {
            let help = "write one literal, or an expression such as `Duration::from_millis(100) * 2`";
            Err(("a time literal cannot be part of an expression, or negative".to_owned(), help.to_owned()))
        } else {
            Ok(None)
        };
        let fixed = fixed.unwrap_or_else(|(cause, help)| {
            self.diagnostics.error(written.place, cause, help);
            Some(1)
        });
        let amount = fixed.map_or_else(|| Amount::Computed(self.code(written, Role::Time, site)), Amount::Fixed);
        Time { amount, text: written.text() }
    }
}

fn digits(literal: &Lit) -> Option<&str> {
    match literal {
        Lit::Int(number) => Some(number.base10_digits()),
        Lit::Float(number) => Some(number.base10_digits()),
        _ => None,
    }
    .filter(|digits| digits.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

fn ticks(literal: &Lit) -> Result<u64, Refusal> {
    let Some(digits) = digits(literal).filter(|digits| !digits.contains('.') && matches!(literal.suffix(), "" | "u32"))
    else {
        let help = "write a whole number with no unit, such as `6`, or remove `clock: ticks;`";
        return Err(("this machine counts time in whole ticks".to_owned(), help.to_owned()));
    };
    match digits.parse::<u32>() {
        Ok(ticks) => Ok(ticks.into()),
        Err(_) => Err((
            "this time is too long: it overflows a `u32` of ticks".to_owned(),
            format!("write at most {}", u32::MAX),
        )),
    }
}

fn nanoseconds(literal: &Lit) -> Result<u64, Refusal> {
    let refuse = |cause: &str, help: &str| Err((cause.to_owned(), help.to_owned()));
    let Some(digits) = digits(literal) else {
        return refuse("this is no time", "write a number and a unit, such as `100ms`, `1.5s` or `250us`");
    };
    let places = match (literal.suffix(), UNITS.iter().find(|(unit, _)| *unit == literal.suffix())) {
        (_, Some((_, places))) => *places,
        ("", _) => {
            return refuse(
                "a time needs a unit",
                &format!("write `{digits}ms` or `{digits}s`, or add `clock: ticks;`"),
            );
        }
        (unit, _) => return refuse(&format!("`{unit}` is no unit of time"), "the units are `s`, `ms` and `us`"),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > places {
        return refuse("this time is finer than a nanosecond", "round it");
    }
    match format!("{whole}{fraction:0<places$}").parse() {
        Ok(nanoseconds) => Ok(nanoseconds),
        Err(_) => {
            refuse("this time is too long: it overflows a `u64` of nanoseconds", "past 584 years, write a `Duration`")
        }
    }
}
