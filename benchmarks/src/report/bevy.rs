//! What `fsm-bevy` adds to a frame. The program is a bench of that crate, which spares this workspace Bevy's build.

use super::process::{cargo, package_dir, target_dir};
use super::{Metric, Options, Result, Results};

pub const WORKLOADS: [&str; 2] = ["bevy-timer", "bevy-sentry"];
/// The variant that loops over a `Vec`, with no ECS.
pub const PLAIN: &str = "vec";

pub fn measure(options: &Options, results: &mut Results) -> Result {
    if WORKLOADS.iter().any(|name| options.has_workload(name)) {
        let bench = ["bench", "--package=fsm-bevy", "--no-default-features", "--bench=crowd"];
        results.read(Metric::Entity, cargo(&bench, &package_dir().join(".."), &target_dir()?.join("tool"))?)?;
        results.print(Metric::Entity);
    }
    Ok(())
}
