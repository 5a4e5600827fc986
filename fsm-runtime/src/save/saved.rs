//! A save that has been read, and the two ways to make a machine of it.

use core::fmt::{self, Debug};

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use super::build::Task;
use super::changes::Change;
use super::plan::{At, Plan, Room};
use super::read;
use super::refusal::Refusal;
use super::tables::Described;
use crate::engine::defer::Stamp;

/// A save that has been read and found to fit the chart, and waits for a context.
///
/// It reads the same bytes as the machine, and loads those that the machine's own `Deserialize` refuses for
/// lack of a context. A `Lazy<M>` is read as an `Option<Saved<M>>`.
///
/// ```
/// use fsm_runtime::{Saved, state_machine};
///
/// state_machine! {
///     #[derive(serde::Serialize)]
///     machine Shipped { clock: ticks; final On; }
/// }
/// state_machine! {
///     #[derive(serde::Deserialize)]
///     machine Patched {
///         context blink: u32;
///         clock: ticks;
///         state On { state Bright { after *blink => Dim; } final Dim; }
///     }
/// }
///
/// let json = serde_json::to_string(&Shipped::start()).unwrap();
/// let saved: Saved<Patched> = serde_json::from_str(&json).unwrap();
/// assert_eq!(saved.changes().map(|change| change.to_string()).collect::<Vec<_>>(), ["`Bright` starts"]);
/// assert_eq!(saved.load(&mut 12).time_left(PatchedState::Bright), Some(12));
/// ```
pub struct Saved<M: Loadable> {
    draft: M::__Draft,
    plan: Plan<M::__Room>,
}

/// A machine that derives `Deserialize`. Only [`state_machine!`](crate::state_machine) implements this trait.
pub trait Loadable: Described<Time: DeserializeOwned> {
    /// The states' data as it is read, the history and the kept inputs.
    #[doc(hidden)]
    type __Draft;
    #[doc(hidden)]
    type __Room: Room;

    #[doc(hidden)]
    fn __draft() -> Self::__Draft;

    /// Reads a state's data or one field of it, given the state, its copy and the field. Returns whether there is a value.
    #[doc(hidden)]
    fn __read<'de, D: Deserializer<'de>>(
        _draft: &mut Self::__Draft,
        _place: (usize, usize, usize),
        _source: Option<D>,
    ) -> Result<bool, D::Error> {
        Ok(false)
    }

    /// Reads an input, and gives it if it is of a variant that can be kept.
    #[doc(hidden)]
    fn __read_input<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Self::Input>, D::Error> {
        serde::de::IgnoredAny::deserialize(source).map(|_| None)
    }

    /// Gives an input to a `defer` item. Returns whether that can be keeping it.
    #[doc(hidden)]
    fn __keep(_draft: &mut Self::__Draft, _item: usize, _input: Self::Input, _stamp: Stamp) -> bool {
        false
    }

    #[doc(hidden)]
    fn __drop_strays(_draft: &mut Self::__Draft, _plan: &mut Plan) {}

    /// The room for what a state remembers, if it has a history.
    #[doc(hidden)]
    fn __memory(_draft: &mut Self::__Draft, _state: usize) -> Option<&mut [Option<Self::StateId>]> {
        None
    }

    /// Does a task if that needs no context. It runs no hook.
    #[doc(hidden)]
    fn __work(draft: &mut Self::__Draft, plan: &mut Plan, at: At, task: Task) -> Option<()>;

    /// Takes all that has been filled in.
    #[doc(hidden)]
    fn __build(draft: &mut Self::__Draft, plan: &Plan) -> Option<Self>;
}

/// A [`Loadable`] machine that runs with a context of type `C`, which is `()` if it declares none.
pub trait Load<C: ?Sized>: Loadable {
    /// Does all tasks, builds and settles.
    #[doc(hidden)]
    fn __load(draft: &mut Self::__Draft, plan: &mut Plan, context: &mut C) -> Option<Self>;
}

impl<M: Loadable> Saved<M> {
    /// What the save lacks, in the order in which states are entered, and then what is dropped of it.
    /// There is nothing if the chart is the one that wrote the save, or has only renamed and moved states.
    pub fn changes(&self) -> impl Iterator<Item = Change<'_, M::StateId>> + Clone {
        <Plan>::changes(&self.plan)
    }

    /// Fills in what the save lacks, runs the `enter` hooks of the states that are new to it, and settles.
    /// A machine without a context takes `&mut ()`.
    pub fn load<C: ?Sized>(mut self, context: &mut C) -> M
    where
        M: Load<C>,
    {
        match M::__load(&mut self.draft, &mut self.plan, context) {
            Some(machine) => machine,
            // Reading has refused each save that could not be built. This says so without a panic.
            None => loop {
                core::hint::spin_loop();
            },
        }
    }

    fn blank() -> Self {
        Self { draft: M::__draft(), plan: Plan::new(M::TABLES) }
    }
}

impl<'de, M: Loadable> Deserialize<'de> for Saved<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut saved = Self::blank();
        read::save::<M, D>(&mut saved.draft, &mut saved.plan, deserializer)?;
        Ok(saved)
    }
}

/// Only a machine with `#[fsm(bevy)]` has a draft that is `Clone`.
#[doc(hidden)]
impl<M: Loadable<__Draft: Clone, __Room: Clone>> Clone for Saved<M> {
    fn clone(&self) -> Self {
        Self { draft: self.draft.clone(), plan: self.plan.clone() }
    }
}

impl<M: Loadable> Debug for Saved<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Saved<{}> ", M::CHART.name())?;
        f.debug_list().entries(self.changes()).finish()
    }
}

/// The machine's own `Deserialize`.
pub fn deserialize<'de, M: Loadable, D: Deserializer<'de>>(deserializer: D) -> Result<M, D::Error> {
    let saved = &mut Saved::<M>::blank();
    read::save::<M, D>(&mut saved.draft, &mut saved.plan, deserializer)?;
    build_alone(saved)
}

/// Takes the machine out of a save, as far as that needs no context.
pub fn build_alone<M: Loadable, E: Error>(Saved { draft, plan }: &mut Saved<M>) -> Result<M, E> {
    <Plan>::fill(plan, &mut |plan, at, task| M::__work(draft, plan, at, task)).map_err(Error::custom)?;
    M::__build(draft, plan).ok_or_else(|| Error::custom(Refusal::TooLarge))
}

/// For `fsm-bevy`, which remaps the entities in it.
pub fn draft_of<M: Loadable>(saved: &mut Saved<M>) -> &mut M::__Draft {
    &mut saved.draft
}

/// For `fsm-bevy`: reads the data of a machine that was saved before its start. Loading that starts it.
pub fn unstarted<'de, M: Loadable, D: Deserializer<'de>>(deserializer: D) -> Result<Saved<M>, D::Error> {
    let mut saved = Saved::<M>::blank();
    read::unstarted::<M, D>(&mut saved.draft, &mut saved.plan, deserializer)?;
    Ok(saved)
}

/// Whether it does not come from there.
pub fn had_started<M: Loadable>(saved: &Saved<M>) -> bool {
    let plan: &Plan = &saved.plan;
    plan[At::MACHINE].is_saved
}

/// A draft in which the machine's own data is whole, unless that takes a context.
pub fn with_own_data<M: Loadable>(Saved { mut draft, mut plan }: Saved<M>) -> Option<M::__Draft> {
    let plan: &mut Plan = &mut plan;
    (plan[At::MACHINE].is_whole || M::__work(&mut draft, plan, At::MACHINE, Task::Data).is_some()).then_some(draft)
}
