//! Edits to the fields, clocks and rules of one state. Each returns that state.

use super::Patcher;
use crate::chart::{Edit, Entry, Field, Id, Kind, MACHINE, Place, Response, Rule, Target, Time, Trigger};
use crate::generate::code::Site;
use crate::generate::queries::Timing;
use crate::generate::rules::{is_hidden, may_loop};

const TRIES: usize = 200;

fn is_timer(rule: &Rule) -> bool {
    rule.trigger.time().is_some()
}

fn is_defer(rule: &Rule) -> bool {
    matches!(rule.response, Response::Defer(_))
}

fn has_history(rule: &Rule) -> bool {
    rule.targets().flat_map(Target::places).any(|place| place.entry != Entry::Plain)
}

impl Patcher<'_> {
    pub(super) fn edit_item(&mut self, edit: Edit) -> Option<Id> {
        match edit {
            Edit::AddField => self.add_field(),
            Edit::AddRequiredField => self.add_required_field(),
            Edit::RemoveField | Edit::RenameField => self.lose_field(edit == Edit::RenameField),
            Edit::AddTimer => self.add_rule(is_timer),
            Edit::AddDefer => self.add_rule(is_defer),
            Edit::RemoveTimer => self.remove_rule(is_timer),
            Edit::RemoveDefer => self.remove_rule(is_defer),
            Edit::RetargetTimer => self.retarget_timer(),
            Edit::TuneTimer => self.tune(is_timer),
            Edit::TuneDefer => self.tune(|rule| matches!(rule.response, Response::Defer(Some(_)))),
            Edit::AddLock | Edit::ChangeLock | Edit::AddCooldown | Edit::ChangeCooldown => self.change_clock(edit),
            Edit::ChangeHistory if self.generator.chance(25) => self.add_rule(has_history),
            Edit::ChangeHistory => self.change_history(),
            Edit::LowerStack => self.lower_stack(),
            _ => unreachable!("{edit:?} is an edit to the tree"),
        }
    }

    fn add_field(&mut self) -> Option<Id> {
        let state = self.choose(Self::has_room_for_field)?;
        let field = self.declare_field(state);
        self.generator.chart.states[state].fields[field.index] = Some(self.generator.default_value(field));
        Some(state)
    }

    /// A field can do without a default only where each entry gives it a value.
    fn add_required_field(&mut self) -> Option<Id> {
        for _ in self.chart().ids() {
            let state = self.choose_quiet(Self::has_room_for_field)?;
            let field = self.declare_field(state);
            self.generator.mend();
            if self.chart().default_of(field).is_none() {
                return Some(state);
            }
            self.generator.chart.states[state].fields.pop();
        }
        None
    }

    fn has_room_for_field(&self, state: Id) -> bool {
        self.chart().states[state].fields.len() < 2
    }

    fn declare_field(&mut self, state: Id) -> Field {
        let index = self.chart().states[state].fields.len();
        self.generator.chart.states[state].fields.push(None);
        self.generator.chart.states[state].names.fields[index] = self.fresh_name("added");
        Field { state, index }
    }

    fn lose_field(&mut self, is_renamed: bool) -> Option<Id> {
        let has_data = |this: &Self, state| this.chart().has_data(state);
        let state = if is_renamed { self.choose_quiet(has_data) } else { self.choose(has_data) }?;
        if is_renamed {
            self.generator.chart.states[state].names.fields[0] = self.fresh_name("renamed");
        } else {
            self.generator.chart.states[state].fields.pop();
        }
        Some(state)
    }

    /// A rule of this kind, by its state and its place there.
    fn choose_rule(&mut self, is_such: fn(&Rule) -> bool) -> Option<(Id, usize)> {
        let state = self.choose(|this, state| this.chart().states[state].rules.iter().any(is_such))?;
        let rules = &self.chart().states[state].rules;
        let places: Vec<usize> = (0..rules.len()).filter(|&index| is_such(&rules[index])).collect();
        Some((state, self.generator.pick(places)))
    }

    fn rule(&mut self, (state, index): (Id, usize)) -> &mut Rule {
        &mut self.generator.chart.states[state].rules[index]
    }

    fn add_rule(&mut self, is_such: fn(&Rule) -> bool) -> Option<Id> {
        let state = self.choose(|this, state| this.chart().kind(state) != Kind::Final)?;
        let generator = &mut self.generator;
        let rule = (0..TRIES).find_map(|_| {
            let rule = generator.rule(state).filter(is_such)?;
            (!is_hidden(&generator.chart, state, &rule) && !may_loop(&generator.chart, state, &rule)).then_some(rule)
        })?;
        let rules = &mut generator.chart.states[state].rules;
        rules.insert(generator.rng.usize(..=rules.len()), rule);
        Some(state)
    }

    fn remove_rule(&mut self, is_such: fn(&Rule) -> bool) -> Option<Id> {
        let (state, index) = self.choose_rule(is_such)?;
        self.generator.chart.states[state].rules.remove(index);
        Some(state)
    }

    fn retarget_timer(&mut self) -> Option<Id> {
        let place @ (state, _) = self.choose_rule(is_timer)?;
        let action = (0..TRIES).find_map(|_| self.generator.action(Site::new(state, Timing::Settled), 100))?;
        self.rule(place).response = Response::Fire(action);
        Some(state)
    }

    fn tune(&mut self, is_such: fn(&Rule) -> bool) -> Option<Id> {
        let place @ (state, _) = self.choose_rule(is_such)?;
        let new = if self.generator.chance(50) { Time::Literal(1) } else { self.time(state) };
        let rule = self.rule(place);
        if let (Trigger::After(time) | Trigger::Every(time), _) | (_, Response::Defer(Some(time))) =
            (&mut rule.trigger, &mut rule.response)
        {
            *time = new;
        }
        Some(state)
    }

    /// Adds, removes or tunes a lock or a cooldown.
    fn change_clock(&mut self, edit: Edit) -> Option<Id> {
        let is_lock = matches!(edit, Edit::AddLock | Edit::ChangeLock);
        let is_there = matches!(edit, Edit::ChangeLock | Edit::ChangeCooldown);
        let state = self.choose(|this, id| {
            let state = &this.chart().states[id];
            let clock = if is_lock { &state.lock } else { &state.cooldown };
            id != MACHINE && state.kind != Kind::Final && clock.is_some() == is_there
        })?;
        let time = (!is_there || self.generator.chance(50)).then(|| self.time(state));
        let written = &mut self.generator.chart.states[state];
        *if is_lock { &mut written.lock } else { &mut written.cooldown } = time;
        Some(state)
    }

    fn time(&mut self, state: Id) -> Time {
        self.generator.time(Site::new(state, Timing::Entry), None)
    }

    /// Makes every history of one state deep, shallow or a plain entry.
    fn change_history(&mut self) -> Option<Id> {
        let state = self.choose(|this, state| this.chart().memory_is_deep(state).is_some())?;
        let deep = self.chart().memory_is_deep(state) == Some(false);
        let stays = self.chart().kind(state) == Kind::Region || self.generator.chance(75);
        let rules = self.generator.chart.states.iter_mut().flat_map(|state| &mut state.rules);
        let targets = rules.flat_map(Rule::actions_mut).flat_map(|action| &mut action.target);
        for Place { entry, .. } in targets.flat_map(Target::places_mut).filter(|place| place.state == state) {
            if let Entry::History { otherwise, .. } = *entry {
                *entry = if stays { Entry::History { deep, otherwise } } else { Entry::Plain };
            }
        }
        Some(state)
    }

    fn lower_stack(&mut self) -> Option<Id> {
        let is_buried =
            |this: &Self, it| this.chart().kind(it) == Kind::Overlay && this.is_among(it, &this.seen.paused);
        let state = self.choose(|this, state| this.chart().children(state).any(|child| is_buried(this, child)))?;
        self.generator.chart.states[state].stack = Some(1);
        Some(state)
    }
}
