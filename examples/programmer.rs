//! An agent that gets no inputs: each frame it looks at its world and takes one step.
//!
//! ```text
//! cargo run --example programmer -- 42
//! ```

mod cli;

use std::process::ExitCode;

use fsm_runtime::state_machine;

const TIRED: u32 = 3;

state_machine! {
    machine Programmer {
        context desk: Desk<'_>;
        clock: ticks;
        trace(event) { desk.log.push(event) }

        state Resting(inspired: bool = false) {
            enter { desk.fatigue = 0 }
            // A guard only reads, so the hook rolls the die.
            update(_frames) { resting.inspired = desk.rng.u32(0..10) == 0 }
            on update if resting.inspired => WritingArticle;
            on update => WritingCode;
        }
        state Working {
            update(frames) { desk.fatigue += frames }
            on update if desk.fatigue >= TIRED => Resting;

            state WritingCode;
            state WritingArticle;
        }
    }
}

struct Desk<'a> {
    fatigue: u32,
    rng: fastrand::Rng,
    log: &'a mut cli::Log<ProgrammerStateId>,
}

/// The programmer's state after each frame, without end.
fn career(seed: u64, log: &mut cli::Log<ProgrammerStateId>) -> impl Iterator<Item = ProgrammerState> {
    let mut desk = Desk { fatigue: 0, rng: fastrand::Rng::with_seed(seed), log };
    let mut programmer = Programmer::start(&mut desk);
    std::iter::repeat_with(move || {
        programmer.update(1, &mut desk);
        programmer.state()
    })
}

fn main() -> ExitCode {
    let help = "Runs an agent for 40 frames.\n\nUsage: programmer [OPTIONS] [SEED]";
    cli::run::<Programmer>(help, "7", |words, log| {
        let seed = words.join(" ");
        let seed = seed.parse().map_err(|_| format!("`{seed}` is not a seed; give one whole number"))?;
        for (frame, state) in (1..=40).zip(career(seed, log)) {
            println!("frame {frame:>2}  {state:?}");
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::ProgrammerState::{Resting, WritingArticle};
    use super::*;

    fn frames(seed: u64, count: usize) -> Vec<ProgrammerState> {
        career(seed, &mut cli::Log::new()).take(count).collect()
    }

    #[test]
    fn it_works_at_one_thing_until_tired_and_rests_for_a_frame() {
        for day in frames(1, 400).chunks(4) {
            assert_ne!(day[0], Resting);
            assert_eq!(day, [day[0], day[0], day[0], Resting]);
        }
    }

    #[test]
    fn one_task_in_ten_is_an_article() {
        let articles = frames(1, 40_000).chunks(4).filter(|day| day[0] == WritingArticle).count();
        assert!((900..1100).contains(&articles), "{articles} of 10,000");
    }

    #[test]
    fn the_seed_decides_the_career() {
        assert_eq!(frames(1, 400), frames(1, 400));
        assert_ne!(frames(1, 400), frames(2, 400));
    }
}
