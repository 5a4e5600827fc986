//! Uses the parts of `attacks`. Its own feature `ice` is on, `fire` is off, and it has no `heavy`.
#![deny(warnings)]

use attacks::melee::Swing;

const BONUS: u32 = 100;

struct Player(Vec<(u32, &'static str)>);

impl attacks::rules::Victim for Player {
    fn suffer(&mut self, damage: u32, kind: &'static str) {
        self.0.push((damage, kind));
    }
}

fsm_runtime::state_machine! {
    machine Boss {
        context player: Player;
        clock: ticks;
        inputs { Again }

        state Slam: Swing(DAMAGE: crate::BONUS) {
            on done => Sweep;
            #[cfg(feature = "shortcut")]
            in WindUp { on Again => Burn; }
        }
        state Sweep: attacks::melee::Swing(DAMAGE: 5, DELAY: 4, blows: attacks::rules::Blows(10)) {
            #[cfg(feature = "ice")]
            on done => Slam;
            #[cfg(feature = "fire")]
            on done => Nowhere;
        }
    }
}

fn main() {
    let player = &mut Player(Vec::new());
    let mut boss = Boss::start(player);
    boss.update(2, player);
    boss.handle(BossInput::Again, player);
    assert_eq!(boss.state(), BossState::SlamWindUpWait);
    assert_eq!(boss.as_slam().map(|slam| slam.blows.0), Some(1));

    boss.update(2 + 1 + 4, player);
    assert_eq!(boss.state(), BossState::SweepStrike);
    assert_eq!(boss.as_sweep().map(|sweep| sweep.blows.0), Some(11));
    assert_eq!(player.0, [(101, "fire"), (101, "fire"), (6, "fire")]);

    boss.update(1, player);
    assert!(boss.is(BossStateId::Slam));
    assert!("SlamBurn".parse::<BossStateId>().is_ok() && "SlamFreeze".parse::<BossStateId>().is_err());
}
