//! Plays the scene that its argument names. With none, it takes an ogre's orders from its standard input.

mod charts;
mod parts;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use charts::*;

const FRAME: Duration = Duration::from_millis(10);

fn main() {
    match std::env::args().nth(1).as_deref() {
        None => obey(std::io::stdin().lines().map(Result::unwrap)),
        Some("crowd") => crowd(),
        Some("threads") => {
            std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| flip(Lamp::start(), 500))))
        }
        Some("copies") => copies(),
        Some("clones") => clones(),
        Some("late") => late(),
        Some("nested") => _ = Room::start().handle(RoomInput::Enter),
        Some(scene) if scene.starts_with("blow ") => {
            _ = Clash::start().handle(ClashInput::Blow(scene[5..].parse().unwrap()))
        }
        Some(orders) => obey(orders.split(',').map(str::to_owned)),
    }
}

fn obey(orders: impl Iterator<Item = String>) {
    let (mut world, mut lazy) = (World::default(), fsm::Lazy::<Ogre>::new());
    for order in orders {
        let (ogre, (verb, rest)) = (lazy.get_or_start(&mut world), order.split_once(' ').unwrap_or((&order, "")));
        match verb {
            "spot" => _ = ogre.handle(OgreInput::Spot, &mut world),
            "flee" => _ = ogre.handle(OgreInput::Flee, &mut world),
            "stun" => _ = ogre.handle(OgreInput::Stun, &mut world),
            "crash" => _ = ogre.handle(OgreInput::Crash, &mut world),
            "hit" => _ = ogre.handle(OgreInput::Hit(rest.parse().unwrap()), &mut world),
            "frames" => (0..rest.parse().unwrap()).for_each(|_| _ = ogre.update(FRAME, &mut world)),
            "leap" => _ = ogre.update(FRAME * rest.parse().unwrap(), &mut world),
            "anger" => world.is_angry = true,
            "name" => fsm::inspect::name(ogre, rest),
            "ramble" => fsm::inspect::name(ogre, std::fmt::from_fn(ramble)),
            "stumble" => _ = catch_unwind(AssertUnwindSafe(|| ogre.handle(OgreInput::Crash, &mut world))),
            "restart" => ogre.restart(&mut world),
            "stop" => lazy.stop(&mut world),
            "abort" => std::process::abort(),
            "quit" => break,
            _ => panic!("no such order: {order}"),
        }
    }
    println!("{:?}", lazy.get().map(|ogre| (ogre.body_state(), hash(ogre))));
}

/// Prints more than the recorder takes, and panics if that is refused.
fn ramble(f: &mut std::fmt::Formatter) -> std::fmt::Result {
    write!(f, "{:3000}", "").unwrap();
    Ok(())
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn flip(mut lamp: Lamp, times: usize) {
    (0..times).for_each(|_| _ = lamp.handle(LampInput::Flip));
}

/// Only the last lamp, which is past the cap, is ever on.
fn crowd() {
    let mut lamps = Vec::from_iter((0..1000).map(|_| Lamp::start()));
    lamps.iter_mut().for_each(|lamp| _ = lamp.update(1));
    flip(lamps[999], 1);
}

fn copies() {
    let mut first = Lamp::start();
    fsm::inspect::name(&mut first, "first");
    let mut lamps = vec![first];
    lamps[0].handle(LampInput::Flip);
    let checkpoint = lamps[0];
    lamps[0].handle(LampInput::Flip);
    lamps[0] = checkpoint;
    lamps[0].update(7);
    lamps.push(checkpoint);
    lamps[1].handle(LampInput::Flip);
    lamps[0].update(7);
}

/// Three ogres are made from a pattern in one variable, and then the first looks ahead twice in each frame.
fn clones() {
    let world = &mut World::default();
    let (pattern, mut ogres) = (Ogre::start(world), Vec::new());
    for nth in 0..3 {
        let mut ogre = pattern.clone();
        fsm::inspect::name(&mut ogre, format_args!("ogre {nth}"));
        ogres.push(ogre);
    }
    for _ in 0..20 {
        ogres[0].update(FRAME, world);
        (0..2).for_each(|_| _ = ogres[0].clone().handle(OgreInput::Spot, world));
    }
}

/// With room for one lamp, the second gets it once the first has stopped. It goes on for a dozen pulses.
fn late() {
    Lamp::start().stop();
    let mut lamp = Lamp::start();
    for _ in 0..30 {
        (0..100).for_each(|_| _ = lamp.update(1));
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn an_ogre_slams() {
    obey(["spot", "frames 50"].map(str::to_owned).into_iter());
    Bell::start().handle(BellInput::Pull);
}

#[test]
fn two_ogres_that_have_done_the_same_are_equal() {
    let world = &mut World::default();
    assert!(Ogre::start(world) == Ogre::start(world));
}

#[test]
#[ignore = "it is run to see `cover` fail"]
fn failing() {
    flip(Lamp::start(), 1);
    panic!("on purpose");
}
