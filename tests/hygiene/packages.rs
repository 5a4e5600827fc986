//! Builds the sources in `strict` as packages of their own, with the dependency renamed.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Returns what cargo printed, if the build failed. `features` are the runtime's, as TOML.
fn check(file: &str, edition: &str, features: &str) -> Result<(), String> {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let (source, runtime) = (root.join(format!("tests/hygiene/strict/{file}.rs")), root.join("fsm-runtime"));
    let manifest = format!(
        r#"
        workspace = {{}}
        package = {{ name = "strict-{file}-{edition}", edition = "{edition}" }}
        lib = {{ path = {source:?} }}

        [dependencies]
        charts = {{ package = "fsm-runtime", path = {runtime:?}, features = {features} }}
        serde = {{ version = "1", default-features = false, features = ["derive"] }}
        "#
    );
    let package = scratch.join(format!("strict-{file}-{edition}"));
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    // The same versions as the workspace's, which are therefore at hand offline.
    fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();

    let has_clippy = Command::new(env!("CARGO")).args(["clippy", "--version"]).output().unwrap().status.success();
    let output = Command::new(env!("CARGO"))
        .args([if has_clippy { "clippy" } else { "check" }, "--offline", "--quiet", "--manifest-path"])
        .arg(package.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(scratch.parent().unwrap())
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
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
