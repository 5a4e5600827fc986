//! The screens, as a stack: the game covers the title, and a menu covers the game.

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

use crate::Key;
use crate::heroine::{HeroineInput, HeroineStateId};
use crate::world::World;

state_machine! {
    /// Which screen shows. The world moves only in `Playing`, so whatever covers that freezes it.
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub machine Screens {
        context world: World;
        inputs: Key;

        state Title {
            on Confirm => push Playing;
        }
        overlay Playing {
            update(dt) { world.step(dt) }
            exit { world.reset() }

            on Jump do { world.tell_heroine(HeroineInput::Jump) }
            on Down if !world.player.body.grounded do { world.tell_heroine(HeroineInput::Dive) }
            on Fire do { world.tell_heroine(HeroineInput::Fire) }
            on Pause => push Paused;
            on update if world.is_won() => push Won;
            on update if world.player.machine.is(HeroineStateId::Dead) => push Lost;
        }
        overlay Paused {
            on Pause | Confirm => pop;
            on Quit => Title;
        }
        overlay Won { on Confirm => Title; }
        overlay Lost {
            on Confirm if world.checkpoint().is_some() => pop do { world.retry() }
            on Confirm | Quit => Title;
        }

        assert reachable Title;
        assert never from Title to Paused;
    }
}
