//! Small pieces of Rust that all of the expansion uses.

use fsm_compiler::model::{Attributes, Payload};
use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

/// The paths of the runtime crate, of its hidden module, and of its `Outcome`.
pub struct Runtime {
    pub root: TokenStream,
    pub hidden: TokenStream,
    pub outcome: TokenStream,
}

impl Runtime {
    pub fn new(root: TokenStream) -> Self {
        Self { hidden: quote!(#root::__private), outcome: quote!(#root::Outcome), root }
    }
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `200_000_000`.
pub fn units(value: u64) -> Literal {
    let mut digits = value.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, '_');
    }
    digits.parse().unwrap_or_else(|_| Literal::u64_unsuffixed(value))
}

/// `Some` and `None` by their full paths, as the user's module may have its own.
pub fn some(value: &dyn ToTokens) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

pub fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

pub fn option_of(ty: &dyn ToTokens) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}

/// One thing as itself, and any other number as a tuple.
pub fn tuple(parts: &[TokenStream]) -> TokenStream {
    if let [only] = parts { only.clone() } else { quote!((#(#parts),*)) }
}

/// The user's doc comments, or else `summary`.
pub fn docs_or(attributes: &Attributes, summary: &str) -> TokenStream {
    if attributes.docs.is_empty() { quote!(#[doc = #summary]) } else { attributes.docs.clone() }
}

pub fn in_brackets(payload: Payload, fields: Vec<TokenStream>) -> TokenStream {
    match payload {
        Payload::Nothing => TokenStream::new(),
        Payload::Positional => quote!((#(#fields),*)),
        Payload::Named => quote!({ #(#fields),* }),
    }
}

/// A block of the macro's own, which rustc shows at a token of the user's.
pub fn braced_at(code: TokenStream, place: Span) -> Group {
    let mut block = Group::new(Delimiter::Brace, code);
    block.set_span(Span::call_site().located_at(place));
    block
}

/// Generic arguments as an expression has them.
pub fn turbofish(arguments: TokenStream) -> TokenStream {
    if arguments.is_empty() { arguments } else { quote!(::#arguments) }
}
