//! The language's own words inside the user's Rust: `self.is(…)` and its like, and a stray `raise`.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

use super::cursor::Cursor;
use super::{Cond, Conditions, Parsed, Parser, Rust, StatePath, is_symbol, is_word, rewrite};
use crate::diagnostics::{Diagnostics, Place};

const METHODS: [&str; 3] = ["is", "time_in", "cooldown_left"];

/// What one `self.…(…)` asks.
pub enum Asked {
    Is(Cond),
    TimeIn(StatePath),
    CooldownLeft(StatePath),
}

/// Reads each of them, in the order in which [`replace`] meets them.
pub fn read(code: &Rust, diagnostics: &mut Diagnostics) -> Vec<(Parsed<Asked>, Place)> {
    let (conditions, mut all) = (&mut Conditions::default(), Vec::new());
    let parser = &mut Parser::new(conditions, diagnostics);
    replace(&code.tokens, &mut |method, argument, place| {
        all.push((parser.asked(method, &mut Cursor::inside(argument)), place));
        TokenStream::new()
    });
    all
}

/// Puts what `answer` gives in place of each. It gets the method's name and its argument.
pub fn replace(tokens: &TokenStream, answer: &mut dyn FnMut(&str, &Group, Place) -> TokenStream) -> TokenStream {
    rewrite(tokens, &mut |_, rest| match rest {
        [first, dot, TokenTree::Ident(method), TokenTree::Group(argument), ..]
            if is_word(Some(first), "self") && is_symbol(Some(dot), '.') =>
        {
            let method = METHODS.into_iter().find(|known| method == known)?;
            let place = Place::from(first.span()).to(argument.span());
            (argument.delimiter() == Delimiter::Parenthesis).then(|| (4, answer(method, argument, place)))
        }
        _ => length_of_function(rest).map(|length| (length, rest[..length].iter().cloned().collect())),
    })
}

/// A function or a macro that the code declares has a `self` of its own.
fn length_of_function(trees: &[TokenTree]) -> Option<usize> {
    let is_function = is_word(trees.first(), "fn") && !matches!(trees.get(1), Some(TokenTree::Group(_)));
    let ends = |tree: &TokenTree| {
        is_symbol(Some(tree), ';') || matches!(tree, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
    };
    (is_function || is_word(trees.first(), "macro_rules"))
        .then(|| trees.iter().position(ends))
        .flatten()
        .map(|at| at + 1)
}

/// Words that can only be a mistake, as they stand outside the functions and the macro calls in some code.
pub enum Stray {
    Raise(Place),
    /// A `self.` that asks nothing known.
    Machine(Span),
    /// Such as `200ms`, beside a query.
    Time(Span),
}

pub fn stray(code: &Rust) -> Option<Stray> {
    let mut found = None;
    if code.mentions("raise") || code.mentions("self") {
        rewrite(&replace(&code.tokens, &mut |_, _, _| TokenStream::new()), &mut |before, rest| {
            let is_capital = |name: &proc_macro2::Ident| name.to_string().starts_with(char::is_uppercase);
            match rest {
                [TokenTree::Ident(word), TokenTree::Ident(input), ..] if word == "raise" && is_capital(input) => {
                    found.get_or_insert(Stray::Raise(Place::from(word).to(input)));
                }
                [TokenTree::Ident(word), dot, ..] if word == "self" && is_symbol(Some(dot), '.') => {
                    found.get_or_insert(Stray::Machine(word.span()));
                }
                [TokenTree::Literal(number), ..] if super::time::has_unit(&syn::Lit::new(number.clone())) => {
                    found.get_or_insert(Stray::Time(number.span()));
                }
                [TokenTree::Group(_), ..] if is_symbol(before.last(), '!') => return Some((1, TokenStream::new())),
                _ => {}
            }
            length_of_function(rest).map(|length| (length, TokenStream::new()))
        });
    }
    found
}

impl Parser<'_> {
    fn asked(&mut self, method: &str, input: &mut Cursor) -> Parsed<Asked> {
        let (asked, help) = match method {
            "is" => {
                (Asked::Is(self.cond(input, 0)?), "`self.is` takes states as `in` does: `self.is(Armed & !Firing)`")
            }
            "time_in" => (Asked::TimeIn(self.path(input, "a state's name")?), "write `self.time_in(State)`"),
            _ => (Asked::CooldownLeft(self.path(input, "a state's name")?), "write `self.cooldown_left(State)`"),
        };
        input.symbol(",");
        if input.is_empty() { Ok(asked) } else { Err(self.expected(input, "`)`", help)) }
    }
}
