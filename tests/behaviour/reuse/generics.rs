//! Generic machines, and derives for the enums of states.

use core::fmt::Debug;
use std::rc::Rc;

use fsm_runtime::{Drive, Outcome, Start, StateEnum, batch, state_machine};
use serde::{Deserialize, Serialize};

pub trait Target {
    type Id: Copy;
    fn id(&self) -> Self::Id;
}

impl Target for &str {
    type Id = usize;
    fn id(&self) -> usize {
        self.len()
    }
}

impl Target for char {
    type Id = u32;
    fn id(&self) -> u32 {
        *self as u32
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

state_machine! {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[fsm(typestate)]
    pub machine Turret<T: Target, const RELOAD: u32 = 2>(last: Option<T> = None) where T::Id: Debug {
        context shots: impl Extend<T::Id>;
        clock: ticks;
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        inputs { See(T), Turn(Side), Jam }
        state Armed {
            on Jam in !Jammed => push Jammed(tries: 0);
            state Idle { on See(who) => Aiming(id: turret.last.insert(who).id()); on Turn(Side::Left) => Off; }
            state Aiming(id: T::Id) {
                exit;
                defer See(_) for 9;
                after RELOAD => Idle do { shots.extend([aiming.id]) }
            }
            overlay Jammed(tries: u8) { on Turn(side) if side == Side::Right => pop; }
        }
        state Off { on Turn(Side::Right) => Armed; }
        assert never from Aiming to Off;
    }
}

impl<T: Target<Id: Debug>> TurretHooks<T> for Vec<T::Id> {
    fn exit_aiming(&mut self, _: &mut TurretData<T>, aiming: &mut TurretAiming<T>) {
        self.push(aiming.id);
    }
}

#[test]
fn a_parameter_need_not_be_static() {
    let (names, shots) = (["one".to_owned(), "three".to_owned()], &mut Vec::new());
    let mut turret = Turret::<&str>::start(shots);
    turret.handle(TurretInput::See(&names[0]), shots);
    assert_eq!(turret.handle(TurretInput::See(&names[1]), shots), Outcome::Deferred);
    turret.update(4, shots);
    assert_eq!((&shots[..], turret.data().last), (&[3, 3, 5, 5][..], Some("three")));
}

#[test]
fn a_generic_machine_is_saved_and_driven_like_any_other() {
    fn aiming<M: Start<Vec<u32>, Input = TurretInput<char>> + Drive<Vec<u32>>>(shots: &mut Vec<u32>) -> M {
        let mut machine = M::start(shots);
        for input in [TurretInput::See('a'), TurretInput::See('b'), TurretInput::Jam] {
            machine.handle(input, shots);
        }
        machine
    }
    let shots = &mut Vec::new();
    let turret: Turret<char, 5> = aiming(shots);
    let mut loaded = [postcard::from_bytes::<Turret<char, 5>>(&postcard::to_allocvec(&turret).unwrap()).unwrap()];
    assert_eq!(loaded[0], turret);
    let jammed: turret::Jammed<'_, char, 5> = loaded[0].in_jammed().unwrap();
    jammed.turn(Side::Right, shots);
    batch::update_shared(&mut loaded, 5, shots);
    let (aiming, _): (&TurretAiming<char>, TurretJammed) = (loaded[0].as_aiming().unwrap(), TurretJammed { tries: 0 });
    assert_eq!((aiming.id, &shots[..]), (98, &[97, 97][..]));
}

#[test]
#[cfg_attr(feature = "inspect", ignore = "a recorded machine is larger")]
fn derives_are_bounded_and_unused_parameters_cost_nothing() {
    struct Plain;
    state_machine! {
        #[derive(Debug, Clone, Copy)]
        machine Tagged<'w, T: ?Sized, U> {
            context world: &'w T;
            inputs: Option<U>;
            state A { on Some(_) => B; defer None; }
            state B { on None => A; }
        }
    }
    fn send<T: Send>(value: T) -> T {
        value
    }
    let mut machine = send(Tagged::<'_, str, Plain>::start(&mut "world"));
    machine.handle(Some(Plain), &mut "world");
    assert_eq!(machine.state(), TaggedState::B);
    let shared = send(Tagged::<'_, Rc<u8>, u8>::start(&mut &Rc::new(0)).state());
    assert_eq!((shared, size_of::<Tagged<'_, str, Plain>>()), (TaggedState::A, 2));
}

#[test]
fn derives_reach_every_enum_of_states() {
    state_machine! {
        #[fsm(derive_states(Serialize, Default, Debug), derive_states(serde::Deserialize))]
        machine M {
            inputs { Go }
            region Body { initial Up; state Down { on Go => Up; } state Up { on Go => Down; } }
            region Mind { state Calm { on Go => Calm; } }
        }
    }
    fn names<S: StateEnum>() -> Vec<&'static str> {
        S::ALL.iter().map(|state| state.name()).collect()
    }
    assert_eq!((MBodyState::default(), M::start().body_state()), (MBodyState::Up, MBodyState::Up));
    assert_eq!(serde_json::to_string(&(MMindState::Calm, MStateId::Body)).unwrap(), r#"["Calm","Body"]"#);
    assert_eq!(serde_json::from_str::<MBodyState>("\"Down\"").unwrap(), MBodyState::Down);
    assert_eq!((names::<MBodyState>(), names::<MStateId>().len()), (vec!["Down", "Up"], 5));
}

type Size = usize;

#[test]
fn a_bound_may_name_another_parameter_or_the_machine() {
    trait Unit<W> {
        type Id;
    }
    impl Unit<u8> for char {
        type Id = u32;
    }
    trait Serves<M> {}
    impl<M> Serves<M> for u8 {}
    state_machine! {
        #[fsm(typestate)]
        machine Feed<W, U: Unit<W>, I, T, const N: Size> where I: Iterator<Item = T>, T: Serves<Self> {
            inputs { See(U::Id), Load(I) }
            state Idle { on See(id) => Aim(id); }
            state Aim(id: U::Id) { on Load(items) => Full(items: items.peekable()); }
            final Full(items: core::iter::Peekable<I>);
        }
    }
    let mut feed = Feed::<u8, char, _, u8, 2>::start();
    feed.handle(FeedInput::See(7));
    assert_eq!(feed.as_aim().map(|aim: &FeedAim<u8, char>| aim.id), Some(7));
    feed.in_aim().unwrap().load(1..4);
    assert_eq!(feed.as_full().map(|full: &FeedFull<_>| full.items.len()), Some(3));
}
