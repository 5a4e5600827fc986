//! The user's code exists once, and cannot break out of the place where it stands.

use std::sync::atomic::{AtomicU32, Ordering};

use fsm_runtime::{Outcome, state_machine};

/// How often this very copy of the code has run, this time included.
macro_rules! runs {
    () => {{
        static RUNS: AtomicU32 = AtomicU32::new(0);
        RUNS.fetch_add(1, Ordering::Relaxed) + 1
    }};
}

#[test]
fn a_parents_code_is_not_copied_into_its_children() {
    state_machine! {
        machine Tally {
            context seen: Vec<u32>;
            clock: ticks;
            inputs { Act, Guard, Give, Raise, Heard(u32), Next }
            on Heard(count) do { seen.push(count) }
            state Parent {
                on Act do { seen.push(runs!()) }
                on Guard if runs!() == 3 do { seen.push(0) }
                on Give => Given(count: runs!());
                on Raise raise Heard(runs!());
                state Even { on Next => Odd; }
                state Odd { on Next => Even; }
            }
            state Given(count: u32) { enter { seen.push(given.count) } after 0 => history Parent; }
        }
    }
    use TallyInput::*;

    let mut seen = Vec::new();
    let mut tally = Tally::start(&mut seen);
    assert!(!tally.can(&Guard, &seen));
    for _ in 0..2 {
        [Act, Raise, Guard, Give].into_iter().for_each(|input| _ = tally.handle(input, &mut seen));
        tally.update(0, &mut seen);
        tally.handle(Next, &mut seen);
    }
    assert_eq!(seen, [1, 1, 1, 2, 2, 0, 2]);
}

#[test]
fn a_default_and_a_hooks_payload_exist_once_for_all_the_ways_in() {
    macro_rules! RUNS {
        () => {
            runs!()
        };
    }
    state_machine! {
        machine Room {
            context heard: Vec<u32>;
            inputs { Door, Window, Leave, Heard(u32) }
            on Heard(count) do { heard.push(count) }
            state Outside { on Door => Inside; on Window => Inside; }
            state Inside(visit: u32 = RUNS!()) { enter raise Heard(RUNS!()); on Leave => Outside; }
        }
    }
    use RoomInput::*;

    let mut heard = Vec::new();
    let mut room = Room::start(&mut heard);
    [Door, Leave, Window].into_iter().for_each(|input| _ = room.handle(input, &mut heard));
    assert_eq!((room.as_inside().map(|inside| inside.visit), heard), (Some(2), vec![1, 2]));
}

#[test]
fn an_action_exists_once_for_all_the_sides_of_its_pattern() {
    state_machine! {
        machine Pair {
            context seen: Vec<(u8, u32)>;
            inputs { Two(u8, u8) }
            region Plain { on Two(n, _) | Two(_, n) if n > 5 do { seen.push((n, runs!())) } }
            region Expanded { on Two(n, _) | Two(_, n) if matches!(n, 6..) do { seen.push((n, runs!())) } }
        }
    }
    state_machine! {
        machine Single {
            context seen: Vec<(u8, u32)>;
            inputs { Two(u8, u8) }
            state Only { on Two(n, _) | Two(_, n) if matches!(n, 6..) => Only do { seen.push((n, runs!())) } }
        }
    }

    let mut seen = Vec::new();
    let (mut pair, mut single) = (Pair::start(&mut seen), Single::start(&mut seen));
    for (a, b) in [(7, 1), (1, 1), (2, 8)] {
        pair.handle(PairInput::Two(a, b), &mut seen);
        assert_eq!(single.can(&SingleInput::Two(a, b), &seen), a != b);
        single.handle(SingleInput::Two(a, b), &mut seen);
    }
    assert_eq!(seen, [(7, 1), (7, 1), (7, 1), (8, 2), (8, 2), (8, 2)]);
}

#[test]
fn a_return_inside_a_macro_leaves_only_its_own_code() {
    macro_rules! or_return {
        ($option:expr $(, $value:expr)?) => {
            match $option {
                Some(found) => found,
                None => return $($value)?,
            }
        };
    }
    state_machine! {
        machine Hunter {
            context prey: Option<u32>;
            inputs { Hunt }
            state Resting {
                on Hunt if or_return!(*prey, true) > 0
                    => Chasing(id: or_return!(*prey, 7), rank: |id| { if id > 5 { return 1; } id + 1 })
                    do { *prey = Some(or_return!(*prey) + 1) }
            }
            final Chasing(id: u32, rank: fn(u32) -> u32);
        }
    }

    let mut hunter = Hunter::start(&mut None);
    assert_eq!(hunter.handle(HunterInput::Hunt, &mut None), Outcome::Changed);
    assert_eq!(hunter.as_chasing().map(|chasing| (chasing.id, (chasing.rank)(chasing.id))), Some((7, 1)));
}

#[test]
fn ref_mut_goes_with_a_guard() {
    state_machine! {
        #[fsm(allow(dead_end))]
        machine Shield {
            context taken: Vec<u32>;
            inputs { Hit(u32) }
            state Up {
                on Hit(ref mut damage) if *damage > 9 do { *damage /= 2; taken.push(*damage) }
                defer Hit(ref mut damage) if *damage == 1;
            }
        }
    }
    state_machine! {
        machine Layers {
            context taken: Vec<u32>;
            inputs { Hit(u32) }
            region Plate { on Hit(ref mut damage) if *damage > 9 do { *damage -= 9; taken.push(*damage) } }
            region Sound { on Hit(_) do { taken.push(0) } }
        }
    }

    let mut taken = Vec::new();
    let (mut shield, mut layers) = (Shield::start(&mut taken), Layers::start(&mut taken));
    assert_eq!([10, 1].map(|damage| shield.can(&ShieldInput::Hit(damage), &taken)), [true, false]);
    assert_eq!(
        [10, 1].map(|it| shield.handle(ShieldInput::Hit(it), &mut taken)),
        [Outcome::Handled, Outcome::Deferred]
    );
    layers.handle(LayersInput::Hit(10), &mut taken);
    assert_eq!(taken, [5, 1, 0]);
}

#[test]
fn kept_inputs_may_implement_the_machines_derives_by_hand() {
    state_machine! {
        #[derive(Clone)]
        machine Mailbox {
            inputs { Post(u8), Wake }
            state Asleep { defer Post(_); on Wake => Awake; }
            state Awake { on Post(letter) => Read(letter); }
            final Read(letter: u8);
        }
    }
    impl Clone for MailboxInput {
        fn clone(&self) -> Self {
            if let Self::Post(letter) = self { Self::Post(letter + 1) } else { Self::Wake }
        }
    }

    let mut mailbox = Mailbox::start();
    mailbox.handle(MailboxInput::Post(1));
    let mut copy = mailbox.clone();
    copy.handle(MailboxInput::Wake);
    assert_eq!(copy.as_read().map(|read| read.letter), Some(2));
}
