//! Cutting patterns up: where two overlap, and whether several together leave nothing of one.

use super::shape::{Key, Looks, Scalar};
use super::{Case, Judge, Proviso, Shape};
use crate::model::AtomId;

/// How often one question may cut a shape in pieces.
const MAX_CUTS: usize = 256;

impl Judge<'_> {
    /// The case with `_` for each name that it may take to bind.
    pub fn without_bindings(&mut self, case: &Case) -> Case {
        self.variant = case.variant;
        Case { variant: case.variant, payload: self.unbound(&case.payload) }
    }

    fn unbound(&mut self, shape: &Shape) -> Shape {
        match shape {
            _ if self.binds(shape) => Shape::Any,
            Shape::Or(sides) => Shape::Or(sides.iter().map(|side| self.unbound(side)).collect()),
            Shape::Built(atom, fields) => {
                let each =
                    |(key, field): &(Key, Shape)| (*key, self.in_field(*atom, *key, &mut |it| it.unbound(field)));
                Shape::built(*atom, fields.iter().map(each).collect())
            }
            _ => shape.clone(),
        }
    }

    /// Exactly the inputs that match both, if that can be written down. The two must not exclude each other.
    pub fn overlap(&mut self, one: &Case, other: &Case) -> Option<Case> {
        self.variant = one.variant.filter(|_| one.variant == other.variant);
        Some(Case { variant: Some(self.variant?), payload: self.meet(&one.payload, &other.payload)? })
    }

    fn meet(&mut self, one: &Shape, other: &Shape) -> Option<Shape> {
        if self.shape_covers(one, other) {
            return Some(other.clone());
        } else if self.shape_covers(other, one) {
            return Some(one.clone());
        }
        match (one, other) {
            (Shape::Or(sides), shape) | (shape, Shape::Or(sides)) => {
                let sides: Vec<_> = sides.iter().filter(|side| !self.shape_excludes(side, shape)).collect();
                sides.into_iter().map(|side| self.meet(side, shape)).collect::<Option<_>>().map(Shape::Or)
            }
            (Shape::Range(kind, start, end), Shape::Range(_, first, last)) => {
                Some(Shape::Range(*kind, *start.max(first), *end.min(last)))
            }
            (Shape::Built(atom, fields), Shape::Built(other_atom, others)) if self.are_one(*atom, *other_atom) => {
                // Two keys may be one field.
                if fields.iter().chain(others).any(|(key, _)| matches!(key, Key::FromEnd(_))) {
                    return None;
                }
                others.iter().try_fold(one.clone(), |both, (key, field)| {
                    let field = self.in_field(*atom, *key, &mut |judge| judge.meet(one.field(*key), field))?;
                    Some(both.with_field(*key, field))
                })
            }
            _ => None,
        }
    }

    /// Whether every input of `case` surely matches one of `by`.
    pub fn is_covered(&mut self, case: &Case, by: &[&Case]) -> bool {
        let by: Vec<_> = by.iter().filter(|other| other.variant == case.variant).map(|other| &other.payload).collect();
        self.variant = case.variant;
        self.attempt(&mut |judge| judge.pieces_are_covered(&case.payload, &by, &mut { MAX_CUTS }))
    }

    fn pieces_are_covered(&mut self, shape: &Shape, by: &[&Shape], cuts: &mut usize) -> bool {
        if by.iter().any(|other| self.shape_covers(other, shape)) {
            return true;
        }
        let Some(left) = cuts.checked_sub(1) else { return false };
        *cuts = left;
        let pieces = by.iter().find_map(|other| self.cut(shape, other));
        pieces.is_some_and(|pieces| pieces.iter().all(|piece| self.pieces_are_covered(piece, by, cuts)))
    }

    /// Pieces that together are `shape`, cut along a border of `other`.
    fn cut(&mut self, shape: &Shape, other: &Shape) -> Option<Vec<Shape>> {
        match (shape, other) {
            (Shape::Or(sides), _) => Some(sides.clone()),
            (_, Shape::Or(sides)) => sides.iter().find_map(|side| self.cut(shape, side)),
            (Shape::Any, Shape::Range(Scalar::Bool, ..)) => self.cut(&Shape::Range(Scalar::Bool, 0, 1), other),
            (Shape::Any, Shape::Range(kind, ..)) => self.cut(&Shape::Range(*kind, i128::MIN, i128::MAX), other),
            (&Shape::Range(kind, start, end), &Shape::Range(_, first, last)) => {
                let mut borders = [Some(first), last.checked_add(1)].into_iter().flatten();
                let border = borders.find(|border| start < *border && *border <= end)?;
                Some(vec![Shape::Range(kind, start, border - 1), Shape::Range(kind, border, end)])
            }
            (Shape::Any, Shape::Built(Some(_), _)) => self.none_and_some(other),
            (Shape::Any | Shape::Built(..), Shape::Built(atom, fields)) => {
                if matches!(shape, Shape::Built(own, _) if own != atom) {
                    return None;
                }
                fields.iter().find_map(|(key, field)| {
                    let pieces = self.in_field(*atom, *key, &mut |judge| judge.cut(shape.field(*key), field))?;
                    Some(pieces.into_iter().map(|piece| shape.with_field(*key, piece)).collect())
                })
            }
            _ => None,
        }
    }

    /// By habit, `None` and `Some(_)` are all there is, unless the chart names a third beside them.
    fn none_and_some(&mut self, none: &Shape) -> Option<Vec<Shape>> {
        let (atoms, Shape::Built(Some(atom), _)) = (&self.model.source.atoms, none) else { return None };
        let prefix = atoms[*atom].text.strip_suffix("None").filter(|_| atoms[*atom].looks == named("None"))?;
        let is_third = |other: AtomId| match &atoms[other].looks {
            Looks::Variant(name) => {
                name != "None" && name != "Some" && atoms[other].text.strip_suffix(name) == Some(prefix)
            }
            _ => false,
        };
        if !prefix.is_empty() && atoms.ids().any(is_third) {
            return None;
        }
        let somes = atoms.ids().filter(|other| atoms[*other].has_brackets && atoms[*other].looks == named("Some"));
        let some = somes.min_by_key(|other| atoms[*other].text.strip_suffix("Some") != Some(prefix))?;
        let both = vec![none.clone(), Shape::Built(Some(some), Vec::new())];
        let by = |judge: &Self| both.iter().map(|shape| judge.here(shape.clone())).collect();
        self.presume(&|judge| Proviso::Covered { by: by(judge), case: judge.here(Shape::Any) }).then_some(both)
    }
}

fn named(variant: &str) -> Looks {
    Looks::Variant(variant.to_owned())
}

impl Case {
    /// Some of the cases without a `|` that this one is made of.
    pub(crate) fn sides(&self) -> Vec<Self> {
        self.payload.sides().into_iter().map(|payload| Self { variant: self.variant, payload }).collect()
    }
}

impl Shape {
    fn sides(&self) -> Vec<Self> {
        const MAX_SIDES: usize = 16;
        if let Self::Or(sides) = self {
            return sides.iter().flat_map(Self::sides).take(MAX_SIDES).collect();
        }
        self.fields().iter().fold(vec![self.clone()], |wholes, (key, field)| {
            let sides = field.sides();
            let each = wholes.iter().flat_map(|whole| sides.iter().map(|side| whole.with_field(*key, side.clone())));
            each.take(MAX_SIDES).collect()
        })
    }
}
