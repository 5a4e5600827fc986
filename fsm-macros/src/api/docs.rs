//! The machine's doc comment, with its table of states and rules.

use fsm_compiler::model::{Kind, Model, ROOT, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::docs_or;

/// The table is HTML, in which Markdown has no say, so escaping three characters keeps the user's text text.
pub fn machine_docs(model: &Model) -> TokenStream {
    let docs = docs_or(&model.source.states[ROOT].attributes, " A state machine.");
    let states = model.states.ids().filter(|state| *state != ROOT || !model[ROOT].rules.is_empty());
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
    let mut lines = Vec::from_iter(
        model[state]
            .initial
            .as_ref()
            .map(|initial| code(&format!("initial {}", initial.plain().map_or(&initial.text, |it| &model[it].name)))),
    );
    lines.extend(model[state].lock.as_ref().map(|time| code(&format!("lock {}", time.text))));
    for rule in model[state].rules {
        let notes =
            model.source.rules[rule].attributes.doc_lines.iter().map(|note| format!(" {}", escaped(note.trim())));
        lines.push(std::iter::once(code(&model[rule].text.whole())).chain(notes).collect());
    }
    lines.join("<br>")
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

/// A line break goes too: a blank line would end the HTML.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\n', '\r'], " ")
}
