//! A machine is a small, plain value.

use std::hash::{BuildHasher, RandomState};

use fsm_runtime::state_machine;

use PlayerInput::*;

state_machine! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    machine Player {
        clock: ticks;
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        inputs { Open(u8), Close, Early(u8), Late, Rest }
        stack 3;
        on Open(page) => push Book(page);
        defer Early(_) for 3;
        defer Late for 5;

        state Idle { lock 2; on Rest => Resting; }
        state Resting { on Rest => Idle; after 7 => Idle; }
        overlay Book(page: u8) { on Close => pop; after 200 => pop; }
    }
}

/// A machine whose lock has run out, after each input and the time that follows it.
fn after(steps: &[(PlayerInput, u32)]) -> Player {
    let mut player = Player::start();
    player.update(2);
    for &(input, dt) in steps {
        player.handle(input);
        player.update(dt);
    }
    player
}

#[track_caller]
fn assert_same(a: Player, b: Player) {
    let hasher = RandomState::new();
    assert_eq!(a, b);
    assert_eq!(hasher.hash_one(a), hasher.hash_one(b));
}

#[test]
fn what_was_on_the_stack_leaves_no_mark() {
    assert_same(after(&[(Open(1), 4), (Open(2), 5), (Close, 0), (Close, 0)]), after(&[]));
    assert_same(after(&[(Open(1), 0), (Open(2), 5), (Close, 0)]), after(&[(Open(1), 0)]));
    assert_ne!(after(&[(Open(1), 0), (Open(2), 0)]), after(&[(Open(2), 0), (Open(2), 0)]));
}

#[test]
fn what_was_kept_leaves_no_mark() {
    assert_same(after(&[(Early(1), 1), (Late, 9)]), after(&[]));
    assert_same(after(&[(Early(1), 2), (Late, 2)]), after(&[(Late, 2)]));
    assert_same(after(&[(Early(1), 1), (Late, 0), (Early(2), 1)]), after(&[(Late, 0), (Early(2), 1)]));
    assert_ne!(after(&[(Late, 0), (Early(2), 0)]), after(&[(Early(2), 0), (Late, 0)]), "they are offered in order");
}

#[test]
fn a_lock_that_has_run_out_leaves_no_mark() {
    assert_same(after(&[(Rest, 3), (Rest, 50)]), after(&[(Rest, 9)]));
    assert_ne!(after(&[(Rest, 8)]), after(&[]));
}

#[test]
#[cfg_attr(feature = "inspect", ignore = "a recorded machine is larger")]
fn a_machine_without_data_or_regions_is_one_byte() {
    state_machine! { machine Flat { inputs { Go } state A { on Go => B; } state B { on Go => A raise Go; } } }
    state_machine! {
        machine Tree {
            inputs { Go, Up }
            state L { on Up => R; state A { on Go => B; } state B { state B1 { on Go => B2; } state B2; } }
            state R { on Up => L; state C { on Go => D; } state D { always if false => C; } }
        }
    }
    assert_eq!([size_of::<Flat>(), size_of::<Tree>(), size_of::<Option<Tree>>()], [1, 1, 1]);
}

#[test]
#[cfg_attr(feature = "inspect", ignore = "a recorded machine is larger")]
fn siblings_share_the_room_of_a_clock() {
    state_machine! { machine One { state A { after 9s => B; } state B { on update => A; } } }
    state_machine! { machine Three { state A { after 9s => B; } state B { after 9s => C; } state C { lock 9s; on update => A; } } }
    state_machine! {
        machine Ring { clock: ticks; state A { after 30 => B; } state B { after 100000 => C; } state C { after 7 => A; } }
    }
    assert_eq!(size_of::<Three>(), size_of::<One>());
    assert!(size_of::<One>() <= 16 && size_of::<Ring>() <= 8);
}
