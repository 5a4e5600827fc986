//! `random`, `best`, `stay` and `cooldown` are keywords only where a name cannot stand.

use fsm_runtime::{Outcome, state_machine};

#[test]
#[allow(non_camel_case_types)]
fn they_can_name_states_and_inputs() {
    state_machine! {
        machine Words {
            inputs { random, best, stay, cooldown }
            initial cooldown;
            state random(n: u8) { on best => best do {} }
            state best { on stay => stay; }
            state stay { on cooldown in stay => cooldown raise random; }
            state cooldown { on random => random(n: 3); }
            assert never from stay to best;
        }
    }

    let mut words = Words::start();
    let states = [WordsInput::random, WordsInput::best, WordsInput::stay, WordsInput::cooldown].map(|input| {
        words.handle(input);
        words.state()
    });
    assert_eq!(states, [WordsState::random, WordsState::best, WordsState::stay, WordsState::random]);
}

#[test]
fn they_can_name_a_context_fields_bindings_and_functions() {
    fn random(limit: u32) -> u32 {
        limit - 1
    }
    state_machine! {
        machine Scores(cooldown: u32 = 2) {
            context best: u32;
            clock: ticks;
            inputs { Score(u32) }
            state Stay { on Score(stay) if stay > *best => Cooldown(stay, random: random(stay)) do { *best = stay } }
            state Cooldown(stay: u32, random: u32) {
                lock scores.cooldown;
                after cooldown.stay + cooldown.random => Stay;
            }
        }
    }

    let best = &mut 1;
    let mut scores = Scores::start(best);
    assert_eq!(scores.handle(ScoresInput::Score(4), best), Outcome::Changed);
    assert_eq!((*best, scores.time_left(ScoresState::Cooldown)), (4, Some(7)));
}

#[test]
fn a_machine_without_the_features_leaves_their_names_free() {
    state_machine! {
        machine Plain {
            clock: ticks;
            state On { after 1 => Off do { let raise = self::one(); assert_eq!(raise, 1) } }
            final Off;
        }
    }
    impl Plain {
        fn cooldown_left(&self) -> u8 {
            1
        }
        fn time_in(&self) -> u8 {
            2
        }
        fn start_in() -> u8 {
            3
        }
    }

    let mut plain = Plain::start();
    plain.update(1);
    assert_eq!([plain.cooldown_left(), plain.time_in(), Plain::start_in()], [1, 2, 3]);
}

fn one() -> u8 {
    1
}
