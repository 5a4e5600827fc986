//! Goes through all in an item that depends on where the item is written.

use super::{
    Action, Block, Cond, Entry, Expr, Field, Guard, Hook, Id, Initial, Match, Number, Place, Raise, Response, Rule,
    Slot, Time, Trigger, Weight, Weighted,
};

pub enum Mention<'m> {
    State(&'m mut Id),
    /// One that is read, changed or given a value.
    Field(&'m mut Field),
    Label(&'m mut String),
    Literal(&'m mut u32),
    /// The fields that a block leaves out of its log.
    Unseen(&'m mut Vec<Field>),
}

pub trait Mentions {
    fn mentions(&mut self) -> Vec<Mention<'_>>;
}

fn of_all<'m, T: Mentions + 'm>(items: impl IntoIterator<Item = &'m mut T>) -> impl Iterator<Item = Mention<'m>> {
    items.into_iter().flat_map(T::mentions)
}

impl Mentions for Rule {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let mut found: Vec<Mention> = of_all(&mut self.cond).collect();
        found.extend(of_all(&mut self.guard));
        if let Trigger::After(time) | Trigger::Every(time) = &mut self.trigger {
            found.extend(time.mentions());
        }
        match &mut self.response {
            Response::Ignore => {}
            Response::Defer(lifetime) => found.extend(of_all(lifetime)),
            Response::Fire(action) => found.extend(action.mentions()),
            Response::Match(choice) => found.extend(choice.mentions()),
            Response::Weigh(weighing) => found.extend(of_all(&mut weighing.roll).chain(of_all(&mut weighing.options))),
        }
        found
    }
}

impl Mentions for Action {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let places = self.target.iter_mut().flat_map(|target| target.places_mut());
        of_all(&mut self.block).chain(of_all(&mut self.raises)).chain(of_all(places)).collect()
    }
}

impl Mentions for Place {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let mut found = vec![Mention::State(&mut self.state)];
        if let Entry::History { otherwise: Some(state), .. } = &mut self.entry {
            found.push(Mention::State(state));
        }
        for (field, value) in &mut self.values {
            found.push(Mention::Field(field));
            found.extend(value.mentions());
        }
        found
    }
}

impl Mentions for Vec<Place> {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        of_all(self).collect()
    }
}

impl Mentions for Initial {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::Fixed(places) => places.mentions(),
            Self::Match(choice) => choice.mentions(),
        }
    }
}

impl<T: Mentions> Mentions for Match<T> {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let arms = self.arms.iter_mut().flat_map(|arm| of_all(&mut arm.guard).chain(arm.then.mentions()));
        arms.chain(self.scrutinee.mentions()).collect()
    }
}

impl Mentions for Weighted {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let mut found: Vec<Mention> = of_all(&mut self.cond).chain(of_all(&mut self.guard)).collect();
        if let Weight::Computed(number) = &mut self.weight {
            found.extend(number.mentions());
        }
        found.extend(self.action.mentions());
        found
    }
}

impl Mentions for Guard {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        self.expr.mentions()
    }
}

impl Mentions for Hook {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        of_all(&mut self.block).chain(of_all(&mut self.raises)).collect()
    }
}

impl Mentions for Cond {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::In(state) => vec![Mention::State(state)],
            Self::Not(inner) => inner.mentions(),
            Self::And(left, right) | Self::Or(left, right) => of_all([&mut **left, &mut **right]).collect(),
        }
    }
}

impl Mentions for Block {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        let own = [Mention::Label(&mut self.label), Mention::Unseen(&mut self.unseen)];
        of_all(&mut self.bump).chain(of_all(&mut self.shown)).chain(own).collect()
    }
}

impl Mentions for Raise {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::Plain(_) => Vec::new(),
            Self::Hit(number) => number.mentions(),
        }
    }
}

impl Mentions for Time {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Computed { expr, .. } => expr.mentions(),
        }
    }
}

impl Mentions for Expr {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        self.number.mentions().into_iter().chain(self.label.as_mut().map(Mention::Label)).collect()
    }
}

impl Mentions for Number {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::Literal(value) | Self::AboveDial { by: value, .. } => vec![Mention::Literal(value)],
            Self::Read(slot) => slot.mentions(),
            Self::Bound(_) => Vec::new(),
            Self::Is(cond) => cond.mentions(),
            Self::TimeIn(state) | Self::CooldownLeft(state) => vec![Mention::State(state)],
        }
    }
}

impl Mentions for Slot {
    fn mentions(&mut self) -> Vec<Mention<'_>> {
        match self {
            Self::Dial(_) => Vec::new(),
            Self::Field(field) => vec![Mention::Field(field)],
        }
    }
}
