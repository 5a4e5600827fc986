//! The inputs, and the patterns and `raise`s that name them.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Pat;

use super::Resolver;
use super::code::{Role, Site};
use super::guards::Readers;
use super::options::Host;
use crate::diagnostics::Place;
use crate::model::pattern::{Case, Names, Pattern, WrittenPattern, parts};
use crate::model::{
    Attributes, DeclaredVariant, InputEnum, Lints, Payload, PayloadField, ROOT, Raise, Variant, VariantId,
    VariantSource,
};
use crate::syntax::{self, Rust, opened, plain_name};

impl Resolver<'_, '_> {
    pub(super) fn add_inputs(&mut self) {
        let generated =
            quote::format_ident!("{}Input", self.model.states[ROOT].name, span = self.syntax.root.name.span());
        self.model.source.names.input_path = generated.to_token_stream();
        match &self.syntax.settings.inputs {
            Some(syntax::Inputs::Generated { attrs, lifetimes, variants }) => {
                let lints = self.read_attrs(attrs, Host::Input, self.model[ROOT].lints);
                self.model.source.inputs = InputEnum::Declared(Box::new(Attributes::of(attrs)));
                variants.iter().for_each(|decl| self.declare_variant(decl, lints));
                return self.type_declared_inputs(lifetimes);
            }
            Some(syntax::Inputs::Existing(ty)) => self.use_existing_enum(ty),
            None => {}
        }
        if !matches!(self.model.source.inputs, InputEnum::Existing) {
            self.type_declared_inputs(&[]);
        }
    }

    fn use_existing_enum(&mut self, ty: &Rust) {
        self.model.has_open_inputs = true;
        if !ty.broken && self.type_existing_inputs(ty) {
            self.model.source.inputs = InputEnum::Existing;
            self.model.source.names.input_path = without_arguments(&ty.tokens);
        }
    }

    fn declare_variant(&mut self, decl: &syntax::Variant, inherited: Lints) {
        let lints = self.read_attrs(&decl.attrs, Host::Input, inherited);
        if self.variants.contains_key(&plain_name(&decl.name)) {
            self.diagnostics.error(&decl.name, format!("the input `{}` is declared twice", decl.name), "remove one");
            return;
        }
        let field = |field: &syntax::PayloadField| PayloadField {
            attributes: Attributes {
                all: field.attrs.iter().map(ToTokens::to_token_stream).collect(),
                ..Attributes::of(&field.attrs)
            },
            name: field.name.clone(),
            ty: field.ty.tokens.clone(),
            type_text: field.ty.text(),
        };
        let declared = DeclaredVariant {
            attributes: Attributes::of(&decl.attrs),
            fields: decl.payload.iter().flat_map(|(_, fields)| fields).map(field).collect(),
            discriminant: decl.discriminant.as_ref().map(ToTokens::to_token_stream),
        };
        let payload = payload_in(decl.payload.as_ref().map(|(brackets, _)| *brackets));
        self.add_variant(&decl.name, payload, Some(declared), lints);
    }

    fn add_variant(
        &mut self,
        ident: &Ident,
        payload: Payload,
        declared: Option<DeclaredVariant>,
        lints: Lints,
    ) -> VariantId {
        let name = plain_name(ident);
        self.model.source.variants.push(VariantSource { ident: ident.clone(), declared, kept: None });
        let id = self.model.variants.push(Variant { name: name.clone(), payload, borrows: false, lints });
        self.variants.insert(name, id);
        id
    }

    /// The variant of that name, if it is written with the brackets that it was declared with.
    fn variant(&mut self, ident: &Ident, written: Payload) -> Option<VariantId> {
        let name = plain_name(ident);
        let Some(&id) = self.variants.get(&name) else { return self.unknown_variant(ident, &name, written) };
        let cause = match self.model[id].payload {
            declared if declared == written || written == Payload::Named || self.model.has_open_inputs => {
                return Some(id);
            }
            Payload::Nothing => "has no payload",
            Payload::Named => "has named fields",
            Payload::Positional => "has a payload",
        };
        let help = format!("write it like `{}`", self.model[id].catch_all_text());
        self.broken(ident, format!("the input `{name}` {cause}"), help)
    }

    fn unknown_variant(&mut self, ident: &Ident, name: &str, written: Payload) -> Option<VariantId> {
        if self.model.has_open_inputs {
            return Some(self.add_variant(ident, written, None, Lints::default()));
        } else if self.is_lost(name) || self.is_lost("inputs") {
            return None;
        }
        let known = self.model.variants.values().map(|variant| variant.name.as_str());
        let mut help = match self.syntax.settings.inputs {
            Some(_) => self.diagnostics.suggest(name, "inputs", known),
            None => format!("declare it in the machine: `inputs {{ {name} }}`"),
        };
        if name.starts_with(char::is_lowercase) {
            help.push_str("\nnote: a bare name is always an input; `_` matches any input");
        }
        self.broken(ident, format!("there is no input `{name}`"), help)
    }

    pub(super) fn raises(&mut self, raises: &[syntax::Raise], site: Site) -> Vec<Raise> {
        let resolve = |decl: &syntax::Raise| {
            let variant =
                self.variant(&decl.variant, payload_in(decl.payload.as_ref().map(|(brackets, _)| *brackets)))?;
            self.check_raised(variant, &decl.variant)?;
            let known = self.atoms.raised(decl).map(|payload| Case { variant: Some(variant), payload });
            let (path, name) = (&self.model.source.names.input_path, &decl.variant);
            let mut input =
                Rust::after(quote!(#path::#name), decl.payload.as_ref().map(|(_, payload)| payload), name.into());
            self.own_raised(&mut input, name);
            Some(Raise { variant, code: self.code(&input, Role::Value, site), known, text: decl.text() })
        };
        raises.iter().filter_map(resolve).collect()
    }

    /// A rule's pattern, with the names that it binds.
    pub(super) fn pattern(
        &mut self,
        rule: &syntax::Rule,
        decl: &syntax::Pattern,
    ) -> Option<(Pattern, WrittenPattern, BTreeSet<String>)> {
        let (mut pat, mut is_plain) = (decl.pat.clone(), true);
        let cases = self.cases(&mut pat, decl.place, &mut is_plain)?;
        if matches!(rule.response, syntax::Response::Defer(_)) {
            self.check_kept(&mut pat, decl.place)?;
        }
        let names = Names::of(&mut pat);
        let read = |is_read: &dyn Fn(&str) -> bool| -> BTreeSet<String> {
            names.bound.iter().chain(&names.others).filter(|name| is_read(name)).cloned().collect()
        };
        let readers = Readers::of(rule);
        let (of_guard, of_firing) = (read(&|name| readers.in_tests(name)), read(&|name| readers.in_firing(name)));
        let pattern = Pattern {
            text: decl.text.clone(),
            moves: names.moves,
            borrows: names.borrows,
            mutates: names.mutates,
            is_read_by_guard: !of_guard.is_empty(),
            has_sides: names.has_sides,
            unit: cases.first().filter(|_| matches!(pat, Pat::Path(_))).and_then(|case| case.variant),
            is_plain: is_plain && names.bound.is_empty(),
            cases,
        };
        let input_path = self.model.source.names.input_path.clone();
        self.scopes.bindings.extend(names.bound.iter().cloned());
        let written = WrittenPattern {
            pat,
            input_path,
            of_guard,
            of_firing,
            may_move: names.has_bare_binding,
            has_reference: names.has_reference,
            may_name_constants: self.model.has_open_inputs,
        };
        Some((pattern, written, names.bound))
    }

    fn cases(&mut self, pat: &mut Pat, whole: Place, is_plain: &mut bool) -> Option<Vec<Case>> {
        let (path, written) = match pat {
            Pat::Wild(_) => return Some(vec![Case::ANY]),
            Pat::Ident(name) if name.subpat.is_none() && name.by_ref.is_none() && name.mutability.is_none() => {
                *pat = Pat::Path(syn::PatPath { attrs: Vec::new(), qself: None, path: name.ident.clone().into() });
                return self.cases(pat, whole, is_plain);
            }
            Pat::Or(_) | Pat::Paren(_) | Pat::Ident(syn::PatIdent { subpat: Some(_), .. }) => {
                let each: Vec<_> = parts(pat).into_iter().map(|part| self.cases(part, whole, is_plain)).collect();
                return each.into_iter().collect::<Option<Vec<_>>>().map(|cases| cases.concat());
            }
            Pat::Path(pat) if pat.qself.is_none() => (&pat.path, Payload::Nothing),
            Pat::TupleStruct(pat) if pat.qself.is_none() => (&pat.path, Payload::Positional),
            Pat::Struct(pat) if pat.qself.is_none() => (&pat.path, Payload::Named),
            _ => {
                let help = "name a variant, as in `Key('a')`; `_` matches any input, and `name @ _` binds it";
                return self.broken(whole, "this pattern does not match an input", help);
            }
        };
        let Some(ident) = path.get_ident() else {
            let last = &path.segments.last()?.ident;
            return self.broken(last, "an input is written without its enum", format!("write just `{last}`"));
        };
        *is_plain &= written == Payload::Nothing;
        let variant = self.variant(ident, written)?;
        Some(vec![Case { variant: Some(variant), payload: self.atoms.payload(pat) }])
    }
}

fn payload_in(brackets: Option<Delimiter>) -> Payload {
    match brackets {
        None => Payload::Nothing,
        Some(Delimiter::Brace) => Payload::Named,
        Some(_) => Payload::Positional,
    }
}

/// `Event<u8>` as the prefix of a variant is `Event`.
fn without_arguments(ty: &TokenStream) -> TokenStream {
    let mut trees = opened(&Vec::from_iter(ty.clone()));
    let is = |tree: &TokenTree, symbol| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol);
    trees.truncate(trees.iter().position(|tree| is(tree, '<')).filter(|at| *at > 0).unwrap_or(trees.len()));
    while trees.last().is_some_and(|tree| is(tree, ':')) {
        trees.pop();
    }
    trees.into_iter().collect()
}
