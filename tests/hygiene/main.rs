//! The macro works wherever a user puts it, whatever the names around it, and raises no warning.

mod foreign_macro;
mod fragments;
mod names;
mod packages;
mod places;
mod quiet;
mod recursion;
#[path = "../support/mod.rs"]
mod support;
