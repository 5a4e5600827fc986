//! What `#[fsm(bevy)]` implements.

use bevy_ecs::component::ComponentCloneBehavior;
use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::query::{QueryData, QueryItem, ReleaseStateQueryData};
use bevy_ecs::system::SystemParamItem;
use fsm_runtime::{Machine, Outcome};

use crate::Context;

pub type Own<M> = <<M as BevyMachine>::Context as Context<'static, 'static, 'static>>::Own;
pub type Shared<M> = <<M as BevyMachine>::Context as Context<'static, 'static, 'static>>::Shared;

/// A machine with `#[fsm(bevy)]`. Only [`state_machine!`](crate::state_machine) implements this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no machine that Bevy can drive",
    note = "write `#[fsm(bevy)]` before `machine`"
)]
pub trait BevyMachine: Machine<StateId: Send + Sync, Time: Copy> + MapEntities + Send + Sync + 'static {
    /// Its context, with `'static` for each lifetime.
    type Context: Context<'static, 'static, 'static, Shared: 'static>;
    /// The struct of its own fields, or `()`.
    type Data: Send + Sync;

    /// Whether each of those has a default.
    #[doc(hidden)]
    const __CAN_START: bool;

    /// How Bevy copies its `Brain`. Generic code cannot tell whether that is `Clone`.
    #[doc(hidden)]
    fn __clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::Default
    }

    #[doc(hidden)]
    fn __start(data: Option<Self::Data>, loan: Loan<'_, '_, '_, Self>) -> Option<Self>;
    #[doc(hidden)]
    fn __handle(&mut self, input: Self::Input, loan: Loan<'_, '_, '_, Self>) -> Outcome;
    #[doc(hidden)]
    fn __update(&mut self, dt: Self::Time, loan: Loan<'_, '_, '_, Self>) -> Outcome;
    #[doc(hidden)]
    fn __can(&self, input: &Self::Input, loan: Loan<'_, '_, '_, Self>) -> bool;
    #[doc(hidden)]
    fn __restart(&mut self, loan: Loan<'_, '_, '_, Self>);
    #[doc(hidden)]
    fn __stop(self, loan: Loan<'_, '_, '_, Self>);
    #[doc(hidden)]
    fn __map_data<E: EntityMapper>(data: &mut Self::Data, mapper: &mut E);
}

/// What a context is built from. Only generated code can do that, as generic code cannot give a type other lifetimes.
pub struct Loan<'a, 'w, 's, M: BevyMachine> {
    pub own: QueryItem<'a, 'static, Own<M>>,
    pub shared: &'a mut SystemParamItem<'w, 's, Shared<M>>,
}

impl<'a, 'w, 's, M: BevyMachine> Loan<'a, 'w, 's, M> {
    #[inline(always)]
    pub(crate) fn new<'q: 'a>(
        own: QueryItem<'q, '_, Own<M>>,
        shared: &'a mut SystemParamItem<'w, 's, Shared<M>>,
    ) -> Self {
        Self { own: Own::<M>::shrink(Own::<M>::release_state(own)), shared }
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __lend {
    ($loan:ident) => {
        $crate::Context::new($loan.own, $loan.shared)
    };
}
