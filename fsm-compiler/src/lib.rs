//! The compiler behind `fsm_runtime::state_machine!`, as a library for the macro and for tools.
//!
//! A game depends on `fsm-runtime`, not on this crate, whose API may change in any release.
//!
//! A tool turns on the `span-locations` feature. Without it, and outside a macro, every line is zero
//! and a rule's text has spaces between its tokens.
//!
//! Data flows one way, and a stage imports only those before it: `syntax`, `expand`, [`model`], [`lower`], `check`.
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
//! let compiled = fsm_compiler::compile(chart.parse().unwrap(), &Default::default()).ok().unwrap();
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
#[cfg(feature = "describe")]
mod describe;
pub mod diagnostics;
mod expand;
#[allow(missing_docs)]
pub mod lower;
#[allow(missing_docs)]
pub mod model;
mod syntax;

pub use check::{Method, decide_by};
#[cfg(feature = "paths")]
pub use check::{Path, paths};
#[cfg(feature = "describe")]
pub use describe::describe;
use diagnostics::{Diagnostic, Diagnostics, Obligation, Severity};
pub use expand::{Declared, Given, Needs, Part, PartText};
use proc_macro2::TokenStream;

/// All that the compiler has to say of one chart.
pub struct Compiled {
    /// A chart with mistakes still has a program, without the broken pieces. `None` if there is no
    /// machine to speak of, or it is past the size limits. A part's stands in for its users, and is not to be run.
    pub program: Option<lower::Program>,
    /// What the chart declares, if that is a part.
    pub part: Option<Declared>,
    /// The errors, and then the warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What the program and its proofs take for granted. rustc must confirm each.
    pub obligations: Vec<Obligation>,
}

/// Compiles what stands in the braces of one `state_machine!`.
///
/// # Errors
///
/// If the chart has a `cfg` or uses a part, of which too little is `given`. Call it again with the answers.
pub fn compile(chart: TokenStream, given: &Given) -> Result<Compiled, Needs> {
    let mut sink = Diagnostics::default();
    let (expanded, mut part) = expand::expand(chart, given, &mut sink)?;
    let program = expanded.as_ref().map(|expanded| {
        let mut model = model::resolve(expanded, &mut sink);
        model.options.recorded = given.is_recorded;
        if expanded.is_stand_in {
            // How deep a stack gets depends on the machine.
            let program = lower::lower(model, &mut Diagnostics::default());
            check::run_on_a_part(&program, &mut sink);
            return program;
        }
        let program = lower::lower(model, &mut sink);
        check::run(&program, &mut sink);
        program
    });
    let is_broken = sink.error_count() > 0 || expanded.is_some_and(|expanded| expanded.chart.lost.is_some());
    let (mut diagnostics, obligations) = sink.finish();
    if let Some(declared) = &mut part {
        diagnostics.retain(|it| it.severity == Severity::Error && it.only_if.is_empty());
        if is_broken {
            declared.part.mark_broken();
        }
    }
    Ok(Compiled { program, part, diagnostics, obligations })
}

#[cfg(test)]
fn model_of(chart: &str) -> model::Model {
    compile(chart.parse().unwrap(), &Given::default()).ok().unwrap().program.unwrap().model
}
