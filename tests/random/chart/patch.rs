//! A chart before and after some edits.

use super::{Chart, Id};

#[derive(Debug, Clone)]
pub struct Patch {
    pub old: Chart,
    pub new: Chart,
    /// Each with the name of the state that it was made to.
    pub edits: Vec<(Edit, String)>,
    /// By state of the old chart.
    pub fates: Vec<Fate>,
}

/// What has become of a state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    /// It has its name still, wherever it stands.
    Kept(Id),
    /// This state names it in a `was`.
    Replaced(Id),
    /// It is `removed`, or lay inside a state that is or that has been replaced.
    Dropped,
    /// It is gone or renamed, and the chart does not say so.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Edit {
    Rename,
    RenameSilently,
    Merge,
    Move,
    MoveRemembered,
    Wrap,
    GainChildren,
    GainRegion,
    RemoveRegion,
    RemoveOverlay,
    RemoveSilently,
    AddField,
    AddRequiredField,
    RemoveField,
    RenameField,
    AddTimer,
    RemoveTimer,
    RetargetTimer,
    TuneTimer,
    AddLock,
    ChangeLock,
    AddCooldown,
    ChangeCooldown,
    AddDefer,
    RemoveDefer,
    TuneDefer,
    ChangeHistory,
    LowerStack,
}

impl Edit {
    /// Each with what a census calls it.
    pub const ALL: [(Self, &str); 28] = [
        (Self::Rename, "a renaming with `was`"),
        (Self::AddField, "an added field"),
        (Self::GainRegion, "an added region"),
        (Self::RemoveTimer, "a removed timer"),
        (Self::RemoveOverlay, "an overlay that is `removed`"),
        (Self::ChangeLock, "a lock that is tuned or removed"),
        (Self::RenameSilently, "a renaming without `was`"),
        (Self::TuneDefer, "a `defer` with another time"),
        (Self::AddLock, "an added lock"),
        (Self::Move, "a move"),
        (Self::RetargetTimer, "a timer with another target"),
        (Self::RemoveField, "a removed field"),
        (Self::GainChildren, "first children"),
        (Self::ChangeHistory, "a changed history"),
        (Self::RemoveRegion, "a region that is `removed`"),
        (Self::AddRequiredField, "an added field without a default"),
        (Self::AddTimer, "an added timer"),
        (Self::RemoveDefer, "a removed `defer`"),
        (Self::Merge, "a merge"),
        (Self::ChangeCooldown, "a cooldown that is tuned or removed"),
        (Self::RenameField, "a renamed field"),
        (Self::AddCooldown, "an added cooldown"),
        (Self::Wrap, "a new parent"),
        (Self::TuneTimer, "a timer with another time"),
        (Self::RemoveSilently, "a removal without `removed`"),
        (Self::AddDefer, "an added `defer`"),
        (Self::MoveRemembered, "a move of a remembered state"),
        (Self::LowerStack, "a lowered `stack`"),
    ];
}

impl Fate {
    pub fn heir(self) -> Option<Id> {
        match self {
            Self::Kept(state) | Self::Replaced(state) => Some(state),
            Self::Dropped | Self::Unknown => None,
        }
    }
}
