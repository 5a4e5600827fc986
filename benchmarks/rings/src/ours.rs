use crate::ring::{Ring, delay, enter, exit, update};

/// The ring as a chart of this library.
pub fn ours(ring: Ring) -> String {
    let states = ring.each_state(|i| {
        let (enter, exit, update) = (enter(i), exit(i), update(i));
        let rules = ring.each_rule(i, |input, target| format!("on {input} => S{target};"));
        let time = ring.if_timed(format!("update(_dt) {{ {update} }} after {} => S{};", delay(i), ring.next(i)));
        format!("state S{i} {{ enter {{ {enter} }} exit {{ {exit} }} {rules} {time} }}")
    });
    machine(&states, ring.timed) + ring.run()
}

/// A machine of these states, with `start` and `step`. If it `ticks`, each step ends with one.
pub(crate) fn machine(states: &str, ticks: bool) -> String {
    let (clock, tick) = if ticks { ("clock: ticks;", "ring.update(1, sum);") } else { ("", "") };
    format!(
        "fsm_runtime::state_machine! {{
            pub machine Ring {{
                context sum: Sum;
                inputs: Input;
                {clock}
                {states}
            }}
        }}
        pub fn start(sum: &mut Sum) -> Ring {{ Ring::start(sum) }}
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {{ ring.handle(input, sum); {tick} }}
        "
    )
}
