//! Entering states.
//!
//! Hooks run outermost first, but a variant can be built only once its children are. So each
//! state's data is a local while the hooks run, and the new variant is stored last.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::emitter::{Emitter, Frame, Helper};
use super::hooks::Loan;
use super::layout::Slot;
use super::some;
use crate::model::{Below, Depth, StateId, Value};
use crate::syntax::{HookKind, plain_name};

/// Statements, and then what to store in which slots.
#[derive(Default)]
pub struct Entered {
    pub code: TokenStream,
    pub parts: Vec<(Slot, TokenStream)>,
}

impl Entered {
    fn append(&mut self, other: Self) {
        self.code.extend(other.code);
        self.parts.extend(other.parts);
    }

    pub fn slots(&self) -> Vec<Slot> {
        self.parts.iter().map(|(slot, _)| *slot).collect()
    }

    /// The statements, and then the parts as one value.
    pub fn into_block(self) -> TokenStream {
        let (code, value) = (self.code, tuple(self.parts.into_iter().map(|(_, value)| value)));
        quote!(#code #value)
    }
}

/// How the states inside a state are picked.
#[derive(Clone, Copy)]
pub enum Way<'w> {
    Planned(&'w Below),
    /// By the deep history of this ancestor.
    Recalled(StateId),
}

/// The local that holds a rule's value from when it is evaluated until its state is entered.
pub fn value_name(values: &[Value], index: usize) -> Ident {
    let name = plain_name(values[index].name);
    let is_repeated = values[..index].iter().any(|earlier| plain_name(earlier.name) == name);
    if is_repeated { format_ident!("new{index}_{name}") } else { format_ident!("new_{name}") }
}

fn tuple(parts: impl ExactSizeIterator<Item = impl ToTokens>) -> TokenStream {
    if parts.len() == 1 { quote!(#(#parts)*) } else { quote!((#(#parts),*)) }
}

impl<'p> Emitter<'p> {
    /// A state's name by the token of the rule that names it, from which an editor can go to the state.
    fn name_in_rule(&self, state: StateId) -> &'p Ident {
        let model = self.plan.model;
        let declared = &model[state].ident;
        let target = self.frame.rule.and_then(|id| model.rules[id].decl.target.as_ref());
        target
            .iter()
            .flat_map(|target| &target.destinations)
            .map(|place| &place.name)
            .find(|name| *name == declared)
            .unwrap_or(declared)
    }

    /// Enters a state and what follows inside it.
    fn enter(&mut self, state: StateId, way: Way, values: &[Value]) -> Entered {
        let (plan, data) = (self.plan, Slot::Data(state));
        let mut entered = if plan.model[state].fields.is_empty() {
            self.enter_with_data(state, way, values)
        } else {
            let (name, value) = (plan.names.slot(data), self.new_data(state, values));
            self.frame.owned.insert(data);
            let (inner, used) = self.scoped(|slot| slot == data, |emitter| emitter.enter_with_data(state, way, values));
            self.frame.owned.remove(&data);
            let mutable = (!used.is_empty()).then(|| quote!(mut));
            let mut entered =
                Entered { code: quote!(let #mutable #name = #value;), parts: vec![(data, quote!(#name))] };
            entered.append(inner);
            entered
        };
        if !plan.model.is_region(state) && !plan.layout.is_flattened(state) {
            let (node, variant) = (plan.layout.node_of(state), self.name_in_rule(state));
            let ty = plan.names.node(node);
            let fields = (!entered.parts.is_empty()).then(|| self.struct_fields(&entered.parts));
            entered.parts = vec![(node, quote!(#ty::#variant #fields))];
        }
        entered
    }

    /// All of entering that comes after the state's data is there: its hook, its clocks and its children.
    pub fn enter_with_data(&mut self, state: StateId, way: Way, values: &[Value]) -> Entered {
        let (plan, this) = (self.plan, &self.plan.model[state]);
        let mut entered = Entered { code: self.announce(state, HookKind::Enter), parts: Vec::new() };
        for clock in plan.clocks_of(state) {
            let (name, mut value) = (plan.names.slot(clock), self.new_clock(clock));
            if plan.time_of(clock).is_some_and(|time| time.fixed.is_none()) {
                entered.code.extend(quote!(let #name = #value;));
                value = quote!(#name);
            }
            entered.parts.push((clock, value));
        }
        entered.append(self.enter_inside(state, way, values));
        entered.parts.extend((this.stack > 0).then(|| (Slot::Stack(state), plan.empty_value(Slot::Stack(state)))));
        entered
    }

    pub fn struct_fields(&self, parts: &[(Slot, TokenStream)]) -> TokenStream {
        let fields = parts.iter().map(|(slot, value)| {
            let (field, mut trees) = (self.plan.names.field(*slot), value.clone().into_iter());
            let is_same = matches!(trees.next(), Some(proc_macro2::TokenTree::Ident(name)) if name == field)
                && trees.next().is_none();
            if is_same { value.clone() } else { quote!(#field: #value) }
        });
        quote!({ #(#fields),* })
    }

    pub fn enter_inside(&mut self, state: StateId, way: Way, values: &[Value]) -> Entered {
        let model = self.plan.model;
        let each = |emitter: &mut Self, below| {
            let mut entered = Entered::default();
            for entry in model.certain(state, below) {
                entered.append(emitter.enter(entry.state, Way::Planned(&entry.below), values));
            }
            entered
        };
        match way {
            _ if model[state].children.is_empty() => Entered::default(),
            Way::Recalled(owner) => self.recall(state, owner, Depth::Deep),
            Way::Planned(Below::History { depth, otherwise }) => {
                let fresh = self.enter_inside(state, Way::Planned(otherwise), &[]);
                let prefix = if *depth == Depth::Deep { "deep_recall_" } else { "recall_" };
                let recalled = self.shared_entry(prefix, state, |emitter| emitter.recall(state, state, *depth));
                let (memory, slots) = (self.path(Slot::Memory(state)), fresh.slots());
                let (fresh, recalled) = (fresh.into_block(), recalled.into_block());
                self.unpack(slots, quote!(if #memory.is_empty() { #fresh } else { #recalled }))
            }
            // Many rules may enter many regions, so that is written once.
            Way::Planned(below @ Below::Usual)
                if model[state].parallel && !values.iter().any(|value| model.strictly_contains(state, value.state)) =>
            {
                self.shared_entry("enter_regions_of_", state, |emitter| each(emitter, below))
            }
            Way::Planned(below) => each(self, below),
        }
    }

    /// Enters inside `state` what `owner` remembers.
    fn recall(&mut self, state: StateId, owner: StateId, depth: Depth) -> Entered {
        let plan = self.plan;
        let model = plan.model;
        let entries = plan.model.recalled(state, depth);
        let mut each: Vec<_> = (entries.iter())
            .map(|entry| {
                self.enter(
                    entry.state,
                    if depth == Depth::Deep { Way::Recalled(owner) } else { Way::Planned(&entry.below) },
                    &[],
                )
            })
            .collect();
        if model[state].parallel || each.len() == 1 {
            let mut all = Entered::default();
            each.into_iter().for_each(|entered| all.append(entered));
            return all;
        }
        // The usual child is the last arm: a save from an older chart may remember nothing here.
        let usual = entries
            .iter()
            .position(|entry| model[state].start.first().is_some_and(|start| start.state == entry.state))
            .unwrap_or(0);
        let last = each.remove(usual);
        let others = entries.iter().map(|entry| entry.state).filter(|child| *child != entries[usual].state);
        let arms = others.zip(each).map(|(child, entered)| {
            let ids = model.subtree(child).map(|id| plan.id(id));
            let (pattern, block) = (some(quote!(#(#ids)|*)), entered.into_block());
            quote!(#pattern => { #block })
        });
        let memory = self.path(Slot::Memory(owner));
        let first = plan.id(state + 1);
        let end = plan.id(model[state].end - 1);
        let (slots, last) = (last.slots(), last.into_block());
        self.unpack(slots, quote!(match #memory.find(#first..=#end) { #(#arms)* _ => { #last } }))
    }

    /// Enters through a helper function that returns the parts.
    fn shared_entry(&mut self, prefix: &str, state: StateId, write: impl FnOnce(&mut Self) -> Entered) -> Entered {
        let plan = self.plan;
        let slots = match plan.model[state].parallel {
            true => plan.model[state].children.iter().flat_map(|region| plan.layout.fields(*region)).copied().collect(),
            false => vec![plan.layout.node_inside(state)],
        };
        let call = self.call(&plan.names.around(prefix, state, ""), Frame::HELPER, None, |emitter| {
            let entered = write(emitter);
            if slots.is_empty() {
                return Helper { body: entered.code, ..Helper::default() };
            }
            let result = Some(tuple(slots.iter().map(|slot| plan.slot_type(*slot))));
            Helper { body: entered.into_block(), result, ..Helper::default() }
        });
        call.map(|call| self.unpack(slots, call)).unwrap_or_default()
    }

    /// Takes the parts from an expression that yields them all.
    pub fn unpack(&self, slots: Vec<Slot>, value: TokenStream) -> Entered {
        let names: Vec<_> = slots
            .iter()
            .map(|slot| format_ident!("next_{}", self.plan.names.slot(*slot), span = proc_macro2::Span::call_site()))
            .collect();
        let pattern = tuple(names.iter());
        let code = if slots.is_empty() { quote!(#value;) } else { quote!(let #pattern = #value;) };
        Entered { code, parts: slots.into_iter().zip(names.iter().map(Ident::to_token_stream)).collect() }
    }

    pub fn new_data(&mut self, state: StateId, values: &[Value]) -> TokenStream {
        let (plan, this) = (self.plan, &self.plan.model[state]);
        let fields = this.fields.iter().enumerate().map(|(index, field)| {
            let (name, value) = match values.iter().position(|value| std::ptr::eq(value.field, *field)) {
                Some(given) => (values[given].name, value_name(values, given).into_token_stream()),
                // With no default either, an error has been reported.
                None => (&field.name, self.default_value(state, index).unwrap_or_else(|| quote!(loop {}))),
            };
            quote!(#name: #value)
        });
        let ty = plan.names.data_type(state);
        quote!(#ty { #(#fields),* })
    }

    /// A default that names variables is a function of its own, where a rule's bindings cannot reach it.
    pub fn default_value(&mut self, state: StateId, index: usize) -> Option<TokenStream> {
        let (plan, field) = (self.plan, self.plan.model[state].fields[index]);
        let default = field.default.as_ref()?;
        if default.is_closed() {
            return Some(default.to_token_stream());
        }
        let name = plan.names.around("default_", state, &format!("_{}_{index}", plain_name(&field.name)));
        self.call(&name, Frame::HELPER, None, |emitter| {
            let aliases = emitter.lend(&[default], Loan { data: None, ..Loan::mutable(state, &[]) });
            Helper { body: quote!(#aliases #default), result: Some(field.ty.to_token_stream()), ..Helper::default() }
        })
    }

    pub fn store(&mut self, parts: Vec<(Slot, TokenStream)>) -> TokenStream {
        let assign = |(slot, value)| {
            let place = self.place(slot);
            quote!(#place = #value;)
        };
        parts.into_iter().map(assign).collect()
    }
}
