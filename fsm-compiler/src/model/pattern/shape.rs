//! What a pattern matches, as far as can be told without types.

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Expr, Lit, Member, Pat, RangeLimits};

use super::written::{is_marked, looks_bound, without_marks};
use crate::model::{AtomId, Table, VariantId};
use crate::syntax;

/// The inputs that one side of a pattern's outermost `|` matches.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    /// `None` for `_`.
    pub variant: Option<VariantId>,
    pub payload: Shape,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Any,
    /// Inclusive. An open end is the least or the greatest `i128`.
    Range(Scalar, i128, i128),
    /// An atom, and its fields that are not `Any`. A tuple and a payload have no atom.
    Built(Option<AtomId>, Vec<(Key, Shape)>),
    Or(Vec<Shape>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    Char,
    Integer,
}

/// Which field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Index(usize),
    /// After a `..`: one for the last.
    FromEnd(usize),
    Name(AtomId),
}

/// A piece of a pattern that is known only by its text. The same text is the same atom.
pub struct Atom {
    pub tokens: TokenStream,
    pub text: String,
    pub looks: Looks,
    /// Whether brackets follow it, so that it is a struct or a variant, and no constant.
    pub has_brackets: bool,
}

/// What an atom is by Rust's habits of naming.
#[derive(PartialEq)]
pub enum Looks {
    /// A bare name that does not begin with a capital.
    Binding,
    /// A path with brackets, or whose last segment is in camel case or one letter. This is that segment.
    Variant(String),
    /// A string. This one is no guess.
    Text,
    /// A constant, a slice, a float or a macro.
    Unknown,
}

/// Reads patterns into shapes, and collects their atoms.
#[derive(Default)]
pub struct Atoms {
    pub table: Table<AtomId, Atom>,
    by_text: HashMap<(String, bool, u64), AtomId>,
    /// The id of the part that is being read. `$crate` is the same crate only within one.
    pub part: u64,
}

impl Case {
    pub const ANY: Self = Self { variant: None, payload: Shape::Any };

    pub fn whole(variant: VariantId) -> Self {
        Self { variant: Some(variant), payload: Shape::Any }
    }
}

impl Shape {
    pub(super) fn built(atom: Option<AtomId>, mut fields: Vec<(Key, Self)>) -> Self {
        fields.retain(|(_, shape)| *shape != Self::Any);
        fields.sort_by_key(|(key, _)| *key);
        if atom.is_none() && fields.is_empty() { Self::Any } else { Self::Built(atom, fields) }
    }

    pub(super) fn fields(&self) -> &[(Key, Self)] {
        if let Self::Built(_, fields) = self { fields } else { &[] }
    }

    /// Its atoms, outermost first.
    pub(crate) fn atoms(&self) -> Vec<AtomId> {
        match self {
            Self::Any | Self::Range(..) => Vec::new(),
            Self::Built(atom, fields) => {
                atom.iter().copied().chain(fields.iter().flat_map(|it| it.1.atoms())).collect()
            }
            Self::Or(sides) => sides.iter().flat_map(Self::atoms).collect(),
        }
    }

    pub(super) fn field(&self, key: Key) -> &Self {
        self.fields().iter().find(|(other, _)| *other == key).map_or(&Self::Any, |(_, shape)| shape)
    }

    /// The same with one field changed. `Any` counts as a tuple.
    pub(super) fn with_field(&self, key: Key, field: Self) -> Self {
        let others = self.fields().iter().filter(|(other, _)| *other != key).cloned();
        Self::built(if let Self::Built(atom, _) = self { *atom } else { None }, others.chain([(key, field)]).collect())
    }
}

impl Atoms {
    /// The payload of a pattern that is one variant.
    pub fn payload(&mut self, pat: &Pat) -> Shape {
        match pat {
            Pat::TupleStruct(pat) => Shape::built(None, self.positional(Vec::from_iter(&pat.elems))),
            Pat::Struct(pat) => Shape::built(None, self.named(pat)),
            _ => Shape::Any,
        }
    }

    /// The payload of a `raise`, if it is a value that reads the same as a pattern.
    pub fn raised(&mut self, raise: &syntax::Raise) -> Option<Shape> {
        const MAX_TOKENS: usize = 32;
        fn is_literal(tree: TokenTree) -> bool {
            match tree {
                TokenTree::Group(group) => group.stream().into_iter().all(is_literal),
                TokenTree::Ident(word) => word == "true" || word == "false" || !looks_bound(&word),
                TokenTree::Punct(punct) => matches!(punct.as_char(), ':' | ',' | '-'),
                TokenTree::Literal(_) => true,
            }
        }
        let (variant, Some((_, payload))) = (&raise.variant, &raise.payload) else { return Some(Shape::Any) };
        let is_literal = payload.size <= MAX_TOKENS && payload.tokens.clone().into_iter().all(is_literal);
        let pat = is_literal.then(|| Pat::parse_single.parse2(quote!(#variant #payload)))?.ok()?;
        Some(self.payload(&pat))
    }

    fn shape(&mut self, pat: &Pat) -> Shape {
        let (atom, fields) = match pat {
            Pat::Wild(_) | Pat::Rest(_) => return Shape::Any,
            Pat::Ident(pat) if is_marked(pat) => {
                return pat.subpat.as_ref().map_or(Shape::Any, |(_, pat)| self.shape(pat));
            }
            Pat::Paren(pat) => return self.shape(&pat.pat),
            Pat::Reference(reference) => match self.shape(&reference.pat) {
                // Rust looks through a reference for any pattern but a constant or a string.
                Shape::Built(Some(atom), _) if matches!(self.table[atom].looks, Looks::Unknown | Looks::Text) => {
                    (self.atom(&without_marks(pat.clone(), &looks_bound), Looks::Unknown, false), Vec::new())
                }
                shape => return shape,
            },
            Pat::Or(pat) => return Shape::Or(pat.cases.iter().map(|case| self.shape(case)).collect()),
            Pat::Tuple(pat) => return Shape::built(None, self.positional(Vec::from_iter(&pat.elems))),
            Pat::Ident(pat) if looks_bound(&pat.ident) => (self.atom(&pat.ident, Looks::Binding, false), Vec::new()),
            Pat::Ident(pat) => (self.path(&pat.ident.clone().into(), false), Vec::new()),
            Pat::Path(pat) if pat.qself.is_none() => (self.path(&pat.path, false), Vec::new()),
            Pat::TupleStruct(pat) if pat.qself.is_none() => {
                (self.path(&pat.path, true), self.positional(Vec::from_iter(&pat.elems)))
            }
            Pat::Struct(pat) if pat.qself.is_none() => (self.path(&pat.path, true), self.named(pat)),
            Pat::Lit(syn::PatLit { lit: Lit::Str(text), .. }) => {
                (self.atom(&syn::LitStr::new(&text.value(), text.span()), Looks::Text, false), Vec::new())
            }
            _ => match range(pat) {
                Some(range) => return range,
                None => (self.atom(&without_marks(pat.clone(), &looks_bound), Looks::Unknown, false), Vec::new()),
            },
        };
        Shape::built(Some(atom), fields)
    }

    fn path(&mut self, path: &syn::Path, has_brackets: bool) -> AtomId {
        let last = path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default();
        let is_variant = has_brackets || last.len() == 1 || last.contains(char::is_lowercase);
        self.atom(path, if is_variant { Looks::Variant(last) } else { Looks::Unknown }, has_brackets)
    }

    fn atom(&mut self, written: &dyn ToTokens, looks: Looks, has_brackets: bool) -> AtomId {
        let tokens = written.to_token_stream();
        let text = tokens.to_string();
        let known =
            self.by_text.entry((text.clone(), has_brackets, if text.contains("$crate") { self.part } else { 0 }));
        *known.or_insert_with(|| self.table.push(Atom { tokens, text, looks, has_brackets }))
    }

    fn positional(&mut self, elements: Vec<&Pat>) -> Vec<(Key, Shape)> {
        let rest = elements.iter().position(|pat| matches!(pat, Pat::Rest(_))).unwrap_or(elements.len());
        let key = |index| if index < rest { Key::Index(index) } else { Key::FromEnd(elements.len() - index) };
        elements.iter().enumerate().map(|(index, pat)| (key(index), self.shape(pat))).collect()
    }

    fn named(&mut self, pat: &syn::PatStruct) -> Vec<(Key, Shape)> {
        let field = |field: &syn::FieldPat| {
            let key = match &field.member {
                Member::Named(name) => Key::Name(self.atom(&name_of_field(name), Looks::Unknown, true)),
                Member::Unnamed(index) => Key::Index(index.index as usize),
            };
            (key, self.shape(&field.pat))
        };
        pat.fields.iter().map(field).collect()
    }
}

/// With its colon, so that it is never the atom of a path.
fn name_of_field(name: &proc_macro2::Ident) -> TokenStream {
    quote!(#name:)
}

fn range(pat: &Pat) -> Option<Shape> {
    let range = match pat {
        Pat::Lit(pat) => return scalar(&pat.lit).map(|(kind, value)| Shape::Range(kind, value, value)),
        Pat::Range(range) => range,
        _ => return None,
    };
    let bound = |end: &Option<Box<Expr>>| match end.as_deref() {
        Some(Expr::Lit(end)) => scalar(&end.lit).map(Some),
        Some(_) => None,
        None => Some(None),
    };
    let (start, end) = (bound(&range.start)?, bound(&range.end)?);
    let excluded = i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)));
    Some(Shape::Range(
        start.or(end)?.0,
        start.map_or(i128::MIN, |(_, start)| start),
        end.map_or(i128::MAX, |(_, end)| end.saturating_sub(excluded)),
    ))
}

fn scalar(literal: &Lit) -> Option<(Scalar, i128)> {
    match literal {
        Lit::Bool(truth) => Some((Scalar::Bool, truth.value.into())),
        Lit::Char(letter) => Some((Scalar::Char, u32::from(letter.value()).into())),
        Lit::Byte(byte) => Some((Scalar::Integer, byte.value().into())),
        // A `u128` goes on past the value that stands for an open end.
        Lit::Int(number) => Some((Scalar::Integer, number.base10_parse().ok().filter(|value| *value < i128::MAX)?)),
        _ => None,
    }
}
