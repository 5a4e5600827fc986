//! Branches, raises, cooldowns and `initial`: in the chart as data, and in the pictures.

use fsm_runtime::chart::{Branch, Effect, Pick, Target};
use fsm_runtime::{Chart, StateId};

use crate::charts::{Boss, BossStateId, Quest, QuestStateId};
use crate::{assert_lines, dot_line};

fn names(chart: &Chart, states: impl Iterator<Item = usize>) -> Vec<&'static str> {
    states.map(|state| chart.states()[state].name()).collect()
}

#[test]
fn a_rule_that_picks_is_one_rule() {
    let rules =
        Boss::CHART.rules().iter().map(|rule| (rule.trigger(), rule.effect(), rule.pick(), rule.branches().len()));
    let expected = [
        ("on Hit(damage)", Effect::Pick, Some(Pick::Match("damage")), 4),
        ("on Shake(_)", Effect::Stay, None, 0),
        ("on Decide", Effect::Pick, Some(Pick::Random("mind.roll")), 3),
        ("after 1s", Effect::Go, None, 0),
        ("after 1s", Effect::Pick, Some(Pick::Best), 2),
        ("on Roar", Effect::Go, None, 0),
    ];
    assert_eq!(Vec::from_iter(rules), expected);
}

#[test]
fn a_branch_has_its_own_label_conditions_effect_and_raises() {
    let parts = |it: &Branch| (it.label(), it.guard(), it.effect(), Vec::from_iter(it.raises()));
    let expected = [
        ("-1", None, Effect::Go, vec![]),
        ("0..10", None, Effect::Stay, vec!["Roar"]),
        ("_", Some("mind.is_near"), Effect::Go, vec!["Shake(2)"]),
        ("_", None, Effect::Go, vec![]),
    ];
    assert_eq!(Vec::from_iter(Boss::CHART.rules()[0].branches().iter().map(parts)), expected);

    let [push, plain] = Quest::CHART.rules()[2].branches() else { panic!("the rule has two options") };
    assert_eq!((push.label(), push.condition(), push.effect()), ("2", Some("Day"), Effect::Push));
    assert_eq!((plain.label(), plain.condition(), plain.effect()), ("1", None, Effect::Go));
}

#[test]
fn a_rule_answers_for_all_its_branches() {
    let (chart, hit) = (Boss::CHART, &Boss::CHART.rules()[0]);
    assert_eq!(names(chart, hit.targets().map(Target::state)), ["Thinking", "Stunned", "Dead"]);
    assert_eq!(Vec::from_iter(hit.raises()), ["Roar", "Shake(2)"]);
    assert!(chart.can_transition(BossStateId::Thinking, BossStateId::Sweep));
    assert!(chart.can_transition(BossStateId::Slam, BossStateId::Dead));
    assert!(!chart.can_transition(BossStateId::Slam, BossStateId::Sweep));

    let (chart, begin) = (Quest::CHART, &Quest::CHART.rules()[0]);
    let history = begin.branches()[1].targets().next().unwrap();
    assert_eq!(begin.otherwise(history), Some(QuestStateId::Riding.index()));
    assert!(chart.can_transition(QuestStateId::Title, QuestStateId::Night), "by the last arm and an `initial`");
    assert!(chart.can_transition(QuestStateId::Map, QuestStateId::Walking), "by the arm that pops");
}

#[test]
fn a_state_has_its_cooldown_and_what_its_hooks_raise() {
    let (chart, slam) = (Boss::CHART, BossStateId::Slam.index());
    assert_eq!(Vec::from_iter(chart.states().iter().filter_map(|state| state.cooldown())), ["2s"]);
    assert_eq!(Vec::from_iter(chart.raised_on_enter(Some(slam))), ["Shake(9)"]);
    assert_eq!(Vec::from_iter(chart.raised_on_exit(Some(slam))), ["Roar"]);
    assert_eq!(Vec::from_iter(Quest::CHART.raised_on_enter(None)), ["Begin"]);
    assert_eq!(chart.raised_on_enter(None).count(), 0);
}

#[test]
fn an_initial_with_several_states_or_arms_has_no_one_state() {
    let (chart, world, travel) = (Quest::CHART, Some(QuestStateId::World.index()), Some(QuestStateId::Travel.index()));
    assert_eq!([None, world, travel].map(|it| chart.initial(it)), [None, None, Some(QuestStateId::Walking.index())]);
    assert_eq!(names(chart, chart.initial_states(None)), ["Title", "Riding", "Night", "World"]);
    assert_eq!(names(chart, chart.initial_states(world)), ["Walking", "Night"]);
    assert_eq!(names(chart, chart.initial_states(travel)), ["Walking"]);
    assert_eq!([None, world].map(|it| chart.initial_pick(it)), [Some(Pick::Match("quest.level")), None]);

    let arms = chart.initial_branches(None).iter().map(|arm| (arm.label(), arm.guard()));
    assert_eq!(Vec::from_iter(arms), [("0", None), ("n", Some("n > 9")), ("_", None)]);
}

#[test]
fn a_pick_is_a_diamond_with_an_arrow_for_each_branch() {
    assert_lines(
        Boss::CHART.mermaid(),
        &[
            "state rule_2 <<choice>>",
            "Thinking --> rule_2 : on Decide<br>if mind.fear #60; 1.0<br>random(mind.roll)",
            "rule_2 --> Sweep : 0.5 if mind.is_near",
            "rule_2 --> Thinking : 1<br>«stay»",
            "Sweep --> rule_4 : after 1s<br>best",
            "rule_4 --> Sweep : 0.2",
        ],
    );
    assert!(dot_line(Boss::CHART, "rule_2 [").contains("shape=diamond"));
    assert!(dot_line(Boss::CHART, "Thinking -> rule_2 [dir=back").contains("«stay»"));
}

#[test]
fn a_pick_with_a_branch_into_its_own_state_stands_inside_that() {
    assert_lines(
        Boss::CHART.mermaid(),
        &[
            "Fighting_any --> rule_0 : on Hit(damage)<br>match damage",
            "rule_0 --> Fighting_any : 0..10<br>«stay»<br>raise Roar",
            "rule_0 --> Dead : #95;",
        ],
    );
    assert_lines(Quest::CHART.mermaid(), &["World --> rule_1 : on Go(way)<br>match way"]);
}

#[test]
fn a_branch_forks_pushes_pops_and_recalls_as_a_rule_does() {
    assert_lines(
        Quest::CHART.mermaid(),
        &[
            "state rule_0_0 <<fork>>",
            "rule_0 --> rule_0_0 : 0",
            "rule_0_0 --> Day",
            "rule_0 --> Travel_history : 1",
            "Travel_history --> Riding : else",
            "rule_2 --> Map : 2 in Day<br>«push»",
            "rule_3 --> Travel_covered : 0<br>«pop»",
        ],
    );
    assert!(dot_line(Quest::CHART, "rule_2 -> Map").contains("dashed"));
}

#[test]
fn raises_and_cooldowns_are_written_out() {
    assert_lines(
        Boss::CHART.mermaid(),
        &[
            "Slam : cooldown 2s",
            "Slam : enter raise Shake(9)",
            "Slam : exit raise Roar",
            "Slam --> Thinking : after 1s<br>raise Decide",
            "Fighting_any : on Shake(#95;) raise Roar",
        ],
    );
    assert!(dot_line(Boss::CHART, "Slam [").contains("cooldown 2s"));
    assert!(dot_line(Quest::CHART, "label=").contains("enter raise Begin"));
}

#[test]
fn an_initial_forks_or_picks() {
    assert_lines(
        Quest::CHART.mermaid(),
        &[
            "state the_machine_initial <<choice>>",
            "[*] --> the_machine_initial : match quest.level",
            "the_machine_initial --> the_machine_initial_1 : n if n #62; 9",
            "the_machine_initial_1 --> Riding",
            "state World_initial <<fork>>",
            "[*] --> World_initial",
            "World_initial --> Night",
        ],
    );
    assert!(dot_line(Quest::CHART, "Sky_start -> Sky_initial").contains("match quest.level"));
}

#[test]
fn mermaid_reads_no_weight_or_pattern_as_a_list() {
    assert_lines(Boss::CHART.mermaid(), &["rule_2 --> Slam : 3#46;", "rule_0 --> Thinking : #45;1"]);
}
