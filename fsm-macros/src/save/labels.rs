//! What a save calls clocks and `defer` items. These labels are part of the format.

use std::collections::BTreeSet;

use fsm_compiler::lower::{Clock, Keeper, Program};
use fsm_compiler::model::{Model, ROOT, StateId, Trigger};

/// Appends ` #2`, ` #3` to labels that are the same.
fn numbered(labels: Vec<String>) -> Vec<String> {
    let nth =
        |(index, label): (usize, &String)| match labels[..index].iter().filter(|earlier| *earlier == label).count() {
            0 => label.clone(),
            earlier => format!("{label} #{}", earlier + 1),
        };
    labels.iter().enumerate().map(nth).collect()
}

/// The time is left out unless it is needed to tell two apart, so a timer can be tuned. The cooldowns
/// are the machine's.
pub fn of_clocks(model: &Model, state: StateId) -> Vec<(Clock, String)> {
    let label = |clock: Clock, with_time: bool| {
        let id = match clock {
            Clock::Timer(id) => id,
            Clock::Lock(_) => return "lock".to_owned(),
            Clock::Age(_) => return "time in".to_owned(),
            Clock::Cooldown(state) => return format!("cooldown of {}", model[state].name),
        };
        let mut label = if matches!(model[id].trigger, Trigger::After(_)) { "after" } else { "every" }.to_owned();
        label.extend(model[id].time().filter(|_| with_time).map(|time| format!(" {}", time.text.replace(' ', ""))));
        label.extend(
            model[id]
                .pick
                .map(|pick| pick.word())
                .or(model[id].text.target.as_deref())
                .map(|target| format!(" => {target}")),
        );
        label
    };
    let mut clocks = model.clocks(state);
    if state == ROOT {
        clocks.extend(model.cooling().map(Clock::Cooldown));
    }
    let short: Vec<_> = clocks.iter().map(|clock| label(*clock, false)).collect();
    let is_shared = |own: &String| short.iter().filter(|other| *other == own).count() > 1;
    let labels = numbered(clocks.iter().zip(&short).map(|(clock, short)| label(*clock, is_shared(short))).collect());
    clocks.into_iter().zip(labels).collect()
}

/// `Jumping: defer Jump`.
pub fn of_defers(program: &Program) -> Vec<String> {
    let model = &program.model;
    let label = |keeper: &Keeper| {
        let rule = &model[keeper.rule];
        let cases = rule.pattern().into_iter().flat_map(|pattern| &pattern.cases);
        let names: BTreeSet<_> = cases.map(|case| case.variant.map_or("_", |id| &model[id].name)).collect();
        let state = if rule.source == ROOT { String::new() } else { format!("{}: ", model[rule.source].name) };
        format!("{state}defer {}", Vec::from_iter(names).join(" | "))
    };
    numbered(program.keepers.iter().map(label).collect())
}
