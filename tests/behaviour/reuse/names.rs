//! States that share a name, and the paths to them.

use fsm_runtime::state_machine;

state_machine! {
    #[fsm(typestate)]
    machine Ant {
        context log: Vec<String>;
        inputs { Go, Deep, Top, Back, Recall }
        state Walk(steps: u8 = 1) {
            on Go => Scout;
            on Deep => Carry::Fast;
            on Recall => history Carry else Rest;
            on Top => Walk;
        }
        state Scout {
            initial Rest;
            on Top => Ant::Walk;
            state Walk(steps: u8 = 2) { exit { log.push(format!("scout {}", walk.steps)) } on Go => Rest; }
            state Rest { on Go => Walk; }
        }
        state Carry {
            on Back if log.is_empty() => Scout::Walk(steps: 7);
            state Walk(steps: u8 = 3) {
                enter;
                state Slow { on Go => Fast; }
                state Fast { on Go in !Scout::Walk => Rest do { log.push(format!("carry {}", walk.steps)) } }
            }
            state Rest { on Go => Walk; on Top => Ant::Walk; }
        }
        assert never Scout::Walk & Carry::Walk;
    }
}

impl AntHooks for Vec<String> {
    fn enter_carry_walk(&mut self, walk: &mut AntCarryWalk) {
        walk.steps += 1;
    }
}

fn after(inputs: impl IntoIterator<Item = AntInput>) -> (Ant, Vec<String>) {
    let mut log = Vec::new();
    let mut ant = Ant::start(&mut log);
    inputs.into_iter().for_each(|input| _ = ant.handle(input, &mut log));
    (ant, log)
}

#[test]
fn a_shared_name_takes_its_parents_in_rust() {
    let names: Vec<_> = AntStateId::ALL.iter().map(|state| state.name()).collect();
    assert_eq!(names, ["Walk", "Scout", "ScoutWalk", "ScoutRest", "Carry", "CarryWalk", "Slow", "Fast", "CarryRest"]);
    assert_eq!("CarryRest".parse(), Ok(AntStateId::CarryRest));
    assert!(after([AntInput::Go]).0.in_scout_rest().is_some());
}

#[test]
fn a_bare_name_means_the_nearest_and_a_child_wins() {
    use AntInput::{Go, Recall, Top};
    assert_eq!(after([Top]).0.state(), AntState::Walk);
    assert_eq!(after([Go]).0.state(), AntState::ScoutRest);
    assert_eq!(after([Go, Go]).0.state(), AntState::ScoutWalk);
    assert_eq!(after([Go, Top]).0.state(), AntState::Walk);
    assert_eq!(after([Recall]).0.state(), AntState::CarryRest);
}

#[test]
fn data_keeps_the_short_name() {
    use AntInput::{Back, Deep, Go};
    assert_eq!(after([Deep, Go]).1, ["carry 4"]);
    assert_eq!(after([Deep, Back, Go]).1, ["scout 7"]);
    assert_eq!(after([Deep, Back]).0.as_scout_walk().map(|walk| walk.steps), Some(7));
}

#[test]
fn a_macro_can_pass_a_path() {
    macro_rules! going_to {
        ($target:path) => {
            state_machine! {
                #[fsm(allow(warnings))]
                machine M { state A { always in !$target => $target; state X; } state B { state Y; state X; } }
            }
        };
    }
    going_to!(B::X);
    assert_eq!(M::start().state(), MState::BX);
}
