//! Which of the machine's derives reach the types inside it.

use fsm_compiler::model::{Attributes, Derive, InputEnum, Model, Parameters, ROOT};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::report::error_if;
use crate::tokens::Runtime;

pub(super) const STANDARD: [&str; 6] = ["Debug", "Clone", "Copy", "PartialEq", "Eq", "Hash"];
const SERDE: [&str; 2] = ["Serialize", "Deserialize"];

fn named(attributes: &Attributes, names: &[&str]) -> Vec<Derive> {
    attributes.derives.iter().filter(|derive| names.contains(&derive.name.as_str())).cloned().collect()
}

/// The machine's derive of `Debug`, if an impl stands in for it. One with a `#[debug]` is some library's, and stays.
pub fn replaced_debug(machine: &Attributes) -> Option<&Derive> {
    machine.derive("Debug").filter(|_| !machine.has_debug_helper)
}

/// For the machine's struct. Its serde traits are implemented by hand, in the save format.
pub(super) fn for_machine(machine: &Attributes) -> TokenStream {
    let mut derives = machine.derives.clone();
    derives.retain(|derive| !SERDE.contains(&derive.name.as_str()));
    [unless_replaced(derives, machine), machine.others.clone()].into_iter().collect()
}

/// For the recorder's field, which Bevy's `Reflect` must leave alone.
pub(super) fn for_tag(model: &Model) -> Option<TokenStream> {
    model.source.states[ROOT].attributes.derive("Reflect").map(|_| quote!(#[reflect(ignore, clone)]))
}

/// For the private types.
pub(super) fn for_storage(machine: &Attributes) -> TokenStream {
    unless_replaced(named(machine, &STANDARD), machine)
}

fn unless_replaced(mut derives: Vec<Derive>, machine: &Attributes) -> TokenStream {
    derives.retain(|derive| replaced_debug(machine).is_none_or(|debug| debug.name != derive.name));
    attributes(&derives)
}

/// For a state's data, which has its `own` attributes too. What both derive is derived once.
pub(super) fn for_data(machine: &Attributes, own: &Attributes) -> TokenStream {
    let mut derives = [named(machine, &STANDARD), named(machine, &SERDE)].concat();
    for derive in &own.derives {
        if derives.iter().all(|other| other.name != derive.name) {
            derives.push(derive.clone());
        }
    }
    let serde_crate = if own.serde_crate.is_empty() { &machine.serde_crate } else { &own.serde_crate };
    let (derives, Attributes { serde, others, .. }) = (attributes(&derives), own);
    quote!(#derives #serde_crate #serde #others)
}

pub fn attributes(derives: &[Derive]) -> TokenStream {
    let paths = derives.iter().map(|derive| &derive.path);
    if derives.is_empty() { TokenStream::new() } else { quote!(#[derive(#(#paths),*)]) }
}

/// Of these traits, takes those that the machine derives and the chart does not show its inputs to have.
/// Returns for each whether the inputs have it, as a constant expression, and the errors for those that they lack.
pub fn unshown_on_inputs(model: &Model, runtime: &Runtime, traits: &[&str]) -> (Vec<TokenStream>, TokenStream) {
    let (hidden, inputs, mut errors) = (&runtime.hidden, &model.source.names.input_type, TokenStream::new());
    let (declared, place) = match &model.source.inputs {
        // Then it depends on the arguments, and rustc says so where it matters.
        _ if model.source.generics.named_in(inputs) != Parameters::NONE => return Default::default(),
        InputEnum::Declared(attributes) => (Some(attributes), "before `inputs`"),
        InputEnum::Existing => (None, "on the type of the inputs"),
        InputEnum::Unwritten => return Default::default(),
    };
    let mut derives = named(&model.source.states[ROOT].attributes, traits);
    derives.retain(|derive| declared.and_then(|it| it.derive(&derive.name)).is_none());
    let holds = derives.iter().map(|Derive { name, place: at, .. }| {
        let constant = format_ident!("{}", name.to_uppercase());
        let holds = quote!(({ use #hidden::Lacks as _; #hidden::Has::<#inputs>::#constant }));
        let message = format!(
            "a `defer` keeps inputs in the machine, so they need `{name}` too\nhelp: write `#[derive({name})]` {place}"
        );
        errors.extend(error_if(&quote!(!#holds), *at, &message));
        holds
    });
    (holds.collect(), errors)
}
