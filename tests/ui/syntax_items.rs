//! Slips in the machine's head, in settings, states, hooks and claims. Each gets one message.

use fsm_runtime::state_machine;

pub struct World;

state_machine! {}
state_machine! { pub enum NoKeyword { final A; } }
state_machine! { pub(everywhere) machine Visibility { final A; } }
state_machine! { machine Generic<T: > > { final A; } }
state_machine! { machine Empty {} }
state_machine! { machine First { final A; } machine Second { final A; } }
state_machine! { machine Nameless { context: World; final A; } }
state_machine! { machine Colon { inputs: { Go } state A { on Go => A; } } }
state_machine! { machine NoColon { inputs Key; final A; } }
state_machine! { machine Clock { clock: seconds; final A; } }
state_machine! { machine Bounds { context host: Clone + Send; final A; } }
state_machine! { machine NoEnum { inputs: [u8; 2]; final A; } }

state_machine! {
    machine Items {
        inputs { Go Stop, 3 }
        inputs { Again }
        #[inline]
        initial A;
        initial: A;

        state A {
            context world: World;
            on enter { }
            entry { }
            exit(world) { }
            exit { }
            update { }
            pause { } raise Go;
            speed: f32;
            shout loudly;
            42;
        }
        state B,
        state C
        state D extends A;
        state match;
        state;
        Lonely;
        stat Misspelt;
        pub state Public;
        final state End;
        stack many;
        #![allow(unused)]
        #[= 3]
        #[derive(Debug Clone)]
        state Fields(pub a: u8 = 0, u8, b: = 0, c: u8 = 1 +);

        assert always A;
        assert never from A B;
    }
}

state_machine! { machine Named { context text: &'a str; final A; } }

fn main() {}
