//! The shape of a ring, and the pieces of source that all libraries share.

/// A ring whose states have enter and exit hooks.
#[derive(Clone, Copy)]
pub struct Ring {
    pub states: usize,
    /// Whether each state also has an update hook, and a timer that leads to the next state.
    pub timed: bool,
}

impl Ring {
    /// Joins the source that `write` gives for each state.
    pub(crate) fn each_state(self, write: impl Fn(usize) -> String) -> String {
        (0..self.states).map(|state| write(state) + "\n").collect()
    }

    /// Joins the source that `write` gives for the input and target of each of the state's rules.
    pub(crate) fn each_rule(self, state: usize, write: impl Fn(char, usize) -> String) -> String {
        let rules = [(state, state + 1), (state + 5, 7 * state + 3), (state + 11, 13 * state + 5)];
        let rules = rules.map(|(input, target)| {
            let target = target % self.states;
            write(input_name(input), if target == state { self.next(state) } else { target })
        });
        rules.join("\n")
    }

    pub(crate) fn next(self, state: usize) -> usize {
        (state + 1) % self.states
    }

    /// Keeps source that only a timed ring needs.
    pub(crate) fn if_timed(self, source: impl Into<String>) -> String {
        if self.timed { source.into() } else { String::new() }
    }

    /// The loop that drives an untimed ring.
    pub(crate) fn run(self) -> &'static str {
        if self.timed {
            return "";
        }
        "pub fn run(inputs: &[Input]) -> u64 {
            let mut sum = Sum::default();
            let mut ring = start(&mut sum);
            for &input in inputs {
                step(&mut ring, input, &mut sum);
            }
            sum.0.into()
        }"
    }
}

/// The name of one of the 16 inputs, counting round and round.
pub(crate) fn input_name(input: usize) -> char {
    char::from(b'A' + (input % 16) as u8)
}

pub(crate) fn enter(state: usize) -> String {
    format!("sum.mix({});", 3 * state + 1)
}

pub(crate) fn exit(state: usize) -> String {
    format!("sum.mix({});", 3 * state + 2)
}

pub(crate) fn update(state: usize) -> String {
    format!("sum.mix({});", 3 * state + 3)
}

/// The ticks after which the state's timer fires.
pub(crate) fn delay(state: usize) -> usize {
    16 + state
}
