//! What the user wrote stays text.

use crate::assert_lines;
use crate::charts::{HOSTILE_TEXTS, Heroine, Hostile, Keywords};

#[test]
fn mermaid_labels_hold_nothing_that_it_reads_as_syntax() {
    let diagram = Hostile::CHART.mermaid().to_string();
    for (_, label) in diagram.lines().filter_map(|line| line.split_once(" : ")) {
        let label = label.replace("<br>", " ");
        assert!(!label.contains(|c| r#""\<>&:%{}[]`*~$"#.contains(c)), "{label}");
        assert_eq!(label.matches('#').count(), label.matches(';').count(), "{label}");
        for syntax in ["direction LR", " _", "_ "] {
            assert!(!label.contains(syntax), "{syntax:?} in {label}");
        }
    }
}

#[test]
fn mermaid_labels_decode_to_what_was_written() {
    let diagram = Hostile::CHART.mermaid().to_string();
    let mut pieces = diagram.split('#');
    let mut decoded = pieces.next().unwrap().to_owned();
    for (code, rest) in pieces.map(|piece| piece.split_once(';').unwrap()) {
        decoded.push(char::from_u32(code.parse().unwrap()).unwrap());
        decoded.push_str(rest);
    }
    assert_shows_each_text_twice(&decoded.replace('\u{a0}', " "));
}

#[test]
fn dot_labels_decode_to_what_was_written() {
    let diagram = Hostile::CHART.dot().to_string();
    assert!(diagram.contains(r"&quot;\\&quot;a\\&quot; 'b' \\\\ \\\\N"), "{diagram}");
    assert!(diagram.contains("&lt;b&gt;&amp;amp; &amp;#65;&lt;/b&gt;"), "{diagram}");

    let escapes = [("<br/>", "\n"), (r"\\", r"\"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    assert_shows_each_text_twice(&escapes.iter().fold(diagram, |text, (escape, plain)| text.replace(escape, plain)));
}

#[test]
fn plain_words_are_left_alone() {
    assert_lines(Heroine::CHART.mermaid(), &["Jumping --> Standing : on update<br>if world.has_landed"]);
}

#[test]
fn a_state_named_like_a_keyword_goes_by_its_index() {
    let chart = Keywords::CHART;
    let (mermaid, dot) = (chart.mermaid().to_string(), chart.dot().to_string());
    for (index, state) in chart.states().iter().enumerate() {
        let name = state.name();
        let id = if ["Root", "WindDirection"].contains(&name) { name.to_owned() } else { format!("s_{index}") };
        assert!(mermaid.contains(&format!("state \"{name}\" as {id}")), "{name} in\n{mermaid}");
        assert!(dot.contains(&format!("<b>{name}</b>")), "{name} in\n{dot}");
    }
}

#[track_caller]
fn assert_shows_each_text_twice(decoded: &str) {
    for text in HOSTILE_TEXTS {
        // A chart keeps each guard on one line.
        let text = text.replace('\n', r"\n");
        assert_eq!(decoded.matches(&text).count(), 2, "{text} in\n{decoded}");
    }
}
