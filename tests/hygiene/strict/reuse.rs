//! Parts, shared names, conditions, generics and inputs that borrow, with no macro around them.

/// What a part imports.
pub mod rules {
    /// The lightest hit that counts.
    pub const HEAVY: u8 = 5;

    /// The type of a part's field.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    pub struct Tally(pub u32);

    /// Adds one.
    pub fn count(tally: &mut Tally) {
        tally.0 += 1;
    }
}

charts::state_machine! {
    /// A private part, with a constant that it never reads.
    part Swing(const DAMAGE: u32, const SPARE: u8 = 0, blows: Tally = Tally(0)) {
        context world;
        use crate::reuse::rules::{HEAVY, Tally, count};

        state WindUp { lock 1; on Hit(HEAVY) => Over; after 2 => Strike; }
        state Strike {
            enter { *world.score += DAMAGE; count(&mut swing.blows) }
            #[cfg(feature = "on")]
            after 1 => Over;
            #[cfg(feature = "off")]
            after 1 => WindUp;
        }
        final Over;
        assert never from Strike to WindUp;
    }
}

charts::state_machine! {
    /// A public part, which uses the private one.
    pub part Combo(const POWER: u32 = 1) {
        use crate::reuse::rules::*;

        state First: Swing(DAMAGE: POWER) { on done => Second; }
        state Second: Swing(DAMAGE: POWER * 2, blows: Tally(1)) { in WindUp { on Hit(n) if n > HEAVY => End; } on done => End; }
        final End;
    }
}

charts::state_machine! { part Unused(const N: u32) { state Only { after N => Only; } } }

charts::state_machine! {
    /// Is a part, and little else.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    pub machine Dummy: Swing(DAMAGE: 3) {
        context world: crate::public::World<'_>;
        clock: ticks;
        inputs { Hit(u8) }
    }
}

charts::state_machine! {
    /// Has all of it at once.
    #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
    #[cfg_attr(feature = "on", fsm(typestate, derive_states(Default, serde::Serialize)))]
    #[cfg_attr(feature = "off", fsm(exhaustive))]
    pub machine Boss<T, const RAGE: u32 = 2>(target: Option<T> = None) where T: Copy {
        context world: crate::public::World<'_>;
        clock: ticks;
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        inputs { Hit(u8), See(T), #[cfg(feature = "off")] Cheat }

        state Patrol {
            on See(who) => Fight do { boss.target = Some(who) }
            state Walk(steps: u8 = 0, #[cfg(feature = "off")] trail: u8 = 0) { every 1 do { walk.steps /= 2 } }
        }
        state Fight {
            state Walk { defer See(_) for 3; after RAGE => Slam; }
            state Slam: Combo(POWER: RAGE) { in First::Strike { exit { *world.score += 1 } } on done => Patrol::Walk; }
        }
        #[cfg(feature = "off")]
        state Frozen { on Cheat => Patrol; }
    }
}

/// Inputs of the user's that borrow.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// A line of text.
    Line(&'a str),
    /// A key.
    Key(char),
}

charts::state_machine! {
    /// Takes inputs that borrow, and keeps one that does not.
    #[derive(Debug)]
    pub machine Console {
        inputs: Event<'_>;
        state Shut { defer Key(_); on Line(line) if line.starts_with('/') => Open(length: line.len()); }
        state Open(length: usize) { on Key('q') => Shut; on Line(_) raise Key('q'); }
    }
}

charts::state_machine! {
    /// Declares inputs that borrow.
    #[derive(Debug)]
    #[fsm(typestate)]
    pub machine Reader {
        #[derive(Debug)]
        inputs<'a> { Read(&'a [u8]), Fill { buffer: &'a mut [u8] } }
        state Empty { on Read([first, ..]) => Full(byte: *first); }
        state Full(byte: u8) { on Fill { buffer } => Empty do { buffer.fill(full.byte) } }
    }
}
