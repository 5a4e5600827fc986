//! The private names. The public ones are the compiler's.
//!
//! No two things share one: a name that is taken gains a number. Those that code beside the macro call
//! could reach, which are types, functions and the machine's fields, begin with `__`.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use fsm_compiler::lower::Clock;
use fsm_compiler::model::{Id, Model, Query, ROOT, Response, RuleId, StateId, Table, Trigger, identifier};
use proc_macro2::{Ident, Span};
use quote::format_ident;

use super::layout::{Layout, Slot, Variant};

pub struct Names<'p> {
    model: &'p Model,
    pub locals: Locals,
    pub rule_enum: Ident,
    pub history_type: Ident,
    /// For each state, the names of the variants of which it is the top.
    variants: Table<StateId, Vec<Ident>>,
    /// Those of the timers and `defer` items.
    constants: Table<RuleId, Option<Ident>>,
    slots: HashMap<Slot, Ident>,
    /// The slots that are fields of the machine itself, with those fields' names.
    fields: HashMap<Slot, Ident>,
    nodes: HashMap<Slot, Ident>,
    others: RefCell<(Fresh, HashMap<LocalKey, Ident>)>,
}

/// The arguments of [`Names::local`].
type LocalKey = (&'static str, String, usize);

/// Hygiene keeps these apart from the user's names. They avoid them all the same, as `cargo expand` shows no hygiene.
pub struct Locals {
    pub input: Ident,
    pub dt: Ident,
    pub outcome: Ident,
    pub nanos: Ident,
    pub paused: Ident,
    pub see: Ident,
}

/// The names of one kind that are taken.
#[derive(Default)]
pub struct Fresh(HashSet<String>);

impl Fresh {
    pub fn take(&mut self, wanted: &str) -> Ident {
        let (mut name, mut count) = (wanted.to_owned(), 1);
        while !self.0.insert(name.clone()) {
            count += 1;
            name = format!("{wanted}{count}");
        }
        identifier(&name, Span::call_site())
    }
}

impl<'p> Names<'p> {
    pub fn new(model: &'p Model, layout: &Layout) -> Self {
        let public = &model.source.names;
        let plain = |ident: &Ident| ident.to_string().trim_start_matches("r#").to_owned();
        let variables = public.variables.values().map(|name| plain(&name.ident));
        let mut taken = Fresh(public.bindings.iter().cloned().chain(variables).collect());
        let [input, dt, outcome, nanos, paused, see, run] =
            ["input", "dt", "outcome", "dt_nanos", "paused", "see", "run"].map(|name| taken.take(name));
        let (answers, places) = (Ident::new(Query::VARIABLE, Span::call_site()), taken.take("places"));
        let mut slots = HashMap::from([(Slot::Run, run), (Slot::Answers, answers), (Slot::Places, places)]);
        // Where a name may mean something else, the user's code gets it only from a `let` just before it.
        for (variable, name) in &public.variables {
            let own =
                if name.is_ambiguous { taken.take(&format!("{}_", plain(&name.ident))) } else { name.ident.clone() };
            slots.insert(Slot::from(*variable), own);
        }
        let (nodes, holders) = (layout.nodes(), model.states.ids().filter(|id| !model.is_region(*id)));
        for slot in holders.flat_map(|id| layout.fields(id)).chain(&nodes) {
            slots.entry(*slot).or_insert_with(|| taken.take(&slot_name(model, *slot)));
        }
        let mut taken_fields = Fresh::default();
        let field = |slot: &Slot| {
            let name = if *slot == Slot::Data(ROOT) { "data".to_owned() } else { plain(&slots[slot]) };
            (*slot, taken_fields.take(&format!("__{name}")))
        };
        let private_type = |suffix: &str| private_type(model, suffix);
        let node = |node| match node {
            Slot::Inside(id) if layout.is_stored_as_state_enum(id) => public.states[id].state_enum.clone(),
            Slot::Inside(ROOT) => private_type("Active"),
            Slot::Inside(id) => private_type(&format!("In{}", model[id].name)),
            Slot::Top(id) if id != ROOT => private_type(&format!("Over{}", model[id].name)),
            _ => private_type("Cover"),
        };
        Self {
            model,
            locals: Locals { input, dt, outcome, nanos, paused, see },
            rule_enum: private_type("Rule"),
            history_type: private_type("History"),
            variants: variant_names(model, layout),
            constants: constant_names(model, &slots),
            fields: layout.fields(ROOT).iter().map(field).collect(),
            nodes: nodes.into_iter().map(|slot| (slot, node(slot))).collect(),
            others: RefCell::new((taken, HashMap::new())),
            slots,
        }
    }

    /// The variable that generated code binds a slot to.
    pub fn slot(&self, slot: Slot) -> &Ident {
        &self.slots[&slot]
    }

    /// A slot as the field of a variant or of the machine.
    pub fn field(&self, slot: Slot) -> &Ident {
        self.fields.get(&slot).unwrap_or_else(|| self.slot(slot))
    }

    /// A further type.
    pub fn private_type(&self, suffix: &str) -> Ident {
        private_type(self.model, suffix)
    }

    /// The type of an enum of the storage.
    pub fn node(&self, node: Slot) -> &Ident {
        &self.nodes[&node]
    }

    pub fn variant(&self, variant: &Variant) -> &Ident {
        &self.variants[variant.top()][variant.nth]
    }

    /// The constant by which the runtime knows a timer or a `defer`.
    pub fn constant(&self, rule: RuleId) -> Option<&Ident> {
        self.constants[rule].as_ref()
    }

    /// A state's field in the history, in the cooldowns or in the places.
    pub fn memory(&self, state: StateId) -> Ident {
        self.local("of", self.snake(state), 0)
    }

    /// A state's name in snake case, to be part of another name.
    pub fn snake(&self, state: StateId) -> &str {
        &self.model.source.names.states[state].snake
    }

    /// A rule's name in snake case: `standing_rule2`.
    pub fn rule(&self, rule: RuleId) -> String {
        format!("{}_rule{}", self.snake(self.model[rule].source), position(self.model, rule))
    }

    /// A variant of the enum of rules. The digits at its end and the state's unique name make it unique.
    pub fn rule_variant(&self, rule: RuleId) -> Ident {
        let source = self.model[rule].source;
        format_ident!(
            "{}Rule{}",
            if source == ROOT { "" } else { &self.model[source].name },
            position(self.model, rule)
        )
    }

    /// A further local, such as `new_speed`. The same arguments give the same name, and others another.
    pub fn local(&self, prefix: &'static str, about: &str, nth: usize) -> Ident {
        let (taken, known) = &mut *self.others.borrow_mut();
        let about = about.trim_start_matches("r#");
        known.entry((prefix, about.to_owned(), nth)).or_insert_with(|| taken.take(&format!("{prefix}_{about}"))).clone()
    }
}

/// The `_` keeps these apart from those of a machine whose name begins with this one's.
fn private_type(model: &Model, suffix: &str) -> Ident {
    format_ident!("__{}_{suffix}", model[ROOT].name)
}

/// A state's own name, or else one such as `FiringOverDucking`.
fn variant_names(model: &Model, layout: &Layout) -> Table<StateId, Vec<Ident>> {
    let mut taken = Fresh(model.ids().map(|state| model[state].name.clone()).collect());
    let mut names = model.states.filled(Vec::new());
    for state in model.ids().filter(|state| !layout.is_flattened(*state)) {
        for variant in layout.variants_of(state) {
            let layers = Vec::from_iter(variant.layers.iter().rev().map(|layer| model[*layer].name.as_str()));
            let own = &model.source.states[state].ident;
            names[state].push(if layers.len() == 1 { own.clone() } else { taken.take(&layers.join("Over")) });
        }
    }
    names
}

/// `__PUNCHING_AFTER`, `__PUNCHING_DEFER_PUNCH`.
fn constant_names(model: &Model, slots: &HashMap<Slot, Ident>) -> Table<RuleId, Option<Ident>> {
    let mut taken = Fresh(["__DEFER_ITEMS".to_owned()].into());
    let name = |id: RuleId| {
        let name = match (&model[id].response, model[id].pattern()) {
            (Response::Defer(_), Some(pattern)) => {
                let input = pattern.cases.first().and_then(|case| case.variant).map_or("any", |it| &model[it].name);
                format!("{}_defer_{input}", model.source.names.states[model[id].source].snake)
            }
            _ => model[id].time().and_then(|_| slots.get(&Slot::Clock(Clock::Timer(id))))?.to_string(),
        };
        Some(taken.take(&format!("__{}", name.to_uppercase())))
    };
    model.rules.ids().map(name).collect()
}

/// Among its state's rules, from one.
fn position(model: &Model, rule: RuleId) -> usize {
    rule.index() - model[model[rule].source].rules.start.index() + 1
}

fn slot_name(model: &Model, slot: Slot) -> String {
    let snake = |id: StateId| &model.source.names.states[id].snake;
    match slot {
        Slot::Inside(ROOT) => "state".to_owned(),
        Slot::Stack(ROOT) => "overlays".to_owned(),
        Slot::Top(ROOT) => "overlay".to_owned(),
        Slot::Inside(id) => format!("in_{}", snake(id)),
        Slot::Stack(id) => format!("over_{}", snake(id)),
        Slot::Top(id) => format!("{}_overlay", snake(id)),
        Slot::History => "history".to_owned(),
        Slot::Marker => "parameters".to_owned(),
        Slot::Tag => "tag".to_owned(),
        Slot::Cooldowns | Slot::Clock(Clock::Cooldown(_)) => "cooldowns".to_owned(),
        Slot::Clock(Clock::Age(id)) => format!("time_in_{}", snake(id)),
        Slot::Clock(Clock::Lock(id)) => format!("{}_lock", snake(id)),
        Slot::Clock(Clock::Timer(id)) => {
            let word = if matches!(model[id].trigger, Trigger::Every(_)) { "every" } else { "after" };
            format!("{}_{word}", snake(model[id].source))
        }
        Slot::Kept | Slot::Data(_) | Slot::Answers | Slot::Places | Slot::Context | Slot::Run => "kept".to_owned(),
    }
}
