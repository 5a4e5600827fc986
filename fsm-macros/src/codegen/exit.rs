//! Exiting, pausing and resuming states.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::{Emitter, Frame, Helper};
use super::layout::Slot;
use super::number;
use super::visit::{Layers, Visit};
use crate::model::{Depth, Response, StateId};
use crate::syntax::HookKind;

impl<'p> Emitter<'p> {
    /// Exits a state whose children have been exited.
    pub fn exit(&mut self, state: StateId) -> TokenStream {
        let plan = self.plan;
        let mut code = self.remember(state);
        for (id, _) in plan.model.rules_of(state).filter(|(_, rule)| matches!(rule.response, Response::Defer(None))) {
            let (kept, item) = (self.path(Slot::Kept), number(plan.defer_number(id)));
            code.extend(quote!(#kept.note_exit(#item);));
        }
        code.extend(self.announce(state, HookKind::Exit));
        code
    }

    /// Exits all that is active or paused inside a state.
    pub fn exit_inside(&mut self, state: StateId) -> TokenStream {
        self.sweep("exit_inside_", state, HookKind::Exit, Self::visit_inside)
    }

    /// Exits the top overlay of a state's stack, which must be bound.
    pub fn exit_top(&mut self, owner: StateId) -> TokenStream {
        self.sweep("exit_top_of_", owner, HookKind::Exit, Self::visit_top)
    }

    pub fn pause_inside(&mut self, owner: StateId) -> TokenStream {
        self.sweep("pause_inside_", owner, HookKind::Pause, Self::visit_inside)
    }

    pub fn resume_inside(&mut self, owner: StateId) -> TokenStream {
        self.sweep("resume_inside_", owner, HookKind::Resume, Self::visit_inside)
    }

    /// Calls the helper that does one of those things for whichever states exist.
    fn sweep(
        &mut self,
        prefix: &str,
        state: StateId,
        kind: HookKind,
        over: fn(&mut Self, StateId, &Visit<'_, 'p>) -> TokenStream,
    ) -> TokenStream {
        let plan = self.plan;
        if plan.model[state].children.is_empty() {
            return TokenStream::new();
        }
        let visit = Visit {
            layers: if kind == HookKind::Exit { Layers::TopDown } else { Layers::Active },
            last_region_first: kind != HookKind::Resume,
            // History is read from the whole state, so its code cannot be split among the children.
            weight: &|state| match plan.model[state].memory {
                Some(_) if kind == HookKind::Exit => usize::MAX,
                _ => usize::from(plan.traced || plan.model[state].hook(kind).is_some()),
            },
            around: &|emitter, chain, inside| {
                let each = |state: &StateId| {
                    if kind == HookKind::Exit { emitter.exit(*state) } else { emitter.announce(*state, kind) }
                };
                let mut own: Vec<_> = chain.iter().map(each).collect();
                own.insert(0, inside);
                if kind == HookKind::Resume {
                    own.reverse();
                }
                own.into_iter().collect()
            },
        };
        let write = |emitter: &mut Self| Helper { body: over(emitter, state, &visit), ..Helper::default() };
        let call = self.call(&plan.names.around(prefix, state, ""), Frame::HELPER, None, write);
        call.map(|call| quote!(#call;)).unwrap_or_default()
    }

    /// Notes what is active inside a state, at the bottom of any stack, for its `history`.
    fn remember(&mut self, state: StateId) -> TokenStream {
        let (plan, model) = (self.plan, self.plan.model);
        let Some(depth) = model[state].memory else { return TokenStream::new() };
        let is_noted = |id: StateId| match depth {
            Depth::Deep => model[id].children.is_empty(),
            Depth::Shallow => model.parent(id) == state && (!model[state].parallel || id == state + 1),
        };
        let note = self.visit_inside(
            state,
            &Visit {
                layers: Layers::Bottom,
                last_region_first: false,
                weight: &|id| if is_noted(id) { usize::MAX } else { 0 },
                around: &|emitter, chain, inside| {
                    if !is_noted(chain[0]) {
                        return inside;
                    }
                    let (memory, id) = (emitter.path(Slot::Memory(state)), plan.id(chain[0]));
                    quote!(#memory.add(#id);)
                },
            },
        );
        let memory = self.place(Slot::Memory(state));
        let empty = plan.empty_value(Slot::Memory(state));
        quote!(#memory = #empty; #note)
    }
}
