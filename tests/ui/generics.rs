//! Mistakes with `cfg`, generic parameters and inputs that borrow.
use fsm_runtime::state_machine;

state_machine! {
    #[fsm(derive_states)]
    machine Conditions {
        #[cfg(feature = 1)]
        #[cfg(not(unix, windows))]
        #[cfg_attr(always(test), fsm(allow(dead_end)))]
        final A;
    }
}

state_machine! { machine Unparsed<T Clone> { final A; } }

state_machine! { machine Bounds<T> where T { final A; } }

state_machine! {
    machine Borrows<'a> {
        context world: &'w u8;
        inputs<'a, 'b, T> { Say(&'b str), Go }
        state A { defer Say(_); defer _; on Go => A raise Say("hello"); }
    }
}

pub enum Event<'a> {
    Say(&'a str),
    Move(i8, i8),
}

state_machine! { machine Hidden { inputs: Event<'_>; state A { defer Move(..); on Say(_) => A; } } }

state_machine! { machine Unseen { inputs: Event<'_>; state A { defer Say(_); on Move(..) => A; } } }

fn main() {}
