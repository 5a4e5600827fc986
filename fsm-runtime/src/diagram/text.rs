//! The words in a picture, and how they are kept from being read as syntax.

use core::fmt::{self, Display, Write};
use core::mem;

use super::figure::{self, Label, Node, Scope};
use crate::chart::{Chart, Effect, Kind, Rule};

/// The tool for which text is written.
#[derive(Clone, Copy)]
pub(super) enum Markup {
    Mermaid,
    /// One of DOT's HTML-like labels.
    Dot,
}

/// Some words of a picture.
#[derive(Clone, Copy)]
pub(super) enum Text<'chart> {
    /// What a node is called.
    Title(&'chart Chart, Node),
    /// `lock 100ms`
    Lock(&'static str),
    /// A rule on one line, inside a box.
    Inner(&'static Rule),
    /// What stands beside an arrow. A rule takes several lines there.
    Label(Label),
}

/// The lines under the title of `holder`.
pub(super) fn details(chart: &Chart, holder: Scope) -> impl Iterator<Item = Text<'static>> {
    let lock = holder.and_then(|state| chart.states().get(state)?.lock());
    lock.map(Text::Lock).into_iter().chain(figure::inner_rules(chart, holder).map(Text::Inner))
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Title(chart, node) => write_title(chart, node, f),
            Self::Lock(time) => write!(f, "lock {time}"),
            Self::Inner(rule) => write_rule(rule, ' ', f),
            Self::Label(Label::Rule(rule)) => write_rule(rule, '\n', f),
            Self::Label(Label::Else) => f.write_str("else"),
        }
    }
}

fn write_title(chart: &Chart, node: Node, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match node {
        Node::Box(holder) => match holder.and_then(|state| chart.states().get(state)) {
            Some(state) if state.kind() == Kind::Region => write!(f, "«region» {}", state.name()),
            Some(state) if state.kind() == Kind::Overlay => write!(f, "«overlay» {}", state.name()),
            Some(state) => f.write_str(state.name()),
            None => f.write_str(chart.name()),
        },
        Node::Any(_) => f.write_str("any state"),
        Node::Covered(_) => f.write_str("covered state"),
        Node::History(_) => f.write_str("H"),
        Node::DeepHistory(_) => f.write_str("H*"),
        Node::Start(_) | Node::End(_) | Node::Fork(_) | Node::Turn(_) => Ok(()),
    }
}

fn write_rule(rule: &Rule, gap: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(rule.trigger())?;
    if let Some(condition) = rule.condition() {
        write!(f, "{gap}in {condition}")?;
    }
    if let Some(guard) = rule.guard() {
        write!(f, "{gap}if {guard}")?;
    }
    match rule.effect() {
        Effect::Reenter => write!(f, "{gap}«reenter»"),
        Effect::Push => write!(f, "{gap}«push»"),
        Effect::Pop => write!(f, "{gap}«pop»"),
        Effect::Go | Effect::Stay | Effect::Ignore | Effect::Defer => Ok(()),
    }
}

/// Displays as the source from which a tool shows exactly this text.
pub(super) struct Escaped<'chart>(pub Markup, pub Text<'chart>);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut escaper = Escaper { markup: self.0, previous: [' '; 9], holds_underscore: false, out: f };
        write!(escaper, "{}", self.1)?;
        escaper.release_underscore(false)
    }
}

struct Escaper<'out> {
    markup: Markup,
    /// The last characters of the text so far, in lower case.
    previous: [char; 9],
    /// An underscore waits for the next character, which decides how it is written.
    holds_underscore: bool,
    out: &'out mut dyn Write,
}

impl Write for Escaper<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.write_char(c))
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        // These have no glyph, and most are not allowed in SVG.
        if (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}') {
            return c.escape_default().try_for_each(|c| self.write_char(c));
        }
        match self.markup {
            Markup::Mermaid => self.write_for_mermaid(c)?,
            Markup::Dot => self.write_for_dot(c)?,
        }
        self.previous.rotate_left(1);
        self.previous[8] = c.to_ascii_lowercase();
        Ok(())
    }
}

impl Escaper<'_> {
    /// Mermaid reads a label as its own syntax, then as Markdown, then as HTML. Its numeric
    /// entities pass through all three, so they stand for everything not known to be harmless.
    fn write_for_mermaid(&mut self, c: char) -> fmt::Result {
        self.release_underscore(c.is_ascii_alphanumeric())?;
        let is_harmless = match (self.previous, c) {
            (_, '\n') => return self.out.write_str("<br>"),
            // HTML would fold it into the space before.
            ([.., ' ' | '\n'], ' ') => return self.out.write_str("#160;"),
            // "direction LR" is a setting wherever it stands.
            (['d', 'i', 'r', 'e', 'c', 't', 'i', 'o', 'n'], ' ') => false,
            // It could start a list.
            ([.., '\n'], '-' | '+' | '0'..='9') => false,
            ([.., last], '_') if last.is_ascii_alphanumeric() => {
                self.holds_underscore = true;
                return Ok(());
            }
            _ => c.is_alphanumeric() || " .,'()!?=+-/|«»".contains(c),
        };
        if is_harmless { self.out.write_char(c) } else { write!(self.out, "#{};", u32::from(c)) }
    }

    /// Only in the middle of a word does an underscore never mark emphasis.
    fn release_underscore(&mut self, word_goes_on: bool) -> fmt::Result {
        if !mem::take(&mut self.holds_underscore) {
            return Ok(());
        }
        self.out.write_str(if word_goes_on { "_" } else { "#95;" })
    }

    fn write_for_dot(&mut self, c: char) -> fmt::Result {
        match c {
            '\n' => self.out.write_str("<br/>"),
            '&' => self.out.write_str("&amp;"),
            '<' => self.out.write_str("&lt;"),
            '>' => self.out.write_str("&gt;"),
            '"' => self.out.write_str("&quot;"),
            '\\' => self.out.write_str(r"\\"),
            _ => self.out.write_char(c),
        }
    }
}

/// Displays as the margin of a line that is nested so deep.
#[derive(Clone, Copy)]
pub(super) struct Indent(pub usize);

impl Indent {
    pub fn deeper(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Display for Indent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.0).try_for_each(|_| f.write_str("    "))
    }
}
