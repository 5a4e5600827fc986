//! Each part of the language has its figure.

use crate::charts::{self, Door, Heroine, HeroineInput, Radio, Robot, Screens, Sentry, World};
use crate::{assert_lines, dot_line};

#[test]
fn a_flat_machine_reads_like_a_diagram_written_by_hand() {
    let expected = r#"stateDiagram-v2
    [*] --> Closed
    state "Closed" as Closed
    state "Open" as Open
    state "Broken" as Broken
    Broken --> [*]
    state rule_2 <<choice>>
    Closed --> Open : on Push
    Closed --> Closed : on Knock
    Closed --> rule_2 : on Ring
    rule_2 --> Closed
    Closed --> Broken : on Smash
    Open --> Closed : after 2s
"#;
    assert_eq!(Door::CHART.mermaid().to_string(), expected);
}

#[test]
fn boxes_nest_as_the_states_do() {
    for chart in charts::ALL {
        let (mermaid, dot) = (chart.mermaid().to_string(), chart.dot().to_string());
        for (index, state) in chart.states().iter().enumerate() {
            let depth = std::iter::successors(state.parent(), |outer| chart.states()[*outer].parent()).count();
            let title = |text: &str, end: &str| {
                let is_title = |line: &&str| {
                    ["\"", ">", "» "].iter().any(|start| line.contains(&format!("{start}{}{end}", state.name())))
                };
                let mut titles = text.lines().filter(is_title);
                titles.next_back().map(|line| (line.len() - line.trim_start().len()) / 4)
            };
            let is_cluster = chart.children(Some(index)).next().is_some();
            assert_eq!(title(&mermaid, "\" as "), Some(depth + 1), "{} in\n{mermaid}", state.name());
            assert_eq!(title(&dot, "</b>"), Some(depth + 1 + usize::from(is_cluster)), "{} in\n{dot}", state.name());
        }
    }
}

#[test]
fn regions_overlays_and_final_states_are_marked() {
    assert_lines(
        Heroine::CHART.mermaid(),
        &[r#"state "«region» Body" as Body {"#, r#"state "«overlay» Firing" as Firing"#, "Dead --> [*]"],
    );
    assert!(dot_line(Heroine::CHART, "Dead [").contains("peripheries=2"));
    assert!(dot_line(Robot::CHART, "Beeper [").contains("dashed"));
}

#[test]
fn what_goes_nowhere_is_text_in_its_box() {
    assert_lines(
        Heroine::CHART.mermaid(),
        &["Ducking : lock 100ms", "Ducking : defer Up", "Firing : ignore Fire", "Jumping : defer Jump for 150ms"],
    );
    assert_lines(Screens::CHART.mermaid(), &["the_machine_any : ignore Noise", "Game_any : every 60s"]);
    assert!(dot_line(Heroine::CHART, "Ducking [").contains("lock 100ms"));
    assert!(dot_line(Screens::CHART, "label=").contains("ignore Noise"));
}

#[test]
fn a_rule_to_a_state_inside_its_own_starts_at_any_state() {
    assert_lines(Screens::CHART.mermaid(), &["the_machine_any --> Quit : on Close"]);
    assert_lines(Sentry::CHART.mermaid(), &["Awake_any --> Aiming : on Alarm"]);
}

#[test]
fn a_rule_that_restarts_a_box_leaves_it_and_turns_back() {
    assert_lines(
        Sentry::CHART.mermaid(),
        &[
            "Awake --> rule_2 : on Reset",
            "rule_2 --> Awake",
            "Awake --> rule_4 : on Drill<br>«reenter»",
            "rule_4 --> Fighting",
            "Chasing --> rule_7 : on See",
            "rule_7 --> Fighting",
        ],
    );
}

#[test]
fn all_pops_of_a_stack_end_at_one_covered_state() {
    let diagram = Screens::CHART.mermaid().to_string();
    assert_eq!(diagram.matches("covered state").count(), 1);
    assert_lines(
        diagram,
        &[
            "Playing --> Paused : on Back<br>«push»",
            "Paused --> Game_covered : on Back<br>«pop»",
            "Audio --> Game_covered : on Start<br>«pop»",
        ],
    );
}

#[test]
fn history_and_a_deep_initial_state_have_their_arrows() {
    assert_lines(
        Sentry::CHART.mermaid(),
        &["[*] --> Chasing", "Stunned --> Awake_deep_history : after 1s", "Asleep --> Awake_history : on Day"],
    );
    assert!(dot_line(Sentry::CHART, "Awake_deep_history [").contains(r#"label="H*""#));
    assert!(!Robot::CHART.dot().to_string().contains("history"));
}

#[test]
fn each_history_target_has_its_own_else() {
    let chart = Radio::CHART;
    let elses = |rule: usize| {
        let rule = &chart.rules()[rule];
        Vec::from_iter(rule.targets().map(|target| rule.otherwise(target).map(|state| chart.states()[state].name())))
    };
    assert_eq!(elses(0), [Some("Digital"), Some("Loud")]);
    assert_eq!(elses(1), [Some("Scanning")]);
    assert_eq!(elses(3), [None, Some("Analog")]);
    assert_eq!(elses(5), [None]);
}

#[test]
fn each_else_of_a_history_is_one_arrow() {
    let mermaid = Radio::CHART.mermaid().to_string();
    let arrows: Vec<_> = mermaid.lines().filter_map(|line| line.trim_start().strip_suffix(" : else")).collect();
    let expected = [
        "Tuner_history --> Digital",
        "Speaker_deep_history --> Loud",
        "Tuner_history --> Scanning",
        "Tuner_deep_history --> Analog",
        "Menu_history --> Clock",
    ];
    assert_eq!(arrows, expected);

    assert_eq!(Radio::CHART.dot().to_string().matches(">else<").count(), expected.len());
    assert!(dot_line(Radio::CHART, "Tuner_history -> Digital_start").contains("lhead=cluster_Digital"));
    assert!(dot_line(Radio::CHART, "Menu_history -> Clock").contains("style=solid"), "only the push is dashed");
}

#[test]
fn several_targets_fork() {
    assert_lines(
        Robot::CHART.mermaid(),
        &["state rule_1 <<fork>>", "Off --> rule_1 : on Rush", "rule_1 --> Running", "rule_1 --> Gripping"],
    );
}

#[test]
fn an_edge_of_a_cluster_is_cut_off_at_its_border() {
    assert!(dot_line(Heroine::CHART, "Alive_end -> Dead").contains("ltail=cluster_Alive"));
    assert!(dot_line(Robot::CHART, "rule_1 -> Gripping_start").contains("lhead=cluster_Gripping"));
}

#[test]
fn an_edge_to_an_earlier_state_is_written_downwards() {
    assert!(dot_line(Heroine::CHART, "Standing -> Jumping").contains("dir=back"));
}

#[test]
fn only_the_given_states_are_highlighted() {
    let mut world = World { health: 1, has_landed: false };
    let mut hero = Heroine::start(&mut world);
    hero.handle(HeroineInput::Jump, &mut world);

    let plain = Heroine::CHART.mermaid().to_string();
    let marked = Heroine::CHART.mermaid().highlight(hero.active()).to_string();
    let classes: Vec<_> =
        marked.strip_prefix(&plain).unwrap().lines().filter_map(|line| line.trim().strip_prefix("class ")).collect();
    assert_eq!(classes, ["Body around", "Alive around", "Jumping active", "Equipment around", "Unarmed active"]);

    let plain = Heroine::CHART.dot().to_string();
    let marked = Heroine::CHART.dot().highlight(hero.active()).to_string();
    let changed: Vec<_> = marked.lines().filter(|line| !plain.contains(line)).collect();
    assert_eq!(changed.len(), hero.active().count());
    for (line, state) in changed.iter().zip(hero.active()) {
        assert!(line.contains(&format!("{state}</b>")), "{state} in {line}");
    }
}
