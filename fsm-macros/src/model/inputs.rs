//! The inputs, and the patterns and `raise`s that name them.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Ident};
use syn::Pat;

use super::pattern::{erase_bindings, parts};
use super::{Builder, Host, Lints, ROOT, Shape};
use crate::diagnostics::Place;
use crate::syntax::{self, plain_name};

/// An index into [`Inputs::variants`].
pub type VariantId = usize;

#[derive(Default)]
pub struct Inputs<'a> {
    /// Under `inputs: Type`, those that the chart names.
    pub variants: Vec<Variant<'a>>,
    /// Whether the enum is the user's own, and so may have more variants.
    pub open: bool,
    by_name: HashMap<String, VariantId>,
}

pub struct Variant<'a> {
    pub ident: Ident,
    pub name: String,
    pub decl: Option<&'a syntax::Variant>,
    pub lints: Lints,
}

pub struct Pattern<'a> {
    pub decl: &'a syntax::Pattern,
    /// As written, but each variant without a payload is a path, and cannot be taken for a binding.
    pub pat: Pat,
    /// The same with no bindings.
    pub erased: Pat,
    pub bindings: Vec<Ident>,
    /// The sides of its outermost `|`.
    pub cases: Vec<Case>,
}

#[derive(Clone, PartialEq)]
pub struct Case {
    /// `None` for `_`.
    pub variant: Option<VariantId>,
    pub payload: Shape,
}

pub struct Raise<'a> {
    pub decl: &'a syntax::Raise,
    pub variant: VariantId,
    /// `Any`, unless it is written out in literals and variants.
    pub payload: Shape,
}

impl Variant<'_> {
    /// A pattern for all of it: `Jump`, `Hit(..)`.
    pub fn catch_all_text(&self) -> String {
        format!(
            "{}{}",
            self.name,
            rest_text(self.decl.and_then(|decl| decl.payload.as_ref()).map(|(brackets, _)| *brackets))
        )
    }
}

fn rest_text(brackets: Option<Delimiter>) -> &'static str {
    match brackets {
        None => "",
        Some(Delimiter::Brace) => " { .. }",
        Some(_) => "(..)",
    }
}

impl Case {
    pub const ANY: Self = Self { variant: None, payload: Shape::Any };

    pub fn whole(variant: VariantId) -> Self {
        Self { variant: Some(variant), payload: Shape::Any }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.variant.is_none() || (self.variant == other.variant && self.payload.covers(&other.payload))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let either_is_any = self.variant.is_none() || other.variant.is_none();
        either_is_any || (self.variant == other.variant && !self.payload.excludes(&other.payload))
    }
}

impl Pattern<'_> {
    pub fn covers(&self, case: &Case) -> bool {
        self.cases.iter().any(|own| own.covers(case))
    }

    pub fn may_match(&self, case: &Case) -> bool {
        self.cases.iter().any(|own| own.overlaps(case))
    }

    pub fn overlaps(&self, other: &Pattern) -> bool {
        other.cases.iter().any(|case| self.may_match(case))
    }

    /// The variant, if the pattern is just one with no payload.
    pub fn unit_variant(&self) -> Option<VariantId> {
        self.cases.first().filter(|_| matches!(self.pat, Pat::Path(_)))?.variant
    }
}

impl Inputs<'_> {
    /// Whether `covered` holds for the case, or for each variant if the case is `_`.
    pub fn all_of(&self, case: &Case, covered: impl Fn(&Case) -> bool) -> bool {
        let each_variant = || (0..self.variants.len()).all(|variant| covered(&Case::whole(variant)));
        covered(case) || (case.variant.is_none() && !self.open && !self.variants.is_empty() && each_variant())
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn add_inputs(&mut self) {
        match &self.model.syntax.settings.inputs {
            Some(syntax::Inputs::Generated { attrs, variants }) => {
                let lints = self.read_attrs(attrs, Host::Input, self.model[ROOT].lints);
                for decl in variants {
                    let lints = self.read_attrs(&decl.attrs, Host::Input, lints);
                    if self.model.inputs.by_name.contains_key(&plain_name(&decl.name)) {
                        self.diagnostics.error(
                            &decl.name,
                            format!("the input `{}` is declared twice", decl.name),
                            "remove one",
                        );
                    } else {
                        self.add_variant(&decl.name, Some(decl), lints);
                    }
                }
            }
            Some(syntax::Inputs::Existing(ty)) => {
                self.model.inputs.open = true;
                if ty.mentions("_") {
                    let help = "name a type that borrows nothing; borrowed things belong in the context";
                    self.diagnostics.error(ty.place, "the type of the inputs cannot have `'_` or `_` in it", help);
                }
                let options = &mut self.model.options;
                for (option, span) in
                    [("exhaustive", options.exhaustive.take()), ("typestate", options.typestate.take())]
                {
                    let Some(span) = span else { continue };
                    let cause = format!("`{option}` needs to see the variants, which `inputs: {}` hides", ty.text());
                    self.diagnostics.error(span, cause, "declare them here with `inputs { … }`");
                }
            }
            None => {}
        }
    }

    fn add_variant(&mut self, ident: &Ident, decl: Option<&'a syntax::Variant>, lints: Lints) -> VariantId {
        let (inputs, name) = (&mut self.model.inputs, plain_name(ident));
        inputs.by_name.insert(name.clone(), inputs.variants.len());
        inputs.variants.push(Variant { ident: ident.clone(), name, decl, lints });
        inputs.variants.len() - 1
    }

    /// The variant of that name, if it is written with the brackets that it was declared with.
    fn variant(&mut self, ident: &Ident, brackets: Option<Delimiter>) -> Option<VariantId> {
        let (inputs, name) = (&self.model.inputs, plain_name(ident));
        let Some(&id) = inputs.by_name.get(&name) else { return self.unknown_variant(ident, &name) };
        let Some(decl) = inputs.variants[id].decl else { return Some(id) };
        let cause = match decl.payload.as_ref().map(|(declared, _)| *declared) {
            declared if declared == brackets || brackets == Some(Delimiter::Brace) => return Some(id),
            None => "has no payload",
            Some(Delimiter::Brace) => "has named fields",
            Some(_) => "has a payload",
        };
        self.broken(
            ident,
            format!("the input `{name}` {cause}"),
            format!("write it like `{}`", inputs.variants[id].catch_all_text()),
        )
    }

    fn unknown_variant(&mut self, ident: &Ident, name: &str) -> Option<VariantId> {
        if self.model.inputs.open {
            return Some(self.add_variant(ident, None, Lints::default()));
        } else if self.is_lost(name) || self.is_lost("inputs") {
            return None;
        }
        let known = self.model.inputs.variants.iter().map(|variant| variant.name.as_str());
        let mut help = match self.model.syntax.settings.inputs {
            Some(_) => self.diagnostics.suggest(name, "inputs", known),
            None => format!("declare it in the machine: `inputs {{ {name} }}`"),
        };
        if name.starts_with(char::is_lowercase) {
            help.push_str("\nnote: a bare name is always an input; `_` matches any input");
        }
        self.broken(ident, format!("there is no input `{name}`"), help)
    }

    pub(super) fn raises(&mut self, raises: &'a [syntax::Raise]) -> Vec<Raise<'a>> {
        let resolve = |decl: &'a syntax::Raise| {
            let variant = self.variant(&decl.variant, decl.payload.as_ref().map(|(brackets, _)| *brackets))?;
            Some(Raise { decl, variant, payload: Shape::of_raise(decl).unwrap_or(Shape::Any) })
        };
        raises.iter().filter_map(resolve).collect()
    }

    pub(super) fn pattern(&mut self, decl: &'a syntax::Pattern) -> Option<Pattern<'a>> {
        let mut pat = decl.pat.clone();
        let cases = self.cases(&mut pat, decl.place)?;
        let mut erased = pat.clone();
        let bindings = erase_bindings(&mut erased);
        Some(Pattern { decl, pat, erased, bindings, cases })
    }

    fn cases(&mut self, pat: &mut Pat, whole: Place) -> Option<Vec<Case>> {
        let (path, brackets) = match pat {
            Pat::Wild(_) => return Some(vec![Case::ANY]),
            Pat::Ident(name) if name.subpat.is_none() && name.by_ref.is_none() && name.mutability.is_none() => {
                *pat = Pat::Path(syn::PatPath { attrs: Vec::new(), qself: None, path: name.ident.clone().into() });
                return self.cases(pat, whole);
            }
            Pat::Or(_) | Pat::Paren(_) | Pat::Ident(syn::PatIdent { subpat: Some(_), .. }) => {
                let each: Vec<_> = parts(pat).into_iter().map(|part| self.cases(part, whole)).collect();
                return each.into_iter().collect::<Option<Vec<_>>>().map(|cases| cases.concat());
            }
            Pat::Path(pat) if pat.qself.is_none() => (&pat.path, None),
            Pat::TupleStruct(pat) if pat.qself.is_none() => (&pat.path, Some(Delimiter::Parenthesis)),
            Pat::Struct(pat) if pat.qself.is_none() => (&pat.path, Some(Delimiter::Brace)),
            _ => {
                let help = "name a variant, as in `Key('a')`; `_` matches any input, and `name @ _` binds it";
                return self.broken(whole, "this pattern does not match an input", help);
            }
        };
        let Some(ident) = path.get_ident() else {
            let last = &path.segments.last()?.ident;
            return self.broken(last, "an input is written without its enum", format!("write just `{last}`"));
        };
        let variant = self.variant(ident, brackets)?;
        Some(vec![Case { variant: Some(variant), payload: Shape::of_payload(pat) }])
    }
}
