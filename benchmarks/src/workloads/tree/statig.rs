//! The tree in statig.

use super::{Counts, Id, Input, inputs};
use crate::variant::{STATIG, Variant, replay};
use statig::{blocking::InitializedStateMachine, prelude::*};

pub const VARIANT: Variant =
    Variant { name: STATIG, size: size_of::<InitializedStateMachine<Tree>>(), prepare: |len| replay(inputs(len), run) };

struct Tree;

#[rustfmt::skip]
#[state_machine(initial = "State::s11()")]
impl Tree {
    #[superstate(entry_action = "enter_s", exit_action = "exit_s")]
    fn s(context: &mut Counts, event: &Input) -> Outcome<State> {
        match event {
            Input::E => Transition(State::off()),
            Input::H => {
                context.actions += 1;
                Handled
            }
            _ => Handled,
        }
    }

    #[superstate(superstate = "s", entry_action = "enter_s1", exit_action = "exit_s1")]
    fn s1(event: &Input) -> Outcome<State> {
        match event {
            Input::C => Transition(State::s211()),
            Input::D => Transition(State::s22()),
            Input::F => Transition(State::s212()),
            _ => Super,
        }
    }

    #[state(superstate = "s1", entry_action = "enter_s11", exit_action = "exit_s11")]
    fn s11(event: &Input) -> Outcome<State> {
        match event {
            Input::A => Transition(State::s12()),
            Input::G => Transition(State::s211()),
            _ => Super,
        }
    }

    #[state(superstate = "s1", entry_action = "enter_s12", exit_action = "exit_s12")]
    fn s12(event: &Input) -> Outcome<State> {
        match event {
            Input::A => Transition(State::s11()),
            Input::B => Transition(State::s212()),
            _ => Super,
        }
    }

    #[superstate(superstate = "s", entry_action = "enter_s2", exit_action = "exit_s2")]
    fn s2(event: &Input) -> Outcome<State> {
        match event {
            Input::C => Transition(State::s11()),
            Input::F => Transition(State::s12()),
            _ => Super,
        }
    }

    #[superstate(superstate = "s2", entry_action = "enter_s21", exit_action = "exit_s21")]
    fn s21(event: &Input) -> Outcome<State> {
        match event {
            Input::B => Transition(State::s22()),
            Input::G => Transition(State::s11()),
            _ => Super,
        }
    }

    #[state(superstate = "s21", entry_action = "enter_s211", exit_action = "exit_s211")]
    fn s211(event: &Input) -> Outcome<State> {
        match event {
            Input::A => Transition(State::s212()),
            Input::D => Transition(State::s22()),
            _ => Super,
        }
    }

    #[state(superstate = "s21", entry_action = "enter_s212", exit_action = "exit_s212")]
    fn s212(event: &Input) -> Outcome<State> {
        match event {
            Input::A => Transition(State::s211()),
            Input::H => Transition(State::s12()),
            _ => Super,
        }
    }

    #[state(superstate = "s2", entry_action = "enter_s22", exit_action = "exit_s22")]
    fn s22(event: &Input) -> Outcome<State> {
        match event {
            Input::B => Transition(State::s211()),
            Input::G => Transition(State::s12()),
            _ => Super,
        }
    }

    #[state(entry_action = "enter_off", exit_action = "exit_off")]
    fn off(event: &Input) -> Outcome<State> {
        match event {
            Input::E => Transition(State::s11()),
            Input::A => Transition(State::s211()),
            _ => Handled,
        }
    }

    #[action] fn enter_s(context: &mut Counts) { context.enter(Id::S) }
    #[action] fn exit_s(context: &mut Counts) { context.exit(Id::S) }
    #[action] fn enter_s1(context: &mut Counts) { context.enter(Id::S1) }
    #[action] fn exit_s1(context: &mut Counts) { context.exit(Id::S1) }
    #[action] fn enter_s11(context: &mut Counts) { context.enter(Id::S11) }
    #[action] fn exit_s11(context: &mut Counts) { context.exit(Id::S11) }
    #[action] fn enter_s12(context: &mut Counts) { context.enter(Id::S12) }
    #[action] fn exit_s12(context: &mut Counts) { context.exit(Id::S12) }
    #[action] fn enter_s2(context: &mut Counts) { context.enter(Id::S2) }
    #[action] fn exit_s2(context: &mut Counts) { context.exit(Id::S2) }
    #[action] fn enter_s21(context: &mut Counts) { context.enter(Id::S21) }
    #[action] fn exit_s21(context: &mut Counts) { context.exit(Id::S21) }
    #[action] fn enter_s211(context: &mut Counts) { context.enter(Id::S211) }
    #[action] fn exit_s211(context: &mut Counts) { context.exit(Id::S211) }
    #[action] fn enter_s212(context: &mut Counts) { context.enter(Id::S212) }
    #[action] fn exit_s212(context: &mut Counts) { context.exit(Id::S212) }
    #[action] fn enter_s22(context: &mut Counts) { context.enter(Id::S22) }
    #[action] fn exit_s22(context: &mut Counts) { context.exit(Id::S22) }
    #[action] fn enter_off(context: &mut Counts) { context.enter(Id::Off) }
    #[action] fn exit_off(context: &mut Counts) { context.exit(Id::Off) }
}

fn run(inputs: &[Input]) -> u64 {
    let mut counts = Counts::default();
    let mut tree = Tree.uninitialized_state_machine().init_with_context(&mut counts);
    for input in inputs {
        tree.handle_with_context(input, &mut counts);
    }
    counts.checksum()
}
