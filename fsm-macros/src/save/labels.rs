//! What a save calls timers and `defer` items, and the shapes of values. All this is part of the format.

use std::collections::BTreeSet;

use fsm_compiler::lower::Clock;
use fsm_compiler::model::{Id, Model, ROOT, Response, Rule, RuleId, StateId, Trigger};
use proc_macro2::Ident;

/// Appends ` #2`, ` #3` to labels that are the same.
fn numbered(labels: Vec<String>) -> Vec<String> {
    let nth =
        |(index, label): (usize, &String)| match labels[..index].iter().filter(|earlier| *earlier == label).count() {
            0 => label.clone(),
            earlier => format!("{label} #{}", earlier + 1),
        };
    labels.iter().enumerate().map(nth).collect()
}

/// A state's clocks, in the order in which the runtime numbers them. The cooldowns are the machine's.
pub fn clocks(model: &Model, state: StateId) -> Vec<Clock> {
    let mut clocks = model.clocks(state);
    clocks.extend(model.cooling().take_while(|_| state == ROOT).map(Clock::Cooldown));
    clocks
}

/// Those of a state's timers, in written order: `after 20ms => Closed`.
pub fn of_timers(model: &Model, state: StateId) -> Vec<String> {
    let label = |rule: &Rule| {
        let keyword = if matches!(rule.trigger, Trigger::After(_)) { "after" } else { "every" };
        let mut label = format!("{keyword} {}", rule.time()?.text.replace(' ', ""));
        label.extend(rule.pick.map(|it| it.word()).or(rule.text.target.as_deref()).map(|it| format!(" => {it}")));
        Some(label)
    };
    numbered(model[state].rules.filter_map(|rule| label(&model[rule])).collect())
}

/// That of a `defer` item, without its state: `defer Down | Jump`.
pub fn of_defer(model: &Model, item: RuleId) -> String {
    let label = |rule: RuleId| {
        let cases = model[rule].pattern().into_iter().flat_map(|pattern| &pattern.cases);
        let names: BTreeSet<_> = cases.map(|case| case.variant.map_or("_", |id| &model[id].name)).collect();
        format!("defer {}", Vec::from_iter(names).join(" | "))
    };
    let rules = model[model[item].source].rules.take_while(|rule| *rule <= item);
    let items = rules.filter(|rule| matches!(model[*rule].response, Response::Defer(_)));
    numbered(items.map(label).collect()).pop().unwrap_or_default()
}

/// The 64-bit FNV-1a hash of a text without its spaces.
pub fn shape(text: &str) -> u64 {
    let bytes = text.bytes().filter(|byte| *byte != b' ');
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The shape of what a `defer` item can keep: `1 Hit;:u8,`. That of an enum that exists is not known.
pub fn shape_of_inputs(model: &Model, item: RuleId) -> u64 {
    let (mut text, pattern) = (String::new(), model[item].pattern());
    let is_kept = |id| pattern.iter().flat_map(|it| &it.cases).any(|case| case.variant.is_none_or(|it| it == id));
    for id in model.variants.ids().filter(|id| is_kept(*id)) {
        let Some(declared) = &model.source.variants[id].declared else { continue };
        text += &format!("{} {}", id.index(), model[id].name);
        for field in &declared.fields {
            text += &format!(";{}:{}", field.name.as_ref().map(Ident::to_string).unwrap_or_default(), field.type_text);
        }
        text.push(',');
    }
    shape(&text)
}
