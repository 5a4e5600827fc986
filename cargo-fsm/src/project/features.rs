//! The features that a build gives each package.
//!
//! `cargo metadata` merges those of the whole workspace and of its tests, so this asks `cargo tree`.

use std::collections::HashMap;

use anyhow::Result;
use cargo_metadata::Package;

use super::{Selection, cargo, output};

/// By a package's name and version.
pub struct Features(HashMap<String, Vec<String>>);

impl Features {
    pub fn resolve(selection: &Selection, packages: &[&Package]) -> Result<Self> {
        let mut features = Self::along(if selection.tests { "normal,dev" } else { "normal" }, selection, packages)?;
        // An example can use a part of a package that only tests and examples depend on.
        if !selection.tests && packages.iter().flat_map(|package| &package.targets).any(|target| target.is_example()) {
            features.0 = Self::along("normal,dev", selection, packages)?.0.into_iter().chain(features.0).collect();
        }
        Ok(features)
    }

    fn along(edges: &str, selection: &Selection, packages: &[&Package]) -> Result<Self> {
        let mut command = cargo();
        command.args([
            "tree",
            "--color=never",
            "--prefix=none",
            "--format={f}|{p}",
            "--edges",
            &format!("{edges},no-proc-macro"),
        ]);
        command.args(selection.for_cargo_tree());
        command.args(packages.iter().map(|package| format!("--package={}", package.id)));
        let entry = |line: &str| {
            let (features, package) = line.split_once('|')?;
            let name_and_version = Vec::from_iter(package.split(' ').take(2)).join(" ");
            Some((name_and_version, features.split_terminator(',').map(str::to_owned).collect()))
        };
        Ok(Self(output(&mut command)?.lines().filter_map(entry).collect()))
    }

    pub fn of(&self, package: &Package) -> &[String] {
        self.0.get(&format!("{} v{}", package.name, package.version)).map_or(&[], Vec::as_slice)
    }
}
