//! Builds the sources in `strict` and `two_crates` as packages of their own, with the dependency renamed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Writes a package's manifest, and returns its folder.
fn package(folder: &str, manifest: &str) -> PathBuf {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    // The same versions as the workspace's, which are therefore at hand offline.
    fs::copy(in_repository("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    package
}

/// Returns what cargo printed, if it failed.
fn cargo(arguments: &[&str], package: &Path) -> Result<(), String> {
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .args(["--offline", "--quiet", "--manifest-path"])
        .arg(package.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// Lints a file of `strict`. `features` are the runtime's, as TOML.
fn check(file: &str, edition: &str, features: &str) -> Result<(), String> {
    let (source, runtime) = (in_repository(&format!("tests/hygiene/strict/{file}.rs")), in_repository("fsm-runtime"));
    let manifest = format!(
        r#"
        workspace = {{}}
        package = {{ name = "strict-{file}-{edition}", edition = "{edition}" }}
        lib = {{ path = {source:?} }}
        features = {{ default = ["on"], on = [], off = [] }}

        [dependencies]
        charts = {{ package = "fsm-runtime", path = {runtime:?}, features = {features} }}
        serde = {{ version = "1", default-features = false, features = ["derive"] }}
        "#
    );
    let has_clippy = Command::new(env!("CARGO")).args(["clippy", "--version"]).output().unwrap().status.success();
    cargo(&[if has_clippy { "clippy" } else { "check" }], &package(&format!("strict-{file}-{edition}"), &manifest))
}

/// `lib.rs` is `no_std`, and denies every warning.
fn assert_quiet(edition: &str) {
    check("lib", edition, r#"["serde"]"#).unwrap_or_else(|errors| panic!("{errors}"));
}

#[test]
fn has_no_warning_in_edition_2021() {
    assert_quiet("2021");
}

#[test]
fn has_no_warning_in_edition_2024() {
    assert_quiet("2024");
}

#[test]
fn saving_without_the_feature_is_an_error_on_each_derive() {
    let errors = check("saved", "2024", "[]").unwrap_err();
    assert_eq!(errors.matches("saving needs the runtime's `serde` feature").count(), 2, "{errors}");
    assert!(errors.contains("due to 2 previous errors"), "{errors}");
}

/// Both crates deny every warning, and the game asserts what the parts do.
#[test]
fn a_part_works_from_another_crate_and_takes_its_claim_along() {
    let [attacks, game] = ["attacks", "game"].map(|name| in_repository(&format!("tests/hygiene/two_crates/{name}.rs")));
    let runtime = in_repository("fsm-runtime");
    let attacks = format!(
        r#"
        package = {{ name = "attacks", edition = "2021" }}
        lib = {{ path = {attacks:?} }}
        features = {{ fire = [], heavy = [], ice = [] }}
        dependencies.charts = {{ package = "fsm-runtime", path = {runtime:?} }}
        "#
    );
    let game = format!(
        r#"
        workspace = {{}}
        package = {{ name = "game", edition = "2024" }}
        bin = [{{ name = "game", path = {game:?} }}]
        features = {{ default = ["ice"], fire = [], ice = [], shortcut = [] }}

        [dependencies]
        attacks = {{ path = "attacks", features = ["fire", "heavy"] }}
        fsm-runtime = {{ path = {runtime:?} }}
        "#
    );
    package("two-crates/attacks", &attacks);
    let game = package("two-crates", &game);
    cargo(&["run"], &game).unwrap_or_else(|errors| panic!("{errors}"));

    let errors = cargo(&["build", "--features=shortcut"], &game).unwrap_err();
    assert!(errors.contains("in the part `Swing`, which `Slam` uses: this claim fails"), "{errors}");
    assert!(errors.contains("due to 1 previous error"), "{errors}");
}
