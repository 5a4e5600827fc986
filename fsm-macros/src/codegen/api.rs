//! The methods that drive a machine.

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;
use super::emitter::{Emitter, Frame};
use super::enter::{Entered, Way};
use super::layout::Slot;
use crate::model::{Below, ROOT, Round};
use crate::syntax::HookKind;

impl Plan<'_> {
    pub fn generics(&self) -> Option<&TokenStream> {
        self.context.as_ref().map(|context| &context.elided.generics)
    }

    /// With its comma; nothing for a machine without a context.
    pub fn context_parameter(&self, mutable: bool) -> Option<TokenStream> {
        let (ty, mutable) = (&self.context.as_ref()?.elided.ty, mutable.then(|| quote!(mut)));
        let name = self.names.slot(Slot::Context);
        Some(quote!(#name: &#mutable #ty,))
    }

    pub fn context_argument(&self) -> Option<TokenStream> {
        self.context.as_ref().map(|_| self.names.slot(Slot::Context)).map(|name| quote!(#name,))
    }

    /// The context as the runtime takes it, which is `()` if there is none.
    fn runtime_context(&self) -> TokenStream {
        self.context_argument().unwrap_or_else(|| quote!(&mut (),))
    }

    pub fn run_parameter(&self) -> TokenStream {
        let (name, ty) = (self.names.slot(Slot::Run), self.slot_type(Slot::Run));
        quote!(#name: &mut #ty)
    }

    /// It is `mut` if a pattern has a `ref mut`.
    pub fn input_parameter(&self) -> TokenStream {
        let is_changed = self
            .model
            .rules
            .iter()
            .filter_map(|rule| rule.pattern())
            .any(|pattern| pattern.decl.text.contains("ref mut"));
        let mutable = is_changed.then(|| quote!(mut));
        let name = &self.names.locals.input;
        let ty = &self.names.input_type;
        quote!(#mutable #name: #ty)
    }

    /// Whether `start` exists: it needs a default for each of the machine's own fields.
    pub fn can_start_alone(&self) -> bool {
        self.model[ROOT].fields.iter().all(|field| field.default.is_some())
    }

    /// Whether an update can do anything.
    fn has_updates(&self) -> bool {
        let has_hook = self.model.states.iter().any(|state| state.hook(HookKind::Update).is_some());
        self.driven || has_hook || self.has_clocks() || self.has_rules(Round::Update)
    }

    fn new_run(&self) -> TokenStream {
        let (name, ty) = (self.names.slot(Slot::Run), self.slot_type(Slot::Run));
        quote!(let mut #name = <#ty>::default();)
    }
}

impl Emitter<'_> {
    pub fn methods(&mut self) -> TokenStream {
        let plan = self.plan;
        let vis = plan.vis;
        let hidden = &plan.hidden;
        let outcome = &plan.outcome;
        let locals = &plan.names.locals;
        let generics = plan.generics();
        let context = plan.context_parameter(true);
        let shared_context = plan.context_parameter(false);
        let input = &locals.input;
        let dt = &locals.dt;
        let inputs = &plan.names.input_type;
        let time = plan.time_type();
        let lent = plan.runtime_context();
        let handle = self.table_handle().unwrap_or_else(|| {
            let body = if plan.settles {
                quote!(#hidden::handle(self, #input, #lent))
            } else {
                self.function(Frame::METHOD, Self::input_round).0
            };
            plan.handle_method(body)
        });
        let update = if plan.driven {
            quote!(#hidden::update(self, #dt, #lent))
        } else {
            self.function(Frame::METHOD, Self::plain_update).0
        };
        let inline = plan.has_updates().then(|| quote!(#[inline]));
        let traced_rules = plan.traced_rules();
        let chooser = self.chooser();
        let starts = self.start_methods();
        let stops = self.stop_methods();
        let can = self.function(Frame::QUERY, Self::answer).0;
        let queries = self.queries();
        let defers = plan.defer_table();
        quote! {
            #handle
            #chooser
            /// Moves time on by `dt`.
            #inline
            #vis fn update #generics(&mut self, #dt: #time, #context) -> #outcome { #update }
            #starts
            #stops
            /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
            #vis fn can #generics(&self, #input: &#inputs, #shared_context) -> bool { #can }
            #queries
            #defers
            #traced_rules
        }
    }

    /// An update with no timers to cut it into slices, and nothing to settle.
    fn plain_update(&mut self) -> TokenStream {
        let advance = self.advance(false);
        let poll = self.round(Round::Update);
        let outcome = &self.plan.outcome;

        let unless_finished = (self.plan.has_updates() && self.plan.model.done(ROOT).is_some())
            .then(|| quote!(if self.is_finished() { return #outcome::Ignored; }));
        quote!(#unless_finished #advance #poll)
    }

    /// Enters the machine, whose own data is there. The parts are all its other fields.
    fn enter_machine(&mut self) -> Entered {
        let plan = self.plan;
        let mut entered = self.enter_with_data(ROOT, Way::Planned(&Below::Usual), &[]);
        let blank = plan.layout.fields(ROOT).iter().filter(|slot| matches!(slot, Slot::Memory(_) | Slot::Kept));
        entered.parts.extend(blank.map(|slot| (*slot, plan.empty_value(*slot))));
        entered.code = plan.settles.then(|| plan.new_run()).into_iter().chain([entered.code]).collect();
        entered
    }

    fn start_methods(&mut self) -> TokenStream {
        let plan = self.plan;
        let vis = plan.vis;
        let hidden = &plan.hidden;
        let data = Slot::Data(ROOT);
        let generics = plan.generics();
        let context = plan.context_parameter(true);
        let has_data = !plan.model[ROOT].fields.is_empty();
        let frame = Frame { owned: [data, Slot::Run].into(), ..Frame::HELPER };
        let (Entered { code, mut parts }, _) = self.function(frame.clone(), Self::enter_machine);
        parts.extend(has_data.then(|| (data, quote::ToTokens::to_token_stream(plan.names.slot(data)))));
        let fields = self.struct_fields(&parts);
        let lent = plan.runtime_context();
        let run = plan.names.slot(Slot::Run);
        let body = match plan.settles {
            true => quote!(#code let mut machine = Self #fields; #hidden::started(&mut machine, #lent #run); machine),
            false => quote!(#code Self #fields),
        };
        let start = |body| {
            quote! {
                /// Enters the first states, and settles.
                #vis fn start #generics(#context) -> Self { #body }
            }
        };
        if !has_data {
            return start(body);
        }
        let name = plan.names.slot(data);
        let ty = plan.names.data_type(ROOT);
        let argument = plan.context_argument();
        let defaults = plan.can_start_alone().then(|| self.function(frame, |emitter| emitter.new_data(ROOT, &[])).0);
        let start = defaults.map(|defaults| start(quote!(Self::start_with(#defaults, #argument))));
        quote! {
            #start
            /// Starts with the machine's own data given.
            #vis fn start_with #generics(mut #name: #ty, #context) -> Self { #body }
        }
    }

    fn stop_methods(&mut self) -> TokenStream {
        let (plan, vis, hidden) = (self.plan, self.plan.vis, &self.plan.hidden);
        let generics = plan.generics();
        let context = plan.context_parameter(true);
        let argument = plan.context_argument();
        let frame = Frame { owned: [Slot::Run].into(), ..Frame::METHOD };
        let (exits, used) = self.function(frame.clone(), |emitter| [emitter.exit_inside(ROOT), emitter.exit(ROOT)]);
        // What the exit hooks raise has nowhere to go.
        let run = used.contains(&Slot::Run).then(|| plan.new_run());
        let lent = plan.runtime_context();
        let forget =
            |machine| (plan.traced && !plan.defers.is_empty()).then(|| quote!(#hidden::stopped(#machine, #lent);));
        let (forget_owned, forget) = (forget(quote!(&mut self)), forget(quote!(self)));
        let start = if plan.model[ROOT].fields.is_empty() {
            quote!(*self = Self::start(#argument);)
        } else {
            let run = plan.names.slot(Slot::Run);
            let settle = plan.settles.then(|| quote!(#hidden::started(self, #lent #run);));
            let enter = |emitter: &mut Self| {
                let Entered { code, parts } = emitter.enter_machine();
                let store = emitter.store(parts);
                quote!(#code #store #settle)
            };
            self.function(frame, enter).0
        };
        quote! {
            /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
            #vis fn stop #generics(mut self, #context) { #run #(#exits)* #forget_owned }
            /// Stops and starts in place. Only the machine's own data is kept.
            #vis fn restart #generics(&mut self, #context) { #run #(#exits)* #forget #start }
        }
    }
}

impl Plan<'_> {
    pub fn handle_method(&self, body: TokenStream) -> TokenStream {
        let vis = self.vis;
        let generics = self.generics();
        let input = self.input_parameter();
        let context = self.context_parameter(true);
        let outcome = &self.outcome;
        quote! {
            /// Takes an input, and settles.
            #[inline]
            #vis fn handle #generics(&mut self, #input, #context) -> #outcome { #body }
        }
    }
}
