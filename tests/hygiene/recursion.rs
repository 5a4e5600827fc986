//! Each different part and `cfg` condition of a chart costs one level of rustc's `recursion_limit`.

use crate::support::Scratch;

const RAISED: &str = "#![recursion_limit = \"256\"]";

/// The errors and warnings for a ring of states. The first ones each use a part, and the rest each have a condition.
fn messages(header: &str, parts: usize, conditions: usize) -> Vec<String> {
    let (mut declarations, mut states) = (String::new(), String::new());
    for n in 0..parts + conditions {
        let rule = format!("on Go => S{};", (n + 1) % (parts + conditions));
        if n < parts {
            declarations +=
                &format!("state_machine! {{ part P{n}(const N: u32) {{ state A {{ after N => A; }} }} }}\n");
            states += &format!("state S{n}: P{n}(N: {n} + 1) {{ {rule} }}\n");
        } else {
            states += &format!("#[cfg(not(feature = \"f{n}\"))] state S{n} {{ {rule} }}\n");
        }
    }
    let source = format!(
        "{header} use fsm_runtime::state_machine;
        {declarations}
        state_machine! {{
            #[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
            pub machine Ring(laps: Vec<u32> = vec![0]) {{ clock: ticks; inputs {{ Go }} {states} }}
        }}"
    );
    let scratch = Scratch::new(&format!("recursion-{parts}-{conditions}"), &source);
    scratch.check().into_iter().map(|it| it.text).collect()
}

/// So many parts, so many conditions, and half of each.
fn mixes(count: usize) -> [(usize, usize); 3] {
    [(count, 0), (0, count), (count / 2, count - count / 2)]
}

#[test]
fn forty_fit_the_default_limit() {
    for (parts, conditions) in mixes(40) {
        assert_eq!(messages("", parts, conditions), [""; 0], "{parts} parts, {conditions} conditions");
    }
}

#[test]
fn eighty_fit_a_raised_limit() {
    for (parts, conditions) in mixes(80) {
        assert_eq!(messages(RAISED, parts, conditions), [""; 0], "{parts} parts, {conditions} conditions");
    }
}

#[test]
fn one_more_is_refused() {
    for (parts, conditions) in mixes(81) {
        let messages = messages(RAISED, parts, conditions);
        let refusal = "one chart may have 80 different parts and `cfg` conditions, and this is one more";
        assert!(matches!(&messages[..], [only] if only.starts_with(refusal)), "{parts} parts: {messages:?}");
    }
}
