//! The compiler behind `fsm_runtime::state_machine!`. Depend on `fsm-runtime`, not on this crate.
//!
//! Data flows one way through the stages, and a stage imports only those before it:
//! `syntax`, `model`, `check`, `codegen`.

mod check;
mod codegen;
mod diagnostics;
mod model;
mod syntax;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;

/// Takes the runtime crate's name, and then a machine. `fsm_runtime::state_machine!` passes both.
#[doc(hidden)]
#[proc_macro]
pub fn state_machine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut tokens = TokenStream::from(input).into_iter();
    let runtime = tokens.next().into_iter().collect();
    expand(runtime, tokens.collect()).into()
}

/// The messages, and then the code. A machine with mistakes still gets its code, so that the rest
/// of the user's crate resolves.
fn expand(runtime: TokenStream, input: TokenStream) -> TokenStream {
    let mut diagnostics = diagnostics::Diagnostics::default();
    let code = syntax::parse(input, &mut diagnostics).map(|machine| {
        let model = model::build(&machine, &mut diagnostics);
        check::run(&model, &mut diagnostics);
        codegen::generate(&model, runtime, &mut diagnostics)
    });
    let mut output = diagnostics.into_tokens();
    output.extend(code);
    output
}
