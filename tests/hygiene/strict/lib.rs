//! A crate that is as strict as a user's can be, and knows the runtime as `charts`.
#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, rust_2018_idioms, clippy::pedantic)]

/// Public machines.
pub mod public {
    macro_rules! machine {
        ($(#[$attribute:meta])* machine $($rest:tt)*) => { charts::state_machine! { $(#[$attribute])* pub machine $($rest)* } };
    }
    include!("machines.rs");
}

/// Private machines, of which nearly nothing is used.
pub mod private {
    macro_rules! machine {
        ($($machine:tt)*) => { charts::state_machine! { $($machine)* } };
    }
    include!("machines.rs");

    /// Whether the machines are over as soon as they start.
    pub fn are_finished(world: &mut World<'_>) -> [bool; 4] {
        [Full::start(world).is_finished(), Flat::start().is_finished(), Lone::start().is_finished(), Plain::start(world).is_finished()]
    }

    /// The same for the machine in which code chooses.
    pub fn is_chooser_finished(world: &mut World<'_>) -> bool {
        Chooser::start(world).is_finished()
    }

    /// The same for the machine that is built from parts.
    pub fn is_reuser_finished(world: &mut World<'_>) -> bool {
        Reuser::<u8, 2>::start(world).is_finished()
    }
}

/// A machine among items that have the names of the prelude's.
#[allow(dead_code, non_camel_case_types, unused_macros)]
pub mod shadowed {
    macro_rules! machine {
        ($($machine:tt)*) => { charts::state_machine! { $($machine)* } };
    }
    macro_rules! shadow {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    shadow!(Option Result Some None Ok Err Outcome Duration Default Iterator Into From Sized Clone Copy Chart Trace Fn FnMut);
    mod core {}
    mod fsm_runtime {}
    macro_rules! matches {
        () => {};
    }
    include!("machines.rs");
}

pub mod choices;
pub mod reuse;

charts::state_machine! {
    /// Written without a macro around it, as lints go easy on what a macro wrote.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    #[fsm(typestate)]
    pub machine Direct(runs: u8 = 0) {
        context score: u32;
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        inputs { Go, Hit(u8), Aim { x: i8 }, Menu }

        region Body {
            on Menu in Idle | Busy => push Paused;
            state Idle { on Go => Busy(left: 3); on Aim { x } if x > 0 do { *score += 1 } raise Go; }
            state Busy(left: u8 = 1) {
                enter { direct.runs += 1 }
                update(_dt) { *score += 1 }
                lock 10ms;
                defer Go for 1s;
                on Hit(n) if n > busy.left => Idle;
                every 1s do { busy.left /= 2 }
                after 5s if *score > 3 => reenter history Body else Idle;
            }
            overlay Paused { on Menu => pop; }
        }
        region Mind { state Calm { on Hit(_) => Angry; } state Angry { on update if *score == 0 => Calm; } }
    }
}
