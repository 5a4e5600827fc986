//! Entering states.
//!
//! Hooks run outermost first, but a variant can be built only once its children are. So each
//! state's data is a local while the hooks run, and the new variant is stored last.

use fsm_compiler::lower::{Duty, Moment};
use fsm_compiler::model::{Below, Depth, FieldId, ROOT, RuleId, StateId, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::routine::memory;
use super::{clocks, routine};
use crate::body::{Body, Helper, HelperKey, default};
use crate::storage::{Slot, Storage};
use crate::tokens::{some, tuple, turbofish};

/// Statements, and then what to store in which slots.
#[derive(Default)]
pub struct Entered {
    pub code: TokenStream,
    pub parts: Vec<(Slot, TokenStream)>,
    /// If the parts are only some fields of a flat enum's variant: its innermost state.
    pub unbuilt: Option<StateId>,
}

impl Entered {
    fn append(&mut self, other: Self) {
        self.code.extend([other.code]);
        self.parts.extend(other.parts);
        self.unbuilt = self.unbuilt.or(other.unbuilt);
    }

    pub fn slots(&self) -> Vec<Slot> {
        self.parts.iter().map(|(slot, _)| *slot).collect()
    }

    /// The statements, and then the parts as one value.
    pub fn into_block(self) -> TokenStream {
        let (code, value) = (self.code, tuple(&Vec::from_iter(self.parts.into_iter().map(|(_, value)| value))));
        quote!(#code #value)
    }

    /// Takes the parts from an expression that yields them all.
    pub fn unpack(storage: &Storage, slots: Vec<Slot>, value: TokenStream) -> Self {
        let name =
            |slot: &Slot| storage.names.local("next", &storage.names.slot(*slot).to_string(), 0).into_token_stream();
        let names: Vec<_> = slots.iter().map(name).collect();
        let pattern = tuple(&names);
        let code = if slots.is_empty() { quote!(#value;) } else { quote!(let #pattern = #value;) };
        Self { code, parts: slots.into_iter().zip(names).collect(), unbuilt: None }
    }

    /// The statements, and then an assignment for each part.
    pub fn store(self, body: &mut Body) -> TokenStream {
        std::iter::once(self.code).chain(self.parts.iter().map(|(slot, value)| body.assign(*slot, value))).collect()
    }
}

/// How the states inside a state are picked.
#[derive(Clone, Copy)]
enum Route<'r> {
    Planned(&'r Below),
    /// By the deep history of this ancestor.
    Recalled(StateId),
}

/// Enters states for a rule, which may give them values, or for none.
#[derive(Clone, Copy)]
pub struct Entering<'e> {
    rule: Option<RuleId>,
    values: &'e [Value],
}

/// Enters the machine, whose own data is there. The parts are all its other fields.
pub fn enter_machine(body: &mut Body) -> Entered {
    let storage = body.storage;
    let mut entered = Entering::PLAINLY.after_data(body, ROOT, Route::Planned(&Below::Usual));
    let blank =
        storage.layout.fields(ROOT).iter().filter(|slot| matches!(slot, Slot::History | Slot::Kept | Slot::Marker));
    entered.parts.extend(blank.map(|slot| (*slot, storage.empty_value(*slot))));
    entered
}

/// The machine's own data, from its defaults.
pub fn machine_data(body: &mut Body) -> TokenStream {
    Entering::PLAINLY.data(body, ROOT)
}

impl<'e> Entering<'e> {
    const PLAINLY: Self = Self { rule: None, values: &[] };

    pub fn new(storage: &Storage<'e>, rule: RuleId) -> Self {
        Self { rule: Some(rule), values: storage.model[rule].transition.as_ref().map_or(&[], |it| &it.values) }
    }

    /// The local that holds a value from when it is computed until its state is entered.
    pub fn value_name(&self, storage: &Storage, field: FieldId) -> Ident {
        let name = &storage.model[field].name;
        let earlier = self.values.iter().take_while(|value| value.field != field);
        storage.names.local("new", name, earlier.filter(|value| storage.model[value.field].name == *name).count())
    }

    /// Enters what is planned inside a state.
    pub fn inside(&self, body: &mut Body, state: StateId, below: &Below) -> Entered {
        let (storage, model) = (body.storage, body.storage.model);
        let each = |entering: &Self, body: &mut Body| {
            let mut entered = Entered::default();
            for entry in model.certain(state, below) {
                entered.append(entering.state(body, entry.state, Route::Planned(&entry.below)));
            }
            entered
        };
        match below {
            Below::History { depth, otherwise } => {
                let fresh = Self { values: &[], ..*self }.inside(body, state, otherwise);
                let name = if *depth == Depth::Deep { "deep_recall" } else { "recall" };
                let recalled = shared(body, HelperKey::Recall(state, *depth), name, state, &|body| {
                    recall(body, state, state, *depth)
                });
                let (memory, slots) = (memory(body, state), fresh.slots());
                let (fresh, recalled) = (fresh.into_block(), recalled.into_block());
                Entered::unpack(storage, slots, quote!(if #memory.is_empty() { #fresh } else { #recalled }))
            }
            // Many rules may enter many regions, so that is written once.
            Below::Usual
                if model[state].is_parallel
                    && !self.values.iter().any(|it| model.strictly_contains(state, model[it.field].state)) =>
            {
                shared(body, HelperKey::EnterRegions(state), "enter_regions_of", state, &|body| {
                    each(&Self::PLAINLY, body)
                })
            }
            _ => each(self, body),
        }
    }

    /// Enters a state and what follows inside it.
    fn state(&self, body: &mut Body, state: StateId, route: Route) -> Entered {
        let (storage, data, mut entered) = (body.storage, Slot::Data(state), Entered::default());
        if matches!(storage.program.routine(state, Moment::Enter), [Duty::Fill, ..]) {
            let (name, value, mut rest) = (storage.names.slot(data), self.data(body, state), Entered::default());
            body.owned.insert(data);
            let used = body.scoped(&|slot| slot == data, &mut |body| rest = self.after_data(body, state, route));
            body.owned.remove(&data);
            let mutable = (!used.is_empty()).then(|| quote!(mut));
            entered = Entered {
                code: quote!(let #mutable #name = #value;),
                parts: vec![(data, quote!(#name))],
                unbuilt: None,
            };
            entered.append(rest);
        } else {
            entered.append(self.after_data(body, state, route));
        }
        if !storage.model.is_region(state) && !storage.layout.is_flattened(state) {
            entered.unbuilt = Some(state);
        }
        // The variant can be built as soon as all its fields are there.
        let variant = entered.unbuilt.and_then(|top| storage.layout.variant(&[top]));
        if let Some(variant) = variant.filter(|variant| variant.fields.len() == entered.parts.len()) {
            let value = storage.value(variant, self.name_of(storage, variant.top()), &entered.parts);
            (entered.parts, entered.unbuilt) = (vec![(variant.node, value)], None);
        }
        entered
    }

    /// A state's name by the token of the rule that names it, from which an editor can go to the state.
    fn name_of<'p>(&self, storage: &Storage<'p>, state: StateId) -> &'p Ident {
        let written = self.rule.iter().flat_map(|rule| &storage.model.source.rules[*rule].target_names);
        written.into_iter().find(|name| *name == storage.ident(state)).unwrap_or(storage.ident(state))
    }

    /// The rest of a state's routine once its data is there, and then its children.
    fn after_data(&self, body: &mut Body, state: StateId, route: Route) -> Entered {
        let (storage, mut entered) = (body.storage, Entered::default());
        for duty in storage.program.routine(state, Moment::Enter) {
            let Duty::Arm(clock) = duty else {
                entered.code.extend(routine::duty(body, state, Moment::Enter, duty));
                continue;
            };
            let (name, mut value) = (storage.names.slot(Slot::Clock(*clock)), clocks::full(body, *clock));
            if storage.full_time(*clock).is_none() {
                entered.code.extend(quote!(let #name = #value;));
                value = quote!(#name);
            }
            entered.parts.push((Slot::Clock(*clock), value));
        }
        match route {
            _ if storage.model[state].children.is_empty() => {}
            Route::Planned(below) => entered.append(self.inside(body, state, below)),
            Route::Recalled(owner) => entered.append(recall(body, state, owner, Depth::Deep)),
        }
        entered.parts.extend(
            storage.layout.has_stack(state).then(|| (Slot::Stack(state), storage.empty_value(Slot::Stack(state)))),
        );
        entered
    }

    fn data(&self, body: &mut Body, state: StateId) -> TokenStream {
        let (storage, source) = (body.storage, &body.storage.model.source);
        let fields = storage.model[state].fields.map(|field| {
            let given = self.values.iter().position(|value| value.field == field).zip(self.rule);
            let (name, value) = match given {
                Some((at, rule)) => {
                    (&source.rules[rule].value_names[at], self.value_name(storage, field).into_token_stream())
                }
                // With no default either, an error has been reported. The closure has any type, and draws no lint.
                None => (&source.fields[field].ident, default(body, field).unwrap_or_else(|| quote!((|| loop {})()))),
            };
            quote!(#name: #value)
        });
        let (name, arguments) =
            (&source.names.states[state].data_type, turbofish(storage.arguments(Slot::Data(state))));
        quote!(#name #arguments { #(#fields),* })
    }
}

/// Enters inside `state` what `owner` remembers.
fn recall(body: &mut Body, state: StateId, owner: StateId, depth: Depth) -> Entered {
    let (storage, model) = (body.storage, body.storage.model);
    let entries = model.recalled(state, depth);
    let each = entries.iter().map(|entry| {
        let route = if depth == Depth::Deep { Route::Recalled(owner) } else { Route::Planned(&entry.below) };
        (entry.state, Entering::PLAINLY.state(body, entry.state, route))
    });
    let mut each: Vec<_> = each.collect();
    if model[state].is_parallel || each.len() <= 1 {
        let mut all = Entered::default();
        each.into_iter().for_each(|(_, entered)| all.append(entered));
        return all;
    }
    // The usual child is the last arm: a save from an older chart may remember nothing here.
    let usual =
        each.iter().position(|(child, _)| model[state].start.first().is_some_and(|start| start.state == *child));
    let (_, last) = each.remove(usual.unwrap_or(0));
    let arms = each.into_iter().map(|(child, entered)| {
        let ids = model.subtree(child).map(|id| storage.id(id));
        let (pattern, block) = (some(&quote!(#(#ids)|*)), entered.into_block());
        quote!(#pattern => { #block })
    });
    let (memory, inside) = (memory(body, owner), model.inside(state));
    let [first, end] = [inside.clone().next(), inside.clone().next_back()].map(|id| id.map(|id| storage.id(id)));
    let (slots, last) = (last.slots(), last.into_block());
    Entered::unpack(storage, slots, quote!(match #memory.find(#first..=#end) { #(#arms)* _ => { #last } }))
}

/// Enters inside a state through a helper function that returns the parts.
fn shared(
    body: &mut Body,
    key: HelperKey,
    name: &str,
    state: StateId,
    write: &dyn Fn(&mut Body) -> Entered,
) -> Entered {
    let (storage, this) = (body.storage, &body.storage.model[state]);
    let slots: Vec<Slot> = match this.is_parallel {
        true => this.children.iter().flat_map(|region| storage.layout.fields(*region)).copied().collect(),
        false => vec![storage.layout.node_inside(state)],
    };
    let call = body.call(key, true, None, &mut |body| {
        let (name, entered) = (format!("{name}_{}", storage.names.snake(state)), write(body));
        let result =
            (!slots.is_empty()).then(|| tuple(&Vec::from_iter(slots.iter().map(|slot| storage.slot_type(*slot)))));
        Helper {
            name,
            body: if result.is_some() { entered.into_block() } else { entered.code },
            result,
            ..Helper::default()
        }
    });
    call.map(|call| Entered::unpack(storage, slots, call)).unwrap_or_default()
}
