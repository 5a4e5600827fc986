//! Telling the `trace` hook what happens. A machine without one gets none of this.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::emitter::{Emitter, Frame, Helper};
use super::{Plan, none, number, some};
use crate::model::{ROOT, RuleId, StateId};
use crate::syntax::HookKind;

impl Plan<'_> {
    /// The constant `TRACED_RULES`: the event of each rule, in the order of the chart's.
    pub fn traced_rules(&self) -> Option<TokenStream> {
        let rt = &self.rt;
        let hidden = &self.hidden;
        let ids = &self.names.state_id;
        let count = number(self.model.rules.len());
        let events = self.model.rules.iter().map(|rule| {
            let source = if rule.source == ROOT { none() } else { some(self.id(rule.source)) };
            let (text, line) = (rule.decl.text(), number(rule.decl.head.line()));
            quote!(#hidden::fired(#source, #text, #line))
        });
        self.traced.then(|| quote!(const TRACED_RULES: &'static [#rt::Trace<#ids>; #count] = &[#(#events),*];))
    }
}

impl Emitter<'_> {
    fn trace(&mut self, event: TokenStream) -> TokenStream {
        self.hook(ROOT, HookKind::Trace, Some(event))
    }

    pub fn trace_rule(&mut self, id: RuleId) -> TokenStream {
        let index = number(id);
        if self.plan.traced { self.trace(quote!(Self::TRACED_RULES[#index])) } else { TokenStream::new() }
    }

    /// Tells `trace` of a state's entry, exit, pause or resumption, and then runs the hook for it.
    pub fn announce(&mut self, state: StateId, kind: HookKind) -> TokenStream {
        let (plan, rt, ids) = (self.plan, &self.plan.rt, &self.plan.names.state_id);
        if !plan.traced || state == ROOT {
            return self.hook(state, kind, None);
        }
        let event = match kind {
            HookKind::Enter => quote!(Entered),
            HookKind::Exit => quote!(Exited),
            HookKind::Pause => quote!(Paused),
            _ => quote!(Resumed),
        };
        let tell =
            self.call(&format_ident!("trace_{}_of", kind.word()), Frame::HELPER, Some(plan.id(state)), |emitter| {
                Helper {
                    body: emitter.trace(quote!(#rt::Trace::#event(state))),
                    extra: Some(quote!(state: #ids)),
                    ..Helper::default()
                }
            });
        let (tell, hook) = (tell.into_iter(), self.hook(state, kind, None));
        quote!(#(#tell;)* #hook)
    }

    /// The steps through which the runtime reports inputs that were not taken, and overruns.
    pub fn trace_steps(&mut self) -> Option<TokenStream> {
        let plan = self.plan;
        let rt = &plan.rt;
        let inputs = &plan.names.input_path;
        let variants = &plan.model.inputs.variants;
        let trace = plan.traced.then(|| self.trace(quote!(event)))?;
        let context = plan.trait_context();
        let idents = variants.iter().map(|variant| &variant.ident);
        let names = variants.iter().map(|variant| &variant.name);
        let others = plan.model.inputs.open.then(|| quote!(_ => "an input",));
        Some(quote! {
            const TRACES: bool = true;
            fn input_name(input: &Self::Input) -> &'static str {
                match *input { #(#inputs::#idents { .. } => #names,)* #others }
            }
            fn trace(&mut self, event: #rt::Trace<Self::StateId>, #context) { #trace }
        })
    }
}
