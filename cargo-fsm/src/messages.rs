//! Errors and warnings, shown as rustc shows them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use fsm_compiler::diagnostics::{Diagnostic, Place, Severity};

use crate::source::Files;

/// Something that is wrong in the user's source.
#[derive(Clone)]
pub struct Message {
    pub is_error: bool,
    /// `None` if it is about no tokens that could be read.
    pub place: Option<Place>,
    pub cause: String,
    pub help: String,
}

impl Message {
    pub fn error(place: Option<Place>, cause: String) -> Self {
        Self { is_error: true, place, cause, help: String::new() }
    }

    /// `None` if only rustc can tell whether it is true.
    pub fn of(diagnostic: &Diagnostic) -> Option<Self> {
        let Diagnostic { severity, place, cause, help, only_if } = diagnostic.clone();
        only_if.is_empty().then_some(Self { is_error: severity == Severity::Error, place: Some(place), cause, help })
    }

    pub fn print(&self, files: &Files) {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.cause));
        if let Some((file, bytes)) = self.place.and_then(|place| files.locate(place)) {
            group = group
                .element(Snippet::source(&file.text).path(&file.name).annotation(AnnotationKind::Primary.span(bytes)));
        }
        let help = files.with_real_names(&self.help);
        let mut pieces = help.split("\nnote: ");
        let help = pieces.next().filter(|help| !help.is_empty()).map(|help| Level::HELP.message(help));
        print(group.elements(help).elements(pieces.map(|note| Level::NOTE.message(note))));
    }
}

pub fn print_error(text: &str) {
    let (cause, help) = text.split_once("\nhelp: ").map_or((text, None), |(cause, help)| (cause, Some(help)));
    print(Group::with_title(Level::ERROR.primary_title(cause)).elements(help.map(|help| Level::HELP.message(help))));
}

fn print(group: Group) {
    anstream::eprintln!("{}\n", Renderer::styled().render(&[group]));
}

/// `1 state`, `2 states`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
