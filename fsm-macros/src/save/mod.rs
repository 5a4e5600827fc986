//! `Serialize` and `Deserialize` for the machine, in the runtime's save format.

mod labels;
mod read;
mod write;

use fsm_compiler::model::{Derive, ROOT};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::body::Helpers;
use crate::storage::{Storage, unshown_on_inputs};

pub fn impls<'p>(helpers: &'p Helpers<'p>) -> TokenStream {
    let (storage, hidden) = (helpers.storage, &helpers.storage.runtime.hidden);
    let attributes = &storage.model.source.states[ROOT].attributes;
    let serialize = attributes.derive("Serialize").map(|derive| {
        if_derived(storage, derive, &quote!(#hidden::save::serde::Serialize), &|bound| write::impls(helpers, bound))
    });
    let deserialize = attributes.derive("Deserialize").map(|derive| {
        if_derived(storage, derive, &quote!(#hidden::save::serde::de::DeserializeOwned), &|bound| {
            read::impls(storage, bound)
        })
    });
    quote!(#serialize #deserialize)
}

/// Stands in for a derive: under its `cfg`, and with an error on it if the runtime has no serde, or if kept
/// inputs lack the trait. The `impls` get a `where` clause that then leaves them out.
fn if_derived(
    storage: &Storage,
    derive: &Derive,
    needed: &TokenStream,
    impls: &dyn Fn(&TokenStream) -> TokenStream,
) -> TokenStream {
    let (hidden, inputs, path, only_if) =
        (&storage.runtime.hidden, storage.input_type(), &derive.path, derive.only_if.iter());
    let traits = Vec::from_iter((!storage.program.keepers.is_empty()).then_some(derive.name.as_str()));
    let (_, checks) = unshown_on_inputs(storage.model, storage.runtime, &traits);
    // Without the lifetime, a bound that does not hold would be an error of its own.
    let impls = impls(&if checks.is_empty() { TokenStream::new() } else { quote!(where for<'any> #inputs: #needed) });
    let message = "saving needs the runtime's `serde` feature\n\
                   help: add `features = [\"serde\"]` to `fsm-runtime` in Cargo.toml";
    let error = quote_spanned!(derive.place.end=> ::core::compile_error!(#message););
    // The import keeps the user's own from being reported as unused.
    quote! {
        #(#[cfg(#only_if)])*
        const _: () = {
            #[allow(unused_imports)]
            use #path as _;
            #hidden::if_serde!({ #checks #impls } else { #error });
        };
    }
}
