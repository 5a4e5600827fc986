//! A part's `use` items.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::UseTree;

use super::cursor::Cursor;
use super::scan::{MAX_PARSED_NESTING, nesting};
use super::{Parsed, Parser};

/// One leaf of a `use` item.
pub struct Import {
    pub path: TokenStream,
    /// What it goes by, which may be `_`. `None` for all that the path holds.
    pub name: Option<Ident>,
}

impl Parser<'_> {
    /// The cursor is at `use`.
    pub(super) fn imports(&mut self, input: &mut Cursor) -> Parsed<()> {
        let start = input.position();
        while !input.is_empty() && !input.at_symbol(";") {
            input.bump();
        }
        let (tokens, place) = (input.since(start), input.place_since(start));
        if !self.is_part {
            return Err(self.diagnostics.error(
                place,
                "only a part has `use` items",
                "move it out of the macro's call",
            ));
        }
        let item =
            (nesting(tokens.clone()) <= MAX_PARSED_NESTING).then(|| syn::parse2::<syn::ItemUse>(quote!(#tokens;)));
        let Some(Ok(item)) = item else {
            let help = "write it like `use crate::attacks::Attack;`";
            return Err(self.diagnostics.error(place, "this does not parse as a `use` item", help));
        };
        add_leaves(item.leading_colon.into_token_stream(), &item.tree, None, &mut self.settings.imports);
        self.end_of_item(input)
    }
}

/// `prefix` is empty or ends in `::`. `outer` is the same without that, and its last name.
fn add_leaves(prefix: TokenStream, tree: &UseTree, outer: Option<(&TokenStream, &Ident)>, leaves: &mut Vec<Import>) {
    let mut add = |written: &Ident, alias: Option<&Ident>| {
        let (path, own) = match outer {
            Some((path, last)) if written == "self" => (path.clone(), last),
            _ => (quote!(#prefix #written), written),
        };
        leaves.push(Import { path, name: Some(alias.unwrap_or(own).clone()) });
    };
    match tree {
        UseTree::Name(leaf) => add(&leaf.ident, None),
        UseTree::Rename(leaf) => add(&leaf.ident, Some(&leaf.rename)),
        UseTree::Glob(_) => leaves.extend(outer.map(|(path, _)| Import { path: path.clone(), name: None })),
        UseTree::Group(group) => group.items.iter().for_each(|tree| add_leaves(prefix.clone(), tree, outer, leaves)),
        UseTree::Path(syn::UsePath { ident, colon2_token, tree }) => {
            add_leaves(quote!(#prefix #ident #colon2_token), tree, Some((&quote!(#prefix #ident), ident)), leaves);
        }
    }
}
