//! What all instances of one machine share.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::call::with_events;
use super::event::Event;
use super::journal;
use crate::{StateId, Trace};

/// Each machine has one, in a `static`.
pub struct Species {
    /// As JSON.
    chart: &'static str,
    number: OnceLock<usize>,
    /// The rules and branches that have fired, in any instance.
    fired: Mutex<Option<HashSet<Event>>>,
}

impl Species {
    pub const fn new(chart: &'static str) -> Self {
        Self { chart, number: OnceLock::new(), fired: Mutex::new(None) }
    }

    /// Writes the chart down, the first time.
    pub(super) fn number(&self) -> usize {
        *self.number.get_or_init(|| journal::with(|journal| journal.add_chart(self.chart)).unwrap_or(0))
    }

    pub fn trace(&'static self, event: Trace<impl StateId>) {
        if journal::is_on()
            && let Some(event) = Event::of(event)
        {
            self.tell(event);
        }
    }

    pub fn tell(&'static self, event: Event) {
        if !journal::is_on() {
            return;
        }
        if matches!(event, Event::Fired(..) | Event::Began(..)) && self.is_first(&event) {
            let chart = self.number();
            journal::with(|journal| journal.write(format_args!(r#""chart":{chart},"first":{event}"#)));
        }
        with_events(self, |events| events.push(event));
    }

    fn is_first(&self, event: &Event) -> bool {
        self.fired.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default().insert(event.clone())
    }

    /// The place of the next event of this call.
    pub(crate) fn mark(&'static self) -> usize {
        with_events(self, |events| events.len()).unwrap_or(0)
    }

    pub(crate) fn tell_at(&'static self, mark: usize, event: Event) {
        with_events(self, |events| events.insert(mark.min(events.len()), event));
    }
}
