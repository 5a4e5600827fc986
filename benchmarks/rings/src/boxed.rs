use crate::ring::{Ring, delay, enter, exit, update};

/// A timed ring in the State pattern. The states are empty, so their boxes allocate nothing.
pub fn boxed(ring: Ring) -> String {
    assert!(ring.timed);
    let states = ring.each_state(|i| {
        let (enter, exit, update, delay, next) = (enter(i), exit(i), update(i), delay(i), ring.next(i));
        let rules = ring.each_rule(i, |input, target| format!("Input::{input} => Some(Box::new(S{target})),"));
        format!(
            "struct S{i};
            impl State for S{i} {{
                fn enter(&self, sum: &mut Sum) -> u8 {{ {enter} {delay} }}
                fn exit(&self, sum: &mut Sum) {{ {exit} }}
                fn update(&self, sum: &mut Sum) {{ {update} }}
                fn handle(&self, input: Input) -> Option<Box<dyn State>> {{ match input {{ {rules} _ => None }} }}
                fn time_out(&self) -> Box<dyn State> {{ Box::new(S{next}) }}
            }}"
        )
    });
    states
        + "trait State {
            fn enter(&self, sum: &mut Sum) -> u8;
            fn exit(&self, sum: &mut Sum);
            fn update(&self, sum: &mut Sum);
            fn handle(&self, input: Input) -> Option<Box<dyn State>>;
            fn time_out(&self) -> Box<dyn State>;
        }
        pub struct Ring { state: Box<dyn State>, left: u8 }
        pub fn start(sum: &mut Sum) -> Ring { Ring { state: Box::new(S0), left: S0.enter(sum) } }
        #[inline]
        fn go(ring: &mut Ring, next: Box<dyn State>, sum: &mut Sum) {
            ring.state.exit(sum);
            ring.state = next;
            ring.left = ring.state.enter(sum);
        }
        #[inline]
        pub fn step(ring: &mut Ring, input: Input, sum: &mut Sum) {
            if let Some(next) = ring.state.handle(input) { go(ring, next, sum) }
            ring.state.update(sum);
            ring.left -= 1;
            if ring.left == 0 { go(ring, ring.state.time_out(), sum) }
        }"
}
