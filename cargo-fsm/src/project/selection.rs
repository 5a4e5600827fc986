//! The options that say what to read or to build.

use anyhow::Result;
use cargo_platform::Cfg;
use clap::{Args, Command, FromArgMatches};

/// Those of cargo's options that take a value.
const WITH_VALUE: [&str; 20] = [
    "-p",
    "--package",
    "--exclude",
    "--manifest-path",
    "-F",
    "--features",
    "--target",
    "--bin",
    "--example",
    "--test",
    "--bench",
    "--profile",
    "--target-dir",
    "-j",
    "--jobs",
    "--color",
    "--config",
    "-Z",
    "--message-format",
    "--lockfile-path",
];

#[derive(Args, Clone)]
#[command(next_help_heading = "What to read")]
pub struct Selection {
    #[command(flatten)]
    pub(super) manifest: clap_cargo::Manifest,
    #[command(flatten)]
    pub(super) workspace: clap_cargo::Workspace,
    #[command(flatten)]
    pub(super) features: clap_cargo::Features,
    /// Read the tests too, with `cfg(test)`
    #[arg(long)]
    pub(super) tests: bool,
    /// Without `cfg(debug_assertions)`, as in a release build
    #[arg(short, long)]
    pub(super) release: bool,
    /// For another platform
    #[arg(long, value_name = "TRIPLE")]
    pub(super) target: Option<String>,
    /// Do not let cargo change `Cargo.lock`
    #[arg(long)]
    locked: bool,
    /// Do not let cargo use the network
    #[arg(long)]
    offline: bool,
    /// Set a `cfg` that a build script or cargo's configuration sets
    #[arg(long, value_name = "SPEC")]
    pub(super) cfg: Vec<Cfg>,
}

/// What is given to `cargo run` or `cargo test`, and is for cargo itself.
pub struct Passed {
    /// The options that a [`Selection`] has, for [`Selection::and`].
    own: Vec<String>,
    /// All other options, with their values.
    pub others: Vec<String>,
    /// The program's own arguments.
    pub rest: Vec<String>,
}

impl Passed {
    pub fn split(arguments: &[String], takes_filter: bool) -> Self {
        let is_own = |option: &Vec<String>| {
            !["--tests", "--cfg"].iter().any(|it| option[0].starts_with(it))
                && Selection::parser().try_get_matches_from(option).is_ok()
        };
        let (options, rest) = options(arguments, takes_filter);
        let (own, others): (Vec<_>, Vec<_>) = options.into_iter().partition(is_own);
        Self { own: own.concat(), others: others.concat(), rest: rest.to_vec() }
    }
}

/// Each option, with its value if that is a word of its own, and what follows them.
///
/// The game's arguments begin at the first word that is no option, but the name of a test can stand among options.
fn options(arguments: &[String], takes_filter: bool) -> (Vec<Vec<String>>, &[String]) {
    let (mut options, mut rest) = (Vec::new(), arguments);
    while let Some(first) = rest.first().filter(|it| *it != "--" && (takes_filter || it.starts_with('-'))) {
        let mut name = first.clone();
        // `-qF` is two options.
        while let [b'-', b'q' | b'v' | b'r', _, ..] = name.as_bytes() {
            options.push(vec![format!("-{}", name.remove(1))]);
        }
        let value;
        (value, rest) = rest[1..].split_at(usize::from(WITH_VALUE.contains(&name.as_str()) && rest.len() > 1));
        options.push([&[name], value].concat());
    }
    (options, rest.strip_prefix(&["--".to_owned()]).unwrap_or(rest))
}

impl Selection {
    fn parser() -> Command {
        Self::augment_args(Command::new("cargo").no_binary_name(true).args_override_self(true))
    }

    /// Those that are only passed on to cargo.
    pub(super) fn flags(&self) -> impl Iterator<Item = &str> {
        self.locked.then_some("--locked").into_iter().chain(self.offline.then_some("--offline"))
    }

    /// Those that find the workspace.
    pub(super) fn for_workspace(&self) -> Vec<String> {
        let mut all = Vec::from_iter(self.flags().map(str::to_owned));
        all.extend(self.manifest.manifest_path.iter().map(|path| format!("--manifest-path={}", path.display())));
        all
    }

    /// Those that say how the packages are built.
    pub(super) fn for_cargo_tree(&self) -> Vec<String> {
        let mut all = self.for_workspace();
        all.extend(self.target.iter().map(|triple| format!("--target={triple}")));
        all.extend(self.features.features.iter().map(|feature| format!("--features={feature}")));
        all.extend(self.features.all_features.then(|| "--all-features".to_owned()));
        all.extend(self.features.no_default_features.then(|| "--no-default-features".to_owned()));
        all
    }

    /// Whether it asks for more than one package.
    pub fn is_plural(&self) -> bool {
        self.workspace.workspace || self.workspace.all || self.workspace.package.len() > 1
    }

    /// All that a build takes.
    pub fn for_cargo(&self) -> Vec<String> {
        let (mut all, workspace) = (self.for_cargo_tree(), &self.workspace);
        all.extend(workspace.package.iter().map(|name| format!("--package={name}")));
        all.extend(workspace.exclude.iter().map(|name| format!("--exclude={name}")));
        all.extend((workspace.workspace || workspace.all).then(|| "--workspace".to_owned()));
        all.extend(self.release.then(|| "--release".to_owned()));
        all
    }

    /// With those of the `passed` options that it has itself.
    pub fn and(&self, passed: &Passed) -> Result<Self> {
        let all = self.for_cargo().into_iter().chain(passed.own.iter().cloned());
        let mut both = Self::from_arg_matches(&Self::parser().try_get_matches_from(all)?)?;
        both.workspace.package.dedup();
        Ok(Self { tests: self.tests, cfg: self.cfg.clone(), ..both })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(words: &str, takes_filter: bool) -> String {
        let words = Vec::from_iter(words.split(' ').map(str::to_owned));
        format!("{:?}", options(&words, takes_filter).0).replace('"', "")
    }

    #[test]
    fn the_programs_arguments_are_told_from_cargos() {
        assert_eq!(split("-p game --bin=x -r level2 -p", false), "[[-p, game], [--bin=x], [-r]]");
        assert_eq!(split("jump -p game -- -p", true), "[[jump], [-p, game]]");
        assert_eq!(split("-qF music -rvFhd level2", false), "[[-q], [-F, music], [-r], [-v], [-Fhd]]");
        assert_eq!(split("--example", false), "[[--example]]");
    }
}
