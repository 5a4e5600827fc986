//! Instructions an input: this program runs itself under callgrind, once for each variant.
//!
//! The profiles stay in the target folder, under `callgrind`, for `callgrind_annotate` to read.

use super::options::selects;
use super::process::{cargo, output, package_dir, target_dir};
use super::{Metric, Options, Result, Results};
use fsm_benchmarks::{Trial, Variant, Workload, variant::RAYON};
use std::{fs, hint::black_box, process::Command};

/// The first argument of the run under callgrind.
pub const CHILD: &str = "--counted";

/// Callgrind is slow, and a count does not need as many inputs as a timing.
const SHRINK: usize = 5;

/// The workloads that are counted in a debug build too.
const IN_DEBUG: [&str; 6] = ["player", "tree", "heroine", "fighter", "roster", "sentry"];

pub fn measure(options: &Options, results: &mut Results) -> Result {
    // Callgrind would miss the work of other threads, and a crowd's size does not change its count.
    let variants =
        options.variants().filter(|(workload, variant)| workload.name != "crowd-1m" && variant.name != RAYON);
    count_all(Metric::Instructions, variants.collect(), results)
}

pub fn measure_debug(options: &Options, results: &mut Results) -> Result {
    let variants = options.variants().filter(|(workload, _)| IN_DEBUG.iter().any(|name| selects(name, workload.name)));
    count_all(Metric::DebugInstructions, variants.collect(), results)
}

fn count_all(metric: Metric, variants: Vec<(&Workload, &Variant)>, results: &mut Results) -> Result {
    if variants.is_empty() {
        return Ok(());
    }
    let (profile, folder) = if metric == Metric::Instructions { ("release", "release") } else { ("dev", "debug") };
    cargo(&["build", "--profile", profile], package_dir(), &target_dir()?)?;
    for (workload, variant) in variants {
        results.record(metric, workload.name, variant.name, count(folder, workload.name, variant.name)?);
    }
    results.print(metric);
    Ok(())
}

fn count(folder: &str, workload: &str, variant: &str) -> Result<f64> {
    let target = target_dir()?;
    let profiles = target.join("callgrind");
    fs::create_dir_all(&profiles)?;
    let words: Vec<_> = variant.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let profile = profiles.join(format!("{folder}.{workload}.{}", words.join("-").to_lowercase()));

    let inputs = output(
        Command::new("valgrind")
            .args(["--tool=callgrind", "--toggle-collect=*::counted_run"])
            .arg(format!("--callgrind-out-file={}", profile.display()))
            .arg(target.join(folder).join(env!("CARGO_PKG_NAME")))
            .args([CHILD, workload, variant]),
    )?;
    let profile = fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: ")).filter(|&total| total != "0");
    Ok(total.ok_or("callgrind counted nothing")?.parse::<f64>()? / inputs.trim().parse::<f64>()?)
}

/// Runs one variant, and prints the number of inputs that it took.
pub fn run_as_child(workload_name: &str, variant_name: &str) -> Result {
    let (workload, variant) = Options::default()
        .variants()
        .find(|(workload, variant)| workload.name == workload_name && variant.name == variant_name)
        .ok_or("no such variant")?;
    println!("{}", counted_run(&mut *(variant.prepare)(workload.len / SHRINK)));
    Ok(())
}

/// Callgrind counts only what happens inside this function.
#[inline(never)]
fn counted_run(trial: &mut dyn Trial) -> usize {
    black_box(trial.run())
}
