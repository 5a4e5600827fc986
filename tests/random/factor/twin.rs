//! A second use of a part: a last child of the machine, with a copy of all that the part gave its first user.

use super::Factorer;
use crate::chart::{
    Action, Alternative, CHART, Cond, Expr, Field, Id, Initial, Kind, MACHINE, Mention, Mentions, Number, Pattern,
    Place, Placement, Response, Rule, Setting, State, Target, Text, Time, Trigger, Use,
};
use crate::program::protocol::Input;

/// The twin's `TAG`, and the bits in which its `KEY` differs.
const TAG: &str = "twin ";
const FLIP: u32 = 3;

/// What the states and texts of the first use are in the second.
struct Copying {
    shift: usize,
    /// Each with its copy.
    texts: Vec<(Text, Text)>,
}

impl Factorer<'_> {
    /// Makes the first user's fields and settings independent of where it stands.
    pub(super) fn prepare_twin(&mut self) {
        let originals = self.originals();
        // These fields get namesakes, so only a place that names their state can set them.
        for State { rules, initial, .. } in &mut self.chart.states {
            let targets = rules.iter_mut().flat_map(Rule::actions_mut).filter_map(|action| action.target.as_mut());
            let places = targets.flat_map(Target::places_mut).chain(initial.iter_mut().flat_map(Initial::places_mut));
            for Place { state, values, .. } in places {
                values.retain(|(field, _)| field.state == *state || !originals.contains(&field.state));
            }
        }
        for id in originals {
            let State { lock, cooldown, initial, .. } = self.chart.states[id].clone();
            let [lock, cooldown] = [lock, cooldown].map(|time| {
                time.map(|time| if self.is_portable(id, &time) { time } else { Time::Literal(self.rng.u32(1..8)) })
            });
            let initial = initial.map(|it| if self.is_portable(id, &it) { it } else { Initial::plain(it.first()) });
            let state = &mut self.chart.states[id];
            (state.lock, state.cooldown, state.initial) = (lock, cooldown, initial);
            self.chart.fields_of(id).for_each(|field| self.give_default(field));
        }
    }

    /// Whether the reused part can say an item of one of its states.
    fn is_portable(&self, state: Id, item: &(impl Mentions + Clone)) -> bool {
        self.is_reused(self.texts_for(state, item)[0])
    }

    fn give_default(&mut self, Field { state, index }: Field) {
        let number = Number::Literal(self.rng.u32(..5));
        self.chart.states[state].fields[index].get_or_insert(Expr { number, label: None });
    }

    /// The first user of the reused part, and the states inside it.
    fn originals(&self) -> Vec<Id> {
        let user = self.reused.map(|text| self.factoring.user(text));
        user.into_iter().flat_map(|user| [user].into_iter().chain(self.chart.descendants(user))).collect()
    }

    pub(super) fn add_twin(&mut self) {
        let (originals, twin) = (self.originals(), self.chart.states.len());
        let Some(user) = originals.first() else { return };
        let texts = (0..self.factoring.uses.len()).filter(|&text| self.is_reused(text));
        let copying = Copying { shift: twin - user, texts: texts.zip(self.factoring.uses.len()..).collect() };
        for &(text, _) in &copying.texts {
            let first = self.factoring.uses[text].clone();
            self.factoring.uses.push(Use {
                user: first.user + copying.shift,
                tag: TAG,
                key: first.key ^ FLIP,
                ..first
            });
        }
        for id in originals {
            let (state, placement) = copying.state(&self.chart.states[id], &self.factoring.states[id]);
            self.chart.states.push(state);
            self.factoring.states.push(placement);
        }

        let kind = if self.chart.is_parallel(MACHINE) { Kind::Region } else { Kind::State };
        (self.chart.states[twin].kind, self.chart.states[twin].parent) = (kind, Some(MACHINE));
        self.factoring.states[twin].name = "Twin".to_owned();
        self.chart.states[MACHINE].children.push(twin);
        if kind == Kind::State {
            let start = self.chart.states[MACHINE].initial.as_ref().map(Initial::first);
            let start = start.unwrap_or(self.chart.children_for(MACHINE, &[])[0]);
            self.lead(MACHINE, Cond::Not(Cond::In(twin).into()), twin);
            self.lead(twin, Cond::In(twin), start);
            self.chart.missing_defaults().into_iter().for_each(|field| self.give_default(field));
        }
    }

    /// Adds a first rule to `source`. It has a condition, so it hides none of the others.
    fn lead(&mut self, source: Id, cond: Cond, state: Id) {
        let places = vec![Place::plain(state)];
        let action = Action { target: Some(Target::Go { reenter: false, places }), ..Action::default() };
        let trigger = Trigger::Input(Pattern::OneOf(vec![Alternative::Plain(Input::D)]));
        let rule = Rule { force: true, trigger, cond: Some(cond), guard: None, response: Response::Fire(action) };
        self.chart.states[source].rules.insert(0, rule);
        self.factoring.states[source].rules.insert(0, CHART);
    }
}

impl Copying {
    fn state(&self, state: &State, placement: &Placement) -> (State, Placement) {
        let (rule_texts, rules) = self.items(&placement.rules, &state.rules);
        let (hook_texts, hooks) = self.items(&placement.hooks, &state.hooks);
        let mut initial = self.setting(placement.initial);
        initial.beaten.iter_mut().for_each(|(_, rival)| *rival += self.shift);
        let state = State {
            parent: state.parent.map(|parent| parent + self.shift),
            children: state.children.iter().map(|child| child + self.shift).collect(),
            initial: state.initial.as_ref().map(|initial| self.item(initial)),
            fields: state.fields.iter().map(|default| default.as_ref().map(|it| self.item(it))).collect(),
            lock: state.lock.as_ref().map(|lock| self.item(lock)),
            cooldown: state.cooldown.as_ref().map(|time| self.item(time)),
            hooks,
            rules,
            ..state.clone()
        };
        let placement = Placement {
            home: self.text(placement.home).unwrap_or(CHART),
            part: placement.part.and_then(|part| self.text(part)),
            rules: rule_texts,
            hooks: hook_texts,
            initial,
            lock: self.setting(placement.lock),
            cooldown: self.setting(placement.cooldown),
            stack: self.setting(placement.stack),
            ..placement.clone()
        };
        (state, placement)
    }

    fn text(&self, text: Text) -> Option<Text> {
        self.texts.iter().find(|(original, _)| *original == text).map(|&(_, copy)| copy)
    }

    fn setting<T>(&self, setting: Setting<T>) -> Setting<T> {
        let beaten = setting.beaten.and_then(|(text, rival)| Some((self.text(text)?, rival)));
        Setting { text: self.text(setting.text).unwrap_or(CHART), beaten }
    }

    /// Leaves out what the first user added to the part.
    fn items<T: Mentions + Clone>(&self, texts: &[Text], items: &[T]) -> (Vec<Text>, Vec<T>) {
        texts.iter().zip(items).filter_map(|(&text, item)| Some((self.text(text)?, self.item(item)))).unzip()
    }

    fn item<T: Mentions + Clone>(&self, item: &T) -> T {
        let mut copy = item.clone();
        for mention in copy.mentions() {
            match mention {
                Mention::State(state) | Mention::Field(Field { state, .. }) => *state += self.shift,
                Mention::Label(label) => label.insert_str(0, TAG),
                Mention::Literal(value) => *value ^= FLIP,
                Mention::Unseen(_) => {}
            }
        }
        copy
    }
}
