//! In which text each rule, hook and setting is written.

use std::mem::take;

use super::Factorer;
use super::mentions::{Mention, Mentions};
use crate::chart::{Block, CHART, Entry, Hook, Id, Kind, Moment, Rule, Setting, Target, Text, name};

/// A part's `lock` and `stack` over which its user's win. No chart has these values, so it shows if they are used.
const BEATEN_LOCK: u32 = 40;
const BEATEN_STACK: usize = 5;

impl Factorer<'_> {
    pub(super) fn place_items(&mut self) {
        for state in self.chart.ids() {
            self.place_rules(state);
            self.place_hooks(state);
            self.place_initial(state);
            self.place_lock(state);
            self.place_stack(state);
        }
    }

    /// The texts that can say all that an item of this state does, innermost first.
    pub(super) fn texts_for(&self, state: Id, item: &(impl Mentions + Clone)) -> Vec<Text> {
        let can_say = |&text: &Text| {
            item.clone().mentions().into_iter().all(|mention| match mention {
                Mention::State(state) => self.factoring.can_name(text, *state),
                Mention::Field(field) => self.factoring.can_see(text, *field),
                Mention::Label(_) | Mention::Literal(_) | Mention::Unseen(_) => true,
            })
        };
        self.factoring.layers(state).into_iter().filter(can_say).collect()
    }

    /// Puts the rules in the order in which they are tried: a user's before its part's, which they may now hide.
    fn place_rules(&mut self, source: Id) {
        let mut placed = Vec::new();
        for rule in take(&mut self.chart.states[source].rules) {
            let mut texts = self.texts_for(source, &rule);
            texts.retain(|&text| !self.is_reused(text) || self.suits_twin(source, &rule));
            texts.retain(|&text| self.has_the_histories_of(text, &rule));
            placed.push((self.pick_inner(&texts), rule));
        }
        // A part has a greater number than the text that uses it.
        placed.sort_by_key(|&(text, _)| text);
        (self.factoring.states[source].rules, self.chart.states[source].rules) = placed.into_iter().unzip();
    }

    /// A part that names the history of one of its states must give that state children itself.
    fn has_the_histories_of(&self, text: Text, rule: &Rule) -> bool {
        let mut places = rule.target().into_iter().flat_map(Target::places);
        places.all(|place| {
            place.entry == Entry::Plain
                || place.state == self.factoring.user(text)
                || self.chart.children(place.state).any(|child| self.factoring.holds(text, child))
        })
    }

    /// Whether a rule needs nothing of what is around the reused part.
    fn suits_twin(&self, source: Id, rule: &Rule) -> bool {
        let stays_inside = |user, target: &Target| {
            self.chart.scopes(source, target).iter().all(|&scope| self.chart.is_within(scope, user))
        };
        self.reused.zip(rule.target()).is_none_or(|(text, target)| stays_inside(self.factoring.user(text), target))
    }

    /// Gives some hooks a second one in another text, and puts them in the order in which they run.
    fn place_hooks(&mut self, state: Id) {
        let mut placed = Vec::new();
        for hook in take(&mut self.chart.states[state].hooks) {
            let (moment, texts) = (hook.moment, self.texts_for(state, &hook));
            let text = if hook.is_bare { CHART } else { self.pick_inner(&texts) };
            let mut hooks = vec![(text, hook)];
            let others: Vec<Text> = self.factoring.layers(state).into_iter().filter(|&it| it != text).collect();
            if self.chart.has_context && self.chance(40) {
                hooks.extend(self.rng.choice(others).map(|other| (other, second_hook(state, moment))));
            }
            hooks.sort_by_key(|&(text, _)| text);
            if matches!(moment, Moment::Exit | Moment::Pause) {
                hooks.reverse();
            }
            placed.extend(hooks);
        }
        (self.factoring.states[state].hooks, self.chart.states[state].hooks) = placed.into_iter().unzip();
    }

    fn place_initial(&mut self, state: Id) {
        let Some(initial) = self.chart.states[state].initial else { return };
        let (chart, factoring) = (&self.chart, &self.factoring);
        let texts: Vec<Text> = factoring.layers(state).into_iter().filter(|&it| factoring.holds(it, initial)).collect();
        let is_rival = |&it: &Id| it != initial && chart.kind(it) == Kind::State && factoring.holds(texts[0], it);
        let rival = chart.children(state).find(is_rival).unwrap_or(initial);
        self.factoring.states[state].initial = self.setting(texts[0], texts, rival);
    }

    fn place_lock(&mut self, state: Id) {
        let Some(lock) = &self.chart.states[state].lock else { return };
        let (innermost, texts) = (self.factoring.layers(state)[0], self.texts_for(state, lock));
        self.factoring.states[state].lock = self.setting(innermost, texts, BEATEN_LOCK);
    }

    fn place_stack(&mut self, state: Id) {
        let (chart, factoring) = (&self.chart, &self.factoring);
        let Some(overlay) = chart.children(state).find(|&child| chart.kind(child) == Kind::Overlay) else { return };
        let texts: Vec<Text> = factoring.outwards(factoring.states[overlay].home).collect();
        if chart.states[state].stack.is_some() {
            self.factoring.states[state].stack = self.setting(texts[0], texts, BEATEN_STACK);
        }
    }

    /// Picks one of the texts. Unless that is the `innermost`, whose rules may need such a setting, it gets the `rival`.
    fn setting<T>(&mut self, innermost: Text, texts: Vec<Text>, rival: T) -> Setting<T> {
        let text = self.rng.choice(self.prefer_reused(texts)).expect("the chart can say anything");
        Setting { text, beaten: (text != innermost).then_some((innermost, rival)) }
    }

    /// A block in a part can log only the part's data.
    pub(super) fn narrow_blocks(&mut self) {
        for id in self.chart.ids() {
            let (fields, placement) = (self.chart.visible_fields(id), &self.factoring.states[id]);
            let state = &mut self.chart.states[id];
            let rules = state.rules.iter_mut().map(Rule::mentions).zip(&placement.rules);
            let hooks = state.hooks.iter_mut().map(Hook::mentions).zip(&placement.hooks);
            for (mentions, &text) in rules.chain(hooks) {
                for mention in mentions {
                    if let Mention::Unseen(unseen) = mention {
                        *unseen = fields.iter().copied().filter(|&it| !self.factoring.can_see(text, it)).collect();
                    }
                }
            }
        }
    }
}

fn second_hook(state: Id, moment: Moment) -> Hook {
    let block = Block { label: format!("also {} {}", moment.keyword(), name(state)), bump: None, unseen: Vec::new() };
    Hook { moment, block: Some(block), is_bare: false, raises: Vec::new() }
}
