//! A platformer's heroine. She stands, jumps, dives, and ducks to charge a super bomb.
//! Firing interrupts her, and then she goes on with what she was doing.
//!
//! ```text
//! cargo run --example heroine
//! cargo run --example heroine -- Equip Down 300ms Fire 200ms Hit=100
//! ```

mod cli;

use std::process::ExitCode;
use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

const MAX_CHARGE: Duration = Duration::from_secs(1);
const GRAVITY: f32 = 20.0;
const DIVE_SPEED: f32 = 12.0;

state_machine! {
    /// What her body does, and what she holds.
    #[derive(Debug, Clone)]
    machine Heroine {
        context world: World<'_>;
        #[derive(Debug, Clone)]
        inputs { Jump, Down, Up, Fire, Equip, Hit(u32) }
        trace(event) { world.log.push(event) }

        region Body {
            state Alive {
                force on Hit(damage) if damage >= world.health => Dead do { world.health = 0 }
                on Hit(damage) do { world.health -= damage }

                state OnGround {
                    on Jump => Jumping(speed: world.jump_power);
                    on Fire in Armed => push Firing;

                    state Standing {
                        enter { world.show("stand") }
                        resume { world.show("stand") }
                        on Down => Ducking;
                    }
                    state Ducking(charge: Duration = Duration::ZERO) {
                        enter { world.show("duck") }
                        resume { world.show("duck") }
                        // An `Up` that comes during the lock is kept until the lock ends.
                        lock 100ms;
                        update(dt) { ducking.charge += dt }
                        on Up => Standing;
                        defer Up;
                        on update if ducking.charge >= MAX_CHARGE => Standing do { world.super_bomb() }
                    }
                    // Pauses Standing or Ducking, which keeps its data.
                    overlay Firing {
                        enter { world.show("fire") }
                        ignore Fire;
                        defer Up;
                        after 200ms => pop;
                    }
                }
                state Jumping(speed: f32, height: f32 = 0.0) {
                    // A hook without a body is a method of `HeroineHooks`.
                    enter;
                    update;
                    on Down do { jumping.speed = -DIVE_SPEED; world.show("dive") }
                    // A jump pressed just before she lands still counts.
                    defer Jump for 150ms;
                    on update if jumping.height < 0.0 => Standing;
                }
            }
            final Dead {
                enter { world.show("dead") }
            }
        }
        region Equipment {
            state Unarmed { on Equip in Alive => Armed; }
            state Armed { on Equip in Alive & !Firing => Unarmed; }
        }

        // Checked at compile time, over everything that she can do.
        assert never Firing & Unarmed;
    }
}

/// The rest of the game, which is lent to the machine for each call.
struct World<'a> {
    sprite: &'static str,
    health: u32,
    jump_power: f32,
    super_bombs: u32,
    log: &'a mut cli::Log<HeroineStateId>,
}

impl<'a> World<'a> {
    fn new(log: &'a mut cli::Log<HeroineStateId>) -> Self {
        Self { sprite: "", health: 100, jump_power: 5.0, super_bombs: 0, log }
    }

    fn show(&mut self, sprite: &'static str) {
        self.sprite = sprite;
    }

    fn super_bomb(&mut self) {
        self.super_bombs += 1;
    }
}

impl HeroineHooks for World<'_> {
    fn enter_jumping(&mut self, _: &mut HeroineJumping) {
        self.show("jump");
    }

    fn update_jumping(&mut self, jumping: &mut HeroineJumping, dt: Duration) {
        jumping.speed -= GRAVITY * dt.as_secs_f32();
        jumping.height += jumping.speed * dt.as_secs_f32();
    }
}

/// One word of a script.
#[derive(Debug)]
enum Step {
    Input(HeroineInput),
    Wait(Duration),
}

const STEPS: &str = "Jump, Down, Up, Fire, Equip, Hit=DAMAGE, or a wait from 0ms to 65535ms";

impl Step {
    fn parse(word: &str) -> Result<Self, String> {
        let damage = word.strip_prefix("Hit=").and_then(|number| number.parse().ok());
        let millis = word.strip_suffix("ms").and_then(|number| number.parse::<u16>().ok());
        Ok(match word {
            "Jump" => Self::Input(HeroineInput::Jump),
            "Down" => Self::Input(HeroineInput::Down),
            "Up" => Self::Input(HeroineInput::Up),
            "Fire" => Self::Input(HeroineInput::Fire),
            "Equip" => Self::Input(HeroineInput::Equip),
            _ => match (damage, millis) {
                (Some(damage), _) => Self::Input(HeroineInput::Hit(damage)),
                (_, Some(millis)) => Self::Wait(Duration::from_millis(millis.into())),
                _ => return Err(format!("unknown input `{word}`; use {STEPS}")),
            },
        })
    }

    /// Hands her the input and says what came of it, or runs the game loop for the time of the wait.
    fn apply(self, hero: &mut Heroine, world: &mut World<'_>) -> Option<Outcome> {
        const FRAME: Duration = Duration::from_millis(10);
        match self {
            Self::Input(input) => Some(hero.handle(input, world)),
            Self::Wait(mut left) => {
                while !left.is_zero() {
                    let dt = left.min(FRAME);
                    hero.update(dt, world);
                    left -= dt;
                }
                None
            }
        }
    }
}

fn report(word: &str, outcome: Option<Outcome>, hero: &Heroine, world: &World<'_>) {
    let outcome = outcome.map(|outcome| format!("{outcome:?}")).unwrap_or_default();
    let body = HeroineStateId::from(hero.body_state()).name();
    let equipment = HeroineStateId::from(hero.equipment_state()).name();
    let charge = hero.as_ducking().map(|ducking| format!("  charge {:?}", ducking.charge)).unwrap_or_default();
    let World { sprite, health, super_bombs, .. } = world;
    println!(
        "{word:<8} {outcome:<9} {body:<9} {equipment:<8} sprite {sprite:<6} health {health:<4} bombs {super_bombs}{charge}"
    );
}

const SCRIPT: &str = "Jump 200ms Down 100ms Fire Equip Down 600ms Fire 200ms 400ms Hit=30 Hit=70";

fn main() -> ExitCode {
    let help = format!("Plays the heroine.\n\nUsage: heroine [OPTIONS] [STEP]...\n\nA step is {STEPS}.");
    cli::run::<Heroine>(&help, SCRIPT, |words, log| {
        let steps: Vec<Step> = words.iter().copied().map(Step::parse).collect::<Result<_, _>>()?;

        let mut world = World::new(log);
        let mut hero = Heroine::start(&mut world);
        report("start", None, &hero, &world);
        for (word, step) in words.iter().zip(steps) {
            let outcome = step.apply(&mut hero, &mut world);
            report(word, outcome, &hero, &world);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::HeroineBodyState::{Dead, Ducking, Firing, Jumping, Standing};
    use super::*;

    /// Her after a script, and what the world saw of her.
    struct Ending {
        hero: Heroine,
        sprite: &'static str,
        health: u32,
        super_bombs: u32,
    }

    fn play(script: &str) -> Ending {
        let mut log = cli::Log::new();
        let mut world = World::new(&mut log);
        let mut hero = Heroine::start(&mut world);
        for word in script.split_whitespace() {
            Step::parse(word).unwrap().apply(&mut hero, &mut world);
        }
        Ending { hero, sprite: world.sprite, health: world.health, super_bombs: world.super_bombs }
    }

    fn body(script: &str) -> HeroineBodyState {
        play(script).hero.body_state()
    }

    #[test]
    fn her_sprite_follows_what_she_does() {
        let scripts = ["", "Jump", "Jump Down", "Down", "Equip Fire", "Equip Fire 200ms", "Hit=100"];
        assert_eq!(
            scripts.map(|script| play(script).sprite),
            ["stand", "jump", "dive", "duck", "fire", "stand", "dead"]
        );
    }

    #[test]
    fn a_dive_cuts_a_jump_short() {
        assert_eq!(body("Jump 300ms"), Jumping);
        assert_eq!(body("Jump 200ms Down 100ms"), Standing);
    }

    #[test]
    fn only_a_jump_pressed_just_before_landing_is_kept() {
        assert_eq!(body("Jump 400ms Jump 200ms"), Jumping);
        assert_eq!(body("Jump 200ms Jump 400ms"), Standing);
    }

    #[test]
    fn she_stands_up_when_the_lock_ends() {
        assert_eq!(body("Down Up 99ms"), Ducking);
        assert_eq!(body("Down Up 100ms"), Standing);
    }

    #[test]
    fn a_full_charge_sets_off_one_super_bomb() {
        assert_eq!(play("Down 999ms").super_bombs, 0);
        assert_eq!(play("Down 3000ms").super_bombs, 1);
    }

    #[test]
    fn she_returns_from_firing_with_her_charge_intact() {
        assert_eq!(body("Equip Down 600ms Fire"), Firing);
        let Ending { hero, sprite, .. } = play("Equip Down 600ms Fire 200ms");
        assert_eq!((hero.body_state(), sprite), (Ducking, "duck"));
        assert_eq!(hero.as_ducking().unwrap().charge, Duration::from_millis(600));
    }

    #[test]
    fn she_only_fires_while_armed() {
        assert_eq!(body("Fire"), Standing);
        assert!(play("Equip Fire Equip").hero.is(HeroineStateId::Armed));
    }

    #[test]
    fn hits_add_up_and_the_last_one_breaks_a_lock() {
        assert_eq!(play("Hit=30").health, 70);
        assert_eq!(body("Hit=30 Down Hit=70"), Dead);
    }

    #[test]
    fn a_bad_step_is_answered_with_the_valid_ones() {
        for word in ["Fly", "Hit", "Hit=lots", "300", "70000ms"] {
            assert!(Step::parse(word).unwrap_err().contains("Jump, Down, Up, Fire, Equip, Hit"), "{word}");
        }
    }
}
