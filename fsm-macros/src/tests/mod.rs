//! Tests of the whole pipeline.

mod corpus;
mod limits;
mod mutation;
mod snapshots;

use fsm_compiler::{Compiled, Given, Needs, Part, compile};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::relay::Call;
use crate::tokens::Runtime;

/// Answers a chart as rustc would. Each predicate but `off` holds, and the parts are those of the corpus.
fn compiled(chart: &TokenStream) -> (Compiled, Given) {
    let mut given = Given::default();
    loop {
        match compile(chart.clone(), &given) {
            Ok(compiled) => return (compiled, given),
            Err(Needs::Conditions(all)) => given.conditions = all.iter().map(|it| it.to_string() != "off").collect(),
            Err(Needs::Parts(paths)) => given.parts = paths.iter().map(|path| part(&path.to_string())).collect(),
        }
    }
}

/// The first one stands in for any that the corpus lacks.
fn part(name: &str) -> Part {
    let source =
        corpus::PARTS.iter().find(|source| source.contains(&format!("part {name}("))).unwrap_or(&corpus::PARTS[0]);
    compiled(&tokens(source)).0.part.expect("it is a part").part
}

fn expand(chart: TokenStream) -> TokenStream {
    let mut call = Call::read(chart);
    call.given = compiled(&call.chart).1;
    crate::expand(&Runtime::new(quote!(::fsm_runtime)), call)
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
