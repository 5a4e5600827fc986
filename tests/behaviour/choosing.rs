//! Which rule takes an input, in a machine without regions.

use fsm_runtime::{Outcome, state_machine};

#[test]
fn the_innermost_state_goes_first_and_passes_on_what_it_does_not_take() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Nest {
            context taker: &'static str;
            inputs { Hit(u32) }
            on Hit(_) do { *taker = "machine" }
            state Outer {
                on Hit(..=2) do { *taker = "outer" }
                state Inner { on Hit(n @ ..=1) if n > 0 do { *taker = "inner" } }
            }
        }
    }

    let taker_of = |damage| {
        let mut taker = "";
        Nest::start(&mut taker).handle(NestInput::Hit(damage), &mut taker);
        taker
    };
    assert_eq!([0, 1, 2, 3].map(taker_of), ["outer", "inner", "outer", "machine"]);
}

#[test]
fn a_state_tries_its_rules_from_the_top_and_stops_at_the_first_that_holds() {
    use std::cell::RefCell;

    fn asks(asked: &RefCell<Vec<u32>>, guard: u32, answer: bool) -> bool {
        asked.borrow_mut().push(guard);
        answer
    }
    state_machine! {
        machine Sorter {
            context asked: RefCell<Vec<u32>>;
            inputs { Weigh(u32) }
            state Empty {
                on Weigh(grams) if asks(asked, 1, grams > 100) => Heavy;
                on Weigh(grams) if asks(asked, 2, grams > 10) => Middling;
                on Weigh(grams) if asks(asked, 3, grams > 1) => Light;
            }
            final Light;
            final Middling;
            final Heavy;
        }
    }

    let sort = |grams| {
        let mut asked = RefCell::default();
        let mut sorter = Sorter::start(&mut asked);
        let outcome = sorter.handle(SorterInput::Weigh(grams), &mut asked);
        (outcome, sorter.state(), asked.into_inner())
    };
    assert_eq!(sort(500), (Outcome::Changed, SorterState::Heavy, vec![1]));
    assert_eq!(sort(50), (Outcome::Changed, SorterState::Middling, vec![1, 2]));
    assert_eq!(sort(0), (Outcome::Blocked, SorterState::Empty, vec![1, 2, 3]));
}

#[test]
fn force_goes_from_the_outside_in_and_before_every_ordinary_rule() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Ranks {
            context takers: Vec<&'static str>;
            inputs { Hit(u32) }
            force on Hit(3..) do { takers.push("forced machine") }
            state Outer {
                force on Hit(2..) do { takers.push("forced outer") }
                state Inner {
                    on Hit(_) do { takers.push("ordinary inner") }
                    force on Hit(1..) do { takers.push("forced inner") }
                }
            }
        }
    }

    let mut takers = Vec::new();
    let mut ranks = Ranks::start(&mut takers);
    for damage in 0..4 {
        ranks.handle(RanksInput::Hit(damage), &mut takers);
    }
    assert_eq!(takers, ["ordinary inner", "forced inner", "forced outer", "forced machine"]);
}

state_machine! {
    machine Clerk {
        context served: Vec<u32>;
        inputs { Ask(u32), Return }
        force on Ask(0) do { served.push(0) }
        on Ask(ticket) do { served.push(ticket) }

        state Away {
            ignore Ask(0..=1);
            defer Ask(2);
            ignore Ask(ticket) if ticket == 3;
            on Return => Back;
        }
        #[fsm(allow(dead_end))]
        state Back;
    }
}

/// Whether the clerk can take a ticket, the outcome, and what has been served before and after her return.
fn ask_while_away(ticket: u32) -> (bool, Outcome, Vec<u32>, Vec<u32>) {
    let mut served = Vec::new();
    let mut clerk = Clerk::start(&mut served);
    let can = clerk.can(&ClerkInput::Ask(ticket), &served);
    let outcome = clerk.handle(ClerkInput::Ask(ticket), &mut served);
    let before = served.clone();
    clerk.handle(ClerkInput::Return, &mut served);
    (can, outcome, before, served)
}

#[test]
fn ignore_hides_an_ancestors_rule() {
    assert_eq!(ask_while_away(1), (false, Outcome::Ignored, vec![], vec![]));
}

#[test]
fn defer_hides_an_ancestors_rule_until_its_state_is_left() {
    assert_eq!(ask_while_away(2), (false, Outcome::Deferred, vec![], vec![2]));
}

#[test]
fn ignore_hides_nothing_while_its_guard_fails() {
    assert_eq!(ask_while_away(3), (false, Outcome::Ignored, vec![], vec![]));
    assert_eq!(ask_while_away(4), (true, Outcome::Handled, vec![4], vec![4]));
}

#[test]
fn ignore_does_not_hide_force() {
    assert_eq!(ask_while_away(0), (true, Outcome::Handled, vec![0], vec![0]));
}

#[derive(Default)]
struct Woods {
    distance: u32,
    entries: Vec<&'static str>,
}

#[test]
fn a_list_of_priorities_rests_at_the_first_rule_that_holds() {
    state_machine! {
        machine Fox {
            context woods: Woods;
            clock: ticks;
            always if woods.distance < 2 => Biting;
            always if woods.distance < 20 => Chasing;
            always => Roaming;

            state Roaming { enter { woods.entries.push("Roaming") } }
            state Chasing { enter { woods.entries.push("Chasing") } }
            state Biting { enter { woods.entries.push("Biting") } }
        }
    }

    let mut woods = Woods { distance: 50, ..Woods::default() };
    let mut fox = Fox::start(&mut woods);
    let outcomes = [50, 1, 1, 10, 10].map(|distance| {
        woods.distance = distance;
        fox.update(1, &mut woods)
    });
    assert_eq!(outcomes, [Outcome::Ignored, Outcome::Changed, Outcome::Ignored, Outcome::Changed, Outcome::Ignored]);
    assert_eq!(woods.entries, ["Roaming", "Biting", "Chasing"]);
}

#[test]
fn a_state_that_rests_after_force_sits_out_both_rounds_while_the_others_try() {
    state_machine! {
        machine Hare {
            context woods: Woods;
            clock: ticks;
            on update if woods.distance == 0 => Caught;

            state Awake {
                force on update if woods.distance < 5 => Hiding;
                on update => Grazing;

                state Hiding {
                    enter { woods.entries.push("Hiding") }
                    state Crouching { on update => Frozen; }
                    state Frozen { enter { woods.entries.push("Frozen") } }
                }
                state Grazing { enter { woods.entries.push("Grazing") } }
            }
            final Caught { enter { woods.entries.push("Caught") } }
        }
    }

    let mut woods = Woods::default();
    let mut hare = Hare::start(&mut woods);
    for distance in [3, 3, 0] {
        woods.distance = distance;
        hare.update(1, &mut woods);
    }
    assert_eq!(woods.entries, ["Hiding", "Frozen", "Caught"]);
}

#[test]
fn an_input_or_reenter_never_rests() {
    state_machine! {
        machine Owl {
            context hoots: u32;
            clock: ticks;
            inputs { Startle }
            state Perched {
                on Startle => Hooting;
                on update => reenter Hooting;
                state Hooting { enter { *hoots += 1 } }
            }
        }
    }

    let mut hoots = 0;
    let mut owl = Owl::start(&mut hoots);
    assert_eq!((owl.handle(OwlInput::Startle, &mut hoots), hoots), (Outcome::Changed, 2));
    assert_eq!((owl.update(1, &mut hoots), hoots), (Outcome::Changed, 3));
}
