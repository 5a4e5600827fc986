//! A player that follows a script.

use platformer::body::Body;
use platformer::enemies::boar::Boar;
use platformer::enemies::boss::Boss;
use platformer::enemies::guard::{Guard, GuardStateId};
use platformer::heroine::HeroineStateId;
use platformer::{Game, Held, Key, Level, STEP};

/// How long a script waits for something before it fails.
const PATIENCE_MS: u32 = 20_000;
const STEP_MS: u32 = STEP.as_millis() as u32;

#[derive(Clone)]
pub struct Script {
    pub game: Game,
    pub held: Held,
}

impl Script {
    pub fn at_title(level: Level) -> Self {
        Self { game: Game::new(level), held: Held::default() }
    }

    /// A game that has just begun.
    pub fn playing(level: Level) -> Self {
        let mut script = Self::at_title(level);
        script.press(Key::Confirm);
        script
    }

    /// A game whose map is the rows of `ground` under eight rows of open sky.
    pub fn on(ground: &[&str]) -> Self {
        let sky = format!("{} ", ".".repeat(ground[0].len())).repeat(8);
        Self::playing(Level::new(&(sky + &ground.join(" "))))
    }

    pub fn press(&mut self, key: Key) {
        self.game.press(key);
    }

    /// Presses the jump key, and keeps it down.
    pub fn jump(&mut self) {
        self.held.jump = true;
        self.press(Key::Jump);
    }

    pub fn wait(&mut self, ms: u32) {
        (0..ms / STEP_MS).for_each(|_| self.game.step(self.held));
    }

    /// Plays on until `done` holds, and returns how many milliseconds that took.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        let mut ms = 0;
        while !done(self) {
            assert!(ms < PATIENCE_MS, "it never happened: {:#?}", self.game.world.player);
            self.wait(STEP_MS);
            ms += STEP_MS;
        }
        ms
    }

    #[track_caller]
    pub fn until_heroine(&mut self, state: HeroineStateId) -> u32 {
        self.until(|script| script.heroine_is(state))
    }

    #[track_caller]
    pub fn until_guard(&mut self, state: GuardStateId) -> u32 {
        self.until(|script| script.guard().is(state))
    }

    pub fn heroine_is(&self, state: HeroineStateId) -> bool {
        self.game.world.player.machine.is(state)
    }

    pub fn body(&self) -> Body {
        self.game.world.player.body
    }

    pub fn hearts(&self) -> u8 {
        self.game.world.player.hearts
    }

    /// The first guard's machine.
    pub fn guard(&self) -> &Guard {
        &self.game.world.guards[0].machine
    }

    pub fn boar(&self) -> &Boar {
        &self.game.world.boars[0].machine
    }

    pub fn boss(&self) -> &Boss {
        &self.game.world.bosses[0].machine
    }

    pub fn guard_body(&self) -> Body {
        self.game.world.guards[0].body
    }
}
