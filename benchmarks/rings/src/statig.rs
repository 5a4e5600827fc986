use crate::ring::{Ring, delay, enter, exit, update};

/// The ring in statig. It has no timers, so a tick is an event and the countdown is shared storage.
pub fn statig(ring: Ring) -> String {
    let (event, input) = if ring.timed { ("Event", "Event::Input(input)") } else { ("Input", "input") };
    let this = ring.if_timed("&mut self,");
    let states = ring.each_state(|i| {
        let (enter, exit, update, next) = (enter(i), exit(i), update(i), ring.next(i));
        let rules = ring.each_rule(i, |name, target| {
            let pattern = input.replace("input", &format!("Input::{name}"));
            format!("{pattern} => Transition(State::s{target}()),")
        });
        let tick = ring.if_timed(format!(
            "Event::Tick => {{
                {update}
                self.left -= 1;
                if self.left == 0 {{ Transition(State::s{next}()) }} else {{ Handled }}
            }}"
        ));
        // statig learns the context's type from a handler, so at least one must take it.
        let context = if ring.timed || i == 0 { "#[allow(unused_variables)] sum: &mut Sum," } else { "" };
        let wind = ring.if_timed(format!("self.left = {};", delay(i)));
        format!(
            r#"#[state(entry_action = "enter_s{i}", exit_action = "exit_s{i}")]
            fn s{i}({this} {context} event: &{event}) -> Outcome<State> {{
                match event {{ {rules} {tick} _ => Handled }}
            }}
            #[action] fn enter_s{i}({this} sum: &mut Sum) {{ {enter} {wind} }}
            #[action] fn exit_s{i}(sum: &mut Sum) {{ {exit} }}"#
        )
    });
    let events = ring.if_timed("pub enum Event { Input(Input), Tick }");
    let (timer, wound) = (ring.if_timed("left: u8"), ring.if_timed("left: 0"));
    let (tick, run) = (ring.if_timed("ring.handle_with_context(&Event::Tick, sum);"), ring.run());
    format!(
        r#"use statig::prelude::*;
        {events}
        pub struct Storage {{ {timer} }}
        #[state_machine(initial = "State::s0()", context_identifier = "sum")]
        impl Storage {{ {states} }}
        pub type Ring = statig::blocking::InitializedStateMachine<Storage>;
        pub fn start(sum: &mut Sum) -> Ring {{
            Storage {{ {wound} }}.uninitialized_state_machine().init_with_context(sum)
        }}
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {{ ring.handle_with_context(&{input}, sum); {tick} }}
        {run}"#
    )
}
