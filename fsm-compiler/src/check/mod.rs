//! What the compiler proves about a machine, one family of checks a file.

mod asking;
mod claims;
mod data;
mod exhaustive;
mod explore;
mod hidden;
mod loops;
mod possible;
mod warnings;

pub use claims::{Method, decide_by};
#[cfg(feature = "paths")]
pub use explore::paths::{Path, paths};

use crate::diagnostics::Diagnostics;
use crate::lower::Program;

pub fn run(program: &Program, sink: &mut Diagnostics) {
    let hidden = hidden::check(program, sink);
    data::check(&program.model, sink);
    asking::check(&program.model, sink);
    let loops = loops::check(program, sink);
    // These judge the whole graph. With a piece missing, they would report what is not there.
    if program.model.is_whole {
        exhaustive::check(program, sink);
    }
    if program.model.is_whole && !hidden.surely && !loops {
        warnings::check(program, &hidden.perhaps, sink);
        claims::check(program, sink);
    }
}

/// Those that need no machine.
pub fn run_on_a_part(program: &Program, sink: &mut Diagnostics) {
    hidden::check(program, sink);
    data::check_part(&program.model, sink);
    loops::check(program, sink);
}
