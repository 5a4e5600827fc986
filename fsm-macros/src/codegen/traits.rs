//! The impls of the runtime's traits.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::names::{Locals, Names};
use super::{Plan, none, number, option_of, some};
use crate::model::{Options, ROOT, Round};

impl Plan<'_> {
    /// A trait's method has a context even if the machine has none.
    pub fn trait_context(&self) -> TokenStream {
        self.context_parameter(true).unwrap_or_else(|| quote!(_: &mut (),))
    }

    fn drive_impls(&self) -> TokenStream {
        let rt = &self.rt;
        let hidden = &self.hidden;
        let machine = &self.names.machine;
        let inputs = &self.names.input_type;
        let (generics, ty) = self
            .context
            .as_ref()
            .map_or((None, quote!(())), |context| (Some(&context.named.generics), context.named.ty.clone()));
        let [handle, update, can, stop, restart, start] = match self.context {
            Some(_) => ["handle", "update", "can", "stop", "restart", "start"]
                .map(|name| format_ident!("{name}"))
                .map(|name| quote!(Self::#name)),
            None => [
                quote!(|this, input, ()| this.handle(input)),
                quote!(|this, dt, ()| this.update(dt)),
                quote!(|this, input, ()| this.can(input)),
                quote!(|this, ()| this.stop()),
                quote!(|this, ()| this.restart()),
                quote!(|()| Self::start()),
            ],
        };
        let start = self.can_start_alone().then_some(start).into_iter();
        quote! {
            impl #generics #rt::Drive<#ty> for #machine {
                const HANDLE: #hidden::Handle<Self, #ty> = #handle;
                const UPDATE: #hidden::Update<Self, #ty> = #update;
                const CAN: fn(&Self, &#inputs, &#ty) -> bool = #can;
                const STOP: fn(Self, &mut #ty) = #stop;
                const RESTART: fn(&mut Self, &mut #ty) = #restart;
            }
            #(impl #generics #rt::Start<#ty> for #machine { const START: fn(&mut #ty) -> Self = #start; })*
        }
    }

    /// Mixes the innermost states of the machine, or of its outermost regions.
    fn group(&self) -> TokenStream {
        let owners = self.enum_owners().filter(|owner| self.model.is_always_active(*owner));
        let mixed = owners.fold(None, |earlier: Option<TokenStream>, owner| {
            let method = self.names.state_method(owner);
            let count = number(self.innermost(owner).len() | 1);
            Some(match earlier {
                None => quote!(machine.#method() as usize),
                Some(earlier) => quote!(usize::wrapping_mul(#earlier, #count).wrapping_add(machine.#method() as usize)),
            })
        });
        mixed.unwrap_or_else(|| quote!(0))
    }
}

impl Emitter<'_> {
    pub fn trait_impls(&mut self) -> TokenStream {
        let (plan, rt, hidden) = (self.plan, &self.plan.rt, &self.plan.hidden);
        let Names { machine, input_type: inputs, state_id: ids, locals: Locals { see, .. }, .. } = &plan.names;
        let (time, group, drive) = (plan.time_type(), plan.group(), plan.drive_impls());
        let is_finished = plan.model.done(ROOT).map(|_| {
            quote!(
                #[inline]
                fn is_finished(&self) -> bool {
                    Self::is_finished(self)
                }
            )
        });
        let paused = plan.model.states.iter().any(|state| state.stack > 0).then(|| {
            quote! {
                fn paused(&self) -> impl ::core::iter::Iterator<Item = #ids> + ::core::clone::Clone {
                    Self::paused(self)
                }
            }
        });
        let clocks = plan.has_clocks().then(|| self.function(Frame::QUERY, Self::show_clocks).0).map(|body| {
            let inline = plan.eager_inline();
            quote!(#inline fn visit_clocks(&self, mut #see: impl ::core::ops::FnMut(#hidden::Sighting<#ids>)) { #body })
        });
        quote! {
            impl #rt::Machine for #machine {
                type Input = #inputs;
                type StateId = #ids;
                type Time = #time;
                const CHART: &'static #rt::Chart = Self::CHART;
                const IS: fn(&Self, #ids) -> bool = Self::is;
                const GROUP: fn(&Self) -> usize = |machine| #group;
                #is_finished
                #paused
                #clocks
            }
            #drive
        }
    }

    /// The single steps, for a machine that the runtime drives.
    pub fn steps_impl(&mut self) -> Option<TokenStream> {
        let (plan, names, hidden) = (self.plan, &self.plan.names, &self.plan.hidden);
        if !plan.driven {
            return None;
        }
        let (methods, _) =
            self.function(Frame::METHOD, |emitter| [emitter.rule_steps(), emitter.time_steps(), emitter.other_steps()]);
        let machine = &names.machine;
        let lints = plan.lints();
        let generics = plan.generics();
        let ty = plan.slot_type(Slot::Context);
        let queue = number(plan.queue);
        let waits = number(plan.waits());
        let age = plan.age_type();
        let max_steps = plan.model.options.max_steps;
        let max_steps = (max_steps != Options::DEFAULT_MAX_STEPS).then(|| number(max_steps)).into_iter();
        let mark = plan.mark_type();
        let watches = plan.advance_watches().then(|| {
            quote!(
                const ADVANCE_WATCHES: bool = true;
            )
        });
        let retries = plan.retries_kept().then(|| {
            quote!(
                const RETRIES_KEPT: bool = true;
            )
        });
        Some(quote! {
            #lints
            impl #generics #hidden::Steps<#ty, #queue, #waits> for #machine {
                #(#methods)*
                type Age = #age;
                type Mark = #mark;
                #(const MAX_STEPS: u32 = #max_steps;)*
                #retries
                #watches
            }
        })
    }

    fn rule_steps(&mut self) -> TokenStream {
        let (plan, outcome) = (self.plan, &self.plan.outcome);
        let context = plan.trait_context();
        let run = plan.run_parameter();
        let input = plan.input_parameter();
        let steps = [
            (Round::Input, quote!(take_input), quote!(#input,)),
            (Round::Update, quote!(take_update), quote!()),
            (Round::Always, quote!(take_always), quote!()),
        ];
        let steps =
            steps.into_iter().filter(|(round, ..)| plan.has_rules(*round) && (*round != Round::Input || plan.settles));
        let step = |(round, name, input)| {
            let body = if round == Round::Input { self.input_round() } else { self.round(round) };
            let inline = plan.eager_inline();
            quote!(#inline fn #name(&mut self, #input #context #run) -> #outcome { #body })
        };
        steps.map(step).collect()
    }

    fn time_steps(&mut self) -> TokenStream {
        let (plan, outcome, dt) = (self.plan, &self.plan.outcome, &self.plan.names.locals.dt);
        let context = plan.trait_context();
        let run = plan.run_parameter();
        let time = plan.time_type();
        let inline = plan.eager_inline();
        let timers = Some(self.timer_arms()).filter(|arms| !arms.is_empty()).into_iter();
        let advance = Some(self.advance(plan.advance_watches())).filter(|body| !body.is_empty()).into_iter();
        quote! {
            #(#[inline] fn fire_timer(&mut self, timer: usize, #context #run) -> #outcome {
                match timer { #timers _ => #outcome::Ignored }
            })*
            #(#inline fn advance(&mut self, #dt: #time, unless_due: bool, #context) -> bool { #advance true })*
        }
    }

    /// Those for kept inputs and for `trace`.
    fn other_steps(&mut self) -> TokenStream {
        let plan = self.plan;
        let hidden = &plan.hidden;
        let none = none();
        let context = plan.trait_context();
        let mut code = TokenStream::new();
        if !plan.defers.is_empty() {
            let kept = self.path(Slot::Kept);
            let ty = option_of(quote!(#hidden::Shelf<'_, Self::Input, Self::Age, Self::Mark>));
            let time = option_of(plan.time_type());
            let shelf = some(quote!(#kept.shelf(Self::DEFER_ITEMS)));
            let limits = Some(self.limit_arms()).filter(|arms| !arms.is_empty()).into_iter();
            code.extend(quote! {
                #[inline] fn kept(&mut self) -> #ty { #shelf }
                #(fn time_to_keep(&mut self, item: usize, #context) -> #time { match item { #limits _ => #none } })*
            });
        }
        code.extend(self.trace_steps());
        code
    }
}
