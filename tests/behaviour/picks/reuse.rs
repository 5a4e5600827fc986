//! Branches with parts, generics, inputs that borrow, `cfg` and typestate.

use fsm_runtime::{Outcome, state_machine};

#[test]
fn a_part_picks_among_its_own_states_with_its_constants() {
    state_machine! {
        part Feint(const ODDS: f32, const PARRY: u8 = 3, blows: u8 = 0) {
            context roll;
            state WindUp {
                after 1 => random(*roll) { ODDS => Fake, 1 => Strike };
                on Hit(n) => match n { PARRY => Fake, _ => stay do { feint.blows += n } };
            }
            final Fake;
            final Strike;
        }
    }
    state_machine! {
        machine Duel {
            context dice: f32;
            clock: ticks;
            inputs { Hit(u8) }
            region Sly: Feint(ODDS: 3.0);
            region Blunt: Feint(ODDS: 0.5, PARRY: 4);
        }
    }

    let mut duel = Duel::start(&mut 0.5);
    duel.update(1, &mut 0.5);
    assert_eq!((duel.sly_state(), duel.blunt_state()), (DuelSlyState::SlyFake, DuelBluntState::BluntStrike));

    let mut duel = Duel::start(&mut 0.5);
    duel.handle(DuelInput::Hit(4), &mut 0.5);
    assert_eq!((duel.as_sly().unwrap().blows, duel.blunt_state()), (4, DuelBluntState::BluntFake));
}

#[test]
fn branches_bind_values_of_a_generic_type() {
    state_machine! {
        machine Hunter<Prey: Clone, const BIAS: u8> {
            context seen: Vec<Prey>;
            inputs { Take, Look }
            state Idle {
                on Take => match seen.pop() { Some(prey) => Chase(prey), None => stay };
                on Look => best { 1 => stay, f32::from(BIAS) if let Some(prey) = seen.first().cloned() => Chase(prey) };
            }
            final Chase(prey: Prey);
        }
    }

    let seen = &mut vec!["hare".to_owned(), "deer".to_owned()];
    for (input, prey) in [(HunterInput::Look, "hare"), (HunterInput::Take, "deer")] {
        let mut hunter = Hunter::<String, 2>::start(seen);
        hunter.handle(input, seen);
        assert_eq!(hunter.as_chase().unwrap().prey, prey);
    }
    assert_eq!(Hunter::<String, 1>::start(seen).handle(HunterInput::Look, seen), Outcome::Handled);
}

#[test]
fn arms_and_guards_can_borrow_from_an_input_that_borrows() {
    state_machine! {
        machine Console {
            inputs<'a> { Line(&'a str) }
            state Idle {
                on Line(line) if let Some(command) = line.strip_prefix('/') => match command.split_once(' ') {
                    Some((_, place)) => Going(place: place.to_owned()),
                    None => Going(place: command.to_owned()),
                };
            }
            final Going(place: String);
        }
    }

    let place = |line: &str| {
        let mut console = Console::start();
        console.handle(ConsoleInput::Line(&String::from(line)));
        console.as_going().map(|going| going.place.clone())
    };
    assert_eq!(["/go cave", "/home", "hi"].map(place), [Some("cave".into()), Some("home".into()), None]);
}

#[test]
fn a_branch_that_is_off_is_gone() {
    state_machine! {
        machine Build {
            inputs { Key(u8), Weigh }
            state Idle {
                on Key(n) => match n { #[cfg(false)] 0 => Missing, #[cfg(true)] 0 => stay, _ => Done };
                on Weigh => best { #[cfg(false)] 9 => Missing, 1 => Done };
            }
            final Done;
        }
    }

    let outcomes = [BuildInput::Key(0), BuildInput::Weigh].map(|input| Build::start().handle(input));
    assert_eq!(outcomes, [Outcome::Handled, Outcome::Changed]);
}

#[test]
fn typestate_returns_an_outcome_where_code_or_a_cooldown_has_a_say() {
    state_machine! {
        #[fsm(typestate, exhaustive)]
        machine Bow {
            clock: ticks;
            inputs { Pull(u8), Guess, Rest, Shoot, Stow }
            ignore _;
            state Slack {
                on Pull(strength) => match strength { 0 => stay, _ => Drawn };
                on Guess => best { 1 => Drawn, 2 => stay };
                on Stow => Stowed;
            }
            state Drawn { on Rest => Slack; on Shoot => Loosed; }
            state Loosed { cooldown 5; on Rest => Drawn; }
            state Stowed { initial match 1 { 0 => Back, _ => Belt }; on Rest => Slack; state Back; state Belt; }
        }
    }

    let mut weapon = Bow::start();
    assert_eq!(weapon.in_slack().unwrap().pull(0), Outcome::Handled);
    assert_eq!(weapon.in_slack().unwrap().guess(), Outcome::Handled);
    assert_eq!(weapon.in_slack().unwrap().pull(1), Outcome::Changed);
    assert_eq!(weapon.in_drawn().unwrap().shoot(), Outcome::Changed);
    assert_eq!(weapon.in_loosed().unwrap().rest().shoot(), Outcome::Blocked);
    assert_eq!(weapon.in_drawn().unwrap().rest().stow(), Outcome::Changed);
    assert_eq!(weapon.state(), BowState::Belt);
}
