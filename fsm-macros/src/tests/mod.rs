//! Tests of the whole pipeline.

mod snapshots;
