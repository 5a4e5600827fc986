//! Pieces of the user's Rust. They pass through as tokens, which keeps completion working in them.

use std::collections::BTreeSet;

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::ToTokens;

use super::{is_keyword, plain_name, text};
use crate::diagnostics::{Place, Reported};

/// A block, an expression or a type.
#[derive(Clone)]
pub struct Rust {
    pub tokens: TokenStream,
    pub place: Place,
    /// How many tokens it has, at any depth.
    pub size: usize,
    /// Whether it did not parse, so that `tokens` is the error.
    pub broken: bool,
    /// Whether it calls a macro or has an attribute, and so may hold code that its tokens do not show.
    pub expands: bool,
    pub has_question_mark: bool,
    has_bar: bool,
    /// The names that are not a field, a method or the tail of a path. Keywords count.
    pub names: BTreeSet<String>,
    /// The machine's generic parameters that have been put in for a part's constants.
    pub parameters: Vec<String>,
    /// What the user wrote, if other tokens have taken its place.
    written: Option<TokenStream>,
}

impl Rust {
    pub fn new(tokens: TokenStream, place: Place) -> Self {
        let Survey { names, size, expands, has_question_mark, has_bar } = survey(tokens.clone());
        let (parameters, written) = Default::default();
        Self { tokens, place, size, broken: false, expands, has_question_mark, has_bar, names, parameters, written }
    }

    /// Other tokens, with the same place and the same text.
    pub(crate) fn replaced_by(&self, tokens: TokenStream) -> Self {
        Self { written: self.written.clone().or_else(|| Some(self.tokens.clone())), ..Self::new(tokens, self.place) }
    }

    /// The same in place, for tokens that mean the same.
    pub(crate) fn rewrite_as(&mut self, tokens: TokenStream) {
        let earlier = std::mem::replace(&mut self.tokens, tokens);
        self.written.get_or_insert(earlier);
    }

    pub(super) fn group(group: Group) -> Self {
        let place = group.span().into();
        Self::new(TokenTree::from(group).into(), place)
    }

    /// Tokens that use no variable, and then perhaps some code.
    pub fn after(head: TokenStream, code: Option<&Self>, place: Place) -> Self {
        let mut whole = Self::new(code.map(|code| code.tokens.clone()).unwrap_or_default(), place);
        whole.tokens = [head, whole.tokens].into_iter().collect();
        whole.parameters.extend(code.iter().flat_map(|code| code.parameters.clone()));

        whole
    }

    pub(crate) fn broken(error: &Reported, place: Place) -> Self {
        Self { tokens: error.to_token_stream(), size: 1, broken: true, ..Self::new(TokenStream::new(), place) }
    }

    /// The one token that it is, if it is just one.
    pub fn lone(&self) -> Option<TokenTree> {
        self.tokens.clone().into_iter().next().filter(|_| self.size == 1 && !self.broken)
    }

    /// Whether it may use `name` as a variable or keyword.
    pub fn mentions(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether it is made of paths, fields and operators alone. As a `bool`, it then changes nothing.
    pub fn only_reads(&self) -> bool {
        !self.mentions("mut") && !self.tokens.clone().into_iter().any(|tree| matches!(tree, TokenTree::Group(_)))
    }

    /// Whether it may use `name` other than before a `.`.
    pub fn passes_on(&self, name: &str) -> bool {
        self.neighbours_of(name).iter().any(|(_, after)| *after != Some('.'))
    }

    /// Whether `name` may be no use of a variable from outside: a label, a new binding, or mere text.
    pub fn may_rebind(&self, name: &str) -> bool {
        let (uses, has_patterns) =
            (self.neighbours_of(name), ["let", "for", "match"].iter().any(|it| self.mentions(it)));
        uses.is_empty()
            || uses.into_iter().any(|(before, after)| {
                before != Some('*') && after != Some('.') && (has_patterns || self.has_bar || after == Some(':'))
            })
    }

    /// Whether it is a variable that `is_local` knows, or a field of one, so that a `match` on it moves nothing.
    pub fn is_place(&self, is_local: &dyn Fn(&str) -> bool) -> bool {
        let trees = Vec::from_iter(self.tokens.clone().into_iter().skip_while(|it| super::is_symbol(Some(it), '*')));
        let is_field = |pair: &[TokenTree]| {
            super::is_symbol(pair.first(), '.')
                && matches!(pair.get(1), Some(TokenTree::Ident(_) | TokenTree::Literal(_)))
        };
        matches!(&trees[..], [TokenTree::Ident(name), rest @ ..] if is_local(&plain_name(name)) && rest.chunks(2).all(is_field))
    }

    /// Whether it may give a variable of its own any name.
    pub fn has_patterns(&self) -> bool {
        self.has_bar || ["let", "for", "match", "fn"].iter().any(|word| self.mentions(word))
    }

    /// Whether it calls one of these methods.
    pub fn calls(&self, methods: &[&str]) -> bool {
        let mut found = false;
        super::rewrite(&self.tokens, &mut |before, rest| {
            found |= super::is_symbol(before.last(), '.')
                && matches!(rest, [TokenTree::Ident(name), TokenTree::Group(_), ..] if methods.iter().any(|it| name == it));
            None
        });
        found
    }

    pub fn begins_a_path(&self, name: &str) -> bool {
        let mut found = false;
        super::rewrite(&self.tokens, &mut |_, rest| {
            found |= super::is_word(rest.first(), name) && (1..=2).all(|ahead| super::is_symbol(rest.get(ahead), ':'));
            None
        });
        found
    }

    /// The span of a mention of `name`, or else of the start.
    pub fn hygiene_of(&self, name: &str) -> Span {
        let mut streams = vec![self.tokens.clone()];
        while let Some(stream) = streams.pop() {
            for tree in stream {
                match tree {
                    TokenTree::Group(group) => streams.push(group.stream()),
                    TokenTree::Ident(ident) if plain_name(&ident) == name => return ident.span(),
                    _ => {}
                }
            }
        }
        self.place.start
    }

    /// The punctuation before and after each mention of `name`.
    fn neighbours_of(&self, name: &str) -> Vec<(Option<char>, Option<char>)> {
        let symbol =
            |tree: Option<&TokenTree>| if let Some(TokenTree::Punct(it)) = tree { Some(it.as_char()) } else { None };
        let (mut found, mut streams) = (Vec::new(), vec![self.tokens.clone()]);
        while let Some(stream) = streams.pop() {
            let (mut trees, mut before) = (stream.into_iter().peekable(), None);
            while let Some(tree) = trees.next() {
                match &tree {
                    TokenTree::Group(group) => streams.push(group.stream()),
                    TokenTree::Ident(ident) if plain_name(ident) == name => found.push((before, symbol(trees.peek()))),
                    _ => {}
                }
                before = symbol(Some(&tree));
            }
        }
        found
    }

    /// A `return` that would leave the function around it: one with no closure or function begun before it.
    pub fn bare_return(&self) -> Option<Span> {
        let mut streams = Vec::from_iter(self.mentions("return").then(|| self.tokens.clone()));
        while let Some(stream) = streams.pop() {
            let mut after_bang = false;
            for tree in stream {
                match &tree {
                    TokenTree::Ident(word) if word == "return" => return Some(word.span()),
                    TokenTree::Ident(word) if word == "fn" || word == "async" || word == "macro_rules" => break,
                    TokenTree::Punct(punct) if punct.as_char() == '|' => break,
                    TokenTree::Group(group) if !after_bang => streams.push(group.stream()),
                    _ => {}
                }
                after_bang = matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '!');
            }
        }
        None
    }

    /// As it was written, on one line.
    pub fn text(&self) -> String {
        let tokens = self.written.as_ref().unwrap_or(&self.tokens);
        if self.broken { "…".to_owned() } else { text::as_written(text::one_line(tokens.clone()), self.place) }
    }
}

impl ToTokens for Rust {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

pub fn count_tokens(tokens: TokenStream) -> usize {
    survey(tokens).size
}

pub(super) fn names_in(tokens: TokenStream) -> BTreeSet<String> {
    survey(tokens).names
}

#[derive(Default)]
struct Survey {
    names: BTreeSet<String>,
    size: usize,
    expands: bool,
    has_question_mark: bool,
    has_bar: bool,
}

/// Blocks nest without limit, so this does not recurse.
fn survey(tokens: TokenStream) -> Survey {
    let (mut found, mut streams) = (Survey::default(), vec![tokens]);
    while let Some(stream) = streams.pop() {
        // The punctuation since the last token of another kind, and that token.
        let (mut symbol, mut before) = (String::new(), None);
        for tree in stream {
            found.size += 1;
            match &tree {
                TokenTree::Punct(punct) => {
                    found.has_question_mark |= punct.as_char() == '?';
                    found.has_bar |= punct.as_char() == '|';
                    found.expands |= punct.as_char() == '#';
                    symbol.push(punct.as_char());
                    continue;
                }
                TokenTree::Group(group) => {
                    // A passed-in path is an invisible group, and `if !(…)` calls nothing.
                    found.expands |= symbol == "!"
                        && before.is_some_and(
                            |name| !matches!(name, TokenTree::Ident(name) if is_keyword(&name.to_string())),
                        );
                    streams.push(group.stream());
                }
                TokenTree::Ident(_) if symbol == "." || symbol == "::" => {}
                TokenTree::Ident(ident) => _ = found.names.insert(plain_name(ident)),
                // A format string can name a variable.
                TokenTree::Literal(literal) => {
                    for braced in literal.to_string().split('{').skip(1) {
                        let words =
                            braced.split('}').take(1).flat_map(|spec| spec.split([':', '.', '$', '<', '>', '^']));
                        found.names.extend(words.map(|word| word.trim().to_owned()));
                    }
                }
            }
            symbol.clear();
            before = Some(tree);
        }
    }
    found
}
