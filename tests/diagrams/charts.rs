//! Machines that between them use everything that a picture can show.

use fsm_runtime::{Chart, state_machine};

pub const ALL: [&Chart; 10] = [
    Door::CHART,
    Heroine::CHART,
    Screens::CHART,
    Sentry::CHART,
    Robot::CHART,
    Radio::CHART,
    Boss::CHART,
    Quest::CHART,
    Keywords::CHART,
    Hostile::CHART,
];

state_machine! {
    pub machine Door {
        inputs { Push, Knock, Ring, Smash }

        state Closed {
            on Push => Open;
            on Knock => Closed;
            on Ring => Closed;
            on Smash => Broken;
        }
        state Open { after 2s => Closed; }
        final Broken;
    }
}

pub struct World {
    pub health: u32,
    pub has_landed: bool,
}

state_machine! {
    pub machine Heroine {
        context world: World;
        inputs { Jump, Down, Up, Fire, Equip, Hit(u32) }

        region Body {
            state Alive {
                force on Hit(damage) if damage >= world.health => Dead;

                state OnGround {
                    on Jump => Jumping;
                    on Fire in Armed => push Firing;

                    state Standing { on Down => Ducking; }
                    state Ducking {
                        lock 100ms;
                        on Up => Standing;
                        defer Up;
                    }
                    overlay Firing {
                        ignore Fire;
                        after 200ms => pop;
                    }
                }
                state Jumping {
                    defer Jump for 150ms;
                    on update if world.has_landed => Standing;
                }
            }
            final Dead;
        }
        region Equipment {
            state Unarmed { on Equip in Alive => Armed; }
            state Armed { on Equip in Alive & !Firing => Unarmed; }
        }
    }
}

state_machine! {
    pub machine Screens {
        inputs { Start, Back, Tab, Die, Close, Noise }

        on Close => Quit;
        ignore Noise;

        state Title { on Start => Game; }
        state Game {
            on Die => Title;
            every 60s do {}

            state Playing { on Back => push Paused; }
            overlay Paused {
                on Back => pop;
                on Start => push Options;
            }
            overlay Options {
                on Back => pop;
                state Video { on Tab => Audio; }
                state Audio { on Tab => Video; on Start => pop; }
            }
        }
        final Quit;
    }
}

state_machine! {
    pub machine Sentry {
        inputs { See, Lose, Alarm, Hit, Night, Day, Reset, Drill }

        state Awake {
            initial Chasing;
            lock 1s;
            on Hit => Stunned;
            on Night => Asleep;
            on Reset => Awake;
            on Alarm => Aiming;
            on Drill => reenter Fighting;

            state Patrolling { on See => Fighting; }
            state Fighting {
                state Aiming { on Lose => Chasing; }
                state Chasing { on See => Fighting; after 5s => Patrolling; }
            }
        }
        state Stunned { after 1s => deep history Awake; }
        state Asleep { on Day => history Awake; }
    }
}

state_machine! {
    pub machine Robot {
        inputs { Go, Rush, Rest, Stop, Grab, Close }

        state Off {
            on Go => On;
            on Rush => Running & Gripping;
        }
        state On {
            on Stop => Off;
            on Rest => Walking & Idle;

            region Legs {
                state Walking { on Rush => Running; }
                state Running;
            }
            region Arms {
                state Idle { on Grab => Gripping; }
                state Gripping {
                    on done => Idle;
                    region Left { state LeftOpen { on Close => LeftShut; } final LeftShut; }
                    region Right { state RightOpen { after 1s => RightShut; } final RightShut; }
                }
            }
            region Beeper { every 2s do {} }
        }
    }
}

state_machine! {
    pub machine Radio {
        inputs { Power, Alarm, Timer, Resume, Band, Seek, Volume, Setup }

        state Off {
            on Power => history Tuner else Digital & deep history Speaker else Loud;
            on Alarm => history Tuner else Scanning;
            on Timer => history Tuner else Digital;
            on Resume => history Speaker & deep history Tuner else Analog;
            on Setup => push history Menu else Clock;
        }
        state On {
            on Power => Off;

            region Tuner {
                state Analog { on Band => Digital; }
                state Digital {
                    on Band => Analog;
                    state Tuned { on Seek => Scanning; }
                    state Scanning { after 2s => Tuned; }
                }
            }
            region Speaker {
                state Soft { on Volume => Loud; }
                state Loud { on Volume => Soft; }
            }
        }
        overlay Menu {
            on Setup => pop;
            state Presets { on Seek => Clock; }
            state Clock { on Seek => Presets; }
        }
    }
}

pub struct Mind {
    pub roll: f32,
    pub fear: f32,
    pub is_near: bool,
}

state_machine! {
    pub machine Boss {
        context mind: Mind;
        inputs { Decide, Hit(i32), Roar, Shake(u8) }

        state Fighting {
            on Hit(damage) => match damage {
                -1 => Thinking,
                0..10 => stay raise Roar,
                _ if mind.is_near => Stunned raise Shake(2),
                _ => Dead,
            };
            on Shake(_) raise Roar;

            state Thinking {
                on Decide if mind.fear < 1.0 => random(mind.roll) { 3. => Slam, 0.5 if mind.is_near => Sweep, 1 => stay };
            }
            state Slam {
                cooldown 2s;
                enter raise Shake(9);
                exit raise Roar;
                after 1s => Thinking raise Decide;
            }
            state Sweep { after 1s => best { mind.fear * 2.0 => Thinking, 0.2 => Sweep }; }
        }
        state Stunned { on Roar => history Fighting; }
        final Dead;
    }
}

state_machine! {
    pub machine Quest(level: u8 = 0) {
        inputs { Begin, Go(u8), Menu(u8) }
        enter raise Begin;
        initial match quest.level { 0 => Title, n if n > 9 => Riding & Night, _ => World };

        state Title {
            on Begin => match quest.level { 0 => Riding & Day, 1 => history Travel else Riding, _ => World };
        }
        state World {
            initial Walking & Night;
            on Go(way) => match way { 0 => Title, _ => reenter World };

            region Travel {
                state Walking { on Menu(_) => best { 2 in Day => push Map, 1 => Riding }; }
                state Riding;
                overlay Map { on Menu(page) => match page { 0 => pop, 1 => Map, _ => stay }; }
            }
            region Sky {
                initial match quest.level { 0..5 => Day, _ => Night };
                state Day { after 60s => Night; }
                state Night { after 60s => Day; }
            }
        }
    }
}

state_machine! {
    pub machine Keywords {
        inputs { Next }

        state End { on Next => Note; }
        state Note { on Next => Node; }
        state Node { on Next => Graph; }
        state Graph { on Next => Default; }
        state Default { on Next => Class; }
        state Class {
            on Next => Direction;
            state Style { on Next => Click; }
            state Click { on Next => As; }
            state As;
        }
        state Direction { on Next => EDGE; }
        state EDGE { on Next => Subgraph; }
        state Subgraph { on Next => ClassDef; }
        state ClassDef { on Next => Scale; }
        state Scale { on Next => Root; }
        state Root { on Next => WindDirection; }
        state WindDirection { on Next => Lrange; }
        state Lrange { on Next => Größe; }
        state Größe { on Next => End; }
    }
}

/// Gives each guard both places where text can stand: beside an arrow, and inside a box.
macro_rules! hostile {
    ($($state:ident => $next:ident if $text:tt,)*) => {
        /// The string literals in the guards of `Hostile`, as written.
        pub const HOSTILE_TEXTS: &[&str] = &[$(stringify!($text)),*];

        state_machine! {
            pub machine Hostile {
                inputs { Go(&'static str), Stay(&'static str), Compare(u8) }

                on Compare(größe) if { let n: u8 = größe; n < u8::MAX && n > 1 } => Quotes;
                $(state $state {
                    on Go(text) if text == $text => $next;
                    on Stay(text) if text == $text do {}
                })*
            }
        }
    };
}

hostile! {
    Quotes => Html if "\"a\" 'b' \\ \\N \\G \\l \n\\",
    Html => Syntax if "<b>&amp; &#65;</b><br> ]]> <!-- a",
    Syntax => Settings if "a; b: c ::: #35; %% d --> e -- {f} [*]",
    Settings => Markdown if "%%{init: {}}%% direction LR <<fork>> [[join]] style a:#f;",
    Markdown => Extras if "`a` *b* **c** _d_ __e__ f_g_ ~~h~~ [i](j)",
    Extras => Lines if "$$x^2$$ fa:fa-user www.example.com",
    Lines => Letters if "one
        - two

1. three
# four
---",
    Letters => Quotes if "größe ¶ 名前 → 🦀",
}
