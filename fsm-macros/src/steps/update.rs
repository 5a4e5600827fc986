//! Moving time on.
//!
//! `update` itself does the usual frame, in which nothing is due: it is one slice, and mostly one jump
//! for each region. As soon as it finds a deadline, it leaves the whole frame to the runtime. So it
//! must have looked at every clock before it moves the first.

use fsm_compiler::lower::{Clock, Duty, Moment, Round};
use fsm_compiler::model::{HookKind, ROOT, RuleId, StateId, Table};
use proc_macro2::TokenStream;
use quote::quote;

use super::ask::asking_ahead;
use super::choose::{Choosing, Mode};
use super::clocks::{counts_nanos, is_due_within_dt, lock_ends};
use super::cooldowns;
use super::driven::{is_driven, lent_context, runtime_settles};
use super::round::{Inputs, binds_once, round};
use super::routine::weight;
use super::sweep::around;
use crate::body::{Body, Layers, Visit};
use crate::storage::{Slot, Storage};

/// With more pairs of a state and a `defer` than this, the inputs age in one loop for all states.
const MAX_AGEINGS: usize = 256;

/// The body of `update`.
pub fn update(body: &mut Body) -> TokenStream {
    let (storage, program, model) = (body.storage, body.storage.program, body.storage.model);
    let (frame, outcome) = (Frame::new(storage), &storage.runtime.outcome);
    let watch = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let watch = frame.watch(body, chain, true);
        let nanos = nanos(storage, chain).filter(|_| !watch.is_empty());
        quote!(#nanos #watch #inside)
    };
    let early = body.binding(false, &mut |body| Visit::new(Layers::Active, &|_| 0, &watch).state(body, ROOT));
    let cooldowns = watch_cooldowns(body);
    body.is_usual_frame = true;
    let (advance, ageing) = (advance(body, Some(&frame)), frame.age_all(body));
    let locals = body.declare_locals();
    let end = if frame.polls_in_arms { quote!(#outcome::Ignored) } else { end_of_frame(body) };
    let has_work = |state: StateId| {
        !program.routine(state, Moment::Update).is_empty() || !program.order(Round::Update).turns_of([state]).is_empty()
    };
    let may_be_there =
        |state: StateId| model.is_always_active(if model.is_final(state) { model.parent(state) } else { state });
    let is_exposed = model.states.ids().any(|state| may_be_there(state) && has_work(state));
    let unless_finished =
        (model.done(ROOT).is_some() && is_exposed).then(|| quote!(if self.is_finished() { return #outcome::Ignored; }));
    quote!(#unless_finished #early #cooldowns #locals #advance #ageing #end)
}

/// Leaves the frame to the runtime if the end of a cooldown cuts it.
fn watch_cooldowns(body: &mut Body) -> Option<TokenStream> {
    let (storage, awaited) = (body.storage, cooldowns::awaited(body));
    let (clocks, are_awaited): (Vec<_>, Vec<_>) = Some(awaited).filter(|all| !all.is_empty())?.into_iter().unzip();
    let ends = Vec::from_iter(clocks.into_iter().map(|clock| lock_ends(body, clock, false)));
    let (hidden, dt, nanos, context) =
        (&storage.runtime.hidden, &storage.names.locals.dt, nanos(storage, &[ROOT]), lent_context(body));
    Some(quote!(#nanos if #((#ends && #are_awaited))||* { return #hidden::update_in_slices(self, #dt, #context); }))
}

/// Runs the active states' routines for an update of `dt`.
pub fn advance_slice(body: &mut Body) -> TokenStream {
    advance(body, None)
}

fn advance(body: &mut Body, frame: Option<&Frame>) -> TokenStream {
    let storage = body.storage;
    let each = |body: &mut Body, chain: &[StateId], inside| {
        let (watch, ageing) = frame.map(|it| (it.watch(body, chain, false), it.age_in(body, chain[0]))).unzip();
        let (nanos, routines) = (nanos(storage, chain), around(body, chain, inside, Moment::Update));
        let polls = frame.filter(|it| it.polls_in_arms).map(|_| poll_in_arm(body, chain[0]));
        quote!(#nanos #watch #routines #ageing #polls)
    };
    let weigh = |state| weight(storage.program.routine(state, Moment::Update));
    asking_ahead(body, &mut |body| Visit::new(Layers::Active, &weigh, &each).state(body, ROOT))
}

/// Converts `dt` for the clocks of these states, if any needs that.
fn nanos(storage: &Storage, chain: &[StateId]) -> Option<TokenStream> {
    let (hidden, nanos, dt) = (&storage.runtime.hidden, &storage.names.locals.nanos, &storage.names.locals.dt);
    let duties = chain.iter().flat_map(|state| storage.program.routine(*state, Moment::Update));
    let is_needed = { duties }.any(|duty| matches!(duty, Duty::Advance(clock) if counts_nanos(storage, *clock)));
    is_needed.then(|| quote!(let #nanos = #hidden::nanos(#dt);))
}

/// Whether `update` tries the `on update` rules in the arms that move the clocks.
pub fn polls_in_arms(storage: &Storage) -> bool {
    storage.copies.may_poll_in_arms && ages_in_states(storage) && binds_once(storage, Round::Update)
}

/// The `on update` rules of an innermost state and its ancestors.
fn poll_in_arm(body: &mut Body, state: StateId) -> TokenStream {
    let (storage, model) = (body.storage, body.storage.model);
    if !model[state].children.is_empty()
        || storage.program.order(Round::Update).turns_of(model.lineage(state)).is_empty()
    {
        return TokenStream::new();
    }
    Choosing::new(storage, Round::Update, Mode::Fire { bound: true }, Inputs::Own).write(body)
}

/// The `on update` rules, and all that follows them.
fn end_of_frame(body: &mut Body) -> TokenStream {
    let (storage, program) = (body.storage, body.storage.program);
    let (hidden, outcome) = (&storage.runtime.hidden, &storage.runtime.outcome);
    if !is_driven(program) {
        return round(body, Round::Update);
    } else if runtime_settles(program) {
        let context = lent_context(body);
        return quote!(#hidden::poll(self, #context));
    }
    let (polls, keeps) = (!program.order(Round::Update).is_empty(), !program.keepers.is_empty());
    let (mut arms, kept) = (TokenStream::new(), keeps.then(|| body.path(Slot::Kept)));
    let mut go_on = |pattern: TokenStream, step: TokenStream| {
        let context = lent_context(body);
        arms.extend(quote!(#pattern => #hidden::polled(self, #step, #context),));
    };
    let changed = quote!(#outcome::Changed);
    if polls && program.polling_may_leave_timers_due() {
        go_on(changed.clone(), changed.clone());
    }
    if program.retries_kept_inputs() {
        let step = &storage.names.locals.outcome;
        go_on(quote!(#step if #kept.any()), quote!(#step));
    } else if polls && keeps && !program.polling_may_leave_timers_due() {
        go_on(quote!(#changed if #kept.any()), changed);
    }
    let context = polls.then(|| body.context_argument());
    let step = if polls { quote!(self.__take_update(#context)) } else { quote!(#outcome::Ignored) };
    let local = &storage.names.locals.outcome;
    if arms.is_empty() { step } else { quote!(match #step { #arms #local => #local }) }
}

/// What the usual frame does in which state.
struct Frame<'p> {
    storage: &'p Storage<'p>,
    /// Whether a routine may run before the state's arm is reached, so that its clocks are watched beforehand.
    is_watched_early: Table<StateId, bool>,
    offers_at_locks: bool,
    polls_in_arms: bool,
    /// Whether the runtime is told which timer is due, where only one is. Ticks mostly run out with a frame.
    names_lone_timer: bool,
}

impl<'p> Frame<'p> {
    fn new(storage: &'p Storage<'p>) -> Self {
        let (program, model, layout) = (storage.program, storage.model, &storage.layout);
        let ages = ages_in_states(storage) && storage.program.keepers.iter().any(|keeper| keeper.needs_age);
        let has_routine = |state| !storage.program.routine(state, Moment::Update).is_empty();
        let (mut is_watched_early, mut last_busy) = (model.states.filled(false), None);
        for state in model.states.ids() {
            let parent = model.parent(state);
            let shares_arm = |outer: StateId| layout.is_flattened(outer) && layout.is_in_flat(outer);
            let follows_region = model.is_region(state)
                && state != model[parent].children[0]
                && (ages || last_busy.is_some_and(|busy| busy > parent));
            let mut outer = model.lineage(state).skip(1).skip_while(|outer| shares_arm(*outer));
            is_watched_early[state] = is_watched_early[parent] || follows_region || outer.any(has_routine);
            last_busy = Some(state).filter(|state| has_routine(*state)).or(last_busy);
        }
        Self {
            storage,
            is_watched_early,
            offers_at_locks: storage.program.locks_hold_kept_inputs(),
            polls_in_arms: polls_in_arms(storage),
            names_lone_timer: model.counts_ticks
                && !program.has_steps()
                && program.order(Round::Update).is_empty()
                && !program.timers_may_stay_due(),
        }
    }

    /// Leaves the frame to the runtime if a clock of these states cuts it.
    fn watch(&self, body: &mut Body, chain: &[StateId], is_early: bool) -> TokenStream {
        let storage = self.storage;
        let watched = chain.iter().rev().filter(|state| self.is_watched_early[**state] == is_early);
        let mut clocks = Vec::from_iter(watched.flat_map(|state| storage.model.clocks(*state)));
        clocks.retain(|clock| {
            matches!(clock, Clock::Timer(_)) || (matches!(clock, Clock::Lock(_)) && !storage.program.keepers.is_empty())
        });
        if clocks.is_empty() {
            return TokenStream::new();
        }
        let (hidden, dt, context) = (&storage.runtime.hidden, &storage.names.locals.dt, lent_context(body));
        // When the last of all clocks is looked at, it is known to be the only one that can cut the frame.
        let last = match clocks[..] {
            [.., last @ Clock::Timer(timer)] if self.names_lone_timer && !is_early => {
                clocks.pop();
                let (is_due, left) = (is_due_within_dt(body, last), body.place(Slot::Clock(last)));
                let (timer, ticks) = (storage.names.constant(timer), storage.names.local("ticks", "left", 0));
                Some(
                    quote!(if #is_due { let #ticks = #left; return #hidden::update_to_timer(self, #dt, #context Self::#timer, #ticks); }),
                )
            }
            _ => None,
        };
        let cuts = Vec::from_iter(clocks.into_iter().map(|clock| self.cuts(body, clock)));
        let others = (!cuts.is_empty())
            .then(|| quote!(if #(#cuts)||* { return #hidden::update_in_slices(self, #dt, #context); }));
        quote!(#others #last)
    }

    fn cuts(&self, body: &mut Body, clock: Clock) -> TokenStream {
        if let Clock::Timer(_) = clock {
            return is_due_within_dt(body, clock);
        }
        // A lock that ends with the frame cuts nothing, and matters only for the offer that follows.
        let (ends, kept) = (lock_ends(body, clock, self.offers_at_locks), body.path(Slot::Kept));
        quote!(#ends && #kept.any())
    }

    /// Ages the inputs that are the job of an innermost state.
    fn age_in(&self, body: &mut Body, state: StateId) -> TokenStream {
        let (storage, dt, mut code) = (self.storage, &self.storage.names.locals.dt, TokenStream::new());
        for (item, _) in
            ageings(storage, state).into_iter().filter(|(_, may_keep)| *may_keep && ages_in_states(storage))
        {
            let (kept, item) = (body.path(Slot::Kept), storage.names.constant(item));
            code.extend(quote!(if #kept.any() { #kept.age(&Self::__DEFER_ITEMS, Self::#item, #dt); }));
        }
        code
    }

    fn age_all(&self, body: &mut Body) -> Option<TokenStream> {
        let storage = self.storage;
        let is_needed = !ages_in_states(storage) && storage.program.keepers.iter().any(|keeper| keeper.needs_age);
        is_needed.then(|| {
            let (kept, context) = (body.path(Slot::Kept), lent_context(body));
            let (hidden, dt) = (&storage.runtime.hidden, &storage.names.locals.dt);
            quote!(if #kept.any() { #hidden::age_kept(self, #dt, #context); })
        })
    }
}

/// Whether each innermost state ages just the inputs that can be kept there. A `trace` must hear of one
/// that is forgotten after all hooks, and where an overrun can strand one, it can be kept anywhere.
fn ages_in_states(storage: &Storage) -> bool {
    !storage.model.options.recorded && would_age_in_states(storage)
}

/// The same, were the machine not recorded.
fn would_age_in_states(Storage { program, model, .. }: &Storage) -> bool {
    !program.has_steps()
        && model[ROOT].hooks_of(HookKind::Trace).next().is_none()
        && program.keepers.len() * model.ids().len() <= MAX_AGEINGS
}

/// The `defer` items whose age is an innermost state's job, each with whether it can keep an input there.
/// One active state has the job: in the item's own region, and elsewhere in the first.
pub fn ageings(storage: &Storage, state: StateId) -> Vec<(RuleId, bool)> {
    let (program, model, mut items) = (storage.program, storage.model, Vec::new());
    if !model[state].children.is_empty() || !would_age_in_states(storage) {
        return items;
    }
    for item in program.keepers.iter().filter(|keeper| keeper.needs_age).map(|keeper| keeper.rule) {
        let is_followed = |region: StateId| {
            let regions = &model[model.parent(region)].children;
            region == *regions.iter().find(|it| model.contains(**it, model[item].source)).unwrap_or(&regions[0])
        };
        if model.lineage(state).filter(|outer| model.is_region(*outer)).all(is_followed) {
            items.push((item, program.may_keep_in(item, state)));
        }
    }
    items
}
