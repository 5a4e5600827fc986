//! Rules with `match`.

use std::time::Duration;

use fsm_runtime::{Outcome, Trace, state_machine};

use super::{Log, noted};

state_machine! {
    machine Target {
        context log: Log;
        inputs { Hit(u32), Echo }
        trace(event) { if let Trace::Fired { .. } = event { log.push("fired") } }
        on Echo do { log.push("echo") }

        state Whole {
            exit { log.push("exit") }
            on Hit(n) => match noted(log, "match", n) {
                0 => stay,
                1 => stay do { log.push("do") } raise Echo,
                n if noted(log, "guard", n < 10) => Dented(depth: noted(log, "value", n))
                    do { log.push("do") } raise Echo,
                _ => Broken,
            };
        }
        #[fsm(allow(dead_end))]
        state Dented(depth: u32) { enter { log.push("enter") } }
        final Broken;
    }
}

fn hit(damage: u32) -> (Outcome, TargetState, String) {
    let log = &mut Log::new();
    let mut target = Target::start(log);
    (target.handle(TargetInput::Hit(damage), log), target.state(), log.join(" "))
}

#[test]
fn the_expression_and_the_guards_run_first_and_then_the_arm_fires_like_a_rule() {
    assert_eq!(
        hit(5),
        (Outcome::Changed, TargetState::Dented, "match guard fired exit do value enter fired echo".into())
    );
    assert_eq!(hit(50), (Outcome::Changed, TargetState::Broken, "match guard fired exit".into()));
}

#[test]
fn stay_fires_like_a_rule_without_a_target() {
    assert_eq!(hit(0), (Outcome::Handled, TargetState::Whole, "match fired".into()));
    assert_eq!(hit(1), (Outcome::Handled, TargetState::Whole, "match fired do fired echo".into()));
}

#[test]
fn can_counts_a_stay_and_runs_no_expression() {
    let log = &mut Log::new();
    let target = Target::start(log);
    assert!(target.can(&TargetInput::Hit(0), log));
    assert_eq!(*log, [""; 0]);
}

#[test]
fn the_expression_and_the_guards_can_change_the_data() {
    state_machine! {
        machine Dealer(dealt: u32 = 0) {
            inputs { Deal }
            state Dealing(deck: Vec<String> = vec!["ace".into(), "joker".into(), "two".into()]) {
                on Deal => match dealing.deck.pop() {
                    Some(card) if card == "joker" && let Some(next) = dealing.deck.pop() => Out(last: card + &next),
                    Some(_) => stay do { dealer.dealt += 1 },
                    None => Out(last: String::new()),
                };
            }
            final Out(last: String);
        }
    }

    let mut dealer = Dealer::start();
    dealer.handle(DealerInput::Deal);
    assert_eq!((dealer.data().dealt, dealer.as_dealing().unwrap().deck.len()), (1, 2));
    dealer.handle(DealerInput::Deal);
    assert_eq!(dealer.as_out().unwrap().last, "jokerace");
}

#[test]
fn a_payload_moves_through_the_expression_or_past_it() {
    state_machine! {
        machine Post {
            inputs { Letter(Result<String, String>, Box<u8>) }
            state Empty {
                on Letter(text, stamp) if *stamp > 0 => match text {
                    Ok(text) => Read(text, stamp),
                    Err(stamp) => Read(text: stamp, stamp: Box::new(0)),
                };
            }
            final Read(text: String, stamp: Box<u8>);
        }
    }

    for (text, expected) in [(Ok("hello".into()), ("hello", 7)), (Err("torn".into()), ("torn", 0))] {
        let mut post = Post::start();
        post.handle(PostInput::Letter(text, Box::new(7)));
        let read = post.as_read().unwrap();
        assert_eq!((read.text.as_str(), *read.stamp), expected);
    }
}

#[test]
fn a_place_is_matched_where_it_is() {
    enum Order {
        Say(String),
        Walk { steps: u8 },
    }
    state_machine! {
        machine Clerk {
            context order: Order;
            inputs { Obey }
            state Idle {
                on Obey => match *order {
                    Order::Say(ref text) if text.is_empty() => stay,
                    Order::Say(_) | Order::Walk { steps: 0 } => Busy(steps: 0),
                    Order::Walk { steps: steps @ 1.. } => Busy(steps) do { *order = Order::Say("done".into()) },
                };
            }
            final Busy(steps: u8);
        }
    }

    let steps = |mut order| {
        let mut clerk = Clerk::start(&mut order);
        clerk.handle(ClerkInput::Obey, &mut order);
        clerk.as_busy().map(|busy| busy.steps)
    };
    assert_eq!(steps(Order::Say(String::new())), None);
    assert_eq!(steps(Order::Say("go".into())), Some(0));
    assert_eq!(steps(Order::Walk { steps: 4 }), Some(4));
}

#[test]
fn a_lock_stops_the_rule_before_its_expression_and_force_does_not() {
    state_machine! {
        machine Roll {
            context log: Log;
            clock: ticks;
            inputs { Turn(bool), Hit(bool) }
            state Rolling {
                lock 5;
                on Turn(left) => match noted(log, "turn", left) { true => Left, false => Right };
                force on Hit(hard) => match noted(log, "hit", hard) { true => Left, false => stay };
                defer Turn(true) for 9;
            }
            final Left;
            final Right;
        }
    }

    let log = &mut Log::new();
    let mut roll = Roll::start(log);
    assert!(!roll.can(&RollInput::Turn(false), log));
    assert_eq!(roll.handle(RollInput::Turn(false), log), Outcome::Blocked);
    assert_eq!(roll.handle(RollInput::Hit(false), log), Outcome::Handled);
    assert_eq!(roll.handle(RollInput::Turn(true), log), Outcome::Deferred);
    roll.update(4, log);
    assert_eq!(*log, ["hit"]);
    roll.update(4, log);
    assert_eq!((roll.state(), log.join(" ")), (RollState::Left, "hit turn".into()));
}

#[test]
fn an_earlier_rule_that_clashes_with_any_arm_drops_the_rule_unrun() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Pair {
            context log: Log;
            inputs { Go { left: bool, far: bool } }
            state Both {
                region Left { state L1 { on Go { left: true, .. } => L2; } state L2; }
                region Right {
                    state R1 { on Go { far, .. } => match noted(log, "match", far) { true => Out, false => R2 }; }
                    state R2;
                }
            }
            final Out;
        }
    }

    let after = |left| {
        let log = &mut Log::new();
        let mut pair = Pair::start(log);
        pair.handle(PairInput::Go { left, far: false }, log);
        (pair.right_state(), log.len())
    };
    assert_eq!(after(true), (Some(PairRightState::R1), 0));
    assert_eq!(after(false), (Some(PairRightState::R2), 1));
}

#[test]
fn only_the_arm_taken_counts_against_later_rules() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Pair {
            context log: Log;
            inputs { Go(u8) }
            state Both {
                region Left { state L1 { on Go(n) => match n { 0 => stay, 1 => L2, _ => Out }; } state L2; }
                region Right { state R1 { on Go(_) => R2 do { log.push("right") } } state R2; }
            }
            final Out;
        }
    }

    let right_fires = |n| {
        let log = &mut Log::new();
        Pair::start(log).handle(PairInput::Go(n), log);
        *log == ["right"]
    };
    assert_eq!([0, 1, 2].map(right_fires), [true, true, false]);
}

#[test]
fn a_timer_whose_arm_stays_is_spent_or_set_again() {
    state_machine! {
        machine Fuse(tries: u32 = 0) {
            context is_lit: bool;
            state Dry {
                after 1s => match *is_lit { true => Burnt, false => stay do { fuse.tries += 100 } };
                every 300ms => match *is_lit { true => Dry, false => stay do { fuse.tries += 1 } };
            }
            final Burnt;
        }
    }

    let mut fuse = Fuse::start(&mut false);
    assert_eq!(fuse.update(Duration::from_millis(2500), &mut false), Outcome::Handled);
    assert_eq!((fuse.data().tries, fuse.time_left(FuseState::Dry)), (108, Some(Duration::from_millis(200))));
    assert_eq!(fuse.update(Duration::from_millis(250), &mut true), Outcome::Changed);
    fuse.update(Duration::from_millis(950), &mut false);
    assert_eq!(fuse.data().tries, 211);
}

#[test]
fn a_stay_under_on_update_hides_the_later_rules_and_the_ancestors() {
    state_machine! {
        #[fsm(allow(dead_rule))]
        machine Loader {
            context is_polling: bool;
            clock: ticks;
            state Outer {
                on update => Left;
                state Inner {
                    on update if *is_polling => match 0 { 0 => stay, _ => Left };
                    on update if *is_polling => Left;
                }
            }
            final Left;
        }
    }

    let mut loader = Loader::start(&mut true);
    assert_eq!((loader.update(1, &mut true), loader.state()), (Outcome::Handled, LoaderState::Inner));
    assert_eq!((loader.update(1, &mut false), loader.state()), (Outcome::Changed, LoaderState::Left));
}

#[test]
fn under_on_update_an_arm_to_an_active_child_is_a_stay() {
    state_machine! {
        machine Gears(gear: u8 = 1) {
            context log: Log;
            clock: ticks;
            inputs { Honk }
            on Honk do { log.push("honk") }
            state Car {
                on update => match gears.gear {
                    1 => Low(revs: noted(log, "value", 9)) do { log.push("do") } raise Honk,
                    2 => High,
                    _ => reenter High,
                };
                state Low(revs: u8 = 0);
                state High { enter { log.push("high") } }
            }
        }
    }

    let mut gears = Gears::start(&mut Log::new());
    let mut shift = |gear| {
        let log = &mut Log::new();
        gears.data_mut().gear = gear;
        (gears.update(1, log), log.join(" "))
    };
    assert_eq!(shift(1), (Outcome::Handled, "do honk".into()));
    assert_eq!(shift(2), (Outcome::Changed, "high".into()));
    assert_eq!(shift(2), (Outcome::Handled, "".into()));
    assert_eq!(shift(3), (Outcome::Changed, "high".into()));
    assert_eq!(shift(1), (Outcome::Changed, "do value honk".into()));
}

#[test]
fn under_always_an_arm_to_an_active_child_restarts_it() {
    state_machine! {
        machine Router(entries: u32 = 0) {
            context orders: Vec<u8>;
            always if !orders.is_empty() => match orders.remove(0) { 0 => Home, _ => Away };
            state Home { enter { router.entries += 1 } }
            state Away;
        }
    }

    assert_eq!(Router::start(&mut vec![0, 0]).data().entries, 3);
    assert_eq!(Router::start(&mut vec![0, 1]).state(), RouterState::Away);
}

#[test]
fn on_done_picks_an_arm() {
    state_machine! {
        machine Exam {
            inputs { Answer(u8) }
            state Sitting(score: u8 = 0) {
                on done => match sitting.score { 0..5 => Sitting, score => Passed(score) };
                state Writing { on Answer(score) => Over do { sitting.score = score } }
                final Over;
            }
            final Passed(score: u8);
        }
    }

    let mut exam = Exam::start();
    exam.handle(ExamInput::Answer(4));
    assert_eq!(exam.state(), ExamState::Writing);
    exam.handle(ExamInput::Answer(8));
    assert_eq!(exam.as_passed().unwrap().score, 8);
}

#[test]
fn an_arm_takes_every_kind_of_target() {
    state_machine! {
        #[fsm(allow(unreachable))]
        machine Game {
            inputs { Key(char) }
            state Play {
                state Walk { on Key(key) => match key { 'r' => Run, 'd' => Left2 & Right2, _ => Title }; }
                state Run { on Key(key) => match key { 'm' => push Map(zoom: 2), _ => Title }; }
                overlay Map(zoom: u8) { on Key(key) => match key { '+' => Map(zoom: map.zoom + 1), 'q' => Title, _ => pop }; }
            }
            state Title { on Key(key) => match key { 'c' => history Play, _ => Play }; }
            state Duel {
                on Key(_) => Title;
                region Left { state Left1; state Left2; }
                region Right { state Right1; state Right2; }
            }
        }
    }

    let after = |keys: &str| {
        let mut game = Game::start();
        for key in keys.chars() {
            game.handle(GameInput::Key(key));
        }
        game
    };
    assert_eq!(after("rm+").as_map().unwrap().zoom, 3);
    assert!(after("rm+").paused().eq([GameStateId::Run]));
    let states = ["rm+x", "rmqc", "rmqn"].map(|keys| after(keys).state());
    assert_eq!(states, [GameState::Run, GameState::Run, GameState::Walk]);
    assert!(after("d").is(GameStateId::Left2) && after("d").is(GameStateId::Right2));
}
