//! Finding where a piece of Rust ends, and having syn confirm that it parses.
//!
//! syn cannot find the end itself: `if ready raise Go` must stop at a word that is no Rust keyword,
//! and a broken expression must not take the rest of the item with it.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, Parser as _};

use super::cursor::Cursor;
use super::{Parsed, Parser, Pattern, Rust, text};
use crate::diagnostics::{Place, Reported};

/// syn recurses once a token at worst. Longer expressions and types are left for rustc to check.
pub(super) const MAX_CHECKED_TOKENS: usize = 160;
/// Patterns, generics and `use` items must be parsed, so one that may nest deeper than this is refused.
pub(super) const MAX_PARSED_NESTING: usize = 128;

/// Words after which an operand is still to come.
const PREFIXES: [&str; 16] = [
    "as", "async", "const", "dyn", "else", "extern", "for", "if", "impl", "let", "match", "move", "mut", "ref",
    "return", "unsafe",
];

/// Moves past one expression, pattern or type.
pub(super) fn skip_fragment(input: &mut Cursor, is_type: bool) {
    let (mut after_operand, mut in_type, mut angles, mut in_closure_head) = (false, is_type, 0_usize, false);
    while let Some(tree) = input.peek(0) {
        let nested = angles > 0 || in_closure_head;
        after_operand = match tree {
            TokenTree::Ident(_) => {
                let word = input.peek_word(0).unwrap_or_default();
                if matches!(word, "do" | "in") || (after_operand && !nested && !matches!(word, "as" | "else")) {
                    return;
                }
                in_type |= word == "as";
                !PREFIXES.contains(&word)
            }
            TokenTree::Group(_) if is_type && !nested && input.at_group(0, Delimiter::Brace) => return,
            TokenTree::Group(_) | TokenTree::Literal(_) => true,
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => return,
                ',' | '#' if !nested => return,
                '=' if input.at_symbol("=>") || (is_type && !nested) => return,
                '-' if input.at_symbol("->") && after_operand && !in_type => return,
                '\'' => {
                    input.bump();
                    false
                }
                '-' if input.at_symbol("->") => {
                    in_type = true;
                    input.bump();
                    false
                }
                '<' if in_type || angles > 0 || !after_operand => {
                    angles += 1;
                    false
                }
                '>' if angles > 0 => {
                    angles -= 1;
                    // `for<'a> Fn(..)` goes on with a word.
                    !matches!(input.peek_word(1), Some("Fn" | "FnMut" | "FnOnce" | "fn"))
                }
                '<' | '|' if after_operand && !in_closure_head => {
                    if input.at_symbol("<<") || input.at_symbol("||") {
                        input.bump();
                    }
                    in_type = is_type;
                    false
                }
                '|' => {
                    in_closure_head = !in_closure_head;
                    false
                }
                '?' => after_operand,
                other => {
                    in_type &= is_type || matches!(other, ':' | '&') && !input.at_symbol("&&");
                    false
                }
            },
        };
        input.bump();
    }
}

/// Moves past a pattern, in which `|` and `<` are never what they are in an expression.
fn skip_pattern(input: &mut Cursor) {
    let mut after_operand = false;
    while let Some(tree) = input.peek(0) {
        after_operand = match (tree, input.peek_word(0)) {
            (_, Some("do" | "in" | "if" | "for")) => return,
            (_, Some(_)) if after_operand => return,
            (_, Some(word)) => !matches!(word, "ref" | "mut"),
            (TokenTree::Punct(punct), _) if matches!(punct.as_char(), '|' | '@' | ':' | '&' | '.') => false,
            (TokenTree::Punct(_), _) => return,
            _ => true,
        };
        input.bump();
    }
}

fn unknown_lifetime(tokens: TokenStream, known: &syn::Generics) -> Option<Ident> {
    let is_known =
        |name: &Ident| name == "_" || name == "static" || known.lifetimes().any(|it| it.lifetime.ident == *name);
    let mut streams = vec![tokens];
    while let Some(stream) = streams.pop() {
        let mut after_quote = false;
        for tree in stream {
            match &tree {
                TokenTree::Ident(name) if after_quote && !is_known(name) => return Some(name.clone()),
                TokenTree::Group(group) => streams.push(group.stream()),
                _ => {}
            }
            after_quote = matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
        }
    }
    None
}

/// An upper bound on how deep syn recurses for them.
pub(super) fn nesting(tokens: TokenStream) -> usize {
    let (mut deepest, mut streams) = (0, vec![(tokens, 0)]);
    while let Some((stream, outer)) = streams.pop() {
        // The depth at each `<` that is still open, from which its next argument counts.
        let (mut depth, mut angles, mut after_minus) = (outer, Vec::new(), false);
        for tree in stream {
            depth += 1;
            deepest = deepest.max(depth);
            match &tree {
                TokenTree::Group(group) => streams.push((group.stream(), depth)),
                TokenTree::Punct(punct) => match punct.as_char() {
                    '<' => angles.push(depth),
                    '>' if !after_minus => _ = angles.pop(),
                    ',' | '|' => depth = angles.last().copied().unwrap_or(outer),
                    _ => {}
                },
                _ => {}
            }
            after_minus = super::is_symbol(Some(&tree), '-');
        }
    }
    deepest
}

impl Parser<'_> {
    pub(super) fn expression(&mut self, input: &mut Cursor, what: &str) -> Rust {
        const HELP: &str = "write a Rust expression";
        // syn takes a lone `crate` for an expression, but it is only the start of a path.
        let is_lone_crate = |at: &Cursor| at.peek_word(0) == Some("crate") && at.peek_char(1) != Some(':');
        let is_in_brackets = matches!(input.peek(0), Some(TokenTree::Group(it)) if is_lone_crate(&Cursor::inside(it)));
        if is_lone_crate(input) || is_in_brackets {
            let (start, error) = (input.position(), self.expected(input, what, HELP));
            skip_fragment(input, false);
            return Rust::broken(&error, input.place_since(start));
        }
        self.fragment::<syn::Expr>(input, false, what, HELP)
    }

    pub(super) fn context_type(&mut self, input: &mut Cursor) -> Rust {
        let ty = self.ty(input);
        // With a `for<'a>` the type declares lifetimes of its own, and rustc can judge the rest.
        let Some(name) = unknown_lifetime(ty.tokens.clone(), &self.settings.generics).filter(|_| !ty.mentions("for"))
        else {
            return ty;
        };
        let cause = format!("this machine has no lifetime `'{name}`");
        Rust::broken(&self.diagnostics.error(&name, cause, "write each of the context's lifetimes as `'_`"), ty.place)
    }

    pub(super) fn ty(&mut self, input: &mut Cursor) -> Rust {
        let ty = self.fragment::<syn::Type>(input, true, "a type", "write a Rust type");
        match parsed_type(&ty) {
            Some(syn::Type::TraitObject(object)) if object.dyn_token.is_none() => {
                let help = "write `impl` or `dyn` before them";
                Rust::broken(&self.diagnostics.error(ty.place, "bounds alone are no type", help), ty.place)
            }
            _ => ty,
        }
    }

    /// The type of `inputs: Type`, after which generated code writes `::Variant`.
    pub(super) fn enum_name(&mut self, input: &mut Cursor) -> Rust {
        let ty = self.ty(input);
        match parsed_type(&ty) {
            None | Some(syn::Type::Path(_)) => ty,
            Some(_) => {
                let help = "name one, as in `inputs: Key;`, or declare them with `inputs { … }`";
                Rust::broken(&self.diagnostics.error(ty.place, "the inputs must be an enum", help), ty.place)
            }
        }
    }

    fn fragment<T: Parse>(&mut self, input: &mut Cursor, is_type: bool, what: &str, help: &str) -> Rust {
        let start = input.position();
        skip_fragment(input, is_type);
        let place = input.place_since(start);
        if input.position() == start {
            return Rust::broken(&self.expected(input, what, help), place);
        }
        let fragment = Rust::new(input.since(start), place);
        let is_literal = fragment.size == 1 && matches!(input.trees_since(start).next(), Some(TokenTree::Literal(_)));
        if is_literal && !is_type { fragment } else { self.checked::<T>(fragment, what, help) }
    }

    pub(super) fn checked<T: Parse>(&mut self, fragment: Rust, what: &str, help: &str) -> Rust {
        if fragment.size > MAX_CHECKED_TOKENS {
            return fragment;
        }
        match syn::parse2::<T>(fragment.tokens.clone()) {
            Ok(_) => fragment,
            Err(error) => {
                if let Some(block) = stray_block(&fragment.tokens).filter(|_| matches!(what, "a guard" | "a time")) {
                    return Rust::broken(&self.missing_do(block), fragment.place);
                }
                let cause = format!("this does not parse as {what}: {}", first_words(&error));
                Rust::broken(&self.diagnostics.error(fragment.place, cause, help), fragment.place)
            }
        }
    }

    pub(super) fn pattern(&mut self, input: &mut Cursor) -> Parsed<Pattern> {
        const HELP: &str = "write a pattern such as `Jump`, `Hit(damage)`, `Up | Down` or `_`";
        let start = input.position();
        skip_pattern(input);
        let (place, length) = (input.place_since(start), input.position() - start);
        match input.trees_since(start).next() {
            None => return Err(self.expected(input, "an input", HELP)),
            Some(TokenTree::Ident(name)) if length == 1 && !super::is_keyword(&name.to_string()) => {
                let pat = syn::PatIdent {
                    attrs: Vec::new(),
                    by_ref: None,
                    mutability: None,
                    ident: name.clone(),
                    subpat: None,
                };
                return Ok(Pattern { pat: syn::Pat::Ident(pat), text: super::plain_name(name), place });
            }
            Some(_) => {}
        }
        self.parsed_pattern(input.since(start), place, HELP)
    }

    pub(super) fn parsed_pattern(&mut self, tokens: TokenStream, place: Place, help: &str) -> Parsed<Pattern> {
        if nesting(tokens.clone()) > MAX_PARSED_NESTING {
            let cause = format!("this pattern nests more than {MAX_PARSED_NESTING} tokens deep");
            return Err(self.diagnostics.error(place, cause, "bind the payload, and test it in an `if` guard"));
        }
        match (syn::Pat::parse_multi_with_leading_vert.parse2(tokens.clone()), stray_block(&tokens)) {
            (Ok(pat), _) => Ok(Pattern { pat, text: text::one_line(tokens), place }),
            (Err(_), Some(block)) => Err(self.missing_do(block)),
            (Err(error), None) => {
                let cause = format!("this does not parse as a pattern: {}", first_words(&error));
                Err(self.diagnostics.error(place, cause, help))
            }
        }
    }

    pub(super) fn missing_do(&mut self, block: Span) -> Reported {
        self.diagnostics.error(block, "an action needs `do` before its block", "write `do { … }`")
    }
}

/// `None` if it is broken, or too long to parse here.
fn parsed_type(ty: &Rust) -> Option<syn::Type> {
    let mut parsed = (!ty.broken && ty.size <= MAX_CHECKED_TOKENS).then(|| syn::parse2(ty.tokens.clone()))?.ok()?;
    while let syn::Type::Group(group) = parsed {
        parsed = *group.elem;
    }
    Some(parsed)
}

/// The block with which a broken pattern or expression ends, if that holds a call or a statement.
fn stray_block(tokens: &TokenStream) -> Option<Span> {
    let TokenTree::Group(block) = tokens.clone().into_iter().skip(1).last()? else { return None };
    let inside = Cursor::inside(&block);
    let is_code = inside.at_group(1, Delimiter::Parenthesis) || matches!(inside.peek_char(1), Some('.' | '!'));
    (block.delimiter() == Delimiter::Brace && is_code).then(|| block.span())
}

/// syn's message, without the long list of what could have come.
fn first_words(error: &syn::Error) -> String {
    let message = error.to_string();
    match message.split_once("expected one of") {
        Some(("", _)) => "unexpected token".to_owned(),
        Some((before, _)) => before.trim_end_matches([',', ' ']).to_owned(),
        None => message,
    }
}
