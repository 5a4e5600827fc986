//! The compiler's messages and obligations, in forms that make rustc show or confirm them.

use std::slice;

use fsm_compiler::Compiled;
use fsm_compiler::diagnostics::{Arms, Binding, Diagnostic, Fact, Obligation, Place, Severity};
use fsm_compiler::model::{Further, Model, Parameters, ROOT};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::tokens::{Runtime, none, number, some};

/// Writes the questions about a machine's patterns.
pub struct Questions<'r> {
    runtime: &'r Runtime,
    model: &'r Model,
    /// A question repeats patterns from anywhere in the chart, and so needs what any of them is allowed.
    allows: TokenStream,
}

/// The errors that are sure, and all the rest.
pub fn report(compiled: &Compiled, runtime: &Runtime) -> (TokenStream, TokenStream) {
    let questions = compiled.program.as_ref().map(|program| Questions::new(&program.model, runtime));
    let (mut errors, mut rest) = (TokenStream::new(), TokenStream::new());
    for diagnostic in &compiled.diagnostics {
        let holds =
            questions.as_ref().filter(|_| !diagnostic.only_if.is_empty()).map(|it| it.all_bind(&diagnostic.only_if));
        match (diagnostic.severity, holds) {
            (Severity::Error, None) => errors.extend(diagnostic.to_compile_error()),
            (Severity::Error, Some(holds)) => rest.extend(error_if(&holds, diagnostic.place, &diagnostic.message())),
            (Severity::Warning(lint), holds) => rest.extend(warning(diagnostic, lint, holds)),
        }
    }
    if let Some(questions) = questions {
        rest.extend(compiled.obligations.iter().map(|obligation| questions.confirmation(obligation)));
    }
    (errors, rest)
}

impl<'r> Questions<'r> {
    pub fn new(model: &'r Model, runtime: &'r Runtime) -> Self {
        let (of_machine, of_rules) = (&model.source.states[ROOT].attributes.allows, model.allows_of(model.rules.ids()));
        Self { runtime, model, allows: quote!(#of_machine #of_rules) }
    }

    /// A constant expression: whether each of the names is a binding.
    pub fn all_bind(&self, bindings: &[Binding]) -> TokenStream {
        let (Self { runtime: Runtime { hidden, .. }, model, allows }, none) = (self, none());
        let inputs = &model.source.names.input_type;
        let each = bindings.iter().map(|Binding { name, pattern }| {
            if model.source.generics.named_in(inputs) != Parameters::NONE {
                let closure = some(&quote!(|| { let _borrowed = &#name; }));
                let probe = quote!(|| { let any = loop {}; match any { #name => #closure, _ => #none } });
                let probe = quote!(#allows #[allow(unreachable_code, unreachable_patterns)] let probe = #probe;);
                return quote!(#hidden::binds_alone(&{ #probe probe }));
            }
            let closure = some(&quote!(move || #name));
            let arm = quote!(#allows #[allow(non_shorthand_field_patterns)] #pattern => #closure);
            quote!(#hidden::binds(&|input: &'static #inputs| match input { #arm, _ => #none }))
        });
        quote!(#(#each)&&*)
    }

    /// Whether patterns overlap is known only to rustc's lint for unreachable ones.
    fn confirmation(&self, Obligation { fact, place, message }: &Obligation) -> TokenStream {
        let (rows, level) = match fact {
            Fact::Binds(binding) => {
                let binds = self.all_bind(slice::from_ref(binding));
                return error_if(&quote!(!#binds), *place, message);
            }
            Fact::Passes(rows) => (&rows[..], quote!(deny)),
            Fact::Covered(row) => (slice::from_ref(row), quote!(expect)),
        };
        let (Self { model, allows, .. }, span) = (self, rows.first().map_or(place.start, |row| row.span));
        let lint = quote_spanned!(span=> #[#level(unreachable_patterns, reason = #message)]);
        let matching = if let [Arms { earlier, last, .. }] = rows {
            quote!(match *input { #(#earlier => {})* #lint #last => {} _ => {} })
        } else {
            // Each side is the macro's own, so rustc lints only the whole: if no side can be reached.
            let numbered = || rows.iter().zip((0..).map(number));
            let earlier = numbered().flat_map(|(row, at)| row.earlier.iter().map(move |it| quote!(((#at, #it),))));
            let sides = numbered().map(|(Arms { last, .. }, at)| quote!((#at, #last)));
            let last = quote_spanned!(span=> (#(#sides)|*,));
            quote!(match ((0, *input),) { #(#earlier => {})* #lint #last => {} _ => {} })
        };
        let (generics, inputs) = (&model.source.generics, &model.source.names.lent_input_type);
        let (parameters, bounds) =
            (generics.declaration(Parameters::ALL, &Further::default()), generics.where_clause(Parameters::ALL, &[]));
        // After `return`, a name may bind by value what lies behind a reference.
        quote! {
            #allows
            #[allow(unused, non_shorthand_field_patterns, clippy::all, clippy::pedantic)]
            #[deny(unfulfilled_lint_expectations)]
            const _: () = { fn __confirm #parameters(input: &#inputs) #bounds { return; #matching } };
        }
    }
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
