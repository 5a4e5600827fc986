//! Rings in which every state has data, and which are saved and loaded as JSON.

use crate::ring::Ring;

const DERIVE: &str = "#[derive(serde::Serialize, serde::Deserialize)]";
const FIELDS: [(&str, &str); 3] = [("count", "u32"), ("speed", "f32"), ("is_armed", "bool")];

fn each_field(write: impl Fn(&str, &str) -> String) -> String {
    FIELDS.map(|(name, ty)| write(name, ty)).join(", ")
}

/// Loads a ring, gives it the inputs and saves it.
fn run(step: &str) -> String {
    format!(
        "pub fn run(save: &str, inputs: &[Input]) -> Option<String> {{
            let mut ring: Ring = serde_json::from_str(save).ok()?;
            for &input in inputs {{ {step} }}
            serde_json::to_string(&ring).ok()
        }}"
    )
}

/// A chart.
pub fn ours_saved(ring: Ring) -> String {
    let fields = each_field(|name, ty| format!("{name}: {ty} = Default::default()"));
    let states = ring.each_state(|i| {
        format!("state S{i}({fields}) {{ {} }}", ring.each_rule(i, |input, to| format!("on {input} => S{to};")))
    });
    format!("fsm_runtime::state_machine! {{ {DERIVE} machine Ring {{ inputs: Input; {states} }} }}")
        + &run("ring.handle(input);")
}

/// An enum with the same data, and serde's derives.
pub fn hand_saved(ring: Ring) -> String {
    let (fields, values) =
        (each_field(|name, ty| format!("{name}: {ty}")), each_field(|name, _| format!("{name}: Default::default()")));
    let variants = ring.each_state(|i| format!("S{i} {{ {fields} }},"));
    let arms = ring.each_state(|i| {
        ring.each_rule(i, |input, to| {
            format!("(Ring::S{i} {{ .. }}, Input::{input}) => ring = Ring::S{to} {{ {values} }},")
        })
    });
    format!("{DERIVE} enum Ring {{ {variants} }}") + &run(&format!("match (&ring, input) {{ {arms} _ => {{}} }}"))
}
