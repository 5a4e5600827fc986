//! `cfg` and parts: tree to tree.
//!
//! A macro sees neither the configuration nor other items, so this stage may stop and say what it
//! [`Needs`]. Afterwards the tree is as if each part had been pasted, but every item knows its origin.

mod carry;
mod constants;
mod extend;
mod localize;
mod paste;
mod scope;
mod serde_attrs;
mod stand_in;
mod times;
mod values;

use std::collections::HashMap;

pub use carry::{Part, PartText};
use paste::Pasting;
pub(crate) use paste::{Expanded, Text};
use proc_macro2::{Ident, TokenStream};
pub(crate) use scope::module;

use crate::diagnostics::{Diagnostics, Place};
use crate::syntax::{self, Chart, Conditions, Kind};

/// Each costs the macro one level of rustc's `recursion_limit`, which is 128 by default.
const MAX_QUESTIONS: usize = 80;

/// What only the rest of the program can tell. A chart asks for its conditions first, and for each list once.
pub enum Needs {
    /// Whether each of these `cfg` predicates holds.
    Conditions(Vec<TokenStream>),
    /// The parts that these paths lead to.
    Parts(Vec<TokenStream>),
}

/// The answers to a chart's [`Needs`], in their order.
#[derive(Default)]
pub struct Given {
    /// Whether each predicate holds.
    pub conditions: Vec<bool>,
    /// What each path leads to.
    pub parts: Vec<Part>,
    /// Whether the runtime has its `inspect` feature, so that the machine reports what it does.
    pub is_recorded: bool,
}

/// A part, where it is declared.
pub struct Declared {
    /// The name by which it is imported.
    pub name: Ident,
    /// As it was written.
    pub visibility: TokenStream,
    /// Its doc comments.
    pub docs: TokenStream,
    /// What its uses are given.
    pub part: Part,
}

/// The machine that the tokens declare. Or else the part, with a machine that stands in for its users.
pub(crate) fn expand(
    tokens: TokenStream,
    given: &Given,
    sink: &mut Diagnostics,
) -> Result<(Option<Expanded>, Option<Declared>), Needs> {
    let (mut tokens, conditions) = (syntax::parenthesize(tokens), &mut Conditions::new(&given.conditions));
    if syntax::is_part(&tokens) {
        tokens = carry::settle_conditions(&tokens, conditions);
    }
    let chart = syntax::parse(tokens.clone(), conditions, sink);
    if let Some(first) = conditions.asked.get(MAX_QUESTIONS).and_then(|it| it.clone().into_iter().next()) {
        refuse_question(first.span().into(), sink);
        return Ok((None, None));
    } else if !conditions.are_answered() {
        return Err(Needs::Conditions(std::mem::take(&mut conditions.asked)));
    }
    let Some(chart) = chart else { return Ok((None, None)) };
    let parts = parts_of(&chart, given, MAX_QUESTIONS - conditions.asked.len(), sink)?;
    let texts = parts.as_ref().map(|parts| Vec::from_iter(parts.iter().map(|part| part.own())));
    let texts = texts.filter(|texts| paste::fits(&chart, texts, sink));
    let declared =
        (chart.root.kind != Kind::Machine).then(|| carry::declare(&chart, tokens, parts.filter(|_| texts.is_some())));
    let expanded = texts.and_then(|texts| Pasting::new(&given.parts, sink).chart(chart, &texts));
    Ok((expanded, declared))
}

/// The part of each use. `None` if there are more than there is `room` for.
fn parts_of<'g>(
    chart: &Chart,
    given: &'g Given,
    room: usize,
    sink: &mut Diagnostics,
) -> Result<Option<Vec<&'g Part>>, Needs> {
    let (mut paths, mut by_text, mut parts) = (Vec::new(), HashMap::new(), Vec::new());
    for path in &chart.uses {
        let text = path.tokens.to_string();
        if chart.root.kind != Kind::Machine && chart.root.name == text {
            sink.error(
                path.place,
                "a part cannot use itself",
                "it would have states without end; go back to it with a rule",
            );
            return Ok(None);
        }
        let nth = *by_text.entry(text).or_insert(paths.len());
        if nth == room {
            refuse_question(path.place, sink);
            return Ok(None);
        }
        paths.extend((nth == paths.len()).then(|| path.tokens.clone()));
        parts.extend(given.parts.get(nth));
    }
    if given.parts.len() < paths.len() { Err(Needs::Parts(paths)) } else { Ok(Some(parts)) }
}

fn refuse_question(place: Place, sink: &mut Diagnostics) {
    let cause =
        format!("one chart may have {MAX_QUESTIONS} different parts and `cfg` conditions, and this is one more");
    sink.error(place, cause, "gather some of them in a part, which counts as one");
}
