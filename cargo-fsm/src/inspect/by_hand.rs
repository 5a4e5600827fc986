//! Stands in for `cargo run`, which takes only one package, where a library must be built beside the game's.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, Package, Target};

use crate::project::{output, rustc};

/// Where the system looks for shared libraries, such as Bevy's.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// The options that name what `cargo run` would pick from, so that the library's programs are not built.
pub fn usual_programs(packages: &[Package]) -> impl Iterator<Item = String> {
    let defaults = Vec::from_iter(packages.iter().filter_map(|package| package.default_run.as_ref()));
    let is_usual = move |it: &&Target| it.is_bin() && (defaults.len() != 1 || *defaults[0] == it.name);
    packages.iter().flat_map(|package| &package.targets).filter(is_usual).map(|it| format!("--bin={}", it.name))
}

/// Builds, and gives the command for the one program that these packages have.
pub fn build(cargo: &mut Command, packages: &[Package]) -> Result<Command> {
    let built = cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output();
    let built = built.context("could not run cargo")?;
    ensure!(built.status.success(), "could not build the game");
    let programs = Vec::from_iter(Message::parse_stream(&built.stdout[..]).filter_map(|message| {
        let Ok(Message::CompilerArtifact(it)) = message else { return None };
        Some((packages.iter().find(|package| package.id == it.package_id), it.executable?))
    }));
    let [(Some(package), program)] = Vec::from_iter(programs.iter().filter(|(package, _)| package.is_some()))[..]
    else {
        bail!("could not tell which program to run\nhelp: name one, as in `cargo fsm inspect -- --bin game`");
    };
    ensure!(
        programs.iter().filter(|(_, other)| other == program).count() == 1,
        "the library with the machines has a program of the same name, and cargo builds both to `{program}`\n\
         help: rename one, or add `fsm-runtime` to `{}` with `cargo add`",
        package.name
    );
    let own = program.ancestors().skip(1).take(2).map(|folder| folder.join("deps").into());
    let standard = output(rustc().args(["--print", "target-libdir"]))?.trim().into();
    let given = env::var_os(LIBRARY_PATH).filter(|it| !it.is_empty());
    let folders = own.chain([standard]).chain(given.iter().flat_map(env::split_paths));
    let mut command = Command::new(program);
    command.env(LIBRARY_PATH, env::join_paths(folders)?);
    command.envs(package.manifest_path.parent().map(|folder| ("CARGO_MANIFEST_DIR", folder)));
    Ok(command)
}
