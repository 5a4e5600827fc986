//! A part's `const` fields. Each use has a Rust constant for each.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Lit;

use super::scope::{Scope, with_heads};
use crate::syntax::time::{has_unit, nanoseconds};
use crate::syntax::{Field, Rust, opened, plain_name};

pub(super) const INTEGERS: [&str; 12] =
    ["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];
pub(super) const FLOATS: [&str; 2] = ["f32", "f64"];
/// How many defaults in a row may each name a constant that is declared after it.
const MAX_CHAIN: usize = 8;

pub struct Constant {
    pub name: Ident,
    pub item: Ident,
    /// Its declared type, if that is one of Rust's numbers.
    pub number_type: Option<&'static str>,
    pub value: Value,
}

/// What the macro can tell of a constant's value.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Unknown,
    Literal(Literal),
    /// Just one of the machine's generic parameters.
    Parameter(Ident),
    /// Computed from the machine's generic parameters.
    Generic,
}

/// What the parts' code needs beside the machine, and in its `impl`.
#[derive(Default)]
pub struct Items {
    pub free: TokenStream,
    pub associated: TokenStream,
}

impl Constant {
    /// Whether it depends on a generic parameter, and so belongs to the machine's `impl`.
    pub fn is_associated(&self) -> bool {
        matches!(self.value, Value::Parameter(_) | Value::Generic)
    }

    /// What stands for its `name` where no `use` can.
    pub fn in_place_of(&self, name: &Ident) -> TokenStream {
        let mut item = self.item.clone();
        item.set_span(name.span());
        match &self.value {
            Value::Parameter(parameter) => parameter.to_token_stream(),
            Value::Generic => quote!(Self::#item),
            _ => self.typed_number().map_or_else(|| item.into_token_stream(), ToTokens::into_token_stream),
        }
    }

    /// The same in a pattern. A literal stays one, so that proofs can read it.
    pub fn in_pattern(&self, name: &Ident) -> TokenStream {
        match &self.value {
            Value::Literal(literal) if self.typed_number().is_none() && !has_unit(&Lit::new(literal.clone())) => {
                literal.to_token_stream()
            }
            _ => self.in_place_of(name),
        }
    }

    /// `20usize`, if it is a literal of its declared type.
    fn typed_number(&self) -> Option<Literal> {
        let (Value::Literal(literal), ty) = (&self.value, self.number_type?) else { return None };
        let read = Lit::new(literal.clone());
        let digits = match &read {
            _ if !["", ty].contains(&read.suffix()) => return None,
            Lit::Int(number) if INTEGERS.contains(&ty) => number.base10_digits(),
            Lit::Float(number) if FLOATS.contains(&ty) => number.base10_digits().trim_end_matches('.'),
            _ => return None,
        };
        let mut typed: Literal = format!("{digits}{ty}").parse().ok()?;
        typed.set_span(literal.span());
        Some(typed)
    }
}

impl Scope {
    pub(super) fn constant(&self, name: &Ident) -> Option<&Constant> {
        self.constants.iter().find(|constant| constant.name == *name)
    }

    /// Each comes with the value that the use gives it, if it does. That is written in the `outer` scope.
    pub(super) fn add_constants(&mut self, fields: Vec<(Field, Option<Rust>)>, outer: &Self, items: &mut Items) {
        for (Field { name, ty, .. }, given) in &fields {
            let item =
                format_ident!("{}", format!("{}_{}", self.stem, plain_name(name)).to_uppercase(), span = name.span());
            let value = given.as_ref().map(|given| outer.value_of(given)).unwrap_or_default();
            self.constants.push(Constant { name: name.clone(), item, number_type: number_type(ty), value });
        }
        for (nth, (field, given)) in (0..MAX_CHAIN).flat_map(|_| fields.iter().enumerate()) {
            if let (None, Some(default)) = (given, &field.default) {
                self.constants[nth].value = self.value_of(&self.with_associated(default));
            }
        }
        for (nth, (Field { attrs, ty, default, .. }, given)) in fields.into_iter().enumerate() {
            let (ty, constant) = (self.ty(&ty), &self.constants[nth]);
            let (scope, item) = (if given.is_some() { outer } else { &*self }, &constant.item);
            let Some(value) = given.or_else(|| Some(self.with_associated(&default?))) else { continue };
            let mut modules = TokenStream::new();
            let prefix = scope.prefix(&value, &[], &mut |imports| {
                let name = format_ident!("__imports_{item}");
                modules = super::module(&name, &imports);
                name
            });
            let value = duration(&value)
                .unwrap_or_else(|| if prefix.is_empty() { quote!(#value) } else { quote!({ #prefix #value }) });
            let declaration = quote!(#(#attrs)* #[allow(dead_code)] const #item: #ty = #value;);
            if constant.is_associated() { &mut items.associated } else { &mut items.free }.extend(declaration);
            items.free.extend(modules);
        }
    }

    /// Of code that is written in this scope, and has been through [`Self::with_associated`].
    fn value_of(&self, code: &Rust) -> Value {
        match code.lone() {
            Some(TokenTree::Literal(literal)) => Value::Literal(literal),
            Some(TokenTree::Ident(name)) if code.parameters.contains(&plain_name(&name)) => Value::Parameter(name),
            Some(TokenTree::Ident(name)) if self.is_generic(code) && !self.has_globs() => Value::Parameter(name),
            _ if self.is_generic(code) || code.mentions("Self") => Value::Generic,
            Some(TokenTree::Ident(name)) => self.constant(&name).map(|it| it.value.clone()).unwrap_or_default(),
            _ => Value::Unknown,
        }
    }

    /// No `use` can name a constant of an `impl`, so code has those written out. Where that brings in a
    /// generic parameter, whatever the part itself means by that name is written out too.
    pub(super) fn with_associated(&self, code: &Rust) -> Rust {
        let named = self.constants.iter().filter(|it| it.is_associated() && code.mentions(&plain_name(&it.name)));
        let named = Vec::from_iter(named);
        if named.is_empty() {
            return code.clone();
        }
        let parameter = |it: &&Constant| if let Value::Parameter(it) = &it.value { Some(plain_name(it)) } else { None };
        let parameters = Vec::from_iter(named.iter().filter_map(parameter));
        let tokens = with_heads(&code.tokens, &mut |name, _| {
            let is_associated = self.constant(name).is_some_and(Constant::is_associated);
            self.replacement(name).filter(|_| is_associated || parameters.contains(&plain_name(name)))
        });
        let mut replaced = code.replaced_by(tokens);
        replaced.parameters = parameters;
        replaced
    }
}

fn number_type(ty: &Rust) -> Option<&'static str> {
    let [TokenTree::Ident(name)] = &opened(&Vec::from_iter(ty.tokens.clone()))[..] else { return None };
    INTEGERS.into_iter().chain(FLOATS).find(|number| name == number)
}

/// `200ms` as Rust.
fn duration(value: &Rust) -> Option<TokenStream> {
    let TokenTree::Literal(literal) = value.lone()? else { return None };
    let (span, literal) = (literal.span(), Some(Lit::new(literal)).filter(has_unit)?);
    let nanoseconds = Literal::u64_unsuffixed(nanoseconds(&literal).ok()?);
    Some(quote_spanned!(span=> ::core::time::Duration::from_nanos(#nanoseconds)))
}
