//! Branches, cooldowns, queries and other starts, with no macro around them.

/// What the boss decides by.
#[derive(Debug)]
pub struct Senses {
    /// The next roll.
    pub roll: f32,
    /// Whom it sees.
    pub target: Option<u8>,
    /// How many rules were held back.
    pub held: u32,
}

charts::state_machine! {
    /// A machine with every way to choose.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    #[fsm(start_in, explain, typestate)]
    pub machine Boss(health: u8 = 9, stage: u8 = 0) {
        context senses: Senses;
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        inputs { Hit(u8), Roar, Stun }
        trace(event) { senses.held += u32::from(::core::matches!(event, charts::Trace::Stopped { .. })) }

        state Alive(health: u8 = boss.health) {
            force on Hit(n) => match alive.health.checked_sub(n) {
                Some(left @ 1..) => stay do { alive.health = left } raise Roar,
                _ => Dead,
            };
            initial match boss.stage { 0 => Think, 1 => Think & Angry, who => Chase(who) };

            region Body {
                on Stun => push Dazed;
                #[fsm(timed)]
                state Think {
                    on Roar if let Some(who) = senses.target && who > 0 => Chase(who);
                    defer Roar for 1s;
                    after 200ms => random(senses.roll) {
                        3 in Angry => Slam,
                        0.5 if let Some(who) = senses.target => Chase(who),
                        f32::from(alive.health) => stay,
                    };
                }
                state Slam { cooldown 4s; after self.cooldown_left(Slam) + core::time::Duration::from_secs(1) => Think; }
                state Chase(who: u8) { on update if self.time_in(Chase).as_secs() > u64::from(chase.who) => Think; }
                overlay Dazed { cooldown 1s; ignore Stun; after 1s => pop; }
            }
            region Mood {
                on update => best { 1 => Calm, senses.roll if self.is(!Dazed & (Slam | Chase)) => Angry };
                state Calm;
                state Angry { lock 1s; }
            }
        }
        final Dead;

        assert never from Calm to Slam;
    }
}

charts::state_machine! {
    #[fsm(timed, start_in)]
    machine Unused {
        clock: ticks;
        inputs { Go(bool) }
        state Off { force on Go(is_on) => match u8::from(is_on) { 1 => On, _ => stay }; }
        state On { cooldown 1; always => best { 1 => Off }; }
    }
}

/// Whether a private machine, of which nearly nothing is used, is over as soon as it starts.
#[must_use]
pub fn is_finished() -> bool {
    Unused::start().is_finished()
}
