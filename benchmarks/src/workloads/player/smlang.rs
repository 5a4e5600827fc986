//! The player in smlang, which declares an input type of its own.

use super::{Action::*, Counts};
use crate::variant::{SMLANG, Variant, random, replay};

pub const VARIANT: Variant = Variant {
    name: SMLANG,
    size: size_of::<StateMachine<Actions>>(),
    prepare: |len| replay(random(&EVENTS, len), run),
};

const EVENTS: [Events; 6] =
    [Events::OpenClose, Events::CdDetected, Events::Play, Events::Stop, Events::Pause, Events::EndPause];

smlang::statemachine! {
    temporary_context: &mut Counts,
    derive_events: [Clone, Copy],
    transitions: {
        *Empty + OpenClose / open_drawer = Open,
        Empty + CdDetected / store_cd_info = Stopped,
        Open + OpenClose / close_drawer = Empty,
        Stopped + Play / start_playback = Playing,
        Stopped + OpenClose / open_drawer = Open,
        Stopped + Stop / stop_again = Stopped,
        Playing + Pause / pause_playback = Paused,
        Playing + Stop / stop_playback = Stopped,
        Playing + OpenClose / stop_and_open = Open,
        Paused + EndPause / resume_playback = Playing,
        Paused + Stop / stop_playback = Stopped,
        Paused + OpenClose / stop_and_open = Open,
    }
}

struct Actions;

macro_rules! actions {
    ($($name:ident: $action:ident,)*) => {$(
        #[inline]
        fn $name(&mut self, counts: &mut Counts) -> Result<(), ()> {
            counts.count($action);
            Ok(())
        }
    )*};
}

impl StateMachineContext for Actions {
    actions! {
        open_drawer: OpenDrawer,
        close_drawer: CloseDrawer,
        store_cd_info: StoreCdInfo,
        start_playback: StartPlayback,
        stop_playback: StopPlayback,
        pause_playback: PausePlayback,
        resume_playback: ResumePlayback,
        stop_and_open: StopAndOpen,
        stop_again: StopAgain,
    }
}

fn run(inputs: &[Events]) -> u64 {
    let mut counts = Counts::default();
    let mut player = StateMachine::new(Actions);
    for &input in inputs {
        let _ = player.process_event(&mut counts, input);
    }
    counts.checksum()
}
