//! The workloads, each written once for every library that is compared.

pub mod variant;
mod workloads;

pub use variant::{Trial, Variant};
pub use workloads::{WORKLOADS, Workload};
