use crate::ring::{Ring, delay, enter, exit, update};

/// A timed ring whose states are in a map that all entities share. Only a transition looks a name up.
pub fn by_name(ring: Ring) -> String {
    assert!(ring.timed);
    let states = ring.each_state(|i| {
        let (enter, exit, update, delay, next) = (enter(i), exit(i), update(i), delay(i), ring.next(i));
        let rules = ring.each_rule(i, |input, target| format!(r#"Input::{input} => Some("S{target}"),"#));
        format!(
            r#"("S{i}", State {{
                enter: |sum| {{ {enter} {delay} }},
                exit: |sum| {{ {exit} }},
                update: |sum| {{ {update} }},
                handle: |input| match input {{ {rules} _ => None }},
                time_out: "S{next}",
            }}),"#
        )
    });
    format!("static STATES: LazyLock<HashMap<&str, State>> = LazyLock::new(|| HashMap::from([{states}]));")
        + r#"use std::{collections::HashMap, sync::LazyLock};
        struct State {
            enter: fn(&mut Sum) -> u8,
            exit: fn(&mut Sum),
            update: fn(&mut Sum),
            handle: fn(Input) -> Option<&'static str>,
            time_out: &'static str,
        }
        pub struct Ring { state: &'static State, left: u8 }
        #[inline]
        fn enter(name: &str, sum: &mut Sum) -> Ring {
            let state = &STATES[name];
            Ring { state, left: (state.enter)(sum) }
        }
        pub fn start(sum: &mut Sum) -> Ring { enter("S0", sum) }
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {
            if let Some(next) = (ring.state.handle)(input) {
                (ring.state.exit)(sum);
                *ring = enter(next, sum);
            }
            (ring.state.update)(sum);
            ring.left -= 1;
            if ring.left == 0 {
                (ring.state.exit)(sum);
                *ring = enter(ring.state.time_out, sum);
            }
        }"#
}
