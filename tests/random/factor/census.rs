//! The ways of writing that a run of factored charts is there to try.

use std::collections::BTreeSet;

use crate::case::Case;
use crate::chart::{CHART, Chart, Factoring, Id, Kind, MACHINE, Target, Text};
use crate::print::{self, Code};

/// What the source of some chart must contain. A decoy follows its condition on the same line.
const SPELLINGS: [(&str, &str); 15] = [
    ("a state that is off", "] state "),
    ("a rule that is off", "] ignore _;"),
    ("a hook that is off", "] enter { absent() }"),
    ("a field that is off", "] absent: Absent"),
    ("a value that is off", "] absent: absent()"),
    ("a branch that is off", "] 1 => Nowhere,"),
    ("an input that is off", "] Absent(Absent)"),
    ("a claim that is off", "] assert "),
    ("an item that is on", "#[cfg(debug_assertions)]\n"),
    ("a `cfg_attr` that is on", "cfg_attr(not(test), derive("),
    ("a `cfg_attr` that is off", "cfg_attr(test, derive("),
    ("a constant label", "[TAG, "),
    ("a constant number", " ^ KEY)"),
    ("a constant time", "after WAIT"),
    ("a value that wins over a part's default", "= 99"),
];

/// A case, with what its runs did.
struct Sample<'c> {
    chart: &'c Chart,
    factoring: &'c Factoring,
    visited: BTreeSet<Id>,
    /// The source and the text of each rule that fired, and each path that its target has.
    fired: Vec<(Id, Text, Vec<Vec<Id>>)>,
}

/// Each feature, and whether the case has it.
pub fn take(case: &Case) -> Vec<(&'static str, bool)> {
    let (sample, source) = (Sample::of(case), print::parts(&case.chart) + &print::machine(&case.chart, &[]));
    let spellings = SPELLINGS.map(|(feature, spelling)| (feature, source.contains(spelling)));
    [&sample.parts()[..], &sample.names(), &spellings].concat()
}

impl<'c> Sample<'c> {
    fn of(case: &'c Case) -> Self {
        let (chart, calls) = (&case.chart, case.calls());
        let factoring = chart.factoring.as_ref().expect("the chart is factored");
        let fired: BTreeSet<_> = calls.iter().flat_map(|call| &call.effect.fired).collect();
        let fired = fired.into_iter().map(|&(state, index, branch)| {
            let text = factoring.states[state].rules[index];
            let places = chart.states[state].rules[index].actions()[branch].target.iter().flat_map(Target::places);
            (state, text, places.map(|place| Code { chart, state, text }.route(place.state, &[])).collect())
        });
        let visited = calls.iter().flat_map(|call| &call.effect.visited).copied().collect();
        Self { chart, factoring, visited, fired: fired.collect() }
    }

    fn parts(&self) -> Vec<(&'static str, bool)> {
        let Self { chart, factoring, .. } = *self;
        let fired = |test: &dyn Fn(Id, Text) -> bool| self.fired.iter().any(|(source, text, _)| test(*source, *text));
        let visited = |test: &dyn Fn(Id) -> bool| self.visited.iter().any(|&state| test(state));
        let placed = |state: Id| &factoring.states[state];
        let is_used_by = |kind| visited(&|it| it != MACHINE && chart.kind(it) == kind && placed(it).part.is_some());
        let has_part_fields =
            |it: Id| placed(it).part.is_some() && placed(it).own_fields < chart.states[it].fields.len();
        let has_two_hooks = |it: Id| chart.states[it].hooks.windows(2).any(|pair| pair[0].moment == pair[1].moment);
        vec![
            ("a state's part", is_used_by(Kind::State)),
            ("a region's part", is_used_by(Kind::Region)),
            ("an overlay's part", is_used_by(Kind::Overlay)),
            ("a rule of the machine's part", fired(&|_, text| text != CHART && factoring.user(text) == MACHINE)),
            ("a rule of a part in a part", fired(&|_, text| factoring.outwards(text).count() > 2)),
            ("a rule of a part's second use", fired(&|_, text| factoring.uses[text].first != text)),
            ("a rule before a part's", fired(&|source, text| placed(source).rules.iter().any(|&it| it > text))),
            ("a rule added by `in`", fired(&|source, text| text < placed(source).home)),
            ("a state added by `in`", visited(&|it| it != MACHINE && placed(it).home < placed(chart.parent(it)).home)),
            ("a hook on both sides", visited(&has_two_hooks)),
            ("a part's stored field", visited(&has_part_fields)),
            ("an `initial` that wins", visited(&|it| placed(it).initial.beaten.is_some())),
            ("a `lock` that wins", visited(&|it| placed(it).lock.beaten.is_some())),
            ("a `cooldown` that wins", visited(&|it| placed(it).cooldown.beaten.is_some())),
            ("a `stack` that wins", visited(&|it| placed(it).stack.beaten.is_some())),
        ]
    }

    fn names(&self) -> Vec<(&'static str, bool)> {
        let Self { chart, factoring, .. } = *self;
        let followed = |test: &dyn Fn(Text, &[Id]) -> bool| {
            self.fired.iter().any(|(_, text, paths)| paths.iter().any(|path| test(*text, path)))
        };
        let written = |state: Id| (&factoring.states[state].name, factoring.states[state].home);
        let is_shared = |state: Id| chart.ids().any(|other| other != state && written(other) == written(state));
        let has_absent_namesake = |state| factoring.absent.iter().any(|it| (&it.name, it.text) == written(state));
        vec![
            ("a shared name alone", followed(&|_, path| path.len() == 1 && is_shared(path[0]))),
            ("a path to a shared name", followed(&|_, path| path.len() > 1 && is_shared(path[path.len() - 1]))),
            ("a path that skips a level", followed(&|_, path| path.windows(2).any(|it| chart.parent(it[1]) != it[0]))),
            ("a part's state by a bare name", followed(&|text, path| path.len() == 1 && written(path[0]).1 > text)),
            ("a part by its own name", followed(&|text, path| text != CHART && path == [factoring.user(text)])),
            ("a name shared inside a part", chart.ids().any(|state| written(state).1 != CHART && is_shared(state))),
            ("a name shared with a state that is off", chart.ids().any(has_absent_namesake)),
        ]
    }
}
