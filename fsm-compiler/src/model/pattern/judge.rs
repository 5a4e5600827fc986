//! Comparing two patterns. Each answer errs on the side of "cannot tell", which is `false`.

use super::shape::{Key, Looks, Scalar};
use super::{Case, Pattern, Proviso, Shape};
use crate::model::{AtomId, Model, Payload, VariantId};

/// What a judge may take for granted.
#[derive(Clone, Copy)]
pub enum Trust<'t> {
    /// Only what the tokens prove.
    Tokens,
    /// That every name is what it [`Looks`] like.
    Habits,
    Only(&'t [Proviso]),
}

pub struct Judge<'m> {
    pub(super) model: &'m Model,
    trust: Trust<'m>,
    /// What its answers so far rest on.
    provisos: Vec<Proviso>,
    /// The way from the input down to the shapes that are being compared.
    pub(super) variant: Option<VariantId>,
    path: Vec<(Option<AtomId>, Key)>,
}

impl<'m> Judge<'m> {
    pub fn new(model: &'m Model, trust: Trust<'m>) -> Self {
        Self { model, trust, provisos: Vec::new(), variant: None, path: Vec::new() }
    }

    /// If `holds` can be shown, what that rests on: nothing, where the tokens are enough.
    pub fn prove(model: &Model, holds: &dyn Fn(&mut Judge) -> bool) -> Option<Vec<Proviso>> {
        let mut judge = Judge::new(model, Trust::Habits);
        if !holds(&mut judge) {
            return None;
        }
        let is_proven = judge.provisos.is_empty() || holds(&mut Judge::new(model, Trust::Tokens));
        Some(if is_proven { Vec::new() } else { judge.into_provisos() })
    }

    pub fn into_provisos(mut self) -> Vec<Proviso> {
        self.provisos.sort();
        self.provisos.dedup();
        self.provisos
    }

    /// Runs a test, and forgets what it took for granted if it fails.
    pub fn attempt(&mut self, test: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let before = self.provisos.len();
        let passed = test(self);
        self.provisos.truncate(if passed { usize::MAX } else { before });
        passed
    }

    pub fn pattern_covers(&mut self, pattern: &Pattern, case: &Case) -> bool {
        pattern.cases.iter().any(|own| self.covers(own, case))
    }

    pub fn pattern_excludes(&mut self, pattern: &Pattern, case: &Case) -> bool {
        self.attempt(&mut |judge| pattern.cases.iter().all(|own| judge.excludes(own, case)))
    }

    pub fn are_apart(&mut self, one: &Pattern, other: &Pattern) -> bool {
        self.attempt(&mut |judge| other.cases.iter().all(|case| judge.pattern_excludes(one, case)))
    }

    /// Whether `wide` surely matches every input that `narrow` does.
    pub fn covers(&mut self, wide: &Case, narrow: &Case) -> bool {
        self.variant = wide.variant;
        wide.variant.is_none() || (wide.variant == narrow.variant && self.shape_covers(&wide.payload, &narrow.payload))
    }

    /// Whether surely no input matches both.
    pub fn excludes(&mut self, one: &Case, other: &Case) -> bool {
        let Some((first, second)) = one.variant.zip(other.variant) else { return false };
        self.variant = one.variant;
        if first == second {
            return self.shape_excludes(&one.payload, &other.payload);
        }
        // Beside the variants of the user's own enum there may be constants, which have no brackets.
        let may_be_constant = |variant: VariantId| self.model[variant].payload == Payload::Nothing;
        let is_proven = !self.model.has_open_inputs || !(may_be_constant(first) || may_be_constant(second));
        let whole = |case: &Case| Case { payload: Shape::Any, ..*case };
        is_proven || self.presume(&|_| Proviso::disjoint(whole(one), whole(other)))
    }

    pub(super) fn shape_covers(&mut self, wide: &Shape, narrow: &Shape) -> bool {
        match (wide, narrow) {
            (Shape::Any, _) => true,
            (_, Shape::Or(sides)) => self.attempt(&mut |judge| sides.iter().all(|side| judge.shape_covers(wide, side))),
            (Shape::Or(sides), _) => sides.iter().any(|side| self.shape_covers(side, narrow)),
            (Shape::Range(_, start, end), Shape::Range(_, first, last)) => start <= first && last <= end,
            (Shape::Range(..), _) => false,
            (Shape::Built(atom, fields), _) => {
                let other = if let Shape::Built(other, _) = narrow { *other } else { None };
                if *atom != other && self.binds(wide) {
                    return true;
                }
                // A tuple matches whatever has its type, and then only a tuple's fields are known.
                let narrow = if atom.is_none() && other.is_some() { &Shape::Any } else { narrow };
                self.attempt(&mut |judge| {
                    (atom.is_none() || judge.are_one(*atom, other))
                        && fields.iter().all(|(key, field)| {
                            judge.in_field(*atom, *key, &mut |judge| judge.shape_covers(field, narrow.field(*key)))
                        })
                })
            }
        }
    }

    pub(super) fn shape_excludes(&mut self, one: &Shape, other: &Shape) -> bool {
        match (one, other) {
            (Shape::Or(sides), shape) | (shape, Shape::Or(sides)) => {
                self.attempt(&mut |judge| sides.iter().all(|side| judge.shape_excludes(side, shape)))
            }
            (Shape::Range(_, start, end), Shape::Range(_, first, last)) => end < first || last < start,
            (Shape::Built(atom, fields), Shape::Built(other_atom, _)) => {
                let in_a_field = &mut |judge: &mut Self| {
                    judge.are_one(*atom, *other_atom)
                        && fields.iter().any(|(key, field)| {
                            judge.in_field(*atom, *key, &mut |judge| judge.shape_excludes(field, other.field(*key)))
                        })
                };
                self.attempt(in_a_field) || (atom != other_atom && self.atoms_differ(one, other))
            }
            _ => self.atoms_differ(one, other),
        }
    }

    fn atoms_differ(&mut self, one: &Shape, other: &Shape) -> bool {
        let is_truth = |shape: &Shape| matches!(shape, Shape::Range(Scalar::Bool, ..));
        let is_habit = match (self.looks(one), self.looks(other)) {
            (Some(Looks::Text), Some(Looks::Text)) => return true,
            (Some(Looks::Variant(name)), Some(Looks::Variant(other))) => name != other,
            (Some(Looks::Variant(_)), looks) | (looks, Some(Looks::Variant(_))) => {
                looks == Some(&Looks::Text) || is_truth(one) || is_truth(other)
            }
            _ => false,
        };
        // Two with brackets are wholly the same variant or wholly apart. Otherwise one is a single value.
        let atoms = &self.model.source.atoms;
        let head = |shape: &Shape| match shape {
            Shape::Built(Some(atom), _) if atoms[*atom].has_brackets => Some(Shape::Built(Some(*atom), Vec::new())),
            _ => None,
        };
        is_habit
            && self.presume(&|judge| {
                let (one, other) = head(one).zip(head(other)).unwrap_or_else(|| (one.clone(), other.clone()));
                Proviso::disjoint(judge.here(one), judge.here(other))
            })
    }

    /// Whether two atoms name one thing.
    pub(super) fn are_one(&mut self, one: Option<AtomId>, other: Option<AtomId>) -> bool {
        let Some((a, b)) = one.zip(other).filter(|(a, b)| a != b) else { return one == other };
        let atoms = &self.model.source.atoms;
        let here = |judge: &Self, atom| judge.here(Shape::Built(Some(atom), Vec::new()));
        matches!(atoms[a].looks, Looks::Variant(_))
            && atoms[a].looks == atoms[b].looks
            && self.presume(&|judge| Proviso::Equal(here(judge, a.min(b)), here(judge, a.max(b))))
    }

    /// Whether a shape is a bare name that binds.
    pub(super) fn binds(&mut self, shape: &Shape) -> bool {
        let Shape::Built(Some(name), _) = shape else { return false };
        self.looks(shape) == Some(&Looks::Binding)
            && self.presume(&|judge| Proviso::Binds(*name, judge.here(shape.clone())))
    }

    pub(super) fn looks(&self, shape: &Shape) -> Option<&'m Looks> {
        if let Shape::Built(Some(atom), _) = shape { Some(&self.model.source.atoms[*atom].looks) } else { None }
    }

    pub(super) fn presume(&mut self, proviso: &dyn Fn(&Self) -> Proviso) -> bool {
        let proviso = match self.trust {
            Trust::Tokens => None,
            Trust::Habits => Some(proviso(self)),
            Trust::Only(trusted) => Some(proviso(self)).filter(|proviso| trusted.binary_search(proviso).is_ok()),
        };
        proviso.map(|proviso| self.provisos.push(proviso)).is_some()
    }

    pub(super) fn in_field<T>(&mut self, atom: Option<AtomId>, key: Key, look: &mut dyn FnMut(&mut Self) -> T) -> T {
        self.path.push((atom, key));
        let found = look(self);
        self.path.pop();
        found
    }

    /// The inputs that have `shape` at the place that is being compared, and anything elsewhere.
    pub(super) fn here(&self, shape: Shape) -> Case {
        let wrap = |inner, (atom, key): &(Option<AtomId>, Key)| Shape::built(*atom, vec![(*key, inner)]);
        Case { variant: self.variant, payload: self.path.iter().rev().fold(shape, wrap) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What it takes to show something of two patterns: `None` if it cannot be shown, or else how many provisos.
    fn shown(patterns: [&str; 2], holds: fn(&mut Judge, &Case, &Case) -> bool) -> Option<usize> {
        let [a, b] = patterns;
        let chart = format!("machine M {{ inputs: Input; state A {{ on {a} if x => A; on {b} if x => A; }} }}");
        let model = crate::model_of(&chart);
        let cases: Vec<_> = model.rules.values().map(|rule| &rule.pattern().unwrap().cases[0]).collect();
        Judge::prove(&model, &|judge| holds(judge, cases[0], cases[1])).map(|provisos| provisos.len())
    }

    fn covers(wide: &str, narrow: &str) -> Option<usize> {
        shown([wide, narrow], |judge, wide, narrow| judge.covers(wide, narrow))
    }

    fn excludes(one: &str, other: &str) -> Option<usize> {
        shown([one, other], |judge, one, other| judge.excludes(one, other))
    }

    #[test]
    fn the_tokens_prove_only_values_and_what_is_written_alike() {
        for (wide, narrow) in [
            ("V(ref n)", "V(3)"),
            ("V(1..5)", "V(1 | 4)"),
            ("V { a: true, .. }", "V { b: 1, a: true }"),
            ("V(Some(_))", "V(Some(MAX))"),
            ("V(n, _)", "V(n, 1)"),
        ] {
            assert_eq!((covers(wide, narrow), covers(narrow, wide)), (Some(0), None), "{wide} and {narrow}");
        }
        for (one, other) in [
            ("V('a'..='f')", "V('g' | 'z')"),
            ("V(-5..0)", "V(0)"),
            (r#"V("a")"#, r#"V("b")"#),
            ("V(Some(1))", "V(Some(2))"),
            ("V(_)", "W(_)"),
        ] {
            assert_eq!(excludes(one, other), Some(0), "{one} and {other}");
        }
    }

    #[test]
    fn a_habit_of_naming_leaves_a_proviso() {
        assert_eq!(covers("V(n)", "V(3)"), Some(1));
        assert_eq!(covers("V((a, b))", "V(_)"), Some(2));
        assert_eq!(covers("V(left::A)", "V(right::A)"), Some(1));
        assert_eq!(excludes("V(Key::Up)", "V(Key::Down)"), Some(1));
        assert_eq!(excludes("V(None)", "V(Some(_))"), Some(1));
        assert_eq!(excludes("Up", "Down"), Some(1));
    }

    #[test]
    fn the_rest_cannot_be_told() {
        for (one, other) in [("V(MAX)", "V(3)"), ("V(1..5)", "V(4..=5)"), ("V(.., 1)", "V(_, 1, _)"), ("V(N)", "V(3)")]
        {
            assert_eq!((covers(one, other), excludes(one, other)), (None, None), "{one} and {other}");
        }
        for (one, other) in [("V(Key::Up)", "V(Up)"), ("V(LOW)", "V(MIN)"), ("V(1, _)", "V(_, 2)"), ("V(a)", "V(b)")] {
            assert_eq!(excludes(one, other), None, "{one} and {other}");
        }
        assert_eq!(excludes(r#"V("a")"#, r#"V(r"a")"#), None);
    }
}
