//! The level and everyone in it. It lends each machine its context, and reports collisions as inputs.

use core::time::Duration;

use fsm_runtime::Log;
use serde::{Deserialize, Serialize};

use crate::body::{Body, HEIGHT, Point};
use crate::enemies::boar::Boar;
use crate::enemies::boss::Boss;
use crate::enemies::guard::Guard;
use crate::enemies::{Enemy, Foe};
use crate::heroine::{HEARTS, Heroine, HeroineData, HeroineInput, HeroineStateId, Stage};
use crate::{Held, LOG_LINES, Level};

/// How near the boomerang, a checkpoint or the flag must be to count as touching.
const REACH: f32 = 8.0;

/// Everything that moves, and the map.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct World {
    /// The map.
    pub level: Level,
    /// The heroine.
    pub player: Player,
    /// The guards.
    #[serde(alias = "enemies")]
    pub guards: Vec<Enemy<Guard>>,
    /// The boars.
    #[serde(default)]
    pub boars: Vec<Enemy<Boar>>,
    /// Those who must be defeated before the flag counts.
    #[serde(default)]
    pub bosses: Vec<Enemy<Boss>>,
    /// The keys that are down.
    pub held: Held,
    /// False in a save from before the castle had its hall.
    #[serde(default)]
    has_hall: bool,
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

impl World {
    /// Puts everyone at their start.
    pub fn new(level: Level) -> Self {
        let player = Player::new(&level, None);
        Self {
            guards: Enemy::all_in(&level, &player.body),
            boars: Enemy::all_in(&level, &player.body),
            bosses: Enemy::all_in(&level, &player.body),
            level,
            player,
            held: Held::default(),
            has_hall: true,
        }
    }

    /// The last one that she has reached.
    pub fn checkpoint(&self) -> Option<Point> {
        self.player.machine.data().checkpoint
    }

    /// Whether every boss is defeated.
    pub fn is_flag_up(&self) -> bool {
        self.bosses.iter().all(|boss| boss.machine.is_finished())
    }

    /// Gives an older save the hall and those who live there. The machines that it has need no such help.
    pub(crate) fn upgrade(&mut self) {
        if !self.has_hall {
            Self { level: self.level, boars: self.boars, bosses: self.bosses, has_hall: self.has_hall, .. } =
                Self::new(Level::castle());
        }
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.level.clone());
    }

    /// Brings her back at her checkpoint, with all her hearts. A boss who is defeated stays so.
    pub(crate) fn retry(&mut self) {
        self.player = Player::new(&self.level, self.checkpoint());
        if !self.is_flag_up() {
            self.bosses = Enemy::all_in(&self.level, &self.player.body);
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.touched(b'F').is_some() && self.is_flag_up()
    }

    pub(crate) fn tell_heroine(&mut self, input: HeroineInput) {
        self.player.tell(input, &self.level, self.held);
    }

    pub(crate) fn step(&mut self, dt: Duration) {
        let (machine, mut stage) = self.player.split(&self.level, self.held);
        machine.update(dt, &mut stage);
        self.player.body.advance(dt, &self.level);
        if self.player.body.feet.y > self.level.height() + HEIGHT {
            self.tell_heroine(HeroineInput::Fell);
        }
        if let Some(place) = self.touched(b'C').filter(|it| self.checkpoint() != Some(*it)) {
            self.tell_heroine(HeroineInput::Reached(place));
        }

        let Self { level, player, guards, boars, bosses, held, .. } = self;
        guards.iter_mut().for_each(|guard| player.face(guard, dt, level, *held));
        boars.iter_mut().for_each(|boar| player.face(boar, dt, level, *held));
        bosses.iter_mut().for_each(|boss| player.face(boss, dt, level, *held));
    }

    /// The foot of the pole with that letter, if she is at it.
    fn touched(&self, mark: u8) -> Option<Point> {
        self.level.places(mark).find(|foot| self.player.body.reaches(foot.offset(0.0, -HEIGHT), REACH))
    }
}

impl Player {
    fn new(level: &Level, checkpoint: Option<Point>) -> Self {
        let (mut body, mut hearts, mut log) = (Body::standing_at(level.start()), HEARTS, Log::new());
        let mut stage = Stage { body: &mut body, hearts: &mut hearts, log: &mut log, level, held: Held::default() };
        Self { machine: Heroine::start_with(HeroineData { checkpoint }, &mut stage), body, hearts, log }
    }

    /// Where the boomerang is, while it flies.
    pub fn boomerang(&self) -> Option<Point> {
        self.machine.as_thrown().map(|thrown| thrown.position)
    }

    fn split<'a>(&'a mut self, level: &'a Level, held: Held) -> (&'a mut Heroine, Stage<'a>) {
        let Self { machine, body, hearts, log } = self;
        (machine, Stage { body, hearts, log, level, held })
    }

    fn tell(&mut self, input: HeroineInput, level: &Level, held: Held) {
        let (machine, mut stage) = self.split(level, held);
        machine.handle(input, &mut stage);
    }

    /// Moves an enemy on, and tells both of what they then do to each other.
    fn face<M: Foe>(&mut self, enemy: &mut Enemy<M>, dt: Duration, level: &Level, held: Held) {
        let (machine, mut senses) = enemy.split(level, &self.body);
        machine.update(dt, &mut senses);
        senses.body.advance(dt, level);

        if let Some(blow) = self.blow_at(senses.body).filter(|_| !machine.is_out()) {
            machine.handle(M::STUN, &mut senses);
            self.tell(blow, level, held);
        } else if self.machine.is(HeroineStateId::Vulnerable) && machine.hurts(senses.body, &self.body) {
            self.tell(HeroineInput::Hit((self.body.feet.x - enemy.body.feet.x).signum()), level, held);
        }
    }

    /// What she is told if her boomerang or her dive meets that box.
    fn blow_at(&self, body: &Body) -> Option<HeroineInput> {
        if self.machine.is(HeroineStateId::Outbound) && self.boomerang().is_some_and(|it| body.reaches(it, REACH)) {
            return Some(HeroineInput::Struck);
        }
        (self.machine.is(HeroineStateId::Diving) && self.body.touches(body)).then_some(HeroineInput::Stomped)
    }
}
