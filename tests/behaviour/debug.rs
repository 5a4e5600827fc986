//! What `#[derive(Debug)]` shows of a machine.

use std::fmt::Debug;
use std::time::Duration;

use fsm_runtime::state_machine;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[track_caller]
fn assert_shows(machine: &impl Debug, expected: &str) {
    assert_eq!(format!("{machine:?}"), expected);
}

macro_rules! hero {
    ($(#[$option:meta])* $name:ident) => {
        state_machine! {
            #[derive(Debug)]
            $(#[$option])*
            machine $name(health: u8 = 3) {
                #[derive(Debug)]
                inputs { Jump, Land, Fire, Hit(u8), Arm }

                region Body {
                    state Standing { on Jump => Jumping(speed: 4.0); on Hit(_) do {} }
                    state Jumping(speed: f32) {
                        lock 100ms;
                        defer Jump for 150ms;
                        defer Hit(_);
                        on Land => Standing;
                        on Fire => push Firing;
                    }
                    overlay Firing { after 200ms => pop; }
                }
                region Hands {
                    state Empty { on Arm => Armed; }
                    state Armed { on Arm => Empty; }
                }
            }
        }
    };
}
hero!(Hero);
hero!(
    #[fsm(nested)]
    Nested
);

#[test]
fn a_machine_shows_its_data_states_clocks_and_kept_inputs() {
    let mut hero = Hero::start();
    assert_shows(&hero, "Hero { health: 3, active: [Body, Standing, Hands, Empty] }");

    for input in [HeroInput::Jump, HeroInput::Hit(2), HeroInput::Jump] {
        hero.handle(input);
    }
    hero.update(ms(30));
    assert_shows(
        &hero,
        "Hero { health: 3, active: [Body, Jumping { speed: 4.0, lock 100ms: 70ms left }, Hands, Empty], \
         kept: [Hit(2) (by Jumping), Jump (by Jumping, 120ms left)] }",
    );
}

#[test]
fn paused_states_are_shown_apart_however_the_machine_is_stored() {
    let (mut hero, mut nested) = (Hero::start(), Nested::start());
    (_, _) = (hero.handle(HeroInput::Jump), nested.handle(NestedInput::Jump));
    (_, _) = (hero.update(ms(100)), nested.update(ms(100)));
    (_, _) = (hero.handle(HeroInput::Fire), nested.handle(NestedInput::Fire));

    let fields = "{ health: 3, active: [Body, Firing { after 200ms: 200ms left }, Hands, Empty], \
                  paused: [Jumping { speed: 4.0 }] }";
    assert_shows(&hero, &format!("Hero {fields}"));
    assert_shows(&nested, &format!("Nested {fields}"));
}

#[test]
fn the_long_form_has_a_line_for_each_thing_and_options_reach_the_data() {
    let mut hero = Hero::start();
    hero.handle(HeroInput::Jump);
    hero.handle(HeroInput::Jump);
    let expected = "Hero {
    health: 3,
    active: [
        Body,
        Jumping {
            speed: 4.00,
            lock 100ms: 100ms left,
        },
        Hands,
        Empty,
    ],
    kept: [
        Jump (by Jumping, 150ms left),
    ],
}";
    assert_eq!(format!("{hero:#.2?}"), expected);
}

#[test]
fn each_copy_of_an_overlay_has_its_own_data() {
    state_machine! {
        #[derive(Debug)]
        machine Menus {
            inputs { Open(u8), Back }
            stack 3;
            on Open(page) => push Menu(page);
            state Playing;
            overlay Menu(page: u8) { on Back => pop; }
        }
    }

    let mut menus = Menus::start();
    (1..=3).for_each(|page| _ = menus.handle(MenusInput::Open(page)));
    assert_shows(&menus, "Menus { active: [Menu { page: 3 }], paused: [Playing, Menu { page: 1 }, Menu { page: 2 }] }");
}

#[test]
fn a_timer_runs_waits_or_has_fired() {
    state_machine! {
        #[derive(Debug)]
        machine Kettle(is_hot: bool = false) {
            clock: ticks;
            every 5 do {}
            state Heating {
                after 1 do {}
                after 2 if kettle.is_hot => Done;
            }
            final Done;
        }
    }

    let mut kettle = Kettle::start();
    kettle.update(1);
    assert_shows(
        &kettle,
        "Kettle { is_hot: false, every 5: 4 ticks left, active: [Heating { after 1: fired, after 2: 1 tick left }] }",
    );
    kettle.update(1);
    assert!(format!("{kettle:?}").contains("after 2: waiting"), "{kettle:?}");
}

#[test]
fn times_in_state_and_running_cooldowns_are_shown() {
    state_machine! {
        #[derive(Debug)]
        machine Ogre {
            inputs { Attack }
            #[fsm(timed)]
            state Idle { on Attack => Slam; }
            state Slam { cooldown 2s; after 100ms => Idle; }
        }
    }

    let mut ogre = Ogre::start();
    ogre.handle(OgreInput::Attack);
    ogre.update(ms(600));
    assert_shows(&ogre, "Ogre { active: [Idle { time in: 500ms }], cooldowns: [Slam: 1.5s left] }");
    ogre.update(ms(1500));
    assert_shows(&ogre, "Ogre { active: [Idle { time in: 2s }] }");
}

#[test]
fn history_is_shown_once_there_is_some() {
    state_machine! {
        #[derive(Debug)]
        machine Radio {
            inputs { Power, Band }
            state Off { on Power => deep history On; }
            state On {
                on Power => Off;
                region Tuner { state Analog { on Band => Digital; } state Digital; }
                region Speaker { state Soft; }
            }
        }
    }

    let mut radio = Radio::start();
    assert_shows(&radio, "Radio { active: [Off] }");
    for input in [RadioInput::Power, RadioInput::Band, RadioInput::Power] {
        radio.handle(input);
    }
    assert_shows(&radio, "Radio { active: [Off], history: [On: Digital & Soft] }");
}

#[test]
fn a_kept_input_without_a_payload_needs_no_debug() {
    state_machine! {
        #[derive(Debug)]
        machine Lift {
            inputs { Call, Arrive }
            state Moving { defer Call; on Arrive => Waiting; }
            state Waiting { on Call => Moving; }
        }
    }

    let mut lift = Lift::start();
    lift.handle(LiftInput::Call);
    assert_shows(&lift, "Lift { active: [Moving], kept: [Call (by Moving)] }");
}

#[test]
fn a_generic_machine_is_debug_if_its_parameters_and_what_it_stores_of_them_are() {
    state_machine! {
        #[derive(Debug)]
        machine Reader<'a, I: Iterator, const N: usize>(name: &'a str = "lines") {
            #[derive(Debug)]
            inputs { Read(I::Item), Drop }
            state Empty { on Read(item) => Holding(item); }
            state Holding(item: I::Item) { defer Read(_); on Drop => Empty; }
        }
    }

    fn shown<I: Iterator<Item: Debug> + Debug>(items: I) -> String {
        let mut reader = Reader::<I, 1>::start();
        items.for_each(|item| _ = reader.handle(ReaderInput::Read(item)));
        format!("{reader:?}")
    }
    assert_eq!(
        shown(1..=2),
        r#"Reader { name: "lines", active: [Holding { item: 1 }], kept: [Read(2) (by Holding)] }"#
    );

    struct Secret;
    let mut reader = Reader::<std::iter::Empty<Secret>, 1>::start();
    reader.handle(ReaderInput::Read(Secret));
    assert_eq!(reader.state(), ReaderState::Holding, "without `Debug` it still runs");
}

#[test]
fn data_whose_fields_cannot_be_borrowed_is_shown_whole() {
    state_machine! {
        #[derive(Debug)]
        machine Wire {
            #[repr(C, packed)]
            final Sent(tag: u8 = 1, r#type: u32 = 2);
        }
    }

    assert_shows(&Wire::start(), "Wire { active: [Sent { data: WireSent { tag: 1, type: 2 } }] }");
}

#[test]
#[deny(unused_imports)]
fn an_import_of_the_derive_counts_as_used() {
    use core::fmt::Debug;

    state_machine! {
        #[derive(Debug)]
        machine Rock { final Still; }
    }

    assert_shows(&Rock::start(), "Rock { active: [Still] }");
}
