//! The text in a picture. Its font is monospaced, so that its size is known without one.

use textwrap::core::{Word, display_width};
use textwrap::{WordSeparator, WordSplitter};

use crate::description::{Round, Subject};

pub const LINE_HEIGHT: f64 = 15.0;
/// The width of one column, at the sizes that the style sheet gives. No usual monospaced font is wider than 0.61 em.
const COLUMN: f64 = 6.7;
const TITLE_COLUMN: f64 = 7.95;
/// The room of a rule's number.
pub const BADGE: f64 = 19.0;
const MAX_COLUMNS: usize = 38;
/// The tooltip has the rest.
const MAX_LINES: usize = 8;

/// One rule, branch or setting.
#[derive(Clone, Default)]
pub struct Phrase {
    pub subject: Option<Subject>,
    pub lines: Vec<String>,
    pub round: Option<Round>,
    /// Its place among several rules that its state tries, or among the arms of a `match`, from one.
    pub number: Option<usize>,
    pub tooltip: Option<String>,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let text = visible(text);
        let options = textwrap::Options::new(MAX_COLUMNS).subsequent_indent("  ");
        let options = options.word_separator(WordSeparator::Custom(pieces)).word_splitter(WordSplitter::NoHyphenation);
        let mut lines = Vec::from_iter(text.lines().flat_map(|line| textwrap::wrap(line, &options)).map(String::from));
        let tooltip = (lines.len() > MAX_LINES).then(|| {
            lines.splice(MAX_LINES - 1.., ["…".to_owned()]);
            text.clone()
        });
        Self { lines, tooltip, ..Self::default() }
    }

    pub fn indent(&self) -> f64 {
        self.number.map_or(0.0, |_| BADGE)
    }

    pub fn width(&self) -> f64 {
        self.indent() + COLUMN * self.lines.iter().map(|line| display_width(line)).max().unwrap_or(0) as f64
    }

    pub fn height(&self) -> f64 {
        LINE_HEIGHT * self.lines.len() as f64
    }
}

/// Code is best broken at a space, or after a bracket that has something in it.
fn pieces(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut start = 0;
    let ends = line.match_indices([' ', '(']).map(|(at, _)| at + 1).filter(|end| !line[*end..].starts_with(')'));
    let each = ends.chain([line.len()]).map(move |end| &line[std::mem::replace(&mut start, end)..end]);
    Box::new(each.filter(|piece| !piece.is_empty()).map(Word::from))
}

/// A state's name, and what is said beside it.
#[derive(Clone, Default)]
pub struct Title {
    pub name: String,
    pub aside: String,
}

impl Title {
    pub fn width(&self) -> f64 {
        TITLE_COLUMN * display_width(&self.name) as f64 + COLUMN * display_width(&self.aside) as f64
    }
}

/// Spells out the characters that have no glyph, most of which XML does not allow.
pub fn visible(text: &str) -> String {
    let is_unseen = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(|c| if is_unseen(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_empty_pair_of_brackets_is_not_broken() {
        let pieces = Vec::from_iter(super::pieces("if a.b().c(d) ").map(|piece| piece.word));
        assert_eq!(pieces, ["if", "a.b().c(", "d)"]);
    }
}
