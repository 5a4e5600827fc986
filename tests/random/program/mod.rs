//! The fixed part of the program into which charts are compiled. It includes this folder as it stands.

#[allow(dead_code, reason = "only the compiled program calls its functions")]
pub mod loader;
pub mod payloads;
#[allow(dead_code, reason = "only the compiled program calls it; it is named here so that it is linted")]
pub mod player;
pub mod protocol;
