//! Inputs that borrow. The runtime knows only those with `'static`, so it never holds the one that `handle` is given.

use fsm_compiler::lower::Round;
use fsm_compiler::model::KeptVariant;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::driven::{input_name, lent_context};
use crate::body::Body;
use crate::storage::{Slot, Storage};
use crate::tokens::{in_brackets, none, option_of, some};

/// The body of `handle`, where the runtime takes all inputs.
pub fn handle_borrowed(body: &mut Body) -> TokenStream {
    let (storage, lent) = (body.storage, lent_context(body));
    let (hidden, outcome, input) = (&storage.runtime.hidden, &storage.runtime.outcome, &storage.names.locals.input);
    let name = if storage.program.is_traced() { quote!(Self::__input_name(&#input)) } else { quote!("") };
    let (context, run) = (body.context_argument(), storage.names.slot(Slot::Run));
    let step = match &context {
        _ if storage.program.order(Round::Input).is_empty() => quote!(|_, _, _| #outcome::Ignored),
        Some(context) => quote!(|__machine, #context #run| __machine.__take_input(#input, #context #run)),
        None => quote!(|__machine, _, #run| __machine.__take_input(#input, #run)),
    };
    quote!(#hidden::handle_borrowed(self, #name, #lent #step))
}

/// Code that gives the input away to be kept, and else is the `otherwise`.
pub fn storing(storage: &Storage, code: TokenStream, otherwise: &TokenStream) -> TokenStream {
    if !storage.model.source.inputs_borrow {
        return code;
    }
    let (input, kept) = (&storage.names.locals.input, some(&storage.names.locals.input));
    quote!(if let #kept = Self::__to_keep(#input) { #code } else { #otherwise })
}

/// Whether `handle` needs an input's name, and so the machine has a function for that.
pub fn names_inputs_itself(storage: &Storage) -> bool {
    storage.model.options.recorded || storage.model.source.inputs_borrow && storage.program.is_traced()
}

pub fn items(storage: &Storage) -> TokenStream {
    let (source, lent, mut items) = (&storage.model.source, storage.lent_input_type(), TokenStream::new());
    if names_inputs_itself(storage) {
        items.extend(input_name(storage, &quote!(__input_name), lent));
    }
    if source.inputs_borrow && !storage.program.keepers.is_empty() {
        let arms = source.variants.ids().filter_map(|variant| {
            let (KeptVariant { span, fields }, path) =
                (source.variants[variant].kept.as_ref()?, &source.names.input_path);
            let fields = fields.iter().enumerate().map(|(nth, name)| match (name, format_ident!("__field{nth}")) {
                (Some(name), value) => quote!(#name: #value),
                (None, value) => value.into_token_stream(),
            });
            let (name, payload) =
                (&source.variants[variant].ident, in_brackets(storage.model[variant].payload, fields.collect()));
            // If a payload borrows after all, rustc shows this as the cause.
            let anew = quote_spanned!(*span=> ::core::option::Option::Some(#path::#name #payload));
            Some(quote!(#path::#name #payload => #anew,))
        });
        let (stored, none) = (option_of(storage.input_type()), none());
        items.extend(quote! {
            #[inline]
            #[allow(unreachable_patterns, deprecated)]
            fn __to_keep(input_that_borrows: #lent) -> #stored { match input_that_borrows { #(#arms)* _ => #none } }
        });
    }
    items
}
