//! Rules with `random` and `best`.

use std::cell::RefCell;

use fsm_runtime::{Outcome, state_machine};

use super::{Log, noted};

struct Table {
    weights: [f32; 3],
    roll: f32,
    rolls: u32,
}

state_machine! {
    machine Dice {
        context table: Table;
        inputs { Roll, Weigh }
        state Idle {
            on Roll => random({ table.rolls += 1; table.roll }) {
                table.weights[0] => A,
                table.weights[1] => B,
                table.weights[2] => C,
            };
            on Weigh => best { table.weights[0] => A, table.weights[1] => B, table.weights[2] => C };
        }
        final A;
        final B;
        final C;
    }
}

fn winner(input: DiceInput, weights: [f32; 3], roll: f32) -> DiceState {
    let table = &mut Table { weights, roll, rolls: 0 };
    let mut dice = Dice::start(table);
    dice.handle(input, table);
    dice.state()
}

#[test]
fn random_takes_the_first_option_whose_sum_exceeds_the_roll() {
    use DiceState::*;
    let winners = [0.0, 0.24, 0.25, 0.74, 0.75, 0.99].map(|roll| winner(DiceInput::Roll, [1.0, 2.0, 1.0], roll));
    assert_eq!(winners, [A, A, B, B, C, C]);
}

#[test]
fn a_roll_that_no_sum_exceeds_takes_the_last_open_option() {
    for roll in [1.0, 7.0, f32::INFINITY, f32::NAN] {
        assert_eq!(winner(DiceInput::Roll, [1.0, 1.0, 0.0], roll), DiceState::B, "{roll}");
    }
    assert_eq!(winner(DiceInput::Roll, [0.0, 1.0, 1.0], -1.0), DiceState::B);
}

#[test]
fn a_weight_that_is_not_above_zero_closes_its_option() {
    for closed in [0.0, -0.0, -5.0, f32::NAN, f32::NEG_INFINITY] {
        let winners = [0.0, 0.49, 0.5].map(|roll| winner(DiceInput::Roll, [closed, 1.0, 1.0], roll));
        assert_eq!(winners, [DiceState::B, DiceState::B, DiceState::C], "{closed}");
        assert_eq!(winner(DiceInput::Weigh, [closed, f32::MIN_POSITIVE, closed], 0.0), DiceState::B);
    }
}

#[test]
fn best_takes_the_heaviest_and_the_first_of_equals() {
    let weights = [[1.0, 2.0, 3.0], [1.0, 3.0, 3.0], [2.0; 3], [1.0, f32::INFINITY, f32::INFINITY]];
    let winners = weights.map(|weights| winner(DiceInput::Weigh, weights, 0.0));
    assert_eq!(winners, [DiceState::C, DiceState::B, DiceState::A, DiceState::B]);
}

#[test]
fn the_roll_runs_once_and_only_for_a_rule_that_fires() {
    let table = &mut Table { weights: [0.0; 3], roll: 0.0, rolls: 0 };
    let mut dice = Dice::start(table);
    for input in [DiceInput::Roll, DiceInput::Weigh] {
        assert!(!dice.can(&input, table));
        assert_eq!(dice.handle(input, table), Outcome::Blocked);
    }
    table.weights[2] = 1.0;
    assert!(dice.can(&DiceInput::Roll, table));
    assert_eq!(table.rolls, 0);
    assert_eq!((dice.handle(DiceInput::Roll, table), table.rolls), (Outcome::Changed, 1));
}

#[test]
fn any_number_literal_is_a_weight() {
    state_machine! {
        machine Loot {
            inputs { Open(f32) }
            state Shut { on Open(roll) => random(roll) { 1 => Gem, 0.5 => Key, 2u8 => Coin, 5e-1 => stay }; }
            final Gem;
            final Key;
            final Coin;
        }
    }

    let open = |roll| {
        let mut loot = Loot::start();
        loot.handle(LootInput::Open(roll));
        loot.state()
    };
    assert_eq!([0.2, 0.25, 0.375, 0.875].map(open), [LootState::Gem, LootState::Key, LootState::Coin, LootState::Shut]);
}

#[test]
fn with_no_option_open_the_next_rule_is_tried() {
    state_machine! {
        machine Shop {
            inputs { Offer(f32) }
            state Open {
                on Offer(_) => Closed;
                state Haggling {
                    on Offer(price) => best { price - 10.0 => Sold };
                    on Offer(price) if price > 5.0 do {}
                }
            }
            final Sold;
            final Closed;
        }
    }

    let offer = |price| {
        let mut shop = Shop::start();
        shop.handle(ShopInput::Offer(price));
        shop.state()
    };
    assert_eq!([11.0, 10.0, 5.0].map(offer), [ShopState::Sold, ShopState::Haggling, ShopState::Closed]);
}

#[test]
fn an_option_is_weighed_only_after_all_its_tests_have_passed() {
    struct Probe(RefCell<Log>);
    impl Probe {
        fn say<T>(&self, word: &'static str, value: T) -> T {
            noted(&mut self.0.borrow_mut(), word, value)
        }
    }
    state_machine! {
        #[fsm(allow(warnings))]
        machine Order {
            context probe: Probe;
            clock: ticks;
            inputs { Go }
            state Held {
                lock 5;
                on Go if probe.say("rule", true) => best {
                    probe.say("no", 1.0) in Out if probe.say("no", true) => stay,
                    probe.say("no", 1.0) if probe.say("false", false) => stay,
                    probe.say("no", 1.0) if probe.say("locked", true) => Out,
                    probe.say("no", 1.0) if let 1 = probe.say("no", 1) => Out,
                    probe.say("weight", weight) if let Some(weight) = probe.say("let", Some(2.0)) => stay,
                };
            }
            state Out;
        }
    }

    let probe = &mut Probe(RefCell::default());
    assert_eq!(Order::start(probe).handle(OrderInput::Go, probe), Outcome::Handled);
    assert_eq!(probe.0.take(), ["rule", "false", "locked", "let", "weight"]);
}

#[test]
fn an_in_a_lock_a_cooldown_and_a_full_stack_each_close_one_option() {
    state_machine! {
        machine Mage {
            context log: Log;
            clock: ticks;
            inputs { Act, Calm }
            region Body {
                stack 1;
                on Act => best {
                    4 in Angry => Rage,
                    3 => Blink,
                    2 => push Ward,
                    1 => stay do { log.push("shrug") },
                };
                state Idle { lock 1; }
                state Rage;
                state Blink { cooldown 9; always => Rest; }
                state Rest;
                overlay Ward;
            }
            region Mood { state Angry { on Calm => Mild; } final Mild; }
        }
    }

    use MageBodyState::*;
    let log = &mut Log::new();
    let mut mage = Mage::start(log);
    let mut act = |mage: &mut Mage| (mage.handle(MageInput::Act, log), mage.body_state());
    assert_eq!(act(&mut mage), (Outcome::Handled, Idle));
    mage.update(1, &mut Log::new());
    assert_eq!(act(&mut mage), (Outcome::Changed, Rage));
    mage.handle(MageInput::Calm, &mut Log::new());
    assert_eq!(act(&mut mage), (Outcome::Changed, Rest));
    assert_eq!(act(&mut mage), (Outcome::Changed, Ward));
    assert_eq!(act(&mut mage), (Outcome::Handled, Ward));
    assert_eq!(*log, ["shrug"; 2]);
}

#[test]
fn weights_are_fixed_when_the_rule_is_chosen_and_the_roll_when_it_fires() {
    state_machine! {
        machine Late {
            context table: Table;
            inputs { Go }
            region First { on Go do { (table.weights, table.roll) = ([9.0, 0.0, 0.0], 0.5) } }
            region Second {
                state Idle { on Go => random(table.roll) { table.weights[0] => A, table.weights[1] => B }; }
                final A;
                final B;
            }
        }
    }

    let table = &mut Table { weights: [1.0; 3], roll: 0.0, rolls: 0 };
    let mut late = Late::start(table);
    late.handle(LateInput::Go, table);
    assert_eq!(late.second_state(), LateSecondState::B);
}

#[test]
fn among_regions_a_rule_counts_as_all_its_open_options() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Pair {
            context far: [bool; 2];
            inputs { Go }
            state Both {
                region Left { state L1 { on Go => best { 2 => L2, 1 if far[0] => Out }; } state L2; }
                region Right { state R1 { on Go => random(0.0) { 2 => R2, 1 if far[1] => Out }; } state R2; }
            }
            final Out;
        }
    }

    let moved = |mut far: [bool; 2]| {
        let mut pair = Pair::start(&mut far);
        pair.handle(PairInput::Go, &mut far);
        [pair.is(PairStateId::L2), pair.is(PairStateId::R2)]
    };
    assert_eq!(moved([false, false]), [true, true]);
    assert_eq!(moved([true, false]), [true, false]);
    assert_eq!(moved([false, true]), [true, false]);
}

#[test]
fn a_best_whose_winner_is_active_chooses_nothing() {
    state_machine! {
        machine Deer(moves: u32 = 0) {
            context scores: [f32; 3];
            clock: ticks;
            on update if scores[2] > 0.0 => Gone;
            state Awake {
                on update => best { scores[0] => Graze do { deer.moves += 1 }, scores[1] => Flee };
                on update => Flee;
                state Graze;
                state Flee { lock 5; }
            }
            final Gone;
        }
    }

    let mut deer = Deer::start(&mut [0.0; 3]);
    assert_eq!(deer.update(1, &mut [2.0, 1.0, 0.0]), Outcome::Ignored);
    assert_eq!((deer.update(1, &mut [1.0, 2.0, 0.0]), deer.state()), (Outcome::Changed, DeerState::Flee));
    assert_eq!(deer.update(4, &mut [2.0, 1.0, 0.0]), Outcome::Ignored);
    assert_eq!((deer.update(1, &mut [2.0, 1.0, 0.0]), deer.state()), (Outcome::Changed, DeerState::Graze));
    deer.update(1, &mut [2.0, 1.0, 1.0]);
    assert_eq!((deer.state(), deer.data().moves), (DeerState::Gone, 1));
}

#[test]
fn no_lock_closes_an_option_that_is_active_already() {
    state_machine! {
        machine Cat {
            context log: Log;
            clock: ticks;
            region Weighed {
                on update => best { 2 => Asleep, 1 => stay do { log.push("twitch") } };
                state Asleep { lock 9; }
            }
            region Rolled {
                on update => random(0.0) { 1 => Purring do { log.push("purr") }, 1 => stay do { log.push("hiss") } };
                state Purring { lock 9; enter { log.push("enter") } }
            }
        }
    }

    let log = &mut Log::new();
    assert_eq!(Cat::start(log).update(1, log), Outcome::Handled);
    assert_eq!(*log, ["enter", "purr"]);
}

#[test]
fn always_with_best_settles_on_the_winner() {
    state_machine! {
        machine Needle {
            context pull: f32;
            clock: ticks;
            always => best { 1 => North, *pull => South };
            state North;
            state South;
        }
    }

    let mut needle = Needle::start(&mut 2.0);
    assert_eq!(needle.state(), NeedleState::South);
    assert_eq!(needle.update(1, &mut 2.0), Outcome::Ignored);
    assert_eq!((needle.update(1, &mut 0.5), needle.state()), (Outcome::Changed, NeedleState::North));
}

#[test]
fn with_no_option_open_an_after_waits_and_an_every_skips() {
    state_machine! {
        machine Well(drops: u32 = 0) {
            context rain: f32;
            clock: ticks;
            state Dry {
                after 5 => best { *rain - 1.0 => Full };
                every 2 => random(0.5) { *rain => stay do { well.drops += 1 } };
            }
            final Full;
        }
    }

    let mut well = Well::start(&mut 0.0);
    assert_eq!((well.update(7, &mut 0.0), well.time_left(WellState::Dry)), (Outcome::Ignored, Some(0)));
    assert_eq!((well.update(4, &mut 1.0), well.data().drops), (Outcome::Handled, 2));
    assert_eq!((well.update(0, &mut 2.0), well.state()), (Outcome::Changed, WellState::Full));
}

#[test]
fn weights_read_a_payload_that_the_winner_then_moves() {
    state_machine! {
        machine Critic {
            context is_awake: bool;
            clock: ticks;
            inputs { Read(String) }
            state Idle {
                on Read(text) if *is_awake => best {
                    text.len() as f32 => Bored(text),
                    5 if text.ends_with('!') => Moved(text),
                };
                defer Read(_) for 5;
            }
            final Bored(text: String);
            final Moved(text: String);
        }
    }

    let after = |text: &str| {
        let mut critic = Critic::start(&mut false);
        assert_eq!(critic.handle(CriticInput::Read(text.into()), &mut false), Outcome::Deferred);
        critic.update(1, &mut true);
        critic
    };
    assert_eq!(after("oh!").as_moved().unwrap().text, "oh!");
    assert_eq!(after("oh dear!").as_bored().unwrap().text, "oh dear!");
}
