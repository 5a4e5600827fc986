//! The crates that cargo would build, and the `cfg` of each.

mod config;
mod features;
mod recorders;
mod selection;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target, TargetKind};
pub use config::Config;
use features::Features;
pub use selection::{Passed, Selection};

/// A place among [`Project::crates`].
pub type CrateId = usize;

pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    pub is_selected: bool,
    pub is_runtime: bool,
    /// Whether it is local, or the runtime, or depends on one of those. No other is worth reading.
    pub may_have_charts: bool,
    /// Why cargo would not build it.
    pub off: Option<String>,
    pub config: Config,
    /// The libraries that it can name.
    pub externs: HashMap<String, CrateId>,
}

pub struct Project {
    pub crates: Vec<Crate>,
    /// Those that are selected, and all of the workspace.
    pub packages: Vec<Package>,
    members: Vec<Package>,
    /// The folder from which rustc names the workspace's files.
    pub root: PathBuf,
    /// The tool's own folder, inside `target`.
    pub folder: PathBuf,
}

impl Project {
    pub fn load(selection: &Selection) -> Result<Self> {
        let (metadata, base) = (metadata(selection)?, Config::of_platform(selection)?);
        let packages = selected(selection, &metadata)?;
        let features = Features::resolve(selection, &packages)?;
        let libraries = Vec::from_iter(
            metadata
                .packages
                .iter()
                .filter_map(|package| Some((package, package.targets.iter().find(|it| is_library(it))?))),
        );
        let ids = HashMap::<&PackageId, CrateId>::from_iter(libraries.iter().map(|(package, _)| &package.id).zip(0..));
        let nodes =
            HashMap::<_, _>::from_iter(metadata.resolve.iter().flat_map(|it| &it.nodes).map(|node| (&node.id, node)));

        let is_read = |target: &Target| target.is_bin() || target.is_example() || (selection.tests && target.is_test());
        let others = packages
            .iter()
            .flat_map(|package| package.targets.iter().filter(|it| is_read(it)).map(move |it| (*package, it)));
        let crates = libraries.iter().copied().chain(others).map(|(package, target)| {
            let (is_runtime, features) = (package.name == "fsm-runtime" && is_library(target), features.of(package));
            let is_selected = !is_runtime && packages.iter().any(|it| it.id == package.id);
            let is_test = is_selected && selection.tests && (target.test || target.is_test());
            let dependencies = nodes.get(&package.id).into_iter().flat_map(|node| &node.deps);
            let dependencies =
                dependencies.filter(|it| it.dep_kinds.iter().any(|kind| kind.kind != DependencyKind::Build));
            let mut externs =
                HashMap::from_iter(dependencies.filter_map(|it| Some((it.name.clone(), *ids.get(&it.pkg)?))));
            externs.extend(
                ids.get(&package.id).filter(|_| !is_library(target)).map(|own| (crate_name(libraries[*own].1), *own)),
            );
            let lacking = target.required_features.iter().find(|it| !it.contains('/') && !features.contains(it));
            Crate {
                name: crate_name(target),
                root: target.src_path.clone().into(),
                is_selected,
                is_runtime,
                may_have_charts: is_runtime || package.source.is_none(),
                off: lacking.map(|feature| format!("its target needs the feature `{feature}`")),
                config: base.with(features, is_test),
                externs,
            }
        });
        let mut crates = Vec::from_iter(crates);
        let is_missed = |crates: &[Crate], it: &Crate| {
            !it.may_have_charts && it.externs.values().any(|id| crates[*id].may_have_charts)
        };
        while let Some(id) = crates.iter().position(|it| is_missed(&crates, it)) {
            crates[id].may_have_charts = true;
        }
        Ok(Self {
            crates,
            packages: packages.into_iter().cloned().collect(),
            members: metadata.workspace_packages().into_iter().cloned().collect(),
            root: metadata.workspace_root.clone().into(),
            folder: metadata.target_directory.join("fsm").into(),
        })
    }

    pub fn selected_names(&self) -> String {
        Vec::from_iter(self.packages.iter().map(|it| format!("`{}`", it.name))).join(", ")
    }
}

fn metadata(selection: &Selection) -> Result<Metadata> {
    let host = || output(rustc().args(["--print", "host-tuple"])).map(|text| text.trim().to_owned());
    let mut command = selection.manifest.metadata();
    selection.features.forward_metadata(&mut command);
    command.other_options(["--filter-platform".to_owned(), selection.target.clone().map_or_else(host, Ok)?]);
    Ok(cargo_metadata::MetadataCommand::parse(output(command.cargo_command().args(selection.flags()))?)?)
}

/// As `cargo build` selects them.
fn selected<'m>(selection: &Selection, metadata: &'m Metadata) -> Result<Vec<&'m Package>> {
    let clap_cargo::Workspace { package, workspace, all, exclude, .. } = &selection.workspace;
    let (members, mut wanted) = (metadata.workspace_packages(), Vec::new());
    let names = Vec::from_iter(members.iter().map(|member| member.name.as_str()));
    for spec in package {
        let found = named_by(spec, &names, selection);
        ensure!(!found.is_empty(), "there is no package `{spec}` in this workspace\nhelp: it has {}", names.join(", "));
        wanted.extend(found);
    }
    let mut packages =
        if *workspace || *all || !wanted.is_empty() { members } else { metadata.workspace_default_packages() };
    let unwanted = Vec::from_iter(exclude.iter().flat_map(|spec| named_by(spec, &names, selection)));
    packages.retain(|it| *workspace || *all || wanted.is_empty() || wanted.contains(&it.name.as_str()));
    packages.retain(|it| !unwanted.contains(&it.name.as_str()));
    Ok(packages)
}

/// Those of the workspace's packages that a name means. Cargo reads one with a version or a wildcard.
fn named_by<'n>(spec: &str, names: &[&'n str], selection: &Selection) -> Vec<&'n str> {
    let mut tree = cargo();
    tree.args(["tree", "--depth=0", "--color=never", "--package", spec]).args(selection.for_workspace());
    let listed = if names.contains(&spec) { spec.to_owned() } else { output(&mut tree).unwrap_or_default() };
    names.iter().copied().filter(|name| listed.lines().any(|line| line.split(' ').next() == Some(name))).collect()
}

fn is_library(target: &Target) -> bool {
    use TargetKind::{CDyLib, DyLib, Lib, RLib, StaticLib};
    target.kind.iter().any(|kind| matches!(kind, Lib | RLib | DyLib | CDyLib | StaticLib))
}

fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// What a command prints. If it fails, the error is in its own words.
pub fn output(command: &mut Command) -> Result<String> {
    let done = command.output().with_context(|| format!("could not run `{}`", command.get_program().display()))?;
    if !done.status.success() {
        let words = String::from_utf8_lossy(&done.stderr);
        bail!("{}", words.split_once("error: ").map_or(&*words, |(_, cause)| cause).trim_end());
    }
    Ok(String::from_utf8(done.stdout)?)
}
