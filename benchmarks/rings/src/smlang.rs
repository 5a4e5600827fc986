use crate::ring::{Ring, delay, enter, exit, update};

/// A timed ring in smlang. Its state hooks cannot borrow a context, so each transition's action runs them.
pub fn smlang(ring: Ring) -> String {
    assert!(ring.timed);
    let transitions = ring.each_state(|i| {
        let rules = ring.each_rule(i, |input, to| format!("S{i} + {input} / take_{i}_{} = S{to},", input as u8));
        format!("{rules} S{i} + Tick [is_due] / time_out_{i} = S{}, S{i} + Tick / tick_{i},", ring.next(i))
    });
    let action = |name: String, body: String| {
        format!("#[inline] fn {name}(&mut self, sum: &mut Sum) -> Result<(), ()> {{ {body} Ok(()) }}")
    };
    let actions = ring.each_state(|i| {
        let go = |to| format!("{} {} self.left = {};", exit(i), enter(to), delay(to));
        ring.each_rule(i, |input, to| action(format!("take_{i}_{}", input as u8), go(to)))
            + &action(format!("time_out_{i}"), update(i) + &go(ring.next(i)))
            + &action(format!("tick_{i}"), update(i) + "self.left -= 1;")
    });
    let events: String = ('A'..='P').map(|input| format!("Input::{input} => Events::{input},")).collect();
    let (enter, delay) = (enter(0), delay(0));
    format!(
        "smlang::statemachine! {{ temporary_context: &mut Sum, transitions: {{ *{transitions} }} }}
        pub struct Timer {{ left: u8 }}
        impl StateMachineContext for Timer {{
            #[inline] fn is_due(&self, _: &mut Sum) -> Result<bool, ()> {{ Ok(self.left == 1) }}
            {actions}
        }}
        pub type Ring = StateMachine<Timer>;
        pub fn start(sum: &mut Sum) -> Ring {{ {enter} Ring::new(Timer {{ left: {delay} }}) }}
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {{
            let _ = ring.process_event(sum, match input {{ {events} }});
            let _ = ring.process_event(sum, Events::Tick);
        }}"
    )
}
