//! Names in patterns that are not what they look like: constants, aliases, and variants in lower case.
#![allow(non_upper_case_globals, non_camel_case_types)]

use fsm_runtime::{Outcome, state_machine};

const escape: char = '\u{1b}';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    South,
    East,
}

impl Button {
    const Confirm: Self = Self::South;
    const CANCEL: Self = Self::East;
}

#[test]
fn constants_of_one_name_are_told_apart() {
    mod pad {
        pub const A: u8 = 1;
    }
    mod keyboard {
        pub const A: u8 = 65;
    }
    state_machine! {
        machine Menu {
            context taken: Vec<&'static str>;
            inputs { Press(u8) }
            state Open {
                on Press(keyboard::A) do { taken.push("keyboard") }
                state Row { on Press(pad::A) => Row do { taken.push("pad") } }
            }
        }
    }

    let mut taken = Vec::new();
    let mut menu = Menu::start(&mut taken);
    assert!(menu.can(&MenuInput::Press(65), &taken));
    [65, 1, 2].into_iter().for_each(|code| _ = menu.handle(MenuInput::Press(code), &mut taken));
    assert_eq!(taken, ["keyboard", "pad"]);
}

#[test]
fn a_constant_in_lower_case_matches_only_its_value() {
    state_machine! {
        #[fsm(deny(warnings))]
        machine Editor {
            context is_saved: bool;
            inputs { Key(char) }
            state Open {
                on Key(_) => Typing;
                state Idle { on Key(escape) if *is_saved => Closed; on Key(escape) => Asking; }
                state Typing { on Key(escape) => Idle; on Key('q') => Asking; ignore Key('x'); }
                state Asking { ignore Key(escape); }
            }
            final Closed;
        }
    }
    use EditorInput::Key;

    let mut editor = Editor::start(&mut false);
    let mut press = |key| (editor.handle(Key(key), &mut false), editor.state());
    assert_eq!(press('a'), (Outcome::Changed, EditorState::Typing));
    assert_eq!(press('x'), (Outcome::Ignored, EditorState::Typing));
    assert_eq!(press('q'), (Outcome::Changed, EditorState::Asking));
    assert_eq!(press(escape), (Outcome::Ignored, EditorState::Asking));
    assert_eq!([editor.can(&Key(escape), &false), editor.can(&Key('a'), &false)], [false, true]);
    assert!(Editor::CHART.can_transition(EditorStateId::Asking, EditorStateId::Typing));
}

#[test]
fn a_binding_does_hide_a_parents_rule_in_the_chart() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine Armour {
            context absorbed: u8;
            inputs { Hit(u8) }
            state Whole { on Hit(_) => Broken; state Shielded { on Hit(damage) do { *absorbed += damage } } }
            final Broken;
        }
    }
    assert!(!Armour::CHART.can_transition(ArmourStateId::Shielded, ArmourStateId::Broken));
}

#[test]
fn only_the_input_that_a_stopped_rule_matches_is_blocked() {
    enum Side {
        left,
        right,
    }
    use Side::{left, right};
    state_machine! {
        machine Lane {
            context is_free: bool;
            inputs { Swerve(Side) }
            state Middle { on Swerve(left) if *is_free => Outer; }
            state Outer { on Swerve(right) => Middle; }
        }
    }

    let mut lane = Lane::start(&mut false);
    let outcomes = [left, right].map(|side| lane.handle(LaneInput::Swerve(side), &mut false));
    assert_eq!(outcomes, [Outcome::Blocked, Outcome::Ignored]);
}

#[test]
fn a_constant_of_the_input_enum_is_heard_beside_its_variant() {
    state_machine! {
        machine Dialog {
            context names: Vec<&'static str>;
            inputs: Button;
            trace(event) { if let fsm_runtime::Trace::NotTaken { input, .. } = event { names.push(input) } }
            region Text { state Typing { on South => Shown; } state Shown { on East => Typing; } }
            region Sound { state Quiet { on Confirm => Chiming; } state Chiming { on CANCEL => Quiet; } }
        }
    }

    let mut names = Vec::new();
    let mut dialog = Dialog::start(&mut names);
    dialog.handle(Button::South, &mut names);
    assert_eq!((dialog.text_state(), dialog.sound_state()), (DialogTextState::Shown, DialogSoundState::Chiming));
    dialog.handle(Button::South, &mut names);
    dialog.handle(Button::East, &mut names);
    assert_eq!((dialog.text_state(), dialog.sound_state()), (DialogTextState::Typing, DialogSoundState::Quiet));
    assert_eq!(names, ["South"]);
}

#[test]
fn a_kept_alias_keeps_its_age() {
    state_machine! {
        machine Prompt {
            clock: ticks;
            inputs: Button;
            state Fading { defer Confirm; after 5 => Settling; }
            state Settling { defer South for 3; after 1 => Ready; }
            state Ready { on South => Accepted; }
            final Accepted;
        }
    }

    let mut prompt = Prompt::start();
    prompt.handle(Button::South);
    prompt.update(9);
    assert_eq!(prompt.state(), PromptState::Ready);
}

#[test]
fn true_claims_may_rest_on_what_rustc_confirms() {
    state_machine! {
        machine Turret {
            context seen: Vec<u8>;
            inputs { Press(Button), Aim(Option<u8>), Hit(u8), Say(&'static str) }
            region Gun {
                state Safe { on Press(Button::South) in Level => Firing; }
                state Firing { on Hit(0) => Firing; on Hit(_) => Safe; }
            }
            region Mount {
                state Level { on Press(Button::East) in Safe => Tilted; }
                state Tilted { on Say("up") => Tilted; on Say(_) => Level; }
            }
            region Radar {
                state Scanning {
                    #[fsm(allow(dead_rule))]
                    on Aim(_) => Jammed;
                    state Sweeping { on Aim(None) => Sweeping; on Aim(Some(angle)) do { seen.push(angle) } }
                }
                #[fsm(allow(unreachable))]
                final Jammed;
            }
            assert never Firing & Tilted;
            assert never Jammed;
            assert reachable Safe;
            assert reachable Level;
        }
    }

    let mut turret = Turret::start(&mut Vec::new());
    turret.handle(TurretInput::Press(Button::South), &mut Vec::new());
    assert_eq!(turret.handle(TurretInput::Press(Button::East), &mut Vec::new()), Outcome::Blocked);
}

#[test]
fn a_claim_that_needs_no_habit_holds_though_names_mislead() {
    state_machine! {
        machine Door {
            inputs { Press(Button), Key(char) }
            region Leaf {
                state Shut { on Press(Button::Confirm) => Open; on Key(escape) => Open; }
                state Open { on Press(Button::South) => Shut; }
            }
            region Lamp { state Dark { always in Open => Lit; } state Lit { always in Shut => Dark; } }
            assert never Open & Dark;
            assert reachable Shut;
        }
    }

    let mut door = Door::start();
    door.handle(DoorInput::Press(Button::South));
    assert_eq!(door.lamp_state(), DoorLampState::Lit);
}

#[test]
fn a_constant_behind_a_reference_is_matched() {
    const BOSS: u8 = 9;
    state_machine! {
        machine Hunter {
            context names: Vec<String>;
            inputs { Spot(&'static u8, String), Lose(&'static u8) }
            region Mood {
                state Calm { on Spot(&BOSS, name) if names.is_empty() => Afraid do { names.push(name) } }
                state Afraid { on Lose(&BOSS) => Calm; defer Spot(&BOSS, _); }
            }
            region Legs { state Still { on Lose(&1) => Running; } state Running { on Lose(&id) if id == 2 => Still; } }
            assert reachable Afraid;
        }
    }
    let spot = |id| HunterInput::Spot(id, "ogre".to_owned());

    let mut names = Vec::new();
    let mut hunter = Hunter::start(&mut names);
    assert_eq!([hunter.can(&spot(&1), &names), hunter.can(&spot(&BOSS), &names)], [false, true]);
    let inputs = [spot(&1), spot(&BOSS), HunterInput::Lose(&BOSS), spot(&BOSS)];
    let outcomes = inputs.map(|input| hunter.handle(input, &mut names));
    assert_eq!(outcomes, [Outcome::Ignored, Outcome::Changed, Outcome::Changed, Outcome::Blocked]);
    assert_eq!(names, ["ogre"]);
}

#[test]
fn a_stack_has_room_for_a_push_that_only_looks_hidden() {
    state_machine! {
        machine Screens {
            inputs { Key(char) }
            state Play { on Key('m') => push Menu; }
            overlay Menu { force on Key(escape) => pop; on Key('h') => push Help; }
            overlay Help { on Key(_) => pop; }
        }
    }

    let mut screens = Screens::start();
    assert_eq!(['m', 'h'].map(|key| screens.handle(ScreensInput::Key(key))), [Outcome::Changed; 2]);
    assert_eq!(Vec::from_iter(screens.paused()), [ScreensStateId::Play, ScreensStateId::Menu]);
}

#[test]
fn one_input_that_gets_through_is_enough_for_reachable() {
    enum Tool {
        Axe,
        Bow,
        Net,
        Rod,
    }
    state_machine! {
        #[fsm(allow(dead_rule))]
        machine Camp {
            inputs { Press(Button), Take(Tool) }
            state Awake {
                on Press(_) | Take(_) => Asleep;
                state Busy { ignore Press(Button::South | Button::East); ignore Take(Tool::Axe | Tool::Bow | Tool::Net); }
            }
            state Asleep { on Press(_) => Busy; }
            assert reachable Asleep;
        }
    }

    let mut camp = Camp::start();
    let outcomes = [Tool::Axe, Tool::Bow, Tool::Net, Tool::Rod].map(|tool| camp.handle(CampInput::Take(tool)));
    assert_eq!(outcomes, [Outcome::Ignored, Outcome::Ignored, Outcome::Ignored, Outcome::Changed]);
}
