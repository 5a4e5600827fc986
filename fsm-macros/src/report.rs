//! The compiler's messages and obligations, in forms that make rustc show or confirm them.

use fsm_compiler::Compiled;
use fsm_compiler::diagnostics::{Binding, Diagnostic, Fact, Obligation, Place, Severity};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::tokens::{Runtime, none, some};

/// The errors that are sure, and all the rest.
pub fn report(compiled: &Compiled, runtime: &Runtime) -> (TokenStream, TokenStream) {
    let inputs =
        compiled.program.as_ref().map(|program| program.model.source.names.input_type.clone()).unwrap_or_default();
    let (mut errors, mut rest) = (TokenStream::new(), TokenStream::new());
    for diagnostic in &compiled.diagnostics {
        let holds = (!diagnostic.only_if.is_empty()).then(|| all_bind(&diagnostic.only_if, &inputs, runtime));
        match (diagnostic.severity, holds) {
            (Severity::Error, None) => errors.extend(diagnostic.to_compile_error()),
            (Severity::Error, Some(holds)) => rest.extend(error_if(&holds, diagnostic.place, &diagnostic.message())),
            (Severity::Warning(lint), holds) => rest.extend(warning(diagnostic, lint, holds)),
        }
    }
    rest.extend(compiled.obligations.iter().map(|obligation| confirmation(obligation, &inputs, runtime)));
    (errors, rest)
}

/// A constant expression: whether each of the names is a binding.
pub fn all_bind(bindings: &[Binding], inputs: &TokenStream, runtime: &Runtime) -> TokenStream {
    let (hidden, none) = (&runtime.hidden, none());
    let each = bindings.iter().map(|Binding { name, pattern }| {
        let closure = some(&quote!(move || #name));
        let arm = quote!(#[allow(non_shorthand_field_patterns)] #pattern => #closure);
        quote!(#hidden::binds(&|input: &'static #inputs| match input { #arm, _ => #none }))
    });
    quote!(#(#each)&&*)
}

/// Fails the build if a constant expression is true.
pub fn error_if(holds: &TokenStream, place: Place, message: &str) -> TokenStream {
    let mut arguments = Group::new(Delimiter::Parenthesis, quote_spanned!(place.end=> "{}", #message));
    arguments.set_span(place.end);
    let fail = quote_spanned!(place.start=> ::core::panic! #arguments);
    quote!(const _: () = if #holds { #fail };)
}

/// Stable Rust lets a macro warn in one way only: by using something deprecated.
fn warning(diagnostic: &Diagnostic, lint: &str, only_if: Option<TokenStream>) -> TokenStream {
    let (note, declared, used) =
        (diagnostic.message(), Ident::new(lint, Span::call_site()), Ident::new(lint, diagnostic.place.start));
    let constant = quote!(#[allow(non_upper_case_globals)] const #declared: () = (););
    let Some(holds) = only_if else { return quote!(const _: () = { #[deprecated(note = #note)] #constant #used };) };
    quote! {
        const _: () = {
            const __IS_TRUE: bool = #holds;
            struct __Warning<const IS_TRUE: bool>;
            impl __Warning<true> { #[deprecated(note = #note)] #constant }
            impl __Warning<false> { #constant }
            __Warning::<__IS_TRUE>::#used
        };
    }
}

/// Whether patterns overlap is known only to rustc's lint for unreachable ones.
fn confirmation(
    Obligation { fact, place, message }: &Obligation,
    inputs: &TokenStream,
    runtime: &Runtime,
) -> TokenStream {
    let (earlier, level, last) = match fact {
        Fact::Binds(binding) => {
            let binds = all_bind(std::slice::from_ref(binding), inputs, runtime);
            return error_if(&quote!(!#binds), *place, message);
        }
        Fact::Passes { past, wanted } => (past, quote!(deny), wanted),
        Fact::Covered { by, pattern } => (by, quote!(expect), pattern),
    };
    let lint = quote_spanned!(place.start=> #[#level(unreachable_patterns, reason = #message)]);
    // After `return`, a name may bind by value what lies behind a reference.
    quote! {
        #[allow(unused, non_shorthand_field_patterns, clippy::all, clippy::pedantic)]
        #[deny(unfulfilled_lint_expectations)]
        const _: fn(&#inputs) = |input| { return; match *input { #(#earlier => {})* #lint #last => {} _ => {} } };
    }
}
