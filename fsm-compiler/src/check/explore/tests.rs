//! Charts that are too large to search point by point, or on which leaving something out could mislead.

use crate::{Given, Method, compile, decide_by};

/// `Ok` if the claim holds, and otherwise the first line of its path.
fn by_sets(chart: &str, claim: &str) -> Result<(), String> {
    let text = format!("machine M {{ {chart} assert {claim}; }}");
    let program = compile(text.parse().unwrap(), &Given::default()).ok().unwrap().program.expect("a valid chart");
    let verdict = decide_by(&program, Method::Sets).remove(0).expect("too large");
    verdict.map_err(|path| path.lines().next().unwrap().to_owned())
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn inputs_that_a_spilled_queue_adds_make_no_trap() {
    let chart = "inputs { Go, A, X, Hit(u8), Back }
        state Idle { on Go => Busy raise A raise A raise A raise A; }
        state Busy { on A do {} on Hit(MAX) do {} on X raise Hit(3); on Back => Done; }
        state Done { on Back => Idle; }";
    assert_eq!(by_sets(chart, "reachable Done"), Ok(()));
}

#[test]
fn a_path_heeds_an_overrun_in_another_region() {
    let chart = "inputs { A, B, C }
        region P { state On { on B => Mid; } state Mid { always => Off; } state Off; }
        region Q { state Calm { on B => Spinning; } state Spinning { on A => Calm; enter raise C; on C raise C; } }";
    assert_eq!(by_sets(chart, "never Off"), Err("start → B → A".to_owned()));
}

#[test]
fn seven_attacks_each_buffer_seven_buttons() {
    let (inputs, rules) = (each(7, |it| format!("B{it},")), each(7, |it| format!("on B{it} => Attack{it};")));
    let defers = each(7, |it| format!("defer B{it} for 150ms;"));
    let attacks = each(7, |it| format!("state Attack{it} {{ after 300ms => Idle; {defers} }}"));
    let chart = format!("inputs {{ {inputs} }} state Idle {{ {rules} }} {attacks}");
    assert_eq!(by_sets(&chart, "reachable Attack3"), Ok(()));
}

#[test]
fn eight_menus_with_history_are_closed_at_once() {
    let rows = |menu| each(6, |row| format!("state M{menu}R{row} {{ on Next => M{menu}R{}; }}", (row + 1) % 6));
    let menus =
        each(8, |it| format!("on O{it} => push history M{it}; overlay M{it} {{ on Back => pop; {} }}", rows(it)));
    let inputs = each(8, |it| format!("O{it},"));
    let chart = format!("inputs {{ {inputs} Back, Next, Quit }} stack 16; state Play; on Quit => Play; {menus}");
    assert_eq!(by_sets(&chart, "reachable M7R5"), Ok(()));
    assert_eq!(by_sets(&chart, "never M7R3"), Err("start → O7 → Next → Next → Next".to_owned()));
}

#[test]
fn what_a_covered_overlay_remembers_is_worked_out_where_it_matters() {
    let chart = "inputs { Open, Next, Quit } stack 2; on Quit in Ask => Play;
        state Play { on Open => push history Menu; }
        overlay Menu { state First { on Next => Second; } state Second { on Next => push Ask; } state Last; }
        overlay Ask {}";
    assert_eq!(by_sets(chart, "never Last"), Ok(()));
    assert_eq!(by_sets(chart, "reachable Play"), Ok(()));
    assert_eq!(by_sets(chart, "never from Play to Second"), Err("start → Open → Next → Next → Quit → Open".to_owned()));
    assert_eq!(by_sets(chart, "reachable First"), Err("start → Open → Next".to_owned()));
}
