//! The component.

use core::fmt::{self, Debug};
use core::mem;

use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use fsm_runtime::Start;

use crate::BevyMachine;
use crate::machine::Loan;

/// The component that holds an entity's machine.
///
/// It needs no context to be spawned. The machine starts in its first call through [`Brains`](crate::Brains), and its
/// exit hooks run when the component is removed or replaced, or the entity is despawned.
///
/// `Changed<Brain<M>>` matches after a call in which a state was entered, exited, paused or resumed. Time and data
/// alone do not count.
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Component, Clone, where M: Clone, M::Data: Clone),
    // Scenes know it by this.
    type_path = "fsm_bevy"
)]
pub struct Brain<M: BevyMachine>(pub(crate) Stage<M>);

pub(crate) enum Stage<M: BevyMachine> {
    /// The usual frame needs no other test than that for this variant.
    Running(M),
    /// It runs, but comes from where its entity's markers could not follow: a copy, a save, or the user's hands.
    Arrived(M),
    /// It starts with the data, or else with its defaults.
    Unstarted(Option<Box<M::Data>>),
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Saved(Box<dyn Pending<M>>),
}

/// A save from before a patch, which takes a context to load.
pub(crate) trait Pending<M: BevyMachine>: Debug + Send + Sync {
    fn load(self: Box<Self>, loan: Loan<'_, '_, '_, M>) -> M;
    #[cfg(feature = "serde")]
    fn changes(&self) -> Vec<fsm_runtime::save::Change<'_, M::StateId>>;
    fn has_started(&self) -> bool;
    fn copy(&self) -> Box<dyn Pending<M>>;
    fn map(&mut self, mapper: &mut dyn EntityMapper);
}

impl<M: BevyMachine + Start<M::Context>> Brain<M> {
    /// A machine that will start with the defaults of its fields.
    pub const fn new() -> Self {
        Self(Stage::Unstarted(None))
    }
}

impl<M: BevyMachine> Brain<M> {
    /// A machine that will start with these values for its own fields.
    pub fn with(data: M::Data) -> Self {
        Self(Stage::Unstarted(Some(Box::new(data))))
    }

    /// The machine, once it has started.
    pub const fn get(&self) -> Option<&M> {
        match &self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => Some(machine),
            Stage::Unstarted(_) | Stage::Saved(_) => None,
        }
    }

    /// The same, to change its data. If you change its state here, no observer hears of it, and the markers follow in its
    /// next call.
    pub fn get_mut(&mut self) -> Option<&mut M> {
        self.0 = match self.take() {
            Stage::Running(machine) => Stage::Arrived(machine),
            other => other,
        };
        self.machine_mut()
    }

    /// Whether the machine has started, and `state` is active.
    pub fn is(&self, state: impl Into<M::StateId>) -> bool {
        self.get().is_some_and(|machine| machine.is(state.into()))
    }

    /// Also if that was before it was saved.
    pub(crate) fn has_started(&self) -> bool {
        match &self.0 {
            Stage::Running(_) | Stage::Arrived(_) => true,
            Stage::Unstarted(_) => false,
            Stage::Saved(saved) => saved.has_started(),
        }
    }

    pub(crate) fn machine_mut(&mut self) -> Option<&mut M> {
        match &mut self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => Some(machine),
            Stage::Unstarted(_) | Stage::Saved(_) => None,
        }
    }

    pub(crate) fn take(&mut self) -> Stage<M> {
        mem::replace(&mut self.0, Stage::Unstarted(None))
    }
}

impl<M: BevyMachine> Stage<M> {
    /// The machine, which is started or loaded if need be. There is none if it has been stopped, and needs data to start.
    pub fn into_machine(self, loan: Loan<'_, '_, '_, M>) -> Option<M> {
        match self {
            Self::Running(machine) | Self::Arrived(machine) => Some(machine),
            Self::Unstarted(data) => M::__start(data.map(|data| *data), loan),
            Self::Saved(saved) => Some(saved.load(loan)),
        }
    }
}

impl<M: BevyMachine> Component for Brain<M> {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;

    fn clone_behavior() -> ComponentCloneBehavior {
        M::__clone_behavior()
    }

    fn map_entities<E: EntityMapper>(this: &mut Self, mapper: &mut E) {
        MapEntities::map_entities(this, mapper);
    }
}

impl<M: BevyMachine> MapEntities for Brain<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        match &mut self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => machine.map_entities(mapper),
            Stage::Unstarted(Some(data)) => M::__map_data(data, mapper),
            Stage::Unstarted(None) => {}
            Stage::Saved(saved) => saved.map(mapper),
        }
    }
}

impl<M: BevyMachine + Start<M::Context>> Default for Brain<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: BevyMachine> From<M> for Brain<M> {
    /// Wraps a machine that is running already, such as one from `start_in`.
    fn from(machine: M) -> Self {
        Self(Stage::Arrived(machine))
    }
}

impl<M: BevyMachine<Data: Clone> + Clone> Clone for Brain<M> {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => Stage::Arrived(machine.clone()),
            Stage::Unstarted(data) => Stage::Unstarted(data.clone()),
            Stage::Saved(saved) => Stage::Saved(saved.copy()),
        })
    }
}

impl<M: BevyMachine + Debug> Debug for Brain<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => machine.fmt(f),
            Stage::Unstarted(_) => write!(f, "{} (not started)", M::CHART.name()),
            Stage::Saved(saved) => saved.fmt(f),
        }
    }
}
