//! The player in the State pattern. The states are empty, so their boxes allocate nothing.

use super::{Action::*, Counts, Input, inputs};
use crate::variant::{BOXED, Variant, replay};

pub const VARIANT: Variant =
    Variant { name: BOXED, size: size_of::<Box<dyn State>>(), prepare: |len| replay(inputs(len), run) };

trait State {
    fn handle(&self, input: Input, counts: &mut Counts) -> Option<Box<dyn State>>;
}

macro_rules! states {
    ($($state:ident { $($input:ident / $action:ident => $target:ident),* })*) => {$(
        struct $state;

        impl State for $state {
            fn handle(&self, input: Input, counts: &mut Counts) -> Option<Box<dyn State>> {
                match input {
                    $(Input::$input => {
                        counts.count($action);
                        Some(Box::new($target))
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

states! {
    Empty { OpenClose / OpenDrawer => Open, CdDetected / StoreCdInfo => Stopped }
    Open { OpenClose / CloseDrawer => Empty }
    Stopped { Play / StartPlayback => Playing, OpenClose / OpenDrawer => Open, Stop / StopAgain => Stopped }
    Playing { Pause / PausePlayback => Paused, Stop / StopPlayback => Stopped, OpenClose / StopAndOpen => Open }
    Paused { EndPause / ResumePlayback => Playing, Stop / StopPlayback => Stopped, OpenClose / StopAndOpen => Open }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut state: Box<dyn State> = Box::new(Empty);
    for &input in inputs {
        if let Some(next) = state.handle(input, &mut counts) {
            state = next;
        }
    }
    counts.checksum()
}
