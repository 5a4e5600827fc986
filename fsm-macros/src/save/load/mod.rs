//! `Deserialize`, and what `Saved` needs. The runtime has this code `read` data into a `draft`, `fill` in what
//! the save lacks, and `build` the machine.

mod bevy;
mod build;
mod draft;
mod fill;
mod read;

use draft::Draft;
use fsm_compiler::model::{Further, Parameters};
use proc_macro2::TokenStream;
use quote::quote;

use super::fields::Reading;
use crate::body::Helpers;
use crate::storage::Slot;

pub fn impls<'p>(helpers: &'p Helpers<'p>, mut bounds: Vec<TokenStream>) -> TokenStream {
    let (storage, model, draft) = (helpers.storage, helpers.storage.model, &Draft::new(helpers));
    let (save, machine, ty, room) = (&draft.save, storage.machine_type(), &draft.ty, draft.room());
    for reading in draft.with_data().map(|state| Reading::new(model, state)).filter(|reading| !reading.is_whole) {
        let types = reading.fields.iter().map(|field| draft.field_type(field.id));
        let generic = types.filter(|ty| model.source.generics.named_in(ty) != Parameters::NONE);
        bounds.extend(generic.map(|ty| quote!(for<'__any> #ty: #save::serde::de::DeserializeOwned)));
    }
    let mut functions = draft.looseners();
    let (read, (work, load)) = (read::methods(draft), fill::methods(draft, &mut functions));
    let (build, (types, blank)) = (build::method(draft, &mut functions), draft.declare());

    let (context, of_context) =
        (storage.slot_type(Slot::Context), model.source.context.as_ref().map(|it| it.parameters.clone()));
    let loadable = storage.header(&quote!(#save::Loadable for #machine), &Further::default(), &bounds);
    let loads = storage.header(&quote!(#save::Load<#context> for #machine), &of_context.unwrap_or_default(), &bounds);
    let of_source = &Further { lifetimes: vec![quote!('__de)], types: Vec::new() };
    let deserialize = storage.header(&quote!(#save::serde::Deserialize<'__de> for #machine), of_source, &bounds);
    let (own, allows, resumes) = (storage.own_impl(), storage.allows(), bevy::resumes(draft, &bounds));
    quote! {
        #types
        #allows #[allow(dead_code)] #own { #functions }
        #allows #loadable {
            type __Draft = #ty;
            type __Room = #room;
            fn __draft() -> #ty { #blank }
            #read #work #build
        }
        #allows #loads { #load }
        #resumes
        #deserialize {
            fn deserialize<__Source: #save::serde::Deserializer<'__de>>(source: __Source) -> ::core::result::Result<Self, __Source::Error> {
                #save::deserialize(source)
            }
        }
    }
}
