//! The tree in the State pattern: a state passes on to its parent what it does not take.

use super::{Counts, Id, Input, inputs};
use crate::variant::{BOXED, Variant, replay};

pub const VARIANT: Variant =
    Variant { name: BOXED, size: size_of::<Box<dyn State>>(), prepare: |len| replay(inputs(len), run) };

trait State {
    /// The state and its ancestors, outermost first.
    fn path(&self) -> &'static [&'static dyn State];
    fn id(&self) -> Id;
    fn enter(&self, counts: &mut Counts);
    fn exit(&self, counts: &mut Counts);
    fn handle(&self, input: Input, counts: &mut Counts) -> Option<Box<dyn State>>;
}

macro_rules! states {
    ($($state:ident in [$($ancestor:ident),*] { $($input:ident => $target:ident),* } else $rest:expr;)*) => {$(
        struct $state;

        impl State for $state {
            fn path(&self) -> &'static [&'static dyn State] {
                &[$(&$ancestor,)* &$state]
            }
            fn id(&self) -> Id {
                Id::$state
            }
            fn enter(&self, counts: &mut Counts) {
                counts.enter(Id::$state);
            }
            fn exit(&self, counts: &mut Counts) {
                counts.exit(Id::$state);
            }
            fn handle(&self, input: Input, counts: &mut Counts) -> Option<Box<dyn State>> {
                match input {
                    $(Input::$input => Some(Box::new($target)),)*
                    _ => $rest(input, counts),
                }
            }
        }
    )*};
}

states! {
    S in [] { E => Off } else count_h;
    S1 in [S] { C => S211, D => S22, F => S212 } else |input, counts| S.handle(input, counts);
    S11 in [S, S1] { A => S12, G => S211 } else |input, counts| S1.handle(input, counts);
    S12 in [S, S1] { A => S11, B => S212 } else |input, counts| S1.handle(input, counts);
    S2 in [S] { C => S11, F => S12 } else |input, counts| S.handle(input, counts);
    S21 in [S, S2] { B => S22, G => S11 } else |input, counts| S2.handle(input, counts);
    S211 in [S, S2, S21] { A => S212, D => S22 } else |input, counts| S21.handle(input, counts);
    S212 in [S, S2, S21] { A => S211, H => S12 } else |input, counts| S21.handle(input, counts);
    S22 in [S, S2] { B => S211, G => S12 } else |input, counts| S2.handle(input, counts);
    Off in [] { E => S11, A => S211 } else |_, _| None;
}

fn count_h(input: Input, counts: &mut Counts) -> Option<Box<dyn State>> {
    if let Input::H = input {
        counts.actions += 1;
    }
    None
}

fn travel(from: &[&dyn State], to: &[&dyn State], counts: &mut Counts) {
    let shared = from.iter().zip(to).take_while(|(from, to)| from.id() == to.id()).count();
    from[shared..].iter().rev().for_each(|state| state.exit(counts));
    to[shared..].iter().for_each(|state| state.enter(counts));
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut state: Box<dyn State> = Box::new(S11);
    travel(&[], state.path(), &mut counts);
    for &input in inputs {
        if let Some(next) = state.handle(input, &mut counts) {
            travel(state.path(), next.path(), &mut counts);
            state = next;
        }
    }
    counts.checksum()
}
