//! A damaged save is an error or a sound machine, and never a panic.

use std::time::Duration;

use serde_json::Value;

use super::fixtures::{JSON, POSTCARD, RON};
use super::game::{Game, GameInput, GameStateId};
use super::reload;

/// Checks that a machine is in a possible combination of states, and stays so.
fn assert_sound(mut game: Game) {
    use GameInput::*;
    for input in [Land, Back, Jump, Back, Menu, Travel, Travel] {
        assert_eq!(reload::<Game>(&game).as_ref(), Ok(&game));
        for parent in game.active() {
            let children: Vec<_> = Game::CHART.children(Some(parent as usize)).collect();
            let active = children.iter().filter(|child| game.is(GameStateId::ALL[**child])).count();
            assert_eq!(active, children.len().min(1), "{game:?}");
        }
        // The chart's own arithmetic is not under test.
        game.as_cave_mut().into_iter().for_each(|cave| cave.depth = 1);
        game.as_jumping_mut().into_iter().for_each(|jumping| jumping.speed = 0);
        game.handle(input, &mut 0);
        game.update(Duration::from_millis(200), &mut 0);
    }
}

#[test]
fn every_truncation_is_an_error() {
    for (postcard, (json, ron)) in POSTCARD.into_iter().zip(JSON.into_iter().zip(RON)) {
        assert!((0..postcard.len()).all(|end| postcard::from_bytes::<Game>(&postcard[..end]).is_err()));
        assert!((0..json.trim_end().len()).all(|end| serde_json::from_slice::<Game>(&json.as_bytes()[..end]).is_err()));
        assert!((0..ron.trim_end().len()).all(|end| ron::de::from_bytes::<Game>(&ron.as_bytes()[..end]).is_err()));
    }
}

#[test]
fn changed_bytes_never_give_a_broken_machine() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for original in POSTCARD.repeat(300) {
        let mut bytes = original.to_vec();
        bytes[random.usize(..original.len())] = if random.bool() { random.u8(..3) } else { random.u8(..) };
        if let Ok(game) = postcard::from_bytes(&bytes) {
            assert_sound(game);
            loaded += 1;
        }
    }
    assert!(loaded > 50, "only {loaded} loaded");
}

#[test]
fn edited_lists_never_give_a_broken_machine() {
    let originals = JSON.map(|text| serde_json::from_str::<Value>(text).unwrap());
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(2), 0);
    for original in originals.iter().cycle().take(500) {
        let mut save = original.clone();
        for _ in 0..random.usize(1..3) {
            let key = ["states", "states", "history", "kept"][random.usize(..4)];
            let list = save[key].as_array_mut().unwrap();
            edit(list, &mut random);
            let length = list.len();
            save.get_mut("whole").into_iter().for_each(|whole| whole[key] = length.into());
        }
        if let Ok(game) = serde_json::from_value(save) {
            assert_sound(game);
            loaded += 1;
        }
    }
    assert!(loaded > 50, "only {loaded} loaded");
}

/// Drops, repeats or moves an entry, or puts another state's name into it.
fn edit(list: &mut Vec<Value>, random: &mut fastrand::Rng) {
    if list.is_empty() {
        return;
    }
    let (one, other) = (random.usize(..list.len()), random.usize(..list.len()));
    match random.u8(..4) {
        0 => drop(list.remove(one)),
        1 => list.insert(other, list[one].clone()),
        2 => list.swap(one, other),
        _ => {
            let text = list[one].to_string();
            let quoted = || GameStateId::ALL.iter().map(|state| format!("{state}\""));
            let present: Vec<_> = quoted().filter(|name| text.contains(name)).collect();
            if let Some(old) = random.choice(present) {
                list[one] = serde_json::from_str(&text.replace(&old, &random.choice(quoted()).unwrap())).unwrap();
            }
        }
    }
}
