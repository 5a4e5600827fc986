//! Writes a candidate's tests as one condition.

use fsm_compiler::lower::{Clock, Locks, Test};
use fsm_compiler::model::pattern::WrittenPattern;
use fsm_compiler::model::{Cond, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::{TokenStreamExt, quote};

use super::clocks::is_over;
use crate::body::{Body, Helper, HelperKey, Layers, Visit, guard};
use crate::storage::{Slot, Storage};

/// What the tests of a rule can draw on.
#[derive(Default)]
pub struct Testing {
    /// A reference to the input, and the number of the side of its pattern that is being tried.
    pub input: TokenStream,
    pub side: Option<TokenStream>,
    /// The condition that the rule rests, in which case locks do not matter.
    pub rests: Option<TokenStream>,
    /// Whether the first test that fails is noted for `trace`.
    pub is_explained: bool,
}

impl Testing {
    /// `None` if the rule has no test.
    pub fn write(&self, body: &mut Body, rule: RuleId) -> Option<TokenStream> {
        let (storage, tests) = (body.storage, &body.storage.program[rule].tests);
        let runtime = &storage.runtime.root;
        let each = tests.iter().map(|test| {
            // With whether it may hold a `||`.
            let (code, is_loose, why) = match test {
                Test::Done(done) => (cond(storage, done), true, quote!(Condition)),
                Test::In(written) => {
                    // In the user's own tokens, from which an editor can go to the states.
                    let (ids, mut names) = (storage.id_type(), storage.model.source.rules[rule].cond_names.iter());
                    let code =
                        cond_with(written, &mut |_| names.next().map(|name| quote!(#ids::#name)).unwrap_or_default());
                    (code, matches!(written, Cond::Any(_)), quote!(Condition))
                }
                Test::Guard(code) => {
                    let (code, is_loose) = guard(body, rule, *code, &self.input, self.side.as_ref());
                    (code, is_loose, quote!(Guard))
                }
                Test::Unlocked(locks) => {
                    let (rests, unlocked) = (self.rests.iter(), unlocked(body, locks));
                    (quote!(#(#rests ||)* #unlocked), self.rests.is_some(), quote!(Lock))
                }
                Test::Room { owner, .. } => {
                    let stack = body.path(Slot::Stack(*owner));
                    (quote!(#stack.has_room()), false, quote!(FullStack))
                }
            };
            if self.is_explained {
                let run = body.path(Slot::Run);
                return quote!(#run.require(#code, #runtime::Why::#why));
            }
            if is_loose && tests.len() > 1 { quote!((#code)) } else { code }
        });
        (!tests.is_empty()).then(|| quote!(#(#each)&&*))
    }
}

fn unlocked(body: &mut Body, locks: &Locks) -> TokenStream {
    let storage = body.storage;
    if !locks.elsewhere {
        let each = locks.on_path.iter().map(|state| is_over(body, Clock::Lock(*state)));
        return quote!(#(#each)&&*);
    }
    let around = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let is_over = storage.model[chain[0]].lock.iter().map(|_| is_over(body, Clock::Lock(chain[0])));
        quote!(#(if !#is_over { return false; })* #inside)
    };
    let each = locks.scopes.iter().filter_map(|&scope| {
        body.call(HelperKey::Unlocked(scope), false, None, &mut |body| {
            let tests = Visit::new(Layers::Active, &|_| 0, &around).inside(body, scope);
            Helper {
                name: format!("no_lock_inside_{}", storage.names.snake(scope)),
                result: Some(quote!(bool)),
                body: if tests.is_empty() { tests } else { quote!(#tests true) },
                ..Helper::default()
            }
        })
    });
    quote!(#(#each)&&*)
}

pub fn cond(storage: &Storage, cond: &Cond) -> TokenStream {
    cond_with(cond, &mut |state| storage.id(state))
}

/// A condition, fit to follow a `!` or to stand beside a `&&`.
pub fn operand(cond: &Cond, code: TokenStream) -> TokenStream {
    if matches!(cond, Cond::All(parts) | Cond::Any(parts) if parts.len() > 1) { quote!((#code)) } else { code }
}

/// `id` is asked for each state in written order.
fn cond_with(cond: &Cond, id: &mut dyn FnMut(StateId) -> TokenStream) -> TokenStream {
    let (parts, symbol) = match cond {
        Cond::In(state) => {
            let id = id(*state);
            return quote!(self.is(#id));
        }
        Cond::Not(inner) => return [quote!(!), operand(inner, cond_with(inner, id))].into_iter().collect(),
        Cond::Any(parts) if parts.is_empty() => return quote!(false),
        Cond::All(parts) => (parts, quote!(&&)),
        Cond::Any(parts) => (parts, quote!(||)),
    };
    let mut joined = TokenStream::new();
    joined.append_separated(parts.iter().map(|part| operand(part, cond_with(part, id))), symbol);
    joined
}

/// Whether a pattern matches what `input` refers to.
pub fn matches(written: &WrittenPattern, input: &TokenStream) -> TokenStream {
    if !written.has_reference {
        let pattern = written.testing_a_reference();
        return quote!(::core::matches!(#input, #pattern));
    }
    // The guard leaves before a name could move anything.
    let pattern = written.testing();
    quote!(('matches: { match *#input { #pattern if { break 'matches true } => {} _ => {} } false }))
}
