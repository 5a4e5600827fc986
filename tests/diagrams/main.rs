//! The diagrams' source text. `.ci/diagrams` has the real tools draw the same charts.

#[allow(dead_code, reason = "these machines are drawn, and most never run")]
mod charts;
mod escaping;
mod structure;

use std::path::PathBuf;
use std::{env, fs};

use fsm_runtime::Chart;
use fsm_runtime::chart::State;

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
    let rules = chart.rules().iter().map(|rule| {
        let condition = rule.condition().map(|text| format!(" in {text}")).unwrap_or_default();
        let guard = rule.guard().map(|text| format!(" if {text}")).unwrap_or_default();
        format!("{}{condition}{guard}", rule.trigger())
    });
    let has_else = chart.rules().iter().any(|rule| rule.targets().any(|target| rule.otherwise(target).is_some()));
    names.chain(locks).chain(rules).chain(has_else.then(|| "else".to_owned())).collect()
}

/// Asserts that each of `expected` is a whole line of `diagram`, but for its margin.
#[track_caller]
fn assert_lines(diagram: impl ToString, expected: &[&str]) {
    let diagram = diagram.to_string();
    for line in expected {
        assert!(diagram.lines().any(|found| found.trim_start() == *line), "no `{line}` in\n{diagram}");
    }
}
