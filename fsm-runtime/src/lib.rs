//! Statecharts for games, checked at compile time.
//!
//! [`state_machine!`] turns a chart into an enum and a `match`. This crate holds what is the same
//! for every machine. It is `no_std`, and allocates only to record.
//!
//! ```
//! use core::time::Duration;
//! use fsm_runtime::{Outcome, state_machine};
//!
//! state_machine! {
//!     machine Door {
//!         inputs { Push }
//!         state Closed { on Push => Open; }
//!         state Open { after 2s => Closed; }
//!     }
//! }
//!
//! let mut door = Door::start();
//! assert_eq!(door.handle(DoorInput::Push), Outcome::Changed);
//! door.update(Duration::from_secs(2));
//! assert_eq!(door.state(), DoorState::Closed);
//! ```
//!
//! # Features
//!
//! - `serde`: lets a machine derive `Serialize` and `Deserialize`, and adds `Saved` for saves from before a patch.
//! - `inspect`: [records](inspect) what every machine does. It needs `std`. `cargo fsm` turns it on by itself.
#![no_std]

#[cfg(feature = "inspect")]
extern crate std;

pub mod batch;
pub mod chart;
#[allow(missing_docs)]
mod debug;
pub mod diagram;
#[allow(missing_docs)]
mod engine;
pub mod inspect;
mod lazy;
mod log;
mod machine;
mod outcome;
mod places;
#[allow(missing_docs)]
mod probe;
#[cfg(feature = "inspect")]
#[allow(missing_docs)]
mod record;
#[cfg(feature = "serde")]
pub mod save;
mod state_id;
mod trace;

pub use chart::Chart;
pub use lazy::Lazy;
pub use log::Log;
pub use machine::{Drive, Machine, Start, Time};
pub use outcome::Outcome;
pub use places::{Places, StartError};
#[cfg(feature = "serde")]
pub use save::Saved;
pub use state_id::{StateEnum, StateId, UnknownState};
pub use trace::{Trace, Why};

/// Declares a state machine, and generates its types beside the call. Or declares a part, for machines to use.
///
/// ```
/// # use fsm_runtime::state_machine;
/// struct World { stamina: u32 }
///
/// state_machine! {
///     #[derive(Debug, Clone)]
///     machine Hero {
///         context world: World;
///         #[derive(Debug, Clone)]
///         inputs { Jump, Land, Hit(u32) }
///
///         state Alive {
///             force on Hit(damage) if damage >= 100 => Dead;
///
///             state Standing {
///                 on Jump if world.stamina > 0 => Jumping(speed: 4.0) do { world.stamina -= 1 }
///             }
///             state Jumping(speed: f32) {
///                 update(dt) { jumping.speed -= 9.8 * dt.as_secs_f32() }
///                 defer Jump for 150ms;
///                 on Land => Standing;
///             }
///         }
///         final Dead;
///     }
/// }
///
/// let mut world = World { stamina: 3 };
/// let mut hero = Hero::start(&mut world);
/// hero.handle(HeroInput::Jump, &mut world);
/// assert!(hero.is(HeroStateId::Alive));
/// assert_eq!(hero.as_jumping().map(|jumping| jumping.speed), Some(4.0));
/// ```
///
/// # Grammar
///
/// `[x]` is optional, `{x}` repeats, and `x,*` is a list with commas. An item that ends in a block
/// needs no `;`.
///
/// ```text
/// machine   attrs vis machine Name [<Generics>] [(field,*)] [: use] [where Bounds] { {setting} {item} }
/// part      attrs vis part Name [([const] field,*)] { [context name;] {UseItem} {item} }
/// use       PathToPart [(name: Expr,*)]
/// setting   context name: Type;    inputs [<'a,*>] { Variant,* }    inputs: Type;    clock: ticks;
/// item      state    hook    rule    lock Time;    cooldown Time;    stack N;    assert claim;
///           initial start;    initial match Expr { Pattern [if Expr] => start,* };
///           in path { {item} }
///           ignore Pattern [in Cond] [if guard];
///           defer Pattern [for Time] [in Cond] [if guard];
/// state     attrs state|region|overlay|final Name [(field,*)] [: use] { {item} }
/// field     attrs name: Type [= Expr]
/// hook      enter|exit [Block] {raise Input};    pause|resume [Block];    update|trace [(name) Block];
/// rule      [force] trigger [in Cond] [if guard] [=> target] [do Block] {raise Input};
///           [force] trigger [in Cond] [if guard] => pick;
/// trigger   on Pattern    on update    on done    always    after Time    every Time
/// guard     Expr and let Pattern = Expr, joined with &&
/// pick      match Expr { arm,* }    random(Expr) { option,* }    best { option,* }
/// arm       Pattern [if guard] => branch
/// option    Expr [in Cond] [if guard] => branch
/// branch    target|stay [do Block] {raise Input}
/// target    [reenter] place {& place}    push place    pop
/// place     path [(name: Expr,*)]    [deep] history path [else path]
/// start     path [(name: Expr,*)] {& path [(name: Expr,*)]}
/// claim     never Cond    never from path to path    reachable path
/// path      Name {:: Name}
/// Cond      paths, joined with ! & | and parentheses
/// Time      100ms, 1.5s, 250us, or an expression of the clock's type
/// ```
///
/// `#[cfg]` and `#[cfg_attr]` work inside a chart. Its Rust can ask `self.is(Cond)`, `self.time_in(path)` and
/// `self.cooldown_left(path)`.
///
/// # What it generates
///
/// | For `machine Hero` | What it is |
/// |---|---|
/// | `Hero` | The machine: `start`, `handle`, `update`, `stop`, `restart`, `can`, `state`, `CHART` and more |
/// | `HeroState` | One variant for each innermost state; `HeroBodyState` for a region `Body` |
/// | `HeroStateId` | Every state and region; see [`StateId`] |
/// | `HeroInput` | The inputs |
/// | `HeroJumping`, `HeroData` | The fields of a state, and of the machine |
/// | `HeroHooks` | The trait of the hooks that were written without a body |
///
/// A state that shares its name, or comes from a part, has that of its parent or of the part's user in
/// front: `HeroState::SlamWindUp`.
///
/// The manual, in the repository's `docs` folder, gives the meaning of each item.
#[macro_export]
macro_rules! state_machine {
    ($($machine:tt)*) => {
        // `$crate` lets generated code find this crate under any name.
        $crate::__private::state_machine! { $crate $($machine)* }
    };
}

/// What only generated code, `fsm-bevy` and `cargo fsm` need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    // Cargo gives the macro the features of every build of this crate, so each build picks its own entry.
    #[cfg(feature = "inspect")]
    pub use fsm_macros::recorded_state_machine as state_machine;
    #[cfg(not(feature = "inspect"))]
    pub use fsm_macros::state_machine;

    pub use crate::__state_enum as state_enum;
    pub use crate::engine::clock::{Count, Nanos, Reading, Timer, Watch, nanos};
    pub use crate::engine::defer::{Defer, Limit, Store};
    pub use crate::engine::history::Memory;
    pub use crate::engine::kept::Kept;
    pub use crate::engine::offer::{age_kept, changed, keep, stopped};
    pub use crate::engine::questions::{paused, time_in};
    pub use crate::engine::run::Run;
    pub use crate::engine::settle::{handle, handle_borrowed, started};
    pub use crate::engine::shelf::Shelf;
    pub use crate::engine::stack::Stack;
    pub use crate::engine::steps::Steps;
    pub use crate::engine::tried::TriedTimers;
    pub use crate::engine::update::{changed_in_update, poll, polled, update_in_slices, update_to_timer};
    pub use crate::engine::wanted::{StartsIn, Wanted};
    pub use crate::engine::weights::{any_open, best, draw};
    pub use crate::probe::{Has, If, Lacks, Pick, Showing, binds, binds_alone};
    pub use crate::state_id::{Parsed, parse};
    pub use crate::trace::{fired, held_back};

    pub const RECORDS: bool = cfg!(feature = "inspect");

    pub mod debug {
        pub use crate::debug::{Detail, Peek, Viewer, write};
    }

    #[cfg(feature = "inspect")]
    pub mod record {
        pub use crate::record::{Call, Event, Species, Tag};
    }

    pub mod figure {
        pub use crate::diagram::figure::*;
        pub use crate::diagram::landings::Landings;
        pub use crate::diagram::text::{Text, details};
    }

    /// Lets the module of typestate borrows name its machine, even one declared inside a function.
    pub trait Link {
        type Machine;
    }

    #[cfg(feature = "serde")]
    pub mod save {
        pub use serde;

        pub use crate::save::hidden::*;
        pub use crate::save::{Load, Loadable};
    }
}
