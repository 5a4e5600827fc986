//! The sink for errors and warnings, and "did you mean".

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// More messages than this help nobody, and each suggestion costs a search.
const MAX_MESSAGES: usize = 200;

/// A run of the user's tokens, by its first and last. Stable Rust cannot join spans.
#[derive(Clone, Copy)]
pub struct Place {
    pub start: Span,
    pub end: Span,
}

impl Place {
    pub fn to(self, last: impl Into<Place>) -> Self {
        Self { start: self.start, end: last.into().end }
    }

    pub fn line(self) -> usize {
        self.start.start().line
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { start: span, end: span }
    }
}

impl From<&Ident> for Place {
    fn from(ident: &Ident) -> Self {
        ident.span().into()
    }
}

/// The proof that an error has been reported.
///
/// As tokens it is that very error, and stands in for the broken type or expression. rustc shows
/// the message once, and raises nothing further about what depends on it.
#[derive(Clone)]
pub struct Reported(TokenStream);

impl ToTokens for Reported {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// Every message of one run of the macro.
#[derive(Default)]
#[must_use = "the messages must reach the user"]
pub struct Diagnostics {
    errors: Vec<Reported>,
    warnings: Vec<TokenStream>,
}

impl Diagnostics {
    /// Reports what is wrong, and what to write instead.
    pub fn error(&mut self, place: impl Into<Place>, cause: impl AsRef<str>, help: impl AsRef<str>) -> Reported {
        let (Place { start, end }, message) = (place.into(), message(cause.as_ref(), help.as_ref()));
        if let Some(last) = self.errors.get(MAX_MESSAGES - 1) {
            return last.clone();
        }
        let mut argument = Group::new(Delimiter::Brace, quote_spanned!(end=> #message));
        argument.set_span(end);
        let reported = Reported(quote_spanned!(start=> ::core::compile_error! #argument));
        self.errors.push(reported.clone());
        reported
    }

    /// Stable Rust lets a macro warn in one way only: by using something deprecated.
    pub fn warning(&mut self, at: Span, lint: &str, cause: &str, help: &str) {
        if self.warnings.len() < MAX_MESSAGES {
            let (note, declared, used) =
                (message(cause, help), Ident::new(lint, Span::call_site()), Ident::new(lint, at));
            self.warnings.push(quote! {
                const _: () = {
                    #[deprecated(note = #note)]
                    #[allow(non_upper_case_globals)]
                    const #declared: () = ();
                    #used
                };
            });
        }
    }

    /// The help for an unknown name: the nearest known one, or else a list of them.
    pub fn suggest<'a>(&self, name: &str, plural: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
        const LISTED: usize = 8;
        if self.errors.len() < MAX_MESSAGES
            && let Some(near) = nearest(name, known.clone())
        {
            return format!("did you mean `{near}`?");
        }
        match known.clone().count() {
            0 => format!("there are no {plural} here"),
            1..=LISTED => format!("the {plural} are {}", list(known)),
            count => format!("there are {count} {plural}, and none has a name like it"),
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub fn into_tokens(self) -> TokenStream {
        let Self { errors, warnings } = self;
        quote!(#(#errors)* #(#warnings)*)
    }
}

fn message(cause: &str, help: &str) -> String {
    format!("{cause}\nhelp: {help}")
}

/// "`a`, `b` and `c`".
pub fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// The known name that is few enough slips away to be the one that was meant.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const COMPARED: usize = 64;
    let letters = |name: &str| name.chars().filter(|c| *c != '_').flat_map(char::to_lowercase).take(COMPARED).collect();
    let typed: Vec<char> = letters(name);
    let allowed = typed.len().div_ceil(3);
    let slips_to = |other: Vec<char>| {
        let is_stem = typed.len() >= 3 && other.len() >= 3 && (other.starts_with(&typed) || typed.starts_with(&other));
        let slips = (other.len().abs_diff(typed.len()) <= allowed).then(|| slips(&typed, &other));
        slips.filter(|slips| *slips <= allowed && *slips < typed.len()).or(is_stem.then_some(allowed + 1))
    };
    known
        .filter_map(|other| Some((slips_to(letters(other))?, other)))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, near)| near)
}

/// How many letters must be added, dropped, changed or swapped with their neighbour.
fn slips(from: &[char], to: &[char]) -> usize {
    let width = to.len() + 1;
    let mut cost = vec![0; (from.len() + 1) * width];
    for i in 0..=from.len() {
        for j in 0..width {
            let here = i * width + j;
            if i == 0 || j == 0 {
                cost[here] = i + j;
                continue;
            }
            let changed = cost[here - width - 1] + usize::from(from[i - 1] != to[j - 1]);
            cost[here] = changed.min(cost[here - 1] + 1).min(cost[here - width] + 1);
            if i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1] {
                cost[here] = cost[here].min(cost[here - 2 * width - 2] + 1);
            }
        }
    }
    cost[cost.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_the_name_that_was_meant() {
        let meant = |typed| nearest(typed, ["Jump", "Running", "OpenClose", "A"].into_iter());
        assert_eq!(meant("Jmup"), Some("Jump"));
        assert_eq!(meant("Runing"), Some("Running"));
        assert_eq!(meant("Run"), Some("Running"));
        assert_eq!(meant("open_close"), Some("OpenClose"));
        assert_eq!(meant("a"), Some("A"));
        assert_eq!(meant("B"), None);
        assert_eq!(meant("Swim"), None);
    }
}
