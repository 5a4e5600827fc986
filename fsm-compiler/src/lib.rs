//! The compiler behind `fsm_runtime::state_machine!`, as a library for the macro and for tools.
//!
//! A game depends on `fsm-runtime`, not on this crate, whose API may change in any release.
//!
//! A tool turns on the `span-locations` feature. Without it, and outside a macro, every line is zero
//! and a rule's text has spaces between its tokens.
//!
//! Data flows one way, and a stage imports only those before it: `syntax`, [`model`], [`lower`], `check`.
//!
//! ```
//! use fsm_compiler::lower::Round;
//!
//! let chart = "machine Door {
//!     inputs { Push, Kick }
//!     on Push => Shut;
//!     force on Kick => Ajar;
//!     state Shut { on Push => Ajar; }
//!     state Ajar;
//! }";
//! let compiled = fsm_compiler::compile(chart.parse().unwrap());
//! assert!(compiled.diagnostics.is_empty());
//!
//! let program = compiled.program.unwrap();
//! let model = &program.model;
//! let shut = model.ids().find(|state| model[*state].name == "Shut").unwrap();
//! let tried = program.order(Round::Input).rules_of(model.lineage(shut));
//! let tried: Vec<_> = tried.into_iter().map(|rule| model[rule].text.whole()).collect();
//! assert_eq!(tried, ["force on Kick => Ajar", "on Push => Ajar", "on Push => Shut"]);
//! ```

mod check;
pub mod diagnostics;
#[allow(missing_docs)]
pub mod lower;
#[allow(missing_docs)]
pub mod model;
mod syntax;

use diagnostics::{Diagnostic, Diagnostics, Obligation};
use proc_macro2::TokenStream;

/// All that the compiler has to say of one chart.
pub struct Compiled {
    /// A chart with mistakes still has a program, without the broken pieces. `None` if there is no
    /// machine to speak of, or it is past the size limits.
    pub program: Option<lower::Program>,
    /// The errors, and then the warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What the program and its proofs take for granted. rustc must confirm each.
    pub obligations: Vec<Obligation>,
}

/// Compiles what stands in the braces of one `state_machine!`.
pub fn compile(chart: TokenStream) -> Compiled {
    let mut sink = Diagnostics::default();
    let program = syntax::parse(chart, &mut sink).map(|machine| {
        let program = lower::lower(model::resolve(&machine, &mut sink), &mut sink);
        check::run(&program, &mut sink);
        program
    });
    let (diagnostics, obligations) = sink.finish();
    Compiled { program, diagnostics, obligations }
}
