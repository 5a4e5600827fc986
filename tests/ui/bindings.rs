//! Messages that depend on whether a bare name binds, which only rustc knows.
#![allow(non_upper_case_globals, dead_code, unused_variables)]

use fsm_runtime::state_machine;

const escape: char = '\u{1b}';

state_machine! {
    machine Hidden {
        inputs { Key(char) }
        state Typing { on Key(key) => Typing; on Key('q') => Closed; }
        final Closed;
    }
}

state_machine! {
    machine Dead {
        inputs { Key(char) }
        state Open { on Key('q') => Open; state Typing { on Key(key) => Typing; } }
    }
}

state_machine! {
    machine Claimed {
        inputs { Key(char) }
        state Open { on Key(_) => Closed; state Typing { on Key(escape) => Open; } }
        final Closed;
        assert never Closed;
    }
}

state_machine! {
    #[fsm(typestate)]
    machine Typed {
        inputs { Key(char) }
        state Open { on Key(escape) => Closed; }
        final Closed;
    }
}

fn main() {}
