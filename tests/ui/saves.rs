fsm_runtime::state_machine! {
    #[fsm(allow(warnings), removed = "Idle", removed = 3)]
    machine Names {
        inputs { #[fsm(was = "Run")] Go }
        #[fsm(was)]
        state Idle;
        #[fsm(was = "Idle", was = "Walk, Run", was = "")]
        state Walk;
        #[serde(rename = "Old")]
        state Run;
    }
}

fsm_runtime::state_machine! {
    #[fsm(was = "Slam")]
    part Attack { state Strike; }
}

fsm_runtime::state_machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(crate = "serde", try_from = "u8")]
    #[fsm(deny(warnings))]
    machine Idle {
        #[serde(rename = "Old", deny_unknown_fields)]
        final Renamed(n: u8 = 0);
    }
}

fsm_runtime::state_machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename = "Other")]
    #[fsm(deny(no_effect))]
    machine Denied(n: u8 = 0) {
        #[serde(rename = "Old")]
        #[fsm(allow(no_effect))]
        final Allowed(n: u8 = 0);
    }
}

fn main() {}
