//! What stands in for one of serde's derives.

use fsm_compiler::model::{Derive, Parameters, replace_word};
use proc_macro2::TokenStream;
use quote::quote;

use super::{load, write};
use crate::body::Helpers;
use crate::storage::{Slot, unshown_on_inputs};

/// The impls, and an error if kept inputs lack the trait. A `where` clause then leaves the impls out.
pub fn implement<'p>(helpers: &'p Helpers<'p>, derive: &Derive) -> TokenStream {
    let (storage, writes) = (helpers.storage, derive.name == "Serialize");
    let (hidden, inputs) = (&storage.runtime.hidden, storage.input_type());
    let traits = Vec::from_iter((!storage.program.keepers.is_empty()).then_some(derive.name.as_str()));
    let (_, checks) = unshown_on_inputs(storage.model, storage.runtime, &traits);
    let needed = if writes { quote!(Serialize) } else { quote!(de::DeserializeOwned) };
    let (model, is_generic) =
        (storage.model, |ty: &TokenStream| storage.model.source.generics.named_in(ty) != Parameters::NONE);
    let data =
        model.states.ids().filter(|state| model[*state].has_data()).map(|state| storage.slot_type(Slot::Data(state)));
    let serde = quote!(#hidden::save::serde);
    // Without the lifetime, a bound that does not hold would be an error of its own.
    let mut bounds = Vec::from_iter(data.filter(is_generic).map(|ty| quote!(for<'__any> #ty: #serde::#needed)));
    if !checks.is_empty() || (!traits.is_empty() && is_generic(inputs)) {
        // `'_` is the only `_` that the inputs' type can have.
        let read = replace_word(storage.lent_input_type(), "_", &quote!(__any));
        bounds.push(match writes || !model.source.inputs_borrow {
            true => quote!(for<'__any> #inputs: #serde::#needed),
            false => quote!(for<'__any> #read: #serde::Deserialize<'__any>),
        });
    }
    let impls = if writes { write::impls(helpers, &bounds) } else { load::impls(helpers, bounds) };
    quote!(#checks #impls)
}
