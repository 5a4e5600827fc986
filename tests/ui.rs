//! Every message of the macro, as rustc shows it.
//!
//! After changing one, run `TRYBUILD=overwrite cargo test --test ui`, and read the diff.

#[path = "ui/sound/mod.rs"]
pub mod sound;

#[test]
fn messages() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
