//! Every form of context, with bare and inline hooks.

use std::fmt::Write;

use fsm_runtime::{Drive, Lazy, Outcome, Start, state_machine};

/// Declares a machine that reaches its context from every place that can, and drives it through the traits.
/// `$count` is a place that holds a number.
macro_rules! counts_through {
    ($name:ident: $context:ty, $count:expr, $value:expr) => {
        state_machine! {
            #[fsm(typestate)]
            machine Probe {
                context $name: $context;
                clock: ticks;
                inputs { Go }
                state A { enter { $count += 1 } on Go if $count == 1 => B(seen: $count) do { $count += 1 } }
                state B(seen: u32, also: u32 = $count) {
                    update(dt) { $count += dt * b.seen * b.also }
                    defer Go for $count;
                    after $count => A;
                }
            }
        }
        let $name = $value;
        let mut probe = Lazy::<Probe>::new();
        assert!(probe.get_or_start($name).can(&ProbeInput::Go, $name));
        assert_eq!(probe.get_mut().unwrap().in_a().unwrap().go($name), Outcome::Changed);
        probe.update(2, $name);
        assert_eq!($count, 11);
    };
}

trait Tally {
    fn count(&self) -> &[u32; 1];
    fn add(&mut self);
}

impl Tally for [u32; 1] {
    fn count(&self) -> &[u32; 1] {
        self
    }

    fn add(&mut self) {
        self[0] += 1;
    }
}

#[test]
fn several_lifetimes() {
    struct World<'a, 'b>(&'a mut &'b mut u32);
    let mut count = 0;
    let mut inner = &mut count;
    counts_through!(world: World<'_, '_>, **world.0, &mut World(&mut inner));
}

#[test]
fn a_reference() {
    let mut count = 0;
    counts_through!(world: &mut u32, **world, &mut &mut count);
}

#[test]
fn a_tuple_of_references_and_a_function() {
    let mut count = 0;
    counts_through!(world: (&str, &mut u32, fn(&str) -> &str), *world.1, &mut ("", &mut count, str::trim as fn(&str) -> &str));
}

#[test]
fn a_slice() {
    counts_through!(world: [u32], world[0], &mut [0, 0][..]);
}

#[test]
fn impl_trait_with_several_bounds() {
    counts_through!(world: impl std::ops::IndexMut<usize, Output = u32> + Send, world[0], &mut vec![0]);
}

#[test]
fn dyn_trait_with_several_bounds() {
    type Counts = dyn std::ops::IndexMut<usize, Output = u32> + Send;
    counts_through!(world: dyn std::ops::IndexMut<usize, Output = u32> + Send, world[0], &mut vec![0_u32] as &mut Counts);
}

#[test]
fn impl_trait_inside_another_type() {
    counts_through!(world: (u32, &mut impl Write), world.0, &mut (0, &mut String::new()));
}

#[test]
fn a_closure() {
    state_machine! {
        #[fsm(allow(dead_end))] machine Caller { context call: impl FnMut(&str) -> bool; inputs { Go } state A { on Go do { call("go"); } } }
    }
    let mut calls = Vec::new();
    let mut call = |name: &str| {
        calls.push(name.to_owned());
        true
    };
    Caller::start(&mut call).handle(CallerInput::Go, &mut call);
    assert_eq!(calls, ["go"]);
}

#[test]
fn bare_hooks_on_impl_trait() {
    state_machine! {
        machine Lamp { context tally: impl Tally; inputs { Go } state A { enter; exit { tally.add() } on Go => A; } }
    }
    impl LampHooks for [u32; 1] {
        fn enter_a(&mut self) {
            self[0] += 10;
        }
    }
    let mut tally = [0];
    Lamp::start(&mut tally).handle(LampInput::Go, &mut tally);
    assert_eq!(tally.count(), &[21]);
}

#[test]
fn bare_hooks_on_a_dyn_trait_that_borrows() {
    state_machine! { #[fsm(allow(dead_end))] machine Pen { context out: dyn Write; state A { exit; enter { out.write_str("in ").unwrap() } } } }
    impl PenHooks for dyn Write + '_ {
        fn exit_a(&mut self) {
            self.write_str("out").unwrap();
        }
    }
    let mut text = String::new();
    let mut borrowed = &mut text;
    Pen::start(&mut borrowed).stop(&mut borrowed);
    assert_eq!(text, "in out");
}

#[test]
fn the_hooks_trait_as_the_context() {
    state_machine! { #[fsm(allow(dead_end))] machine Static { context hooks: impl StaticHooks; state A { enter; } } }
    state_machine! { #[fsm(allow(dead_end))] machine Dynamic { context hooks: dyn DynamicHooks; state A { enter; } } }
    impl StaticHooks for u8 {
        fn enter_a(&mut self) {
            *self += 1;
        }
    }
    impl DynamicHooks for u8 {
        fn enter_a(&mut self) {
            *self += 2;
        }
    }
    let mut count = 0_u8;
    let _ = (Static::start(&mut count), Dynamic::start(&mut count));
    assert_eq!(count, 3);
}

#[test]
fn one_generic_function_drives_different_machines() {
    fn play<M: Start<C> + Drive<C>, C: ?Sized>(input: M::Input, dt: M::Time, context: &mut C) -> Vec<String> {
        let mut machine = M::start(context);
        assert!(machine.can(&input, context));
        machine.handle(input, context);
        machine.update(dt, context);
        machine.active().map(|state| format!("{}::{state}", M::CHART.name())).collect()
    }
    state_machine! { machine Fuse { inputs { Light } state Cold { on Light => Lit; } state Lit { after 1s => Gone; } final Gone; } }
    state_machine! {
        machine Shout {
            context text: str;
            clock: ticks;
            inputs { Go }
            state Quiet { on Go => Loud do { text.make_ascii_uppercase() } }
            state Loud { after 9 => Quiet; }
        }
    }

    let mut text = String::from("hey");
    assert_eq!(play::<Fuse, _>(FuseInput::Light, std::time::Duration::from_secs(1), &mut ()), ["Fuse::Gone"]);
    assert_eq!(play::<Shout, _>(ShoutInput::Go, 1, text.as_mut_str()), ["Shout::Loud"]);
    assert_eq!(text, "HEY");
}
