//! The types in which amounts of time are stored.

use fsm_compiler::model::Model;
use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::Runtime;

/// The smallest type that holds this many units; the clock's own for an expression.
pub(super) fn count_type(model: &Model, runtime: &Runtime, units: Option<u64>) -> TokenStream {
    let hidden = &runtime.hidden;
    match units.map(u32::try_from) {
        _ if model.counts_ticks => quote!(u32),
        None => quote!(::core::time::Duration),
        Some(Ok(_)) => quote!(#hidden::Nanos<u32>),
        Some(Err(_)) => quote!(#hidden::Nanos<u64>),
    }
}
