//! A crowd of sentries in Bevy's ECS, each with a state machine as a component.
//!
//! [`sentry`] holds the chart and its context, and [`systems`] ties them to the ECS.

pub mod sentry;
pub mod systems;
