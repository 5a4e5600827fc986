//! `cargo fsm list`.

use anyhow::{Result, ensure};
use textwrap::core::display_width;

use crate::messages::count;
use crate::project::{Project, Selection};
use crate::source::{Sight, Sources};

pub fn run(selection: &Selection) -> Result<()> {
    let project = Project::load(selection)?;
    let mut sources = Sources::read(&project);
    let (mut rows, mut mistakes) = (Vec::new(), 0);
    for found in sources.selected() {
        let summary = match &found.sight {
            Sight::Hidden(reason) | Sight::Off(reason) => format!("not seen: {reason}"),
            &Sight::Seen(chart) => {
                let compiled = sources.compile(chart);
                sources.print_messages(chart);
                mistakes += usize::from(compiled.has_mistakes);
                match &compiled.program {
                    _ if compiled.has_mistakes => "has mistakes".to_owned(),
                    _ if let Some(reason) = &compiled.hidden => format!("not seen: {reason}"),
                    _ if found.is_part => "a part".to_owned(),
                    Some(program) => {
                        let (states, rules) = (program.model.ids().len(), program.model.rules.ids().len());
                        format!("{}, {}", count(states, "state"), count(rules, "rule"))
                    }
                    None => continue,
                }
            }
        };
        rows.push([found.path.join("::"), sources.files.line_of(found.span), summary]);
    }
    let [names, places] = [0, 1].map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0));
    let padded = |text: &str, width: usize| format!("{text}{}", " ".repeat(width - display_width(text)));
    let lines = rows
        .iter()
        .map(|[name, place, summary]| format!("{}  {}  {summary}\n", padded(name, names), padded(place, places)));
    crate::print(&String::from_iter(lines))?;
    mistakes += sources.print_unread();
    if rows.is_empty() {
        anstream::eprintln!(
            "Found no `state_machine!` in {}. `-p`, `--workspace` and `--tests` look further.",
            project.selected_names()
        );
    }
    ensure!(mistakes == 0, "found mistakes in {}", count(mistakes, "place"));
    Ok(())
}
