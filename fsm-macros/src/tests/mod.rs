//! Tests of the whole pipeline.

mod corpus;
mod limits;
mod mutation;
mod snapshots;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

fn expand(machine: TokenStream) -> TokenStream {
    crate::expand(quote!(::fsm_runtime), machine)
}

fn tokens(source: &str) -> TokenStream {
    source.parse().expect("the source has balanced brackets")
}

/// The message of each error in an expansion. They come first, each as `::core::compile_error! { "…" }`.
fn errors(expansion: &TokenStream) -> Vec<String> {
    let trees = Vec::from_iter(expansion.clone());
    let message = |call: &[TokenTree]| match call {
        [.., TokenTree::Ident(name), _, TokenTree::Group(text)] if name == "compile_error" => {
            Some(syn::parse2::<syn::LitStr>(text.stream()).ok()?.value())
        }
        _ => None,
    };
    trees.chunks(8).map_while(message).collect()
}
