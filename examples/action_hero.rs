//! An action game's hero, steered from a console that asks for states by name.
//! The compiler proves that he never attacks on the way up.
//!
//! ```text
//! cargo run --example action_hero -- Jump Attack 300ms Attack 500ms
//! ```

mod cli;

use std::process::ExitCode;
use std::time::Duration;

use fsm_runtime::{Outcome, state_machine};

const JUMP_SPEED: f32 = 5.0;
const GRAVITY: f32 = 20.0;
const MAX_STAMINA: u32 = 50;
const ATTACK_COST: u32 = 20;
const PLUNGE_DAMAGE: u32 = 5;

state_machine! {
    machine Hero {
        context player: Player<'_>;
        inputs { Move, Stop, Leap, Strike }
        trace(event) { player.log.push(event) }

        state Ready {
            // `force` passes the locks below, so the buttons always answer.
            force on Leap => Jump;
            force on Strike if player.stamina >= ATTACK_COST => Attack;
            every 100ms if player.stamina < MAX_STAMINA do { player.stamina += 1 }

            // A stick that trembles at the edge of its dead zone would swap these two on every frame.
            state Idle { lock 100ms; on Move => Walk; }
            state Walk { lock 100ms; on Stop => Idle; }
        }
        state Jump(height: f32 = 0.0, speed: f32 = JUMP_SPEED) {
            update(dt) {
                jump.speed -= GRAVITY * dt.as_secs_f32();
                jump.height += jump.speed * dt.as_secs_f32();
            }

            state Rising {
                on update if jump.speed <= 0.0 => Falling;
            }
            state Falling {
                on Strike if player.stamina >= ATTACK_COST => Attack(plunging: true);
                on update if jump.height <= 0.0 => Land;
            }
        }
        state Attack(plunging: bool = false) {
            enter { player.stamina -= ATTACK_COST }
            after 200ms if attack.plunging => Land do { player.health = player.health.saturating_sub(PLUNGE_DAMAGE) }
            after 300ms => Idle;
        }
        state Land {
            after 150ms => Idle;
        }

        // No attack on the way up. Move the `on Strike` rule from Falling to Jump, and the build fails.
        assert never from Rising to Attack;
        // A jump leads only to Land or Attack.
        assert never from Jump to Ready;
    }
}

/// What outlasts every state.
struct Player<'a> {
    health: u32,
    stamina: u32,
    log: &'a mut cli::Log<HeroStateId>,
}

impl<'a> Player<'a> {
    fn new(log: &'a mut cli::Log<HeroStateId>) -> Self {
        Self { health: 100, stamina: MAX_STAMINA, log }
    }
}

/// Why the console did not put the hero into a state.
#[derive(Debug, PartialEq)]
enum Refusal {
    /// No rule leads there from the state that he is in.
    NoRule,
    /// Only time or gravity leads there.
    Automatic,
    /// A rule leads there, but a lock or a guard stops it.
    Blocked,
}

/// The console's command. It gives the input that leads to `wanted`, so it obeys the same rules as the pad.
fn request(wanted: HeroStateId, hero: &mut Hero, player: &mut Player<'_>) -> Result<(), Refusal> {
    if !Hero::CHART.can_transition(hero.state().into(), wanted) {
        return Err(Refusal::NoRule);
    }
    let input = match wanted {
        HeroStateId::Idle => HeroInput::Stop,
        HeroStateId::Walk => HeroInput::Move,
        HeroStateId::Jump | HeroStateId::Rising => HeroInput::Leap,
        HeroStateId::Attack => HeroInput::Strike,
        HeroStateId::Ready | HeroStateId::Falling | HeroStateId::Land => return Err(Refusal::Automatic),
    };
    match hero.handle(input, player) {
        Outcome::Changed => Ok(()),
        Outcome::Blocked => Err(Refusal::Blocked),
        _ => Err(Refusal::Automatic),
    }
}

/// Runs the game loop, a millisecond a frame.
fn wait(millis: u16, hero: &mut Hero, player: &mut Player<'_>) {
    for _ in 0..millis {
        hero.update(Duration::from_millis(1), player);
    }
}

/// Carries out one word typed at the console, and returns the reply.
fn console(word: &str, hero: &mut Hero, player: &mut Player<'_>) -> Result<&'static str, String> {
    if let Some(Ok(millis)) = word.strip_suffix("ms").map(str::parse) {
        wait(millis, hero, player);
        return Ok("");
    }
    let wanted = word.parse().map_err(|error| format!("`{word}`: {error}; a wait is 0ms to 65535ms"))?;
    Ok(match request(wanted, hero, player) {
        Ok(()) => "granted",
        Err(Refusal::NoRule) => "refused: the chart has no such step",
        Err(Refusal::Automatic) => "refused: that happens by itself",
        Err(Refusal::Blocked) => "refused: locked, or out of stamina",
    })
}

const SCRIPT: &str = "100ms Walk Idle 100ms Idle Jump Attack 300ms Walk Attack 200ms 150ms Attack 300ms Attack";

fn main() -> ExitCode {
    let help = "Steers a hero from a console.\n\nUsage: action_hero [OPTIONS] [COMMAND]...\n\n\
                A command is a state to ask for (Idle, Walk, Jump, Attack), or a wait such as 300ms.";
    cli::run::<Hero>(help, SCRIPT, |words, log| {
        let mut player = Player::new(log);
        let mut hero = Hero::start(&mut player);
        for word in words {
            let reply = console(word, &mut hero, &mut player)?;
            let state = HeroStateId::from(hero.state()).name();
            println!("{word:<8} {reply:<36} {state:<8} health {:<4} stamina {}", player.health, player.stamina);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::HeroState::{Attack, Falling, Idle, Land, Rising, Walk};
    use super::*;

    /// His state, health and stamina after a script.
    fn play(script: &str) -> (HeroState, u32, u32) {
        let mut log = cli::Log::new();
        let mut player = Player::new(&mut log);
        let mut hero = Hero::start(&mut player);
        for word in script.split_whitespace() {
            console(word, &mut hero, &mut player).unwrap();
        }
        (hero.state(), player.health, player.stamina)
    }

    #[test]
    fn a_jump_rises_falls_and_lands() {
        let states = [200, 300, 550, 700].map(|millis| play(&format!("Jump {millis}ms")).0);
        assert_eq!(states, [Rising, Falling, Land, Idle]);
    }

    #[test]
    fn he_attacks_only_on_the_way_down() {
        assert_eq!(play("Jump 200ms Attack").0, Rising);
        assert_eq!(play("Jump 300ms Attack").0, Attack);
    }

    #[test]
    fn health_and_stamina_outlast_the_states() {
        assert_eq!(play("Jump 300ms Attack 350ms"), (Idle, 95, 30));
        assert_eq!(play("Attack 300ms Attack 300ms Attack"), (Idle, 100, 10));
        assert_eq!(play("Attack 300ms 500ms"), (Idle, 100, 35));
    }

    #[test]
    fn locks_hold_idle_and_walk_apart() {
        assert_eq!(play("100ms Walk 99ms Idle").0, Walk);
        assert_eq!(play("100ms Walk 100ms Idle Walk").0, Idle);
    }

    #[test]
    fn the_console_says_why_it_refuses() {
        let mut log = cli::Log::new();
        let player = &mut Player::new(&mut log);
        let hero = &mut Hero::start(player);
        assert_eq!(request(HeroStateId::Walk, hero, player), Err(Refusal::Blocked));
        assert_eq!(request(HeroStateId::Jump, hero, player), Ok(()));
        assert_eq!(request(HeroStateId::Attack, hero, player), Err(Refusal::NoRule));
        assert_eq!(request(HeroStateId::Falling, hero, player), Err(Refusal::Automatic));
        assert!(console("Fly", hero, player).unwrap_err().contains("Idle, Walk, Jump"));
    }
}
