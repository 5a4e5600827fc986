//! Writes a candidate's tests as one condition.

use fsm_compiler::lower::{Clock, Locks, Round, Test};
use fsm_compiler::model::pattern::WrittenPattern;
use fsm_compiler::model::{BranchId, CodeId, Cond, Id, RuleId, StateId, Weight};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::clocks::lock_test;
use super::{findings, record, trace};
use crate::body::{Body, Helper, HelperKey, Layers, Visit, guard, read_inline};
use crate::storage::{Slot, Storage, has_bindings};
use crate::tokens::number;

/// The tests of a rule, and what they can draw on.
pub struct Testing {
    pub rule: RuleId,
    /// The innermost state that is known to be active.
    pub at: StateId,
    /// A reference to the input, and the number of the side of its pattern that is being tried.
    pub input: TokenStream,
    pub side: Option<TokenStream>,
    /// Whether `trace`, if there is one, learns of a test that fails.
    pub is_told: bool,
}

impl Testing {
    /// For a rule without a pattern.
    pub fn new(rule: RuleId, at: StateId) -> Self {
        Self { rule, at, input: TokenStream::new(), side: None, is_told: true }
    }

    /// `None` if there is no test.
    pub fn write(&self, body: &mut Body) -> Option<TokenStream> {
        let (storage, program) = (body.storage, body.storage.program);
        let (tests, is_told) = (program.tests_in(self.rule, self.at), self.is_told && program.is_traced());
        let each = tests.iter().map(|test| {
            let (mut code, mut is_loose) = self.test(body, test, storage.model[self.rule].only_branch());
            let why = why(storage, test);
            if is_told && program[self.rule].round == Round::Input {
                let (run, index) = (body.path(Slot::Run), number(self.rule.index()));
                (code, is_loose) = (quote!(#run.require(#code, #why, #index)), false);
            }
            // Until its state is done, the trigger of an `on done` has not come.
            if is_told && !matches!(test, Test::Done(_)) {
                let explain = storage.model.options.explain.then(|| trace::report_stop(body, self.rule, &why));
                let record = record::held(storage, self.rule, None, &why);
                (code, is_loose) =
                    or_tell((code, is_loose), [record, explain].into_iter().flatten().reduce(|a, b| quote!(#a #b)));
            }
            if is_loose && tests.len() > 1 { quote!((#code)) } else { code }
        });
        (!tests.is_empty()).then(|| quote!(#(#each)&&*))
    }

    /// One test, of the rule or of its `branch`, and whether it may hold a `||`.
    fn test(&self, body: &mut Body, test: &Test, branch: Option<BranchId>) -> (TokenStream, bool) {
        let (storage, model) = (body.storage, body.storage.model);
        let code = match test {
            Test::Done(asked) | Test::In(asked) => {
                return (cond(storage, asked), matches!(asked, Cond::Any(parts) if parts.len() > 1));
            }
            Test::Guard(code) => {
                let (test, is_loose) = match branch.filter(|_| model[self.rule].is_weighed()) {
                    Some(option) => (self.read(body, option, *code, None), false),
                    None => guard(body, self.rule, *code, &self.input, self.side.as_ref()),
                };
                return (findings::holds(body, *code, test), is_loose && model.source.code[*code].bound.is_empty());
            }
            Test::Unlocked(locks) => {
                let (rests, unlocked) =
                    (branch.and_then(|branch| rests(storage, branch, self.at)), unlocked(body, locks));
                return rests.map_or_else(|| (unlocked.clone(), false), |rests| (quote!(#rests || #unlocked), true));
            }
            Test::Cooled(states) => {
                let each = states.iter().map(|state| lock_test(body, Clock::Cooldown(*state), true));
                quote!(#(#each)&&*)
            }
            Test::Room { owner, .. } if storage.layout.has_flat_stack(*owner) => {
                cond(storage, &Cond::Not(Box::new(Cond::Any(model.overlays(*owner).map(Cond::In).collect()))))
            }
            Test::Room { owner, .. } => {
                let stack = body.path(Slot::Stack(*owner));
                quote!(#stack.has_room())
            }
            Test::Open { .. } => {
                let (hidden, weights) = (&storage.runtime.hidden, findings::weights(body, self.rule));
                let each = Vec::from_iter(model[self.rule].branches.map(|option| self.weigh(body, option)));
                findings::with_names(
                    body,
                    model[self.rule].guard,
                    quote!(({ #weights = [#(#each),*]; #hidden::any_open(&#weights) })),
                )
            }
        };
        (code, false)
    }

    /// An option's weight, or zero if one of its tests fails.
    fn weigh(&self, body: &mut Body, option: BranchId) -> TokenStream {
        let (program, model) = (body.storage.program, body.storage.model);
        let tests = program.left_of(&program[option].tests, self.at);
        let each = tests.iter().map(|test| {
            let record = record::held(body.storage, self.rule, Some(option), &why(body.storage, test));
            match or_tell(self.test(body, test, Some(option)), record.filter(|_| self.is_told)) {
                (code, true) if tests.len() > 1 => quote!((#code)),
                (code, _) => code,
            }
        });
        let each = Vec::from_iter(each);
        let weight = match model[option].weight {
            Some(Weight::Computed(code)) => {
                let weight = self.read(body, option, code, Some(quote!(f32)));
                findings::with_names(body, model[option].guard, weight)
            }
            Some(Weight::Fixed(weight)) if weight > 0.0 => Literal::f32_unsuffixed(weight).into_token_stream(),
            _ => quote!(0.0),
        };
        if tests.is_empty() { weight } else { quote!(if #(#each)&&* { #weight } else { 0.0 }) }
    }

    /// An option's weight or, with no type, its guard.
    fn read(&self, body: &mut Body, option: BranchId, id: CodeId, ty: Option<TokenStream>) -> TokenStream {
        let (storage, code) = (body.storage, &body.storage.model.source.code[id]);
        if code.is_repeatable || has_bindings(storage.model, option) {
            // `can` has a copy of an input's tests, which rustc holds to changing nothing.
            let value = read_inline(body, id, ty.as_ref(), storage.program[self.rule].round == Round::Input);
            return quote!((#value));
        }
        let call = body.call(HelperKey::Code(id), false, None, &mut |body| Helper {
            name: format!("{}_of_{}", if ty.is_some() { "weight" } else { "guard" }, storage.names.rule(self.rule)),
            result: Some(ty.clone().unwrap_or_else(|| quote!(bool))),
            body: read_inline(body, id, ty.as_ref(), false),
            ..Helper::default()
        });
        call.unwrap_or_default()
    }
}

fn why(storage: &Storage, test: &Test) -> TokenStream {
    let root = &storage.runtime.root;
    let reason = match test {
        Test::Done(_) | Test::In(_) => quote!(Condition),
        Test::Guard(_) => quote!(Guard),
        Test::Unlocked(_) => quote!(Lock),
        Test::Cooled(_) => quote!(Cooldown),
        Test::Room { .. } => quote!(FullStack),
        Test::Open { .. } => quote!(NoOption),
    };
    quote!(#root::Why::#reason)
}

/// A test, with whether it may hold a `||`, that runs some statements if it fails.
fn or_tell((code, is_loose): (TokenStream, bool), tell: Option<TokenStream>) -> (TokenStream, bool) {
    match tell {
        Some(tell) => (quote!((#code) || { #tell false }), true),
        None => (code, is_loose),
    }
}

/// What remains to be asked, while `at` is active, to know that a branch rests.
fn resting(storage: &Storage, branch: BranchId, at: StateId) -> Cond {
    let all = Cond::All(storage.program[branch].rests_in.iter().copied().map(Cond::In).collect());
    storage.model.cond_in(&all, at).unwrap_or(Cond::All(Vec::new()))
}

/// Whether a branch rests, as one operand. `None` if it cannot.
pub fn rests(storage: &Storage, branch: BranchId, at: StateId) -> Option<TokenStream> {
    let asked = (!storage.program[branch].rests_in.is_empty()).then(|| resting(storage, branch, at))?;
    Some(operand(&asked, cond(storage, &asked)))
}

/// Whether a rule can be tested where the field of the machine in which `at` lies is borrowed mutably.
pub fn can_be_bound(storage: &Storage, rule: RuleId, at: StateId) -> bool {
    let (program, layout) = (storage.program, &storage.layout);
    let is_elsewhere = |state: StateId| layout.root_field(state) != layout.root_field(at);
    let asks_elsewhere = |cond: &Cond| cond.states().into_iter().all(is_elsewhere);
    let of_options = program.courses(rule).flat_map(|course| program.left_of(&course.tests, at));
    storage.model[rule].branches.into_iter().all(|branch| asks_elsewhere(&resting(storage, branch, at)))
        && program.tests_in(rule, at).into_iter().chain(of_options).all(|test| match test {
            Test::Done(cond) | Test::In(cond) => asks_elsewhere(&cond),
            Test::Guard(_) | Test::Cooled(_) | Test::Open { .. } => true,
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
fn operand(cond: &Cond, code: TokenStream) -> TokenStream {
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

/// Whether a pattern matches a `place`, and the `test` then holds. A pattern that binds by value would move
/// something, if its arm were ever reached. So the guard itself leaves, once it holds.
pub fn holds_unmoved(place: &TokenStream, pattern: &TokenStream, test: &Option<TokenStream>) -> TokenStream {
    quote!('guard: { match #place { #pattern if (#test) && { break 'guard true } => {} _ => {} } false })
}
