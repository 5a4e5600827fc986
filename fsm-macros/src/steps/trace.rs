//! Telling the `trace` hook what happens. A machine without one gets none of this.

use fsm_compiler::lower::Moment;
use fsm_compiler::model::{HookKind, Id, ROOT, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use crate::body::{Body, Helper, HelperKey, hook};
use crate::storage::Storage;
use crate::tokens::{Runtime, none, number, some};

/// The constant `__TRACED_RULES`: the event of each rule, in the order of the chart's.
pub fn traced_rules(storage: &Storage) -> Option<TokenStream> {
    let (model, Runtime { root, hidden, .. }, ids) = (storage.model, storage.runtime, storage.id_type());
    let events = model.rules.ids().map(|id| {
        let source = if model[id].source == ROOT { none() } else { some(&storage.id(model[id].source)) };
        let (text, line) = (model[id].text.whole(), number(model.source.rules[id].head.line()));
        quote!(#hidden::fired(#source, #text, #line))
    });
    let count = number(events.len());
    storage
        .program
        .is_traced()
        .then(|| quote!(const __TRACED_RULES: &'static [#root::Trace<#ids>; #count] = &[#(#events),*];))
}

pub fn tell(body: &mut Body, event: TokenStream) -> TokenStream {
    hook(body, ROOT, HookKind::Trace, Some(event))
}

pub fn report_rule(body: &mut Body, rule: RuleId) -> TokenStream {
    let index = number(rule.index());
    tell(body, quote!(Self::__TRACED_RULES[#index]))
}

pub fn report_state(body: &mut Body, state: StateId, moment: Moment) -> TokenStream {
    let (runtime, ids) = (&body.storage.runtime.root, body.storage.id_type());
    let event = match moment {
        Moment::Enter => quote!(Entered),
        Moment::Exit => quote!(Exited),
        Moment::Pause => quote!(Paused),
        Moment::Resume => quote!(Resumed),
        Moment::Update => return TokenStream::new(),
    };
    let call = body.call(HelperKey::Report(moment), true, Some(body.storage.id(state)), &mut |body| Helper {
        name: format!("trace_{}_of", moment.hook().word()),
        extra: Some(quote!(state: #ids)),
        body: tell(body, quote!(#runtime::Trace::#event(state))),
        ..Helper::default()
    });
    call.map(|call| quote!(#call;)).unwrap_or_default()
}
