//! What a part's declaration expands to: a `macro_rules!` that hands its text to the machines that use it.

use fsm_compiler::Declared;
use proc_macro2::{Ident, Punct, Spacing, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::relay::{Call, write_part};
use crate::tokens::Runtime;

pub fn declaration(
    Declared { name, visibility, docs, part }: &Declared,
    call: &Call,
    runtime: &Runtime,
) -> TokenStream {
    // With the user's span, rustc takes the macro for the user's own, and lints the code in it.
    let (span, mut sign) = (name.span(), Punct::new('$', Spacing::Alone));
    sign.set_span(span);
    let carrier: Ident = format_ident!("__part_{}_{:016x}", name, part.own().id, span = span);
    let texts = write_part(part, &|text| text.as_macro_body(&quote_spanned!(span=> #sign dollar)));
    let misuse =
        format!("`{name}` is a part of a chart\nhelp: use it in a `state_machine!`, as in `state Busy: {name};`");
    // With the macro's own span, the error points at the call.
    let refusal = quote!(::core::compile_error! { #misuse });
    let definition = quote_spanned! {span=>
        macro_rules! #carrier {
            (#sign dollar:tt [{#sign(#sign next:tt)*} #sign(#sign later:tt)*] #sign(#sign given:tt)*) => {
                #sign(#sign next)*! { #sign dollar [#sign(#sign later)*] #sign(#sign given)* #texts }
            };
            (#sign(#sign other:tt)*) => { #refusal };
        }
    };
    // An exported macro stands at the root of its crate, which is why its name has the id in it.
    let export = (visibility.to_string() == "pub").then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
    // An editor cannot look into a macro's body. It gets the part as a machine too.
    let preview = call.again(runtime, None, &quote!(preview));
    quote! {
        #[allow(unexpected_cfgs)]
        const _: () = { #[cfg(rust_analyzer)] #preview };
        #[doc(hidden)]
        #[allow(unused_macros, unused_macro_rules)]
        #export
        #definition
        #docs
        #[doc(inline)]
        #[allow(unused_imports)]
        #visibility use #carrier as #name;
    }
}
