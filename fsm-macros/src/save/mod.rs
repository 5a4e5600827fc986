//! `Serialize` and `Deserialize` for the machine, in the runtime's save format.
//!
//! Without the `serde` feature none of that is compiled, and such a derive is an error.

#[cfg(feature = "serde")]
mod derives;
#[cfg(feature = "serde")]
mod fields;
#[cfg(feature = "serde")]
mod labels;
#[cfg(feature = "serde")]
mod load;
#[cfg(feature = "serde")]
mod tables;
#[cfg(feature = "serde")]
mod write;

#[cfg(feature = "serde")]
use derives::implement;
use fsm_compiler::model::{Derive, ROOT};
use proc_macro2::TokenStream;
use quote::quote;

use crate::body::Helpers;

/// Stands in for each derive.
pub fn impls<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (attributes, mut all) = (&helpers.storage.model.source.states[ROOT].attributes, TokenStream::new());
    let allows = helpers.storage.model.allows_of_data();
    for derive in ["Serialize", "Deserialize"].into_iter().filter_map(|name| attributes.derive(name)) {
        let (Derive { path, .. }, impls) = (derive, implement(helpers, derive));
        // The import keeps the user's own from being reported as unused.
        all.extend(quote!(#allows const _: () = { #[allow(unused_imports)] use #path as _; #impls };));
    }
    #[cfg(feature = "serde")]
    all.extend((!all.is_empty()).then(|| tables::described(helpers.storage)));
    all
}

#[cfg(not(feature = "serde"))]
fn implement(_: &Helpers, derive: &Derive) -> TokenStream {
    let message = "saving needs the runtime's `serde` feature\n\
                   help: add `features = [\"serde\"]` to `fsm-runtime` in Cargo.toml";
    quote::quote_spanned!(derive.place.end=> ::core::compile_error!(#message);)
}
