//! Where a machine may be declared.

use fsm_runtime::{Outcome, state_machine};

#[test]
fn inside_a_function_with_private_types() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Key(u8);
    struct Hall(u8);
    state_machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[fsm(typestate)]
        machine Door {
            context hall: Hall;
            inputs { Unlock(Key), Slam }
            state Locked { on Unlock(key) => Open(key); }
            state Open(key: Key) { exit; on Slam => Locked; }
        }
    }
    impl DoorHooks for Hall {
        fn exit_open(&mut self, open: &mut DoorOpen) {
            self.0 = open.key.0;
        }
    }

    let mut hall = Hall(0);
    Door::start(&mut hall).in_locked().unwrap().unlock(Key(7), &mut hall).slam(&mut hall);
    assert_eq!(hall.0, 7);
}

mod twins {
    macro_rules! twin {
        ($name:ident) => {
            fsm_runtime::state_machine! {
                #[derive(serde::Serialize, serde::Deserialize)]
                #[fsm(typestate)]
                pub(super) machine $name {
                    clock: ticks;
                    inputs { Go }
                    region Legs { state Still { on Go => push Hop; } overlay Hop(height: u8 = 1) { after 1 => pop; } }
                    region Arms { state Down { on Go => Up; } state Up { after 1 => Down; } }
                }
            }
        };
    }
    twin!(Left);
    twin!(Right);
}

#[test]
fn beside_another_with_the_same_states() {
    let (mut left, right) = (twins::Left::start(), twins::Right::start());
    assert_eq!(left.handle(twins::LeftInput::Go), Outcome::Changed);
    assert_eq!((left.arms_state(), right.arms_state()), (twins::LeftArmsState::Up, twins::RightArmsState::Down));
    assert_eq!(left.as_hop().map(|hop| hop.height), Some(1));
    assert!(left.in_up().is_some());
}

#[test]
fn inside_the_data_of_another() {
    state_machine! { machine Inner { inputs { Go } state Working { on Go => Through; } final Through; } }
    state_machine! {
        machine Outer {
            inputs { Pass(InnerInput) }
            state Waiting(inner: Inner = Inner::start()) {
                on Pass(input) do { waiting.inner.handle(input); }
                always if waiting.inner.is_finished() => Over;
            }
            final Over;
        }
    }

    let mut outer = Outer::start();
    outer.handle(OuterInput::Pass(InnerInput::Go));
    assert!(outer.is_finished());
}
