//! The first words of a chart, which say what it declares.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

#[derive(Clone)]
pub struct Head {
    pub is_part: bool,
    pub is_public: bool,
    /// In a user's macro, it may begin with `$`.
    pub name: String,
    pub span: Span,
    /// What stands in the brackets of each attribute.
    pub attributes: Vec<TokenStream>,
}

impl Head {
    /// `None` if the tokens do not begin as a chart does.
    pub fn read(tokens: &TokenStream) -> Option<Self> {
        let trees = Vec::from_iter(tokens.clone());
        let keyword = trees
            .iter()
            .position(|tree| matches!(tree, TokenTree::Ident(word) if word == "machine" || word == "part"))?;
        let (before, rest) = trees.split_at(keyword);
        let (name, span) = match rest {
            [_, TokenTree::Ident(name), ..] => (plain(name), name.span()),
            [_, TokenTree::Punct(sign), TokenTree::Ident(name), ..] if sign.as_char() == '$' => {
                (format!("${name}"), name.span())
            }
            _ => return None,
        };
        let attributes = before.iter().filter_map(|tree| match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => Some(group.stream()),
            _ => None,
        });
        let has_body =
            rest.iter().any(|tree| matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace));
        has_body.then(|| Self {
            is_part: rest[0].to_string() == "part",
            is_public: before.iter().any(|tree| matches!(tree, TokenTree::Ident(word) if word == "pub")),
            name,
            span,
            attributes: attributes.collect(),
        })
    }

    /// Those of the calls of `state_machine!` among some tokens, at any depth.
    pub fn all_within(tokens: &TokenStream) -> Vec<Self> {
        let (trees, mut heads) = (Vec::from_iter(tokens.clone()), Vec::new());
        for (at, tree) in trees.iter().enumerate() {
            let TokenTree::Group(group) = tree else { continue };
            match &trees[..at] {
                [.., TokenTree::Ident(name), TokenTree::Punct(sign)]
                    if name == "state_machine" && sign.as_char() == '!' =>
                {
                    let is_passed_on = group.stream().into_iter().any(|it| it.to_string() == "$");
                    let unknown = Self {
                        is_part: false,
                        is_public: false,
                        name: "$".to_owned(),
                        span: name.span(),
                        attributes: Vec::new(),
                    };
                    heads.extend(Self::read(&group.stream()).or(is_passed_on.then_some(unknown)));
                }
                _ => heads.append(&mut Self::all_within(&group.stream())),
            }
        }
        heads
    }
}

/// Without its `r#`.
pub fn plain(name: &proc_macro2::Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string()
}
