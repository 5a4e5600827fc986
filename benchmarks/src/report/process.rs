//! Running cargo and valgrind.

use super::Result;
use std::path::{Path, PathBuf};
use std::{env, process::Command};

/// The folder of this package.
pub fn package_dir() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder into which cargo built this program.
pub fn target_dir() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).ok_or("start this program with `cargo run`")?.into())
}

/// Runs cargo on a package.
pub fn cargo(arguments: &[&str], package: &Path, target: &Path) -> Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    output(cargo.args(arguments).arg("--target-dir").arg(target).current_dir(package))
}

/// Runs a command that must succeed, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
