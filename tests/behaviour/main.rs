//! Hand-made cases for the Rust inside a chart, and for the generated API.

mod api;
mod borrowing;
mod choosing;
mod claims;
mod code;
mod constants;
mod contexts;
mod crowds;
mod data;
mod debug;
mod frames;
mod limits;
mod patterns;
mod regions;
mod reuse;
mod saves;
mod scopes;
mod snapshots;
mod stack;
mod time;
mod tracing;
mod typestate;
