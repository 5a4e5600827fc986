//! Where `start_in` starts a machine.

use core::fmt::{self, Display};

use crate::engine::wanted::StartsIn;

/// What `start_in` takes, on a machine that has `#[fsm(start_in)]`.
///
/// A place is a value of any of the machine's enums of states, or the data of a state or of the machine. Several
/// go in a tuple, an array or a slice.
///
/// ```
/// fsm_runtime::state_machine! {
///     #[fsm(start_in)]
///     machine Lift {
///         inputs { Call(u8), Arrive }
///         state Waiting { on Call(floor) => Moving(floor); }
///         state Moving(floor: u8) { on Arrive => Waiting; }
///     }
/// }
///
/// let lift = Lift::start_in(LiftMoving { floor: 3 }).unwrap();
/// assert_eq!(lift.state(), LiftState::Moving);
///
/// let error = Lift::start_in(LiftState::Moving).err().unwrap();
/// assert!(error.to_string().contains("floor"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no place of `{M}`",
    note = "give `start_in` a state, a state's data, or a tuple of those"
)]
pub trait Places<M: StartsIn> {
    #[doc(hidden)]
    fn add_to(self, plan: &mut M::Plan);
}

impl<M: StartsIn, P: Places<M>, const N: usize> Places<M> for [P; N] {
    fn add_to(self, plan: &mut M::Plan) {
        self.into_iter().for_each(|place| place.add_to(plan));
    }
}

impl<M: StartsIn, P: Places<M> + Copy> Places<M> for &[P] {
    fn add_to(self, plan: &mut M::Plan) {
        self.iter().for_each(|place| place.add_to(plan));
    }
}

macro_rules! tuples {
    () => {
        impl<M: StartsIn> Places<M> for () {
            fn add_to(self, _: &mut M::Plan) {}
        }
    };
    ($first:ident $($later:ident)*) => {
        impl<M: StartsIn, $first: Places<M>, $($later: Places<M>),*> Places<M> for ($first, $($later),*) {
            #[allow(non_snake_case)]
            fn add_to(self, plan: &mut M::Plan) {
                let ($first, $($later),*) = self;
                $first.add_to(plan);
                $($later.add_to(plan);)*
            }
        }
        tuples!($($later)*);
    };
}
tuples!(A B C D E F G H I J K L);

/// Why `start_in` could not start a machine. No hook has run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StartError(Cause);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cause {
    Apart(&'static str, &'static str),
    Unset { state: &'static str, field: &'static str },
    Repeated(&'static str),
}

impl StartError {
    pub(crate) fn apart(one: &'static str, other: &'static str) -> Self {
        Self(Cause::Apart(one, other))
    }

    pub(crate) fn unset(state: &'static str, field: &'static str) -> Self {
        Self(Cause::Unset { state, field })
    }

    pub(crate) fn repeated(state: &'static str) -> Self {
        Self(Cause::Repeated(state))
    }
}

impl Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Apart(one, other) => write!(f, "`{one}` and `{other}` cannot be active together"),
            Cause::Unset { state, field } => {
                write!(f, "the field `{field}` of `{state}` has no value; add the data of `{state}` to the places")
            }
            Cause::Repeated(state) => write!(f, "the data of `{state}` is given twice"),
        }
    }
}

impl core::error::Error for StartError {}
