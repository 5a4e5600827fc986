//! What stands in for one of serde's derives.

use fsm_compiler::model::Derive;
use proc_macro2::TokenStream;
use quote::quote;

use super::{read, write};
use crate::body::Helpers;
use crate::storage::unshown_on_inputs;

/// The impls, and an error if kept inputs lack the trait. A `where` clause then leaves the impls out.
pub fn implement<'p>(helpers: &'p Helpers<'p>, derive: &Derive) -> TokenStream {
    let (storage, writes) = (helpers.storage, derive.name == "Serialize");
    let (hidden, inputs) = (&storage.runtime.hidden, storage.input_type());
    let traits = Vec::from_iter((!storage.program.keepers.is_empty()).then_some(derive.name.as_str()));
    let (_, checks) = unshown_on_inputs(storage.model, storage.runtime, &traits);
    let needed = if writes { quote!(Serialize) } else { quote!(de::DeserializeOwned) };
    // Without the lifetime, a bound that does not hold would be an error of its own.
    let bound =
        if checks.is_empty() { quote!() } else { quote!(where for<'any> #inputs: #hidden::save::serde::#needed) };
    let impls = if writes { write::impls(helpers, &bound) } else { read::impls(storage, &bound) };
    quote!(#checks #impls)
}
