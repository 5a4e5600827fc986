//! Telling the recorder what happens. Without the runtime's `inspect` feature, none of this writes anything.

use fsm_compiler::lower::Round;
use fsm_compiler::model::{BranchId, Id, RuleId, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::storage::Storage;
use crate::tokens::{none, number, some};

/// The path of the runtime's module, if the machine is recorded.
fn module(storage: &Storage) -> Option<TokenStream> {
    let hidden = &storage.runtime.hidden;
    storage.model.options.recorded.then(|| quote!(#hidden::record))
}

fn species(storage: &Storage) -> TokenStream {
    let root = &storage.runtime.root;
    quote!(<Self as #root::Machine>::__species())
}

fn call(storage: &Storage) -> Ident {
    storage.names.local("recorded", "call", 0)
}

/// Passes on what `trace` is told.
pub fn trace(storage: &Storage, event: &TokenStream) -> Option<TokenStream> {
    let species = module(storage).map(|_| species(storage))?;
    Some(quote!(#species.trace(#event);))
}

fn tell(storage: &Storage, event: impl FnOnce() -> TokenStream) -> Option<TokenStream> {
    let (record, species, event) = (module(storage)?, species(storage), event());
    Some(quote!(#species.tell(#record::Event::#event);))
}

pub fn held(storage: &Storage, rule: RuleId, option: Option<BranchId>, why: &TokenStream) -> Option<TokenStream> {
    tell(storage, || {
        let first = storage.model[rule].branches.start.index();
        let option = option.map_or_else(none, |option| some(&number(option.index() - first)));
        let (is_for_input, rule) = (storage.program[rule].round == Round::Input, number(rule.index()));
        quote!(Held { rule: #rule, option: #option, why: #why, is_for_input: #is_for_input })
    })
}

/// For the arm that the `initial match` of a state has picked.
pub fn began(storage: &Storage, state: StateId, arm: usize) -> Option<TokenStream> {
    tell(storage, || {
        let (state, arm) = (state.index().checked_sub(1).map_or_else(none, |it| some(&number(it))), number(arm));
        quote!(Began(#state, #arm))
    })
}

/// The statements before and after those that make a `machine`. The `event` is a variant's name.
pub fn creating(storage: &Storage, event: &TokenStream) -> Option<(TokenStream, TokenStream)> {
    let (record, call) = (module(storage)?, call(storage));
    Some((quote!(let #call = #record::Call::create::<Self>(#record::Event::#event);), quote!(#call.end(&mut machine);)))
}

/// What a method does with a machine that exists.
pub enum Method {
    Handle,
    Update,
    Restart,
    Stop,
}

/// Makes the body of a method one call to the recorder.
pub fn around(storage: &Storage, method: &Method, code: TokenStream) -> TokenStream {
    let Some(record) = module(storage) else { return code };
    let (hidden, locals, call) = (&storage.runtime.hidden, &storage.names.locals, call(storage));
    let (input, dt, result) = (&locals.input, &locals.dt, storage.names.local("recorded", "result", 0));
    let machine = if matches!(method, Method::Stop) { quote!(&mut self) } else { quote!(self) };
    let begin = match method {
        Method::Handle => quote!(input(self, Self::__input_name(&#input), #hidden::debug::Peek(&#input).shown())),
        Method::Update => quote!(update(self, #dt)),
        Method::Restart => quote!(of(self, #record::Event::Restart)),
        Method::Stop => quote!(of(&mut self, #record::Event::Stop)),
    };
    quote! {
        let #call = #record::Call::#begin;
        #[allow(clippy::redundant_closure_call, clippy::let_unit_value)]
        let #result = (|| { #code })();
        #call.end(#machine);
        #result
    }
}
