use crate::parts::Attack;

#[derive(Default)]
pub struct World {
    pub is_angry: bool,
}

#[derive(Clone, PartialEq, Hash)]
pub struct Secret;

fsm::state_machine! {
    #[derive(Clone, PartialEq, Hash)]
    pub machine Ogre(health: u32 = 9, secret: Secret = Secret, motto: String = "<img src=x> & \"co\"".to_owned()) {
        context world: World;
        #[derive(Debug)]
        inputs { Spot, Flee, Stun, Hit(u32), Crash }
        on Crash do { panic!("on purpose") }

        region Body {
            state Alive {
                on Hit(n) do { ogre.health -= n }
                on Flee => Idle;
                on Stun => push Stunned;

                state Idle {
                    on Spot => best { 2 => Slam, 1 => Sweep };
                    on update if world.is_angry && "</text><script>" != "x" => Sweep;
                }
                state Slam: Attack {
                    cooldown 5s;
                    defer Spot for 150ms;
                    on done => Idle;
                }
                state Sweep: Attack {
                    on done => Idle;
                }
                overlay Stunned { ignore Stun; after 1s => pop; }
            }
        }
        region Mood {
            initial match world.is_angry { true => Cross, false => Calm };
            state Calm { on Hit(5..) in Idle => Cross; }
            state Cross { after 10s => Calm; }
        }
    }
}

fsm::state_machine! {
    #[derive(Clone, Copy)]
    pub machine Lamp {
        clock: ticks;
        inputs { Flip }
        state Off { on Flip => On; }
        state On { on Flip => Off; after 1000 => Off; }
    }
}

fsm::state_machine! {
    pub machine Room(lamp: Lamp = Lamp::start()) {
        inputs { Enter }
        state Empty { on Enter => Used do { room.lamp.handle(LampInput::Flip); } }
        final Used;
    }
}

macro_rules! bell {
    ($name:ident) => {
        fsm::state_machine! {
            pub machine $name {
                inputs { Pull }
                state Still { on Pull => Ringing; }
                state Ringing { after 1s => Still; }
            }
        }
    };
}
bell!(Bell);

fsm::state_machine! {
    pub machine Clash {
        #[derive(Debug)]
        inputs { Blow(u8) }
        state Both {
            region Early { state Braced { on Blow(1) => push Frozen; on Blow(3) => reenter Braced; } }
            region Late { state Bare { on Blow(1..) => Over; } }
        }
        overlay Frozen { after 1s => pop; }
        final Over;
    }
}
