//! Names that are unknown, declared twice, or that clash in the generated code.

use fsm_runtime::state_machine;

pub enum Key<'a> {
    Text(&'a str),
}

state_machine! {
    machine Unknown {
        inputs { Jump, Hit(u32), Move { x: i8 } }
        state Standing {
            on Jump => Jumpng;
            on Jump in Swimming => Unknown;
            on Jmup => Jumping;
            on jump => Jumping;
            on Hit => Jumping;
            on Jump(height) => Jumping;
            on Move(x) => Jumping;
            on UnknownInput::Jump => Jumping;
            on 'a' => Jumping;
        }
        state Jumping { enter raise Land; }
        assert reachable Stand;
    }
}

state_machine! { machine NoInputs { state A { on Go => A; } } }
state_machine! { machine Borrowed { inputs: Key<_>; final A; } }

state_machine! {
    machine Twice {
        inputs { Go, Go }
        state A(n: u8 = 0, n: u8 = 1) { state B; state B; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Clash(n: u8 = 0) {
        context world: ();
        inputs { Go }
        state Input(n: u8 = 0);
        state HighJump(n: u8 = 0);
        state HighJumpMut(n: u8 = 0);
        state World(n: u8 = 0);
        state Clash(n: u8 = 0);
        state ALL;
    }
}

fn main() {}
