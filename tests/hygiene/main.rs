//! The macro works wherever a user puts it, whatever the names around it, and raises no warning.

mod fragments;
mod names;
mod places;
mod strict_crate;
