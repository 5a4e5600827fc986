//! Gives out the public names, and reports those that clash.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::diagnostics::{Diagnostics, Place};
use crate::model::names::snake_case;
use crate::model::{HookKind, Id, Model, ROOT, StateId, StateNames, identifier};
use crate::syntax::plain_name;

/// The methods that every machine may have.
const METHODS: &str =
    "start start_with handle update stop restart can state is active paused is_finished time_left data data_mut";

/// The public names of one kind that are taken, and what took each.
struct Taken<'d>(HashMap<String, String>, &'d mut Diagnostics);

impl Taken<'_> {
    /// Takes the names, and says whether all were free.
    fn take(&mut self, names: Vec<String>, by: &str, place: Place) -> bool {
        for name in names {
            if let Some(other) = self.0.get(&name) {
                let cause = format!("`{by}` generates the name `{name}`, which {other} already");
                self.1.error(place, cause, format!("rename `{by}`"));
                return false;
            }
            self.0.insert(name, format!("`{by}` generates"));
        }
        true
    }
}

/// Names the generated types and methods.
pub(super) fn name_items(model: &mut Model, sink: &mut Diagnostics) {
    let machine = &model[ROOT].name;
    let mut fixed = vec![format!("{machine}StateId")];
    fixed.extend((!model.has_open_inputs).then(|| format!("{machine}Input")));
    fixed.extend(model.has_bare_hooks().then(|| format!("{machine}Hooks")));
    fixed.extend(METHODS.split(' ').map(str::to_owned));
    let fixed = fixed.into_iter().map(|name| (name, "the machine has".to_owned())).collect();
    let mut taken = Taken(fixed, sink);
    let mut states: Vec<_> = model.states.ids().map(|state| state_names(model, state, &mut taken)).collect();

    // A name that is part of a public one stays as it is. The others give way.
    let mut snakes = HashSet::new();
    for public in [true, false] {
        for (_, state) in states.iter_mut().filter(|(is_public, _)| *is_public == public) {
            while !snakes.insert(state.snake.clone()) && !public {
                state.snake.push('_');
            }
        }
    }

    let mut taken = Taken(HashMap::new(), sink);
    let methods = model.variants.ids().filter(|_| model.options.typestate).map(|variant| {
        let method = identifier(&snake_case(&model[variant].name), Span::call_site());
        let is_free =
            taken.take(vec![plain_name(&method)], &model[variant].name, (&model.source.variants[variant].ident).into());
        if is_free { method } else { format_ident!("{method}_again_{}", variant.index()) }
    });
    let methods = methods.collect();
    model.source.names.input_methods = methods;
    model.source.names.states = states.into_iter().map(|(_, names)| names).collect();
}

/// With whether its snake case is part of a public name.
fn state_names(model: &Model, id: StateId, taken: &mut Taken) -> (bool, StateNames) {
    let (machine, state, ident) = (&model[ROOT].name, &model[id], &model.source.states[id].ident);
    let snake = snake_case(&state.name);
    let name = if id == ROOT { "" } else { &state.name };
    let data_type = format!("{machine}{}", if id == ROOT { "Data" } else { name });
    let state_enum = format!("{machine}{name}State");
    let bare = state.hooks.iter().filter(|hook| hook.is_bare && hook.kind != HookKind::Trace);
    let mut wanted: Vec<_> = bare.map(|hook| format!("{}_{snake}", hook.kind.word())).collect();
    if id != ROOT {
        wanted
            .extend(state.has_data().then(|| [format!("as_{snake}"), format!("as_{snake}_mut")]).into_iter().flatten());
        wanted.extend(model.has_state_enum(id).then(|| format!("{snake}_state")));
        wanted.extend(model.options.typestate.then(|| format!("in_{snake}")));
    }
    let is_public = !wanted.is_empty();
    let types = [state.has_data().then(|| data_type.clone()), model.has_state_enum(id).then(|| state_enum.clone())];
    wanted.splice(0..0, types.into_iter().flatten());
    let suffix = if taken.take(wanted, &state.path, model.place_of(id)) {
        String::new()
    } else {
        format!("Again{}", id.index())
    };
    let ty = |name: String| Ident::new(&format!("{name}{suffix}"), ident.span());
    let snake = format!("{snake}{}", suffix.to_lowercase());
    (is_public, StateNames { snake, data_type: ty(data_type), state_enum: ty(state_enum) })
}

/// A visibility, as seen from one module further in.
pub(super) fn inner_visibility(outer: &TokenStream) -> TokenStream {
    match syn::parse2(outer.clone()) {
        Ok(syn::Visibility::Restricted(syn::VisRestricted { path, .. })) => match path.segments.first() {
            Some(first) if first.ident == "super" => quote!(pub(in super::#path)),
            Some(first) if first.ident == "self" => {
                let rest = path.segments.iter().skip(1);
                quote!(pub(in super #(::#rest)*))
            }
            _ => outer.clone(),
        },
        Ok(syn::Visibility::Public(_)) => outer.clone(),
        _ => quote!(pub(super)),
    }
}
