//! What a picture shows, whichever tool draws it.
//!
//! Neither tool can join a box to something inside that box, so no arrow here does.

use crate::chart::{Chart, Effect, Kind, Rule, Target};

/// A state, or `None` for the machine.
pub(super) type Scope = Option<usize>;

/// Something at which an arrow starts or ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Node {
    /// The box of a state, or of the machine.
    Box(Scope),
    /// The dot that points at the initial state.
    Start(Scope),
    /// An unseen point at the bottom of a box.
    End(Scope),
    /// Whichever state is active in the holder.
    Any(Scope),
    /// Whichever state lies under an overlay in the holder.
    Covered(Scope),
    History(usize),
    DeepHistory(usize),
    /// Where the rule with this index branches to its targets.
    Fork(usize),
    /// Where the rule with this index turns back into a box that it has left.
    Turn(usize),
}

impl From<Target> for Node {
    fn from(target: Target) -> Self {
        match target {
            Target::State(_) => Self::Box(Some(target.state())),
            Target::History(_) => Self::History(target.state()),
            Target::DeepHistory(_) => Self::DeepHistory(target.state()),
        }
    }
}

/// What is written beside an arrow.
#[derive(Clone, Copy)]
pub(super) enum Label {
    Rule(&'static Rule),
    Else,
}

/// A rule's arrow, one leg of it, or the arrow from a history to its `else`.
pub(super) struct Arrow {
    pub tail: Node,
    pub head: Node,
    /// Of a rule's legs, only the first has one.
    pub label: Option<Label>,
    /// Whether it is that of a `push` or a `pop`.
    pub uses_stack: bool,
    /// Whether it points at something that was written before its tail.
    pub is_backward: bool,
}

/// The way that a rule with a target takes through the picture.
struct Route {
    tail: Node,
    /// The node that it reaches before its targets, and the box in which that stands.
    /// A `pop` has no targets, and so ends there.
    via: Option<(Node, Scope)>,
}

/// Every arrow but those from the start dots.
pub(super) fn arrows(chart: &Chart) -> impl Iterator<Item = Arrow> {
    rule_arrows(chart).chain(else_arrows(chart))
}

/// Rules that give a history the same `else` share one arrow.
fn else_arrows(chart: &Chart) -> impl Iterator<Item = Arrow> {
    let of_rule = |rule: &'static Rule| rule.targets().filter_map(|target| Some((target, rule.otherwise(target)?)));
    let all = chart.rules().iter().flat_map(of_rule);
    let firsts = all.clone().enumerate().filter(move |(at, this)| !all.clone().take(*at).any(|other| other == *this));
    firsts.map(|(_, (history, state))| Arrow {
        tail: history.into(),
        head: Node::Box(Some(state)),
        label: Some(Label::Else),
        uses_stack: false,
        is_backward: false,
    })
}

fn rule_arrows(chart: &Chart) -> impl Iterator<Item = Arrow> {
    let routes = chart.rules().iter().enumerate().filter_map(|(index, rule)| Some((rule, route(chart, index)?)));
    routes.flat_map(move |(rule, Route { tail, via })| {
        let via = via.map(|(node, _)| node);
        let (label, uses_stack) = (Some(Label::Rule(rule)), matches!(rule.effect(), Effect::Push | Effect::Pop));
        let first_leg = via.map(|head| Arrow { tail, head, label, uses_stack, is_backward: false });
        first_leg.into_iter().chain(rule.targets().map(move |target| Arrow {
            tail: via.unwrap_or(tail),
            head: target.into(),
            label: label.filter(|_| via.is_none()),
            uses_stack,
            is_backward: matches!(tail, Node::Box(source)
                if Some(target.state()) < source || chart.contains(source, target.state())),
        }))
    })
}

/// The nodes directly inside `holder` at which its rules start, branch, turn or pop. Its `Any` comes first.
pub(super) fn waypoints(chart: &Chart, holder: Scope) -> impl Iterator<Item = Node> {
    let routes = rules_within(chart, holder).filter_map(|index| route(chart, index));
    let any = routes.clone().map(|route| route.tail).find(|tail| *tail == Node::Any(holder));
    let vias = routes.filter_map(|route| route.via).filter(move |(_, home)| *home == holder).map(|(node, _)| node);
    // All pops share one node.
    let covered = vias.clone().find(|via| *via == Node::Covered(holder));
    let vias = vias.filter(move |via| *via != Node::Covered(holder));
    any.into_iter().chain(covered).chain(vias)
}

/// The rules of `holder` that go nowhere, and so are text rather than arrows.
pub(super) fn inner_rules(chart: &Chart, holder: Scope) -> impl Iterator<Item = &'static Rule> {
    own_rules(chart, holder).map(|(_, rule)| rule).filter(|rule| !has_arrow(rule))
}

pub(super) fn holds_states(chart: &Chart, holder: Scope) -> bool {
    chart.children(holder).next().is_some()
}

fn is_parallel(chart: &Chart, holder: Scope) -> bool {
    chart.children(holder).next().is_some_and(|child| chart.kind(child) == Some(Kind::Region))
}

fn has_arrow(rule: &Rule) -> bool {
    !matches!(rule.effect(), Effect::Stay | Effect::Ignore | Effect::Defer)
}

fn route(chart: &Chart, index: usize) -> Option<Route> {
    let rule = chart.rules().get(index).filter(|rule| has_arrow(rule))?;
    let source = rule.source();
    if rule.effect() == Effect::Pop {
        let overlay = chart.lineage(source?).find(|state| chart.kind(*state) == Some(Kind::Overlay))?;
        let owner = chart.states().get(overlay)?.parent();
        return Some(Route { tail: Node::Box(source), via: Some((Node::Covered(owner), owner)) });
    }

    let surrounds = |holder| rule.targets().all(|to| holder != Some(to.state()) && chart.contains(holder, to.state()));
    let (tail, home) = match source {
        Some(state) if rule.effect() == Effect::Reenter || !surrounds(source) => {
            let mut ancestors = chart.lineage(state).skip(1);
            (Node::Box(source), ancestors.find(|outer| surrounds(Some(*outer)) && !is_parallel(chart, Some(*outer))))
        }
        _ => (Node::Any(source), source),
    };

    // Mermaid 11 draws only one loop on a state.
    let is_first_loop = || {
        let loops = |rule: &Rule| rule.targets().any(|target| Node::from(target) == tail);
        own_rules(chart, source).find(|(_, rule)| loops(rule)).is_some_and(|(first, _)| first == index)
    };
    let turns_back = |target: Target| match (tail, target) {
        (Node::Box(_), _) if chart.contains(source, target.state()) => holds_states(chart, source) || !is_first_loop(),
        (Node::Box(Some(from)), Target::State(_)) => chart.contains(Some(target.state()), from),
        _ => false,
    };
    let via = match rule.targets().count() {
        1 => rule.targets().any(turns_back).then_some(Node::Turn(index)),
        _ => Some(Node::Fork(index)),
    };
    Some(Route { tail, via: via.map(|node| (node, home)) })
}

/// The rules written in `holder` itself, with their indices.
fn own_rules(chart: &Chart, holder: Scope) -> impl Iterator<Item = (usize, &'static Rule)> {
    let from_first = chart.rules().iter().enumerate().skip(first_rule(chart, holder));
    from_first.take_while(move |(_, rule)| rule.source() == holder)
}

/// The indices of the rules written in `holder` or anywhere inside it.
fn rules_within(chart: &Chart, holder: Scope) -> core::ops::Range<usize> {
    let inside = |rule: &Rule| rule.source().is_some_and(|source| chart.contains(holder, source));
    first_rule(chart, holder)..chart.rules().partition_point(|rule| rule.source() <= holder || inside(rule))
}

/// A chart's rules are in the order of their sources.
fn first_rule(chart: &Chart, holder: Scope) -> usize {
    chart.rules().partition_point(|rule| rule.source() < holder)
}
