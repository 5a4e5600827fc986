//! Which rules and branches the tests have fired.
//!
//! Each is known by where it is written. So a part's counts once, whoever uses it, and it does not matter that the
//! tests may have been built with other rules than the game.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use fsm_compiler::Path;
use fsm_compiler::lower::Program;
use fsm_compiler::model::{Id, ROOT, RuleId, StateId};

use crate::description::{Description, Location, Subject};
use crate::project::Project;
use crate::recording::Recording;
use crate::source::{Sight, Sources, shown_name, whole_path};

/// A file's whole path, a line and a column.
type Key = (PathBuf, usize, usize);

#[derive(Clone, Copy)]
pub struct Share {
    pub fired: usize,
    pub all: usize,
}

pub struct Gap {
    pub subject: Subject,
    /// `None` if the machine is known only from the recording.
    pub path: Option<Path>,
}

pub struct Covered {
    pub description: Arc<Description>,
    /// The description names its files from here.
    folder: PathBuf,
    pub has_started: bool,
    pub share: Share,
    /// In written order. Of a part's rule that the machine has several times, there is the one that is nearest.
    pub gaps: Vec<Gap>,
    /// With all of those.
    pub unfired: HashSet<Subject>,
}

pub struct Tally {
    pub machines: Vec<Covered>,
    /// Each machine that could not be counted, with the reason.
    pub unseen: Vec<String>,
    pub share: Share,
}

impl Covered {
    /// `src/hero.rs:12`, from the current folder.
    pub fn shown(&self, location: &Location) -> String {
        let (path, line, _) = key(&self.folder, location);
        format!("{}:{line}", shown_name(&path))
    }
}

impl Share {
    fn of(keys: &HashSet<Key>, fired: &HashSet<Key>) -> Self {
        Self { fired: keys.intersection(fired).count(), all: keys.len() }
    }

    pub fn reaches(self, percent: f64) -> bool {
        100.0 * self.fired as f64 >= percent * self.all as f64
    }

    /// Rounded down, so that only all is 100%.
    pub fn percent(self) -> String {
        format!("{}%", (1000 * self.fired).checked_div(self.all).unwrap_or(1000) as f64 / 10.0)
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} rules and branches fired ({})", self.fired, self.all, self.percent())
    }
}

fn key(folder: &FilePath, Location { file, line, column }: &Location) -> Key {
    (whole_path(&folder.join(file)), *line, *column)
}

/// What the recording says, and all that has been counted.
struct Counting {
    started: HashSet<Key>,
    fired: HashSet<Key>,
    all: HashSet<Key>,
}

impl Tally {
    pub fn new(project: &Project, sources: &mut Sources, recording: &Recording) -> Result<Self> {
        let mut counting = Counting { started: HashSet::new(), fired: HashSet::new(), all: HashSet::new() };
        for machine in &recording.machines {
            counting.started.insert(key(&project.root, &machine.description.machine.location));
            counting
                .fired
                .extend(machine.fired.iter().map(|it| key(&project.root, machine.description.written(*it).0)));
        }
        let (mut machines, mut unseen) = (Vec::<Covered>::new(), Vec::new());
        for found in sources.selected().into_iter().filter(|found| !found.is_part) {
            let name = found.path.join("::");
            let reason = match &found.sight {
                Sight::Off(_) => continue,
                Sight::Hidden(reason) => reason.clone(),
                &Sight::Seen(chart) => {
                    let compiled = sources.compile(chart);
                    if compiled.has_mistakes {
                        sources.print_messages(chart);
                    }
                    ensure!(!compiled.has_mistakes, "could not count `{name}`, as it has mistakes");
                    if let Some(program) = &compiled.program {
                        let description = Description::of(program, &sources.files)?.into();
                        machines.push(counting.count(description, FilePath::new(""), Some(program)));
                        continue;
                    }
                    compiled.hidden.clone().unwrap_or_default()
                }
            };
            // The tests may have shown what only rustc can expand.
            let all = recording.machines.iter().map(|machine| &machine.description);
            let ran = Vec::from_iter(all.filter(|it| found.goes_by(&it.machine.name)));
            if ran.is_empty() {
                unseen.push(format!(
                    "{name} ({}) is not counted, as no test started it and {reason}",
                    sources.files.line_of(found.span)
                ));
            }
            for description in ran {
                if machines.iter().all(|it| it.description.machine.location != description.machine.location) {
                    machines.push(counting.count(description.clone(), &project.root, None));
                }
            }
        }
        sources.print_unread();
        ensure!(
            !machines.is_empty() || !unseen.is_empty(),
            "found no machine in {}\nhelp: `-p`, `--workspace` and `--tests` look further",
            project.selected_names()
        );
        Ok(Self { machines, unseen, share: Share::of(&counting.all, &counting.fired) })
    }
}

impl Counting {
    fn count(&mut self, description: Arc<Description>, folder: &FilePath, program: Option<&Program>) -> Covered {
        let mut keyed =
            Vec::from_iter(description.subjects().into_iter().map(|it| (key(folder, description.written(it).0), it)));
        let keys = HashSet::from_iter(keyed.iter().map(|(key, _)| key.clone()));
        keyed.retain(|(key, _)| !self.fired.contains(key));
        let unfired = Vec::from_iter(keyed.iter().map(|(_, subject)| *subject));
        let mut paths = program.map(|program| paths(program, &unfired)).unwrap_or_default();
        let mut gaps = Vec::from_iter(
            keyed.into_iter().map(|(key, subject)| (key, Gap { subject, path: paths.remove(&subject) })),
        );
        gaps.sort_by_cached_key(|(key, gap)| (key.clone(), distance(gap)));
        gaps.dedup_by(|(later, _), (earlier, _)| later == earlier);
        let (share, has_started) =
            (Share::of(&keys, &self.fired), self.started.contains(&key(folder, &description.machine.location)));
        self.all.extend(keys);
        let gaps = gaps.into_iter().map(|(_, gap)| gap).collect();
        Covered {
            description,
            folder: folder.to_owned(),
            has_started,
            share,
            gaps,
            unfired: unfired.into_iter().collect(),
        }
    }
}

fn distance(gap: &Gap) -> usize {
    match &gap.path {
        Some(Path::Found { calls, .. }) => calls.matches('→').count(),
        Some(Path::TooLarge) | None => usize::MAX - 1,
        Some(Path::Impossible) => usize::MAX,
    }
}

fn paths(program: &Program, subjects: &[Subject]) -> HashMap<Subject, Path> {
    let (mut branches, mut arms) = (Vec::new(), Vec::new());
    for &subject in subjects {
        match subject {
            Subject::Rule(rule, nth) => {
                let mut own = program.model[RuleId::new(rule)].branches;
                branches.extend(own.nth(nth.unwrap_or(0)).map(|branch| (subject, branch)));
            }
            Subject::Arm(scope, arm) => arms.push((subject, (scope.map_or(ROOT, |it| StateId::new(it + 1)), arm))),
        }
    }
    let ((first, branches), (later, arms)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
        (branches.into_iter().unzip(), arms.into_iter().unzip());
    first.into_iter().chain(later).zip(fsm_compiler::paths(program, &branches, &arms)).collect()
}
