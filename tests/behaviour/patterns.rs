//! Input enums, and patterns over their payloads.

use fsm_runtime::{Outcome, state_machine};

/// Neither `Clone` nor `Copy`.
#[derive(Debug, PartialEq)]
struct Item(u8);

mod events {
    pub enum Event<T> {
        Put(T),
        Take,
        Unnamed,
    }
    pub type Bytes = Event<u8>;
}

#[test]
fn an_existing_enum_by_path_with_generics_or_by_alias() {
    macro_rules! check {
        ($($inputs:tt)*) => {{
            state_machine! {
                machine Slot {
                    inputs: $($inputs)*;
                    state Empty { on Put(n) => Full(n); defer Take; }
                    state Full(n: u8) { on Take if full.n > 1 => Empty raise Put(1); }
                }
            }
            let mut slot = Slot::start();
            assert_eq!(slot.handle(events::Event::Unnamed), Outcome::Ignored);
            assert_eq!(slot.handle(events::Event::Take), Outcome::Deferred);
            slot.handle(events::Event::Put(5));
            assert_eq!(slot.as_full().map(|full| full.n), Some(1));
        }};
    }
    check!(events::Event<u8>);
    check!(crate::patterns::events::Event::<u8>);
    check!(events::Bytes);
}

#[test]
fn an_enum_of_another_crate() {
    state_machine! { machine Gate { inputs: Option<u8>; state Shut { on Some(1..) => Open; } state Open { on None => Shut; } } }
    let mut gate = Gate::start();
    let outcomes = [Some(0), Some(1), Some(1), None].map(|input| gate.handle(input));
    assert_eq!(outcomes, [Outcome::Ignored, Outcome::Changed, Outcome::Ignored, Outcome::Changed]);
}

#[test]
fn a_payload_moves_past_failed_guards_to_an_ancestor() {
    state_machine! {
        machine Bag {
            context floor: Vec<Item>;
            inputs { Give(Item) }
            state Open {
                force on Give(item) if item.0 == 0 do { floor.insert(0, item) }
                on Give(item) do { floor.push(item) }
                state Empty { on Give(item) if item.0 > 5 => Holding(item); }
                state Holding(item: Item) { on Give(ref item) if *item == holding.item => Empty; }
            }
        }
    }

    let mut floor = Vec::new();
    let mut bag = Bag::start(&mut floor);
    assert!(bag.can(&BagInput::Give(Item(9)), &floor));
    for number in [1, 9, 8, 0] {
        bag.handle(BagInput::Give(Item(number)), &mut floor);
    }
    assert_eq!((&bag.as_holding().unwrap().item, floor), (&Item(9), vec![Item(0), Item(1), Item(8)]));
}

#[test]
fn a_payload_moves_in_one_region_while_another_binds_nothing() {
    state_machine! {
        machine Pair {
            inputs { Give(Item) }
            region Hand { state Empty { on Give(item) => Holding(item); } final Holding(item: Item); }
            region Face { state Sad { on Give(Item(1..)) => Glad; } final Glad; }
        }
    }

    let mut pair = Pair::start();
    pair.handle(PairInput::Give(Item(3)));
    assert!(pair.is_finished());
    assert_eq!(pair.as_holding().unwrap().item, Item(3));
}

#[test]
fn a_kept_or_raised_payload_moves() {
    state_machine! {
        machine Post {
            context delivered: Vec<Item>;
            inputs { Send(Item), Deliver(Item), Wake }
            state Asleep { defer Send(item) if item.0 > 0; on Wake => Awake; }
            state Awake { on Send(item) raise Deliver(item); on Deliver(item) => Asleep do { delivered.push(item) } }
        }
    }

    let mut delivered = Vec::new();
    let mut post = Post::start(&mut delivered);
    for input in [PostInput::Send(Item(1)), PostInput::Send(Item(2)), PostInput::Send(Item(0)), PostInput::Wake] {
        post.handle(input, &mut delivered);
    }
    assert_eq!(delivered, [Item(2)]);
}

#[test]
fn patterns_bind_as_in_a_match() {
    const ESCAPE: char = '\u{1b}';
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Keys {
            context seen: Vec<String>;
            inputs { Key(char), Aim { x: i8, y: i8 }, Path([u8; 3]), Say(String), Maybe(Option<u8>) }
            state Listening {
                on Key(ESCAPE) do { seen.push("escape".into()) }
                on Key(key @ ('a' | 'x'..='z')) do { seen.push(format!("{key}")) }
                on Aim { x: 0, y } | Aim { y: 0, x: y } do { seen.push(format!("axis {y}")) }
                on Path([first, rest @ ..]) do { seen.push(format!("{first} {rest:?}")) }
                on Say(mut text) if text.len() > 1 do { text.push('!'); seen.push(text) }
                on Maybe(None) do { seen.push("none".into()) }
                on Maybe(Some(n)) do { seen.push(format!("some {n}")) }
                on whole @ Aim { .. } do { seen.push(matches!(whole, KeysInput::Aim { x: 1, .. }).to_string()) }
            }
        }
    }
    use KeysInput::*;

    let mut seen = Vec::new();
    let mut keys = Keys::start(&mut seen);
    let aims = [Aim { x: 4, y: 0 }, Aim { x: 1, y: 1 }];
    let others = [Key(ESCAPE), Key('b'), Key('y'), Path([1, 2, 3]), Say("hi".into()), Maybe(Some(2)), Maybe(None)];
    for input in aims.into_iter().chain(others) {
        keys.handle(input, &mut seen);
    }
    assert_eq!(seen, ["axis 4", "true", "escape", "y", "1 [2, 3]", "hi!", "some 2", "none"]);
}

#[test]
fn an_action_sees_the_side_that_its_guard_picked() {
    state_machine! {
        machine One {
            context seen: Vec<u8>;
            inputs { Two(u8, u8) }
            state A { on Two(n, _) | Two(_, n) if n > 5 => A do { seen.push(n) } }
        }
    }
    state_machine! {
        machine Both {
            context seen: Vec<u8>;
            inputs { Two(u8, u8), Nested((u8, u8)) }
            // The first action makes the second guard false, had it to run again.
            region Left { on Two(n, _) | Two(_, n) if n > 5 do { seen.push(n) } on Nested(_) do { seen.push(0) } }
            region Right {
                on Two(ref n, _) | Two(_, ref n) if *n > 5 && seen.is_empty() do { seen.push(*n + 10) }
                on Nested((n, _) | (_, n)) if n > 5 do { seen.push(n) }
            }
        }
    }

    let mut seen = Vec::new();
    let mut both = Both::start(&mut seen);
    both.handle(BothInput::Two(1, 7), &mut seen);
    both.handle(BothInput::Nested((1, 8)), &mut seen);
    One::start(&mut seen).handle(OneInput::Two(1, 9), &mut seen);
    assert_eq!(seen, [7, 17, 0, 8, 9]);
}

#[test]
fn guards_and_values_may_hold_any_expression() {
    state_machine! {
        machine Odd {
            context limits: Vec<u8>;
            inputs { Go(u8) }
            state A {
                on Go(n) if match n { 0 => true, _ => limits.is_empty() } => A;
                on Go(n) if limits.iter().any(|&limit| limit < n) && (1..9).contains(&n)
                    => B(map: std::collections::BTreeMap::<u8, u8>::from([(n, 1)]), pick: |a, b| a.max(b), less: n < 3);
            }
            final B(map: std::collections::BTreeMap<u8, u8>, pick: fn(u8, u8) -> u8, less: bool, shifted: u8 = 1 << 2);
        }
    }

    let mut limits = vec![1];
    let mut odd = Odd::start(&mut limits);
    assert_eq!(odd.handle(OddInput::Go(9), &mut limits), Outcome::Blocked);
    odd.handle(OddInput::Go(2), &mut limits);
    let b = odd.as_b().unwrap();
    assert_eq!((b.map[&2], (b.pick)(3, 4), b.less, b.shifted), (1, 4, true, 4));
}
