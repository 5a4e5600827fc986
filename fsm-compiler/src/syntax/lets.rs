//! Guards with `let` in them.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::Pat;
use syn::parse::Parser as _;

use super::cursor::Cursor;
use super::scan::{MAX_PARSED_NESTING, nesting};
use super::{Parsed, Parser, Rust, is_symbol, is_word};

/// Each is one level deeper in the generated code.
const MAX_LINKS: usize = 32;

/// One operand of a guard's `&&`.
pub struct Link {
    /// What follows `let`. Without one, the expression is a `bool`.
    pub pattern: Option<Pat>,
    pub expression: TokenStream,
}

/// A cause, and the help for it.
type Refusal = (&'static str, &'static str);

impl Parser<'_> {
    pub(super) fn guard(&mut self, input: &mut Cursor) -> Parsed<Rust> {
        let guard = self.expression(input, "a guard");
        match guard.links() {
            Err((cause, help)) => Err(self.diagnostics.error(guard.place, cause, help)),
            Ok(_) => Ok(guard),
        }
    }
}

impl Rust {
    /// The operands of a guard that has a `let` among them, and otherwise none.
    pub fn links(&self) -> Result<Vec<Link>, Refusal> {
        if !self.mentions("let") {
            return Ok(Vec::new());
        }
        let trees = Vec::from_iter(self.tokens.clone());
        let operands = split(&trees, '&');
        if !operands.iter().chain(&split(&trees, '|')).any(|operand| is_word(operand.first(), "let")) {
            return Ok(Vec::new());
        } else if split(&trees, '|').len() > 1 {
            return Err((
                "a guard with `let` is joined only by `&&`",
                "put the `||` in parentheses, or write two rules",
            ));
        } else if operands.len() > MAX_LINKS {
            return Err(("a guard with `let` may have 32 operands", "move some into a function"));
        }
        operands.into_iter().map(link).collect()
    }
}

/// Splits at each doubled `symbol` that joins two operands, and is not in the head of an `if` or a `match`.
fn split(trees: &[TokenTree], symbol: char) -> Vec<&[TokenTree]> {
    let (mut operands, mut start, mut heads) = (Vec::new(), 0, 0_usize);
    for (at, tree) in trees.iter().enumerate() {
        let follows_operand =
            at > start && (!matches!(trees[at - 1], TokenTree::Punct(_)) || is_symbol(trees.get(at - 1), '?'));
        match tree {
            TokenTree::Ident(word) if word == "if" || word == "match" || word == "while" => heads += 1,
            TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::Brace => {
                heads = heads.saturating_sub(1)
            }
            TokenTree::Punct(first) if first.as_char() == symbol && first.spacing() == Spacing::Joint => {
                // A `>` before it may close generic arguments.
                let joins = follows_operand || (at > start && is_word(trees.get(at + 2), "let"));
                if heads == 0 && joins && is_symbol(trees.get(at + 1), symbol) {
                    operands.push(&trees[start..at]);
                    start = at + 2;
                }
            }
            _ => {}
        }
    }
    operands.push(&trees[start..]);
    operands
}

fn link(trees: &[TokenTree]) -> Result<Link, Refusal> {
    const HELP: &str = "write it like `if let Some(who) = world.target`";
    let stream = |trees: &[TokenTree]| TokenStream::from_iter(trees.iter().cloned());
    if !is_word(trees.first(), "let") {
        return Ok(Link { pattern: None, expression: stream(trees) });
    }
    let ends_range = |at: usize| matches!(&trees[at - 1], TokenTree::Punct(it) if it.as_char() == '.' && it.spacing() == Spacing::Joint);
    let equals = (1..trees.len()).find(|at| is_symbol(trees.get(*at), '=') && !ends_range(*at));
    let equals = equals.ok_or(("this `let` has no `=`", HELP))?;
    let pattern = Some(stream(&trees[1..equals])).filter(|tokens| nesting(tokens.clone()) <= MAX_PARSED_NESTING);
    let pattern = pattern.and_then(|tokens| Pat::parse_multi_with_leading_vert.parse2(tokens).ok());
    let pattern = pattern.ok_or(("the pattern of this `let` does not parse, or nests too deep", HELP))?;
    if Rust::new(stream(&trees[1..equals]), proc_macro2::Span::call_site().into()).expands {
        return Err(("a macro in the pattern of a `let` would hide the names that it binds", "write the pattern out"));
    }
    Ok(Link { pattern: Some(pattern), expression: stream(&trees[equals + 1..]) })
}
