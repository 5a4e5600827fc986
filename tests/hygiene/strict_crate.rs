//! Builds `strict/lib.rs` as a package of its own: `no_std`, with the dependency renamed and every warning denied.

use std::fs;
use std::path::Path;
use std::process::Command;

fn check(edition: &str) {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let (source, runtime) = (root.join("tests/hygiene/strict/lib.rs"), root.join("fsm-runtime"));
    let manifest = format!(
        r#"
        workspace = {{}}
        package = {{ name = "strict-{edition}", edition = "{edition}" }}
        lib = {{ path = {source:?} }}

        [dependencies]
        charts = {{ package = "fsm-runtime", path = {runtime:?}, features = ["serde"] }}
        serde = {{ version = "1", default-features = false, features = ["derive"] }}
        "#
    );
    let package = scratch.join(format!("strict-{edition}"));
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
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn has_no_warning_in_edition_2021() {
    check("2021");
}

#[test]
fn has_no_warning_in_edition_2024() {
    check("2024");
}
