//! Model to tokens. This stage decides nothing about what a machine means.
//!
//! `layout` and `names` settle the storage and the names. `emitter` tracks what a piece of code
//! borrows. `choose`, `fire`, `enter` and `exit` write the transitions, and each other file writes
//! one group of items.

mod api;
mod chart;
mod choose;
mod conditions;
mod context;
mod derives;
mod docs;
mod emitter;
mod enter;
mod exit;
mod fire;
mod hooks;
mod ids;
mod kept;
mod layout;
mod names;
mod patterns;
mod queries;
mod rounds;
mod save;
mod split;
mod table;
mod time;
mod trace;
mod traits;
mod types;
mod typestate;
mod visit;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::diagnostics::Diagnostics;
use crate::model::{Model, ROOT, Round, RuleId};
use crate::syntax::HookKind;
use {context::Context, derives::Derives, emitter::Emitter, layout::Layout, names::Names};

/// All that is known before any code is written.
struct Plan<'p> {
    model: &'p Model<'p>,
    layout: Layout<'p>,
    names: Names,
    context: Option<Context>,
    derives: Derives,
    vis: &'p TokenStream,
    /// The runtime crate, its hidden module, and its `Outcome`.
    rt: TokenStream,
    hidden: TokenStream,
    outcome: TokenStream,
    /// The timers in firing order, and the `defer` items; the runtime knows each by its place here.
    timers: Vec<RuleId>,
    defers: Vec<RuleId>,
    traced: bool,
    /// Whether anything can follow a step, so that the runtime must drive `start` and `handle`.
    settles: bool,
    /// Whether the runtime must drive `update`.
    driven: bool,
    queue: usize,
}

pub fn generate(model: &Model, rt: TokenStream, diagnostics: &mut Diagnostics) -> TokenStream {
    let layout = Layout::new(model);
    let names = Names::new(model, &layout, diagnostics);
    let timers = model.timers();
    let queue = if model.raises() { model.options.queue } else { 0 };
    let defers: Vec<_> = (0..model.rules.len()).filter(|id| model.rules[*id].defers()).collect();
    let traced = model[ROOT].hook(HookKind::Trace).is_some();
    let settles =
        traced || queue > 0 || !defers.is_empty() || model.rules.iter().any(|rule| rule.round() == Round::Always);
    let plan = Plan {
        context: Context::new(model, &names),
        derives: Derives::of(&model[ROOT].decl.attrs),
        vis: &model.syntax.vis,
        hidden: quote!(#rt::__private),
        outcome: quote!(#rt::Outcome),
        driven: settles || !timers.is_empty(),
        model,
        layout,
        names,
        rt,
        timers,
        defers,
        traced,
        settles,
        queue,
    };
    Emitter::new(&plan).items()
}

impl Emitter<'_> {
    /// In the order in which a reader wants them: the states, the transitions, and then the rest.
    fn items(mut self) -> TokenStream {
        let plan = self.plan;
        self.declare_user_code();
        let (steps, methods) = (self.steps_impl(), self.methods());
        let (traits, save) = (self.trait_impls(), self.save_impls());
        let (machine, lints, helpers) = (&plan.names.machine, plan.lints(), self.helpers());
        let state_enums = plan.state_enums();
        let inputs = plan.input_enum();
        let storage = plan.storage();
        let (chart, rule_enum, hooks) = (plan.chart(), self.rule_enum(), plan.hooks_trait());
        let (ids, typestate) = (plan.state_ids(), plan.typestate());
        quote! {
            #state_enums
            #inputs
            #steps
            #lints
            impl #machine { #methods #helpers #chart }
            #storage
            #rule_enum
            #hooks
            #ids
            #traits
            #typestate
            #save
        }
    }
}

impl Plan<'_> {
    /// Past this size, inlining eagerly costs more code and build time than it saves.
    fn is_small(&self) -> bool {
        self.model.states.len() <= 64 && self.model.rules.len() <= 256
    }

    /// For a step that the runtime calls from several places, of which one is hot.
    fn eager_inline(&self) -> TokenStream {
        if self.is_small() { quote!(#[inline(always)]) } else { quote!(#[inline]) }
    }

    /// The attributes of an `impl` that holds the user's code. A guard is written into several
    /// functions, and a rule need not use all that is in scope, so some of rustc's lints would be noise.
    fn lints(&self) -> TokenStream {
        let model = self.model;
        let of_states = model
            .states
            .iter()
            .flat_map(|state| state.decl.attrs.iter().chain(state.hooks.iter().flat_map(|hook| &hook.decl.attrs)));
        let leaves_from_guard = model
            .rules
            .iter()
            .any(|rule| self.guard_reads_bindings(rule))
            .then(|| quote!(#[allow(clippy::diverging_sub_expression)]));
        let allowed =
            of_states.chain(model.rules.iter().flat_map(|rule| &rule.decl.attrs)).filter(|attr| attr.name == "allow");
        quote! {
            #[allow(dead_code, unused_variables, unused_mut, clippy::ptr_arg)]
            #[allow(unreachable_code, unreachable_patterns, irrefutable_let_patterns)]
            #leaves_from_guard
            #(#allowed)*
        }
    }
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `Some` and `None` by their full paths, as the user's module may have its own.
fn some(value: impl quote::ToTokens) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

fn option_of(ty: impl quote::ToTokens) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}
