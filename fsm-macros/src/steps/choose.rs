//! Choosing a rule: the `match` on the state, and in each state the `match` on the input.

use fsm_compiler::lower::{Contender, Effect, Order, Round, Turn};
use fsm_compiler::model::pattern::Usage;
use fsm_compiler::model::{Cond, Id, Ids, ROOT, RuleId, StateId};
use proc_macro2::{Ident, Punct, Spacing, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::fire::Firing;
use super::tests::{Testing, cond, matches, operand};
use crate::body::{Body, Layers, Visit, is_inline};
use crate::storage::{Slot, Storage};
use crate::tokens::number;

/// What happens once a rule is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It fires on the spot, and the input is a value. If `bound`, the `match` has borrowed the states mutably.
    Fire { bound: bool },
    /// `can` returns.
    Answer,
    /// It is noted, and the next region chooses.
    Note,
}

/// The choosing of one round.
pub struct Choosing<'p> {
    storage: &'p Storage<'p>,
    order: &'p Order,
    round: Round,
    mode: Mode,
    /// Whether a rule that fires on the spot can be stopped, so that the outcome needs a variable.
    can_block: bool,
    pub window: Option<Ids<StateId>>,
}

impl<'p> Choosing<'p> {
    pub fn new(storage: &'p Storage<'p>, round: Round, mode: Mode) -> Self {
        let (program, order) = (storage.program, storage.program.order(round));
        let can_block = round == Round::Input
            && matches!(mode, Mode::Fire { .. })
            && order.rules().any(|rule| program[rule].fires() && !program[rule].tests.is_empty());
        Self { storage, order, round, mode, can_block, window: None }
    }

    /// Every pass, after the variables that they share.
    pub fn write(&self, body: &mut Body<'p>) -> TokenStream {
        let (outcome, locals) = (&self.storage.runtime.outcome, &self.storage.names.locals);
        let (local, chosen) = (&locals.outcome, &locals.chosen);
        let mut code = if self.can_block { quote!(let mut #local = #outcome::Ignored;) } else { TokenStream::new() };
        let turns = self.storage.model.states.ids().flat_map(|state| self.order.turns_in(state));
        code.extend(turns.filter_map(|turn| self.rest_flag(turn)).map(|flag| quote!(let mut #flag = false;)));
        for (index, pass) in self.order.passes().into_iter().enumerate() {
            let pass = body.binding(self.mode == Mode::Fire { bound: true }, &mut |body| self.pass(body, pass));
            code.extend(if self.mode == Mode::Note && index > 0 {
                quote!(if #chosen.count() == 0 { #pass })
            } else {
                pass
            });
        }
        code
    }

    /// The outcome of a step that fired nothing.
    pub fn refusal(&self) -> TokenStream {
        let (outcome, local) = (&self.storage.runtime.outcome, &self.storage.names.locals.outcome);
        if self.can_block { quote!(#local) } else { quote!(#outcome::Ignored) }
    }

    fn pass(&self, body: &mut Body<'p>, pass: usize) -> TokenStream {
        let (storage, model) = (self.storage, self.storage.model);
        let weigh = |state| {
            let rules = self.order.turns_in(state).filter(|turn| turn.pass == pass).flat_map(|turn| &turn.rules);
            let is_copied = |rule: RuleId| !matches!(self.mode, Mode::Fire { .. }) || can_be_copied(storage, rule);
            rules.fold(0_usize, |sum, rule| sum.saturating_add(if is_copied(*rule) { 1 } else { usize::MAX }))
        };
        let around = |body: &mut Body<'p>, chain: &[StateId], mut inside: TokenStream| {
            let (at, turns) = (chain[0], self.order.turns_of(chain.iter().copied()));
            let [before, after] = [true, false].map(|is_before| {
                let turns: Vec<_> =
                    turns.iter().copied().filter(|it| it.pass == pass && it.is_before_inside == is_before).collect();
                self.turns(body, &turns, at)
            });
            if self.mode != Mode::Note {
                return quote!(#before #inside #after);
            }
            let (chosen, label) = (&storage.names.locals.chosen, self.label(at));
            let follows = |turn: &Turn| turn.pass == pass && !turn.is_before_inside;
            if model[at].is_parallel
                && !inside.is_empty()
                && model.lineage(at).any(|it| self.order.turns_in(it).any(follows))
            {
                let count = storage.names.local("before", storage.names.snake(at), 0);
                inside = quote!(let #count = #chosen.count(); #inside if #chosen.count() > #count { break #label; });
            }
            let code = quote!(#before #inside #after);
            if (at == ROOT || model.is_region(at)) && !code.is_empty() { quote!(#label: { #code }) } else { code }
        };
        Visit { window: self.window, ..Visit::new(Layers::Active, &weigh, &around) }.state(body, ROOT)
    }

    /// The label of the block in which the region around a state chooses.
    fn label(&self, state: StateId) -> TokenStream {
        let model = self.storage.model;
        let region = model.lineage(state).find(|state| model.is_region(*state)).unwrap_or(ROOT);
        let (quote, name) =
            (Punct::new('\'', Spacing::Joint), format_ident!("in_{}", self.storage.names.snake(region)));
        quote!(#quote #name)
    }

    fn turns(&self, body: &mut Body<'p>, turns: &[&Turn], at: StateId) -> TokenStream {
        if self.round == Round::Input && !turns.is_empty() {
            return self.match_input(body, &Vec::from_iter(turns.iter().flat_map(|turn| &turn.rules).copied()), at);
        }
        turns.iter().map(|turn| self.try_in_order(body, turn, at)).collect()
    }

    /// The variable that notes that a state rests in this turn, if it may and has a later one.
    fn rest_flag(&self, turn: &Turn) -> Option<Ident> {
        let may_rest = turn.rules.iter().any(|rule| !self.storage.program[*rule].rests_in.is_empty());
        let names = &self.storage.names;
        self.order
            .next_turn(turn)
            .filter(|_| may_rest)
            .map(|_| names.local("rests", names.snake(turn.state), turn.pass))
    }

    /// A turn of rules without patterns, of which the first that holds decides.
    fn try_in_order(&self, body: &mut Body<'p>, turn: &Turn, at: StateId) -> TokenStream {
        let (storage, mut branches) = (self.storage, Vec::new());
        for &rule in &turn.rules {
            let mut code = match self.mode {
                Mode::Fire { bound } => {
                    let (count, fire) = (count_step(body, self.round), Firing { rule, at }.write(body, bound));
                    let allows = &storage.model.source.rules[rule].allows;
                    if allows.is_empty() { quote!(#count #fire) } else { quote!(#count #allows { #fire }) }
                }
                _ => self.leave(body, rule, at, &[]),
            };
            let resting = Cond::All(storage.program[rule].rests_in.iter().copied().map(Cond::In).collect());
            let rests = (!storage.program[rule].rests_in.is_empty()).then(|| cond(storage, &resting));
            if let Some(rests) = &rests {
                let (rests, flag) = (operand(&resting, rests.clone()), self.rest_flag(turn).into_iter());
                code = quote!(if !#rests { #code } #(#flag = true;)*);
            }
            let test = Testing { rests, ..Testing::default() }.write(body, rule);
            branches.push(test.as_ref().map_or_else(|| quote!({ #code }), |test| quote!(if #test { #code })));
            if test.is_none() {
                break;
            }
        }
        let earlier = self.order.turns_in(turn.state).take_while(|other| other.pass < turn.pass);
        earlier
            .filter_map(|other| self.rest_flag(other))
            .fold(quote!(#(#branches)else*), |code, flag| quote!(if !#flag { #code }))
    }

    fn match_input(&self, body: &mut Body<'p>, rules: &[RuleId], at: StateId) -> TokenStream {
        let (storage, program, input) = (self.storage, self.storage.program, &self.storage.names.locals.input);
        let (lineup, mut arms, mut counters) = (program.lineup(rules), Vec::new(), Vec::new());
        let is_yes = |it: &Contender| {
            self.mode == Mode::Answer
                && program[it.rule].fires()
                && program[it.rule].tests.is_empty()
                && self.testing(it.rule).is_some()
        };
        let is_plain_yes = |it: &Contender| is_yes(it) && !self.may_move(it.rule);
        // In `can`, a run of plain rules is one arm.
        for run in lineup.contenders.chunk_by(|a, b| is_plain_yes(a) && is_plain_yes(b)) {
            let covered = run.iter().any(|it| it.may_be_covered).then(|| quote!(#[allow(unreachable_patterns)]));
            let arm = if is_yes(&run[0]) {
                let patterns = run.iter().map(|contender| self.testing(contender.rule));
                quote!(#(#patterns)|* => return true,)
            } else {
                counters.extend(side_counter(storage, run[0].rule, self.mode));
                self.arm(body, &run[0], at)
            };
            let allows = storage.model.allows_of(run.iter().map(|contender| contender.rule));
            arms.push(quote!(#allows #covered #arm));
        }
        let stopped = if self.mode == Mode::Answer { &[][..] } else { &lineup.stopped };
        let last = if stopped.iter().all(|rule| storage.model[*rule].pattern().is_some_and(|it| it.unit.is_some())) {
            let (patterns, block) = (stopped.iter().map(|rule| self.testing(*rule)), self.block());
            let allows = storage.model.allows_of(stopped.iter().copied());
            (!stopped.is_empty())
                .then(|| quote!(#allows #(#patterns)|* => #block,))
                .into_iter()
                .chain([quote!(_ => {})])
                .collect()
        } else {
            let block = self.block_if_any(stopped);
            quote!(_ => { #block })
        };
        quote!(#(let mut #counters = 0;)* match #input { #(#arms)* #last })
    }

    /// The arm of one rule, `ignore` or `defer`.
    fn arm(&self, body: &mut Body<'p>, contender: &Contender, at: StateId) -> TokenStream {
        let (storage, model, rule) = (self.storage, self.storage.model, contender.rule);
        let (Some(pattern), Some(written)) = (model[rule].pattern(), &model.source.rules[rule].pattern) else {
            return TokenStream::new();
        };
        let (fires, input, counter) =
            (storage.program[rule].fires(), self.input_reference(), side_counter(storage, rule, self.mode));
        let is_explained = self.mode != Mode::Answer && fires && storage.program.is_traced();
        let side = counter.as_ref().map(Ident::to_token_stream);
        let mut test = Testing { input: input.clone(), side, rests: None, is_explained }.write(body, rule);
        if let Some(counter) = &counter {
            test = Some(quote!({ #counter += 1; true } && (#test)));
        }
        let (is_guard_here, tests) = (has_inline_guard(storage, rule), test.iter());
        if let (Mode::Fire { bound }, true) = (self.mode, fires) {
            let (pattern, fire) =
                (written.binding(Usage { guard: is_guard_here, firing: true }), Firing { rule, at }.write(body, bound));
            return quote!(#pattern #(if #tests)* => { #fire });
        }
        let (leave, is_by_value) =
            (self.leave(body, rule, at, &contender.stopped), matches!(self.mode, Mode::Fire { .. }));
        if !(pattern.is_read_by_guard && is_guard_here) && counter.is_none() {
            if let Some(pattern) = self.testing(rule) {
                return quote!(#pattern #(if #tests)* => { #leave });
            }
            let matches = matches(written, &input);
            return quote!(#[allow(unreachable_patterns)] _ if #matches #(&& (#tests))* => { #leave });
        }
        // A pattern that binds by value would move the input, if its arm were ever reached. So the
        // guard itself leaves, once it holds.
        let pattern = written.binding(Usage { guard: is_guard_here, firing: false });

        if !is_by_value {
            return quote!(&(#pattern) if (#test) && { #leave } => {});
        }
        quote! {
            _ if 'guard: { match *#input { #pattern if (#test) && { break 'guard true } => {} _ => {} } false } => { #leave }
        }
    }

    /// Leaves the choosing, in every case but that of a rule that fires on the spot.
    fn leave(&self, body: &mut Body<'p>, rule: RuleId, at: StateId, stopped: &[RuleId]) -> TokenStream {
        let (storage, candidate, locals) = (self.storage, &self.storage.program[rule], &self.storage.names.locals);
        let (chosen, input, label) = (&locals.chosen, &locals.input, self.label(at));
        match (&candidate.effect, self.mode) {
            (_, Mode::Answer) => [candidate.fires()].map(|fires| quote!(return #fires)).into_iter().collect(),
            (Effect::Fire(_), _) => {
                let (rules, variant) = (&storage.names.rule_enum, storage.names.rule_variant(rule));
                let side = side_counter(storage, rule, self.mode).into_iter();
                let [first, end] = [candidate.extent.first, candidate.extent.end].map(|state| number(state.index()));
                quote!(#chosen.rule(#rules::#variant #((#side))*, (#first, #end)); break #label)
            }
            (Effect::Keep, Mode::Note) => {
                let item = storage.kept.item(rule);
                quote!(#chosen.defer(#item); break #label)
            }
            (Effect::Keep, _) => {
                let (run, item) = (body.path(Slot::Run), storage.kept.item(rule));
                quote!(return #run.defer(#item, #input))
            }
            (Effect::Ignore, mode) => {
                let (runtime, block, refusal) = (&storage.runtime.root, self.block_if_any(stopped), self.refusal());
                let run = storage.program.is_traced().then(|| body.path(Slot::Run)).into_iter();
                let leave =
                    if mode == Mode::Note { quote!(#chosen.ignore(); break #label) } else { quote!(return #refusal) };
                quote!(#block #(#run.note(#runtime::Why::Ignored);)* #leave)
            }
        }
    }

    fn input_reference(&self) -> TokenStream {
        let input = &self.storage.names.locals.input;
        if matches!(self.mode, Mode::Fire { .. }) { quote!(&#input) } else { quote!(#input) }
    }

    /// A pattern for an arm of the `match` on the input that takes nothing out of it, if there is one.
    fn testing(&self, rule: RuleId) -> Option<TokenStream> {
        let pattern = self.storage.model.source.rules[rule].pattern.as_ref()?;
        match self.mode {
            Mode::Fire { .. } => (!pattern.may_move).then(|| pattern.testing()),
            Mode::Answer | Mode::Note => (!pattern.has_reference).then(|| pattern.testing_a_reference()),
        }
    }

    /// Whether its testing form has names, which must be the same on each side of a `|`.
    fn may_move(&self, rule: RuleId) -> bool {
        self.storage.model.source.rules[rule].pattern.as_ref().is_some_and(|pattern| pattern.may_move)
    }

    /// Notes that a rule's pattern matched in vain.
    fn block(&self) -> TokenStream {
        let (outcome, locals) = (&self.storage.runtime.outcome, &self.storage.names.locals);
        let (chosen, local) = (&locals.chosen, &locals.outcome);
        if self.mode == Mode::Note { quote!(#chosen.block()) } else { quote!(#local = #outcome::Blocked) }
    }

    /// The same, if the input matches one of the `stopped` rules.
    fn block_if_any(&self, stopped: &[RuleId]) -> Option<TokenStream> {
        let (input, block) = (self.input_reference(), self.block());
        let patterns = stopped.iter().filter_map(|rule| self.storage.model.source.rules[*rule].pattern.as_ref());
        let tests = patterns.map(|pattern| matches(pattern, &input));
        let allows = self.storage.model.allows_of(stopped.iter().copied());
        (!stopped.is_empty()).then(|| quote!(#allows #[allow(unreachable_patterns)] if #(#tests)||* { #block; }))
    }
}

/// Whether a rule's firing may be written down more than once.
pub fn can_be_copied(storage: &Storage, rule: RuleId) -> bool {
    storage.model[rule].firing_code().all(|code| storage.model.source.code[code].is_repeatable)
}

fn has_inline_guard(storage: &Storage, rule: RuleId) -> bool {
    storage.model[rule].guard.is_some_and(|guard| is_inline(&storage.model.source.code[guard]))
}

/// A guard may pass for only one side of `Pair(x, _) | Pair(_, x)`. Where the pattern is matched again,
/// for the guard or for the action, this variable counts the sides that have been tried.
pub fn side_counter(storage: &Storage, rule: RuleId, mode: Mode) -> Option<Ident> {
    let pattern = storage.model[rule].pattern().filter(|pattern| pattern.has_sides && pattern.is_read_by_guard);
    let is_matched_again = !has_inline_guard(storage, rule) || (mode == Mode::Note && storage.program[rule].fires());
    pattern.filter(|_| is_matched_again).map(|_| storage.names.local("side_of", &storage.names.rule(rule), 0))
}

/// Each round of `always` rules that fires is a step of settling.
pub fn count_step(body: &mut Body, round: Round) -> Option<TokenStream> {
    let outcome = &body.storage.runtime.outcome;
    (round == Round::Always)
        .then(|| body.path(Slot::Run))
        .map(|run| quote!(if !#run.take_step() { return #outcome::Overrun; }))
}
