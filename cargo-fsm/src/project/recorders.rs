//! How to turn the feature `inspect` on. Cargo does that only for a direct dependency of a package that it builds.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use cargo_metadata::{Dependency, DependencyKind, Package};

use super::{Project, Selection, cargo};

const RECORDERS: [&str; 2] = ["fsm-runtime", "fsm-bevy"];

pub struct Recorders {
    /// For cargo, with those of the selection.
    options: Vec<String>,
    /// Whether those add a library to the selected packages, as none of these has such a dependency.
    pub adds_library: bool,
}

impl Recorders {
    /// A command of cargo whose machines record to that file.
    pub fn cargo(&self, verb: &str, file: &Path) -> Command {
        let mut command = cargo();
        command.arg(verb).args(&self.options).env("FSM_RECORD", file);
        command
    }
}

impl Project {
    /// Only tests and examples are built `with_dev`-dependencies.
    pub fn recorders(&self, selection: &Selection, with_dev: bool) -> Result<Recorders> {
        let names = BTreeSet::from_iter(self.packages.iter().flat_map(|package| features(package, with_dev)));
        if !names.is_empty() {
            return Ok(Recorders {
                options: selection.for_cargo().into_iter().chain(names).collect(),
                adds_library: false,
            });
        }
        let (mut under, mut seen) = (Vec::from_iter(&self.packages), 0);
        while let Some(&package) = under.get(seen) {
            if features(package, false).next().is_some() {
                let options = self.beside(package, selection).into_iter().chain(features(package, false)).collect();
                return Ok(Recorders { options, adds_library: true });
            }
            let is_used = |member: &&Package| dependencies(package, with_dev).any(|it| member.name == it.name);
            let used = Vec::from_iter(self.members.iter().filter(is_used).filter(|it| !under.contains(it)));
            under.extend(used);
            seen += 1;
        }
        bail!(
            "cannot turn recording on, as neither {} nor a library of this workspace under it depends on `fsm-runtime` itself\n\
             help: add it with `cargo add fsm-runtime`, or pick another package with `-p`",
            self.selected_names()
        )
    }

    /// Selects a library too. Cargo would give that the same features, so each is named with its package.
    fn beside(&self, library: &Package, selection: &Selection) -> Vec<String> {
        let (mut plain, mut features) = (selection.clone(), Vec::new());
        let wanted = std::mem::take(&mut plain.features);
        let named = wanted.features.iter().flat_map(|list| list.split(',')).flat_map(str::split_whitespace);
        let named = Vec::from_iter(named);
        for package in &self.packages {
            let is_wanted = |it: &&String| {
                wanted.all_features || named.contains(&it.as_str()) || (*it == "default" && !wanted.no_default_features)
            };
            features.extend(package.features.keys().filter(is_wanted).map(|it| format!("{}/{it}", package.name)));
        }
        for name in named.iter().filter(|name| self.packages.iter().all(|it| !it.features.contains_key(**name))) {
            // It is a dependency's, or else cargo is to say that the game lacks it.
            let owner = self.packages.first().filter(|_| !name.contains('/'));
            features.push(owner.map_or_else(|| (*name).to_owned(), |owner| format!("{}/{name}", owner.name)));
        }
        // Cargo's first resolver takes `game/feature` only from outside that package.
        plain.manifest.manifest_path = Some(self.root.join("Cargo.toml"));
        (plain.features.features, plain.features.no_default_features) = (features, true);
        plain.workspace.package = self.packages.iter().chain([library]).map(|it| it.id.to_string()).collect();
        plain.for_cargo()
    }
}

fn dependencies(package: &Package, with_dev: bool) -> impl Iterator<Item = &Dependency> {
    let counts = move |kind| kind == DependencyKind::Normal || (with_dev && kind == DependencyKind::Development);
    package.dependencies.iter().filter(move |it| counts(it.kind))
}

/// The option for each dependency that has the feature.
fn features(package: &Package, with_dev: bool) -> impl Iterator<Item = String> {
    let recorders = dependencies(package, with_dev).filter(|it| RECORDERS.contains(&it.name.as_str()));
    recorders.map(|it| format!("--features={}/inspect", it.rename.as_ref().unwrap_or(&it.name)))
}
