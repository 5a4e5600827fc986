//! Behaviour that is written once: shared names, parts, `cfg` and generics.

mod borrowing;
mod conditions;
mod constants;
mod generics;
mod names;
mod parts;
mod scopes;
