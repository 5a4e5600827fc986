//! Questions that generated code puts to rustc, as a macro sees no types and resolves no names.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

/// Whether a bare name in a pattern binds. The probe matches the pattern and returns `move || name`,
/// which holds a reference if the name is a variable, and nothing if it is a constant or a variant.
pub const fn binds<Input: 'static, Closure>(_probe: &impl FnOnce(&'static Input) -> Option<Closure>) -> bool {
    size_of::<Closure>() > 0
}

/// The same where the inputs are generic, so that no constant can name their type. The probe matches
/// the bare name against a value of any type, and returns a closure that borrows it.
pub const fn binds_alone<Closure>(_probe: &impl FnOnce() -> Option<Closure>) -> bool {
    size_of::<Closure>() > 0
}

/// Just `T`. In a field's type it shows a derive the types in `Shown`, on which that must put its bounds too.
pub type Showing<T, Shown> = <PhantomData<Shown> as Pick<T>>::Picked;

impl<T, Shown> Pick<T> for PhantomData<Shown> {
    type Picked = T;
}

/// Has a constant for each trait, which says whether `T` implements it. [`Lacks`] must be in scope.
pub struct Has<T>(PhantomData<T>);

macro_rules! probes {
    ($($(#[$only:meta])? $name:ident: $bound:path,)*) => {
        /// The answers that [`Has`] falls back on.
        pub trait Lacks {
            $(const $name: bool = false;)*
        }

        $($(#[$only])? impl<T: $bound> Has<T> {
            pub const $name: bool = true;
        })*
    };
}

probes! {
    DEBUG: Debug,
    CLONE: Clone,
    COPY: Copy,
    PARTIALEQ: PartialEq,
    EQ: Eq,
    HASH: Hash,
    #[cfg(feature = "serde")] SERIALIZE: serde::Serialize,
    #[cfg(feature = "serde")] DESERIALIZE: serde::Deserialize<'static>,
}

impl<T> Lacks for Has<T> {}

pub struct If<const HOLDS: bool>;

/// Gives `T` if a condition holds, and otherwise `()`.
pub trait Pick<T> {
    type Picked;
}

impl<T> Pick<T> for If<true> {
    type Picked = T;
}

impl<T> Pick<T> for If<false> {
    type Picked = ();
}
