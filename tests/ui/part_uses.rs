//! Uses that do not suit their part: by a constant, the clock, the inputs, a name or a lint level.
use core::time::Duration;

use fsm_runtime::state_machine;

state_machine! { part Wait(const TIME: Duration) { state A { after TIME => B; } final B; } }
state_machine! { machine NoUnit: Wait(TIME: 3) {} }
state_machine! { machine OtherClock: Wait(TIME: 3s) { clock: ticks; } }

state_machine! { part Narrow(const N: u8) { state A { after N => B; } final B; } }
state_machine! { machine NoTicks: Narrow(N: 3) { clock: ticks; } }

state_machine! { part Keyed(const KEY: u8) { state A { on Hit(KEY) => Keyed; } } }
state_machine! { machine Wider { inputs { Hit(u64) } state S: Keyed(KEY: 3); } }
state_machine! { machine Whole: Keyed(KEY: 3) { inputs { Hit(u8) } } }
state_machine! { machine Region { inputs { Hit(u8) } region R: Keyed(KEY: 3); } }

pub enum Event<'a> {
    Say(&'a str),
}

state_machine! { machine Lacking { inputs: Event<'static>; state S: Keyed(KEY: 3); } }
state_machine! { machine Echo { inputs: Event<'_>; state A { on Say(word) => A raise Say(word); } } }

state_machine! { part Mixed { state A { after 3 => B; } state B { after 1s => A; } } }

state_machine! { part Buffer(const K: usize, bytes: [u8; K] = [0; K]) { final A; } }
state_machine! { machine Computed<const N: usize>: Buffer(K: N + 1) {} }

state_machine! { part Shout(const N: u32) { enter { println!("{N}") } final A; } }
state_machine! { machine Captured<const N: u32>: Shout(N: N + 1) {} }

state_machine! { part Swing { final Strike(n: u32 = 7); } }
state_machine! { machine Clash: Swing { context strike: u32; in Strike { enter { strike.n += 1 } } } }

state_machine! { part Spare { final A; final Never; } }
state_machine! {
    machine Strictest {
        #[fsm(allow(unreachable))]
        region One: Spare;
        region Two: Spare;
        #[fsm(deny(unreachable))]
        region Three: Spare;
    }
}

fn main() {}
