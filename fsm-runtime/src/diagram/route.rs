//! The way that each rule and branch takes through a picture, and the boxes in which its nodes stand.

use super::figure::{Label, Node, Owner, Scope, has_arrow, holds_states, own_rules};
use crate::chart::{Branch, Chart, Effect, Kind, Rule, Target};

/// The way that a rule or a branch takes through the picture.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// What it does, and its targets.
    pub branch: &'static Branch,
    pub label: Label,
    pub tail: Node,
    /// The node that it reaches before its targets, and the box in which that stands.
    /// Without targets it ends there.
    pub via: Option<(Node, Scope)>,
    /// The state in which it is written, and whether it starts from outside that state's box.
    pub source: Scope,
    pub is_outside: bool,
}

/// One for each arm of the `initial match` of `holder`.
pub(super) fn start_routes(chart: &Chart, holder: Scope) -> impl Iterator<Item = Route> {
    let owner = Owner::Initial(holder);
    chart.initial_branches(holder).iter().enumerate().map(move |(nth, branch)| Route {
        branch,
        label: Label::Branch(branch),
        tail: Node::Pick(owner),
        via: fork(branch, owner, Some(nth)).map(|fork| (fork, holder)),
        source: holder,
        is_outside: false,
    })
}

/// That of the rule with this index, and then those of its branches.
pub(super) fn routes(chart: &Chart, index: usize) -> impl Iterator<Item = Route> + Clone {
    let rule = chart.rules().get(index).filter(|rule| has_arrow(rule));
    rule.into_iter().flat_map(move |rule| {
        let (source, owner, is_outside) = (rule.source(), Owner::Rule(index), starts_outside(chart, rule));
        let tail = if is_outside { Node::Box(source) } else { Node::Any(source) };
        let home = if is_outside { box_around(chart, rule) } else { source };
        let via = move |branch: &Branch, nth| match branch.effect() {
            Effect::Pick => Some((Node::Pick(owner), home)),
            Effect::Stay => Some((tail, home)),
            Effect::Pop => covered(chart, source),
            _ => fork(branch, owner, nth).map(|fork| (fork, home)),
        };
        let turn = || (is_outside && turns_back(chart, index, rule)).then_some((Node::Turn(index), home));
        let own = via(&rule.head, None).or_else(turn);
        let own = Route { branch: &rule.head, label: Label::Rule(rule), tail, via: own, source, is_outside };
        [own].into_iter().chain(rule.branches().iter().enumerate().map(move |(nth, branch)| Route {
            branch,
            label: Label::Branch(branch),
            tail: Node::Pick(owner),
            via: via(branch, Some(nth)),
            ..own
        }))
    })
}

fn fork(branch: &Branch, owner: Owner, nth: Option<usize>) -> Option<Node> {
    (branch.targets().count() > 1).then_some(Node::Fork(owner, nth))
}

/// Where a `pop` in `source` ends, and the box in which that stands.
fn covered(chart: &Chart, source: Scope) -> Option<(Node, Scope)> {
    let overlay = chart.lineage(source?).find(|state| chart.kind(*state) == Some(Kind::Overlay))?;
    let owner = chart.states().get(overlay)?.parent();
    Some((Node::Covered(owner), owner))
}

fn surrounds(chart: &Chart, holder: Scope, target: Target) -> bool {
    holder != Some(target.state()) && chart.contains(holder, target.state())
}

/// Whether a rule's arrow starts at the border of its state, and not at the "any state" inside.
fn starts_outside(chart: &Chart, rule: &Rule) -> bool {
    let Some(source) = rule.source() else { return false };
    let goes_inward = |branch: &Branch| {
        matches!(branch.effect(), Effect::Go | Effect::Push)
            && branch.targets().all(|target| surrounds(chart, Some(source), target))
    };
    let is_around = |target| matches!(target, Target::State(_)) && chart.contains(Some(target.state()), source);
    !(goes_inward(&rule.head) || rule.branches().iter().any(goes_inward)) || rule.targets().any(is_around)
}

/// The innermost box that holds a rule's state and all of its targets, and has room beside its states.
fn box_around(chart: &Chart, rule: &Rule) -> Scope {
    let holds_all = |outer| rule.targets().all(|target| surrounds(chart, outer, target));
    chart.lineage(rule.source()?).skip(1).find(|outer| holds_all(Some(*outer)) && !is_parallel(chart, Some(*outer)))
}

/// Whether a plain rule from the border of its state cannot be one arrow to its one target.
fn turns_back(chart: &Chart, index: usize, rule: &Rule) -> bool {
    let source = rule.source();
    // Mermaid 11 draws only one loop on a state.
    let is_first_loop = || {
        let loops = |rule: &Rule| rule.head.targets().any(|target| Node::from(target) == Node::Box(source));
        own_rules(chart, source).find(|(_, rule)| loops(rule)).is_some_and(|(first, _)| first == index)
    };
    rule.targets().any(|target| match target {
        _ if chart.contains(source, target.state()) => holds_states(chart, source) || !is_first_loop(),
        Target::State(_) => source.is_some_and(|from| chart.contains(Some(target.state()), from)),
        _ => false,
    })
}

fn is_parallel(chart: &Chart, holder: Scope) -> bool {
    chart.children(holder).next().is_some_and(|child| chart.kind(child) == Some(Kind::Region))
}
