//! The files that have been read, and where in them a token is.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use fsm_compiler::diagnostics::Place;
use proc_macro2::{Span, TokenStream};

use crate::messages::Message;

pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Default)]
pub struct Files {
    /// By the name that its spans have for it.
    files: HashMap<String, File>,
    paths: HashSet<PathBuf>,
}

/// The one path by which a file is known, whatever links lead to it.
pub fn whole_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A `whole` path from the current folder, if it is inside that.
pub fn shown_name(whole: &Path) -> String {
    let here = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
    whole.strip_prefix(here).unwrap_or(whole).display().to_string()
}

impl Files {
    /// Reads a file as rustc does.
    pub(super) fn read(&mut self, path: &Path) -> Result<TokenStream, Message> {
        let whole = whole_path(path);
        let name = shown_name(&whole);
        self.paths.insert(whole);
        let text = fs::read_to_string(path)
            .map_err(|error| Message::error(None, format!("could not read `{name}`: {error}")))?;
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.replace_range(..2, "//");
        }
        let tokens = text.parse::<TokenStream>();
        let first = tokens
            .as_ref()
            .map_or_else(|error| Some(error.span()), |it| it.clone().into_iter().next().map(|tree| tree.span()));
        self.files.extend(first.map(|span| (span.file(), File { name, text })));
        tokens.map_err(|error| {
            Message::error(
                Some(error.span().into()),
                "a bracket, a string or a comment is not closed, or a character is no part of Rust".to_owned(),
            )
        })
    }

    pub(super) fn has_read(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|whole| self.paths.contains(&whole))
    }

    /// With the bytes of the file that it covers.
    pub fn locate(&self, place: Place) -> Option<(&File, Range<usize>)> {
        let (file, first) = (self.files.get(&place.start.file())?, place.start.byte_range());
        let end = if place.end.file() == place.start.file() { place.end.byte_range().end } else { 0 };
        Some((file, first.start..end.max(first.end)))
    }

    fn name_of(&self, span: Span) -> &str {
        self.real_name(&span.file())
    }

    /// That of the file which spans know by this one.
    pub fn real_name(&self, known_as: &str) -> &str {
        self.files.get(known_as).map_or("", |file| &file.name)
    }

    /// `src/hero.rs:12`.
    pub fn line_of(&self, span: Span) -> String {
        format!("{}:{}", self.name_of(span), span.start().line)
    }

    /// A message of the compiler, which knows a file only as its spans do.
    pub fn with_real_names(&self, message: &str) -> String {
        self.files.iter().fold(message.to_owned(), |message, (known_as, file)| message.replace(known_as, &file.name))
    }
}
