//! The machines and parts of the selected crates, and why some of them cannot be seen.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use fsm_compiler::model::plain_name;
use proc_macro2::{Span, TokenTree};
use walkdir::WalkDir;

use super::head::{Head, Nested};
use super::scopes::Meaning;
use super::{Call, ChartId, Sources};

pub struct Found {
    /// Its crate, the modules and functions around it, and its name.
    pub path: Vec<String>,
    pub span: Span,
    pub is_part: bool,
    pub sight: Sight,
    /// Those that it has as well, as its file is several modules, or may have, as its name is not known.
    other_paths: Vec<Vec<String>>,
}

pub enum Sight {
    Seen(ChartId),
    /// rustc does not see it either. Both have the reason.
    Off(String),
    Hidden(String),
}

impl Found {
    /// Without a name, it may go by any word of the call.
    fn new(call: &Call, head: &Head, sight: Sight) -> Self {
        let path = |name: String| [&call.around[..], &[name]].concat();
        let trees = call.tokens.clone().into_iter().filter(|_| head.name.is_none());
        let words = Vec::from_iter(
            trees.filter_map(|tree| if let TokenTree::Ident(it) = tree { Some(plain_name(&it)) } else { None }),
        );
        let first = words.iter().find(|word| word.starts_with(char::is_uppercase)).map_or("", String::as_str);
        let name = head.name.clone().unwrap_or_else(|| format!("{}!({first}…)", call.name()));
        Self {
            path: path(name),
            span: head.span,
            is_part: head.is_part,
            sight,
            other_paths: words.into_iter().map(path).collect(),
        }
    }

    fn inside(call: &Call, head: &Head) -> Self {
        let reason = format!("it is inside the macro `{}!`, which only rustc can expand", call.name());
        Self::new(call, head, if call.off.is_some() { Sight::Off(reason) } else { Sight::Hidden(reason) })
    }

    /// Whether its path ends so.
    pub fn goes_by(&self, name: &str) -> bool {
        let names = Vec::from_iter(name.split("::").map(str::to_owned));
        let fits = |path: &Vec<String>| path.ends_with(&names) || (names[0] == "crate" && path[1..] == names[1..]);
        fits(&self.path) || self.other_paths.iter().any(fits)
    }
}

impl Sources<'_> {
    /// In the order of the source.
    pub fn selected(&mut self) -> Vec<Found> {
        let is_selected = |id: &ChartId| self.project.crates[self.scopes[self.calls[*id].scope].krate].is_selected;
        let mut all = self.found_in(&Vec::from_iter((0..self.calls.len()).filter(is_selected)));
        all.append(&mut self.strays());
        let (mut places, mut distinct) = (BTreeMap::new(), Vec::<Found>::new());
        for mut found in all {
            let place = (self.files.line_of(found.span), found.span.start().column, found.path.last().cloned());
            let nth = *places.entry(place).or_insert(distinct.len());
            let Some(first) = distinct.get_mut(nth) else {
                distinct.push(found);
                continue;
            };
            if matches!((&first.sight, &found.sight), (Sight::Hidden(_) | Sight::Off(_), Sight::Seen(_))) {
                std::mem::swap(first, &mut found);
            }
            first.other_paths.push(found.path);
        }
        distinct
    }

    /// Whether a macro may declare a part of that name, in any crate that has been read.
    pub(super) fn may_hide_part(&mut self, name: &str) -> bool {
        let is_live = |id: &ChartId| self.calls[*id].off.is_none();
        let all = self.found_in(&Vec::from_iter((0..self.calls.len()).filter(is_live)));
        all.iter().any(|found| matches!(found.sight, Sight::Hidden(_)) && found.goes_by(name))
    }

    fn found_in(&mut self, calls: &[ChartId]) -> Vec<Found> {
        let (mut all, mut expanded, mut definitions) = (Vec::new(), HashSet::new(), Vec::new());
        for &id in calls {
            let call = &self.calls[id].clone();
            if call.defines.is_some() {
                definitions.push(id);
            } else if self.is_chart(id) {
                let (head, sight) = (call.head.clone(), call.off.clone().map_or(Sight::Seen(id), Sight::Off));
                all.push(Found::new(call, &head.unwrap_or(Head::unknown(call.span)), sight));
            } else {
                let (given, mut seen) = (
                    Vec::from_iter(call.head.clone().into_iter().chain(Nested::within(&call.tokens).charts)),
                    HashSet::new(),
                );
                let mut made = self.made_by(id, &call.path, &mut seen);
                made.retain(|head| head.name.is_some() || given.is_empty());
                all.extend(
                    given
                        .into_iter()
                        .chain(made.into_iter().map(|head| Head { span: call.span, ..head }))
                        .map(|head| Found::inside(call, &head)),
                );
                expanded.extend(seen);
            }
        }
        for call in definitions.into_iter().filter(|id| !expanded.contains(id)).map(|id| &self.calls[id]) {
            all.extend(Nested::within(&call.tokens).charts.iter().map(|head| Found::inside(call, head)));
        }
        all
    }

    /// The charts in the `macro_rules!` that a path means at a call, and in those that it calls in turn.
    fn made_by(&mut self, call: ChartId, path: &[String], seen: &mut HashSet<ChartId>) -> Vec<Head> {
        let Some(definition) = self.definition(call, path).filter(|id| seen.insert(*id)) else { return Vec::new() };
        let Nested { mut charts, others } = Nested::within(&self.calls[definition].tokens);
        for other in others.chunks(1) {
            charts.extend([call, definition].into_iter().flat_map(|from| self.made_by(from, other, seen)));
        }
        charts
    }

    /// A bare name means the last `macro_rules!` of that name before the call, if there is one.
    fn definition(&mut self, call: ChartId, path: &[String]) -> Option<ChartId> {
        let (scope, krate) = (self.calls[call].scope, |id: ChartId| self.scopes[self.calls[id].scope].krate);
        let named = self.definitions.get(&path.join("::")).into_iter().flatten().copied();
        let textual = named.rev().find(|id| *id < call && krate(*id) == krate(call));
        textual.or_else(|| if let Meaning::Rules(id) = self.macro_at(scope, path)? { Some(id) } else { None })
    }

    /// Other libraries have a `state_machine!` too.
    fn is_chart(&mut self, id: ChartId) -> bool {
        let Call { scope, path, head, .. } = self.calls[id].clone();
        match (self.calls[id].name() == "state_machine", head) {
            (true, Some(_)) => self.definition(id, &path).is_none(),
            (false, None) => false,
            _ => self.macro_at(scope, &path) == Some(Meaning::Macro),
        }
    }

    /// Those in files of a `src` folder that no module has led to.
    fn strays(&mut self) -> Vec<Found> {
        let roots =
            self.project.crates.iter().filter(|krate| krate.is_selected).filter_map(|krate| krate.root.parent());
        let folders = BTreeSet::from_iter(roots.filter(|folder| folder.ends_with("src")));
        let files = folders.into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten();
        let is_stray = |path: &Path| path.extension().is_some_and(|it| it == "rs") && !self.files.has_read(path);
        let strays = Vec::from_iter(files.filter(|file| file.file_type().is_file() && is_stray(file.path())));
        let heads = strays
            .iter()
            .flat_map(|file| self.files.read(file.path()))
            .flat_map(|tokens| Nested::within(&tokens).charts);
        let stray = |Head { name, span, is_part, .. }| {
            let sight = Sight::Hidden("no `mod` leads to its file, unless that is inside a macro".to_owned());
            Some(Found { path: vec![name?], span, is_part, sight, other_paths: Vec::new() })
        };
        heads.filter_map(stray).collect()
    }
}
