//! Lets a component of `fsm-bevy` hold a save until there is a context to load it with.

use fsm_compiler::model::{Further, ROOT};
use proc_macro2::TokenStream;
use quote::quote;

use super::draft::Draft;
use crate::api::component_bounds;
use crate::steps::Mapping;
use crate::storage::Slot;
use crate::tokens::{none, option_of, some};

pub fn resumes(draft: &Draft, bounds: &[TokenStream]) -> Option<TokenStream> {
    let (storage, mapping) = (draft.storage, Mapping::new(draft.storage)?);
    let (bevy, root, machine, ty) = (&mapping.bevy, &storage.runtime.root, storage.machine_type(), &draft.ty);
    let name = &draft.variables[0];
    let mut code = TokenStream::new();
    for state in draft.with_data() {
        let (lane, whole, loose, fields) =
            (draft.lane(state), draft.whole(state), draft.loose(state), draft.loose_fields(state));
        let (of_whole, of_loose) = (mapping.data(state, &quote!(__data)), fields.iter().map(|it| mapping.value(it)));
        code.extend(quote! {
            for __copy in #lane.copies() {
                match __copy { #whole(__data) => { #of_whole } #loose(#(#fields),*) => { #(#of_loose)* } _ => {} }
            }
        });
    }
    if !storage.program.keepers.is_empty() {
        let kept = storage.names.field(Slot::Kept);
        code.extend(mapping.kept(&quote!(#name.#kept)));
    }
    let own = match storage.model[ROOT].has_data() {
        true => {
            let (lane, whole, data, none) = (draft.lane(ROOT), draft.whole(ROOT), some(&quote!(__data)), none());
            quote!(let #whole(__data) = #lane.take(0)? else { return #none }; #data)
        }
        false => some(&quote!(())),
    };
    let data = option_of(&quote!(<Self as #bevy::BevyMachine>::Data));
    let bounds = [bounds, &component_bounds(storage)].concat();
    let header = storage.header(&quote!(#bevy::Resumes for #machine), &Further::default(), &bounds);
    let (map, context, allows) = (
        mapping.function(&quote!(__map_draft), &quote!(#name: &mut #ty), &code),
        storage.slot_type(Slot::Context),
        storage.allows(),
    );
    Some(quote! {
        #allows #header {
            fn __resume(__saved: #root::Saved<Self>, __loan: #bevy::Loan<'_, '_, '_, Self>) -> Self {
                __saved.load::<#context>(&mut #bevy::lend!(__loan))
            }
            #[allow(unused_variables)]
            fn __own_data(#name: &mut #ty) -> #data { #own }
            #map
        }
    })
}
