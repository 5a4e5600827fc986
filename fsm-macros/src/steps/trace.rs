//! Telling the `trace` hook what happens. A machine without one gets none of this.

use fsm_compiler::lower::Moment;
use fsm_compiler::model::{HookKind, Id, ROOT, RuleId, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::body::{Body, Helper, HelperKey, hook};
use crate::storage::Storage;
use crate::tokens::{Runtime, none, number, some};

/// A constant for the event of each rule that fires.
pub fn traced_rules(storage: &Storage) -> TokenStream {
    let (model, Runtime { root, hidden, .. }, ids) = (storage.model, storage.runtime, storage.id_type());
    let mut constants = TokenStream::new();
    for rule in model.rules.ids().filter(|rule| storage.program.is_traced() && storage.program[*rule].fires()) {
        let source = if model[rule].source == ROOT { none() } else { some(&storage.id(model[rule].source)) };
        let (name, text) = (event_name(storage, rule), model[rule].text.whole());
        let line = number(model.source.rules[rule].head.line());
        constants.extend([quote!(const #name: #root::Trace<#ids> = #hidden::fired(#source, #text, #line);)]);
    }
    constants
}

fn event_name(storage: &Storage, rule: RuleId) -> Ident {
    storage.names.local("__FIRED", &storage.names.rule(rule).to_uppercase(), rule.index())
}

pub fn tell(body: &mut Body, event: TokenStream) -> TokenStream {
    let nth = body.storage.model[ROOT].hooks_of(HookKind::Trace).next();
    nth.map(|nth| hook(body, ROOT, nth, Some(event))).unwrap_or_default()
}

pub fn report_rule(body: &mut Body, rule: RuleId) -> TokenStream {
    let event = event_name(body.storage, rule);
    tell(body, quote!(Self::#event))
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
