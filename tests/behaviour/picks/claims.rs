//! Claims that are true of branches, cooldowns and `initial match`, and so must compile.

use fsm_runtime::{Outcome, state_machine};

#[test]
fn the_in_of_an_option_is_followed_exactly() {
    state_machine! {
        #[fsm(deny(warnings))]
        machine Archer {
            inputs { Act(f32), Equip }
            region Body {
                state Idle { on Act(roll) => random(roll) { 1 in Armed => Shoot, 1 => Kick }; }
                state Shoot { on Act(_) => Idle; }
                state Kick { on Act(_) => Idle; }
            }
            region Hand { state Bare { on Equip => Armed; } state Armed { on Equip in !Shoot => Bare; } }
            assert never Shoot & Bare;
            assert reachable Shoot;
        }
    }

    let mut archer = Archer::start();
    archer.handle(ArcherInput::Act(0.0));
    assert_eq!(archer.body_state(), ArcherBodyState::Kick);
}

#[test]
fn a_literal_weight_is_known() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine Coin {
            context edge: f32;
            inputs { Toss }
            state Table {
                on Toss => Lost;
                state Hand { on Toss => best { 0 => Cheat, -1 => Cheat, *edge => Edge, 1 => stay }; }
            }
            state Cheat;
            state Edge;
            state Lost;
            assert never Cheat | Lost;
        }
    }

    assert_eq!(Coin::start(&mut 0.0).handle(CoinInput::Toss, &mut 0.0), Outcome::Handled);
}

#[test]
fn a_match_always_takes_its_input_and_any_arm_is_a_way() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine Maze {
            inputs { Step(u8) }
            on Step(_) => Outside;
            state Hall { on Step(9) => Vault; on Step(n) => match n { 0 => stay, 1 => Cellar, _ => Attic }; }
            state Cellar { ignore Step(_); after 1s => Hall; }
            state Attic { on Step(_) => Hall; }
            state Vault { cooldown 1s; on Step(_) => Hall; }
            state Outside;
            assert never Outside;
            assert never from Cellar to Attic;
            assert reachable Cellar;
            assert reachable Vault;
        }
    }

    let mut maze = Maze::start();
    maze.handle(MazeInput::Step(1));
    assert_eq!(maze.state(), MazeState::Cellar);
}

#[test]
fn each_arm_of_an_initial_starts_its_regions_together() {
    state_machine! {
        #[fsm(allow(dead_end), deny(unreachable))]
        machine Rider {
            context is_mounted: bool;
            initial match *is_mounted { true => Riding & Lance, false => Walking & Sword };
            region Legs { state Walking; state Riding; }
            region Hand { state Lance; state Sword; }
            assert never Walking & Lance | Riding & Sword;
        }
    }

    assert_eq!(Rider::start(&mut false).hand_state(), RiderHandState::Sword);
}
