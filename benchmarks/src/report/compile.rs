//! The CPU time of cargo, on small packages written into the target folder under `compile`.

use super::process::{cargo, package_dir, target_dir};
use super::{Metric, Options, Result, Results};
use fsm_benchmarks::variant::{HAND, OURS, STATIG};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use rings::{CLAIMS, Feature, Ring, Shape};
use std::{fs, path::PathBuf};

pub const RINGS: [(&str, usize); 2] = [("ring-200", 200), ("ring-2000", 2000)];
pub const SAVED: [(&str, usize); 2] = [("saved-50", 50), ("saved-500", 500)];
pub const COLD: &str = "cold";
pub const GROWTH: [(&str, Feature); 5] = [
    ("growth-plain", Feature::Plain),
    ("growth-history", Feature::History),
    ("growth-timers", Feature::Timers),
    ("growth-overlays", Feature::Overlays),
    ("growth-defer", Feature::Defer),
];
/// The variants of each of those, with their states.
pub const SIZES: [(&str, usize); 2] = [("150 states", 150), ("1,500 states", 1500)];
pub const SHAPES: [(&str, Shape); 5] = [
    ("claims-regions", Shape::Regions),
    ("claims-buffers", Shape::Buffers),
    ("claims-tabs", Shape::Tabs),
    ("claims-menus", Shape::Menus),
    ("claims-scene", Shape::Scene),
];
const ROUNDS: usize = 3;

pub fn measure(options: &Options, results: &mut Results) -> Result {
    let mut packages = vec![
        Package::new(HAND, "hand", "", rings::hand)?,
        Package::ours()?,
        Package::new(STATIG, "statig", r#"statig = "0.4.1""#, rings::statig)?,
    ];
    packages.retain(|package| options.has_variant(package.variant));
    let saving = [
        Package::new(HAND, "hand-saved", SERDE, rings::hand_saved)?,
        Package::new(OURS, "ours-saved", &format!("{SERDE}\n{}", runtime(r#""serde""#)), rings::ours_saved)?,
    ];
    let rings = RINGS.map(|ring| (ring, &packages[..])).into_iter().chain(SAVED.map(|ring| (ring, &saving[..])));

    for _ in 0..options.rounds.unwrap_or(ROUNDS) {
        for ((workload, states), packages) in rings.clone().filter(|((name, _), _)| options.has_workload(name)) {
            for (metric, build) in [(Metric::Check, CHECK), (Metric::Release, RELEASE)] {
                for package in packages {
                    let source = (package.source)(Ring { states, timed: false });
                    results.record(metric, workload, package.variant, package.time(&source, build)?);
                }
            }
        }
        for package in packages.iter().filter(|package| options.has_workload(COLD) && package.variant != HAND) {
            results.record(Metric::ColdBuild, COLD, package.variant, package.time_cold_build()?);
        }
    }
    for metric in [Metric::Check, Metric::Release, Metric::ColdBuild] {
        results.print(metric);
    }
    Ok(())
}

pub fn measure_growth(options: &Options, results: &mut Results) -> Result {
    let package = Package::ours()?;
    for _ in 0..options.rounds.unwrap_or(ROUNDS) {
        for (workload, feature) in GROWTH.into_iter().filter(|(name, _)| options.has_workload(name)) {
            for (metric, build) in [(Metric::CheckGrowth, CHECK), (Metric::ReleaseGrowth, RELEASE)] {
                for (size, states) in SIZES {
                    results.record(metric, workload, size, package.time(&feature.chart(states), build)?);
                }
            }
        }
    }
    results.print(Metric::CheckGrowth);
    results.print(Metric::ReleaseGrowth);
    Ok(())
}

pub fn measure_claims(options: &Options, results: &mut Results) -> Result {
    let package = Package::ours()?;
    for _ in 0..options.rounds.unwrap_or(ROUNDS) {
        for (workload, shape) in SHAPES.into_iter().filter(|(name, _)| options.has_workload(name)) {
            for (nth, (claim, holds)) in CLAIMS.into_iter().enumerate() {
                results.record(Metric::Claim, workload, claim, package.time_claim(&shape.chart(nth), holds)?);
            }
        }
    }
    results.print(Metric::Claim);
    Ok(())
}

const SERDE: &str = "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"";

/// The dependency on this library.
fn runtime(features: &str) -> String {
    format!("fsm-runtime = {{ path = {:?}, features = [{features}] }}", package_dir().join("../fsm-runtime"))
}

/// A command of cargo, and its profile.
type Build = (&'static str, &'static str);
const CHECK: Build = ("check", "dev");
const RELEASE: Build = ("build", "release");

pub struct Package {
    variant: &'static str,
    pub dir: PathBuf,
    source: fn(Ring) -> String,
}

impl Package {
    fn new(variant: &'static str, folder: &str, dependency: &str, source: fn(Ring) -> String) -> Result<Self> {
        let dir = target_dir()?.join("compile").join(folder);
        fs::create_dir_all(dir.join("src"))?;
        let manifest = "[workspace]\n[package]\nname = \"ring\"\nedition = \"2024\"\n[dependencies]\n";
        fs::write(dir.join("Cargo.toml"), format!("{manifest}{dependency}\n"))?;
        // The same versions as in the other sections, all of them downloaded already.
        fs::copy(package_dir().join("Cargo.lock"), dir.join("Cargo.lock"))?;
        Ok(Self { variant, dir, source })
    }

    pub fn ours() -> Result<Self> {
        Self::new(OURS, "ours", &runtime(""), rings::ours)
    }

    /// Compiles a ring from scratch, with the dependencies built beforehand.
    fn time(&self, source: &str, (command, profile): Build) -> Result<f64> {
        self.prepare(source, (command, profile))?;
        self.cargo(&[command, "--profile", profile], "target")
    }

    /// The same for a `cargo check` that must pass, or else must find that the claim fails.
    fn time_claim(&self, source: &str, holds: bool) -> Result<f64> {
        self.prepare(source, CHECK)?;
        let before = cpu_seconds_of_children()?;
        match self.cargo(&["check"], "target") {
            Ok(_) if !holds => Err("a false claim has passed".into()),
            Err(error) if !holds && error.to_string().contains("this claim fails") => {
                Ok(cpu_seconds_of_children()? - before)
            }
            other => other,
        }
    }

    fn prepare(&self, source: &str, (command, profile): Build) -> Result {
        self.write("")?;
        self.cargo(&[command, "--profile", profile], "target")?;
        self.cargo(&["clean", "--package", "ring", "--profile", profile], "target")?;
        self.write(&rings::as_crate(source))
    }

    /// Builds an empty crate, and so its dependencies. Cargo builds those from a registry without
    /// incremental data, so this library, which it gets by a path, is told to do without it too.
    fn time_cold_build(&self) -> Result<f64> {
        self.write("")?;
        let seconds = self.cargo(&["build", "--config", "build.incremental=false"], "cold");
        fs::remove_dir_all(self.dir.join("cold"))?;
        seconds
    }

    pub fn write(&self, source: &str) -> Result {
        Ok(fs::write(self.dir.join("src/lib.rs"), source)?)
    }

    /// Returns the CPU seconds of cargo and of all that it started.
    fn cargo(&self, arguments: &[&str], target: &str) -> Result<f64> {
        let before = cpu_seconds_of_children()?;
        cargo(&[arguments, &["--offline"]].concat(), &self.dir, &self.dir.join(target))?;
        Ok(cpu_seconds_of_children()? - before)
    }
}

fn cpu_seconds_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
