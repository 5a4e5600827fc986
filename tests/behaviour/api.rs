//! The generated methods and enums, and the chart as data.

use std::time::Duration;

use fsm_runtime::chart::{Effect, Kind, Target};
use fsm_runtime::{Outcome, state_machine};

use HeroInput::*;
use HeroStateId as Id;

const FIRST_LINE: u32 = line!();
state_machine! {
    #[derive(Debug, Clone, PartialEq)]
    machine Hero {
        context exits: Vec<&'static str>;
        #[derive(Debug, Clone, PartialEq)]
        inputs { Jump, Fire, Equip, Wave, Hit(u32) }

        state Alive {
            exit { exits.push("Alive") }
            force on Hit(damage) if damage >= 10 => Dead;
            region Body {
                state Standing(steps: u8 = 0) {
                    exit { exits.push("Standing") }
                    on Jump => Jumping;
                    on Fire in Armed => push Firing;
                    on Wave do { standing.steps += 1 }
                    after 9s => Standing;
                }
                state Jumping { lock 100ms; defer Jump; ignore Wave; on Hit(_) => Standing; }
                overlay Firing { exit { exits.push("Firing") } after 200ms => pop; }
            }
            region Gear {
                state Unarmed { on Equip => Armed; }
                state Armed { exit { exits.push("Armed") } on Equip => Unarmed; }
            }
        }
        final Dead { exit { exits.push("Dead") } }
    }
}

fn after(inputs: &[HeroInput]) -> Hero {
    let mut hero = Hero::start(&mut Vec::new());
    for input in inputs {
        hero.handle(input.clone(), &mut Vec::new());
    }
    hero
}

#[test]
fn outcomes_and_can_agree() {
    let cases = [
        (&[][..], Jump, Outcome::Changed),
        (&[], Wave, Outcome::Handled),
        (&[], Fire, Outcome::Blocked),
        (&[], Hit(1), Outcome::Blocked),
        (&[Jump], Jump, Outcome::Deferred),
        (&[Jump], Wave, Outcome::Ignored),
        (&[Jump], Fire, Outcome::Ignored),
        (&[Jump], Hit(1), Outcome::Blocked),
        (&[Jump], Hit(10), Outcome::Changed),
        (&[Hit(10)], Hit(10), Outcome::Ignored),
    ];
    for (before, input, outcome) in cases {
        let mut hero = after(before);
        assert_eq!(hero.can(&input, &Vec::new()), matches!(outcome, Outcome::Changed | Outcome::Handled));
        assert_eq!(hero.handle(input.clone(), &mut Vec::new()), outcome, "{input:?} after {before:?}");
    }
}

#[test]
fn queries_tell_active_from_paused() {
    let mut hero = after(&[Wave, Equip, Fire]);
    assert_eq!((hero.state(), hero.body_state()), (HeroState::Alive, Some(HeroBodyState::Firing)));
    assert!(hero.active().eq([Id::Alive, Id::Body, Id::Firing, Id::Gear, Id::Armed]));
    assert!(hero.paused().eq([Id::Standing]));
    assert!(hero.is(HeroGearState::Armed) && hero.is(Id::Gear) && !hero.is(Id::Standing));

    hero.as_standing_mut().unwrap().steps += 1;
    hero.update(Duration::from_millis(50), &mut Vec::new());
    assert_eq!(hero.as_standing(), Some(&HeroStanding { steps: 2 }));
    let left = [Id::Standing, Id::Firing, Id::Armed, Id::Jumping].map(|state| hero.time_left(state));
    assert_eq!(left, [Some(Duration::from_secs(9)), Some(Duration::from_millis(150)), None, None]);
}

#[test]
fn a_finished_machine_rests_until_it_is_restarted() {
    let (mut hero, mut exits) = (after(&[Jump, Jump, Hit(10)]), Vec::new());
    assert!(hero.is_finished());
    assert_eq!((hero.body_state(), hero.update(Duration::MAX, &mut exits)), (None, Outcome::Ignored));
    hero.restart(&mut exits);
    assert_eq!((hero, exits), (after(&[]), vec!["Dead"]));
}

#[test]
fn stop_exits_paused_states_too() {
    let mut exits = Vec::new();
    after(&[Equip, Fire]).stop(&mut exits);
    assert_eq!(exits, ["Armed", "Firing", "Standing", "Alive"]);
}

#[test]
fn state_ids_are_in_written_order_and_parse() {
    let names: Vec<_> = Id::ALL.iter().map(|state| state.name()).collect();
    assert_eq!(names.join(" "), "Alive Body Standing Jumping Firing Gear Unarmed Armed Dead");
    assert!(Id::ALL.is_sorted() && HeroBodyState::Standing < HeroBodyState::Firing);
    assert!(Id::ALL.iter().all(|state| state.to_string().parse() == Ok(*state)));
    assert_eq!("standing".parse::<Id>().unwrap_err().valid_names(), names);
    assert_eq!(format!("{:>6}|", Id::Dead), "  Dead|");
}

#[test]
fn the_chart_holds_states_and_rules_as_written() {
    let (chart, jumping) = (Hero::CHART, &Hero::CHART.states()[Id::Jumping as usize]);
    assert_eq!((jumping.kind(), jumping.parent(), jumping.lock()), (Kind::State, Some(1), Some("100ms")));
    assert_eq!(chart.initial(Some(Id::Gear as usize)), Some(Id::Unarmed as usize));

    let [hit, _, fire, ..] = chart.rules() else { panic!("too few rules") };
    assert_eq!((hit.trigger(), hit.guard()), ("force on Hit(damage)", Some("damage >= 10")));
    assert_eq!((fire.condition(), fire.effect()), (Some("Armed"), Effect::Push));
    assert!(fire.targets().eq([Target::State(Id::Firing as u16)]));
    assert_eq!((hit.line(), fire.line()), (FIRST_LINE + 10, FIRST_LINE + 15));
}

#[test]
fn can_transition_follows_one_rule() {
    let from = |from| Id::ALL.iter().copied().filter(move |to| Hero::CHART.can_transition(from, *to));
    assert_eq!(Vec::from_iter(from(Id::Standing)), [Id::Standing, Id::Jumping, Id::Firing, Id::Dead]);
    assert_eq!(Vec::from_iter(from(Id::Jumping)), [Id::Standing, Id::Dead]);
    assert_eq!(Vec::from_iter(from(Id::Firing)), [Id::Standing, Id::Dead]);
    assert_eq!(from(Id::Dead).count(), 0);
}
