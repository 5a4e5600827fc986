//! Rewrites a save in JSON as the release before paths would have written it.

use serde_json::{Map, Value};

/// No name may be shared, so that a state's Rust name is the end of its path.
pub fn convert(save: &[u8]) -> Vec<u8> {
    let mut save: Value = serde_json::from_slice(save).expect("the save is JSON");
    save["version"] = 1.into();
    map(&mut save).remove("whole");
    shorten_clocks(&mut save["machine"]);
    for entry in list(&mut save["states"]) {
        rename_keys(entry, without_path);
        map(entry).values_mut().for_each(shorten_clocks);
    }
    for entry in list(&mut save["history"]) {
        rename_keys(entry, without_path);
        map(entry).values_mut().flat_map(list).for_each(|name| *name = without_path(text(name)).into());
    }
    for kept in list(&mut save["kept"]) {
        let label = map(kept).remove("defer").expect("a kept input has its `defer`");
        kept["item"] = without_path(text(&label)).into();
    }
    save.to_string().into_bytes()
}

/// A timer's label has its time only if that tells it from another.
fn shorten_clocks(state: &mut Value) {
    let shortened: Vec<String> = map(&mut state["clocks"]).keys().filter_map(|label| without_time(label)).collect();
    rename_keys(&mut state["clocks"], |label| match without_time(label) {
        Some(short) if shortened.iter().filter(|other| **other == short).count() == 1 => short,
        Some(_) => label.to_owned(),
        None => without_path(label),
    });
}

/// `None` if it is no timer's.
fn without_time(label: &str) -> Option<String> {
    let label = label.split(" #").next()?;
    let keyword = ["after", "every"].into_iter().find(|keyword| label.starts_with(keyword))?;
    Some(keyword.to_owned() + label.find(" => ").map_or("", |arrow| &label[arrow..]))
}

/// Leaves only the last name of the path in a text.
fn without_path(text: &str) -> String {
    match (text.find('/'), text.rfind('/')) {
        (Some(first), Some(last)) => [&text[..first], &text[last + 1..]].concat(),
        _ => text.to_owned(),
    }
}

fn rename_keys(value: &mut Value, rename: impl Fn(&str) -> String) {
    *value = std::mem::take(map(value)).into_iter().map(|(key, value)| (rename(&key), value)).collect();
}

fn map(value: &mut Value) -> &mut Map<String, Value> {
    value.as_object_mut().expect("the format has a map here")
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().expect("the format has a list here")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("the format has a string here")
}
