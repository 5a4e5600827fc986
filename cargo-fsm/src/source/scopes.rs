//! Modules and blocks, and what a path means in one. Only modules, parts and macros are known.

use std::collections::HashSet;

use syn::Visibility;

use super::{ChartId, Sources};
use crate::project::CrateId;

/// A place among the scopes of all crates.
pub type ScopeId = usize;

/// Its names. If it begins with `::`, the first is empty.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Scope {
    pub krate: CrateId,
    pub parent: Option<ScopeId>,
    /// A block also sees what is around it.
    pub is_block: bool,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// `None` for a `*`.
    pub name: Option<String>,
    /// The scope outside which it is private, if there is one.
    pub reach: Option<ScopeId>,
    pub target: Target,
}

#[derive(Clone)]
pub enum Target {
    Known(Meaning),
    Import(Path),
    /// An `extern crate`. One with `macro_use` also has an entry without a name.
    Crate(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Module(ScopeId),
    Part(ChartId),
    /// A `macro_rules!`.
    Rules(ChartId),
    Runtime,
    /// `state_machine!`.
    Macro,
}

/// The namespaces of Rust that matter here.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Modules,
    Macros,
}

/// Reads a library when a path first leads into it.
struct Search<'s, 'p> {
    sources: &'s mut Sources<'p>,
    /// The questions that are being asked, as imports can go in circles, and those that had no answer.
    asked: HashSet<(ScopeId, String, Space, ScopeId)>,
}

impl Sources<'_> {
    pub(super) fn macro_at(&mut self, scope: ScopeId, path: &[String]) -> Option<Meaning> {
        Search { sources: self, asked: HashSet::new() }.path(scope, path, Space::Macros)
    }

    fn lineage(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes[*scope].parent)
    }

    /// The `reach` of an item in a scope. `pub(in path)` is taken for `pub(crate)`.
    pub(super) fn reach(&self, scope: ScopeId, visibility: &Visibility) -> Option<ScopeId> {
        let module = self.module_of(scope);
        match visibility {
            Visibility::Public(_) => None,
            Visibility::Restricted(it) if it.path.is_ident("super") => {
                self.scopes[module].parent.map(|it| self.module_of(it))
            }
            Visibility::Restricted(it) if !it.path.is_ident("self") => self.lineage(scope).last(),
            _ => Some(module),
        }
    }

    fn module_of(&self, scope: ScopeId) -> ScopeId {
        self.lineage(scope).find(|outer| !self.scopes[*outer].is_block).unwrap_or(scope)
    }
}

impl Search<'_, '_> {
    fn path(&mut self, from: ScopeId, path: &[String], space: Space) -> Option<Meaning> {
        let (last, before) = path.split_last()?;
        match before {
            [] => self.first_name(from, last, space),
            [root] if root.is_empty() => self.library(from, last).filter(|_| space == Space::Modules),
            _ => {
                let outer = self.path(from, before, Space::Modules)?;
                self.member(outer, last, space, from)
            }
        }
    }

    fn first_name(&mut self, from: ScopeId, name: &str, space: Space) -> Option<Meaning> {
        let (module, root) = (self.sources.module_of(from), self.sources.lineage(from).last()?);
        match name {
            "crate" | "self" | "super" if space == Space::Macros => None,
            "crate" => Some(Meaning::Module(root)),
            "self" => Some(Meaning::Module(module)),
            "super" => self.member(Meaning::Module(module), name, space, from),
            _ => {
                let around =
                    Vec::from_iter(self.sources.lineage(from).take_while(|scope| *scope != module).chain([module]));
                let near = around.into_iter().find_map(|scope| self.member(Meaning::Module(scope), name, space, from));
                near.or_else(|| self.in_prelude(root, name, space))
            }
        }
    }

    /// The libraries, and what the root's `extern crate` items give to all modules.
    fn in_prelude(&mut self, root: ScopeId, name: &str, space: Space) -> Option<Meaning> {
        let wanted = (space == Space::Modules).then_some(name);
        let entries = self.sources.scopes[root].entries.iter().filter(|entry| entry.name.as_deref() == wanted);
        let crates = Vec::from_iter(
            entries.filter_map(|entry| if let Target::Crate(it) = &entry.target { Some(it.clone()) } else { None }),
        );
        match space {
            Space::Modules => self.library(root, crates.first().map_or(name, String::as_str)),
            Space::Macros => crates.iter().find_map(|krate| {
                let library = self.library(root, krate)?;
                self.member(library, name, space, root)
            }),
        }
    }

    fn library(&mut self, from: ScopeId, name: &str) -> Option<Meaning> {
        let (crates, own) = (&self.sources.project.crates, self.sources.scopes[from].krate);
        let krate = if name == "self" {
            own
        } else {
            *crates[own].externs.get(name).filter(|it| crates[**it].may_have_charts)?
        };
        Some(if crates[krate].is_runtime { Meaning::Runtime } else { Meaning::Module(self.sources.root_of(krate)) })
    }

    fn member(&mut self, outer: Meaning, name: &str, space: Space, from: ScopeId) -> Option<Meaning> {
        let scope = match outer {
            Meaning::Module(scope) => scope,
            Meaning::Runtime if name == "state_machine" && space == Space::Macros => return Some(Meaning::Macro),
            _ => return None,
        };
        if name == "super" {
            return Some(Meaning::Module(self.sources.module_of(self.sources.scopes[scope].parent?)));
        }
        let is_within = |reach| self.sources.lineage(from).any(|around| around == reach);
        let question = (scope, name.to_owned(), space, from);
        if !self.asked.insert(question.clone()) {
            return None;
        }
        let visible = self.sources.scopes[scope].entries.iter().filter(|entry| entry.reach.is_none_or(is_within));
        let targets = |name: Option<&str>| {
            Vec::from_iter(visible.clone().filter(|it| it.name.as_deref() == name).map(|it| it.target.clone()))
        };
        let (named, globs) = (targets(Some(name)), targets(None));
        let meaning = named.iter().find_map(|target| self.follow(scope, target, space)).or_else(|| {
            globs.iter().filter(|target| matches!(target, Target::Import(_))).find_map(|target| {
                let module = self.follow(scope, target, Space::Modules)?;
                self.member(module, name, space, scope)
            })
        })?;
        self.asked.remove(&question);
        Some(meaning)
    }

    fn follow(&mut self, scope: ScopeId, target: &Target, space: Space) -> Option<Meaning> {
        match (target, space) {
            (Target::Known(meaning @ Meaning::Module(_)), Space::Modules) => Some(*meaning),
            (Target::Known(meaning @ (Meaning::Part(_) | Meaning::Rules(_))), Space::Macros) => Some(*meaning),
            (Target::Import(path), _) => self.path(scope, path, space),
            (Target::Crate(name), Space::Modules) => self.library(scope, name),
            _ => None,
        }
    }
}
