//! A machine that is saved. It is built without the runtime's `serde` feature.

charts::state_machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub machine Lamp {
        inputs { Press }
        state Off { on Press => On; }
        state On(presses: u8 = 1) { on Press => Off; }
    }
}

