//! Which state of today's chart a name in a save means.
//!
//! Format 2 has paths, which are followed name by name. Format 1 has Rust names, in which a shared name has
//! those of some ancestors in front, and only the order of its list hints at where a state stood.

use super::format::SEPARATOR;
use super::refusal::BadName;
use super::tables::{MACHINE, Tables};

#[derive(Clone, Copy)]
pub enum Found {
    State(Match),
    /// It is `removed`, or lies inside a state that is or that another has taken the place of.
    Dropped,
    Unknown,
    Ambiguous(usize, usize),
}

impl Found {
    /// `None` for a state that is dropped.
    pub fn or_refuse(self, tables: &Tables) -> Result<Option<Match>, BadName> {
        match self {
            Self::State(found) => Ok(Some(found)),
            Self::Dropped => Ok(None),
            Self::Unknown => Err(BadName::State),
            Self::Ambiguous(one, other) => Err(BadName::Ambiguous(tables.name(one), tables.name(other))),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Match {
    pub state: usize,
    /// Whether the chart as it is would have written this very name.
    pub is_exact: bool,
    /// Whether it is by a `was`.
    pub is_renamed: bool,
}

/// What the names before this one have led to.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    near: usize,
    cover: Option<Cover>,
    /// The last state that was kept although its parent is `removed`.
    heir: Option<usize>,
}

/// Why a name that no state has is no error.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Renamed(usize),
    Removed,
}

/// What helps to tell the states apart that a name of format 1 fits.
pub struct Hints<'h> {
    pub fits: &'h dyn Fn(usize) -> bool,
    /// Whether the list has had a state. Outside the list of states there is none.
    pub is_listed: Option<&'h dyn Fn(usize) -> bool>,
}

/// How a state goes by a name. The greater is the surer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum By {
    Name,
    Was,
    /// A `was` that names a parent too.
    WasPath,
}

impl Trail {
    pub fn inside(state: usize) -> Self {
        Self { near: state, ..Self::default() }
    }

    /// Looks up a name of either format. One of format 1 goes on from where the last one led.
    pub fn follow(&mut self, tables: &Tables, name: &str, hints: &Hints<'_>) -> Found {
        if !name.starts_with(SEPARATOR) {
            return self.by_rust_name(tables, name, hints);
        }
        let (mut found, mut is_exact, mut trail) = (Found::Unknown, true, Self::default());
        let ends = name.match_indices(SEPARATOR).skip(1).map(|(end, _)| end).chain([name.len()]);
        for path in ends.take(MOST_NAMES).filter_map(|end| name.get(..end)) {
            found = match trail.cover {
                Some(Cover::Removed) => self.outlive(tables, &mut trail, path, path.len() == name.len(), hints),
                _ => trail.by_path(tables, path),
            };
            is_exact &= matches!(found, Found::State(it) if it.is_exact);
        }
        match found {
            _ if name.matches(SEPARATOR).nth(MOST_NAMES).is_some() => Found::Unknown,
            Found::State(found) => Found::State(Match { is_exact, ..found }),
            other => other,
        }
    }

    /// Takes the last name of a path through a `removed` state. It is dropped, unless it now stands where that
    /// one did, or a `was` has its path.
    fn outlive(&mut self, tables: &Tables, trail: &mut Self, path: &str, is_last: bool, hints: &Hints<'_>) -> Found {
        let names = |olds: &[&str], by| olds.iter().any(|old| names_path(old, path) >= Some(by));
        let claimed = (0..tables.rows.len()).find(|state| names(tables.row(*state).was, By::WasPath));
        let namesake = tables.children(trail.near).find(|child| {
            let row = tables.row(*child);
            row.name == last_name(path) || names(row.was, By::Was)
        });
        let is_removed = tables.rows.iter().any(|row| names(row.removed, By::WasPath));
        let has_place = |state: &usize| match (is_last, hints.is_listed) {
            (true, Some(is_listed)) => (hints.fits)(*state) && (!is_listed(*state) || tables.is_overlay(*state)),
            (false, Some(_)) => self.heir == Some(*state),
            (_, None) => true,
        };
        let heir = claimed.or(namesake.filter(|state| !is_removed && has_place(state)));
        if is_last {
            self.heir = heir;
        }
        let Some(state) = heir else { return Found::Dropped };
        (trail.near, trail.cover) = (state, Some(Cover::Renamed(state)));
        Found::State(Match { state, is_exact: false, is_renamed: claimed.is_some() })
    }

    /// Takes the last name of a path.
    fn by_path(&mut self, tables: &Tables, path: &str) -> Found {
        let (near, name) = (self.near, last_name(path));
        let removes = |host: usize| tables.row(host).removed.iter().any(|old| names_path(old, path).is_some());
        if let Some(state) = tables.children(near).find(|child| tables.row(*child).name == name) {
            return self.arrive(tables, Match { state, is_exact: true, is_renamed: false });
        } else if tables.lineage(near).any(removes) {
            return self.remove();
        }
        let cover = self.cover;
        let found = best(
            tables,
            &|state| {
                let row = tables.row(state);
                let by_was = row.was.iter().filter_map(|old| names_path(old, path)).reduce(surer);
                let is_apart = matches!(cover, Some(Cover::Renamed(outer)) if !can_coexist(tables, outer, state));
                let by = by_was.or((state != MACHINE && row.name == name && !is_apart).then_some(By::Name))?;
                Some((by, [usize::from(by == By::WasPath), nearness(tables, near, state), 0]))
            },
            near,
        );
        match found {
            Found::State(found) => self.arrive(tables, found),
            Found::Unknown if (0..tables.rows.len()).any(removes) => self.remove(),
            Found::Unknown if cover.is_some() => Found::Dropped,
            other => other,
        }
    }

    fn by_rust_name(&mut self, tables: &Tables, name: &str, hints: &Hints<'_>) -> Found {
        let (near, states) = (self.near, 0..tables.rows.len());
        let exact = states.clone().skip(1).find(|state| tables.name(*state) == name);
        let is_expected = |state: &usize| {
            (hints.fits)(*state) && hints.is_listed.zip(tables.parent(*state)).is_none_or(|(is, parent)| is(parent))
        };
        if let Some(state) = exact.filter(is_expected) {
            return self.arrive(tables, Match { state, is_exact: true, is_renamed: false });
        }
        // What is left over in front may be the name of a state that it has moved out of.
        let is_explained = |front: &str| {
            let spells = |state| spelt(tables, state, front).any(|(_, rest)| rest.is_empty());
            front.is_empty() || hints.is_listed.is_some_and(|is| states.clone().any(|state| spells(state) && is(state)))
        };
        let removes = |host: usize| {
            let mut fronts = tables.row(host).removed.iter().filter_map(|old| without_path(name, old));
            fronts.any(|front| is_explained(without_ancestors(tables, Some(host), front)))
        };
        let is_claimed = tables.rows.iter().flat_map(|row| row.was).any(|old| without_path(name, old) == Some(""));
        if !is_claimed && states.clone().any(removes) {
            return self.remove();
        }
        let found = best(
            tables,
            &|state| {
                let by = spelt(tables, state, name)
                    .filter(|(_, front)| is_explained(front))
                    .map(|(by, _)| by)
                    .reduce(surer)?;
                Some((
                    by,
                    [
                        usize::from((hints.fits)(state)),
                        nearness(tables, near, state),
                        usize::from(exact == Some(state)),
                    ],
                ))
            },
            near,
        );
        // What follows a state and is not inside it is a region or an overlay.
        let may_follow = |state: usize| match self.cover {
            None => true,
            Some(Cover::Removed) if !tables.is_region(state) && !tables.is_overlay(state) => is_expected(&state),
            Some(_) => (hints.fits)(state),
        };
        match found {
            Found::State(found) if found.is_renamed || may_follow(found.state) => {
                self.arrive(tables, Match { is_exact: exact == Some(found.state), ..found })
            }
            Found::Ambiguous(one, _) if (hints.fits)(one) && may_follow(one) => found,
            _ if self.cover.is_some() => Found::Dropped,
            other => other,
        }
    }

    fn arrive(&mut self, tables: &Tables, found: Match) -> Found {
        let is_inside = |cover: &Cover| matches!(cover, Cover::Renamed(outer) if tables.contains(*outer, found.state));
        self.cover = self.cover.filter(is_inside).or(found.is_renamed.then_some(Cover::Renamed(found.state)));
        self.near = found.state;
        Found::State(found)
    }

    fn remove(&mut self) -> Found {
        self.cover = Some(Cover::Removed);
        Found::Dropped
    }
}

/// No chart is nested deeper, so a longer path is not worth following.
const MOST_NAMES: usize = 256;

/// The name at the end of a path, or all of a Rust name.
pub fn last_name(path: &str) -> &str {
    path.rsplit(SEPARATOR).next().unwrap_or(path)
}

/// The one state that ranks highest. Among equals, a `was` wins, and then a child of `near`.
fn best(tables: &Tables, rank: &dyn Fn(usize) -> Option<(By, [usize; 3])>, near: usize) -> Found {
    let (mut found, mut highest) = (Found::Unknown, None);
    for state in 0..tables.rows.len() {
        let Some((by, [first, second, last])) = rank(state) else { continue };
        let rank = Some((first, second, by, last, tables.parent(state) == Some(near)));
        if rank > highest {
            (found, highest) = (Found::State(Match { state, is_exact: false, is_renamed: by != By::Name }), rank);
        } else if let (true, Found::State(other)) = (rank == highest, found) {
            found = Found::Ambiguous(other.state, state);
        }
    }
    found
}

fn surer(one: By, other: By) -> By {
    if other > one { other } else { one }
}

/// How many ancestors two states share.
fn nearness(tables: &Tables, a: usize, b: usize) -> usize {
    tables.lineage(tables.common_ancestor(a, b)).count()
}

/// Whether two states can be active or paused at once.
fn can_coexist(tables: &Tables, a: usize, b: usize) -> bool {
    let common = tables.common_ancestor(a, b);
    let is_beside_others = |child: usize| tables.is_region(child) || tables.is_overlay(child);
    [a, b].into_iter().any(|state| tables.child_towards(common, state).is_none_or(is_beside_others))
}

/// Whether the text of a `was` or a `removed` names the end of a path: as `WindUp`, `Slam::WindUp` or `SlamWindUp`.
fn names_path(old: &str, path: &str) -> Option<By> {
    let mut names = path.rsplit(SEPARATOR);
    let front = old.strip_suffix(names.next()?)?;
    let rest = names.fold(front, |rest, name| rest.trim_end_matches("::").strip_suffix(name).unwrap_or(rest));
    rest.is_empty().then_some(if front.is_empty() { By::Was } else { By::WasPath })
}

/// What is left of a Rust name that ends as such a text does.
fn without_path<'n>(name: &'n str, old: &str) -> Option<&'n str> {
    let mut names = old.rsplit("::");
    let front = name.strip_suffix(names.next()?)?;
    Some(names.fold(front, |rest, name| rest.strip_suffix(name).unwrap_or(rest)))
}

/// Each way in which a Rust name ends with a state's own name, and what is left of it.
fn endings<'n>(tables: &Tables, state: usize, name: &'n str) -> impl Iterator<Item = (By, &'n str)> + use<'n> {
    let row = tables.row(state);
    let own = name.strip_suffix(row.name).filter(|_| state != MACHINE).map(|front| (By::Name, front));
    own.into_iter().chain(row.was.iter().filter_map(move |old| Some((By::Was, without_path(name, old)?))))
}

/// Takes the names of a state and of its ancestors off the end of a Rust name, as far as they are there.
fn without_ancestors<'n>(tables: &Tables, state: Option<usize>, name: &'n str) -> &'n str {
    let shortest = |rest, outer| endings(tables, outer, rest).map(|(_, front)| front).min_by_key(|front| front.len());
    state
        .iter()
        .flat_map(|state| tables.lineage(*state))
        .fold(name, |rest, outer| shortest(rest, outer).unwrap_or(rest))
}

/// Each way in which a state and its ancestors spell the end of a Rust name, and what is left of it.
fn spelt<'n>(tables: &Tables, state: usize, name: &'n str) -> impl Iterator<Item = (By, &'n str)> {
    let exact = (state != MACHINE && tables.name(state) == name).then_some((By::Name, ""));
    let others = endings(tables, state, name);
    others.map(move |(by, front)| (by, without_ancestors(tables, tables.parent(state), front))).chain(exact)
}
