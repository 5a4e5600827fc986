//! What the names in a part's Rust mean.

use fsm_runtime::{Outcome, state_machine};

pub mod combat {
    #[derive(Debug, Clone, Copy, PartialEq)]
    pub enum Element {
        Fire,
        Ice,
    }

    #[derive(Debug, Clone, PartialEq, Default)]
    pub struct Tally(pub u32);

    pub trait Doubled {
        fn doubled(self) -> Self;
    }

    impl Doubled for u32 {
        fn doubled(self) -> Self {
            self * 2
        }
    }

    pub const HEAVY: u32 = 10;

    pub fn damage(amount: u32) -> u32 {
        amount + 1
    }

    fsm_runtime::state_machine! {
        pub(crate) part Named(const LIGHT: u32, const SLOTS: usize = 2, total: Sum = Sum(0)) {
            use crate::reuse::scopes::combat::{self, Doubled, Element, Tally as Sum, damage};
            use Element::Ice;
            use serde::Serialize as Written;
            state Guard {
                on Hit(LIGHT, _) | Hit(combat::HEAVY, Ice) => Hurt;
                on Hit(damage, Element::Fire) do { named.total.0 += damage.doubled() }
                on Hit(n, _) do { named.total.0 += damage(n) }
            }
            #[derive(Written)]
            state Hurt(marks: [u8; SLOTS] = [LIGHT as u8; SLOTS]) { on Hit(..) => Guard; }
        }
    }

    fsm_runtime::state_machine! {
        pub(crate) part Starred(total: Option<Tally> = None) {
            use crate::reuse::scopes::combat::{*, Element::*};
            on Hit(HEAVY, Ice) do { starred.total = Some(Tally(damage(HEAVY).doubled())) }
            on Hit(damage @ 0, _) do { starred.total = Some(Tally(damage.doubled())) }
        }
    }
}

/// Nothing that the parts name is in scope here, and some of their names mean something else.
mod user {
    pub struct Element;
    pub const LIGHT: u32 = 99;

    fsm_runtime::state_machine! {
        pub machine Knight {
            #[derive(Clone, Copy)]
            inputs { Hit(u32, super::combat::Element) }
            region Body: super::combat::Named(LIGHT: LIGHT - 98, SLOTS: 3);
            region Armour: super::combat::Starred;
        }
    }
}

#[test]
fn imports_and_constants_hold_in_code_types_patterns_and_derives() {
    use combat::Element::{Fire, Ice};
    use user::{Knight, KnightBodyState, KnightInput::Hit};
    let (mut knight, _) = (Knight::start(), user::Element);
    [Hit(10, Fire), Hit(3, Ice)].into_iter().for_each(|input| _ = knight.handle(input));
    assert_eq!(knight.as_body().map(|body| body.total.0), Some(20 + 4));
    assert_eq!(knight.as_armour().map(|armour| &armour.total), Some(&None));
    knight.handle(Hit(10, Ice));
    assert_eq!(serde_json::to_string(&knight.as_body_hurt()).unwrap(), r#"{"marks":[1,1,1]}"#);
    assert_eq!(knight.as_armour().and_then(|armour| armour.total.clone()), Some(combat::Tally(22)));
    [Hit(0, Fire), Hit(1, Fire)].into_iter().for_each(|input| _ = knight.handle(input));
    assert_eq!(knight.body_state(), KnightBodyState::BodyHurt);
    assert_eq!(knight.as_armour().and_then(|armour| armour.total.clone()), Some(combat::Tally(0)));
}

#[test]
fn a_parts_variables_are_its_own() {
    fn world() -> u8 {
        100
    }
    state_machine! {
        part Sum(total: u8 = 0) {
            context input;
            state Outer(n: u8 = 1) { on Add(dt) do { sum.total += dt + outer.n + *input + world() } }
        }
    }
    state_machine! {
        #[fsm(allow(dead_end))]
        machine M {
            context world: u8;
            inputs { Add(u8), Own }
            state Outer(n: u8 = 2) {
                state Sum: Sum { on Own do { sum.total += outer.n } in Outer { exit { *world = outer.n + sum.total } } }
            }
        }
    }
    let mut context = 10;
    let mut machine = M::start(&mut context);
    machine.handle(MInput::Add(20), &mut context);
    machine.handle(MInput::Own, &mut context);
    machine.stop(&mut context);
    assert_eq!(context, 1 + (20 + 1 + 10 + 100) + 2);
}

#[test]
fn a_part_may_hold_a_macro_and_come_from_one() {
    macro_rules! declare {
        ($module:ident, $amount:expr) => {
            mod $module {
                fsm_runtime::state_machine! { pub part Add { context sum; enter { *sum += $amount * 2 } } }
            }
        };
    }
    declare!(small, 1 + 1);
    declare!(large, 100);
    state_machine! {
        part Each {
            context sum;
            enter {
                macro_rules! add { ($($amount:expr),*) => { $(*sum += $amount;)* }; }
                add!(1000, 2000)
            }
        }
    }
    state_machine! { machine M { context sum: u32; region A: small::Add; region B: large::Add; region C: Each; } }
    let mut sum = 0;
    M::start(&mut sum);
    assert_eq!(sum, 4 + 200 + 3000);
}

#[test]
fn a_constant_may_come_from_a_generic_parameter() {
    state_machine! {
        part Wait(const TICKS: u32, const SIZE: usize, const LATER: u32 = TICKS + 1, seen: [u8; SIZE] = [0; SIZE]) {
            state Early { after TICKS => Late; }
            state Late { after LATER => Early; }
        }
    }
    state_machine! { machine M<const N: usize> { clock: ticks; state A: Wait(TICKS: N as u32 * 2, SIZE: N); } }
    let mut machine = M::<3>::start();
    assert_eq!((machine.update(5), machine.update(1)), (Outcome::Ignored, Outcome::Changed));
    assert_eq!((machine.time_left(MState::ALate), machine.as_a().map(|a| a.seen)), (Some(7), Some([0; 3])));
}

mod stock {
    pub fn seven() -> u32 {
        7
    }

    fsm_runtime::state_machine! {
        pub(crate) part Stock(#[serde(default = "seven")] count: u32 = 0) {
            use crate::reuse::scopes::stock::seven;
            #[serde(rename_all = "camelCase")]
            final Full(#[serde(skip)] spare: u8 = 1);
        }
    }
}

#[test]
fn a_parts_serde_attributes_see_its_imports_and_need_no_derive() {
    state_machine! { #[derive(serde::Deserialize)] machine Saved: stock::Stock {} }
    state_machine! { machine Unsaved: stock::Stock {} }
    assert_eq!(serde_json::from_str::<SavedData>("{}").unwrap().count, 7);
    assert_eq!(Unsaved::start().as_full().map(|full| full.spare), Some(1));
}
