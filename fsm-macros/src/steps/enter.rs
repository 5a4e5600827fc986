//! Entering states.
//!
//! Hooks run outermost first, but a variant can be built only once its children are. So each
//! state's data is a local while the hooks run, and the new variant is stored last.

use fsm_compiler::lower::{Duty, Moment};
use fsm_compiler::model::{Below, BranchId, Depth, Entry, Opening, StateId, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::placed::placed;
use super::route::{Route, by_memory, is_led};
use super::routine::memory;
use super::{clocks, foresee, record, routine};
use crate::body::{Body, Helper, HelperKey, default, pick_start, start_arm, start_value};
use crate::storage::{Slot, Storage};
use crate::tokens::{none, some, tuple, turbofish};

/// Statements, and then what to store in which slots.
#[derive(Default)]
pub struct Entered {
    pub code: TokenStream,
    pub parts: Vec<(Slot, TokenStream)>,
    /// If the parts are only some fields of a flat enum's variant: its innermost state.
    pub unbuilt: Option<StateId>,
}

impl Entered {
    pub fn append(&mut self, other: Self) {
        self.code.extend([other.code]);
        self.parts.extend(other.parts);
        self.unbuilt = self.unbuilt.or(other.unbuilt);
    }

    pub fn slots(&self) -> Vec<Slot> {
        self.parts.iter().map(|(slot, _)| *slot).collect()
    }

    /// The statements, and then the parts as one value.
    pub fn into_block(self) -> TokenStream {
        if self.parts.is_empty() {
            return self.code;
        }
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

    /// One of two ways to enter the same state.
    pub fn either(storage: &Storage, test: &TokenStream, one: Self, other: Self) -> Self {
        let (slots, one, other) = (one.slots(), one.into_block(), other.into_block());
        Self::unpack(storage, slots, quote!(if #test { #one } else { #other }))
    }

    /// The statements, and then an assignment for each part.
    pub fn store(self, body: &mut Body) -> TokenStream {
        std::iter::once(self.code).chain(self.parts.iter().map(|(slot, value)| body.assign(*slot, value))).collect()
    }
}

/// Enters states for a branch, or for none.
#[derive(Clone)]
pub struct Entering {
    branch: Option<BranchId>,
    /// The values of the branch and of the `initial`s on the way, each with the local that holds it.
    values: Vec<(Value, Ident)>,
}

impl Entering {
    pub const PLAINLY: Self = Self { branch: None, values: Vec::new() };

    pub fn new(storage: &Storage, branch: BranchId) -> Self {
        Self { branch: Some(branch), values: Vec::new() }.with(storage, storage.model[branch].values())
    }

    pub fn with(&self, storage: &Storage, values: &[Value]) -> Self {
        let mut more = self.clone();
        for &value in values {
            let name = &storage.model[value.field].name;
            let earlier = more.values.iter().filter(|(other, _)| storage.model[other.field].name == *name).count();
            more.values.push((value, storage.names.local("new", name, earlier)));
        }
        more
    }

    /// The local that holds a value from when it is computed until its state is entered.
    pub fn value_name(&self, value: Value) -> Option<&Ident> {
        self.values.iter().find(|(other, _)| other.code == value.code).map(|(_, name)| name)
    }

    /// Enters what is planned inside a state.
    pub fn inside(&self, body: &mut Body, state: StateId, below: &Below) -> Entered {
        let (storage, model) = (body.storage, body.storage.model);
        match below {
            Below::History { depth, otherwise } => {
                let fresh = Self { values: Vec::new(), ..*self }.inside(body, state, otherwise);
                let name = if *depth == Depth::Deep { "deep_recall" } else { "recall" };
                let recalled = shared(body, HelperKey::Recall(state, *depth), name, state, &|body| {
                    recall(body, state, state, *depth)
                });
                let memory = memory(body, state);
                Entered::either(storage, &quote!(#memory.is_empty()), fresh, recalled)
            }
            // Many rules may enter many regions or arms, so that is written once.
            Below::Usual
                if (model[state].is_parallel || model.picks_start(state))
                    && !self.values.iter().any(|(it, _)| model.strictly_contains(state, model[it.field].state)) =>
            {
                let name = if model[state].is_parallel { "enter_regions_of" } else { "enter_inside" };
                shared(body, HelperKey::Start(state), name, state, &|body| {
                    Self::PLAINLY.planned(body, state, below, false)
                })
            }
            _ => self.planned(body, state, below, false),
        }
    }

    /// If they `may_be_placed`, the children are regions in which `start_in` may name a state.
    pub fn planned(&self, body: &mut Body, state: StateId, below: &Below, may_be_placed: bool) -> Entered {
        let (storage, model) = (body.storage, body.storage.model);
        let Below::Initial { certain, arms } = model.spelt_out(state, below) else {
            return self.entries(body, model.certain(state, below), may_be_placed);
        };
        let Some(picked) = pick_start(body, state) else {
            let values = Vec::from_iter(arms.iter().flat_map(|arm| &arm.values).copied());
            let (entering, mut entered) = (self.with(storage, &values), Entered::default());
            for value in values {
                let (name, ty, code) =
                    (entering.value_name(value), &model.source.fields[value.field].ty, start_value(body, value));
                entered.code.extend(quote!(let #name: #ty = #code;));
            }
            entered.append(entering.entries(body, certain, may_be_placed));
            return entered;
        };
        let (mut slots, mut code) = (Vec::new(), TokenStream::new());
        for (nth, (arm, written)) in arms.iter().zip(model[state].initial.iter().flat_map(|it| &it.arms)).enumerate() {
            let entering = self.with(storage, &arm.values);
            let names =
                written.values.iter().map(|value| entering.value_name(*value).map_or(quote!(_), |name| quote!(#name)));
            let pattern = start_arm(storage, state, nth, &Vec::from_iter(names));
            let entered = entering.arm(body, state, arm, certain, may_be_placed);
            slots = entered.slots();
            let (began, block) = (record::began(storage, state, nth), entered.into_block());
            code.extend(quote!(#pattern => { #began #block }));
        }
        Entered::unpack(storage, slots, quote!(match #picked { #code }))
    }

    /// Later regions may ask about what the arm has decided, so the answers change whether or not its own states do.
    fn arm(&self, body: &mut Body, state: StateId, arm: &Opening, certain: &[Entry], may_be_placed: bool) -> Entered {
        let mut entered = Entered::default();
        if foresee::is_asked_inside(body.storage, state) {
            body.path(Slot::Answers);
            entered.code = foresee::entries(body, &arm.entries, may_be_placed);
        }
        entered.append(self.entries(body, arm.with(certain), may_be_placed));
        entered
    }

    pub fn entries<'e>(
        &self,
        body: &mut Body,
        entries: impl IntoIterator<Item = &'e Entry>,
        may_be_placed: bool,
    ) -> Entered {
        let mut entered = Entered::default();
        for &Entry { state, ref below } in entries {
            if may_be_placed {
                let (placed, usual) =
                    (Self::PLAINLY.state(body, state, Route::Placed), self.state(body, state, Route::Given(below)));
                entered.append(Entered::either(body.storage, &is_led(body, state), placed, usual));
            } else {
                entered.append(self.state(body, state, Route::Planned(below)));
            }
        }
        entered
    }

    /// Enters a state and what follows inside it.
    pub fn state(&self, body: &mut Body, state: StateId, route: Route) -> Entered {
        let (storage, data, mut entered) = (body.storage, Slot::Data(state), Entered::default());
        if matches!(storage.program.routine(state, Moment::Enter), [Duty::Fill, ..]) {
            let value = if let Route::Placed | Route::Given(_) = route {
                self.given_data(body, state)
            } else {
                self.data(body, state)
            };
            let (name, mut rest) = (storage.names.slot(data), Entered::default());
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
        let written = self.branch.iter().flat_map(|branch| &storage.model.source.branches[*branch].target_names);
        written.into_iter().find(|name| *name == storage.ident(state)).unwrap_or(storage.ident(state))
    }

    /// The rest of a state's routine once its data is there, and then its children.
    pub fn after_data(&self, body: &mut Body, state: StateId, route: Route) -> Entered {
        let (storage, mut entered) = (body.storage, Entered::default());
        for duty in storage.program.routine(state, Moment::Enter) {
            let Duty::Arm(clock) = duty else {
                entered.code.extend(routine::duty(body, state, Moment::Enter, duty));
                continue;
            };
            let (name, mut value) = (storage.names.slot(Slot::Clock(*clock)), clocks::full(body, *clock));
            if storage.model.clock(*clock).1.is_some_and(|time| time.fixed().is_none()) {
                entered.code.extend(quote!(let #name = #value;));
                value = quote!(#name);
            }
            entered.parts.push((Slot::Clock(*clock), value));
        }
        match route {
            _ if storage.model[state].children.is_empty() => {}
            Route::Planned(below) | Route::Given(below) => entered.append(self.inside(body, state, below)),
            Route::Recalled(owner, depth) => entered.append(recall(body, state, owner, depth)),
            Route::Placed => entered.append(placed(body, state)),
        }
        entered.parts.extend(
            storage.layout.has_stack(state).then(|| (Slot::Stack(state), storage.empty_value(Slot::Stack(state)))),
        );
        entered
    }

    /// The data that `start_in` was given, if it was.
    pub fn given_data(&self, body: &mut Body, state: StateId) -> TokenStream {
        let (places, field, made) = (body.path(Slot::Places), body.storage.names.memory(state), self.data(body, state));
        let (given, none) = (some(&quote!(given)), none());
        quote!(match #places.#field.take() { #given => given, #none => #made })
    }

    pub fn data(&self, body: &mut Body, state: StateId) -> TokenStream {
        let (storage, source) = (body.storage, &body.storage.model.source);
        let fields = storage.model[state].fields.map(|field| {
            let (name, value) = match self.values.iter().find(|(value, _)| value.field == field) {
                Some((value, local)) => (&source.value_names[&value.code], local.to_token_stream()),
                // With no default either, the compiler or `start_in` has refused. The closure has any type, and draws no lint.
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
    let model = body.storage.model;
    if model.recalls_nothing(state, depth) {
        return Entering::PLAINLY.inside(body, state, &Below::Usual);
    }
    let route = if depth == Depth::Deep { Route::Recalled(owner, depth) } else { Route::Planned(&Below::Usual) };
    let each =
        Vec::from_iter(model.base_children(state).map(|child| (child, Entering::PLAINLY.state(body, child, route))));
    if model[state].is_parallel || each.len() <= 1 {
        let mut all = Entered::default();
        each.into_iter().for_each(|(_, entered)| all.append(entered));
        return all;
    }
    let (slots, blocks) = (each[0].1.slots(), each.into_iter().map(|(child, entered)| (child, entered.into_block())));
    Entered::unpack(body.storage, slots, by_memory(body, state, owner, blocks.collect()))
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
        Helper { name, body: entered.into_block(), result, ..Helper::default() }
    });
    call.map(|call| Entered::unpack(storage, slots, call)).unwrap_or_default()
}
