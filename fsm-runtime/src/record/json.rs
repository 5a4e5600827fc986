//! The pieces of JSON that a line is made of. Each displays as itself.

use core::fmt::{self, Arguments, Display, Formatter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::String;

/// The most bytes of one value, input or name.
const MAX_TEXT: usize = 2000;

/// What the user's code prints, up to the limit. A large collection is not printed further than that.
pub fn clipped(words: Arguments<'_>) -> String {
    struct Clip(String);

    impl Write for Clip {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            if self.0.len() + text.len() <= MAX_TEXT {
                self.0.push_str(text);
                return Ok(());
            }
            let room = MAX_TEXT.saturating_sub(self.0.len());
            self.0.extend(text.char_indices().take_while(|(at, _)| *at < room).map(|(_, c)| c));
            Err(fmt::Error)
        }
    }

    let mut clip = Clip(String::new());
    // A `Debug` that unwraps its writes panics at the limit, where it would not have without the recorder.
    if !matches!(catch_unwind(AssertUnwindSafe(|| clip.write_fmt(words))), Ok(Ok(()))) {
        clip.0.push('…');
    }
    clip.0
}

/// Appends to a line, which cannot fail.
pub fn add(line: &mut String, words: Arguments<'_>) {
    let _ = line.write_fmt(words);
}

pub struct Text<'t>(pub &'t str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            '"' | '\\' => write!(f, "\\{c}"),
            '\0'..' ' => write!(f, "\\u{:04x}", u32::from(c)),
            _ => f.write_char(c),
        })?;
        f.write_char('"')
    }
}

pub struct OrNull<T>(pub Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}

/// The inside of a list, which grows.
#[derive(Default, PartialEq)]
pub struct List(String);

impl List {
    pub fn of<T: Display>(items: impl IntoIterator<Item = T>) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(format_args!("{item}")));
        list
    }

    pub fn push(&mut self, item: Arguments<'_>) {
        self.0.extend((!self.is_empty()).then_some(','));
        add(&mut self.0, item);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for List {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.0)
    }
}
