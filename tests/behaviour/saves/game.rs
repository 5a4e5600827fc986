//! The machine of the files in `tests/fixtures`. It has every feature that a save records, and must not change.

use std::time::Duration;

use fsm_runtime::state_machine;
use serde::{Deserialize, Serialize};

state_machine! {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    pub machine Game(player: String = "Zoë".into()) {
        context hooks: u32;
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        inputs { Jump, Land, Say(String), Aim { x: i8 }, Menu, Back, Travel, Swap }
        enter { *hooks += 1 }
        every 60s do { *hooks += 1 }

        region World {
            state Town {
                on Travel => history Cave;
                state Street { on Jump => Shop; }
                state Shop { state Door { on Jump => Counter; } state Counter; }
            }
            state Cave(depth: u8 = 1) {
                stack 2;
                on Travel => deep history Town;
                on Menu => push Options(row: 1);
                state Standing { on Jump => Jumping(speed: -4); }
                state Jumping(speed: i32 = 0) {
                    enter { *hooks += 1 }
                    pause { *hooks += 1 }
                    lock 300ms;
                    defer Jump for 2s;
                    defer Say(_);
                    after 10ms do { cave.depth += 1 }
                    after 20ms if jumping.speed > 0 => Standing;
                    after Duration::from_secs(cave.depth.into()) => Standing;
                    every 40ms do { jumping.speed -= 1 }
                    force on Menu => push Options(row: 0);
                    on Land => Standing;
                }
                overlay Options(row: u8) {
                    on Back => pop;
                    defer Aim { .. } for Duration::from_secs(options.row.into());
                    state Sound { on Land => Video; }
                    state Video { after 5s => Sound; }
                }
            }
        }
        region Hands {
            state Sword { on Swap => Bow; }
            state Bow { on Swap => Sword; }
        }
    }
}

/// Calls `visit` after each step of a short game.
pub fn play(mut visit: impl FnMut(&Game)) -> Game {
    use GameInput::*;
    let mut game = Game::start(&mut 0);
    let script =
        [Jump, Jump, Travel, Travel, Travel, Jump, Swap, Say("hi".into()), Jump, Menu, Land, Menu, Aim { x: -3 }];
    for input in script {
        game.handle(input, &mut 0);
        visit(&game);
        game.update(Duration::from_millis(25), &mut 0);
        visit(&game);
    }
    game
}

/// A moment with history, two overlays, three kept inputs, and timers that run, wait and are spent.
pub fn busiest() -> Game {
    play(|_| {})
}
