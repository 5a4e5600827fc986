//! Claims that the interpreter has shown to be true or false. The compiler must agree.

mod census;
mod claim;
mod invent;
pub mod methods;
mod path;
pub mod refusals;
mod replay;
mod story;

use crate::case::{Case, Failure};
use crate::{diagnose, print};

/// States true claims, which must compile. Returns the failures, and how many claims were made.
///
/// A claim fails in doubt, so none is made about a chart whose patterns hide their values.
pub fn check_true(cases: &[Case]) -> (Vec<Failure>, usize) {
    let (mut charts, mut count) = (Vec::new(), 0);
    for case in cases.iter().filter(|case| case.graph.is_some() && case.chart.has_honest_patterns()) {
        let texts: Vec<String> = invent::true_claims(case).iter().map(|claim| claim.text(&case.chart)).collect();
        count += texts.len();
        charts.push((case, print::items(&case.chart, &texts)));
    }
    let (_, failures) = diagnose::check_valid(&format!("true-claims-{}", cases[0].batch_name()), charts);
    (failures, count)
}
