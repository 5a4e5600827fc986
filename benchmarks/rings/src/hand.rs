use crate::ring::{Ring, delay, enter, exit, update};

/// The ring as a careful programmer would write it: state first, each transition laid out in its arm.
///
/// The timer is a byte that counts single ticks down, and is tested once for all states.
pub fn hand(ring: Ring) -> String {
    let transition = |from, to| {
        let wind = ring.if_timed(format!("ring.left = {};", delay(to)));
        format!("{{ {} ring.state = State::S{to}; {} {wind} }}", exit(from), enter(to))
    };
    let variants = ring.each_state(|i| format!("S{i},"));
    let arms = ring.each_state(|i| {
        let rules = ring.each_rule(i, |input, target| format!("Input::{input} => {}", transition(i, target)));
        format!("State::S{i} => match input {{ {rules} _ => {{}} }},")
    });
    let updates = ring.each_state(|i| format!("State::S{i} => {{ {} }}", update(i)));
    let timeouts = ring.each_state(|i| format!("State::S{i} => {}", transition(i, ring.next(i))));
    let tick = ring.if_timed(format!(
        "match ring.state {{ {updates} }}
        ring.left -= 1;
        if ring.left == 0 {{ match ring.state {{ {timeouts} }} }}"
    ));
    let (timer, wound) = (ring.if_timed("left: u8"), ring.if_timed(format!("left: {}", delay(0))));
    let (enter, run) = (enter(0), ring.run());
    format!(
        "enum State {{ {variants} }}
        pub struct Ring {{ state: State, {timer} }}
        pub fn start(sum: &mut Sum) -> Ring {{ {enter} Ring {{ state: State::S0, {wound} }} }}
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {{
            match ring.state {{ {arms} }}
            {tick}
        }}
        {run}"
    )
}
