//! What an answer about patterns took for granted, and how rustc is asked about it.

use std::collections::BTreeMap;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::shape::{Key, Scalar};
use super::{Case, Shape};
use crate::diagnostics::{Arms, Binding, Diagnostics, Fact, Obligation, Origin, Place};
use crate::model::{AtomId, Model, Payload, ROOT};
use crate::syntax::text::tidy;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proviso {
    /// The bare name, which stands in the case, is a binding.
    Binds(AtomId, Case),
    /// No input matches both. They differ in one place: in two variants, or in a single value.
    Disjoint(Case, Case),
    /// The two match the same inputs.
    Equal(Case, Case),
    /// Every input of `case` matches one of `by`.
    Covered { by: Vec<Case>, case: Case },
    /// Some input falls into at least one of these.
    Passes(Vec<Gap>),
}

/// The inputs that match `wanted`, and none of `past`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub past: Vec<Case>,
    pub wanted: Case,
}

impl Proviso {
    pub(super) fn disjoint(one: Case, other: Case) -> Self {
        if one < other { Self::Disjoint(one, other) } else { Self::Disjoint(other, one) }
    }
}

impl Model {
    /// The questions whose answers say whether the provisos hold; `None` if one is of a kind that
    /// rustc can only confirm, by failing the build.
    pub(crate) fn questions(&self, provisos: &[Proviso]) -> Option<Vec<Binding>> {
        let question = |proviso: &Proviso| match proviso {
            Proviso::Binds(name, case) => self.binding(*name, case),
            _ => None,
        };
        provisos.iter().map(question).collect()
    }

    fn binding(&self, name: AtomId, case: &Case) -> Option<Binding> {
        let TokenTree::Ident(name) = self.source.atoms[name].tokens.clone().into_iter().next()? else { return None };
        let pattern = self.qualified(case, name.span());
        Some(Binding { name, pattern })
    }

    /// Makes the build fail unless the provisos hold. `what` rests on them, and stands at `place`.
    pub(crate) fn oblige(&self, provisos: &[Proviso], what: &str, place: Place, sink: &mut Diagnostics) {
        let text = |case: &Case| format!("`{}`", tidy(&self.written(case, place.start).to_string()));
        let texts = |cases: &[Case]| Vec::from_iter(cases.iter().map(text)).join(" or ");
        let covered = |by: &[Case], case| Fact::Covered(self.arms(by, case, place));
        let only = std::slice::from_ref;
        let mut oblige = |facts: Vec<Fact>, presumed: String| {
            let message = format!(
                "{what} on line {} takes it that {presumed}\n\
                 help: write these patterns so that they show what they match: by value, or by the variant's own path",
                place.line()
            );
            facts.into_iter().for_each(|fact| sink.oblige(Obligation { fact, place, message: message.clone() }));
        };
        // A single value is apart from each of several cases if it gets past them all.
        let mut apart = BTreeMap::<&Case, Vec<Case>>::new();
        for proviso in provisos {
            let (facts, presumed) = match proviso {
                Proviso::Binds(name, case) => (
                    Vec::from_iter(self.binding(*name, case).map(Fact::Binds)),
                    format!("`{}` is a binding, but it is a constant or a variant", self.source.atoms[*name].text),
                ),
                Proviso::Disjoint(a, b) => {
                    [(a, b), (b, a)]
                        .into_iter()
                        .for_each(|(one, other)| apart.entry(one).or_default().push(other.clone()));
                    continue;
                }
                Proviso::Equal(a, b) => (
                    vec![covered(only(a), b), covered(only(b), a)],
                    format!("{} and {} are the same, but they are not", text(a), text(b)),
                ),
                Proviso::Covered { by, case } => {
                    (vec![covered(by, case)], format!("each {} is {}, but there are others", text(case), texts(by)))
                }
                Proviso::Passes(gaps) => {
                    let each = gaps.iter().map(|gap| format!("some {} is not {}", text(&gap.wanted), texts(&gap.past)));
                    let arms = gaps.iter().map(|gap| self.arms(&gap.past, &gap.wanted, place));
                    (vec![Fact::Passes(arms.collect())], format!("{}, but each is", Vec::from_iter(each).join(", or ")))
                }
            };
            oblige(facts, presumed);
        }
        for (case, others) in apart {
            let passes = Fact::Passes(vec![self.arms(&others, case, place)]);
            oblige(vec![passes], format!("{} is never {}, but it is", text(case), texts(&others)));
        }
    }

    /// rustc shows no lint on the tokens of another crate's macro. If such a macro wrote the chart, the
    /// names in the patterns are the likeliest to be the user's, so they lend the span their origin.
    /// Those of a part may be another crate's, and then the machine's name does.
    fn arms(&self, earlier: &[Case], last: &Case, place: Place) -> Arms {
        let atom = std::iter::once(last).chain(earlier).find_map(|case| case.payload.atoms().pop());
        let name = atom.and_then(|atom| self.source.atoms[atom].tokens.clone().into_iter().last());
        let variant = last.variant.map(|variant| self.source.variants[variant].ident.span());
        let of_machine = (!self.uses.is_empty()).then(|| self.source.states[ROOT].ident.span());
        let span = of_machine.or(name.map(|name| name.span())).or(variant);
        let span =
            span.map_or(place.start, |it| if place.origin == Origin::CHART { it.located_at(place.start) } else { it });
        let earlier = earlier.iter().map(|case| self.qualified(case, span)).collect();
        Arms { earlier, last: self.qualified(last, span), span }
    }

    /// A case as a pattern. rustc lints it only if it begins and ends in the user's tokens, hence the span.
    fn qualified(&self, case: &Case, span: Span) -> TokenStream {
        let (path, written) = (&self.source.names.input_path, self.written(case, span));
        respanned(if case.variant.is_some() { quote!(#path::#written) } else { written }, span)
    }

    fn written(&self, case: &Case, span: Span) -> TokenStream {
        let Some(variant) = case.variant else { return quote!(_) };
        let mut ident = self.source.variants[variant].ident.clone();
        ident.set_span(span);
        match self[variant].payload {
            Payload::Nothing if case.payload == Shape::Any => quote!(#ident),
            payload => self.built(quote!(#ident), payload == Payload::Named, case.payload.fields()),
        }
    }

    fn built(&self, head: TokenStream, has_braces: bool, fields: &[(Key, Shape)]) -> TokenStream {
        let last = fields.last().map(|(key, _)| *key);
        if has_braces || matches!(last, Some(Key::Name(_))) {
            let fields = fields.iter().map(|(key, field)| {
                let field = self.shape(field);
                match key {
                    Key::Name(name) => [self.source.atoms[*name].tokens.clone(), field].into_iter().collect(),
                    Key::Index(index) | Key::FromEnd(index) => {
                        let index = Literal::usize_unsuffixed(*index);
                        quote!(#index: #field)
                    }
                }
            });
            return quote!(#head { #(#fields,)* .. });
        }
        let field = |key| fields.iter().find(|(other, _)| *other == key).map_or(quote!(_), |(_, it)| self.shape(it));
        let count = |of: fn(Key) -> Option<usize>| fields.iter().filter_map(|(key, _)| of(*key)).max().unwrap_or(0);
        let front = (0..count(|key| if let Key::Index(at) = key { Some(at + 1) } else { None })).map(Key::Index);
        let back = (1..=count(|key| if let Key::FromEnd(at) = key { Some(at) } else { None })).rev().map(Key::FromEnd);
        let (front, back) = (front.map(field), back.map(field));
        quote!(#head(#(#front,)* .. #(, #back)*))
    }

    fn shape(&self, shape: &Shape) -> TokenStream {
        match shape {
            Shape::Any => quote!(_),
            Shape::Or(sides) => {
                let sides = sides.iter().map(|side| self.shape(side));
                quote!(#(#sides)|*)
            }
            Shape::Built(None, fields) => self.built(TokenStream::new(), false, fields),
            Shape::Built(Some(atom), fields) => match &self.source.atoms[*atom] {
                atom if atom.has_brackets => self.built(atom.tokens.clone(), fields.is_empty(), fields),
                atom => atom.tokens.clone(),
            },
            Shape::Range(kind, start, end) if start == end => literal(*kind, *start),
            Shape::Range(kind, start, end) => {
                let start = (*start != i128::MIN).then(|| literal(*kind, *start));
                let end = (*end != i128::MAX).then(|| literal(*kind, *end));
                if end.is_some() { quote!(#start..=#end) } else { quote!(#start..) }
            }
        }
    }
}

fn literal(kind: Scalar, value: i128) -> TokenStream {
    match kind {
        Scalar::Bool => (value != 0).to_token_stream(),
        Scalar::Integer => Literal::i128_unsuffixed(value).into_token_stream(),
        // A range that ends before the first `char` after the surrogates ends among them.
        Scalar::Char => u32::try_from(value).ok().and_then(char::from_u32).unwrap_or('\u{d7ff}').into_token_stream(),
    }
}

/// Gives the span to the outermost tokens, but for `$crate`, which would lose its meaning.
fn respanned(tokens: TokenStream, span: Span) -> TokenStream {
    let respan = |mut tree: TokenTree| {
        if !matches!(&tree, TokenTree::Ident(word) if word == "$crate") {
            tree.set_span(span);
        }
        tree
    };
    tokens.into_iter().map(respan).collect()
}
