//! `reachable`: the points from which a game can get to a state.

use super::moves::Cause;
use super::reach::{Reach, sweep};
use super::set::Set;
use super::system::{Move, System};
use crate::check::explore::alphabet::{Fit, LetterId};
use crate::model::StateId;
use crate::model::pattern::Proviso;

/// What to make of the detail that the layout leaves out.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    /// Kept inputs come in the worst order, and a history that is made up is the worst. A call whose steps or raised
    /// inputs are no longer known leads nowhere.
    Worst,
    /// Any move counts that the lack of it adds, even where a fixed payload decides.
    Best,
}

struct Search<'g, 's> {
    system: &'g System<'s>,
    outlook: Outlook,
    /// The points that may still be found to lead there, and those that have been.
    open: Set<'s>,
    won: Set<'s>,
    /// Where every move must lead there, and all the moves that count for that.
    blind: Set<'s>,
    any_settling: Set<'s>,
    /// The letters of which an input is taken to get past all the cases that it may match.
    trusted: Vec<LetterId>,
}

/// The inputs that must exist for there to be a way from each settled point, or else some points from which there is none.
pub fn ways_to<'s>(
    system: &System<'s>,
    reach: &mut Reach<'_, 's>,
    goal: StateId,
    outlook: Outlook,
) -> Result<Vec<Proviso>, Set<'s>> {
    let (at, reached) = (system.point.at, reach.at_most());
    let (live, won) = ((reached & system.settled) - system.point.is_finished(), reached & system.point.is_active(goal));
    let (open, blind) = match outlook {
        Outlook::Worst => (reached - (system.uncounted | system.spilled), system.blind | system.arbitrary),
        Outlook::Best => (reached, system.blind - (system.vague | system.arbitrary)),
    };
    let counted = system.settlings.iter().filter(|it| it.cause != Cause::Cut && !blind.is_empty());
    let any_settling = at.none.or_any(counted.map(|it| it.relation));

    let alphabet = at.chooser.alphabet;
    let mut letters = Vec::from_iter(system.moves().filter_map(|it| Some(it.doubt?.0)));
    letters.sort_unstable();
    letters.dedup();
    let mut doubts = Vec::from_iter(letters.into_iter().map(|letter| {
        let past = Vec::from_iter(
            [Fit::Elsewhere, Fit::Maybe].into_iter().flat_map(|it| alphabet.letters[letter].cases_with(it)),
        );
        (letter, alphabet.gap(at.model, letter, &past), (alphabet.names_in(&past), past.len()))
    }));
    doubts.sort_by_key(|(.., risk)| *risk);
    let trusted = doubts.extract_if(.., |(_, gap, _)| gap.is_none()).map(|(letter, ..)| letter).collect();

    let (mut search, mut provisos) =
        (Search { system, outlook, open: open - won, won, blind, any_settling, trusted }, Vec::new());
    loop {
        search.run(live);
        let helps = |letter: LetterId| {
            let doubted = system.moves().filter_map(|it| it.doubt).filter(|(of, _)| *of == letter);
            doubted.into_iter().any(|(_, relation)| !(search.won.before(relation) & search.open).is_empty())
        };
        let traps = live - search.won;
        if !reach.has_any(traps) {
            return Ok(provisos);
        }
        let next = doubts.iter().position(|(letter, ..)| helps(*letter)).ok_or(traps)?;
        let (letter, gap, _) = doubts.remove(next);
        search.trusted.push(letter);
        provisos.push(Proviso::Passes(gap.into_iter().collect()));
    }
}

impl<'s> Search<'_, 's> {
    fn usable(&self, each: &Move<'s>) -> Set<'s> {
        each.doubt.filter(|(letter, _)| self.trusted.contains(letter)).map_or(each.sure, |(_, relation)| relation)
    }

    /// Works back from what is won, until all `live` points are or nothing more is.
    fn run(&mut self, live: Set<'s>) {
        let settling = live.constant(false).or_any(self.system.settlings.iter().map(|it| self.usable(it)));
        self.unsettle(self.won, settling);
        for nth in 0.. {
            let before = self.won;
            sweep(self.system, nth, &mut |call, new| {
                let mut from = new.unwrap_or(self.won).before(self.usable(call)) & self.open;
                if self.outlook == Outlook::Worst {
                    from -= (from.after(call.arbitrary) - self.won).before(call.arbitrary);
                }
                self.unsettle(from, settling)
            });
            if self.won == before || (live - self.won).is_empty() || live.is_spoilt() {
                return;
            }
        }
    }

    /// Wins some points, and all that settle into them. Returns all those.
    fn unsettle(&mut self, mut new: Set<'s>, settling: Set<'s>) -> Set<'s> {
        let mut all = new;
        while !new.is_empty() && !new.is_spoilt() {
            new |= new.before(self.system.expiring) & self.open;
            (self.won, self.open, all) = (self.won | new, self.open - new, all | new);
            let blind = new.before(self.any_settling) & self.blind & self.open;
            let may_miss = (blind.after(self.any_settling) - self.won).before(self.any_settling);
            new = ((new.before(settling) & self.open) - self.blind) | (blind - may_miss);
        }
        all
    }
}
