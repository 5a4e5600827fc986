//! Which `cfg` predicates hold.

use anyhow::Result;
use cargo_platform::{Cfg, CfgExpr, Ident};
use proc_macro2::{TokenStream, TokenTree};
use syn::Lit;

use super::{Selection, output, rustc};

pub struct Config(Vec<Cfg>);

impl Config {
    /// What holds in every crate.
    pub(super) fn of_platform(selection: &Selection) -> Result<Self> {
        let mut command = rustc();
        command.args(["--print", "cfg"]).args(selection.release.then_some("-O"));
        command.args(selection.target.iter().map(|triple| format!("--target={triple}")));
        command.args(std::env::var("RUSTFLAGS").unwrap_or_default().split_whitespace());
        let of_rustc = output(&mut command)?;
        Ok(Self(of_rustc.lines().filter_map(|line| line.parse().ok()).chain(selection.cfg.iter().cloned()).collect()))
    }

    pub(super) fn with(&self, features: &[String], is_test: bool) -> Self {
        let ident = |name: &str| Ident { name: name.to_owned(), raw: false };
        let features = features.iter().map(|feature| Cfg::KeyPair(ident("feature"), feature.clone()));
        Self(self.0.iter().cloned().chain(features).chain(is_test.then(|| Cfg::Name(ident("test")))).collect())
    }

    /// One that is malformed does not.
    pub fn holds(&self, predicate: &TokenStream) -> bool {
        in_cargos_words(predicate).trim_end_matches([',', ' ']).parse::<CfgExpr>().is_ok_and(|it| it.matches(&self.0))
    }
}

/// Cargo knows no raw strings and no escapes.
fn in_cargos_words(tokens: &TokenStream) -> String {
    let word = |tree: TokenTree| match &tree {
        TokenTree::Group(list) => format!("({})", in_cargos_words(&list.stream())),
        TokenTree::Literal(literal) if let Lit::Str(text) = Lit::new(literal.clone()) => {
            format!("\"{}\"", text.value())
        }
        _ => tree.to_string(),
    };
    tokens.clone().into_iter().map(word).collect()
}
