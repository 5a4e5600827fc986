//! Errors, warnings and obligations, as data.

mod fact;
mod origin;
mod position;
mod words;

pub use fact::{Arms, Binding, Fact, Obligation};
pub use origin::Origin;
use origin::Origins;
pub(crate) use origin::Usage;
pub(crate) use position::Position;
#[cfg(feature = "describe")]
pub(crate) use position::file_of;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
pub(crate) use words::list;
pub use words::nearest;

/// More messages than this help nobody, and each suggestion costs a search.
const MAX_MESSAGES: usize = 200;

/// A run of the user's tokens. Stable Rust cannot join spans.
#[derive(Clone, Copy)]
pub struct Place {
    /// The first token.
    pub start: Span,
    /// The last token.
    pub end: Span,
    /// Whose text they are.
    pub origin: Origin,
}

impl Place {
    pub(crate) fn to(self, last: impl Into<Place>) -> Self {
        Self { end: last.into().end, ..self }
    }

    pub(crate) fn within(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// The line on which it starts. Zero outside a macro, unless the `span-locations` feature is on.
    pub fn line(self) -> usize {
        Position::before(self.start).map_or(0, |position| position.line)
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { start: span, end: span, origin: Origin::CHART }
    }
}

impl From<&Ident> for Place {
    fn from(ident: &Ident) -> Self {
        ident.span().into()
    }
}

/// Whether a message stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, and `#[fsm(allow(…))]` knows it by this name.
    Warning(&'static str),
}

/// One message about a chart.
#[derive(Clone)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The user's tokens that it is about.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
    /// What to write instead.
    pub help: String,
    /// It is true, and must be shown, only if all these names bind. Mostly there are none.
    pub only_if: Vec<Binding>,
}

impl Diagnostic {
    /// The cause and the help, as rustc shows them.
    pub fn message(&self) -> String {
        format!("{}\nhelp: {}", self.cause, self.help)
    }

    /// A `compile_error!` that underlines the place.
    pub fn to_compile_error(&self) -> TokenStream {
        let (Place { start, end, .. }, message) = (self.place, self.message());
        let mut argument = Group::new(Delimiter::Brace, quote_spanned!(end=> #message));
        argument.set_span(end);
        quote_spanned!(start=> ::core::compile_error! #argument)
    }
}

/// The proof that an error has been reported.
///
/// As tokens it is that very error, and stands in for the broken type or expression. rustc shows
/// the message once, and raises nothing further about what depends on it.
#[derive(Clone)]
pub(crate) struct Reported(TokenStream);

impl ToTokens for Reported {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// The sink for all that is said of one chart.
#[derive(Default)]
#[must_use = "the messages must reach the user"]
pub(crate) struct Diagnostics {
    errors: Vec<Diagnostic>,
    /// Warnings, and the errors that depend on rustc's answers. These never crowd a sure error out.
    others: Vec<Diagnostic>,
    obligations: Vec<Obligation>,
    origins: Origins,
    /// Whose text is being read. A place that is made from a bare token is in it.
    pub reading: Origin,
    /// The sure errors, also those that are not shown.
    error_count: usize,
}

impl Diagnostics {
    /// Reports what is wrong, and what to write instead.
    pub fn error(&mut self, place: impl Into<Place>, cause: impl Into<String>, help: impl Into<String>) -> Reported {
        let (place, cause, help) = (place.into(), cause.into(), help.into());
        self.report(Diagnostic { severity: Severity::Error, place, cause, help, only_if: Vec::new() });
        self.last_error()
    }

    pub fn last_error(&self) -> Reported {
        // With none, it is an error of a part, which has been shown at the part.
        Reported(self.errors.last().map_or_else(|| quote::quote!(loop {}), Diagnostic::to_compile_error))
    }

    pub fn add_origin(&mut self, usage: Usage) -> Origin {
        self.origins.add(usage)
    }

    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let is_sure_error = diagnostic.severity == Severity::Error && diagnostic.only_if.is_empty();
        self.error_count += usize::from(is_sure_error);
        if diagnostic.place.origin == Origin::CHART {
            diagnostic.place.origin = self.reading;
        }
        let written = diagnostic.place;
        if !self.origins.blame(&mut diagnostic.place, &mut diagnostic.cause) {
            return;
        }
        if written.origin != Origin::CHART {
            let file = position::other_file(written.start, diagnostic.place.start);
            let file = file.map(|file| format!(" of {file}")).unwrap_or_default();
            diagnostic.help.push_str(&format!("\nnote: the part has this on line {}{file}", written.line()));
        }
        let list = if is_sure_error { &mut self.errors } else { &mut self.others };
        if list.len() < MAX_MESSAGES || (diagnostic.severity == Severity::Error && !is_sure_error) {
            list.push(diagnostic);
        }
    }

    pub fn oblige(&mut self, mut obligation: Obligation) {
        self.origins.blame(&mut obligation.place, &mut obligation.message);
        self.obligations.push(obligation);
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
        self.error_count
    }

    pub fn finish(mut self) -> (Vec<Diagnostic>, Vec<Obligation>) {
        self.others.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
        self.errors.append(&mut self.others);
        (self.errors, self.obligations)
    }
}
