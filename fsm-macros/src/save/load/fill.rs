//! The chart's own code, as far as a state that is new to a save or has changed needs it: the runtime's tasks.
//!
//! `__work` has each task for which the context may not be needed, and gives up where it is. `__load` has the others.

use fsm_compiler::lower::{Duty, Moment};
use fsm_compiler::model::{Amount, CodeId, Initial, Query, StateId, Value, Variable};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::draft::Draft;
use crate::body::{Body, default, pick_start, start_arm, start_value};
use crate::save::fields::Reading;
use crate::save::tables::{numbered, position};
use crate::steps::{computed_time, duty, lent_context, record};
use crate::storage::Slot;
use crate::tokens::{none, number, option_of, some, turbofish};

/// `__work` and `__load`. Adds the functions that they call.
pub fn methods(draft: &Draft, functions: &mut TokenStream) -> (TokenStream, TokenStream) {
    let (storage, save, ty, [name, plan, at]) = (draft.storage, &draft.save, &draft.ty, &draft.variables);
    let (task, done, unit) = (storage.names.local("the", "task", 0), some(&quote!(())), option_of(&quote!(())));
    let mut arms = |has_context: bool| {
        let (mut filling, mut arms) = (Filling { draft, has_context, body: draft.helpers.function(true) }, Vec::new());
        storage.model.states.ids().for_each(|state| arms.append(&mut filling.arms(state, functions)));
        (arms, filling.body)
    };
    let ((without, _), (with, mut body)) = (arms(false), arms(true));
    let work = quote! {
        fn __work(#name: &mut #ty, #plan: &mut #save::Plan, #at: #save::At, #task: #save::Task) -> #unit {
            match (#plan.state(#at), #task) { #(#without)* _ => #done }
        }
    };

    let (hidden, run, run_type) =
        (&storage.runtime.hidden, storage.names.slot(Slot::Run), storage.slot_type(Slot::Run));
    let settles = storage.program.is_traced() || storage.program.settles();
    let new_run = (settles || body.uses(Slot::Run)).then(|| quote!(let mut #run = <#run_type>::NEW;));
    let settle =
        settles.then(|| lent_context(&mut body)).map(|context| quote!(#hidden::started(&mut machine, #context #run);));
    let (context, loadable) =
        (body.context_parameter().unwrap_or(quote!(_: &mut ())), quote!(<Self as #save::Loadable>));
    let (result, machine) = (option_of(&quote!(Self)), some(&quote!(machine)));
    let (begin, end) = record::creating(storage, &quote!(Load)).unzip();
    let load = quote! {
        fn __load(#name: &mut #ty, #plan: &mut #save::Plan, #context) -> #result {
            #begin
            #new_run
            #plan.fill(&mut |#plan, #at, #task| match (#plan.state(#at), #task) {
                #(#with)*
                _ => #loadable::__work(#name, #plan, #at, #task),
            }).ok()?;
            let mut machine = #loadable::__build(#name, #plan)?;
            #settle #end
            #machine
        }
    };
    (work, load)
}

struct Filling<'d, 'p> {
    draft: &'d Draft<'p>,
    has_context: bool,
    body: Body<'p>,
}

impl Filling<'_, '_> {
    fn needs_context(&self, mut pieces: impl Iterator<Item = CodeId>) -> bool {
        let code = &self.draft.storage.model.source.code;
        pieces.any(|piece| code[piece].loans.iter().any(|loan| loan.variable == Variable::Context))
    }

    fn lacks_context_for(&self, code: CodeId) -> bool {
        !self.has_context && self.needs_context([code].into_iter())
    }

    /// Whether a task with this code belongs here.
    fn wants(&self, pieces: impl Iterator<Item = CodeId>) -> bool {
        !self.has_context || self.needs_context(pieces)
    }

    fn arms(&mut self, state: StateId, functions: &mut TokenStream) -> Vec<TokenStream> {
        let (Draft { storage, save, variables: [_, plan, at], .. }, mut tasks) = (self.draft, Vec::new());
        let (model, done) = (storage.model, some(&quote!(())));
        if model[state].has_data() && self.wants(model[state].fields.filter_map(|field| model[field].default)) {
            tasks.push((quote!(Data), self.data(state, functions)));
        }
        let is_hook = |it: &&Duty| matches!(it, Duty::Report | Duty::Hook(_) | Duty::Raise(_));
        let hooks = Vec::from_iter(storage.program.routine(state, Moment::Enter).iter().filter(is_hook));
        if self.has_context && !hooks.is_empty() {
            let code =
                self.bound(&mut |it| hooks.iter().map(|each| duty(&mut it.body, state, Moment::Enter, each)).collect());
            tasks.push((quote!(Enter), quote!(#code #done)));
        }
        for (nth, clock) in model.clocks(state).into_iter().enumerate() {
            let (Some(Amount::Computed(code)), nth) = (model.clock(clock).1.map(|it| it.amount), number(nth)) else {
                continue;
            };
            if self.lacks_context_for(code) {
                tasks.push((quote!(Time(#nth)), none()));
            } else if self.wants([code].into_iter()) {
                let code = self.bound(&mut |it| {
                    let (time, ty) = (computed_time(&mut it.body, clock, code), storage.time_type());
                    quote!(let time: #ty = #time; #plan.set_time(#at, #nth, time); #done)
                });
                tasks.push((quote!(Time(#nth)), code));
            }
        }
        if let Some(initial) =
            model[state].initial.as_ref().filter(|it| it.code().next().is_some() && self.wants(it.code()))
        {
            tasks.push((quote!(Start), self.bound(&mut |it| it.start(state, initial))));
        }
        let state = numbered(state);
        tasks.into_iter().map(|(task, code)| quote!((#state, #save::Task::#task) => { #code })).collect()
    }

    /// Writes some code, after the `let`s for the data and the answers that it uses.
    fn bound(&mut self, write: &mut dyn FnMut(&mut Self) -> TokenStream) -> TokenStream {
        let (draft, storage, [_, plan, at]) = (self.draft, self.draft.storage, &self.draft.variables);
        let mut inner = Self { body: draft.helpers.function(true), ..*self };
        inner.body.owned.extend([Slot::Answers, Slot::Run]);
        let (code, mut lets, none) = (write(&mut inner), TokenStream::new(), none());
        for slot in inner.body.used() {
            let name = storage.names.slot(slot);
            match slot {
                Slot::Data(state) => {
                    let (lane, whole, state) = (draft.lane(state), draft.whole(state), numbered(state));
                    lets.extend(
                        quote!(let #whole(#name) = #lane.get(#plan.copy_of(#at, #state))? else { return #none };),
                    );
                }
                Slot::Answers => {
                    let (ty, fields) = (storage.slot_type(slot), self.answers());
                    lets.extend(quote!(let mut #name = #ty { #fields };));
                }
                _ => _ = self.body.path(slot),
            }
        }
        quote!(#lets #code)
    }

    fn answers(&self) -> TokenStream {
        let (answers, plan) = (&self.draft.storage.model.source.names.answers, &self.draft.variables[1]);
        let each = answers.iter().map(|(query, field)| match (query, numbered(query.state())) {
            (Query::Is(_), state) => quote!(#field: #plan.is_active(#state),),
            (Query::TimeIn(_), state) => quote!(#field: #plan.time_in(#state),),
            (Query::CooldownLeft(_), state) => quote!(#field: #plan.cooldown_left(#state),),
        });
        each.collect()
    }

    /// Calls a function that makes a state's data whole.
    fn data(&mut self, state: StateId, functions: &mut TokenStream) -> TokenStream {
        let (draft, storage, save, [name, plan, at]) =
            (self.draft, self.draft.storage, &self.draft.save, &self.draft.variables);
        let (model, reading, none) = (storage.model, Reading::new(storage.model, state), none());
        let code = self.bound(&mut |it| {
            let fields =
                reading.fields.iter().zip(draft.loose_fields(state)).enumerate().map(|(nth, (field, place))| {
                    let of_chart = match model[field.id].default {
                        Some(code) if !it.lacks_context_for(code) => default(&mut it.body, field.id),
                        _ => None,
                    };
                    let (of_chart, nth) = (of_chart.unwrap_or(quote!(return #none)), number(nth));
                    let of_serde = field.default.iter().filter(|_| !reading.is_whole);
                    let (ident, saved) = (&model.source.fields[field.id].ident, some(&place));
                    quote!(#ident: match #place.take() {
                        #saved => #place,
                        #(#none if #plan.has_field(#at, #nth) => #of_serde(),)*
                        #none => #of_chart,
                    })
                });
            let (ty, arguments) =
                (&model.source.names.states[state].data_type, turbofish(storage.arguments(Slot::Data(state))));
            let (loosen, lane, whole) =
                (draft.loosen(state, &quote!(#plan.copy(#at)), None), draft.lane(state), draft.whole(state));
            quote!(#loosen let data = #ty #arguments { #(#fields),* }; #lane.put(#plan.copy(#at), #whole(data)))
        });
        let function = draft.helpers.name(&format!("fill_{}", storage.names.snake(state)));
        let (generics, context, lent) = match self.has_context {
            true => (storage.generics(), storage.context_parameter(true, true), self.body.context_argument()),
            false => Default::default(),
        };
        let (ty, unit) = (&draft.ty, option_of(&quote!(())));
        functions.extend(quote! {
            #[inline(never)]
            fn #function #generics(#name: &mut #ty, #plan: &#save::Plan, #at: #save::At, #context) -> #unit { #code }
        });
        quote!(Self::#function(#name, #plan, #at, #lent))
    }

    /// Runs a state's `initial`.
    fn start(&mut self, state: StateId, initial: &Initial) -> TokenStream {
        let (storage, [_, plan, at], done) = (self.draft.storage, &self.draft.variables, some(&quote!(())));
        if initial.scrutinee.is_none() {
            let values = initial.arms.iter().flat_map(|arm| &arm.values).map(|&value| {
                let code = (!self.lacks_context_for(value.code)).then(|| start_value(&mut self.body, value));
                self.give(value, code)
            });
            return quote!(#(#values)* #done);
        } else if initial.code().any(|code| self.lacks_context_for(code)) {
            return none();
        }
        let picked = pick_start(&mut self.body, state);
        let arms = initial.arms.iter().enumerate().map(|(nth, arm)| {
            let name = |at| storage.names.local("given", "value", at).into_token_stream();
            let names = Vec::from_iter((0..arm.values.len()).map(name));
            let (pattern, targets) =
                (start_arm(storage, state, nth, &names), arm.targets.iter().copied().map(numbered));
            let values = arm.values.iter().zip(&names).map(|(value, name)| self.give(*value, Some(name.clone())));
            quote!(#pattern => { #plan.follow_arm(#at, &[#(#targets),*])?; #(#values)* })
        });
        quote!(match #picked { #(#arms)* } #done)
    }

    /// Hands a value of an `initial` to its field, if that state starts by it. With no `code`, gives up then.
    fn give(&self, value: Value, code: Option<TokenStream>) -> TokenStream {
        let (draft, model, [_, plan, at], none) = (self.draft, self.draft.storage.model, &self.draft.variables, none());
        let (state, ty) = (model[value.field].state, &model.source.fields[value.field].ty);
        let (loosen, place) =
            (draft.loosen(state, &quote!(copy), None), &draft.loose_fields(state)[position(model, value.field)]);
        let code = code
            .map_or(quote!(return #none;), |code| quote!(let value: #ty = #code; #loosen #place.get_or_insert(value);));
        let (state, copy) = (numbered(state), some(&quote!(copy)));
        quote!(if let #copy = #plan.taker(#at, #state) { #code })
    }
}
