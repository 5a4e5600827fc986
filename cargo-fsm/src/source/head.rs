//! The first words of a chart, which say what it declares.

use fsm_compiler::model::plain_name;
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Visibility};

#[derive(Clone)]
pub struct Head {
    pub is_part: bool,
    pub visibility: Visibility,
    /// `None` if a user's macro fills it in, or the words are wrong.
    pub name: Option<String>,
    pub span: Span,
    /// What stands in the brackets of each attribute.
    pub attributes: Vec<TokenStream>,
}

impl Head {
    pub fn unknown(span: Span) -> Self {
        Self { is_part: false, visibility: Visibility::Inherited, name: None, span, attributes: Vec::new() }
    }

    /// `None` if the tokens do not begin as a chart does.
    pub fn read(tokens: &TokenStream) -> Option<Self> {
        let words = |input: ParseStream| {
            let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
            Ok((
                attributes,
                visibility,
                input.parse::<Ident>()?,
                input.parse::<Ident>()?,
                input.parse::<TokenStream>()?,
            ))
        };
        let (attributes, visibility, keyword, name, rest) = words.parse2(tokens.clone()).ok()?;
        let has_body = rest
            .clone()
            .into_iter()
            .any(|tree| matches!(tree, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace));
        let is_listed = matches!(rest.into_iter().next(), Some(TokenTree::Punct(it)) if it.as_char() == ',');
        (has_body && !is_listed && (keyword == "machine" || keyword == "part")).then(|| Self {
            is_part: keyword == "part",
            visibility,
            name: Some(plain_name(&name)),
            span: name.span(),
            attributes: attributes.iter().map(|attribute| attribute.meta.to_token_stream()).collect(),
        })
    }

    /// The same for a call in the body of a `macro_rules!`, where a `$` can stand for any of the words.
    fn read_template(name: &Ident, tokens: &TokenStream) -> Option<Self> {
        let trees = Vec::from_iter(tokens.clone());
        let is_keyword =
            |tree: &TokenTree| matches!(tree, TokenTree::Ident(word) if word == "machine" || word == "part");
        let is_variable = |tree: &TokenTree| matches!(tree, TokenTree::Punct(sign) if sign.as_char() == '$');
        let (rest, is_ours) =
            (&trees[trees.iter().position(is_keyword).unwrap_or(trees.len())..], name == "state_machine");
        let unknown =
            Self { is_part: rest.first().is_some_and(|it| it.to_string() == "part"), ..Self::unknown(name.span()) };
        let is_likely = trees.iter().any(is_variable) && (is_ours || rest.get(1).is_some_and(is_variable));
        is_likely.then(|| Self::read(&rest.iter().cloned().collect()).unwrap_or(unknown))
    }
}

/// The calls of macros among some tokens, at any depth.
#[derive(Default)]
pub struct Nested {
    pub charts: Vec<Head>,
    /// The names of the other macros.
    pub others: Vec<String>,
}

impl Nested {
    pub fn within(tokens: &TokenStream) -> Self {
        let mut nested = Self::default();
        nested.add(tokens);
        nested
    }

    fn add(&mut self, tokens: &TokenStream) {
        let trees = Vec::from_iter(tokens.clone());
        for (at, tree) in trees.iter().enumerate() {
            let TokenTree::Group(group) = tree else { continue };
            if let [.., TokenTree::Ident(name), TokenTree::Punct(sign)] = &trees[..at]
                && sign.as_char() == '!'
            {
                if let Some(head) = Head::read(&group.stream()).or_else(|| Head::read_template(name, &group.stream())) {
                    self.charts.push(head);
                    continue;
                }
                self.others.push(plain_name(name));
            }
            self.add(&group.stream());
        }
    }
}
