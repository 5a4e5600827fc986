//! The machine's `Debug`, which stands in for the derive: it shows the runtime all that the machine stores.

use fsm_compiler::lower::Clock;
use fsm_compiler::model::{Attributes, Further, ROOT, StateId};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::body::{Body, Helpers, Layers, Visit};
use crate::steps::{cooldown_runs, reading};
use crate::storage::{Slot, replaced_debug};

pub fn debug_impl<'p>(helpers: &'p Helpers<'p>) -> Option<TokenStream> {
    let (storage, model) = (helpers.storage, helpers.storage.model);
    let derive = &replaced_debug(&model.source.states[ROOT].attributes)?.path;
    let (hidden, machine, see) = (&storage.runtime.hidden, storage.machine_type(), &storage.names.locals.see);
    let bounds = storage.derived_bounds(&quote!(::core::fmt::Debug));
    let header = storage.header(&quote!(::core::fmt::Debug for #machine), &Further::default(), &bounds);
    let code = stored(&mut helpers.method(false), false);
    let visit = if code.is_empty() { quote!(|_| {}) } else { quote!(|#see| { #code }) };
    // Something must use the derive, or the user's import of it would be reported as unused.
    let user = (!model.states.values().any(|state| state.has_data())).then(|| {
        quote! { const _: () = { #[derive(#derive)] #[allow(dead_code)] struct Derived; }; }
    });
    Some(quote! {
        #[automatically_derived]
        #header {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                use #hidden::debug;
                debug::write(self, f, &#visit)
            }
        }
        #user
    })
}

/// Shows `see` all that the machine stores. Only the recorder needs to know whether a cooldown stands still.
pub fn stored(body: &mut Body, is_for_recorder: bool) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let (see, paused) = (&storage.names.locals.see, &storage.names.locals.paused);
    let has_details = |state: &StateId| model[*state].has_data() || !model.clocks(*state).is_empty();
    let around = |body: &mut Body, chain: &[StateId], inside| {
        chain.iter().rev().copied().filter(has_details).map(|state| details(body, state)).chain([inside]).collect()
    };
    let mut code = TokenStream::from_iter(model.ids().any(|it| has_details(&it)).then(|| quote!(let #paused = false;)));
    code.extend(Visit::new(Layers::BottomUp, &|state| usize::from(has_details(&state)), &around).state(body, ROOT));
    for state in model.cooling() {
        let (id, reading) = (storage.id(state), reading(body, Clock::Cooldown(state)));
        code.extend(match is_for_recorder.then(|| cooldown_runs(body, state)).flatten() {
            Some(runs) => quote!(#see.cooldown_that(#runs, #id, #reading);),
            None => quote!(#see.cooldown(#id, #reading);),
        });
    }
    for state in model.remembering() {
        let (id, history, memory) = (storage.id(state), body.path(Slot::History), storage.names.memory(state));
        code.extend(quote!(#see.history(#id, &#history.#memory);));
    }
    if !storage.program.keepers.is_empty() {
        let names = storage.program.keepers.iter().map(|keeper| {
            let rule = &model[keeper.rule];
            let input = rule.pattern().and_then(|pattern| pattern.unit).map_or("_", |unit| &model[unit].name);
            let state = &model[rule.source].name;
            quote!((#state, #input))
        });
        let (kept, input) = (body.reference(Slot::Kept, false), &storage.names.locals.input);
        code.extend(
            quote!(#see.kept(#kept, &Self::__DEFER_ITEMS, [#(#names),*], |#input| debug::Peek(#input).shown());),
        );
    }
    code
}

fn details(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    let (see, paused) = (&storage.names.locals.see, &storage.names.locals.paused);
    let mut details = fields(body, state);
    for clock in model.clocks(state) {
        let reading = reading(body, clock);
        match clock {
            Clock::Timer(rule) => {
                let text = &model[rule].text.trigger;
                details.push(quote!(Timer(#text, #reading)));
            }
            Clock::Lock(_) => {
                let text = model[state].lock.as_ref().map(|time| format!("lock {}", time.text));
                details.push(quote!(Lock(#text, #reading)));
            }
            Clock::Age(_) => details.push(quote!(TimeIn(#reading))),
            Clock::Cooldown(_) => {}
        }
    }
    let details = quote!(&[#(debug::Detail::#details),*]);
    if state == ROOT {
        return quote!(#see.machine(#details););
    }
    let id = storage.id(state);
    quote!(#see.state(#id, #paused, #details);)
}

fn fields(body: &mut Body, state: StateId) -> Vec<TokenStream> {
    let (model, source) = (body.storage.model, &body.storage.model.source);
    let mut attributes = Vec::from_iter(model[state].fields.map(|field| &source.fields[field].attributes));
    attributes.extend((state != ROOT && model[state].has_data()).then_some(&source.states[state].attributes));
    if attributes.into_iter().any(is_for_the_derive) {
        let data = body.reference(Slot::Data(state), false);
        return vec![quote!(Field("data", debug::Peek(#data).shown()))];
    }
    let each = model[state].fields.map(|field| {
        let (name, data, ident) = (&model[field].name, body.path(Slot::Data(state)), &source.fields[field].ident);
        quote!(Field(#name, debug::Peek(&#data.#ident).shown()))
    });
    each.collect()
}

/// Whether only the data's own derive can show it: a library's `#[debug]` may hide a field, a packed one cannot be
/// borrowed, and to name a deprecated one is a warning.
fn is_for_the_derive(attributes: &Attributes) -> bool {
    let mut names = attributes.others.clone().into_iter().filter_map(|tree| match tree {
        TokenTree::Group(brackets) => brackets.stream().into_iter().next(),
        _ => None,
    });
    names.any(|name| ["debug", "repr", "deprecated"].contains(&name.to_string().as_str()))
}
