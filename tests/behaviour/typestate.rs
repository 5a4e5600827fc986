//! The borrows of `#[fsm(typestate)]`.

use fsm_runtime::{Outcome, state_machine};

state_machine! {
    #[fsm(typestate)]
    machine Safe {
        context log: Vec<u8>;
        inputs { Dial(u8, u8), Set { code: u8 }, Pull, Shut, Kick }

        state Closed {
            on Kick => Broken;
            state Locked { on Dial(a, b) => Dialled(sum: a + b); }
            state Dialled(sum: u8) { on Pull if dialled.sum == 7 => Open; on Shut => Locked; }
        }
        state Open { on Set { code } do { log.push(code) } on Shut => Closed; }
        state Broken { always => Open; }
    }
}

#[test]
fn certain_steps_chain() {
    let mut log = Vec::new();
    let mut safe = Safe::start(&mut log);
    assert!(safe.in_open().is_none());
    let dialled: safe::Dialled<'_> = safe.in_locked().unwrap().dial(1, 1, &mut log).shut(&mut log).dial(3, 4, &mut log);
    assert_eq!(dialled.pull(&mut log), Outcome::Changed);
    let _: safe::Locked<'_> = safe.in_open().unwrap().set(9, &mut log).shut(&mut log);
    assert_eq!((safe.state(), log), (SafeState::Locked, vec![9]));
}

#[test]
fn a_guard_or_settling_gives_the_outcome() {
    let mut log = Vec::new();
    let mut safe = Safe::start(&mut log);
    assert_eq!(safe.in_locked().unwrap().dial(1, 1, &mut log).pull(&mut log), Outcome::Blocked);
    assert_eq!(safe.in_dialled().unwrap().kick(&mut log), Outcome::Changed);
    assert_eq!(safe.state(), SafeState::Open);
}

#[test]
fn whatever_may_lead_elsewhere_gives_the_outcome() {
    state_machine! {
        #[fsm(typestate)]
        machine Maze {
            inputs { Go, Hit(u8), Echo }
            state Outer {
                on Go => Partial;
                state Inner { on Go => Raising; on Echo => Other; }
                state Other;
            }
            state Raising { on Go => Partial raise Echo; on Echo => Outer; }
            state Partial { on Hit(0) => Outer; on Echo => Keeping; }
            state Keeping { defer Echo; on Go => Raising; }
        }
    }

    let mut maze = Maze::start();
    assert_eq!(maze.in_outer().unwrap().go(), Outcome::Changed, "a child has a rule of its own");
    assert_eq!(maze.in_raising().unwrap().go(), Outcome::Changed, "it raises");
    maze.handle(MazeInput::Echo);
    assert_eq!(maze.in_keeping().unwrap().go(), Outcome::Changed, "an input may be kept");
    assert_eq!(maze.state(), MazeState::Inner);
}
