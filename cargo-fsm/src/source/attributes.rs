//! What the attributes of an item say, once each `cfg_attr` is settled.

use proc_macro2::{TokenStream, TokenTree};

use crate::project::Config;

#[derive(Default)]
pub struct Attributes {
    /// Why a `cfg` removes the item.
    pub off: Option<String>,
    pub path: Option<String>,
    pub has_macro_use: bool,
    pub has_macro_export: bool,
}

impl Attributes {
    /// Takes what stands in the brackets of each.
    pub fn settle(metas: impl IntoIterator<Item = TokenStream>, config: &Config) -> Self {
        let mut attributes = Self::default();
        metas.into_iter().for_each(|meta| attributes.add(&Vec::from_iter(meta), config));
        attributes
    }

    fn add(&mut self, meta: &[TokenTree], config: &Config) {
        match meta {
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "cfg" && !config.holds(&list.stream()) => {
                let written = list.span().source_text().unwrap_or_else(|| list.to_string());
                self.off.get_or_insert(format!(
                    "`cfg{}` does not hold",
                    Vec::from_iter(written.split_whitespace()).join(" ")
                ));
            }
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "cfg_attr" => {
                let trees = Vec::from_iter(list.stream());
                let mut pieces = trees.split(|tree| matches!(tree, TokenTree::Punct(comma) if comma.as_char() == ','));
                if pieces.next().is_some_and(|predicate| config.holds(&predicate.iter().cloned().collect())) {
                    pieces.for_each(|meta| self.add(meta, config));
                }
            }
            [TokenTree::Ident(name), ..] if name == "macro_use" => self.has_macro_use = true,
            [TokenTree::Ident(name), ..] if name == "macro_export" => self.has_macro_export = true,
            [TokenTree::Ident(name), _, path] if name == "path" => {
                self.path = syn::parse2::<syn::LitStr>(path.clone().into()).ok().map(|path| path.value());
            }
            _ => {}
        }
    }
}
