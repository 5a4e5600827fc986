//! `cargo fsm draw`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use crate::description::Description;
use crate::picture::{self, Scene, Setting};
use crate::project::{Project, Selection};
use crate::source::{ChartId, Found, Sight, Sources};

#[derive(Args)]
pub struct Arguments {
    /// The machine's name, the end of its path such as `boss::Ogre`, or its file and line
    name: String,
    /// What to write [default: as the output's extension says, or else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, and not to the standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Mermaid,
    Dot,
    Json,
}

impl Arguments {
    fn format(&self) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str()).map(str::to_lowercase);
        Ok(match (self.format, extension.as_deref()) {
            (Some(format), _) => format,
            (_, None | Some("svg")) => Format::Svg,
            (_, Some("mmd" | "mermaid")) => Format::Mermaid,
            (_, Some("dot" | "gv")) => Format::Dot,
            (_, Some("json")) => Format::Json,
            (_, Some(other)) => bail!(
                "cannot write a `.{other}` file\nhelp: end its name in .svg, .mmd, .dot or .json, or give `--format`"
            ),
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (format, project) = (arguments.format()?, Project::load(&arguments.selection)?);
    let mut sources = Sources::read(&project);
    let chart = find(&arguments.name, &mut sources, &project)?;
    let compiled = sources.compile(chart);
    sources.print_unread();
    sources.print_messages(chart);
    if let Some(reason) = &compiled.hidden {
        bail!("cannot see `{}`: {reason}", arguments.name);
    }
    let Some(program) = compiled.program.as_ref().filter(|_| !compiled.has_mistakes) else {
        bail!("could not draw `{}`, as it has mistakes", arguments.name);
    };
    let description = &Description::of(program, &sources.files)?;
    let text = match format {
        Format::Svg => picture::svg(&Scene::new(description)?, Setting::Alone)?,
        Format::Mermaid => picture::chart(description).mermaid().to_string(),
        Format::Dot => picture::chart(description).dot().to_string(),
        Format::Json => serde_json::to_string_pretty(description)? + "\n",
    };
    match &arguments.output {
        Some(path) => fs::write(path, text).with_context(|| format!("could not write `{}`", path.display())),
        None => crate::print(&text),
    }
}

fn find(name: &str, sources: &mut Sources, project: &Project) -> Result<ChartId> {
    let (all, files) = (sources.selected(), &sources.files);
    let mut named = Vec::from_iter(
        all.iter().filter(|found| found.goes_by(name) || files.line_of(found.span) == name.trim_start_matches("./")),
    );
    if named.iter().any(|found| found.path.join("::") == name) {
        named.retain(|found| found.path.join("::") == name);
    }
    let machine =
        |found: &Found| if let Sight::Seen(chart) = found.sight { (!found.is_part).then_some(chart) } else { None };
    let machines = Vec::from_iter(named.iter().filter_map(|found| Some((found, machine(found)?))));
    match (&machines[..], named.first()) {
        ([(_, chart)], _) => Ok(*chart),
        ([], Some(Found { sight: Sight::Hidden(reason) | Sight::Off(reason), span, .. })) => {
            bail!("cannot see `{name}`, at {}: {reason}", files.line_of(*span))
        }
        ([], Some(_)) => bail!("`{name}` is a part\nhelp: draw a machine that uses it"),
        ([], None) => {
            sources.print_unread();
            let names = Vec::from_iter(
                all.iter().filter(|found| machine(found).is_some()).filter_map(|found| found.path.last().cloned()),
            );
            let help = match fsm_compiler::diagnostics::nearest(name, names.iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`cargo fsm list` shows those that there are; `-p`, `--workspace` and `--tests` look further"
                    .to_owned(),
            };
            bail!("there is no machine `{name}` in {}\nhelp: {help}", project.selected_names())
        }
        _ => {
            let each = machines
                .iter()
                .map(|(found, _)| format!("\n{}, at {}", found.path.join("::"), files.line_of(found.span)));
            bail!(
                "several machines are called `{name}`\nhelp: name one by its path, or by its file and line:{}",
                String::from_iter(each)
            )
        }
    }
}
