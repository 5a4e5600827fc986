//! Reads what a counterexample says of each of its calls.

use super::path;
use crate::chart::{Chart, Id, MACHINE};

/// What one line tells.
#[derive(Default)]
pub struct Told<'t> {
    /// The first word of its step in the path.
    pub word: &'t str,
    /// The source of each rule that fires, with the innermost states that it enters. The start counts as one.
    pub entries: Vec<(Id, Vec<Id>)>,
    pub overruns: bool,
    /// Whether its middle is left out.
    pub is_abridged: bool,
}

pub fn read<'t>(chart: &Chart, text: &'t str) -> Result<Vec<Told<'t>>, String> {
    let words = path::read(text).ok_or("has no path")?;
    let lines: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("- ")).collect();
    if lines.len() != words.len() {
        return Err("has not one line for each call".to_owned());
    }
    let told = |(word, line): (&'t str, &str)| {
        let clauses = line.starts_with(word).then(|| clauses(line)).flatten();
        let told = clauses
            .and_then(|all| all.split("; ").try_fold(Told { word, ..Told::default() }, |it, next| it.and(chart, next)));
        told.ok_or(format!("has a line that cannot be read: {line}"))
    };
    words.into_iter().zip(lines).map(told).collect()
}

/// What follows the first colon that is not in a pattern.
fn clauses(line: &str) -> Option<&str> {
    let is_outside = |&at: &usize| line[..at].matches('(').count() == line[..at].matches(')').count();
    line.match_indices(": ").map(|(at, _)| at).find(is_outside).map(|at| &line[at + 2..])
}

impl Told<'_> {
    fn and(mut self, chart: &Chart, clause: &str) -> Option<Self> {
        const NO_FIRINGS: [&str; 5] = ["nothing fires", " comes", " is offered", " keeps it", " expires"];
        let deed = clause.split(" by `").next()?;
        if deed == "the call overruns" {
            self.overruns = true;
        } else if deed.starts_with('…') {
            self.is_abridged = true;
        } else if !NO_FIRINGS.iter().any(|end| deed.ends_with(end)) {
            let state = |name| chart.ids().find(|&state| chart.state_name(state) == name);
            let mut states: Vec<Id> = deed.split('`').skip(1).step_by(2).map(state).collect::<Option<_>>()?;
            let source = if deed.starts_with("the machine") { MACHINE } else { states.first().copied()? };
            states.drain(..usize::from(source != MACHINE));
            self.entries.push((source, states));
        }
        Some(self)
    }
}

/// Whether a rule that has fired is the one that was told. A `pop` is told of its overlay.
pub fn fits(chart: &Chart, (told_source, told): &(Id, Vec<Id>), (source, entered): &(Id, Vec<Id>)) -> bool {
    let is_source =
        source == told_source || (entered.is_empty() && chart.overlay_around(*source) == Some(*told_source));
    // The regions that cannot affect a claim are left out.
    let is_untold = |&state: &Id| !told.iter().any(|&inner| chart.is_within(inner, state));
    is_source
        && told.iter().all(|state| entered.contains(state))
        && (has_regions(chart) || !entered.iter().any(is_untold))
}

pub fn has_regions(chart: &Chart) -> bool {
    chart.ids().any(|state| chart.is_parallel(state))
}
