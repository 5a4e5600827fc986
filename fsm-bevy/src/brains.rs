//! The system parameter that drives machines.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use fsm_runtime::Outcome;

use crate::brain::Stage;
use crate::ear::Ear;
use crate::machine::{Loan, Own, Shared};
use crate::news::{self, News};
use crate::{BevyMachine, Brain};

/// Drives the machines of one type, on the entities that pass the filter `F` and have what the context fetches.
///
/// It builds each context, starts a machine that has not started, and keeps markers, events and change detection true.
/// It borrows all that the context does, so the system's other parameters must not conflict with that.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use fsm_bevy::prelude::*;
/// # state_machine! { #[fsm(bevy)] machine Guard { clock: ticks; final Asleep; } }
/// #[derive(Component)]
/// struct Frozen;
///
/// fn think(mut guards: Brains<Guard, Without<Frozen>>) {
///     guards.update(1);
/// }
/// # bevy_ecs::system::assert_is_system(think);
/// ```
#[derive(SystemParam)]
pub struct Brains<'w, 's, M: BevyMachine, F: QueryFilter + 'static = ()> {
    // Its commands come before those of the hooks, so that observers still find an entity that a hook despawns.
    post: Post<'w, 's, M>,
    query: Query<'w, 's, (Entity, &'static mut Brain<M>, Own<M>), F>,
    shared: StaticSystemParam<'w, 's, Shared<M>>,
}

/// Sends the news.
#[derive(SystemParam)]
pub struct Post<'w, 's, M: BevyMachine> {
    #[system_param(validation_message = "this machine's `BrainPlugin` has not been added")]
    news: Res<'w, News<M>>,
    commands: Commands<'w, 's>,
}

impl<M: BevyMachine> Post<'_, '_, M> {
    /// Sends what the ear has heard.
    #[cold]
    #[inline(never)]
    fn send(&mut self, entity: Entity, ear: &Ear<M::StateId>) {
        self.look_at(entity);
        ear.drain(|turn, state| self.news.add(entity, turn, state));
    }

    /// Has the entity's markers corrected.
    pub fn look_at(&mut self, entity: Entity) {
        self.news.add_stale(entity);
        self.commands.queue(move |world: &mut World| news::tell::<M>(world, entity));
    }
}

impl<M: BevyMachine, F: QueryFilter> Brains<'_, '_, M, F> {
    /// Moves time on by `dt` for all of them.
    #[inline]
    pub fn update(&mut self, dt: M::Time) {
        self.call_all(
            #[inline(always)]
            move |machine, loan| machine.__update(dt, loan),
        );
    }

    /// Moves time on for one entity, as for slow motion. `None` if it is not among these.
    pub fn update_one(&mut self, entity: Entity, dt: M::Time) -> Option<Outcome> {
        self.call(entity, |machine, loan| machine.__update(dt, loan))
    }

    /// Gives an input to one entity. `None` if it is not among these. A call that starts the machine is `Changed`.
    pub fn handle(&mut self, entity: Entity, input: M::Input) -> Option<Outcome> {
        self.call(entity, |machine, loan| machine.__handle(input, loan))
    }

    /// Gives an input to all of them.
    pub fn handle_all(&mut self, input: M::Input)
    where
        M::Input: Clone,
    {
        self.call_all(|machine, loan| machine.__handle(input.clone(), loan));
    }

    /// Starts those that have not started, and loads those that wait in a save, with no time passing.
    pub fn start(&mut self) {
        self.call_all(|_, _| Outcome::Ignored);
    }

    /// Stops an entity's machine and starts it again. Only its own fields are kept. `None` if it is not among these.
    pub fn restart(&mut self, entity: Entity) -> Option<Outcome> {
        let has_started = self.query.get(entity).is_ok_and(|(_, brain, _)| brain.has_started());
        self.call(entity, |machine, loan| {
            if has_started {
                machine.__restart(loan);
            }
            Outcome::Changed
        })
    }

    /// Whether the input would fire a rule of the entity's machine. It starts none.
    pub fn can(&mut self, entity: Entity, input: &M::Input) -> bool {
        let Ok((_, brain, own)) = self.query.get_mut(entity) else { return false };
        brain.get().is_some_and(|machine| machine.__can(input, Loan::new(own, &mut *self.shared)))
    }

    /// An entity's machine, once it has started.
    pub fn get(&self, entity: Entity) -> Option<&M> {
        self.query.get(entity).ok()?.1.get()
    }

    /// Each entity with its component.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Brain<M>)> {
        self.query.iter().map(|(entity, brain, _)| (entity, brain))
    }

    /// Runs the exit hooks of a machine that has started. Returns whether the entity is among these.
    pub(crate) fn stop(&mut self, entity: Entity) -> bool {
        let ear = &Ear::open();
        let is_here = self.wake(entity, ear).is_some();
        if let Ok((_, mut brain, own)) = self.query.get_mut(entity)
            && let Stage::Running(machine) = brain.take()
        {
            machine.__stop(Loan::new(own, &mut *self.shared));
            self.post.send(entity, ear);
        }
        is_here
    }

    #[inline]
    fn call_all(&mut self, mut call: impl FnMut(&mut M, Loan<'_, '_, '_, M>) -> Outcome) {
        let (Self { post, query, shared }, ear, mut others) = (&mut *self, Ear::open(), Vec::new());
        let shared = &mut **shared;
        // `fold` has a tight loop for each table. `for_each` would wrap the closure in one that is not inlined.
        query.iter_mut().fold(
            (),
            #[inline(always)]
            |(), (entity, mut brain, own)| {
                let Stage::Running(machine) = &mut brain.bypass_change_detection().0 else {
                    return set_aside(&mut others, entity);
                };
                call(machine, Loan::new(own, shared));
                if ear.has_heard() {
                    post.send(entity, &ear);
                    brain.set_changed();
                }
            },
        );
        for entity in others {
            self.call(entity, &mut call);
        }
    }

    #[inline(never)]
    fn call(&mut self, entity: Entity, call: impl FnOnce(&mut M, Loan<'_, '_, '_, M>) -> Outcome) -> Option<Outcome> {
        let ear = &Ear::open();
        let waking = self.wake(entity, ear)?;
        let (_, mut brain, own) = self.query.get_mut(entity).ok()?;
        let outcome = call(brain.bypass_change_detection().machine_mut()?, Loan::new(own, &mut *self.shared));
        if ear.has_heard() {
            self.post.send(entity, ear);
            brain.set_changed();
        }
        Some(waking.and(outcome))
    }

    /// Leaves the entity's machine `Running`.
    fn wake(&mut self, entity: Entity, ear: &Ear<M::StateId>) -> Option<Outcome> {
        let (_, mut brain, own) = self.query.get_mut(entity).ok()?;
        if let Stage::Running(_) = brain.0 {
            return Some(Outcome::Ignored);
        }
        let (was_running, quiet) = (brain.get().is_some(), brain.bypass_change_detection());
        quiet.0 = Stage::Running(quiet.take().into_machine(Loan::new(own, &mut *self.shared))?);
        self.post.send(entity, ear);
        if was_running {
            return Some(Outcome::Ignored);
        }
        brain.set_changed();
        Some(Outcome::Changed)
    }
}

#[cold]
#[inline(never)]
fn set_aside(others: &mut Vec<Entity>, entity: Entity) {
    others.push(entity);
}
