//! Code that asks about a state before an `initial match` has decided it.
//!
//! ```text
//! enter { world.grip = self.is(Climbing) }   // not known yet
//! initial match world.checkpoint { Ledge => Climbing, _ => Standing };
//! ```

use std::collections::BTreeSet;

use crate::diagnostics::Diagnostics;
use crate::model::{Entry, Model, Query, ROOT, Sight};

pub fn check(model: &Model, sink: &mut Diagnostics) {
    if model.queries.is_empty() || !model.states.ids().any(|state| model.picks_start(state)) {
        return;
    }
    let (start, mut reported) = ([Entry::usual(ROOT)], BTreeSet::new());
    let changes = model.branches.values().filter_map(|branch| branch.change());
    for (nth, scopes) in [&start[..]].into_iter().chain(changes.map(|change| change.entries())).enumerate() {
        let (mut entered, mut picks) = (BTreeSet::from_iter((nth == 0).then_some(ROOT)), Vec::new());
        for scope in scopes {
            model.visit_plan(scope.state, &scope.below, &mut |sight| match sight {
                Sight::Enters(state, _) => _ = entered.insert(state),
                Sight::Picks(state, arms) => picks.push((state, arms)),
            });
        }
        for (picker, arms) in picks {
            let (_, undecided) = model.decided_by(arms);
            let earlier = entered.range(..=picker).filter(|state| model.can_be_active_together(**state, picker));
            let own = model[picker].initial.iter().flat_map(|initial| initial.code());
            for code in earlier.flat_map(|state| model.entry_code(*state)).chain(own) {
                for (query, place) in &model.source.code[code].queries {
                    let Query::Is(state) = *query else { continue };
                    if undecided.binary_search(&state).is_ok() && reported.insert(code) {
                        let (name, owner) = (&model[state].path, &model[picker].path);
                        let cause = format!(
                            "this runs before the `initial match` of `{owner}` has decided whether to enter `{name}`"
                        );
                        sink.error(
                            *place,
                            cause,
                            format!("move the code into the `enter` hook of `{name}`, or test what the `match` tests"),
                        );
                    }
                }
            }
        }
    }
}
