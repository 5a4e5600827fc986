//! What the compiler proves about a machine, one family of checks a file.

mod claims;
mod data;
mod exhaustive;
mod explore;
mod hidden;
mod loops;
mod reach;
mod warnings;

use crate::diagnostics::Diagnostics;
use crate::model::Model;

pub fn run(model: &Model, diagnostics: &mut Diagnostics) {
    let hidden = hidden::check(model, diagnostics);
    data::check(model, diagnostics);
    let loops = loops::check(model, diagnostics);
    // These judge the whole graph. With a piece missing, they would report what is not there.
    if model.whole {
        exhaustive::check(model, diagnostics);
    }
    if model.whole && !hidden && !loops {
        warnings::check(model, diagnostics);
        claims::check(model, diagnostics);
    }
}
