//! What a picture shows, whichever tool draws it.
//!
//! Neither tool can join a box to something inside that box, so no arrow here does.

use super::route::{Route, routes, start_routes};
use crate::chart::{Branch, Chart, Effect, Pick, Rule, Target};

/// A state, or `None` for the machine.
pub type Scope = Option<usize>;

/// Something at which an arrow starts or ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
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
    /// Where code picks a branch.
    Pick(Owner),
    /// Where an arrow splits on its way to several targets. It is that of the branch with this index, if of any.
    Fork(Owner, Option<usize>),
    /// Where the rule with this index turns back into a box that it has left.
    Turn(usize),
}

/// What a pick or a fork belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The rule with this index.
    Rule(usize),
    Initial(Scope),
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
pub enum Label {
    Rule(&'static Rule),
    Branch(&'static Branch),
    /// The `match` of an `initial`.
    Pick(Pick),
    Else,
}

/// The arrow of a rule, a branch or an `initial`, one leg of it, or the arrow from a history to its `else`.
pub struct Arrow {
    pub tail: Node,
    pub head: Node,
    /// Of an arrow's legs, only the first has one.
    pub label: Option<Label>,
    /// Whether it is that of a `push` or a `pop`.
    pub uses_stack: bool,
    /// Whether it points at something that was written before its tail.
    pub is_backward: bool,
}

/// The head of the arrow from the start dot of `holder`, and its label.
pub fn start(chart: &Chart, holder: Scope) -> Option<(Node, Option<Label>)> {
    match (chart.initial(holder), chart.initial_pick(holder)) {
        (Some(state), _) => Some((Node::Box(Some(state)), None)),
        (_, Some(pick)) => Some((Node::Pick(Owner::Initial(holder)), Some(Label::Pick(pick)))),
        _ => chart.initial_states(holder).next().map(|_| (Node::Fork(Owner::Initial(holder), None), None)),
    }
}

/// The nodes directly inside `holder` at which its `initial` picks or forks.
pub fn start_waypoints(chart: &Chart, holder: Scope) -> impl Iterator<Item = Node> {
    let first = start(chart, holder).map(|(head, _)| head).filter(|head| !matches!(head, Node::Box(_)));
    first.into_iter().chain(start_routes(chart, holder).filter_map(|route| Some(route.via?.0)))
}

/// Every arrow but those from the start dots.
pub fn arrows(chart: &Chart) -> impl Iterator<Item = Arrow> {
    let of_rules = (0..chart.rules().len()).flat_map(|index| routes(chart, index)).flat_map(|it| legs(chart, it));
    holders(chart).flat_map(|holder| start_arrows(chart, holder)).chain(of_rules).chain(else_arrows(chart))
}

/// The machine, and then every state.
pub fn holders(chart: &Chart) -> impl Iterator<Item = Scope> {
    [None].into_iter().chain((0..chart.states().len()).map(Some))
}

fn start_arrows(chart: &Chart, holder: Scope) -> impl Iterator<Item = Arrow> {
    let fork = start(chart, holder).map(|(head, _)| head).filter(|head| matches!(head, Node::Fork(..)));
    let prongs = chart.initial_states(holder).filter_map(move |state| {
        Some(Arrow { tail: fork?, head: Node::Box(Some(state)), label: None, uses_stack: false, is_backward: false })
    });
    prongs.chain(start_routes(chart, holder).flat_map(|route| legs(chart, route)))
}

/// Rules that give a history the same `else` share one arrow.
fn else_arrows(chart: &Chart) -> impl Iterator<Item = Arrow> {
    let branches = chart.rules().iter().flat_map(|rule| [&rule.head].into_iter().chain(rule.branches()));
    let all = branches.flat_map(|branch| branch.targets().filter_map(|to| Some((to, branch.otherwise(to)?))));
    let firsts = all.clone().enumerate().filter(move |(at, this)| !all.clone().take(*at).any(|other| other == *this));
    firsts.map(|(_, (history, state))| Arrow {
        tail: history.into(),
        head: Node::Box(Some(state)),
        label: Some(Label::Else),
        uses_stack: false,
        is_backward: false,
    })
}

fn legs(chart: &Chart, route: Route) -> impl Iterator<Item = Arrow> {
    let Route { branch, tail, source, is_outside, .. } = route;
    let (via, label) = (route.via.map(|(node, _)| node), Some(route.label));
    let uses_stack = matches!(branch.effect(), Effect::Push | Effect::Pop);
    let first_leg =
        via.map(|head| Arrow { tail, head, label, uses_stack, is_backward: branch.effect() == Effect::Stay });
    first_leg.into_iter().chain(branch.targets().map(move |target| Arrow {
        tail: via.unwrap_or(tail),
        head: target.into(),
        label: label.filter(|_| via.is_none()),
        uses_stack,
        is_backward: Some(target.state()) < source || is_outside && chart.contains(source, target.state()),
    }))
}

/// The nodes directly inside `holder` at which its rules start, pick, fork, turn or pop. Its `Any` comes first.
pub fn waypoints(chart: &Chart, holder: Scope) -> impl Iterator<Item = Node> {
    let routes = rules_within(chart, holder).flat_map(|index| routes(chart, index));
    let any = routes.clone().map(|route| route.tail).find(|tail| *tail == Node::Any(holder));
    // A `stay` ends where its rule began.
    let onward = routes.filter(|route| route.branch.effect() != Effect::Stay);
    let vias = onward.filter_map(|route| route.via).filter(move |(_, home)| *home == holder).map(|(node, _)| node);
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

pub(super) fn has_arrow(rule: &Rule) -> bool {
    !matches!(rule.effect(), Effect::Stay | Effect::Ignore | Effect::Defer)
}

/// The rules written in `holder` itself, with their indices.
pub(super) fn own_rules(chart: &Chart, holder: Scope) -> impl Iterator<Item = (usize, &'static Rule)> {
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
