//! Lines and columns.
//!
//! Inside a macro rustc tells them. Outside one, only the `span-locations` feature keeps track of them.

extern crate proc_macro;

use proc_macro2::Span;

/// A point in the user's source. Lines and columns count from one.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn before(span: Span) -> Option<Self> {
        if proc_macro::is_available() { Some(Self::of(span.unwrap())) } else { Some(Self::tracked(span)?.0) }
    }

    pub fn after(span: Span) -> Option<Self> {
        if proc_macro::is_available() { Some(Self::of(span.unwrap().end())) } else { Some(Self::tracked(span)?.1) }
    }

    fn of(span: proc_macro::Span) -> Self {
        Self { line: span.line(), column: span.column() }
    }

    #[cfg(feature = "span-locations")]
    fn tracked(span: Span) -> Option<(Self, Self)> {
        let position = |at: proc_macro2::LineColumn| Self { line: at.line, column: at.column + 1 };
        Some((position(span.start()), position(span.end())))
    }

    #[cfg(not(feature = "span-locations"))]
    fn tracked(_: Span) -> Option<(Self, Self)> {
        None
    }
}

/// The file that a span is in, unless `here` is in the same one.
pub fn other_file(span: Span, here: Span) -> Option<String> {
    file_of(span).filter(|file| Some(file) != file_of(here).as_ref())
}

pub fn file_of(span: Span) -> Option<String> {
    #[cfg(feature = "span-locations")]
    if !proc_macro::is_available() {
        return Some(span.file());
    }
    proc_macro::is_available().then(|| span.unwrap().file())
}
