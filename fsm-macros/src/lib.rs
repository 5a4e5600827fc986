//! The compiler behind `fsm_runtime::state_machine!`.
