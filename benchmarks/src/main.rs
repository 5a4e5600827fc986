//! Measures the workloads and prints the results as Markdown. `--help` says how to select some.

mod report;

use report::{Options, Result, Results, bevy, compile, draw, inspect, instructions, size, targets, time};
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        [instructions::CHILD, workload, variant] => instructions::run_as_child(workload, variant),
        ["--help" | "-h"] => {
            println!("{}", report::USAGE);
            Ok(())
        }
        _ => Options::parse(&arguments).and_then(|options| measure(&options)),
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn measure(options: &Options) -> Result {
    let mut results = Results::default();
    if options.has_section("size") {
        size::measure(options, &mut results);
    }
    if options.has_section("instructions") {
        instructions::measure(options, &mut results)?;
    }
    if options.has_section("debug") {
        instructions::measure_debug(options, &mut results)?;
    }
    if options.has_section("time") {
        time::measure(options, &mut results)?;
    }
    if options.has_section("compile") {
        compile::measure(options, &mut results)?;
    }
    if options.has_section("growth") {
        compile::measure_growth(options, &mut results)?;
    }
    if options.has_section("proofs") {
        compile::measure_claims(options, &mut results)?;
    }
    if options.has_section("draw") {
        draw::measure(options, &mut results)?;
    }
    if options.has_section("inspect") {
        inspect::measure(options, &mut results)?;
    }
    if options.has_section("bevy") {
        bevy::measure(options, &mut results)?;
    }
    if results.is_empty() {
        return Err("these sections do not measure these workloads".into());
    }
    targets::print(&results);
    Ok(())
}
