//! Writes a candidate's tests as one condition.

use fsm_compiler::lower::{Clock, Locks, Test};
use fsm_compiler::model::pattern::WrittenPattern;
use fsm_compiler::model::{Cond, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::{TokenStreamExt, quote};

use super::clocks::lock_test;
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
    /// `None` if there is no test.
    pub fn write(&self, body: &mut Body, rule: RuleId, tests: &[Test]) -> Option<TokenStream> {
        let (storage, runtime) = (body.storage, &body.storage.runtime.root);
        let each = tests.iter().map(|test| {
            // With whether it may hold a `||`.
            let (code, is_loose, why) = match test {
                Test::Done(asked) | Test::In(asked) => {
                    (cond(storage, asked), matches!(asked, Cond::Any(parts) if parts.len() > 1), quote!(Condition))
                }
                Test::Guard(code) => {
                    let (code, is_loose) = guard(body, rule, *code, &self.input, self.side.as_ref());
                    (code, is_loose, quote!(Guard))
                }
                Test::Unlocked(locks) => {
                    let (rests, unlocked) = (self.rests.iter(), unlocked(body, locks));
                    (quote!(#(#rests ||)* #unlocked), self.rests.is_some(), quote!(Lock))
                }
                Test::Room { owner, .. } if storage.layout.has_flat_stack(*owner) => {
                    let covered = Cond::Any(storage.model.overlays(*owner).map(Cond::In).collect());
                    (cond(storage, &Cond::Not(Box::new(covered))), false, quote!(FullStack))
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

/// Whether a rule can be tested where the field of the machine in which `at` lies is borrowed mutably.
pub fn can_be_bound(storage: &Storage, rule: RuleId, at: StateId) -> bool {
    let (model, layout) = (storage.model, &storage.layout);
    let is_elsewhere = |state: StateId| layout.root_field(state) != layout.root_field(at);
    let asks_elsewhere = |cond: &Cond| cond.states().into_iter().all(is_elsewhere);
    let resting = Cond::All(storage.program[rule].rests_in.iter().copied().map(Cond::In).collect());
    model.cond_in(&resting, at).as_ref().is_none_or(asks_elsewhere)
        && storage.program.tests_in(rule, at).iter().all(|test| match test {
            Test::Done(cond) | Test::In(cond) => asks_elsewhere(cond),
            Test::Guard(_) => true,
            Test::Unlocked(locks) => !locks.elsewhere,
            Test::Room { .. } => layout.root_field(at).is_none(),
        })
}

fn unlocked(body: &mut Body, locks: &Locks) -> TokenStream {
    let storage = body.storage;
    if !locks.elsewhere {
        let each = locks.on_path.iter().map(|state| lock_test(body, Clock::Lock(*state), true));
        return quote!(#(#each)&&*);
    }
    let around = |body: &mut Body, chain: &[StateId], inside: TokenStream| {
        let locked = chain.iter().filter(|state| storage.model[**state].lock.is_some());
        let holds = locked.map(|state| lock_test(body, Clock::Lock(*state), false));
        quote!(#(if #holds { return false; })* #inside)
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

pub fn cond(storage: &Storage, asked: &Cond) -> TokenStream {
    let (parts, symbol) = match asked {
        Cond::In(state) => return storage.is_active(*state),
        Cond::Not(inner) => return [quote!(!), operand(inner, cond(storage, inner))].into_iter().collect(),
        Cond::Any(parts) if parts.is_empty() => return quote!(false),
        Cond::All(parts) if parts.is_empty() => return quote!(true),
        Cond::All(parts) => (parts, quote!(&&)),
        Cond::Any(parts) => (parts, quote!(||)),
    };
    let mut joined = TokenStream::new();
    joined.append_separated(parts.iter().map(|part| operand(part, cond(storage, part))), symbol);
    joined
}

/// A condition, fit to follow a `!` or to stand beside a `&&`.
pub fn operand(cond: &Cond, code: TokenStream) -> TokenStream {
    if matches!(cond, Cond::All(parts) | Cond::Any(parts) if parts.len() > 1) { quote!((#code)) } else { code }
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
