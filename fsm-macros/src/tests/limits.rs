//! Machines at the size limits are accepted. Those past them are refused, and never overflow the stack.

use std::thread::Builder;

use fsm_compiler::{Given, Part, compile};

use super::{errors, expand, tokens};

/// Far more levels than a recursive parser has stack for.
const HUGE: usize = 5_000;

/// What rustc gives a macro. A test's own thread has less.
const STACK_SIZE: usize = 8 << 20;

fn errors_of(machine: String) -> Vec<String> {
    let thread = Builder::new().stack_size(STACK_SIZE).spawn(move || errors(&expand(tokens(&machine))));
    thread.expect("a thread starts").join().expect("the macro does not panic")
}

fn errors_in(items: &str) -> Vec<String> {
    errors_of(format!("#[fsm(allow(warnings))] machine M {{ inputs {{ Go, Hit(u8) }} {items} }}"))
}

#[track_caller]
fn assert_accepted(items: &str) {
    assert_eq!(errors_in(items), [""; 0]);
}

#[track_caller]
fn assert_refused(items: &str, cause: &str) {
    let errors = errors_in(items);
    assert!(matches!(errors.as_slice(), [only] if only.starts_with(cause)), "{errors:?}");
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn states_in_a_row(count: usize) -> String {
    (0..count).map(|index| format!("state S{index};")).collect()
}

fn states_in_each_other(depth: usize) -> String {
    let opened: String = (0..depth).map(|index| format!("state S{index} {{")).collect();
    format!("{opened} on Go => S0; {}", "}".repeat(depth))
}

#[test]
fn ten_thousand_states_are_the_limit() {
    assert_accepted(&states_in_a_row(10_000));
    assert_refused(&states_in_a_row(10_001), "a machine may have 10,000 states");
    assert_refused(&states_in_a_row(30_000), "a machine may have 10,000 states");
}

#[test]
fn states_nest_32_deep() {
    assert_accepted(&states_in_each_other(32));
    assert_refused(&states_in_each_other(33), "states may nest 32 deep");
    assert_refused(&states_in_each_other(HUGE), "states may nest 32 deep");
}

#[test]
fn conditions_nest_32_deep() {
    for (open, close) in [("(", ")"), ("!", ""), ("!(", ")"), ("(A & ", ")")] {
        for item in ["on Go in COND => A;", "assert never !A & COND;"] {
            let items = |depth| format!("state A; {}", item.replace("COND", &nested(open, "A", close, depth)));
            assert_accepted(&items(32));
            assert_refused(&items(33), "conditions may nest 32 deep");
            assert_refused(&items(HUGE), "conditions may nest 32 deep");
        }
    }
}

#[test]
fn a_long_condition_is_not_a_deep_one() {
    assert_accepted(&format!("state A {{ on Go in {} => A; }}", nested("A | A & ", "A", "", HUGE)));
}

#[test]
fn deep_and_long_expressions_are_passed_on() {
    for (open, close) in [("(", ")"), ("{", "}"), ("!", ""), ("x + ", ""), ("|| ", ""), ("", ".f()")] {
        // The shorter ones are parsed, and the longer ones are not.
        for depth in [39, 79, 159, HUGE] {
            let value = nested(open, "x", close, depth);
            assert_accepted(&format!(
                "state A(n: u8 = {value}) {{ on Go if {value} => A(n: {value}) raise Hit({value}); after {value} => A; }}"
            ));
        }
    }
}

#[test]
fn deep_blocks_are_passed_on() {
    let block = nested("{", "world", "}", HUGE);
    assert_accepted(&format!("context world: W; state A {{ enter {block} on Go do {block} }}"));
}

#[test]
fn deep_types_are_passed_on() {
    for (open, close) in [("(", ",)"), ("[", "]"), ("&", ""), ("Box<", ">"), ("fn() -> ", ""), ("impl A<", ">")] {
        for depth in [39, 53, 159, HUGE] {
            let ty = nested(open, "T", close, depth);
            assert_accepted(&format!("context world: {ty}; state A; state B(n: {ty});"));
            assert_eq!(errors_of(format!("machine M {{ inputs: Key<{ty}>; state A {{ on Go => A; }} }}")), [""; 0]);
        }
    }
}

#[test]
fn deep_attributes_are_passed_on() {
    for (open, close) in [("a(", ")"), ("cfg_attr(x, ", ")"), ("a = ", "")] {
        for depth in [79, HUGE] {
            assert_accepted(&format!("#[{}] state A(n: u8 = 0);", nested(open, "a", close, depth)));
        }
    }
}

#[test]
fn deep_patterns_are_refused() {
    for (open, close) in [("(", ")"), ("[", "]"), ("&", ""), ("Some(", ")"), ("x @ ", ""), ("(1 | ", ")")] {
        let items = |depth| format!("state A {{ on Hit({}) if ok => A; }}", nested(open, "n", close, depth));
        assert_accepted(&items(60));
        assert_refused(&items(HUGE), "this pattern nests more than 128 tokens deep");
    }
}

#[test]
fn a_long_pattern_is_not_a_deep_one() {
    assert_accepted(&format!("state A {{ on Hit({}) => A; }}", nested("1 | ", "2", "", HUGE)));
}

#[test]
fn sixteen_thousand_defers_are_the_limit() {
    let defers = |count: usize| -> String {
        let state = |index| format!("state S{index} {{ {} }}", "defer Go if x;".repeat(100));
        (0..160).map(state).chain((16_000..count).map(|_| "defer Go if x;".to_owned())).collect()
    };
    assert_refused(&defers(16_001), "a machine may have 16,000 `defer` items");
}

#[test]
fn a_flood_of_mistakes_gives_200_messages() {
    assert_eq!(errors_in(&format!("state A {{ {} }}", "on Go => Nowhere;".repeat(1000))).len(), 200);
}

#[test]
fn an_owners_pushes_are_not_written_once_for_each_state_that_they_cover() {
    let size = |options: &str| {
        let pushes: String = (0..100).map(|nth| format!("on Hit({nth}) => push Menu;")).collect();
        let items = format!("{pushes} {} overlay Menu {{ ignore Hit(_); on Go => pop; }}", states_in_a_row(60));
        let machine = format!("#[fsm(allow(warnings){options})] machine M {{ inputs {{ Go, Hit(u8) }} {items} }}");
        expand(tokens(&machine)).to_string().len()
    };
    assert!(size("") < 2 * size(", nested"));
}

/// The errors of a machine that uses the last of some parts, each of which has the one before it twice.
fn errors_of_doubling(innermost: &str, doublings: usize) -> Vec<String> {
    let declare = |chart: &str, parts: Vec<Part>| {
        compile(tokens(chart), &Given { parts, ..Given::default() }).ok().expect("nothing more is needed")
    };
    let mut last = declare(&format!("part P {{ {innermost} }}"), Vec::new());
    for nth in 0..=doublings {
        if !last.diagnostics.is_empty() {
            break;
        }
        let word = if nth == doublings { "#[fsm(allow(warnings))] machine" } else { "part" };
        let inner = last.part.expect("it is a part").part;
        last = declare(&format!("{word} N{nth} {{ state A{nth}: Inner; state B{nth}: Inner; }}"), vec![inner]);
    }
    last.diagnostics.into_iter().map(|it| it.cause).collect()
}

#[test]
fn parts_that_multiply_are_refused_before_they_are_pasted() {
    assert_eq!(errors_of_doubling(&states_in_a_row(1000), 1), [""; 0]);
    let errors = errors_of_doubling(&states_in_a_row(1000), 60);
    assert_eq!(errors, ["a machine may have 10,000 states, and with this part there are 16030"]);
    let errors = errors_of_doubling(&format!("enter {{ {} }}", "f();".repeat(90_000)), 60);
    assert_eq!(errors, ["the parts of a machine may come to a million tokens, and this is past that"]);
}
