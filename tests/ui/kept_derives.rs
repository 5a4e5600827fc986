//! A machine that keeps inputs has derives that they lack.

use fsm_runtime::state_machine;

state_machine! {
    #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
    pub machine Chat {
        #[derive(Clone)]
        inputs { Say(u8), Loaded }
        state Loading { defer Say(_); on Loaded => Live; }
        state Live { on Say(_) => Loading; }
    }
}

pub enum Key {
    Char(char),
}

state_machine! {
    #[derive(Hash)]
    pub machine Typist {
        inputs: Key;
        state Busy { defer Char(_); after 1s => Busy; }
    }
}

fn main() {}
