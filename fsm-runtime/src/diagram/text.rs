//! The words in a picture, and how they are kept from being read as syntax.

use core::fmt::{self, Display, Write};

use super::figure::{self, Label, Node, Scope};
use crate::chart::{Branch, Chart, Effect, Kind, Rule, State};

/// The tool for which text is written.
#[derive(Clone, Copy)]
pub(super) enum Markup {
    Mermaid,
    /// One of DOT's HTML-like labels.
    Dot,
}

/// Some words of a picture.
#[derive(Clone, Copy)]
pub enum Text<'chart> {
    /// What a node is called.
    Title(&'chart Chart, Node),
    /// `lock 100ms`, `enter raise Landed`: some keywords, and what follows them.
    Item(&'static str, &'static str),
    /// A rule on one line, inside a box.
    Inner(&'static Rule),
    /// What stands beside an arrow. A rule takes several lines there.
    Label(Label),
}

/// The lines under the title of `holder`.
pub fn details(chart: &Chart, holder: Scope) -> impl Iterator<Item = Text<'static>> {
    let (state, item) = (holder.and_then(|state| chart.states().get(state)), |words| move |it| Text::Item(words, it));
    let times = [state.and_then(State::lock).map(item("lock")), state.and_then(State::cooldown).map(item("cooldown"))];
    (times.into_iter().flatten())
        .chain(chart.raised_on_enter(holder).map(item("enter raise")))
        .chain(chart.raised_on_exit(holder).map(item("exit raise")))
        .chain(figure::inner_rules(chart, holder).map(Text::Inner))
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Title(chart, node) => write_title(chart, node, f),
            Self::Item(words, rest) => write!(f, "{words} {rest}"),
            Self::Inner(rule) => write_rule(rule, ' ', f),
            Self::Label(Label::Rule(rule)) => write_rule(rule, '\n', f),
            Self::Label(Label::Branch(branch)) => write_branch(branch, f),
            Self::Label(Label::Pick(pick)) => write!(f, "{pick}"),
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
        Node::Start(_) | Node::End(_) | Node::Pick(_) | Node::Fork(..) | Node::Turn(_) => Ok(()),
    }
}

fn write_rule(rule: &Rule, gap: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write_conditions(&rule.head, gap, f)?;
    match rule.pick() {
        Some(pick) => write!(f, "{gap}{pick}"),
        None => write_effects(&rule.head, gap, f),
    }
}

fn write_branch(branch: &Branch, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write_conditions(branch, ' ', f)?;
    if branch.effect() == Effect::Stay {
        f.write_str("\n«stay»")?;
    }
    write_effects(branch, '\n', f)
}

fn write_conditions(branch: &Branch, gap: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(branch.label())?;
    if let Some(condition) = branch.condition() {
        write!(f, "{gap}in {condition}")?;
    }
    branch.guard().map_or(Ok(()), |guard| write!(f, "{gap}if {guard}"))
}

fn write_effects(branch: &Branch, gap: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match branch.effect() {
        Effect::Reenter => write!(f, "{gap}«reenter»")?,
        Effect::Push => write!(f, "{gap}«push»")?,
        Effect::Pop => write!(f, "{gap}«pop»")?,
        Effect::Go | Effect::Stay | Effect::Ignore | Effect::Defer | Effect::Pick => {}
    }
    branch.raises().try_for_each(|input| write!(f, "{gap}raise {input}"))
}

/// Displays as the source from which a tool shows exactly this text.
pub(super) struct Escaped<'chart>(pub Markup, pub Text<'chart>);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut escaper = Escaper { markup: self.0, previous: [' '; 9], is_number: true, held: None, out: f };
        write!(escaper, "{}", self.1)?;
        escaper.release(' ')
    }
}

struct Escaper<'out> {
    markup: Markup,
    /// The last characters of the text so far, in lower case.
    previous: [char; 9],
    /// Whether the text so far has only digits, if anything.
    is_number: bool,
    /// An underscore, or a dot after such a number, waits for the next character, which decides how it is written.
    held: Option<char>,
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
        self.is_number &= c.is_ascii_digit();
        self.previous.rotate_left(1);
        self.previous[8] = c.to_ascii_lowercase();
        Ok(())
    }
}

impl Escaper<'_> {
    /// Mermaid reads a label as its own syntax, then as Markdown, then as HTML. Its numeric
    /// entities pass through all three, so they stand for everything not known to be harmless.
    fn write_for_mermaid(&mut self, c: char) -> fmt::Result {
        self.release(c)?;
        let is_harmless = match (self.previous, c) {
            (_, '\n') => return self.out.write_str("<br>"),
            // HTML would fold it into the space before.
            ([.., ' ' | '\n'], ' ') => return self.out.write_str("#160;"),
            // "direction LR" is a setting wherever it stands.
            (['d', 'i', 'r', 'e', 'c', 't', 'i', 'o', 'n'], ' ') => false,
            // It could start a list.
            ([.., '\n'], '-' | '+' | '0'..='9') => false,
            (_, '-' | '+') if self.is_number => false,
            ([.., last], _) if (c == '_' && last.is_ascii_alphanumeric()) || (c == '.' && self.is_number) => {
                self.held = Some(c);
                return Ok(());
            }
            _ => c.is_alphanumeric() || " .,'()!?=+-/|«»".contains(c),
        };
        if is_harmless { self.out.write_char(c) } else { write!(self.out, "#{};", u32::from(c)) }
    }

    /// Only in the middle of a word does an underscore never mark emphasis, and `1.` before a gap starts a list.
    fn release(&mut self, next: char) -> fmt::Result {
        match self.held.take() {
            Some('_') if !next.is_ascii_alphanumeric() => self.out.write_str("#95;"),
            Some('.') if next.is_whitespace() => self.out.write_str("#46;"),
            held => held.map_or(Ok(()), |held| self.out.write_char(held)),
        }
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
