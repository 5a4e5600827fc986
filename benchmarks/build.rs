//! Writes the rings and the tree that run as workloads.

use rings::{Ring, Tree};
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let ring = Ring { states: 200, timed: false };
    let entity = Ring { states: 20, timed: true };
    let tree = Tree::random(36, 1);
    for (name, source) in [
        ("ring_hand", rings::hand(ring)),
        ("ring_ours", rings::ours(ring)),
        ("ring_statig", rings::statig(ring)),
        ("tree_hand", tree.hand()),
        ("tree_ours", tree.ours()),
        ("crowd_hand", rings::hand(entity)),
        ("crowd_ours", rings::ours(entity)),
        ("crowd_statig", rings::statig(entity)),
        ("crowd_smlang", rings::smlang(entity)),
        ("crowd_boxed", rings::boxed(entity)),
        ("crowd_by_name", rings::by_name(entity)),
    ] {
        fs::write(out.join(name).with_extension("rs"), source)?;
    }
    Ok(())
}
