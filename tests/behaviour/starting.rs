//! `initial` with values, regions and `match`, and `start_in`.

use fsm_runtime::{Outcome, Places, StartError, state_machine};

type Log = Vec<&'static str>;

fn noted<T>(log: &mut Log, word: &'static str, value: T) -> T {
    log.push(word);
    value
}

#[test]
fn initial_gives_values_to_states_at_any_depth_in_several_regions() {
    state_machine! {
        #[fsm(allow(warnings))]
        machine Hero(arrows: u8 = 12) {
            initial Climbing(side: -1, height: 4) & Bow(arrows: hero.arrows);
            region Body { state Standing; state Wall(height: u8) { state Hanging; state Climbing(side: i8); } }
            region Hand { state Bare; state Bow(arrows: u8); }
            region Mind { state Calm; state Angry; }
        }
    }

    let hero = Hero::start();
    assert_eq!((hero.as_wall().unwrap().height, hero.as_climbing().unwrap().side), (4, -1));
    assert_eq!((hero.as_bow().unwrap().arrows, hero.mind_state()), (12, HeroMindState::Calm));
}

state_machine! {
    #[fsm(allow(dead_end), start_in)]
    machine Level(door: u8 = 0) {
        context log: Log;
        clock: ticks;
        inputs { Enter, Left, Both, Leave, Shallow, Deep }
        state Outside {
            on Enter => Inside;
            on Left => Stairs(step: 9);
            on Both => Hall & Dark;
            on Shallow => history Inside;
            on Deep => deep history Inside;
        }
        state Inside(door: u8 = level.door) {
            enter { log.push("enter"); inside.door += 1 }
            after noted(log, "time", 99) => Outside;
            on Leave => Outside;
            initial match noted(log, "match", inside.door) {
                1 => Hall & Dark,
                door if door < 5 => Stairs(step: noted(log, "step", door)) & Lit(power: noted(log, "power", door)),
                _ => Lit(power: 0),
            };
            region Place {
                enter { log.push("place") }
                state Hall;
                state Stairs(step: u8 = 0);
            }
            region Light { state Dark; state Lit(power: u8 = 0); }
        }
    }
}

/// The level after the inputs, and what the last of them logs.
fn level_after(door: u8, inputs: impl IntoIterator<Item = LevelInput>) -> (Level, String) {
    let log = &mut Log::new();
    let mut level = Level::start_with(LevelData { door }, log);
    for input in inputs {
        log.clear();
        level.handle(input, log);
    }
    (level, log.join(" "))
}

fn step_and_power(level: &Level) -> [Option<u8>; 2] {
    [level.as_stairs().map(|stairs| stairs.step), level.as_lit().map(|lit| lit.power)]
}

#[test]
fn the_match_runs_after_the_enter_hook_and_the_times_and_its_values_before_any_entry() {
    let (level, log) = level_after(2, [LevelInput::Enter]);
    assert_eq!((step_and_power(&level), log.as_str()), ([Some(3); 2], "enter time match step power place"));
}

#[test]
fn each_entry_takes_the_first_arm_that_matches() {
    assert_eq!(step_and_power(&level_after(0, [LevelInput::Enter]).0), [None, None]);
    let (mut level, _) = level_after(0, [LevelInput::Enter, LevelInput::Leave]);
    level.data_mut().door = 7;
    level.handle(LevelInput::Enter, &mut Log::new());
    assert_eq!(step_and_power(&level), [None, Some(0)]);
}

#[test]
fn a_rule_into_one_region_follows_the_initial_for_the_others() {
    assert_eq!(step_and_power(&level_after(2, [LevelInput::Left]).0), [Some(9), Some(3)]);
}

#[test]
fn a_rule_that_names_every_region_runs_no_match() {
    assert_eq!(level_after(2, [LevelInput::Both]).1, "enter time place");
}

#[test]
fn shallow_history_of_a_parallel_state_follows_the_initial_and_deep_history_does_not() {
    use LevelInput::*;
    assert_eq!(step_and_power(&level_after(2, [Both, Leave, Shallow]).0), [Some(3); 2]);
    assert_eq!(step_and_power(&level_after(2, [Deep]).0), [Some(3); 2]);
    let (level, log) = level_after(2, [Both, Leave, Deep]);
    assert_eq!((step_and_power(&level), log.as_str()), ([None; 2], "enter time place"));
}

#[test]
fn an_arm_moves_its_bindings_and_restart_matches_again() {
    state_machine! {
        machine Game<Save> {
            context slot: Option<Save>;
            initial match slot.take() { Some(save) => Resumed(save), None => Fresh };
            final Fresh;
            final Resumed(save: Save);
        }
    }

    let slot = &mut Some(String::from("cave"));
    let mut game = Game::start(slot);
    assert_eq!(game.as_resumed().unwrap().save, "cave");
    game.restart(slot);
    assert_eq!(game.state(), GameState::Fresh);
}

#[test]
fn a_part_has_an_initial_which_its_user_can_replace() {
    state_machine! {
        part Patrol(const POST: u8) {
            initial match POST { 0 => Look, post => Walk(post) };
            state Look { after 1s => Walk(post: 0); }
            state Walk(post: u8) { enter { assert!(self.is(Walk)) } after 1s => Look; }
        }
    }
    state_machine! {
        machine Squad {
            region First: Patrol(POST: 0);
            region Second: Patrol(POST: 2);
            region Third: Patrol(POST: 0) { initial Walk(post: 7); }
        }
    }

    let squad = Squad::start();
    assert_eq!(squad.first_state(), SquadFirstState::FirstLook);
    assert_eq!((squad.as_second_walk().unwrap().post, squad.as_third_walk().unwrap().post), (2, 7));
}

state_machine! {
    #[fsm(start_in, allow(warnings))]
    machine Hero(lives: u8 = 3) {
        context log: Log;
        clock: ticks;
        inputs { Back, Greet }
        enter { log.push("hero") }
        on Greet do { log.push("greet") }

        state Playing {
            region Body {
                initial match noted(log, "match", 0) { 0 => Standing, _ => Falling(speed: 1) };
                state Standing { enter { log.push("standing") } raise Greet; pause { log.push("-standing") } }
                state Falling(speed: i8) { after 5 => Standing; }
                state Wall(height: u8 = hero.lives) { state Hanging; state Climbing(name: String); }
                state Tripping { always => Falling(speed: 2); }
                overlay Stunned { enter { log.push("stunned") } pause { log.push("-stunned") } on Back => pop; }
            }
            region Hand { state Bare { enter { log.push("bare") } } state Armed { enter { log.push("armed") } } }
        }
        state Title;
        overlay Menu { enter { log.push("menu") } on Back => pop; }
    }
}

use HeroStateId::*;

fn hero_in(places: impl Places<Hero>) -> (Hero, String) {
    let log = &mut Log::new();
    (Hero::start_in(places, log).unwrap(), log.join(" "))
}

#[track_caller]
fn assert_refused(places: impl Places<Hero>, names: &[&str]) {
    let log = &mut Log::new();
    let error = Hero::start_in(places, log).err().expect("the places are refused").to_string();
    assert!(names.iter().all(|name| error.contains(name)), "{error}");
    assert_eq!(*log, [""; 0]);
}

#[test]
fn with_no_place_it_starts_as_usual() {
    assert_eq!(hero_in(()).1, "hero match standing bare greet");
    assert_eq!(hero_in(Playing).1, "hero match standing bare greet");
}

#[test]
fn it_enters_the_places_and_their_ancestors_and_the_rest_as_usual() {
    let (hero, log) = hero_in(Armed);
    assert!(hero.active().eq([Playing, Body, Standing, Hand, Armed]));
    assert_eq!(log, "hero match standing armed greet");

    let (hero, log) = hero_in(Wall);
    assert!(hero.active().eq([Playing, Body, Wall, Hanging, Hand, Bare]));
    assert_eq!((hero.as_wall().unwrap().height, log.as_str()), (3, "hero bare"));
}

#[test]
fn every_kind_of_place_names_its_state() {
    assert_eq!(hero_in(HeroState::Title).0.state(), HeroState::Title);
    let expected = [Playing, Body, Wall, Hanging, Hand, Armed];
    assert!(hero_in((HeroBodyState::Hanging, HeroHandState::Armed)).0.active().eq(expected));
    assert!(hero_in([Armed, Hanging, Wall, Armed]).0.active().eq(expected));
    assert!(hero_in(&[Armed, Wall][..]).0.active().eq(expected));
    assert!(hero_in((HeroWall { height: 1 }, ((), [Armed]))).0.active().eq(expected));
    assert!(hero_in(((), (), (), (), (), (), (), (), (), (), Wall, Armed)).0.active().eq(expected));
}

#[test]
fn given_data_takes_the_place_of_the_defaults() {
    let (hero, _) = hero_in((HeroClimbing { name: "ivy".into() }, HeroData { lives: 9 }, Climbing));
    assert_eq!((hero.data().lives, hero.as_wall().unwrap().height), (9, 9));
    assert_eq!(hero.as_climbing().unwrap().name, "ivy");
    assert_eq!(hero_in((Hanging, HeroWall { height: 40 })).0.as_wall().unwrap().height, 40);
}

#[test]
fn timers_start_and_the_machine_settles() {
    let (hero, _) = hero_in(Tripping);
    assert_eq!((hero.as_falling().unwrap().speed, hero.time_left(Falling)), (2, Some(5)));
}

#[test]
fn overlays_are_pushed_over_their_parents_start_before_the_machine_settles() {
    let (mut hero, log) = hero_in((Stunned, Armed));
    assert_eq!(log, "hero match standing armed -standing stunned greet");
    assert!(hero.paused().eq([Standing]));
    assert_eq!(hero.handle(HeroInput::Back, &mut Log::new()), Outcome::Changed);
    assert_eq!(hero.body_state(), Some(HeroBodyState::Standing));

    let (mut hero, log) = hero_in(Menu);
    assert_eq!(log, "hero match standing bare -standing menu greet");
    hero.handle(HeroInput::Back, &mut Log::new());
    assert!(hero.is(Standing));
}

#[test]
fn an_overlay_inside_an_overlay_is_pushed_second() {
    state_machine! {
        #[fsm(start_in, allow(warnings))]
        machine Screens {
            context log: Log;
            state Game { pause { log.push("-game") } }
            overlay Options {
                state List { pause { log.push("-list") } }
                overlay Confirm(question: u8) { enter { log.push("confirm") } }
            }
        }
    }

    let log = &mut Log::new();
    let screens = Screens::start_in(ScreensConfirm { question: 4 }, log).unwrap();
    assert_eq!((screens.as_confirm().unwrap().question, log.join(" ")), (4, "-game -list confirm".into()));
    assert!(screens.paused().eq([ScreensStateId::Game, ScreensStateId::List]));
}

#[test]
fn states_that_cannot_be_active_together_are_refused() {
    assert_refused((Bare, Armed), &["Bare", "Armed"]);
    assert_refused((Hanging, Title), &["Hanging", "Title"]);
    assert_refused((Stunned, Standing), &["Stunned", "Standing"]);
    assert_refused((Menu, Armed), &["Menu", "Armed"]);
}

#[test]
fn a_field_with_no_value_and_data_given_twice_are_refused() {
    assert_refused(Falling, &["Falling", "speed"]);
    assert_refused((Armed, Climbing), &["Climbing", "name"]);
    assert_refused([HeroWall { height: 1 }, HeroWall { height: 2 }], &["Wall"]);
    assert_refused((HeroData { lives: 1 }, HeroData { lives: 2 }), &["twice"]);
}

#[test]
fn the_error_is_a_plain_value() {
    let refuse = |state| Hero::start_in(state, &mut Log::new()).err().unwrap();
    let error: StartError = refuse(Falling);
    let boxed: Box<dyn std::error::Error> = Box::new(error);
    assert_eq!((error, boxed.to_string()), (refuse(Falling), error.to_string()));
    assert_ne!(error, refuse(Climbing));
}

#[test]
fn the_initial_of_a_parallel_state_starts_the_regions_that_are_not_named() {
    let level = Level::start_in((LevelData { door: 2 }, LevelStateId::Hall), &mut Log::new()).unwrap();
    assert_eq!(step_and_power(&level), [None, Some(3)]);
}

#[test]
fn an_initial_runs_no_code_for_the_regions_that_are_named() {
    let log = &mut Log::new();
    Level::start_in((LevelStateId::Hall, LevelStateId::Dark), log).unwrap();
    assert_eq!(log.join(" "), "enter time place");

    state_machine! {
        #[fsm(allow(warnings), start_in)]
        machine Twins {
            context log: Log;
            initial B(n: noted(log, "left", 1)) & D(n: noted(log, "right", 2));
            region Left { state A; state B(n: u8 = 0); }
            region Right { state C; state D(n: u8 = 0); }
        }
    }
    let log = &mut Log::new();
    let twins = Twins::start_in(TwinsStateId::A, log).unwrap();
    assert_eq!((twins.as_d().map(|d| d.n), log.join(" ").as_str()), (Some(2), "right"));
}

#[test]
fn a_generic_machine_without_a_context_needs_its_own_data() {
    state_machine! {
        #[fsm(start_in)]
        machine Chest<Loot>(owner: String) {
            inputs { Put(Loot) }
            state Empty { on Put(loot) => Full(loot); }
            final Full(loot: Loot);
        }
    }

    let chest = Chest::start_in((ChestData { owner: "Ann".into() }, ChestFull { loot: 'x' })).unwrap();
    assert_eq!((chest.data().owner.as_str(), chest.as_full().unwrap().loot, chest.is_finished()), ("Ann", 'x', true));
    assert!(Chest::<char>::start_in(ChestState::Empty).err().unwrap().to_string().contains("owner"));
}

#[test]
fn entry_code_sees_the_places_as_active() {
    state_machine! {
        #[fsm(start_in, allow(warnings))]
        machine Sprite {
            context is_armed: bool;
            region Body { enter { *is_armed = self.is(Sword) } }
            region Hand { state Fist; state Sword; }
        }
    }

    let mut is_armed = false;
    Sprite::start_in(SpriteHandState::Sword, &mut is_armed).unwrap();
    assert!(is_armed);
}
