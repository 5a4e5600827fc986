//! Firing a rule that has been chosen: its one branch, or a `match` over its branches.

use fsm_compiler::model::{BranchId, CodeId, Pick, RuleId, StateId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::findings;
use super::fire::Firing;
use super::round::Inputs;
use super::tests::rests;
use crate::body::{Body, compute, confined, lend};
use crate::storage::Storage;
use crate::tokens::{braced_at, number};

/// Writes what follows a branch. It is told whether that has changed a state.
pub type Then<'t> = &'t dyn Fn(&mut Body, BranchId, bool) -> TokenStream;

#[derive(Clone, Copy)]
pub struct Picking {
    pub rule: RuleId,
    /// As in a [`Firing`].
    pub at: StateId,
}

impl Picking {
    pub fn write_and_return(self, body: &mut Body, bound: bool, inputs: Inputs) -> TokenStream {
        self.write(body, bound, &|body, _, changes| {
            let outcome = &body.storage.runtime.outcome;
            let result = if changes { inputs.changed(body, &[self.rule]) } else { quote!(#outcome::Handled) };
            quote!(return #result;)
        })
    }

    /// Whether it can fire where `at` and its ancestors are borrowed mutably.
    pub fn can_be_bound(self, storage: &Storage) -> bool {
        storage.model[self.rule].branches.into_iter().all(|branch| Firing { branch, at: self.at }.can_be_bound(storage))
    }

    /// If `at` is `bound`, it and its ancestors are borrowed mutably already.
    pub fn write(self, body: &mut Body, bound: bool, then: Then) -> TokenStream {
        let (rule, outcome) = (&body.storage.model[self.rule], &body.storage.runtime.outcome);
        let found = findings::unpack(body, rule.guard);
        let code = match rule.pick {
            None => rule.branches.map(|branch| self.branch(body, branch, bound, then)).collect(),
            Some(pick) => body.binding(true, &mut |body| match bound {
                true => self.branches(body, pick, bound, then),
                false => body
                    .in_state(self.at, &quote!(#outcome::Ignored), &mut |body| self.branches(body, pick, bound, then)),
            }),
        };
        quote!(#found #code)
    }

    fn branches(self, body: &mut Body, pick: Pick, bound: bool, then: Then) -> TokenStream {
        let (model, hidden) = (body.storage.model, &body.storage.runtime.hidden);
        let lets = lend(body, &model.picking_code(self.rule), false);
        let scrutinee = match pick {
            Pick::Match(code) => confined(&model.source.code[code]),
            Pick::Best => self.winner(body),
            Pick::Random(roll) => {
                let (weights, roll) =
                    (findings::weights(body, self.rule), compute(&model.source.code[roll], &quote!(f32)));
                quote!(#hidden::draw(&#weights, { let roll: f32 = #roll; roll }))
            }
        };
        let lets_go = matches!(pick, Pick::Match(code) if model.source.code[code].must_let_go);
        let (mut arms, mut later_arms) = (TokenStream::new(), TokenStream::new());
        for (nth, branch) in model[self.rule].branches.enumerate() {
            let (written, by_number) = (&model.source.branches[branch], self.place_pattern(body.storage, branch));
            let guard = model[branch]
                .guard
                .filter(|_| written.pattern.is_some())
                .map(|guard| arm_guard(body, guard))
                .into_iter();
            let (found, code) = (findings::unpack(body, model[branch].guard), self.branch(body, branch, bound, then));
            let mut code = quote!(#found #code);
            if lets_go {
                let ((store, bind), nth) = (findings::carry(body, branch).unzip(), number(nth));
                later_arms.extend(quote!(#by_number => { #bind #code }));
                code = quote!(#store #nth);
            }
            let (pattern, block) = (written.pattern.as_ref().unwrap_or(&by_number), braced_at(code, written.end));
            arms.extend(quote!(#pattern #(if #guard)* => #block));
        }
        match lets_go {
            true => quote!(#lets #[allow(unused_mut)] let arm = match #scrutinee { #arms }; match arm { #later_arms }),
            false => quote!(#lets match #scrutinee { #arms }),
        }
    }

    /// The place of the heaviest option.
    fn winner(self, body: &mut Body) -> TokenStream {
        let (hidden, weights) = (&body.storage.runtime.hidden, findings::weights(body, self.rule));
        quote!(#hidden::best(&#weights))
    }

    /// Matches a branch's place among the rule's.
    fn place_pattern(self, storage: &Storage, option: BranchId) -> TokenStream {
        let options = storage.model[self.rule].branches;
        let nth = options.take_while(|other| *other != option).count();
        if nth + 1 == options.len() { quote!(_) } else { number(nth).into_token_stream() }
    }

    /// Whether the rule rests, as one operand, once it has passed its tests. `None` if it cannot.
    pub fn rests(self, body: &mut Body) -> Option<TokenStream> {
        let (storage, rule) = (body.storage, &body.storage.model[self.rule]);
        if !storage.program[self.rule].may_rest {
            return None;
        } else if let Some(branch) = rule.only_branch() {
            return rests(storage, branch, self.at);
        }
        let patterns = rule.branches.map(|option| self.place_pattern(storage, option));
        let tests = rule.branches.map(|option| rests(storage, option, self.at).unwrap_or_else(|| quote!(false)));
        let winner = self.winner(body);
        Some(quote!((match #winner { #(#patterns => #tests,)* })))
    }

    fn branch(self, body: &mut Body, branch: BranchId, bound: bool, then: Then) -> TokenStream {
        let course = &body.storage.program[branch];
        let mut fire = |operations, changes| -> TokenStream {
            [Firing { branch, at: self.at }.write(body, operations, bound), then(body, branch, changes)]
                .into_iter()
                .collect()
        };
        let moves = fire(&course.operations, course.changes());
        let Some(instead) = &course.instead else { return moves };
        let (stays, rests) = (fire(instead, false), rests(body.storage, branch, self.at));
        quote!(if #rests { #stays } else { #moves })
    }
}

fn arm_guard(body: &mut Body, guard: CodeId) -> TokenStream {
    let code = confined(&body.storage.model.source.code[guard]);
    findings::holds(body, guard, code)
}
