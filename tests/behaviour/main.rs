//! Hand-made cases for the Rust inside a chart, and for the generated API.
#![allow(clippy::ptr_arg, reason = "generated methods take the context as it is declared, here often a `Vec`")]

mod api;
mod claims;
mod contexts;
mod crowds;
mod data;
mod limits;
mod patterns;
mod saves;
mod snapshots;
mod stack;
mod time;
mod tracing;
mod typestate;
