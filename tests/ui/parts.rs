//! Mistakes in a part that need no machine. Each is reported once, however often the part is used.
use fsm_runtime::state_machine;

state_machine! {
    #[derive(Debug)]
    part Broken<T>(const N: u8, hits: = 0) {
        inputs { Go }
        context ai: Ai;
        use crate::;
        enter;
        trace(event) { drop(event) }
        state A { on Go => Thinc; on Hit if ai. => A; }
        state Think { on Go => A; on Go => Think; after 5min => A; }
        state Loop { always => Loop; }
        state Run(speed: f32) { on Go => Run; }
    }
}

state_machine! { part Endless { state Again: Endless; } }

state_machine! { part Derived: Broken { state A; } }

state_machine! { part Wrapper { state Inner: Broken(N: 1) { on done => Inner::Nowhere; } } }

state_machine! {
    machine User {
        context ai: u8;
        inputs { Go, Hit }
        state One: Broken(N: 1) { on done => Two; }
        state Two: Wrapper;
        state Three: Endless { in Again { enter { *ai += 1 } } }
    }
}

fn main() {
    User::start(&mut 0).handle(UserInput::Go, &mut 0);
}
