//! rustc warns of the user's own code, and an `#[allow]` covers only what it stands on.
#![deny(unused)]

fsm_runtime::state_machine! {
    pub machine Lamp {
        context watts: u32;
        inputs { Flip(u8), Dim(u8) }
        state Off {
            enter { let in_a_hook = 1; }
            update(dt) { let mut needless = 1; *watts += needless }
            on Flip(unread) => On do { let in_an_action = 1; }
            #[allow(unused_variables)]
            on Dim(allowed) if { let allowed = 1; true } do { let allowed = 1; }
        }
        #[allow(unused_variables)]
        state On(level: u8 = { let allowed = 1; 2 }) {
            exit { let allowed = 1; return; *watts = 0 }
            on Flip(level) if level > 0 => Off;
            after 1s do { let allowed = 1; }
        }
    }
}

fn main() {}
