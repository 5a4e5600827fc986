//! Every generated name.
//!
//! A public name is fixed by the design, so a clash between two is the user's to resolve. A private
//! name gives way: it gains a `_` until it is free.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};

use super::layout::{Layout, Slot};
use crate::diagnostics::Diagnostics;
use crate::model::{Model, ROOT, StateId, Trigger, VariantId};
use crate::syntax::{HookKind, Inputs, Rust, is_keyword, plain_name};

/// The methods that every machine may have.
const METHODS: [&str; 15] = [
    "start",
    "start_with",
    "handle",
    "update",
    "stop",
    "restart",
    "can",
    "state",
    "is",
    "active",
    "paused",
    "is_finished",
    "time_left",
    "data",
    "data_mut",
];

pub struct Names {
    pub machine: Ident,
    pub state_id: Ident,
    pub hooks: Ident,
    /// The input enum as a type, and as the prefix of a variant.
    pub input_type: TokenStream,
    pub input_path: TokenStream,
    /// Private types.
    pub rule_enum: Ident,
    pub saved_data: Ident,
    /// The module of typestate borrows.
    pub module: Ident,
    pub locals: Locals,
    states: Vec<StateNames>,
    slots: HashMap<Slot, Ident>,
    nodes: HashMap<Slot, Ident>,
    /// What the user's code calls the context and the data, where a pattern may shadow that name.
    shadowed: HashMap<Slot, Ident>,
    input_methods: Vec<Ident>,
}

/// Hygiene keeps these apart from the user's names. They avoid them all the same, as `cargo expand` shows no hygiene.
pub struct Locals {
    pub input: Ident,
    pub dt: Ident,
    pub outcome: Ident,
    pub chosen: Ident,
    pub paused: Ident,
    pub see: Ident,
}

struct StateNames {
    /// Unique, and so fit to be part of any other name.
    snake: String,
    data_type: Ident,
    state_enum: Ident,
}

/// The public names of one kind that are taken, and what took each.
struct Taken<'d>(HashMap<String, String>, &'d mut Diagnostics);

impl Taken<'_> {
    /// Takes the names, and says whether all were free.
    fn take(&mut self, names: impl IntoIterator<Item = String>, by: &Ident) -> bool {
        for name in names {
            if let Some(other) = self.0.get(&name) {
                self.1.error(
                    by,
                    format!("`{by}` generates the name `{name}`, which {other} already"),
                    format!("rename `{by}`"),
                );
                return false;
            }
            self.0.insert(name, format!("`{by}` generates"));
        }
        true
    }
}

impl Names {
    pub fn new(model: &Model, layout: &Layout, diagnostics: &mut Diagnostics) -> Self {
        let (machine, name) = (model[ROOT].ident.clone(), &model[ROOT].name);
        let public = |suffix: &str| Ident::new(&format!("{name}{suffix}"), machine.span());
        let (input_type, input_path) = match &model.syntax.settings.inputs {
            Some(Inputs::Existing(ty)) if is_usable(ty) => (ty.tokens.clone(), without_arguments(ty.tokens.clone())),
            _ => (public("Input").into_token_stream(), public("Input").into_token_stream()),
        };
        let states = state_names(model, layout, diagnostics);
        let input_methods = input_methods(model, diagnostics);
        let (mut locals, mut slots, shadowed) = user_variables(model, diagnostics);
        let [input, dt, outcome, chosen, paused, see, run, _] =
            ["input", "dt", "outcome", "chosen", "paused", "see", "run", "data"].map(|name| locals.fresh(name));
        slots.insert(Slot::Run, run);
        let holders = model.subtree(ROOT).filter(|id| !model.is_region(*id));
        for slot in holders.flat_map(|id| layout.fields(id)).copied().chain(layout.nodes()) {
            slots.entry(slot).or_insert_with(|| locals.fresh(&slot_name(model, &states, slot)));
        }
        let node_name = |node| match node {
            Slot::Inside(id) if layout.is_stored_as_state_enum(id) => states[id].state_enum.clone(),
            Slot::Inside(ROOT) => format_ident!("_{name}Active"),
            Slot::Top(ROOT) => format_ident!("_{name}Cover"),
            Slot::Inside(id) => format_ident!("_{name}In{}", model[id].name),
            Slot::Top(id) => format_ident!("_{name}Over{}", model[id].name),
            _ => machine.clone(),
        };
        Self {
            state_id: public("StateId"),
            hooks: public("Hooks"),
            rule_enum: format_ident!("_{name}Rule"),
            saved_data: format_ident!("_{name}SavedData"),
            module: variable(&snake_case(name), machine.span()),
            locals: Locals { input, dt, outcome, chosen, paused, see },
            nodes: layout.nodes().map(|node| (node, node_name(node))).collect(),
            machine,
            input_type,
            input_path,
            states,
            slots,
            shadowed,
            input_methods,
        }
    }

    /// The variable that generated code binds a slot to.
    pub fn slot(&self, slot: Slot) -> &Ident {
        &self.slots[&slot]
    }

    /// A slot as the field of a variant or of the machine.
    pub fn field(&self, slot: Slot) -> Ident {
        if slot == Slot::Data(ROOT) { format_ident!("data") } else { self.slot(slot).clone() }
    }

    /// What the user's code calls the context or a state's data, if generated code does not.
    pub fn shadowed(&self, slot: Slot) -> Option<&Ident> {
        self.shadowed.get(&slot)
    }

    pub fn node(&self, node: Slot) -> &Ident {
        &self.nodes[&node]
    }

    pub fn data_type(&self, state: StateId) -> &Ident {
        &self.states[state].data_type
    }

    pub fn state_enum(&self, state: StateId) -> &Ident {
        &self.states[state].state_enum
    }

    /// A name with the state's in the middle: `as_jumping_mut`, `exit_inside_alive`.
    pub fn around(&self, prefix: &str, state: StateId, suffix: &str) -> Ident {
        Ident::new(&format!("{prefix}{}{suffix}", self.states[state].snake), Span::call_site())
    }

    /// `state` or `body_state`.
    pub fn state_method(&self, state: StateId) -> Ident {
        if state == ROOT { format_ident!("state") } else { self.around("", state, "_state") }
    }

    /// The method of the `Hooks` trait.
    pub fn hook_method(&self, model: &Model, state: StateId, kind: HookKind) -> Ident {
        let mut name = match kind {
            HookKind::Trace => format_ident!("trace"),
            _ => self.around(&format!("{}_", kind.word()), state, ""),
        };
        name.set_span(model[state].hook(kind).map_or(name.span(), |hook| hook.decl.keyword));
        name
    }

    pub fn input_method(&self, variant: VariantId) -> &Ident {
        &self.input_methods[variant]
    }
}

fn state_names(model: &Model, layout: &Layout, diagnostics: &mut Diagnostics) -> Vec<StateNames> {
    let machine = &model[ROOT].name;
    let mut fixed = vec![format!("{machine}StateId")];
    fixed.extend((!model.inputs.open).then(|| format!("{machine}Input")));
    fixed.extend(model.has_bare_hooks().then(|| format!("{machine}Hooks")));
    fixed.extend(METHODS.map(str::to_owned));
    let mut taken = Taken(fixed.into_iter().map(|name| (name, "the machine has".to_owned())).collect(), diagnostics);
    let mut snakes = Fresh::default();
    let names = model.states.iter().enumerate().map(|(id, state)| {
        let snake = snake_case(&state.name);
        let name = if id == ROOT { "" } else { &state.name };
        let data_type = format!("{machine}{}", if id == ROOT { "Data" } else { name });
        let state_enum = format!("{machine}{name}State");
        let bare = state.hooks.iter().filter(|hook| hook.decl.is_bare() && hook.decl.kind != HookKind::Trace);
        let mut wanted: Vec<_> = bare.map(|hook| format!("{}_{snake}", hook.decl.kind.word())).collect();
        let has_data = !state.fields.is_empty();
        wanted.extend(has_data.then(|| data_type.clone()));
        wanted.extend(layout.has_state_enum(id).then(|| state_enum.clone()));
        if id != ROOT {
            wanted.extend(has_data.then(|| [format!("as_{snake}"), format!("as_{snake}_mut")]).into_iter().flatten());
            wanted.extend(layout.has_state_enum(id).then(|| format!("{snake}_state")));
            wanted.extend(model.options.typestate.map(|_| format!("in_{snake}")));
        }
        let is_public = !wanted.is_empty() && id != ROOT;
        let suffix = if taken.take(wanted, &state.ident) { String::new() } else { format!("Again{id}") };
        let ty = |name: String| Ident::new(&format!("{name}{suffix}"), state.ident.span());
        let snake = format!("{snake}{}", suffix.to_lowercase());
        (is_public, StateNames { snake, data_type: ty(data_type), state_enum: ty(state_enum) })
    });
    // Those that are part of a public name keep theirs. The machine's is one if it has bare hooks.
    let mut names: Vec<_> = names.collect();
    names[ROOT].0 = model[ROOT].hooks.iter().any(|hook| hook.decl.is_bare());
    for public in [true, false] {
        for (_, state) in names.iter_mut().filter(|(is_public, _)| *is_public == public) {
            state.snake = snakes.fresh_text(&state.snake);
        }
    }
    names.into_iter().map(|(_, names)| names).collect()
}

fn input_methods(model: &Model, diagnostics: &mut Diagnostics) -> Vec<Ident> {
    let mut taken = Taken(HashMap::new(), diagnostics);
    let variants = model.inputs.variants.iter().enumerate().filter(|_| model.options.typestate.is_some());
    let methods = variants.map(|(id, variant)| {
        let method = variable(&snake_case(&variant.name), Span::call_site());
        if taken.take([plain_name(&method)], &variant.ident) { method } else { format_ident!("{method}_again_{id}") }
    });
    methods.collect()
}

/// Names the context and the states' data.
///
/// Each takes the span of the token that it is named after, which makes it visible to the user's
/// code. If a pattern binds the same name, generated code goes by a name of its own.
fn user_variables(model: &Model, diagnostics: &mut Diagnostics) -> (Fresh, HashMap<Slot, Ident>, HashMap<Slot, Ident>) {
    let context = model.syntax.settings.context.as_ref().map(|context| &context.name);
    let bound = model.rules.iter().filter_map(|rule| rule.pattern()).flat_map(|pattern| &pattern.bindings);
    let mut locals = Fresh(bound.map(plain_name).collect());
    let mut variables = Vec::from_iter(context.map(|name| (Slot::Context, name.clone())));
    for (id, state) in model.states.iter().enumerate().filter(|(_, state)| !state.fields.is_empty()) {
        let mut name = variable(&snake_case(&state.name), state.ident.span());
        let by = &state.name;
        let is_machines =
            id != ROOT && !model[ROOT].fields.is_empty() && snake_case(&model[ROOT].name) == snake_case(by);
        if is_machines || context.is_some_and(|context| plain_name(context) == plain_name(&name)) {
            let other = if is_machines { "the machine's own data" } else { "the context" };
            let cause = format!("the data of `{by}` goes by the name `{name}`, and so does {other}");
            diagnostics.error(&state.ident, cause, "rename one of them");
            name = format_ident!("{name}_again_{id}");
        }
        variables.push((Slot::Data(id), name));
    }
    let (free, shadowed): (Vec<_>, Vec<_>) =
        variables.into_iter().partition(|(_, name)| locals.0.insert(plain_name(name)));
    let own = shadowed.iter().map(|(slot, name)| (*slot, locals.fresh(&plain_name(name))));
    let slots = free.into_iter().chain(own).collect();
    (locals, slots, shadowed.into_iter().collect())
}

fn slot_name(model: &Model, states: &[StateNames], slot: Slot) -> String {
    let snake = |id: StateId| &states[id].snake;
    match slot {
        Slot::Inside(ROOT) => "state".to_owned(),
        Slot::Stack(ROOT) => "overlays".to_owned(),
        Slot::Top(ROOT) => "overlay".to_owned(),
        Slot::Inside(id) => format!("in_{}", snake(id)),
        Slot::Stack(id) => format!("over_{}", snake(id)),
        Slot::Top(id) => format!("{}_overlay", snake(id)),
        Slot::Lock(id) => format!("{}_lock", snake(id)),
        Slot::Memory(id) => format!("{}_history", snake(id)),
        Slot::Timer(id) => {
            let rule = &model.rules[id];
            let word = if matches!(rule.trigger, Trigger::After(_)) { "after" } else { "every" };
            match model.rules[model[rule.source].rules.start..id].iter().filter(|other| other.time().is_some()).count()
            {
                0 => format!("{}_{word}", snake(rule.source)),
                earlier => format!("{}_{word}_{}", snake(rule.source), earlier + 1),
            }
        }
        Slot::Kept | Slot::Data(_) | Slot::Context | Slot::Run => "kept".to_owned(),
    }
}

#[derive(Default)]
struct Fresh(HashSet<String>);

impl Fresh {
    fn fresh_text(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    fn fresh(&mut self, wanted: &str) -> Ident {
        variable(&self.fresh_text(wanted), Span::call_site())
    }
}

/// `r#move` for a keyword, and `super_` for one that cannot be raw.
fn variable(name: &str, span: Span) -> Ident {
    match name {
        "self" | "super" | "crate" | "_" => Ident::new(&format!("{name}_"), span),
        _ if name.len() <= "continue".len() && is_keyword(name) => Ident::new_raw(name, span),
        _ => Ident::new(name, span),
    }
}

/// `OnGround` is `on_ground`, `HTTPError` is `http_error`, and `Level2Boss` is `level2_boss`.
fn snake_case(name: &str) -> String {
    let (letters, mut snake): (Vec<char>, _) = (name.chars().collect(), String::new());
    for (index, letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| letters[index]);
        let after = letters.get(index + 1);
        let ends_word =
            |before: char| before != '_' && (!before.is_uppercase() || after.is_some_and(|c| c.is_lowercase()));
        if letter.is_uppercase() && before.is_some_and(ends_word) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// Whether the user's input type can stand in the code. If not, that has been reported, and an enum stands in for it.
pub fn is_usable(inputs: &Rust) -> bool {
    !inputs.broken && !inputs.mentions("_")
}

/// `Event<u8>` as the prefix of a variant is `Event`.
fn without_arguments(ty: TokenStream) -> TokenStream {
    let mut trees: Vec<_> = ty.into_iter().collect();
    if let [TokenTree::Group(group)] = trees.as_slice() {
        return without_arguments(group.stream());
    }
    let is = |tree: &TokenTree, symbol| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == symbol);
    trees.truncate(trees.iter().position(|tree| is(tree, '<')).filter(|at| *at > 0).unwrap_or(trees.len()));
    while trees.last().is_some_and(|tree| is(tree, ':')) {
        trees.pop();
    }
    trees.into_iter().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn snake_case_splits_words() {
        let snakes = ["OnGround", "HTTPError", "Level2Boss", "S11", "AB", "Über_Boss"].map(super::snake_case);
        assert_eq!(snakes, ["on_ground", "http_error", "level2_boss", "s11", "ab", "über_boss"]);
    }
}
