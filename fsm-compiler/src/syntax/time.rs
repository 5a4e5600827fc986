//! Time literals.

use syn::Lit;

/// The units, with how many decimal places of each a nanosecond is.
const UNITS: [(&str, usize); 3] = [("s", 9), ("ms", 6), ("us", 3)];

/// A cause, and the help for it.
type Refusal = (String, String);

pub fn has_unit(literal: &Lit) -> bool {
    UNITS.iter().any(|(unit, _)| *unit == literal.suffix())
}

fn digits(literal: &Lit) -> Option<&str> {
    match literal {
        Lit::Int(number) => Some(number.base10_digits()),
        Lit::Float(number) => Some(number.base10_digits()),
        _ => None,
    }
    .filter(|digits| digits.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

pub fn ticks(literal: &Lit) -> Result<u64, Refusal> {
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

pub fn nanoseconds(literal: &Lit) -> Result<u64, Refusal> {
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
