//! A crowd of sentries in Bevy's ECS, each with a state machine as a component.
//!
//! [`sentry`] holds the chart and its context. [`plugin`] is all that it takes to run them.

pub mod sentry;

use core::time::Duration;

use bevy_app::prelude::*;
use fsm_bevy::prelude::*;
use sentry::{Alarmed, Asleep, Sentry, SentryState, Watching};

/// The time that one update of the app covers. A game would ask `Res<Time>`.
pub const FRAME: Duration = Duration::from_millis(100);

/// Lets the app have sentries.
pub fn plugin(app: &mut App) {
    app.add_plugins(
        BrainPlugin::<Sentry>::new()
            .mark::<Asleep>(SentryState::Asleep)
            .mark::<Watching>(SentryState::Watching)
            .mark::<Alarmed>(SentryState::Alarmed),
    );
    app.add_systems(Update, |mut sentries: Brains<Sentry>| sentries.update(FRAME));
}
