//! A game's screens. Menus stack up over the game, which waits beneath them with its data.
//!
//! ```text
//! cargo run --example screens -- Start 2s Pause Options Quit Back
//! ```

mod cli;

use std::process::ExitCode;
use std::time::Duration;

use fsm_runtime::state_machine;

state_machine! {
    machine Screens {
        context log: cli::Log<ScreensStateId>;
        inputs { Start, Pause, Options, Quit, Yes, Back }
        trace(event) { log.push(event) }

        state Title { on Start => Loading; }
        state Loading { after 2s => Playing; }
        state Game {
            // A paused state gets no updates, so this counts only the time spent playing.
            state Playing(time: Duration = Duration::ZERO) {
                update(dt) { playing.time += dt }
                on Pause => push PauseMenu;
            }
            overlay PauseMenu {
                on Options => push OptionsMenu;
                on Quit => push ConfirmQuit;
                on Back | Pause => pop;
            }
            overlay OptionsMenu {
                on Quit => push ConfirmQuit;
                on Back => pop;
            }
            overlay ConfirmQuit {
                // Leaving Game exits everything on its stack.
                on Yes => Title;
                // Returns to whichever menu asked.
                on Back => pop;
            }
        }

        // No screen is a trap.
        assert reachable Title;
    }
}

const STEPS: &str = "Start, Pause, Options, Quit, Yes, Back, or a wait in seconds such as 2s";

/// Carries out one word of a script.
fn step(word: &str, screens: &mut Screens, log: &mut cli::Log<ScreensStateId>) -> Result<(), String> {
    match word {
        "Start" => screens.handle(ScreensInput::Start, log),
        "Pause" => screens.handle(ScreensInput::Pause, log),
        "Options" => screens.handle(ScreensInput::Options, log),
        "Quit" => screens.handle(ScreensInput::Quit, log),
        "Yes" => screens.handle(ScreensInput::Yes, log),
        "Back" => screens.handle(ScreensInput::Back, log),
        _ => match word.strip_suffix('s').map(str::parse::<u32>) {
            Some(Ok(seconds)) => screens.update(Duration::from_secs(seconds.into()), log),
            _ => return Err(format!("unknown input `{word}`; use {STEPS}")),
        },
    };
    Ok(())
}

/// The screens to draw, from back to front.
fn layers(screens: &Screens) -> String {
    let names: Vec<_> = screens.paused().chain([screens.state().into()]).map(|screen| screen.name()).collect();
    names.join(" > ")
}

const SCRIPT: &str = "Start 2s 30s Pause 60s Options Quit Back Back Back 15s Pause Options Quit Yes";

fn main() -> ExitCode {
    let help = format!("Walks through a game's screens.\n\nUsage: screens [OPTIONS] [STEP]...\n\nA step is {STEPS}.");
    cli::run::<Screens>(&help, SCRIPT, |words, log| {
        let mut screens = Screens::start(log);
        println!("{:<8} {}", "", layers(&screens));
        for word in words {
            step(word, &mut screens, log)?;
            let played = screens.as_playing().map(|playing| format!("  (played {:?})", playing.time));
            println!("{word:<8} {}{}", layers(&screens), played.unwrap_or_default());
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(script: &str) -> Screens {
        let mut log = cli::Log::new();
        let mut screens = Screens::start(&mut log);
        for word in script.split_whitespace() {
            step(word, &mut screens, &mut log).unwrap();
        }
        screens
    }

    #[test]
    fn loading_takes_its_time() {
        assert_eq!(layers(&play("Start 1s Pause")), "Loading");
        assert_eq!(layers(&play("Start 2s")), "Playing");
    }

    #[test]
    fn the_dialog_returns_to_the_menu_that_asked() {
        assert_eq!(layers(&play("Start 2s Pause Quit Back")), "Playing > PauseMenu");
        assert_eq!(layers(&play("Start 2s Pause Options Quit Back")), "Playing > PauseMenu > OptionsMenu");
    }

    #[test]
    fn the_game_stands_still_under_a_menu() {
        assert_eq!(play("Start 2s 30s Pause 60s Back 15s").as_playing().unwrap().time, Duration::from_secs(45));
    }

    #[test]
    fn quitting_unwinds_the_whole_stack() {
        let screens = play("Start 2s 30s Pause Options Quit Yes");
        assert_eq!(layers(&screens), "Title");
        assert!(screens.as_playing().is_none());
    }
}
