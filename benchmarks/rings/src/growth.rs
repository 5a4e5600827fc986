//! Rings that use one feature in every state or group of states, to show how the build grows with a chart.

use crate::ours::machine;
use crate::ring::{Ring, delay, enter, exit, input_name};

/// The states of one group: a parent and its two children.
const GROUP: usize = 3;

/// What a chart uses besides rules and hooks.
#[derive(Clone, Copy)]
pub enum Feature {
    Plain,
    History,
    Timers,
    Overlays,
    Defer,
}

impl Feature {
    /// The source of a chart with so many states. It defines what an untimed ring does.
    pub fn chart(self, states: usize) -> String {
        let ring = Ring { states, timed: false };
        let groups = Ring { states: states / GROUP, ..ring };
        let rules = |ring: Ring, i, verb: &str| ring.each_rule(i, |input, to| format!("on {input} => {verb} S{to};"));
        let hooks = |i| format!("enter {{ {} }} exit {{ {} }}", enter(i), exit(i));
        let flat = |extra: &dyn Fn(usize) -> String| {
            ring.each_state(|i| format!("state S{i} {{ {} {} {} }}", hooks(i), rules(ring, i, ""), extra(i)))
        };
        let grouped = |verb: &str, children: &dyn Fn(usize, char) -> String| {
            groups.each_state(|i| {
                format!("state S{i} {{ {} {} {} }}", hooks(i), rules(groups, i, verb), children(i, input_name(i + 2)))
            })
        };
        let states = match self {
            Self::Plain => flat(&|_| String::new()),
            Self::Timers => flat(&|i| format!("after {} => S{};", delay(i), ring.next(i))),
            Self::Defer => flat(&|i| format!("defer {} for 4;", input_name(i + 2))),
            Self::History => grouped("history", &|i, input| {
                let hooks = hooks(i);
                format!("state A{i} {{ {hooks} on {input} => B{i}; }} state B{i} {{ {hooks} on {input} => A{i}; }}")
            }),
            Self::Overlays => grouped("", &|i, input| {
                let hooks = hooks(i);
                format!(
                    "state A{i} {{ {hooks} on {input} => push B{i}; }} overlay B{i} {{ {hooks} on {input} => pop; }}"
                )
            }),
        };
        machine(&states, true) + ring.run()
    }
}
