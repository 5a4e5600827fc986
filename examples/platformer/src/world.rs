//! The level and everyone in it. It lends each machine its context, and reports collisions as inputs.

use core::time::Duration;

use fsm_runtime::Log;
use serde::{Deserialize, Serialize};

use crate::body::{Body, HEIGHT, Point};
use crate::guard::{Guard, GuardInput, GuardStateId, Senses};
use crate::heroine::{HEARTS, Heroine, HeroineInput, HeroineStateId, Stage};
use crate::{Held, LOG_LINES, Level};

/// How near the boomerang or the flag must be to count as touching.
const REACH: f32 = 8.0;

/// Everything that moves, and the map.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct World {
    /// The map.
    pub level: Level,
    /// The heroine.
    pub player: Player,
    /// The guards.
    pub enemies: Vec<Enemy>,
    /// The keys that are down.
    pub held: Held,
}

/// The heroine's machine, and what it acts on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Player {
    /// Her behaviour.
    pub machine: Heroine,
    /// Her box.
    pub body: Body,
    /// The hearts that she has left.
    pub hearts: u8,
    /// Her latest events.
    #[serde(skip)]
    pub log: Log<HeroineStateId, LOG_LINES>,
}

/// A guard's machine, and what it acts on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Enemy {
    /// His behaviour.
    pub machine: Guard,
    /// His box.
    pub body: Body,
    /// His latest events.
    #[serde(skip)]
    pub log: Log<GuardStateId, LOG_LINES>,
}

impl World {
    /// Puts everyone at their start.
    pub fn new(level: Level) -> Self {
        let player = Player::new(&level);
        let enemies = level.places(b'G').map(|feet| Enemy::new(feet, &level, &player.body)).collect();
        Self { level, player, enemies, held: Held::default() }
    }

    /// Where the boomerang is, while it flies.
    pub fn boomerang(&self) -> Option<Point> {
        self.player.machine.as_thrown().map(|thrown| thrown.position)
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.level.clone());
    }

    pub(crate) fn is_at_flag(&self) -> bool {
        self.level.places(b'F').any(|foot| self.player.body.reaches(foot.offset(0.0, -HEIGHT), REACH))
    }

    pub(crate) fn tell_heroine(&mut self, input: HeroineInput) {
        let (machine, mut stage) = self.player.split(&self.level, self.held);
        machine.handle(input, &mut stage);
    }

    pub(crate) fn step(&mut self, dt: Duration) {
        let (machine, mut stage) = self.player.split(&self.level, self.held);
        machine.update(dt, &mut stage);
        self.player.body.advance(dt, &self.level);
        if self.player.body.feet.y > self.level.height() + HEIGHT {
            self.tell_heroine(HeroineInput::Fell);
        }

        for index in 0..self.enemies.len() {
            let enemy = &mut self.enemies[index];
            let (machine, mut senses) = enemy.split(&self.level, &self.player.body);
            machine.update(dt, &mut senses);
            enemy.body.advance(dt, &self.level);
            if enemy.machine.is(GuardStateId::Awake) {
                self.collide(index);
            }
        }
    }

    fn collide(&mut self, index: usize) {
        let (guard, Player { machine, body, .. }) = (self.enemies[index].body, &self.player);
        let is_struck = self.boomerang().is_some_and(|position| guard.reaches(position, REACH));
        if machine.is(HeroineStateId::Outbound) && is_struck {
            self.stun(index);
            self.tell_heroine(HeroineInput::Struck);
        } else if machine.is(HeroineStateId::Diving) && body.touches(&guard) {
            self.stun(index);
            self.tell_heroine(HeroineInput::Stomped);
        } else if machine.is(HeroineStateId::Vulnerable) && body.touches(&guard) {
            self.tell_heroine(HeroineInput::Hit((body.feet.x - guard.feet.x).signum()));
        }
    }

    fn stun(&mut self, index: usize) {
        let (machine, mut senses) = self.enemies[index].split(&self.level, &self.player.body);
        machine.handle(GuardInput::Stun, &mut senses);
    }
}

impl Player {
    fn new(level: &Level) -> Self {
        let (mut body, mut hearts, mut log) = (Body::standing_at(level.start()), HEARTS, Log::new());
        let mut stage = Stage { body: &mut body, hearts: &mut hearts, log: &mut log, level, held: Held::default() };
        Self { machine: Heroine::start(&mut stage), body, hearts, log }
    }

    fn split<'a>(&'a mut self, level: &'a Level, held: Held) -> (&'a mut Heroine, Stage<'a>) {
        let Self { machine, body, hearts, log } = self;
        (machine, Stage { body, hearts, log, level, held })
    }
}

impl Enemy {
    fn new(feet: Point, level: &Level, heroine: &Body) -> Self {
        let (mut body, mut log) = (Body::standing_at(feet), Log::new());
        Self { machine: Guard::start(&mut Senses { body: &mut body, log: &mut log, level, heroine }), body, log }
    }

    fn split<'a>(&'a mut self, level: &'a Level, heroine: &'a Body) -> (&'a mut Guard, Senses<'a>) {
        let Self { machine, body, log } = self;
        (machine, Senses { body, log, level, heroine })
    }
}
