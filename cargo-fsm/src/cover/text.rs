//! The report for a terminal.

use fsm_compiler::Path;

use super::tally::{Covered, Gap, Tally};
use crate::picture::visible;

pub fn report(tally: &Tally) -> String {
    let mut lines = Vec::new();
    for machine in &tally.machines {
        let chart = &machine.description;
        lines.push(format!("{} ({}): {}", chart.machine.name, chart.machine.location, summary(machine)));
        for gap in &machine.gaps {
            let (source, place) = (&chart.holder(chart.source(gap.subject)).path, chart.written(gap.subject).0);
            lines.push(format!("  {place}: {source}: {}", chart.text(gap.subject)));
            lines.extend(way_to(gap).into_iter().map(|line| format!("      {line}")));
        }
        lines.push(String::new());
    }
    lines.extend(tally.unseen.iter().map(|reason| format!("{reason}.\n")));
    lines.push(format!("In all, {}.\n", tally.share));
    visible(&lines.join("\n"))
}

pub fn summary(machine: &Covered) -> String {
    format!("{}{}", machine.share, if machine.has_started { "" } else { "; no test started it" })
}

/// The lines that tell how to make it fire.
pub fn way_to(gap: &Gap) -> Vec<String> {
    match &gap.path {
        Some(Path::Found { calls, guards }) => {
            let guards = (!guards.is_empty()).then(|| format!("if {}", guards.join(", then ")));
            [format!("path: {calls}")].into_iter().chain(guards).collect()
        }
        Some(Path::Impossible) => vec!["no path leads to it from the start".to_owned()],
        Some(Path::TooLarge) => vec!["no path was found: the states on the way combine in too many ways".to_owned()],
        None => vec!["no path is known, as the chart is inside a macro".to_owned()],
    }
}
