//! Each move as a relation between points.

use super::layout::{OVERRUN, SETTLED};
use super::moves::{Always, Cause};
use super::set::Set;
use super::world::{Setting, World};
use crate::check::explore::alphabet::LetterId;
use crate::check::explore::search::Overruns;
use crate::check::explore::story::{Deed, Event};

pub struct Move<'s> {
    pub cause: Cause,
    /// Whether it can change several regions at once.
    pub is_wide: bool,
    pub relation: Set<'s>,
    /// The part of it that a game can count on.
    pub sure: Set<'s>,
    /// The part that it can, if some input of that letter gets past all the cases that it may match.
    pub doubt: Option<(LetterId, Set<'s>)>,
    /// The part in which a choice stands for detail that is left out.
    pub arbitrary: Set<'s>,
    /// For each claim, the points from which it can break that, as a `never from`.
    pub crosses: Vec<Set<'s>>,
}

pub struct System<'s> {
    /// For asking about any point.
    pub point: World<'s>,
    pub always: Always<'s>,
    pub start: Set<'s>,
    pub calls: Vec<Move<'s>>,
    pub settlings: Vec<Move<'s>>,
    /// All of those together.
    pub settling: Set<'s>,
    /// A short cut through them, which spares a search from counting the kept inputs down.
    pub expiring: Set<'s>,
    pub settled: Set<'s>,
    pub at_rest: Set<'s>,
    /// The points at which a payload that is fixed already decides, and the tokens do not show how.
    pub blind: Set<'s>,
    /// Those at which detail decides that may not be known.
    pub arbitrary: Set<'s>,
    /// Those at which the count of steps has ended before the machine's limit, and those at which the queue has spilled.
    pub uncounted: Set<'s>,
    pub spilled: Set<'s>,
    /// Those of which a history has been made up.
    pub made_up: Set<'s>,
    /// All of which some detail is left out.
    pub vague: Set<'s>,
}

impl<'s> System<'s> {
    pub fn new(at: Setting<'s>) -> Self {
        let (point, none) = (at.any_point(), at.none);
        let last = at.detail.steps.filter(|last| *last < at.model.options.max_steps);
        let uncounted = last.map_or(none, |last| point.is(at.layout.steps, last));
        let (spilled, made_up) = (point.is_set(at.layout.spilled), point.is_set(at.layout.made_up));
        let mut system = Self {
            always: at.any_point().always(),
            settled: point.is(at.layout.phase, SETTLED),
            at_rest: point.is(at.layout.phase, SETTLED) | point.is(at.layout.phase, OVERRUN),
            uncounted,
            spilled,
            made_up,
            vague: point.has_unknown_order() | uncounted | spilled | made_up,
            point,
            start: none,
            calls: Vec::new(),
            settlings: Vec::new(),
            settling: none,
            expiring: none,
            blind: none,
            arbitrary: none,
        };
        system.start = none.constant(true).after(system.add(Cause::Start, at.world(|_| none)).relation);
        [system.calls, system.settlings] = [at.calls(), at.settlings()].map(|causes| {
            let moves =
                causes.into_iter().take_while(|_| !none.is_spoilt()).map(|cause| system.add(cause, at.any_point()));
            moves.filter(|it| !it.relation.is_empty()).collect()
        });
        system.settling = none.or_any(system.settlings.iter().map(|it| it.relation));
        if !at.layout.items.is_empty() {
            system.expiring = system.add(Cause::ExpireAll, at.any_point()).relation;
        }
        system
    }

    fn add(&mut self, cause: Cause, mut world: World<'s>) -> Move<'s> {
        let (is_possible, at) = (world.make(cause, self.always), world.at);
        let is_wide = world
            .deeds
            .iter()
            .any(|(_, deed)| matches!(deed, Deed::Fires(it) if at.chooser.program.is_contested[at.model[*it].rule]));
        let points_with = |condition: Set<'s>| (is_possible & condition).for_some_choices();
        self.arbitrary |= points_with(world.arbitrary);
        let with_choices = is_possible.setting(&world.bits);
        let relation = with_choices.for_some_choices();
        let without = |condition: Set<'s>| {
            if condition.is_empty() { relation } else { (with_choices - condition).for_some_choices() }
        };
        let raised = if let Cause::Raised(nth, _) = cause { Some(&at.chooser.alphabet.raised[nth]) } else { None };
        let (sure, doubt) = match cause {
            Cause::Call(Event::Input(letter), _) | Cause::Raised(_, letter) if raised.is_none_or(|it| !it.is_fixed) => {
                let (sure, at_most) = (without(world.guessed | world.doubted), without(world.guessed));
                (sure, (sure != at_most).then_some((letter, at_most)))
            }
            Cause::Cut | Cause::Overrun if at.may_overrun == Overruns::Anywhere => (at.none, None),
            _ => {
                self.blind |=
                    points_with(world.guessed | world.constant(raised.is_some_and(|it| it.letters.len() > 1)));
                (relation, None)
            }
        };
        Move {
            cause,
            is_wide,
            relation,
            sure,
            doubt,
            arbitrary: (with_choices & world.arbitrary).for_some_choices(),
            crosses: world.crossed.iter().map(|it| points_with(*it)).collect(),
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = &Move<'s>> {
        self.calls.iter().chain(&self.settlings)
    }
}
