//! In which text each rule, hook and setting is written.

use std::mem::take;

use super::Factorer;
use crate::chart::{
    Block, CHART, Entry, Expr, Hook, Id, Kind, Mention, Mentions, Moment, Number, Rule, Setting, Target, Text, Time,
    name,
};

/// A part's `lock`, `cooldown` and `stack` over which its user's win. No chart has these values, so it shows if they are used.
const BEATEN_TIME: u32 = 40;
const BEATEN_STACK: usize = 5;

impl Factorer<'_> {
    pub(super) fn place_items(&mut self) {
        for state in self.chart.ids() {
            self.place_rules(state);
            self.place_hooks(state);
            self.place_initial(state);
            self.place_times(state);
            self.place_stack(state);
        }
    }

    /// The texts that can say all that an item of this state does, innermost first.
    pub(super) fn texts_for(&self, state: Id, item: &(impl Mentions + Clone)) -> Vec<Text> {
        self.factoring.layers(state).into_iter().filter(|&text| self.can_say(text, item)).collect()
    }

    fn can_say(&self, text: Text, item: &(impl Mentions + Clone)) -> bool {
        item.clone().mentions().into_iter().all(|mention| match mention {
            Mention::State(state) => self.factoring.can_name(text, *state),
            Mention::Field(field) => self.factoring.can_see(text, *field),
            Mention::Label(_) | Mention::Literal(_) | Mention::Unseen(_) => true,
        })
    }

    /// A default stands with its field, or among the values of a use. One that cannot be said there becomes a number.
    pub(super) fn simplify_defaults(&mut self) {
        for field in self.chart.ids().flat_map(|state| self.chart.fields_of(state)).collect::<Vec<_>>() {
            let (owner, home) = (&self.factoring.states[field.state], self.factoring.field_home(field));
            // The twin's values stand elsewhere than those that they copy.
            let text = if owner.gives_values && Some(home) != self.reused { owner.home } else { home };
            if self.chart.default_of(field).is_some_and(|default| !self.can_say(text, default)) {
                let number = Number::Literal(self.rng.u32(..5));
                self.chart.states[field.state].fields[field.index] = Some(Expr { number, label: None });
            }
        }
    }

    /// Puts the rules in the order in which they are tried: a user's before its part's, which they may now hide.
    fn place_rules(&mut self, source: Id) {
        let mut placed = Vec::new();
        for rule in take(&mut self.chart.states[source].rules) {
            let mut texts = self.texts_for(source, &rule);
            texts.retain(|&text| !self.is_reused(text) || self.suits_twin(source, &rule));
            texts.retain(|&text| self.has_the_histories_of(text, &rule));
            texts.retain(|&text| text == CHART || !self.relies_on_initial(&rule));
            placed.push((self.pick_inner(&texts), rule));
        }
        // A part has a greater number than the text that uses it.
        placed.sort_by_key(|&(text, _)| text);
        (self.factoring.states[source].rules, self.chart.states[source].rules) = placed.into_iter().unzip();
    }

    /// A part that names the history of one of its states must give that state children itself.
    fn has_the_histories_of(&self, text: Text, rule: &Rule) -> bool {
        let mut places = rule.targets().flat_map(Target::places);
        places.all(|place| {
            place.entry == Entry::Plain
                || place.state == self.factoring.user(text)
                || self.chart.children(place.state).any(|child| self.factoring.holds(text, child))
        })
    }

    /// Whether a rule sets a field that it reaches through an `initial`, of which a part may have only the beaten one.
    fn relies_on_initial(&self, rule: &Rule) -> bool {
        rule.targets().flat_map(Target::places).any(|place| {
            let above = place.values.iter().flat_map(|(field, _)| self.chart.lineage(field.state).skip(1));
            let mut between = above.filter(|&state| self.chart.is_within(state, place.state));
            between.any(|state| self.chart.states[state].initial.is_some())
        })
    }

    /// Whether a rule needs nothing of what is around the reused part.
    fn suits_twin(&self, source: Id, rule: &Rule) -> bool {
        let stays_inside = |user, target: &Target| {
            self.chart.scopes(source, target).iter().all(|&scope| self.chart.is_within(scope, user))
        };
        self.reused.is_none_or(|text| rule.targets().all(|target| stays_inside(self.factoring.user(text), target)))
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
        let Some(written) = &self.chart.states[state].initial else { return };
        let (chart, factoring) = (&self.chart, &self.factoring);
        let (initial, texts) = (written.first(), self.texts_for(state, written));
        let is_rival = |&it: &Id| it != initial && chart.kind(it) == Kind::State && factoring.holds(texts[0], it);
        let rival = chart.children(state).find(is_rival).unwrap_or(initial);
        self.factoring.states[state].initial = self.setting(texts[0], texts, rival);
    }

    fn place_times(&mut self, state: Id) {
        self.factoring.states[state].lock = self.place_time(state, self.chart.states[state].lock.clone());
        self.factoring.states[state].cooldown = self.place_time(state, self.chart.states[state].cooldown.clone());
    }

    fn place_time(&mut self, state: Id, time: Option<Time>) -> Setting<u32> {
        let Some(time) = time else { return Setting::default() };
        self.setting(self.factoring.layers(state)[0], self.texts_for(state, &time), BEATEN_TIME)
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
    let label = format!("also {} {}", moment.keyword(), name(state));
    let block = Block { label, shown: Vec::new(), bump: None, unseen: Vec::new() };
    Hook { moment, block: Some(block), is_bare: false, raises: Vec::new() }
}
