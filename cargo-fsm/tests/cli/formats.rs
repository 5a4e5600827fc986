//! The formats that are text.

use serde_json::{Value, json};

use crate::ogre::Ogre;
use crate::project::Project;

fn ogre(format: &str) -> String {
    Project::new(include_str!("charts/ogre.rs")).output(&format!("draw Ogre --format {format}"))
}

#[test]
fn diagrams_are_those_of_the_compiled_chart() {
    assert_eq!(ogre("mermaid"), Ogre::CHART.mermaid().to_string());
    assert_eq!(ogre("dot"), Ogre::CHART.dot().to_string());
}

#[test]
fn json_has_the_indices_and_lines_of_the_compiled_chart() {
    let chart: Value = serde_json::from_str(&ogre("json")).unwrap();
    let pairs = |list: &str, [one, other]: [&str; 2]| {
        Vec::from_iter(chart[list].as_array().unwrap().iter().map(|it| json!([it[one], it[other]])))
    };
    assert_eq!(
        pairs("states", ["name", "parent"]),
        Vec::from_iter(Ogre::CHART.states().iter().map(|it| json!([it.name(), it.parent()])))
    );
    assert_eq!(
        pairs("rules", ["line", "source"]),
        Vec::from_iter(Ogre::CHART.rules().iter().map(|it| json!([it.line(), it.source()])))
    );
    let wake = json!({
           "source": 0, "file": "src/lib.rs", "line": 28, "column": 13, "text": "on Wake => deep history Awake else Hunting",
    "inputs": ["Wake"], "locks": [], "cooldowns": [], "enters": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16],
    "trigger": "on Wake", "round": "input", "order": 1, "pass": 1, "place": 1,
           "condition": null, "guard": null, "effect": "go", "raises": [], "pick": null, "branches": [],
           "targets": [{ "state": 1, "history": "deep", "otherwise": 4 }],
       });
    assert_eq!(chart["rules"][1], wake);
    assert_eq!((&chart["format"], &chart["states"][5]["part"]), (&json!(1), &json!("Attack")));
}
