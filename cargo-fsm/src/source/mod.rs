//! The charts in a project's source.
//!
//! `walk` reads each crate's `files`, and notes every call of a macro. `scopes` says what a path means, `found` which calls
//! declare a machine or a part, and `compile` gives the compiler what rustc would.

mod attributes;
mod compile;
mod files;
mod found;
mod head;
mod salvage;
mod scopes;
mod walk;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use compile::Compiled;
pub use files::{Files, shown_name, whole_path};
pub use found::{Found, Sight};
use head::Head;
use proc_macro2::{Span, TokenStream};
use scopes::{Scope, ScopeId};

use crate::messages::Message;
use crate::project::{CrateId, Project};

/// A place among the calls.
pub type ChartId = usize;

/// A call of any macro, or a `macro_rules!`.
#[derive(Clone)]
struct Call {
    scope: ScopeId,
    /// The crate, and the modules and functions.
    around: Vec<String>,
    path: scopes::Path,
    span: Span,
    defines: Option<String>,
    head: Option<Head>,
    /// Why rustc would skip it.
    off: Option<String>,
    tokens: TokenStream,
}

impl Call {
    fn name(&self) -> &str {
        self.defines.as_ref().or(self.path.last()).map_or("", String::as_str)
    }
}

pub struct Sources<'p> {
    project: &'p Project,
    pub files: Files,
    /// Why some files could not be read, or only in part.
    unread: Vec<Message>,
    roots: HashMap<CrateId, ScopeId>,
    scopes: Vec<Scope>,
    calls: Vec<Call>,
    /// Those that are a `macro_rules!` which no `cfg` removes, by name.
    definitions: HashMap<String, Vec<ChartId>>,
    /// `None` while its parts are being compiled.
    compiled: HashMap<ChartId, Option<Rc<Compiled>>>,
    /// The charts whose messages have been printed.
    told: HashSet<ChartId>,
}

impl<'p> Sources<'p> {
    /// Reads the selected crates. A library is read once a path leads into it.
    pub fn read(project: &'p Project) -> Self {
        let (files, unread, roots, scopes, calls, definitions, compiled, told) = Default::default();
        let mut sources = Self { project, files, unread, roots, scopes, calls, definitions, compiled, told };
        for (id, _) in project.crates.iter().enumerate().filter(|(_, krate)| krate.is_selected) {
            sources.root_of(id);
        }
        sources
    }

    /// Returns how many files could not be read.
    pub fn print_unread(&self) -> usize {
        self.unread.iter().for_each(|message| message.print(&self.files));
        self.unread.iter().filter(|message| message.is_error).count()
    }
}
