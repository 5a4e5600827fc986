//! The machine's doc comment, with its table of states and rules.

use fsm_compiler::model::{Kind, Model, ROOT, RuleText, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::docs_or;

/// The table is HTML, in which Markdown has no say, so escaping three characters keeps the user's text text.
pub fn machine_docs(model: &Model) -> TokenStream {
    let docs = docs_or(&model.source.states[ROOT].attributes, " A state machine.");
    let has_own_row = !model[ROOT].rules.is_empty() || model[ROOT].initial.is_some();
    let states = model.states.ids().filter(|state| *state != ROOT || has_own_row);
    let rows = states
        .map(|state| format!("<tr><td>{}</td><td>{}</td></tr>", state_cell(model, state), rules_cell(model, state)));
    let table = format!(" <table><tr><th>State</th><th>Rules</th></tr>{}</table>", String::from_iter(rows));
    quote!(#docs #[doc = #table])
}

fn state_cell(model: &Model, state: StateId) -> String {
    let indent = "&emsp;".repeat(model.lineage(state).count().saturating_sub(2));
    let word = match model[state].kind {
        Kind::Machine => "machine ",
        Kind::State => "",
        Kind::Region => "region ",
        Kind::Overlay => "overlay ",
        Kind::Final => "final ",
    };
    format!("{indent}{word}{}", code(&model[state].name))
}

fn rules_cell(model: &Model, state: StateId) -> String {
    let (this, mut lines) = (&model[state], Vec::new());
    if let Some(initial) = &this.initial {
        let text = initial.plain().map_or(&initial.text, |only| &model[only].name);
        lines.push(code(&format!("initial {text}")));
        lines.extend(initial.arms.iter().filter(|_| initial.scrutinee.is_some()).map(|arm| branch_line(&arm.text)));
    }
    lines.extend(this.lock.as_ref().map(|time| code(&format!("lock {}", time.text))));
    lines.extend(this.cooldown.as_ref().map(|time| code(&format!("cooldown {}", time.text))));
    for id in this.rules {
        let (rule, doc_lines) = (&model[id], &model.source.rules[id].attributes.doc_lines);
        let notes = doc_lines.iter().map(|note| format!(" {}", escaped(note.trim())));
        lines.push(std::iter::once(code(&rule.text.whole())).chain(notes).collect());
        lines.extend(rule.branches.filter(|_| rule.pick.is_some()).map(|branch| branch_line(&model[branch].text)));
    }
    lines.join("<br>")
}

fn branch_line(text: &RuleText) -> String {
    format!("&emsp;{}", code(&format!("{} => {}", text.when(), text.target.as_deref().unwrap_or("stay"))))
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

/// A line break goes too: a blank line would end the HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\n', '\r'], " ")
}
