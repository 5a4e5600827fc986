//! The machines and parts of the selected crates, and why some of them cannot be seen.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use proc_macro2::{Span, TokenTree};
use walkdir::WalkDir;

use super::head::{Head, plain};
use super::scopes::Meaning;
use super::{Call, ChartId, Sources};

pub struct Found {
    /// Its crate, the modules and functions around it, and its name.
    pub path: Vec<String>,
    pub span: Span,
    pub is_part: bool,
    pub sight: Sight,
    /// If a macro gives it its name: the words that the macro is called with.
    may_be_called: Vec<String>,
}

pub enum Sight {
    Seen(ChartId),
    /// With the reason.
    Hidden(String),
}

impl Found {
    fn new(around: &[String], head: &Head, sight: Sight) -> Self {
        Self {
            path: [around, std::slice::from_ref(&head.name)].concat(),
            span: head.span,
            is_part: head.is_part,
            sight,
            may_be_called: Vec::new(),
        }
    }

    /// Whether its path ends so.
    pub fn goes_by(&self, name: &str) -> bool {
        let names = Vec::from_iter(name.split("::").map(str::to_owned));
        let is_from_root = names[0] == "crate" && self.path[1..] == names[1..];
        is_from_root || self.path.ends_with(&names) || self.may_be_called.iter().any(|word| word == name)
    }
}

fn made_by(name: &str) -> Sight {
    Sight::Hidden(format!("it is inside the macro `{name}!`, which only rustc can expand"))
}

impl Sources<'_> {
    /// In the order of the source.
    pub fn selected(&mut self) -> Vec<Found> {
        let is_selected = |call: &Call| self.project.crates[self.scopes[call.scope].krate].is_selected;
        let calls = Vec::from_iter(self.calls.iter().cloned().enumerate().filter(|(_, call)| is_selected(call)));
        let makers =
            calls.iter().filter_map(|(_, call)| Some((call.defines.as_ref()?, Head::all_within(&call.tokens))));
        let makers = HashMap::<_, _>::from_iter(makers.filter(|(_, heads)| !heads.is_empty()));
        let mut all = Vec::new();
        for (id, call) in &calls {
            let name = call.defines.as_ref().or(call.path.last()).map_or("", String::as_str);
            let is_called = || calls.iter().any(|(_, other)| other.path.last() == call.defines.as_ref());
            if call.defines.is_some() && is_called() {
                continue;
            } else if let Some(heads) = makers.get(&name.to_owned()).filter(|_| call.defines.is_none()) {
                all.extend(heads.iter().map(|head| made_at(call, head, name)));
            } else if self.is_chart(call) {
                let nameless = Head {
                    is_part: false,
                    is_public: false,
                    name: "state_machine!".to_owned(),
                    span: call.span,
                    attributes: Vec::new(),
                };
                all.push(Found::new(
                    &call.around,
                    call.head.as_ref().unwrap_or(&nameless),
                    call.off.clone().map_or(Sight::Seen(*id), Sight::Hidden),
                ));
            } else {
                let heads = call.head.clone().into_iter().chain(Head::all_within(&call.tokens));
                all.extend(heads.map(|head| Found::new(&call.around, &head, made_by(name))));
            }
        }
        all.append(&mut self.strays());
        // Several crates may have one file as a module.
        let mut places = BTreeSet::new();
        let place =
            |found: &Found| (self.files.line_of(found.span), found.span.start().column, found.path.last().cloned());
        let seen = BTreeSet::from_iter(all.iter().filter(|found| matches!(found.sight, Sight::Seen(_))).map(place));
        all.retain(|found| {
            (matches!(found.sight, Sight::Seen(_)) || !seen.contains(&place(found))) && places.insert(place(found))
        });
        all
    }

    /// Other libraries have a `state_machine!` too.
    fn is_chart(&mut self, call: &Call) -> bool {
        let is_named = call.path.last().is_some_and(|name| name == "state_machine");
        match (is_named, &call.head) {
            (true, Some(_)) => true,
            (false, None) => false,
            _ => self.macro_at(call.scope, &call.path) == Some(Meaning::Macro),
        }
    }

    /// Those in files of a `src` folder that no module has led to.
    fn strays(&mut self) -> Vec<Found> {
        let roots =
            self.project.crates.iter().filter(|krate| krate.is_selected).filter_map(|krate| krate.root.parent());
        let folders = BTreeSet::from_iter(roots.filter(|folder| folder.ends_with("src") && self.unread.is_empty()));
        let files = folders.into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten();
        let is_stray = |path: &Path| path.extension().is_some_and(|it| it == "rs") && !self.files.has_read(path);
        let strays = Vec::from_iter(files.filter(|file| file.file_type().is_file() && is_stray(file.path())));
        let heads =
            strays.iter().flat_map(|file| self.files.read(file.path())).flat_map(|tokens| Head::all_within(&tokens));
        let reason = "no `mod` leads to its file, unless that is inside a macro";
        heads.map(|head| Found::new(&[], &head, Sight::Hidden(reason.to_owned()))).collect()
    }
}

/// What one call of a user's macro declares.
fn made_at(call: &Call, head: &Head, name: &str) -> Found {
    let head = call.head.as_ref().unwrap_or(head);
    let mut found = Found { span: call.span, ..Found::new(&call.around, head, made_by(name)) };
    if head.name.starts_with('$') {
        let words = call
            .tokens
            .clone()
            .into_iter()
            .filter_map(|tree| if let TokenTree::Ident(word) = tree { Some(plain(&word)) } else { None });
        found.may_be_called = words.collect();
        let first = found.may_be_called.iter().find(|word| word.starts_with(char::is_uppercase));
        found.path = [&call.around[..], &[format!("{name}!({}…)", first.map_or("", String::as_str))]].concat();
    }
    found
}
