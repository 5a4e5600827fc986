//! Reads what it can of a file that is being edited.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Each level parses all that is inside it once more.
const MAX_DEPTH: usize = 16;

/// The items that parse. Of one that does not, the body is first cut down to the items in it.
pub fn salvage(tokens: TokenStream) -> syn::File {
    syn::parse2(items(tokens, 0)).unwrap_or_else(|_| syn::parse_quote!())
}

fn items(tokens: TokenStream, depth: usize) -> TokenStream {
    let is_end = |tree: &TokenTree| matches!(tree, TokenTree::Punct(it) if it.as_char() == ';');
    let parses = |item: &TokenStream| syn::parse2::<syn::File>(item.clone()).is_ok();
    let trees = Vec::from_iter(tokens);
    let pieces = trees.chunk_by(|last, next| !is_end(last) && (body(last).is_none() || is_end(next)));
    let mended = pieces.filter_map(|piece| {
        Some(piece.iter().cloned().collect()).filter(parses).or_else(|| {
            let (last, before) = piece.split_last().filter(|_| depth < MAX_DEPTH)?;
            let inside = Group::new(Delimiter::Brace, items(body(last)?.stream(), depth + 1));
            Some(before.iter().cloned().chain([inside.into()]).collect()).filter(parses)
        })
    });
    mended.collect()
}

fn body(tree: &TokenTree) -> Option<&Group> {
    if let TokenTree::Group(group) = tree { (group.delimiter() == Delimiter::Brace).then_some(group) } else { None }
}
