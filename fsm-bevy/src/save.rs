//! `Serialize` and `Deserialize` for the component. It is an enum, of which every release reads these two variants.

use bevy_ecs::entity::EntityMapper;
use fsm_runtime::__private::save::{build_alone, draft_of, had_started, unstarted, with_own_data};
use fsm_runtime::Saved;
use fsm_runtime::save::{Change, Loadable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::brain::{Pending, Stage};
use crate::machine::Loan;
use crate::{BevyMachine, Brain};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Brain")]
enum Written<Data, Machine> {
    Unstarted(Option<Data>),
    Running(Machine),
}

/// The data of a machine that has not started, which a patch may have changed too.
struct Unstarted<M: Loadable>(Saved<M>);

impl<'de, M: Loadable> Deserialize<'de> for Unstarted<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        unstarted(deserializer).map(Self)
    }
}

/// A machine with `#[fsm(bevy)]` that derives `Deserialize`.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be loaded", note = "derive `Deserialize` and `Clone` for it")]
pub trait Resumes: BevyMachine + Loadable {
    fn __resume(saved: Saved<Self>, loan: Loan<'_, '_, '_, Self>) -> Self;
    fn __own_data(draft: &mut Self::__Draft) -> Option<Self::Data>;
    fn __map_draft<E: EntityMapper>(draft: &mut Self::__Draft, mapper: &mut E);
}

impl<M: Resumes> Pending<M> for Saved<M>
where
    Self: Clone + Send + Sync,
{
    fn load(self: Box<Self>, loan: Loan<'_, '_, '_, M>) -> M {
        M::__resume(*self, loan)
    }

    fn changes(&self) -> Vec<Change<'_, M::StateId>> {
        Saved::changes(self).collect()
    }

    fn has_started(&self) -> bool {
        had_started(self)
    }

    fn copy(&self) -> Box<dyn Pending<M>> {
        Box::new(self.clone())
    }

    fn map(&mut self, mut mapper: &mut dyn EntityMapper) {
        M::__map_draft(draft_of(self), &mut mapper);
    }
}

impl<M: BevyMachine> Brain<M> {
    /// What a patch has changed about the save that waits here for its first call, as in [`Saved::changes`]. Empty at any other time.
    pub fn changes(&self) -> Vec<Change<'_, M::StateId>> {
        if let Stage::Saved(saved) = &self.0 { saved.changes() } else { Vec::new() }
    }
}

impl<M: BevyMachine<Data: Serialize> + Serialize> Serialize for Brain<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = match &self.0 {
            Stage::Running(machine) | Stage::Arrived(machine) => Written::Running(machine),
            Stage::Unstarted(None) if !M::__CAN_START => {
                let name = M::CHART.name();
                return Err(ser::Error::custom(format_args!(
                    "this `{name}` was stopped when it was taken from its entity"
                )));
            }
            Stage::Unstarted(data) => Written::Unstarted(data.as_deref()),
            Stage::Saved(_) => {
                return Err(ser::Error::custom(format_args!(
                    "this `{}` comes from a save of an older chart, and has not run since; call `Brains::start` first",
                    M::CHART.name()
                )));
            }
        };
        written.serialize(serializer)
    }
}

/// A save to which a patch has added something is loaded in the machine's first call, as by [`Saved::load`].
impl<'de, M: Resumes> Deserialize<'de> for Brain<M>
where
    Saved<M>: Clone + Send + Sync,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Written::<Unstarted<M>, Saved<M>>::deserialize(deserializer)? {
            Written::Running(saved) if saved.changes().next().is_some() => Stage::Saved(Box::new(saved)),
            Written::Running(mut saved) => Stage::Arrived(build_alone(&mut saved)?),
            Written::Unstarted(None) if !M::__CAN_START => {
                return Err(de::Error::custom(format_args!(
                    "this `{}` had not started, and now has a field with no default; give it one",
                    M::CHART.name()
                )));
            }
            Written::Unstarted(None) => Stage::Unstarted(None),
            Written::Unstarted(Some(Unstarted(saved))) => {
                match with_own_data(saved.clone()).and_then(|mut draft| M::__own_data(&mut draft)) {
                    Some(data) => Stage::Unstarted(Some(Box::new(data))),
                    None => Stage::Saved(Box::new(saved)),
                }
            }
        }))
    }
}
