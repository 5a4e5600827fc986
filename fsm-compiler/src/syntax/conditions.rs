//! The predicates of `cfg`s. Only rustc can tell which hold, so a chart is read once to collect them.

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{MAX_DEPTH, opened, split_at_commas};

#[derive(Default)]
pub struct Conditions {
    /// Whether each of those that are `asked` holds, once rustc has said so.
    answers: Vec<bool>,
    /// Each predicate once, in written order.
    pub asked: Vec<TokenStream>,
    by_text: HashMap<String, usize>,
}

impl Conditions {
    pub fn new(answers: &[bool]) -> Self {
        Self { answers: answers.to_vec(), ..Self::default() }
    }

    pub fn are_answered(&self) -> bool {
        self.asked.len() <= self.answers.len()
    }

    /// `None` if it is no predicate. One that has no answer yet holds.
    pub fn holds(&mut self, predicate: &[TokenTree]) -> Option<bool> {
        let tokens = TokenStream::from_iter(is_predicate(predicate, 0).then(|| opened(predicate))?);
        match tokens.to_string() {
            text if text == "true" || text == "false" => Some(text == "true"),
            text => {
                let nth = *self.by_text.entry(text).or_insert(self.asked.len());
                self.asked.extend((nth == self.asked.len()).then_some(tokens));
                Some(self.answers.get(nth).copied().unwrap_or(true))
            }
        }
    }
}

/// rustc would take both a malformed predicate and its `not` for true.
fn is_predicate(trees: &[TokenTree], depth: usize) -> bool {
    match &opened(trees)[..] {
        [TokenTree::Ident(name)] => name == "true" || name == "false" || !super::is_keyword(&name.to_string()),
        [TokenTree::Ident(name), TokenTree::Punct(equals), TokenTree::Literal(value)] => {
            !super::is_keyword(&name.to_string())
                && equals.as_char() == '='
                && matches!(syn::Lit::new(value.clone()), syn::Lit::Str(value) if value.suffix().is_empty())
        }
        [TokenTree::Ident(name), TokenTree::Group(list)] if list.delimiter() == Delimiter::Parenthesis => {
            let parts = split_at_commas(list.stream());
            (name == "all" || name == "any" || (name == "not" && parts.len() == 1))
                && depth < MAX_DEPTH
                && parts.iter().all(|part| is_predicate(part, depth + 1))
        }
        _ => false,
    }
}
