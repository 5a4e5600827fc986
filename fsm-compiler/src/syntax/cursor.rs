//! A position in a flat run of tokens.
//!
//! The macro runs unoptimised on every keystroke, so each token is classified once.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

use crate::diagnostics::Place;

struct Token {
    tree: TokenTree,
    /// The text of an identifier, and otherwise empty.
    word: String,
}

pub struct Cursor {
    tokens: Vec<Token>,
    at: usize,
    /// What to point at if there is no token at all.
    outer: Span,
}

impl Cursor {
    pub fn new(stream: TokenStream, outer: Span) -> Self {
        let token = |tree| match &tree {
            TokenTree::Ident(ident) => Token { word: ident.to_string(), tree },
            _ => Token { word: String::new(), tree },
        };
        Self { tokens: unwrapped(stream).into_iter().map(token).collect(), at: 0, outer }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span())
    }

    pub fn is_empty(&self) -> bool {
        self.at == self.tokens.len()
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn bump(&mut self) {
        self.at = self.tokens.len().min(self.at + 1);
    }

    /// Reads the next word as `word`, which is what the user meant.
    pub fn mend(&mut self, word: &str) {
        if let Some(token) = self.tokens.get_mut(self.at) {
            word.clone_into(&mut token.word);
        }
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.at + ahead).map(|token| &token.tree)
    }

    pub fn peek_span(&self) -> Option<Span> {
        self.peek(0).map(TokenTree::span)
    }

    pub fn peek_word(&self, ahead: usize) -> Option<&str> {
        self.tokens.get(self.at + ahead).map(|token| token.word.as_str()).filter(|word| !word.is_empty())
    }

    pub fn peek_char(&self, ahead: usize) -> Option<char> {
        match self.peek(ahead) {
            Some(TokenTree::Punct(punct)) => Some(punct.as_char()),
            _ => None,
        }
    }

    /// Whether the next tokens spell `symbol`, with no space between them.
    pub fn at_symbol(&self, symbol: &str) -> bool {
        symbol.bytes().enumerate().all(|(ahead, byte)| match self.peek(ahead) {
            Some(TokenTree::Punct(punct)) => {
                punct.as_char() == char::from(byte) && (ahead + 1 == symbol.len() || punct.spacing() == Spacing::Joint)
            }
            _ => false,
        })
    }

    pub fn at_group(&self, ahead: usize, delimiter: Delimiter) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
    }

    pub fn symbol(&mut self, symbol: &str) -> Option<Place> {
        let start = self.at;
        self.at_symbol(symbol).then(|| {
            self.at += symbol.len();
            self.place_since(start)
        })
    }

    pub fn word(&mut self, word: &str) -> Option<Span> {
        (self.peek_word(0) == Some(word)).then(|| {
            self.bump();
            self.last_span()
        })
    }

    pub fn ident(&mut self) -> Option<Ident> {
        let TokenTree::Ident(ident) = self.peek(0)?.clone() else { return None };
        self.bump();
        Some(ident)
    }

    pub fn group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let TokenTree::Group(group) = self.peek(0).filter(|_| self.at_group(0, delimiter))?.clone() else {
            return None;
        };
        self.bump();
        Some(group)
    }

    /// Whether the last token taken was a block, after which a `;` is optional.
    pub fn after_block(&self) -> bool {
        matches!(self.last(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
    }

    fn last(&self) -> Option<&TokenTree> {
        Some(&self.tokens.get(self.at.checked_sub(1)?)?.tree)
    }

    pub fn last_span(&self) -> Span {
        self.last().map_or(self.outer, TokenTree::span)
    }

    pub fn trees_since(&self, start: usize) -> impl Iterator<Item = &TokenTree> {
        self.tokens[start..self.at].iter().map(|token| &token.tree)
    }

    pub fn since(&self, start: usize) -> TokenStream {
        self.trees_since(start).cloned().collect()
    }

    pub fn place_since(&self, start: usize) -> Place {
        let end = self.last_span();
        Place::from(self.trees_since(start).next().map_or(end, TokenTree::span)).to(end)
    }

    pub fn describe_next(&self) -> Option<(Span, String)> {
        Some(match self.peek(0)? {
            TokenTree::Group(group) => (
                group.span(),
                match group.delimiter() {
                    Delimiter::Parenthesis => "`(…)`",
                    Delimiter::Brace => "`{…}`",
                    Delimiter::Bracket => "`[…]`",
                    Delimiter::None => "a macro's fragment",
                }
                .to_owned(),
            ),
            _ if self.at_symbol("=>") => (self.peek_span()?, "`=>`".to_owned()),
            other => (other.span(), format!("`{other}`")),
        })
    }
}

/// Opens the invisible groups in which a user's `macro_rules!` passes a block, a name, a literal or
/// a visibility. Longer expressions, types and patterns stay whole.
pub fn unwrapped(stream: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in stream {
        match &tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let mut inner = unwrapped(group.stream());
                match inner.as_slice() {
                    [] | [_] => trees.append(&mut inner),
                    [TokenTree::Ident(first), _] if first == "pub" => trees.append(&mut inner),
                    _ => trees.push(tree),
                }
            }
            _ => trees.push(tree),
        }
    }
    trees
}
