//! What `fsm-bevy` adds to a frame. The program is a bench of that crate, which spares this workspace Bevy's build.

use super::process::{output, package_dir, target_dir};
use super::{Metric, Options, Result, Results};
use std::{env, process::Command};

pub const WORKLOADS: [&str; 2] = ["bevy-timer", "bevy-sentry"];
/// The variant that loops over a `Vec`, with no ECS.
pub const PLAIN: &str = "vec";

pub fn measure(options: &Options, results: &mut Results) -> Result {
    if WORKLOADS.iter().any(|name| options.has_workload(name)) {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["bench", "--package=fsm-bevy", "--no-default-features", "--bench=crowd", "--target-dir"]);
        results.read(
            Metric::Entity,
            output(cargo.arg(target_dir()?.join("tool")).current_dir(package_dir().join("..")))?,
        )?;
        results.print(Metric::Entity);
    }
    Ok(())
}
