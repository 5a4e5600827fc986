//! A chart with each figure that a picture has. The tests compile it, and give it to the tool as a file.

use fsm_runtime::state_machine;

pub struct World {
    pub roll: f32,
    pub rage: u8,
}

state_machine! {
    part Attack {
        state WindUp { after 400ms => Strike; }
        state Strike { lock 100ms; after 200ms => Over; }
        final Over;
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    pub machine Ogre(health: u8 = 9) {
        context world: World;
        inputs { Spot, Hit(u8), Stun, Roar, Sleep, Wake }

        force on Hit(damage) if damage > 100 => Dead;
        initial match world.rage { 0 => Asleep, _ => Awake };

        state Asleep {
            on Wake => deep history Awake else Hunting;
            on Spot => Hunting & Furious raise Roar;
            on Hit(_) => reenter Asleep;
            on Roar => reenter Asleep;
        }
        state Awake {
            on Sleep in !Furious => Asleep;
            region Body {
                stack 2;
                on Stun => push Stunned;
                state Idle { on Spot => Hunting; ignore Hit(0); on update if world.rage > 3 => Hunting; }
                state Hunting(steps: u32 = 0) {
                    every 1s do { hunting.steps += 1 }
                    after 2s => random(world.roll) { 3 => Slam, 1 in Furious => Bite, 1 => stay };
                }
                state Slam: Attack { cooldown 5s; defer Spot for 150ms; on done => Idle; }
                state Bite: Attack { exit raise Roar; on done => Idle; }
                overlay Stunned { after 1s => pop; }
            }
            region Mood {
                state Calm { always if world.rage > 5 && "<b>&" != "]]>\u{1}" => Furious; }
                state Furious { enter raise Roar; on Hit(n) => match n { 0 => Calm, _ => stay }; }
            }
        }
        final Dead;
    }
}
