//! The tree as a chart.

use super::{Counts, Id, Input, inputs};
use crate::variant::{OURS, Variant, replay};

pub const VARIANT: Variant = Variant { name: OURS, size: size_of::<Tree>(), prepare: |len| replay(inputs(len), run) };

fsm_runtime::state_machine! {
    machine Tree {
        context counts: Counts;
        inputs: Input;

        state S {
            enter { counts.enter(Id::S) }
            exit { counts.exit(Id::S) }
            on E => Off;
            on H do { counts.actions += 1 }

            state S1 {
                enter { counts.enter(Id::S1) }
                exit { counts.exit(Id::S1) }
                on C => S211;
                on D => S22;
                on F => S212;

                state S11 {
                    enter { counts.enter(Id::S11) }
                    exit { counts.exit(Id::S11) }
                    on A => S12;
                    on G => S211;
                }
                state S12 {
                    enter { counts.enter(Id::S12) }
                    exit { counts.exit(Id::S12) }
                    on A => S11;
                    on B => S212;
                }
            }
            state S2 {
                enter { counts.enter(Id::S2) }
                exit { counts.exit(Id::S2) }
                on C => S11;
                on F => S12;

                state S21 {
                    enter { counts.enter(Id::S21) }
                    exit { counts.exit(Id::S21) }
                    on B => S22;
                    on G => S11;

                    state S211 {
                        enter { counts.enter(Id::S211) }
                        exit { counts.exit(Id::S211) }
                        on A => S212;
                        on D => S22;
                    }
                    state S212 {
                        enter { counts.enter(Id::S212) }
                        exit { counts.exit(Id::S212) }
                        on A => S211;
                        on H => S12;
                    }
                }
                state S22 {
                    enter { counts.enter(Id::S22) }
                    exit { counts.exit(Id::S22) }
                    on B => S211;
                    on G => S12;
                }
            }
        }
        state Off {
            enter { counts.enter(Id::Off) }
            exit { counts.exit(Id::Off) }
            on E => S11;
            on A => S211;
        }
    }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut tree = Tree::start(&mut counts);
    for &input in inputs {
        tree.handle(input, &mut counts);
    }
    counts.checksum()
}
