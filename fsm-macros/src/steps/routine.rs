//! Writes what a state does at one moment.

use fsm_compiler::lower::{Clock, Duty, Moment};
use fsm_compiler::model::{Depth, StateId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{clocks, cooldowns, trace};
use crate::body::{Body, Layers, Visit, evaluate, hook};
use crate::storage::Slot;

pub fn routine(body: &mut Body, state: StateId, moment: Moment) -> TokenStream {
    body.storage.program.routine(state, moment).iter().map(|each| duty(body, state, moment, each)).collect()
}

/// Nothing for what makes a state's variant, which is `enter`'s to write.
pub fn duty(body: &mut Body, state: StateId, moment: Moment, duty: &Duty) -> TokenStream {
    let storage = body.storage;
    match duty {
        Duty::Fill | Duty::Arm(_) => TokenStream::new(),
        Duty::Remember => remember(body, state),
        Duty::Release(rule) => {
            let (kept, item) = (body.path(Slot::Kept), storage.names.constant(*rule));
            quote!(#kept.note_exit(Self::#item);)
        }
        Duty::Report => trace::report_state(body, state, moment),
        Duty::Hook(nth) => {
            let dt = (moment == Moment::Update).then(|| storage.names.locals.dt.to_token_stream());
            hook(body, state, *nth, dt)
        }
        Duty::Raise(raise) => {
            let name = || format!("raised_on_{}_{}", moment.hook().word(), storage.names.snake(state));
            let (input, run) = (evaluate(body, raise.code, Some(storage.input_type()), &name), body.path(Slot::Run));
            quote!(#run.raise(#input);)
        }
        Duty::Advance(Clock::Cooldown(state)) => cooldowns::advance(body, *state),
        Duty::Advance(clock) => clocks::advance(body, *clock),
        Duty::StartCooldown => {
            let full = clocks::full(body, Clock::Cooldown(state));
            clocks::assign(body, Clock::Cooldown(state), &full)
        }
        Duty::EndCooldown => {
            clocks::assign(body, Clock::Cooldown(state), &clocks::zero(storage, Clock::Cooldown(state)))
        }
    }
}

/// How much code a routine is, for a [`Visit`].
pub fn weight(duties: &[Duty]) -> usize {
    // History is read from the whole state, so its code cannot be split among the children.
    if duties.iter().any(|duty| matches!(duty, Duty::Remember)) { usize::MAX } else { duties.len().min(1) }
}

/// What a state remembers, as a place.
pub fn memory(body: &mut Body, state: StateId) -> TokenStream {
    let (history, field) = (body.path(Slot::History), body.storage.names.memory(state));
    quote!(#history.#field)
}

fn remember(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, model, hidden) = (body.storage, body.storage.model, &body.storage.runtime.hidden);
    // Of a parallel state, a shallow history notes only that it has been exited.
    let is_noted = |id: StateId| match model[state].memory {
        Some(Depth::Deep) => model[id].children.is_empty(),
        _ => model.parent(id) == state && (!model[state].is_parallel || id == model[state].children[0]),
    };
    let around = |body: &mut Body, chain: &[StateId], inside| {
        let Some(noted) = chain.iter().find(|id| is_noted(**id)) else { return inside };
        let (memory, id) = (memory(body, state), storage.id(*noted));
        quote!(#memory.add(#id);)
    };
    let note = Visit::new(Layers::Bottom, &|id| if is_noted(id) { usize::MAX } else { 0 }, &around).inside(body, state);
    let memory = memory(body, state);
    quote!(#memory = #hidden::Memory::EMPTY; #note)
}
