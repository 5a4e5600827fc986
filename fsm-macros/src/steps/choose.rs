//! Choosing a rule: the `match` on the state, and in each state the `match` on the input.

use std::cell::Cell;

use fsm_compiler::lower::{Contender, Effect, Order, Round, Turn};
use fsm_compiler::model::pattern::Usage;
use fsm_compiler::model::{Id, Ids, ROOT, RuleId, StateId, Table};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::contest::{Contest, label, lane, only_if_heard, side_counter};
use super::findings;
use super::pick::Picking;
use super::round::{Inputs, count_step};
use super::tests::{Testing, holds_unmoved, matches};
use crate::body::{Body, Layers, Visit, is_tested_inline};
use crate::storage::{Slot, Storage, can_be_copied, pieces_of};
use crate::tokens::number;

/// What happens once a rule is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It fires, and the input is a value. If `bound`, the `match` has borrowed the states mutably.
    Fire { bound: bool },
    /// `can` returns.
    Answer,
}

/// The choosing of one round.
pub struct Choosing<'p> {
    storage: &'p Storage<'p>,
    order: &'p Order,
    pub round: Round,
    mode: Mode,
    pub inputs: Inputs,
    /// Whether a rule can be stopped, so that the outcome needs a variable.
    can_block: bool,
    pub contest: Contest<'p>,
    /// The passes of each walk over the states.
    walks: Vec<Vec<usize>>,
    /// Whether a state has a variable that says that a contested choice inside it hides what follows.
    has_flag: Table<StateId, bool>,
    /// Whether the code of a lane breaks out of it.
    breaks: Table<StateId, Cell<bool>>,
    pub window: Option<Ids<StateId>>,
}

impl<'p> Choosing<'p> {
    pub fn new(storage: &'p Storage<'p>, round: Round, mode: Mode, inputs: Inputs) -> Self {
        let (program, model, order) = (storage.program, storage.model, storage.program.order(round));
        let rules = || order.rules().filter(|rule| inputs.may_reach(storage, *rule));
        let can_block = round == Round::Input
            && mode != Mode::Answer
            && rules().any(|rule| program[rule].fires() && !program[rule].tests.is_empty());
        let walks = match program.walks_once(round) {
            true => vec![order.passes()],
            false => order.passes().into_iter().map(|pass| vec![pass]).collect(),
        };
        let mut has_flag = model.states.filled(false);
        for rule in rules().filter(|rule| program.is_contested[*rule]) {
            let mut follows = walks.len() > 1;
            for state in Vec::from_iter(model.lineage(model[rule].source)).into_iter().rev() {
                follows |= order.turns_in(state).any(|turn| !turn.is_before_inside);
                let is_inside = model[state].is_parallel && state != model[rule].source;
                has_flag[state] |= (is_inside || state == ROOT && walks.len() > 1) && follows;
            }
        }
        let (contest, breaks) = (Contest::new(storage, round, inputs), model.states.filled(Cell::new(false)));
        Self { storage, order, round, mode, inputs, can_block, contest, walks, has_flag, breaks, window: None }
    }

    /// Every pass, after the variables that they share.
    pub fn write(&self, body: &mut Body<'p>) -> TokenStream {
        let (outcome, local) = (&self.storage.runtime.outcome, &self.storage.names.locals.outcome);
        let mut code = if self.can_block { quote!(let mut #local = #outcome::Ignored;) } else { TokenStream::new() };
        for state in self.storage.model.states.ids() {
            let flags = self.order.turns_in(state).filter_map(|turn| self.rest_flag(turn)).chain(self.flag(state));
            code.extend(flags.map(|flag| quote!(let mut #flag = false;)));
        }
        for (index, passes) in self.walks.iter().enumerate() {
            let walk = body.binding(self.mode == Mode::Fire { bound: true }, &mut |body| self.walk(body, passes));
            code.extend(match self.flag(ROOT) {
                Some(chosen) if index > 0 => quote!(if !#chosen { #walk }),
                _ => walk,
            });
        }
        code
    }

    /// The outcome of a step that fired nothing.
    pub fn refusal(&self) -> TokenStream {
        let (outcome, local) = (&self.storage.runtime.outcome, &self.storage.names.locals.outcome);
        if self.can_block { quote!(#local) } else { quote!(#outcome::Ignored) }
    }

    fn walk(&self, body: &mut Body<'p>, passes: &[usize]) -> TokenStream {
        let model = self.storage.model;
        let weigh = |state| {
            let rules = self.order.turns_in(state).filter(|it| passes.contains(&it.pass)).flat_map(|turn| &turn.rules);
            let is_copied = |rule: RuleId| self.mode == Mode::Answer || can_be_copied(model, rule);
            rules.fold(0_usize, |sum, rule| {
                sum.saturating_add(if is_copied(*rule) { pieces_of(model, *rule) } else { usize::MAX })
            })
        };
        let around = |body: &mut Body<'p>, chain: &[StateId], inside: TokenStream| {
            let (at, mut turns) = (chain[0], self.order.turns_of(chain.iter().copied()));
            turns.retain(|turn| passes.contains(&turn.pass));
            let (before, after) =
                turns.split_at(turns.partition_point(|turn| turn.is_before_inside && !inside.is_empty()));
            let (before, after) = (self.turns(body, before, at), self.turns(body, after, at));
            let hidden = self.flag(at).filter(|_| model[at].is_parallel && !inside.is_empty()).map(|chosen| {
                let leave = self.leave_lane(at);
                quote!(if #chosen { #leave; })
            });
            let (code, label) = (quote!(#before #inside #hidden #after), label(self.storage, at));
            let code = if self.breaks[at].take() { quote!(#label: { #code }) } else { code };
            let is_region = model.is_region(at) && self.round == Round::Input && self.mode != Mode::Answer;
            if is_region && !code.is_empty() { only_if_heard(self.storage, at, self.inputs, code) } else { code }
        };
        Visit { window: self.window, ..Visit::new(Layers::Active, &weigh, &around) }.state(body, ROOT)
    }

    fn flag(&self, state: StateId) -> Option<Ident> {
        self.has_flag[state].then(|| self.storage.names.local("chosen_in", self.storage.names.snake(state), 0))
    }

    fn leave_lane(&self, at: StateId) -> TokenStream {
        self.breaks[lane(self.storage.model, at)].set(true);
        let label = label(self.storage, at);
        quote!(break #label)
    }

    /// Whether a rule that fires is only noted at first.
    fn is_noted(&self, rule: RuleId) -> bool {
        self.mode != Mode::Answer && self.storage.program.is_contested[rule] && self.storage.program[rule].fires()
    }

    /// Whether a rule needs no code in `at`, as it fails there. It still gets some in another state.
    fn is_left_out(&self, rule: RuleId, at: StateId) -> bool {
        let (program, source) = (self.storage.program, self.storage.model[rule].source);
        at != source
            && program.fails_in(rule, at)
            && !program.is_traced()
            && self.storage.layout.variants_of(source).iter().any(|variant| !program.fails_in(rule, variant.top()))
    }

    fn turns(&self, body: &mut Body<'p>, turns: &[&Turn], at: StateId) -> TokenStream {
        if self.round == Round::Input {
            let mut rules = Vec::from_iter(turns.iter().flat_map(|turn| &turn.rules).copied());
            rules.retain(|rule| self.inputs.may_reach(self.storage, *rule));
            return if rules.is_empty() { TokenStream::new() } else { self.match_input(body, &rules, at) };
        }
        turns.iter().map(|turn| self.try_in_order(body, turn, at)).collect()
    }

    /// The variable that notes that a state rests in this turn, if it may and has a later one.
    fn rest_flag(&self, turn: &Turn) -> Option<Ident> {
        let may_rest = turn.rules.iter().any(|rule| self.storage.program[*rule].may_rest);
        let names = &self.storage.names;
        self.order
            .next_turn(turn)
            .filter(|_| may_rest)
            .map(|_| names.local("rests", names.snake(turn.state), turn.pass))
    }

    /// A turn of rules without patterns, of which the first that holds decides.
    fn try_in_order(&self, body: &mut Body<'p>, turn: &Turn, at: StateId) -> TokenStream {
        let (storage, mut branches) = (self.storage, Vec::new());
        for &rule in turn.rules.iter().filter(|rule| !self.is_left_out(**rule, at)) {
            let mut code = match self.mode {
                Mode::Fire { bound } if !self.is_noted(rule) => {
                    let (count, fire) =
                        (count_step(body, self.round), Picking { rule, at }.write_and_return(body, bound, self.inputs));
                    let allows = &storage.model.source.rules[rule].allows;
                    if allows.is_empty() { quote!(#count #fire) } else { quote!(#count #allows { #fire }) }
                }
                _ => self.leave(body, rule, at, &[]),
            };
            if let Some(rests) = (Picking { rule, at }).rests(body) {
                let flag = self.rest_flag(turn).into_iter();
                code = quote!(if !#rests { #code } #(#flag = true;)*);
            }
            let test = Testing::new(rule, at).write(body);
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
        let (mut lineup, mut arms, mut counters) = (program.lineup(rules, at), Vec::new(), Vec::new());
        lineup.contenders.retain(|contender| !self.is_left_out(contender.rule, at));
        let is_yes = |it: &Contender| {
            self.mode == Mode::Answer
                && program[it.rule].fires()
                && program.tests_in(it.rule, at).is_empty()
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
                counters.extend(side_counter(storage, run[0].rule, self.is_noted(run[0].rule)));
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
            (storage.program[rule].fires(), self.input_reference(), side_counter(storage, rule, self.is_noted(rule)));

        let side = counter.as_ref().map(Ident::to_token_stream);
        let mut test =
            Testing { rule, at, input: input.clone(), side, is_told: self.mode != Mode::Answer && fires }.write(body);
        if let Some(counter) = &counter {
            test = Some(quote!({ #counter += 1; true } && (#test)));
        } else {
            test = test.map(|test| findings::only_once(body, rule, test));
        }
        let (is_guard_here, tests) = (is_tested_inline(model, rule), test.iter());
        if let (Mode::Fire { bound }, true) = (self.mode, fires && !self.is_noted(rule)) {
            let fire = Picking { rule, at }.write_and_return(body, bound, self.inputs);
            // The names of a `let` may borrow from a payload, which the arm must then not move.
            if findings::has_names(model, rule) && pattern.is_read_by_guard && pattern.moves && !pattern.has_sides {
                let (input, tried) = (
                    storage.names.locals.input.to_token_stream(),
                    written.binding(Usage { guard: true, firing: false }),
                );
                let (pattern, holds) = (written.binding_for_firing_alone(), holds_unmoved(&input, &tried, &test));
                return quote!(#pattern if #holds => { #fire });
            }
            let pattern = written.binding(Usage { guard: is_guard_here, firing: true });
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
        let pattern = written.binding(Usage { guard: is_guard_here, firing: false });
        if !is_by_value {
            return quote!(&(#pattern) if (#test) && { #leave } => {});
        }
        let holds = holds_unmoved(&quote!(*#input), &pattern, &test);
        quote!(_ if #holds => { #leave })
    }

    /// Leaves the choosing, in every case but that of a rule that fires on the spot.
    fn leave(&self, body: &mut Body<'p>, rule: RuleId, at: StateId, stopped: &[RuleId]) -> TokenStream {
        let (storage, candidate) = (self.storage, &self.storage.program[rule]);
        let is_contested = storage.program.is_contested[rule];
        let mut code = TokenStream::new();
        match (&candidate.effect, self.mode) {
            (Effect::Fire, Mode::Answer) => return quote!(return true),
            (_, Mode::Answer) if !is_contested => return quote!(return false),
            (Effect::Keep, _) if !is_contested => {
                let (item, time) = (storage.names.constant(rule), storage.model[rule].time_to_keep());
                let keep = self.inputs.keep(body, &quote!(Self::#item), time.is_none_or(|it| it.fixed().is_some()));
                return quote!(return #keep);
            }
            (Effect::Ignore, Mode::Fire { .. }) => {
                let (runtime, block, refusal) = (&storage.runtime.root, self.block_if_any(stopped), self.refusal());
                let run = storage.program.is_traced().then(|| body.path(Slot::Run)).into_iter();
                let index = number(rule.index());
                code = quote!(#block #(#run.note(#runtime::Why::Ignored, #index);)*);
                if !is_contested {
                    return quote!(#code return #refusal);
                }
            }
            _ => {}
        }
        let note = (self.mode != Mode::Answer).then(|| self.contest.note(rule));
        let outer = storage.model.lineage(storage.model[rule].source).skip(1);
        let (flags, leave) = (outer.filter_map(|state| self.flag(state)), self.leave_lane(at));
        quote!(#code #note #(#flags = true;)* #leave)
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
            Mode::Answer => (!pattern.has_reference).then(|| pattern.testing_a_reference()),
        }
    }

    /// Whether its testing form has names, which must be the same on each side of a `|`.
    fn may_move(&self, rule: RuleId) -> bool {
        self.storage.model.source.rules[rule].pattern.as_ref().is_some_and(|pattern| pattern.may_move)
    }

    /// Notes that a rule's pattern matched in vain.
    fn block(&self) -> TokenStream {
        let (outcome, local) = (&self.storage.runtime.outcome, &self.storage.names.locals.outcome);
        quote!(#local = #outcome::Blocked)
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
