//! The report for a terminal.

use fsm_compiler::Path;

use super::tally::{Covered, Gap, Tally};
use crate::picture::visible;

pub fn report(tally: &Tally) -> String {
    let mut lines = Vec::new();
    for machine in &tally.machines {
        let chart = &machine.description;
        lines.push(format!(
            "{} ({}): {}",
            chart.machine.name,
            machine.shown(&chart.machine.location),
            summary(machine)
        ));
        for gap in &machine.gaps {
            let (source, place) =
                (&chart.holder(chart.source(gap.subject)).path, machine.shown(chart.written(gap.subject).0));
            lines.push(format!("  {place}: {source}: {}", chart.text(gap.subject)));
            lines.extend(way_to(gap).into_iter().map(|line| format!("      {line}")));
        }
        lines.push(String::new());
    }
    lines.extend(tally.unseen.iter().map(|reason| format!("{reason}.\n")));
    lines.push(format!("{}\n", total(tally)));
    visible(&lines.join("\n"))
}

pub fn total(tally: &Tally) -> String {
    let is_shared = tally.machines.iter().map(|machine| machine.share.all).sum::<usize>() > tally.share.all;
    format!(
        "In all, {}.{}",
        tally.share,
        if is_shared { " What machines share through a part counts once." } else { "" }
    )
}

pub fn summary(machine: &Covered) -> String {
    format!("{}{}", machine.share, if machine.has_started { "" } else { "; no test started it" })
}

/// The lines that tell how to make it fire.
pub fn way_to(gap: &Gap) -> Vec<String> {
    match &gap.path {
        Some(Path::Found { calls, needs }) => {
            let needs = (!needs.is_empty()).then(|| format!("if {}", needs.join(", then ")));
            [format!("path: {calls}")].into_iter().chain(needs).collect()
        }
        Some(Path::Impossible) => vec!["no path leads to it from the start".to_owned()],
        Some(Path::TooLarge) => vec!["no path was found: the states on the way combine in too many ways".to_owned()],
        None => vec!["no path is known, as the chart is inside a macro".to_owned()],
    }
}
