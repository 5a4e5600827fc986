//! Decides claims by each of the compiler's methods, without rustc. They must agree with each other and the interpreter.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fsm_compiler::diagnostics::Severity;
use fsm_compiler::{Method, decide_by};

use super::claim::{Claim, Reading};
use super::refusals::has_clear_patterns;
use super::replay::{Replay, replay};
use super::{census, invent, path, story};
use crate::case::{self, Case, Failure};
use crate::census::Census;
use crate::chart::Carrier;
use crate::print;

/// `None` if the claim is too large, and an error with the path if it fails.
type Verdict = Option<Result<(), String>>;

const CLAIMS: &str = "claims";
const PATHS: &str = "paths";
const UNDECIDED_BY_POINTS: &str = "claims undecided by points";
const UNDECIDED_BY_SETS: &str = "claims undecided by sets";
const LONGER: &str = "paths that are longer by sets";
const NOT_REPLAYED: &str = "paths not replayed";

/// How often each thing has happened.
#[derive(Default)]
pub struct Tally(Mutex<BTreeMap<&'static str, usize>>);

impl Tally {
    fn add(&self, what: &'static str, occurs: bool) {
        *self.0.lock().expect("counting cannot panic").entry(what).or_default() += usize::from(occurs);
    }

    /// At most one claim or path in 500 may have gone unchecked.
    pub fn assert_few_gaps(self) {
        let counts = self.0.into_inner().expect("counting cannot panic");
        println!("{counts:#?}");
        let count = |what| counts.get(what).copied().unwrap_or(0);
        for (gap, all) in
            [(UNDECIDED_BY_POINTS, CLAIMS), (UNDECIDED_BY_SETS, CLAIMS), (NOT_REPLAYED, PATHS), (LONGER, PATHS)]
        {
            assert!(count(gap) * 500 <= count(all) || case::is_short_run(), "too many {gap}");
        }
    }
}

pub fn check(cases: &[Case], census: &Census, tally: &Tally) -> Vec<Failure> {
    cases.iter().filter_map(|case| check_chart(case, census, tally).err().map(|why| case.failure(why))).collect()
}

fn check_chart(case: &Case, census: &Census, tally: &Tally) -> Result<(), String> {
    let claims = invent::mixed_claims(case);
    let texts: Vec<String> = claims.iter().map(|claim| claim.text(&case.chart)).collect();
    let tokens = print::machine(&case.chart, &texts).parse().expect("a chart is made of tokens");
    let compiled = fsm_compiler::compile(tokens, &Default::default()).ok().expect("it has no parts and no `cfg`");
    let errors = || compiled.diagnostics.iter().filter(|it| it.severity == Severity::Error);
    if let Some(error) = errors().find(|error| !error.cause.starts_with("this claim")) {
        return Err(format!("does not compile: {}", error.message()));
    }
    let program = compiled.program.as_ref().expect("it compiles");
    let by_points = decide_by(program, Method::Points);
    let by_sets = decide_by(program, Method::Sets);
    assert_eq!([by_points.len(), by_sets.len()], [claims.len(); 2]);

    // A way to a goal may need a `Walk` that no `Stride { .. }` matches. rustc is then asked for one, and refuses.
    let is_left_to_rustc = case.chart.carriers.contains(&Carrier::Walk) && !compiled.obligations.is_empty();

    tally.add("charts", true);
    tally.add("charts with a graph", case.graph.is_some());
    census.count(census::of_runs(case));
    for (((claim, text), points), sets) in claims.iter().zip(&texts).zip(&by_points).zip(&by_sets) {
        tally.add(CLAIMS, true);
        tally.add("true claims", points == &Some(Ok(())));
        tally.add(UNDECIDED_BY_POINTS, points.is_none());
        tally.add(UNDECIDED_BY_SETS, sets.is_none());
        census.count(census::of_verdict(claim, sets.as_ref()));
        check_claim(case, claim, [points, sets], is_left_to_rustc, tally)
            .map_err(|why| format!("assert {text}; {why}\nBy points: {}\nBy sets: {}", show(points), show(sets)))?;
    }
    Ok(())
}

fn check_claim(
    case: &Case,
    claim: &Claim,
    verdicts: [&Verdict; 2],
    is_left_to_rustc: bool,
    tally: &Tally,
) -> Result<(), String> {
    let mut decided: Vec<&Result<(), String>> = verdicts.into_iter().flatten().collect();
    let calls = |verdict: &Result<(), String>| verdict.as_ref().err().map(|text| path::read(text).map(|it| it.len()));
    if matches!(decided[..], [points, sets] if calls(points) != calls(sets)) {
        // Sets do not know at first what covered overlays remember, and so may see only a later trap.
        let chart = &case.chart;
        let may_remember =
            chart.ids().any(|it| chart.overlay_around(it).is_some() && chart.memory_is_deep(it).is_some());
        if !(may_remember && decided[0].is_err() && calls(decided[0]) < calls(decided[1])) {
            return Err("is not decided alike".to_owned());
        }
        tally.add(LONGER, true);
    }
    // Both often find the same path.
    decided.dedup();
    for verdict in decided {
        match verdict {
            Ok(()) if claim.steps_to_break(case, Reading::Lenient).is_some() => {
                if !(is_left_to_rustc && matches!(claim, Claim::Reachable(_))) {
                    return Err("is proved, though a run breaks it".to_owned());
                }
                tally.add("false proofs that are left to rustc", true);
            }
            Ok(()) => {}
            Err(text) => match check_path(case, claim, text, tally) {
                Err(_) if may_need_another_stride(text) => tally.add(NOT_REPLAYED, true),
                checked => checked.map_err(|why| format!("has a path that {why}:\n{text}"))?,
            },
        }
    }
    Ok(())
}

fn check_path(case: &Case, claim: &Claim, text: &str, tally: &Tally) -> Result<(), String> {
    tally.add(PATHS, true);
    let calls = story::read(&case.chart, text)?;
    if !has_clear_patterns(&case.chart) {
        tally.add(NOT_REPLAYED, true);
        return Ok(());
    }
    if let Some(graph) = &case.graph {
        tally.add("paths followed through a graph", true);
        let words: Vec<&str> = calls.iter().map(|call| call.word).collect();
        let steps = path::follow(case, graph, claim, &words).ok_or("does not break it in the graph")?;
        if claim.steps_to_break(case, Reading::Lenient).is_some_and(|known| known < steps.len()) {
            return Err("is not a shortest one".to_owned());
        }
    }
    let replay = replay(&case.chart, claim, &calls)?;
    tally.add(NOT_REPLAYED, matches!(replay, Replay::TooLong));
    tally.add("paths to a trap that was searched in part", matches!(replay, Replay::SeemsToBreak));
    Ok(())
}

/// To a macro, `Stride { .. }` may be one variant of several. A bare `Walk` is one that no such pattern matches.
fn may_need_another_stride(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("- Walk:"))
}

fn show(verdict: &Verdict) -> &str {
    match verdict {
        None => "too large",
        Some(Ok(())) => "holds",
        Some(Err(path)) => path,
    }
}
