//! Claims that are true, and so must compile. Each test also walks the machine to see that they are.

use fsm_runtime::state_machine;

#[test]
fn claims_about_conditions_history_and_the_stack() {
    state_machine! {
        machine Guard {
            clock: ticks;
            #[derive(Clone, Copy)]
            inputs { Fire, Equip, Duck, Sleep }
            region Body {
                state Awake {
                    on Sleep => Asleep;
                    on Fire in Armed & !Firing => push Firing;
                    state Standing { on Duck => Passing; }
                    state Passing { always => Ducking; }
                    state Ducking { defer Duck for 2; after 3 => Standing; }
                    overlay Firing { after 2 => pop; }
                }
                state Asleep { on Sleep => history Awake; }
            }
            region Gear { state Unarmed { on Equip => Armed; } state Armed { on Equip in !Firing => Unarmed; } }

            assert never Firing & Unarmed;
            assert never Passing | Firing & (Standing | Ducking);
            assert never from Asleep to Firing;
            assert reachable Firing;
        }
    }
    use GuardInput::*;

    let (mut guard, mut random, mut shots) = (Guard::start(), fastrand::Rng::with_seed(4), 0);
    for _ in 0..1000 {
        guard.handle([Fire, Equip, Duck, Sleep][random.usize(..4)]);
        guard.update(random.u32(..2));
        let firing = guard.is(GuardStateId::Firing);
        assert!(!(guard.is(GuardStateId::Passing) || firing && guard.is(GuardStateId::Unarmed)));
        shots += u32::from(firing);
    }
    assert!(shots > 0);
}

#[test]
fn twenty_independent_regions_are_no_problem() {
    state_machine! {
        machine Panel {
            inputs { Flip(u8) }
            region R0 { state Off0 { on Flip(0) => On0; } state On0 { on Flip(0) => Off0; } }
            region R1 { state Off1 { on Flip(1) => On1; } state On1 { on Flip(1) => Off1; } }
            region R2 { state Off2 { on Flip(2) => On2; } state On2 { on Flip(2) => Off2; } }
            region R3 { state Off3 { on Flip(3) => On3; } state On3 { on Flip(3) => Off3; } }
            region R4 { state Off4 { on Flip(4) => On4; } state On4 { on Flip(4) => Off4; } }
            region R5 { state Off5 { on Flip(5) => On5; } state On5 { on Flip(5) => Off5; } }
            region R6 { state Off6 { on Flip(6) => On6; } state On6 { on Flip(6) => Off6; } }
            region R7 { state Off7 { on Flip(7) => On7; } state On7 { on Flip(7) => Off7; } }
            region R8 { state Off8 { on Flip(8) => On8; } state On8 { on Flip(8) => Off8; } }
            region R9 { state Off9 { on Flip(9) => On9; } state On9 { on Flip(9) => Off9; } }
            region R10 { state Off10 { on Flip(10) => On10; } state On10 { on Flip(10) => Off10; } }
            region R11 { state Off11 { on Flip(11) => On11; } state On11 { on Flip(11) => Off11; } }
            region R12 { state Off12 { on Flip(12) => On12; } state On12 { on Flip(12) => Off12; } }
            region R13 { state Off13 { on Flip(13) => On13; } state On13 { on Flip(13) => Off13; } }
            region R14 { state Off14 { on Flip(14) => On14; } state On14 { on Flip(14) => Off14; } }
            region R15 { state Off15 { on Flip(15) => On15; } state On15 { on Flip(15) => Off15; } }
            region R16 { state Off16 { on Flip(16) => On16; } state On16 { on Flip(16) => Off16; } }
            region R17 { state Off17 { on Flip(17) => On17; } state On17 { on Flip(17) => Off17; } }
            region R18 { state Off18 { on Flip(18) => On18; } state On18 { on Flip(18) => Off18; } }
            region R19 { state Off19 { on Flip(19) => On19; } state On19 { on Flip(19) => Off19; } }

            assert never On3 & Off3;
            assert never from On7 to On7;
            assert reachable On19;
        }
    }

    let mut panel = Panel::start();
    panel.handle(PanelInput::Flip(19));
    assert_eq!((panel.r19_state(), panel.r18_state()), (PanelR19State::On19, PanelR18State::Off18));
}

#[test]
fn a_path_may_go_through_an_overrun_that_does_happen() {
    state_machine! {
        #[fsm(max_steps = 1, deny(warnings))]
        machine Slide {
            inputs { Climb, Grab }
            state Top { on Climb => Upper; }
            state Upper { always => Lower; }
            state Lower { always => Bottom; on Grab => Top; }
            state Bottom { on Climb => Upper; }
            assert reachable Top;
        }
    }

    let mut slide = Slide::start();
    assert_eq!(slide.handle(SlideInput::Climb), fsm_runtime::Outcome::Overrun);
    slide.handle(SlideInput::Grab);
    assert_eq!(slide.state(), SlideState::Top);
}

#[test]
fn claims_about_states_that_combine_in_too_many_ways_to_list() {
    macro_rules! game {
        ($($lane:ident $free:ident $held:ident $key:ident $menu:ident $next:ident;)*) => {
            state_machine! {
                #[fsm(allow(warnings))]
                machine Game {
                    clock: ticks;
                    inputs { $($key,)* Back, Travel }
                    stack 12;
                    state Road {
                        on Travel => Town;
                        $(region $lane {
                            state $free { on $key in !$next => $held; defer $key for 9; }
                            state $held { after 5 => $free; }
                        })*
                    }
                    state Town { on Travel => deep history Road; $(on $key => push $menu;)* }
                    $(overlay $menu { on Back => pop; on $key => push $menu; on Travel => push Bag; })*
                    overlay Bag { on Back => pop; on KeyA => push MenuA; on KeyB => push MenuB; }
                    assert never Town & HeldA;
                    assert never from HeldB to HeldA;
                    assert reachable HeldH;
                }
            }
        };
    }
    game! {
        A FreeA HeldA KeyA MenuA HeldB; B FreeB HeldB KeyB MenuB HeldC; C FreeC HeldC KeyC MenuC HeldD;
        D FreeD HeldD KeyD MenuD HeldE; E FreeE HeldE KeyE MenuE HeldF; F FreeF HeldF KeyF MenuF HeldG;
        G FreeG HeldG KeyG MenuG HeldH; H FreeH HeldH KeyH MenuH HeldA;
    }

    let mut game = Game::start();
    game.handle(GameInput::KeyB);
    assert_eq!(game.handle(GameInput::KeyA), fsm_runtime::Outcome::Deferred);
}
