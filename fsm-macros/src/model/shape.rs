//! What a payload pattern matches, as far as can be told without types.

use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Expr, Lit, Pat, RangeLimits};

use super::pattern::is_binding;
use crate::syntax;

/// Both questions that a shape answers err on the side of "cannot tell", which is `false`.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Any,
    /// Integers or characters, inclusive.
    Range(i128, i128),
    /// A variant, a struct, a tuple, a string or a `bool`, and its fields that are not `Any`.
    Built(String, Vec<(String, Shape)>),
    Or(Vec<Shape>),
    /// Known only by its text: a constant, a slice, a macro.
    Opaque(String),
}

impl Shape {
    /// The payload of a pattern that is one variant.
    pub(super) fn of_payload(pat: &Pat) -> Self {
        match pat {
            Pat::TupleStruct(pat) => Self::built(String::new(), positional(pat.elems.iter())),
            Pat::Struct(pat) => Self::built(String::new(), named(pat)),
            _ => Self::Any,
        }
    }

    /// The payload of a `raise`, if it is a value that reads the same as a pattern.
    pub(super) fn of_raise(raise: &syntax::Raise) -> Option<Self> {
        const MAX_TOKENS: usize = 32;
        fn is_literal(tree: TokenTree) -> bool {
            match tree {
                TokenTree::Group(group) => group.stream().into_iter().all(is_literal),
                TokenTree::Ident(word) => {
                    word == "true" || word == "false" || word.to_string().starts_with(char::is_uppercase)
                }
                TokenTree::Punct(punct) => matches!(punct.as_char(), ':' | ',' | '-'),
                TokenTree::Literal(_) => true,
            }
        }
        let (variant, (_, payload)) = (&raise.variant, raise.payload.as_ref()?);
        let is_literal = payload.size <= MAX_TOKENS && payload.tokens.clone().into_iter().all(is_literal);
        let pat = is_literal.then(|| Pat::parse_single.parse2(quote!(#variant #payload)))?.ok()?;
        Some(Self::of_payload(&pat))
    }

    /// Whether these payloads are sure to be all there are: both `bool`s, or `None` and `Some(_)`.
    pub fn leave_nothing(shapes: &[&Self]) -> bool {
        let payload =
            |name: &str| Self::Built(String::new(), vec![("0".to_owned(), Self::Built(name.to_owned(), Vec::new()))]);
        let is_covered = |name: &str| shapes.iter().any(|shape| shape.covers(&payload(name)));
        [["true", "false"], ["None", "Some"]].into_iter().any(|pair| pair.into_iter().all(is_covered))
    }

    fn built(name: String, mut fields: Vec<(String, Shape)>) -> Self {
        fields.retain(|(_, shape)| *shape != Self::Any);
        if name.is_empty() && fields.is_empty() { Self::Any } else { Self::Built(name, fields) }
    }

    fn of(pat: &Pat) -> Self {
        let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default();
        // Two constants may be equal, but two variants never are.
        let unit = |name: String| {
            (name.len() == 1 || name.contains(char::is_lowercase)).then(|| Self::Built(name, Vec::new()))
        };
        let known = match pat {
            Pat::Wild(_) | Pat::Rest(_) => Some(Self::Any),
            Pat::Ident(pat) if is_binding(pat) => Some(pat.subpat.as_ref().map_or(Self::Any, |(_, pat)| Self::of(pat))),
            Pat::Ident(pat) => unit(pat.ident.to_string()),
            Pat::Path(pat) => unit(last(&pat.path)),
            Pat::Paren(pat) => Some(Self::of(&pat.pat)),
            Pat::Reference(pat) => Some(Self::of(&pat.pat)),
            Pat::Or(pat) => Some(Self::Or(pat.cases.iter().map(Self::of).collect())),
            Pat::Tuple(pat) => Some(Self::built(String::new(), positional(pat.elems.iter()))),
            Pat::TupleStruct(pat) => Some(Self::built(last(&pat.path), positional(pat.elems.iter()))),
            Pat::Struct(pat) => Some(Self::built(last(&pat.path), named(pat))),
            Pat::Lit(pat) => match &pat.lit {
                Lit::Bool(truth) => Some(Self::Built(truth.value.to_string(), Vec::new())),
                Lit::Str(text) => Some(Self::Built(format!("{:?}", text.value()), Vec::new())),
                literal => number(literal).map(|number| Self::Range(number, number)),
            },
            Pat::Range(range) => {
                let bound = |end: &Option<Box<Expr>>, open| match end.as_deref() {
                    Some(Expr::Lit(end)) => number(&end.lit),
                    Some(_) => None,
                    None => Some(open),
                };
                let excluded = i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)) && range.end.is_some());
                let bounds = bound(&range.start, i128::MIN).zip(bound(&range.end, i128::MAX));
                bounds.map(|(start, end)| Self::Range(start, end.saturating_sub(excluded)))
            }
            _ => None,
        };
        known.unwrap_or_else(|| Self::Opaque(pat.to_token_stream().to_string()))
    }

    /// Whether it surely matches everything that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, _) => true,
            (_, Self::Or(others)) => others.iter().all(|other| self.covers(other)),
            (Self::Or(shapes), _) => shapes.iter().any(|shape| shape.covers(other)),
            (Self::Range(start, end), Self::Range(first, last)) => start <= first && last <= end,
            (Self::Built(name, fields), Self::Built(other_name, others)) => {
                name == other_name && fields.iter().all(|(key, shape)| shape.covers(field(others, key)))
            }
            _ => self == other,
        }
    }

    /// Whether surely no value matches both.
    pub fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Or(shapes), one) | (one, Self::Or(shapes)) => shapes.iter().all(|shape| shape.excludes(one)),
            (Self::Range(start, end), Self::Range(first, last)) => end < first || last < start,
            (Self::Built(name, fields), Self::Built(other_name, others)) => {
                name != other_name || fields.iter().any(|(key, shape)| shape.excludes(field(others, key)))
            }
            _ => false,
        }
    }
}

fn field<'a>(fields: &'a [(String, Shape)], key: &str) -> &'a Shape {
    fields.iter().find(|(other, _)| other == key).map_or(&Shape::Any, |(_, shape)| shape)
}

fn number(literal: &Lit) -> Option<i128> {
    match literal {
        Lit::Int(number) => number.base10_parse().ok(),
        Lit::Char(letter) => Some(u32::from(letter.value()).into()),
        Lit::Byte(byte) => Some(byte.value().into()),
        _ => None,
    }
}

/// Fields after a `..` are counted from the end.
fn positional<'a>(elements: impl ExactSizeIterator<Item = &'a Pat>) -> Vec<(String, Shape)> {
    let (count, mut after_rest) = (elements.len(), false);
    let keyed = elements.enumerate().map(|(index, pat)| {
        after_rest |= matches!(pat, Pat::Rest(_));
        (if after_rest { format!("-{}", count - index) } else { index.to_string() }, Shape::of(pat))
    });
    keyed.collect()
}

fn named(pat: &syn::PatStruct) -> Vec<(String, Shape)> {
    pat.fields.iter().map(|field| (field.member.to_token_stream().to_string(), Shape::of(&field.pat))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(text: &str) -> Shape {
        Shape::of_payload(&Pat::parse_multi.parse_str(text).unwrap())
    }

    #[test]
    fn covering_is_never_a_guess() {
        for (wide, narrow) in [("V(n)", "V(3)"), ("V(1..5)", "V(1 | 4)"), ("V { a: true, .. }", "V { b: 1, a: true }")]
        {
            assert!(shape(wide).covers(&shape(narrow)), "{wide} covers {narrow}");
            assert!(!shape(narrow).covers(&shape(wide)), "{narrow} does not cover {wide}");
        }
        assert!(!shape("V(MAX)").covers(&shape("V(3)")));
        assert!(!shape("V(1..5)").covers(&shape("V(5)")));
        assert!(!shape("V(.., 1)").covers(&shape("V(_, 1, _)")));
    }

    #[test]
    fn excluding_is_never_a_guess() {
        assert!(shape("V('a'..='f')").excludes(&shape("V('g' | 'z')")));
        assert!(shape("V(Key::Up)").excludes(&shape("V(Key::Down)")));
        assert!(shape("V(-5..0)").excludes(&shape("V(0)")));
        assert!(!shape("V(Key::Up)").excludes(&shape("V(Up)")));
        assert!(!shape("V(LOW)").excludes(&shape("V(MIN)")));
        assert!(!shape("V(1, _)").excludes(&shape("V(_, 2)")));
    }
}
