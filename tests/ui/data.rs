//! Data that is missing or surplus.

use fsm_runtime::state_machine;

state_machine! {
    #[fsm(allow(warnings))]
    machine Hero(lives: u8 = 3) {
        inputs { A, B, C, D, E, F, G }
        state Idle(since: u8) {
            on A => Run;
            on B => Run(sped: 1.0);
            on C => Run(speed: 1.0, speed: 2.0);
            on D => Run(speed: 1.0, lives: 2);
            on E => Both(n: 1);
            on F => history Air;
            on G => Rest(speed: 1.0);
        }
        state Run(speed: f32);
        state Rest;
        state Both { region Left(n: u8 = 0); region Right(n: u8 = 0); }
        state Air { state Rise; state Fall(height: f32); }
    }
}

fn main() {}
