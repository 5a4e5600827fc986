//! What a rule exits and enters, and in what order.

use fsm_runtime::{Trace, state_machine};

/// Notes an entry as `+State`, and an exit as `-State`.
fn note<Id: std::fmt::Display>(log: &mut Vec<String>, event: Trace<Id>) {
    match event {
        Trace::Entered(state) => log.push(format!("+{state}")),
        Trace::Exited(state) => log.push(format!("-{state}")),
        _ => {}
    }
}

/// Defines a function that starts a machine, sends it inputs, and returns what the last of them logged.
macro_rules! player {
    ($function:ident, $machine:ty, $input:ty) => {
        fn $function(inputs: impl IntoIterator<Item = $input>) -> String {
            let mut log = Vec::new();
            let mut machine = <$machine>::start(&mut log);
            for input in inputs {
                log.clear();
                machine.handle(input, &mut log);
            }
            log.join(" ")
        }
    };
}

state_machine! {
    machine Tree {
        context log: Vec<String>;
        inputs { Inwards, ReenterInwards, Itself, Sibling, ReenterSibling, Ancestor, Cousin, Away, Stay }
        trace(event) { note(log, event) }

        state Trunk {
            state Branch {
                on Inwards => Leaf;
                on ReenterInwards => reenter Bud;
                state Leaf {
                    on Itself => Leaf;
                    on Sibling => Bud;
                    on ReenterSibling => reenter Bud;
                    on Ancestor => Branch;
                    on Cousin => Fruit;
                    on Away => Ground;
                    on Stay do { log.push("do".to_owned()) }
                }
                state Bud;
            }
            #[fsm(allow(warnings))]
            state Bough { state Blossom; state Fruit; }
        }
        final Ground;
    }
}
player!(tree, Tree, TreeInput);

#[test]
fn a_rule_to_a_descendant_leaves_its_source_standing() {
    assert_eq!(tree([TreeInput::Inwards]), "-Leaf +Leaf");
    assert_eq!(tree([TreeInput::Sibling, TreeInput::Inwards]), "-Bud +Leaf");
}

#[test]
fn reenter_restarts_the_source() {
    assert_eq!(tree([TreeInput::ReenterInwards]), "-Leaf -Branch +Branch +Bud");
}

#[test]
fn reenter_changes_nothing_where_the_source_is_exited_anyway() {
    assert_eq!(tree([TreeInput::ReenterSibling]), "-Leaf +Bud");
}

#[test]
fn a_rule_to_its_own_state_or_an_ancestor_restarts_that() {
    assert_eq!(tree([TreeInput::Itself]), "-Leaf +Leaf");
    assert_eq!(tree([TreeInput::Ancestor]), "-Leaf -Branch +Branch +Leaf");
}

#[test]
fn any_other_rule_leaves_the_nearest_state_around_both_ends_standing() {
    assert_eq!(tree([TreeInput::Sibling]), "-Leaf +Bud");
    assert_eq!(tree([TreeInput::Cousin]), "-Leaf -Branch +Bough +Fruit");
    assert_eq!(tree([TreeInput::Away]), "-Leaf -Branch -Trunk +Ground");
}

#[test]
fn a_rule_without_a_target_exits_nothing() {
    assert_eq!(tree([TreeInput::Stay]), "do");
}

state_machine! {
    machine Mech {
        context log: Vec<String>;
        inputs { Steer, Reboot, Across, Whole, Within, Recall }
        trace(event) { note(log, event) }

        state On {
            on Steer => Walk;
            on Reboot => reenter Walk;
            region Legs {
                state Stand { on Across => reenter Aim; on Whole => On; on Within => Walk; }
                state Walk { on Recall => reenter history Legs; }
            }
            region Arms { state Rest; state Aim; }
        }
    }
}
player!(mech, Mech, MechInput);

#[test]
fn a_rule_into_one_region_leaves_the_others_alone() {
    assert_eq!(mech([MechInput::Steer]), "-Stand +Walk");
    assert_eq!(mech([MechInput::Within]), "-Stand +Walk");
}

#[test]
fn a_rule_that_leaves_its_region_restarts_the_parallel_state() {
    let exits = "-Rest -Arms -Stand -Legs -On";
    assert_eq!(mech([MechInput::Across]), format!("{exits} +On +Legs +Stand +Arms +Aim"));
    assert_eq!(mech([MechInput::Whole]), format!("{exits} +On +Legs +Stand +Arms +Rest"));
    assert_eq!(mech([MechInput::Reboot]), format!("{exits} +On +Legs +Walk +Arms +Rest"));
}

#[test]
fn a_regions_history_counts_as_its_parallel_state_and_the_other_regions_start_afresh() {
    let log = mech([MechInput::Across, MechInput::Steer, MechInput::Recall]);
    assert_eq!(log, "-Aim -Arms -Walk -Legs -On +On +Legs +Walk +Arms +Rest");
}

state_machine! {
    machine Reader {
        context log: Vec<String>;
        inputs { Turn, Close, Open, Shallow, Deep, OrElse, Blink }
        trace(event) { note(log, event) }

        state Shut {
            on Open => Book;
            on Shallow => history Book;
            on Deep => deep history Book;
            on OrElse => history Book else Verso;
        }
        state Book {
            on Close => Shut;
            on Blink => deep history Book;
            state Cover { on Turn => Pages; }
            state Pages { state Recto { on Turn => Verso; } state Verso; }
        }
    }
}
player!(reader, Reader, ReaderInput);

#[test]
fn history_returns_to_the_child_and_deep_history_all_the_way() {
    use ReaderInput::*;
    assert_eq!(reader([Open, Turn, Turn, Close, Shallow]), "-Shut +Book +Pages +Recto");
    assert_eq!(reader([Open, Turn, Turn, Close, Deep]), "-Shut +Book +Pages +Verso");
    assert_eq!(reader([Open, Turn, Turn, Close, Open]), "-Shut +Book +Cover");
}

#[test]
fn else_counts_only_before_the_first_exit() {
    use ReaderInput::*;
    assert_eq!(reader([Deep]), "-Shut +Book +Cover");
    assert_eq!(reader([OrElse]), "-Shut +Book +Pages +Verso");
    assert_eq!(reader([Open, Close, OrElse]), "-Shut +Book +Cover");
}

#[test]
fn history_is_read_after_the_rules_own_exits() {
    use ReaderInput::*;
    assert_eq!(reader([Open, Close, Open, Turn, Turn, Blink]), "-Verso -Pages -Book +Book +Pages +Verso");
}

#[test]
fn exit_hooks_run_outwards_from_the_last_region_and_enter_hooks_inwards_from_the_first() {
    state_machine! {
        machine Stage {
            context log: Vec<&'static str>;
            inputs { Again }
            state Act {
                enter { log.push("+Act") }
                exit { log.push("-Act") }
                on Again => Act do { log.push("do") }
                region Left {
                    enter { log.push("+Left") }
                    exit { log.push("-Left") }
                    state Hero { enter { log.push("+Hero") } exit { log.push("-Hero") } }
                }
                region Right {
                    enter { log.push("+Right") }
                    exit { log.push("-Right") }
                    state Foe { enter { log.push("+Foe") } exit { log.push("-Foe") } }
                }
            }
        }
    }

    let mut log = Vec::new();
    Stage::start(&mut Vec::new()).handle(StageInput::Again, &mut log);
    assert_eq!(log.join(" "), "-Foe -Right -Hero -Left -Act do +Act +Left +Hero +Right +Foe");
}
