//! The inputs, split by payload as far as the chart's patterns tell payloads apart.

use super::Cone;
use crate::model::{Case, Model, Pattern, Raise, Rule, Shape};

pub type LetterId = usize;

pub struct Letter {
    /// With no shape, it stands for the payloads that match no other letter. With no variant, it
    /// stands for the variants of the user's enum that the chart never names.
    case: Case,
    pub text: String,
}

/// Whether something holds: `None` if it can go either way.
pub type Maybe = Option<bool>;

impl Letter {
    pub fn matches(&self, pattern: &Pattern) -> Maybe {
        let is_sure = pattern.covers(&self.case);
        (is_sure || self.case.payload == Shape::Any || !pattern.may_match(&self.case)).then_some(is_sure)
    }
}

pub fn letters(model: &Model, cone: &Cone) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    let mut add = |case: Case, text: String| {
        if case.payload != Shape::Any && !letters.iter().any(|letter| letter.case == case) {
            letters.push(Letter { case, text });
        }
    };
    let rules = model.rules.iter().zip(&cone.rules).filter(|(_, inside)| **inside).map(|(rule, _)| rule);
    for pattern in rules.filter_map(Rule::pattern) {
        for case in &pattern.cases {
            let whole =
                case.variant.filter(|_| pattern.cases.len() > 1).map(|id| model.inputs.variants[id].catch_all_text());
            add(case.clone(), whole.unwrap_or_else(|| pattern.decl.text.clone()));
        }
    }
    for raise in model.all_raises() {
        add(raised(raise), model.inputs.variants[raise.variant].catch_all_text());
    }
    let mut plain = Vec::new();
    for (id, variant) in model.inputs.variants.iter().enumerate() {
        let shapes: Vec<_> = letters
            .iter()
            .filter(|letter| letter.case.variant == Some(id))
            .map(|letter| &letter.case.payload)
            .collect();
        plain.extend(
            (!Shape::leave_nothing(&shapes)).then(|| Letter { case: Case::whole(id), text: variant.name.clone() }),
        );
    }
    plain.extend(model.inputs.open.then(|| Letter { case: Case::ANY, text: "another input".to_owned() }));
    plain.append(&mut letters);
    plain
}

fn raised(raise: &Raise) -> Case {
    Case { variant: Some(raise.variant), payload: raise.payload.clone() }
}

/// The letters that a `raise` may put in the queue.
pub fn of_raise(letters: &[Letter], raise: &Raise) -> Vec<LetterId> {
    let raised = raised(raise);
    let fits = |letter: &Letter| {
        letter.case == raised || (raised.payload == Shape::Any && letter.case.variant == raised.variant)
    };
    (0..letters.len()).filter(|id| fits(&letters[*id])).collect()
}
