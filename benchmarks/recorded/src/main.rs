//! A game of 100 soldiers at 60 Hz. Its argument says what it does, and `FSM_RECORD` whether it records.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use fastrand::Rng;

const FRAME: Duration = Duration::from_nanos(16_666_667);

fsm_runtime::state_machine! {
    machine Soldier(round: u32 = 0, position: f32 = 0.0) {
        context sees_enemy: bool;
        #[derive(Debug, Clone, Copy)]
        inputs { Jump, Land, Fire, Hit(u8), Round }
        on Round do { soldier.round += 1 }

        region Body {
            state Alive(wounds: u32 = 0) {
                update(dt) { soldier.position += dt.as_secs_f32() }
                on Hit(damage) => Reeling do { alive.wounds += u32::from(damage) }

                state Walking { on Jump => Jumping; on update if *sees_enemy => Aiming; }
                state Aiming { on update if !*sees_enemy => Walking; }
                state Jumping { defer Jump for 150ms; on Land => Walking; after 700ms => Walking; }
                state Reeling { lock 200ms; after 300ms => Walking; }
            }
        }
        region Gun {
            state Ready { on Fire in !Reeling => Firing; }
            state Firing { cooldown 400ms; after 100ms => Ready; }
        }
    }
}

struct Army(Vec<Soldier>, Rng);

impl Army {
    fn new(size: usize) -> Self {
        Self((0..size).map(|_| Soldier::start(&mut false)).collect(), Rng::with_seed(1))
    }

    /// Each soldier gets an input in one of so many frames.
    fn frame(&mut self, frames_per_input: u32) {
        let Self(soldiers, rng) = self;
        for soldier in soldiers {
            if rng.u32(..frames_per_input) == 0 {
                let inputs =
                    [SoldierInput::Jump, SoldierInput::Land, SoldierInput::Fire, SoldierInput::Hit(rng.u8(..))];
                soldier.handle(inputs[rng.usize(..4)], &mut false);
            }
            soldier.update(FRAME, &mut false);
        }
    }
}

/// Sleeps between frames as a game does, so that the caches are as cold. Returns the mean time of a frame's work.
fn paced(frames: u32, mut work: impl FnMut(u32)) -> Duration {
    let times = (0..frames).map(|frame| {
        let start = Instant::now();
        work(frame);
        let time = start.elapsed();
        std::thread::sleep(FRAME.saturating_sub(time));
        time
    });
    times.sum::<Duration>() / frames
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("million") => {
            let mut army = Army::new(1);
            (0..1_000_000).for_each(|_| army.frame(3));
        }
        Some("live") => {
            let mut army = Army::new(100);
            paced(900, |frame| {
                army.frame(30);
                if frame % 13 == 0 {
                    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
                    army.0[0].handle(SoldierInput::Round, &mut false);
                    println!("{}", now.as_millis());
                }
            });
        }
        frames_per_input => {
            let (mut army, rate) = (Army::new(100), frames_per_input.and_then(|it| it.parse().ok()).unwrap_or(1));
            println!("{}", 100.0 * paced(300, |_| army.frame(rate)).div_duration_f64(FRAME));
        }
    }
}
