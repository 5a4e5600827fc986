//! Telling the `trace` hook what happens, and the recorder and `fsm-bevy` too. A machine with none gets none of this.

use fsm_compiler::lower::Moment;
use fsm_compiler::model::{BranchId, HookKind, Id, ROOT, RuleId, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::record;
use crate::body::{Body, Helper, HelperKey, hook};
use crate::storage::Storage;
use crate::tokens::{Runtime, none, number, some};

/// A constant for the event of each branch that fires.
pub fn traced_rules(storage: &Storage) -> TokenStream {
    let (model, Runtime { root, hidden, .. }, ids) = (storage.model, storage.runtime, storage.id_type());
    let mut constants = TokenStream::new();
    for rule in model.rules.ids().filter(|_| storage.program.is_traced()) {
        for (nth, branch) in model[rule].branches.enumerate() {
            let (name, about) = (event_name(storage, branch), about(storage, rule, &model.text_of(branch)));
            let nth = model[rule].pick.map_or_else(none, |_| some(&number(nth)));
            constants.extend([quote!(const #name: #root::Trace<#ids> = #hidden::fired(#about, #nth);)]);
        }
    }
    constants
}

/// What every event says of its rule.
fn about(storage: &Storage, rule: RuleId, text: &str) -> TokenStream {
    let source = storage.model[rule].source;
    let source = if source == ROOT { none() } else { some(&storage.id(source)) };
    let (line, index) = (number(storage.model.source.rules[rule].head.line()), number(rule.index()));
    quote!(#source, #text, #line, #index)
}

fn event_name(storage: &Storage, branch: BranchId) -> Ident {
    storage.names.local("__FIRED", &storage.names.rule(storage.model[branch].rule).to_uppercase(), branch.index())
}

pub fn tell(body: &mut Body, event: TokenStream) -> TokenStream {
    record::trace(body.storage, &event).into_iter().chain([tell_hook(body, event)]).collect()
}

fn tell_hook(body: &mut Body, event: TokenStream) -> TokenStream {
    let nth = body.storage.model[ROOT].hooks_of(HookKind::Trace).next();
    nth.map(|nth| hook(body, ROOT, nth, Some(event))).unwrap_or_default()
}

pub fn report_stop(body: &mut Body, rule: RuleId, why: &TokenStream) -> TokenStream {
    let (hidden, about) =
        (&body.storage.runtime.hidden, about(body.storage, rule, &body.storage.model[rule].text.whole()));
    tell_hook(body, quote!(#hidden::held_back(#about, #why)))
}

pub fn report_branch(body: &mut Body, branch: BranchId) -> TokenStream {
    let event = event_name(body.storage, branch);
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
    let (event, bevy) = (quote!(#runtime::Trace::#event(state)), &body.storage.model.options.bevy);
    let noted = bevy.as_ref().map(|bevy| quote!(#bevy::__private::note(#event);));
    let call = body.call(HelperKey::Report(moment), true, Some(body.storage.id(state)), &mut |body| Helper {
        name: format!("trace_{}_of", moment.hook().word()),
        extra: Some(quote!(state: #ids)),
        body: noted.clone().into_iter().chain([tell(body, event.clone())]).collect(),
        ..Helper::default()
    });
    call.map(|call| quote!(#call;)).unwrap_or_default()
}
