//! The command line that the examples share.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use fsm_runtime::Machine;

/// The events that `--log` prints.
pub type Log<Id> = fsm_runtime::Log<Id, 512>;

const OPTIONS: &str = "\
Options:
  --log      Print the transition log after the run
  --mermaid  Print only the diagram, for Mermaid
  --dot      Print only the diagram, for Graphviz
  --help     Print this text";

/// Runs the example of machine `M`. `play` gets the arguments that are not options, or else the words of `default`.
pub fn run<M: Machine>(
    help: &str,
    default: &str,
    play: impl FnOnce(&[&str], &mut Log<M::StateId>) -> Result<(), String>,
) -> ExitCode {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let (options, mut words): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|text| text.starts_with("--") || *text == "-h");

    let mut wants_log = false;
    for option in options {
        match option {
            "--log" => wants_log = true,
            "--mermaid" => return answer(M::CHART.mermaid().to_string().trim_end()),
            "--dot" => return answer(M::CHART.dot().to_string().trim_end()),
            "--help" | "-h" => return answer(&format!("{help}\n\nDefault: {default}\n\n{OPTIONS}")),
            _ => return fail(&format!("unknown option `{option}`\n\n{OPTIONS}")),
        }
    }
    if words.is_empty() {
        words.extend(default.split_whitespace());
    }

    let mut log = Log::new();
    if let Err(message) = play(&words, &mut log) {
        return fail(&message);
    }
    if wants_log {
        return answer(format!("\nThe last {} events:\n{log}", log.len()).trim_end());
    }
    ExitCode::SUCCESS
}

fn answer(text: &str) -> ExitCode {
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` may close the pipe early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => fail(&error.to_string()),
        _ => ExitCode::SUCCESS,
    }
}

fn fail(message: &str) -> ExitCode {
    eprintln!("error: {message}");
    ExitCode::FAILURE
}
