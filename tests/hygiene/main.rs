//! The macro works wherever a user puts it, whatever the names around it, and raises no warning.
#![allow(clippy::ptr_arg, reason = "generated methods take the context as it is declared, here often a `Vec`")]

mod fragments;
mod names;
mod places;
