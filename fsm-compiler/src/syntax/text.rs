//! The user's tokens as text, for the chart, the docs and messages.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use super::{Branch, Cond, Destination, Pick, Raise, Response, Rule, StatePath, Target, Trigger, Verb, plain_name};
use crate::diagnostics::{Origin, Place, Position};

/// Spaces the tokens as the user did. Any run of white space becomes one space.
pub fn one_line(tokens: TokenStream) -> String {
    let (mut line, mut open) = (Line::default(), vec![(tokens.into_iter(), None)]);
    while let Some((trees, close)) = open.last_mut() {
        match trees.next() {
            Some(TokenTree::Group(group)) => {
                let pair = match group.delimiter() {
                    Delimiter::Parenthesis => Some(("(", ")")),
                    Delimiter::Brace => Some(("{", "}")),
                    Delimiter::Bracket => Some(("[", "]")),
                    Delimiter::None => None,
                };
                if let Some((first, _)) = pair {
                    line.add(first, group.span_open(), first != "{");
                }
                open.push((group.stream().into_iter(), pair.map(|(_, last)| (last, group.span_close()))));
            }
            Some(tree) => {
                let joint = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
                line.add(&tree.to_string().replace('\n', "\\n").replace('\r', "\\r"), tree.span(), joint);
            }
            None => {
                if let Some((last, span)) = *close {
                    line.glued |= last != "}";
                    line.add(last, span, false);
                }
                open.pop();
            }
        }
    }
    line.text
}

/// A part's `crate` has become `$crate` on its way to a machine.
pub fn as_written(text: String, place: Place) -> String {
    if place.origin == Origin::CHART { text } else { text.replace("$crate", "crate") }
}

#[derive(Default)]
struct Line {
    text: String,
    end: Option<Position>,
    glued: bool,
}

impl Line {
    fn add(&mut self, text: &str, span: Span, glued: bool) {
        if !self.glued && !self.text.is_empty() && (self.end.is_none() || self.end != Position::before(span)) {
            self.text.push(' ');
        }
        self.text.push_str(text);
        (self.end, self.glued) = (Position::after(span), glued);
    }
}

impl Rule {
    /// `force on Hit(n)`, `after 2s`, `defer Jump for 150ms`.
    pub fn trigger_text(&self) -> String {
        let force = if self.force.is_some() { "force " } else { "" };
        match (&self.trigger, &self.response) {
            (Trigger::Input(pattern), Response::Fire) => format!("{force}on {}", pattern.text),
            (Trigger::Input(pattern), Response::Ignore) => format!("ignore {}", pattern.text),
            (Trigger::Input(pattern), Response::Defer(None)) => format!("defer {}", pattern.text),
            (Trigger::Input(pattern), Response::Defer(Some(time))) => {
                format!("defer {} for {}", pattern.text, time.text())
            }
            (Trigger::Update, _) => format!("{force}on update"),
            (Trigger::Done, _) => "on done".to_owned(),
            (Trigger::Always, _) => "always".to_owned(),
            (Trigger::After(time), _) => format!("after {}", time.text()),
            (Trigger::Every(time), _) => format!("every {}", time.text()),
        }
    }
}

impl Pick {
    /// `match world.load()`, `random(ai.roll())`, `best`.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Match(scrutinee) => format!("match {}", scrutinee.text()),
            Self::Random(roll) => format!("random({})", roll.text()),
            Self::Best => "best".to_owned(),
        }
    }
}

impl Branch {
    /// Its pattern or its weight.
    pub fn label(&self) -> String {
        let pattern = self.pattern.as_ref().map(|pattern| pattern.text.clone());
        pattern.or_else(|| self.weight.as_ref().map(super::Rust::text)).unwrap_or_default()
    }
}

impl Raise {
    /// `Hit(3)`.
    pub fn text(&self) -> String {
        let payload = self.payload.as_ref().map(|(brackets, payload)| {
            format!("{}{}", if *brackets == Delimiter::Brace { " " } else { "" }, payload.text())
        });
        plain_name(&self.variant) + &payload.unwrap_or_default()
    }
}

impl std::fmt::Display for StatePath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.segments.iter().map(plain_name)).join("::"))
    }
}

impl Target {
    pub fn text(&self) -> String {
        let places: Vec<_> = self.destinations.iter().map(Destination::text).collect();
        let verb = match self.verb {
            Verb::Go => "",
            Verb::Reenter => "reenter ",
            Verb::Push => "push ",
            Verb::Pop => "pop",
        };
        format!("{verb}{}", places.join(" & "))
    }
}

impl Destination {
    fn text(&self) -> String {
        let name = self.name.to_string();
        let Some(history) = &self.history else { return name };
        let otherwise = history.otherwise.as_ref().map(|state| format!(" else {state}"));
        format!("{}history {name}{}", if history.deep { "deep " } else { "" }, otherwise.unwrap_or_default())
    }
}

impl Cond {
    pub(crate) fn text(&self) -> String {
        self.text_with(&StatePath::to_string)
    }
}

impl<S> Cond<S> {
    /// As it would be written, with these names for its states.
    pub fn text_with(&self, name: &dyn Fn(&S) -> String) -> String {
        let operand = |inner: &Self| match (self, inner) {
            (Self::Not(_), Self::All(_)) | (Self::Not(_) | Self::All(_), Self::Any(_)) => {
                format!("({})", inner.text_with(name))
            }
            _ => inner.text_with(name),
        };
        match self {
            Self::In(state) => name(state),
            Self::Not(inner) => format!("!{}", operand(inner)),
            Self::All(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(" & "),
            Self::Any(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(" | "),
        }
    }
}

/// A pattern that was printed from tokens, spaced as a person would.
pub fn tidy(pattern: &str) -> String {
    let slack = [(" :: ", "::"), (" (", "("), (" ,", ","), (" :", ":"), (" ..= ", "..="), ("- ", "-"), (", ..)", ")")];
    slack.into_iter().fold(pattern.to_owned(), |text, (loose, tight)| text.replace(loose, tight))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rule_keeps_its_line_and_its_spacing() {
        let chart = "machine M { inputs { Hit(u8) } state A {\n on Hit( n ) if n as u32>f(1,  2)\n && x.y => A; } }";
        let model = crate::model_of(chart);
        let rule = model.rules.ids().next().unwrap();
        assert_eq!(model[rule].text.whole(), "on Hit(n) if n as u32>f(1, 2) && x.y => A");
        assert_eq!(model.source.rules[rule].place.line(), 2);
    }
}
