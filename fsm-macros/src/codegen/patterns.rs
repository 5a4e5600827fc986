//! A rule's pattern as Rust.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Pat;

use super::Plan;
use super::conditions::parenthesized;
use crate::model::{Rule, pattern};
use crate::syntax::plain_name;

impl Plan<'_> {
    pub fn guard_reads_bindings(&self, rule: &Rule) -> bool {
        let bindings = rule.pattern().map_or(&[][..], |pattern| &pattern.bindings);
        rule.guard().is_some_and(|guard| bindings.iter().any(|name| guard.mentions(&plain_name(name))))
    }

    /// A pattern with the input enum's name before each variant.
    pub fn qualified(&self, pat: &Pat) -> TokenStream {
        match pat {
            Pat::Wild(_) => pat.to_token_stream(),
            Pat::Or(pat) => {
                let cases = pat.cases.iter().map(|case| self.qualified(case));
                quote!(#(#cases)|*)
            }
            Pat::Paren(pat) => parenthesized(self.qualified(&pat.pat)),
            Pat::Ident(syn::PatIdent { by_ref, mutability, ident, subpat: Some((_, matched)), .. }) => {
                let matched = self.qualified(matched);
                quote!(#by_ref #mutability #ident @ #matched)
            }
            _ => {
                let inputs = &self.names.input_path;
                quote!(#inputs::#pat)
            }
        }
    }

    /// Matches what any of the rules does, and binds nothing.
    pub fn any_of(&self, rules: &[&Rule]) -> Option<TokenStream> {
        let mut patterns: Vec<_> = rules.iter().filter_map(|rule| rule.pattern()).collect();
        patterns.dedup_by(|later, earlier| later.cases == earlier.cases);
        let erased = patterns.iter().map(|pattern| self.qualified(&pattern.erased));
        (!patterns.is_empty()).then(|| quote!(#(#erased)|*))
    }

    /// The ways in which a rule's pattern can match that its action must tell apart.
    pub fn ways(&self, rule: &Rule) -> Vec<Pat> {
        let Some(pattern) = rule.pattern() else { return Vec::new() };
        let split =
            (rule.fires() && self.guard_reads_bindings(rule)).then(|| pattern::ways(pattern.pat.clone())).flatten();
        split.unwrap_or_else(|| vec![pattern.pat.clone()])
    }
}
