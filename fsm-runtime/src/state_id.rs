//! The names of a machine's states.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

/// A machine's `…StateId` enum, for code that works with any machine.
pub trait StateId: Copy + Ord + Hash + Debug + Display + FromStr<Err = UnknownState> + 'static {
    /// Every state and region, in written order.
    const ALL: &'static [Self];

    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// The variant's name.
    fn name(self) -> &'static str {
        Self::NAMES.get(self.index()).copied().unwrap_or_default()
    }

    /// The place of this state in [`ALL`](Self::ALL) and in [`Chart::states`](crate::Chart::states).
    fn index(self) -> usize {
        Self::ALL.partition_point(|other| *other < self)
    }
}

/// Any of the enums of states of a machine that has `#[fsm(derive_states(…))]`, for menus and consoles.
///
/// ```
/// use fsm_runtime::{StateEnum, state_machine};
///
/// state_machine! {
///     #[fsm(derive_states())]
///     machine Lamp { inputs { Flip } state Off { on Flip => On; } state On { on Flip => Off; } }
/// }
///
/// let names: Vec<_> = LampState::ALL.iter().map(|state| state.name()).collect();
/// assert_eq!(names, ["Off", "On"]);
/// ```
pub trait StateEnum: Copy + Ord + Hash + Debug + 'static {
    /// Every variant, in written order.
    const ALL: &'static [Self];

    /// The variant's name.
    fn name(self) -> &'static str;
}

/// The error of parsing a name that no state has. It displays the names that would parse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnknownState {
    names: &'static [&'static str],
}

impl UnknownState {
    /// The names of the machine's states, in written order.
    pub const fn valid_names(&self) -> &'static [&'static str] {
        self.names
    }
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "no such state; the states are ";
        for name in self.names {
            write!(f, "{before}{name}")?;
            before = ", ";
        }
        Ok(())
    }
}

impl core::error::Error for UnknownState {}

/// The result of parsing a name.
pub type Parsed<Id> = Result<Id, UnknownState>;

/// Finds the state called `name`.
pub fn parse<Id: StateId>(name: &str) -> Parsed<Id> {
    let found = Id::ALL.iter().zip(Id::NAMES).find(|(_, known)| **known == name);
    found.map(|(id, _)| *id).ok_or(UnknownState { names: Id::NAMES })
}

/// Implements for an enum of states what `derive` would, but for `PartialEq`, in far less code.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_enum {
    ($name:ident, $ids:ident) => {
        impl ::core::marker::Copy for $name {}
        impl ::core::cmp::Eq for $name {}
        #[automatically_derived]
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(<$ids as ::core::convert::From<Self>>::from(*self).name())
            }
        }
        impl ::core::cmp::Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&(*self as usize), &(*other as usize))
            }
        }
        impl ::core::cmp::PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
            }
        }
        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<__Hasher: ::core::hash::Hasher>(&self, hasher: &mut __Hasher) {
                // A derived `Hash` writes nothing for an enum with one variant, which has no size.
                if ::core::mem::size_of::<Self>() > 0 {
                    ::core::hash::Hash::hash(&(*self as isize), hasher);
                }
            }
        }
    };
}
