//! `#[fsm(was = "…")]` and `#[fsm(removed = "…")]`: the names that only older saves have.

use super::Resolver;
use crate::model::serde_keys::string;
use crate::model::{Former, StateId};
use crate::syntax::{self, plain_name, split_at_commas};

impl Resolver<'_, '_> {
    pub(super) fn former_names(&mut self, decl: &syntax::State, parent: Option<StateId>) -> Former {
        let (mut former, siblings) = (Former::default(), parent.map_or(&[][..], |it| &self.declarations[it].children));
        let lists = decl.attrs.iter().filter(|attr| attr.name == "fsm").filter_map(|attr| attr.arguments.clone());
        for option in lists.flat_map(split_at_commas) {
            let word = option[0].to_string();
            let (names, rivals) = match word.as_str() {
                "was" => (&mut former.was, siblings),
                "removed" => (&mut former.removed, &decl.children[..]),
                _ => continue,
            };
            let Some((old, span)) = string(&option[1..]).and_then(|it| Some((as_path(&it.value())?, it.span()))) else {
                let (cause, help) = (
                    format!("`{word}` needs the old name of one state, as a string"),
                    format!("write `{word} = \"Old\"` or `{word} = \"Parent::Old\"`, once for each state"),
                );
                self.diagnostics.error(option[0].span(), cause, help);
                continue;
            };
            if rivals.iter().any(|rival| !std::ptr::eq(rival, decl) && plain_name(&rival.name) == old) {
                let cause = format!("there is still a state `{old}` here, and a save that has that name means it");
                self.diagnostics.error(span, cause, format!("remove this `{word}`, or give that state a new name"));
            }
            names.push(old);
        }
        former
    }
}

/// Names joined with `::`, without spaces or `r#`.
fn as_path(text: &str) -> Option<String> {
    let is_name = |name: &&str| {
        name.chars().next().is_some_and(|first| !first.is_ascii_digit())
            && name.chars().all(|it| it == '_' || it.is_ascii_alphanumeric() || !(it.is_ascii() || it.is_whitespace()))
    };
    let names = text.split("::").map(|name| Some(name.trim().trim_start_matches("r#")).filter(is_name));
    names.collect::<Option<Vec<_>>>().map(|names| names.join("::"))
}
