//! Rollback netcode. Two peers run the same fighter, and one of them gets the inputs late.
//! It guesses that nothing was pressed; when that proves wrong, it restores a clone and replays.
//!
//! The machine holds its timers and buffered inputs itself, so a clone is a whole snapshot.
//!
//! ```text
//! cargo run --example rollback -- 5
//! ```

mod cli;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::ExitCode;

use fsm_runtime::state_machine;

state_machine! {
    #[derive(Debug, Clone, PartialEq, Eq, Hash)]
    machine Fighter(position: u32 = 0, punches: u32 = 0) {
        context log: Log;
        clock: ticks;
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        inputs { Dash, Punch }
        trace(event) { log.push(event) }

        state Neutral {
            on Dash => Dashing;
            on Punch => Punching;
        }
        state Dashing {
            update(ticks) { fighter.position += 3 * ticks }
            // A punch cancels the dash, but not in its first four ticks.
            lock 4;
            on Punch => Punching;
            defer Punch for 4;
            after 10 => Neutral;
        }
        state Punching {
            defer Punch for 5;

            state Startup { after 3 => Active; }
            state Active {
                enter { fighter.punches += 1 }
                after 2 => Recovery;
            }
            state Recovery { after 6 => Neutral; }
        }
    }
}

type Log = cli::Log<FighterStateId>;

const TICKS: usize = 36;

/// What the player presses on a tick.
fn pad(tick: usize) -> Option<FighterInput> {
    match tick {
        2 | 28 => Some(FighterInput::Dash),
        4 | 14 => Some(FighterInput::Punch),
        _ => None,
    }
}

/// One computer's view of the match.
struct Peer {
    fighter: Fighter,
    /// The input of each tick so far, known or guessed.
    inputs: Vec<Option<FighterInput>>,
    /// The fighter as each tick began.
    snapshots: Vec<Fighter>,
}

impl Peer {
    fn new(log: &mut Log) -> Self {
        Self { fighter: Fighter::start(log), inputs: Vec::new(), snapshots: Vec::new() }
    }

    fn advance(&mut self, input: Option<FighterInput>, log: &mut Log) {
        self.snapshots.push(self.fighter.clone());
        self.inputs.push(input);
        if let Some(input) = input {
            self.fighter.handle(input, log);
        }
        self.fighter.update(1, log);
    }

    /// Goes back to `tick`, and replays up to the present with the input that was really pressed then.
    fn roll_back(&mut self, tick: usize, input: FighterInput, log: &mut Log) {
        self.fighter = self.snapshots[tick].clone();
        self.snapshots.truncate(tick);
        let mut replay = self.inputs.split_off(tick);
        replay[0] = Some(input);
        for input in replay {
            self.advance(input, log);
        }
    }

    /// Peers that are built by different compilers need a hasher with a fixed algorithm instead.
    fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.fighter.hash(&mut hasher);
        hasher.finish()
    }
}

/// Plays a match, and returns the local and the remote peer. `log` is the remote one's, replays included.
fn play(delay: usize, log: &mut Log) -> (Peer, Peer) {
    let local_log = &mut Log::new();
    let (mut local, mut remote) = (Peer::new(local_log), Peer::new(log));
    // After the last tick, the peers wait for the inputs that are still on their way.
    for tick in 0..TICKS + delay {
        if tick < TICKS {
            local.advance(pad(tick), local_log);
            remote.advance(None, log);
        }
        if let Some(sent) = tick.checked_sub(delay)
            && let Some(input) = pad(sent)
        {
            println!("         {input:?} of tick {sent} arrives: roll back and replay");
            remote.roll_back(sent, input, log);
        }
        if tick < TICKS {
            let [here, there] = [&local, &remote].map(|peer| FighterStateId::from(peer.fighter.state()).name());
            let verdict = if local.checksum() == remote.checksum() { "in step" } else { "apart" };
            println!("tick {tick:>2}  local {here:<9} remote {there:<9} {verdict}");
        }
    }
    (local, remote)
}

fn main() -> ExitCode {
    let help = "Runs a fighter on two peers, one of which gets its inputs DELAY ticks late.\n\n\
                Usage: rollback [OPTIONS] [DELAY]";
    cli::run::<Fighter>(help, "3", |words, log| {
        let delay = words.join(" ");
        let delay: u8 = delay.parse().map_err(|_| format!("`{delay}` is not a delay; give 0 to 255 ticks"))?;
        let (local, remote) = play(delay.into(), log);
        println!("local hash  {:016x}\nremote hash {:016x}", local.checksum(), remote.checksum());
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peers_end_with_the_same_hash_whatever_the_delay() {
        for delay in 0..=TICKS + 1 {
            let (local, remote) = play(delay, &mut Log::new());
            assert_eq!(local.checksum(), remote.checksum(), "delay {delay}");
            assert_eq!(local.snapshots, remote.snapshots, "delay {delay}");
        }
    }

    #[test]
    fn buffered_punches_come_out_after_a_replay() {
        let (_, remote) = play(3, &mut Log::new());
        assert_eq!(remote.fighter.data().punches, 2);
    }

    #[test]
    fn a_wrong_guess_shows_in_the_hash_until_the_rollback() {
        let log = &mut Log::new();
        let (mut local, mut remote) = (Peer::new(log), Peer::new(log));
        local.advance(Some(FighterInput::Dash), log);
        remote.advance(None, log);
        assert_ne!(local.checksum(), remote.checksum());
        remote.roll_back(0, FighterInput::Dash, log);
        assert_eq!(local.checksum(), remote.checksum());
    }
}
