//! A scene in which some states do not show what they hold.

use std::collections::BTreeSet;

use super::scene::{Arrow, Form, Scene, Shape};
use super::words::Phrase;
use crate::messages::count;

impl Scene {
    /// An arrow to or from something that is hidden ends at the state that hides it.
    pub fn folded(&self, states: &BTreeSet<usize>) -> Self {
        let mut folded = Self { title: self.title.clone(), ..Self::default() };
        // For each shape, its new place or that of the state that hides it, and whether it hides what it holds.
        let (mut places, mut hidden) = (Vec::<(usize, bool)>::new(), vec![0; self.shapes.len()]);
        for shape in &self.shapes {
            let parent = shape.parent.map(|parent| places[parent]);
            if let Some((outer, true)) = parent {
                hidden[outer] += usize::from(shape.state.is_some());
                places.push((outer, true));
                continue;
            }
            let form = match shape.form {
                Form::Group(kind) if shape.state.is_some_and(|state| states.contains(&state)) => Form::Leaf(kind),
                form => form,
            };
            places.push((folded.shapes.len(), form != shape.form));
            folded.shapes.push(Shape { form, parent: parent.map(|(place, _)| place), ..shape.clone() });
        }
        for (shape, hidden) in folded.shapes.iter_mut().zip(hidden).filter(|(_, hidden)| *hidden > 0) {
            shape.details = vec![Phrase::new(&format!("… {}", count(hidden, "state")))];
        }
        for arrow in &self.arrows {
            let (tail, head) = (places[arrow.tail].0, places[arrow.head].0);
            folded.arrows.extend((tail != head).then(|| Arrow { tail, head, ..arrow.clone() }));
        }
        folded
    }
}
