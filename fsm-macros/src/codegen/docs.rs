//! Doc comments, and the table of states and rules on the machine's page.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use super::Plan;
use crate::model::{ROOT, StateId};
use crate::syntax::{Attr, Kind};

pub fn written(attrs: &[Attr]) -> TokenStream {
    let docs = attrs.iter().filter(|attr| attr.is_doc());
    quote!(#(#docs)*)
}

/// The user's doc comments, or else `summary`.
pub fn or(attrs: &[Attr], summary: &str) -> TokenStream {
    Some(written(attrs)).filter(|docs| !docs.is_empty()).unwrap_or_else(|| quote!(#[doc = #summary]))
}

impl Plan<'_> {
    /// The table is HTML, in which Markdown has no say, so escaping three characters keeps the user's text text.
    pub fn machine_docs(&self) -> TokenStream {
        let model = self.model;
        let docs = or(&model[ROOT].decl.attrs, " A state machine.");
        let mut table = " <table><tr><th>State</th><th>Rules</th></tr>".to_owned();
        for state in model.subtree(ROOT).filter(|state| *state != ROOT || !model[ROOT].rules.is_empty()) {
            let _ = write!(table, "<tr><td>{}</td><td>{}</td></tr>", self.state_cell(state), self.rules_cell(state));
        }
        table.push_str("</table>");
        quote!(#docs  #[doc = #table])
    }

    fn state_cell(&self, state: StateId) -> String {
        let indent = "&emsp;".repeat(self.model.lineage(state).count().saturating_sub(2));
        let word = match self.model[state].kind {
            Kind::Machine => "machine ",
            Kind::State => "",
            Kind::Region => "region ",
            Kind::Overlay => "overlay ",
            Kind::Final => "final ",
        };
        format!("{indent}{word}{}", code(&self.model[state].name))
    }

    fn rules_cell(&self, state: StateId) -> String {
        let this = &self.model[state];
        let mut lines =
            Vec::from_iter(this.initial.map(|initial| code(&format!("initial {}", self.model[initial].name))));
        lines.extend(this.lock.as_ref().map(|time| code(&format!("lock {}", time.written.text()))));
        for (_, rule) in self.model.rules_of(state) {
            let notes =
                rule.decl.attrs.iter().filter_map(Attr::doc_text).map(|note| format!(" {}", escaped(note.trim())));
            lines.push(std::iter::once(code(&rule.decl.text())).chain(notes).collect());
        }
        lines.join("<br>")
    }
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

/// A line break goes too: a blank line would end the HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\n', '\r'], " ")
}
