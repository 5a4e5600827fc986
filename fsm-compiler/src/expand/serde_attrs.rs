//! A part's `#[serde(…)]` attributes, which must suit machines that are saved and machines that are not.

use proc_macro2::{Literal, TokenTree};
use quote::ToTokens;

use super::scope::{PRELUDE, Scope};
use crate::diagnostics::Origin;
use crate::syntax::{Attr, State, is_symbol, is_word, rewrite, split_at_commas};

/// The options whose string begins with a path.
const PATHS: [&str; 8] =
    ["default", "with", "serialize_with", "deserialize_with", "skip_serializing_if", "from", "try_from", "into"];

/// Lets the paths in its strings begin with a name that the part imports.
pub fn localize(attr: &mut Attr, scope: &mut Scope) {
    let Some(list) = attr.arguments.clone().filter(|_| attr.name == "serde") else { return };
    attr.set_arguments(rewrite(&list, &mut |before, rest| {
        let ([.., option, equals], TokenTree::Literal(literal)) = (before, rest.first()?) else { return None };
        let is_path = is_symbol(Some(equals), '=') && PATHS.iter().any(|it| is_word(Some(option), it));
        let syn::Lit::Str(string) = is_path.then(|| syn::Lit::new(literal.clone()))? else { return None };
        let path = string.value();
        let (head, tail) = path.split_at(path.find([':', '<']).unwrap_or(path.len()));
        let mut replaced = Literal::string(&format!("{}{tail}", scope.alias_of_import(head.trim())?));
        replaced.set_span(literal.span());
        Some((1, replaced.into_token_stream()))
    }));
}

/// Takes the parts' attributes off the data that has no derive to read them.
pub fn drop_unread(machine: &mut State) {
    if !derives(machine).any(|name| name == "Serialize" || name == "Deserialize") {
        drop_from_fields(machine);
        machine.children.iter_mut().for_each(drop_within);
    }
}

fn drop_within(state: &mut State) {
    if derives(state).all(|name| PRELUDE.contains(&name.as_str())) {
        state.attrs.retain(|attr| attr.name != "serde" || state.mark.origin == Origin::CHART);
        drop_from_fields(state);
    }
    state.children.iter_mut().for_each(drop_within);
}

fn drop_from_fields(state: &mut State) {
    for field in state.fields.iter_mut().filter(|field| field.ty.place.origin != Origin::CHART) {
        field.attrs.retain(|attr| attr.name != "serde");
    }
}

/// The last name of each one's path.
fn derives(state: &State) -> impl Iterator<Item = String> {
    let lists = state.attrs.iter().filter(|attr| attr.name == "derive").filter_map(|attr| attr.arguments.clone());
    lists.flat_map(split_at_commas).filter_map(|path| path.last().map(TokenTree::to_string))
}
