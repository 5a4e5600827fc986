//! The diagrams' source text. `.ci/diagrams` has the real tools draw the same charts.

#[allow(dead_code, reason = "these machines are drawn, and most never run")]
mod charts;
mod escaping;
mod picks;
mod structure;

use std::path::PathBuf;
use std::{env, fs};

use fsm_runtime::Chart;
use fsm_runtime::chart::{Branch, State};

#[test]
#[ignore = "writes the input of .ci/diagrams"]
fn write_charts_for_the_tools() {
    let folder = PathBuf::from(env::var_os("DIAGRAMS_DIR").expect("DIAGRAMS_DIR names the folder to write to"));
    let write = |name: &str, chart, mermaid: String, dot: String| {
        let texts = serde_json::to_string(&texts_to_show(chart)).unwrap();
        for (extension, contents) in [("mmd", mermaid), ("dot", dot), ("json", texts)] {
            fs::write(folder.join(name).with_extension(extension), contents).unwrap();
        }
    };
    for chart in charts::ALL {
        write(chart.name(), chart, chart.mermaid().to_string(), chart.dot().to_string());
    }

    let hero = charts::Heroine::start(&mut charts::World { health: 1, has_landed: true });
    let chart = charts::Heroine::CHART;
    let (mermaid, dot) = (chart.mermaid().highlight(hero.active()), chart.dot().highlight(hero.active()));
    write("Highlighted", chart, mermaid.to_string(), dot.to_string());
}

fn texts_to_show(chart: &Chart) -> Vec<String> {
    let names = chart.states().iter().map(|state| state.name().to_owned());
    let locks = chart.states().iter().filter_map(State::lock).map(|time| format!("lock {time}"));
    let cooldowns = chart.states().iter().filter_map(State::cooldown).map(|time| format!("cooldown {time}"));
    let when = |head: &str, condition: Option<&str>, guard: Option<&str>| {
        let condition = condition.map(|text| format!(" in {text}")).unwrap_or_default();
        let guard = guard.map(|text| format!(" if {text}")).unwrap_or_default();
        format!("{head}{condition}{guard}")
    };
    let of_branch = |branch: &Branch| when(branch.label(), branch.condition(), branch.guard());
    let mut texts = Vec::from_iter(names.chain(locks).chain(cooldowns));
    for rule in chart.rules() {
        texts.push(when(rule.trigger(), rule.condition(), rule.guard()));
        texts.extend(rule.pick().map(|pick| pick.to_string()));
        texts.extend(rule.branches().iter().map(of_branch));
        texts.extend(rule.raises().map(|input| format!("raise {input}")));
    }
    for holder in [None].into_iter().chain((0..chart.states().len()).map(Some)) {
        texts.extend(chart.initial_pick(holder).map(|pick| pick.to_string()));
        texts.extend(chart.initial_branches(holder).iter().map(of_branch));
        texts.extend(chart.raised_on_enter(holder).map(|input| format!("enter raise {input}")));
        texts.extend(chart.raised_on_exit(holder).map(|input| format!("exit raise {input}")));
    }
    let has_else = chart.rules().iter().any(|rule| rule.targets().any(|target| rule.otherwise(target).is_some()));
    texts.extend(has_else.then(|| "else".to_owned()));
    texts
}

/// Asserts that each of `expected` is a whole line of `diagram`, but for its margin.
#[track_caller]
fn assert_lines(diagram: impl ToString, expected: &[&str]) {
    let diagram = diagram.to_string();
    for line in expected {
        assert!(diagram.lines().any(|found| found.trim_start() == *line), "no `{line}` in\n{diagram}");
    }
}

/// The first line of the chart's DOT that starts with `start`.
#[track_caller]
fn dot_line(chart: &Chart, start: &str) -> String {
    let dot = chart.dot().to_string();
    let line = dot.lines().find(|line| line.trim_start().starts_with(start));
    line.unwrap_or_else(|| panic!("no `{start}` in\n{dot}")).to_owned()
}
