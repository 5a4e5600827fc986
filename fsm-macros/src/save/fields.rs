//! How serde's derive would read a state's data.
//!
//! Loading reads each field by itself, to fill in the others from the chart. That is also far less code than the
//! derive has for each struct. Data with a key that is not understood here is left to the derive, and read whole.

use fsm_compiler::model::{FieldId, Model, Parameters, SerdeKey, StateId};
use proc_macro2::TokenStream;
use quote::quote;

use super::labels::shape;

pub struct Reading {
    /// What serde calls the struct.
    pub name: String,
    pub fields: Vec<Field>,
    pub denies_unknown_fields: bool,
    pub is_whole: bool,
}

pub struct Field {
    pub id: FieldId,
    /// Its name in a save, and then its aliases.
    pub keys: Vec<String>,
    /// The function that makes serde's default.
    pub default: Option<TokenStream>,
    /// The function that reads it.
    pub with: Option<TokenStream>,
    pub is_skipped: bool,
}

impl Reading {
    pub fn new(model: &Model, state: StateId) -> Self {
        let name = model.source.names.states[state].data_type.to_string();
        let (mut reading, mut case) =
            (Self { name, fields: Vec::new(), denies_unknown_fields: false, is_whole: false }, None);
        for key in &model.source.states[state].attributes.serde_keys {
            match key.name.as_str() {
                "rename" => reading.name = key.text().unwrap_or(reading.name),
                "rename_all" => case = key.text().or(case),
                "deny_unknown_fields" => reading.denies_unknown_fields = true,
                "expecting" => {}
                _ => reading.is_whole = true,
            }
        }
        for id in model[state].fields {
            let keys = vec![in_case(&model[id].name, case.as_deref())];
            let (mut field, source) =
                (Field { id, keys, default: None, with: None, is_skipped: false }, &model.source.fields[id]);
            let is_understood = source.attributes.serde_keys.iter().filter(|key| field.add(key).is_none()).count() == 0;
            // Only the derive knows which bounds those need.
            let needs_bounds = (field.default.is_some() || field.with.is_some())
                && model.source.generics.named_in(&source.ty) != Parameters::NONE;
            reading.is_whole |= !is_understood || needs_bounds;
            reading.fields.push(field);
        }
        reading
    }

    /// Of the text `health:u8,mana:u8,`.
    pub fn shape(&self, model: &Model) -> u64 {
        let saved = self.fields.iter().filter(|field| !field.is_skipped);
        shape(&String::from_iter(saved.map(|field| format!("{}:{},", model[field.id].name, model[field.id].type_text))))
    }
}

impl Field {
    /// `None` if the key is not understood.
    fn add(&mut self, key: &SerdeKey) -> Option<()> {
        let usual = || quote!(::core::default::Default::default);
        match key.name.as_str() {
            "rename" => key.text().into_iter().for_each(|name| self.keys[0] = name),
            "alias" => self.keys.push(key.text()?),
            "default" => self.default = Some(if key.has_value { key.path()? } else { usual() }),
            "with" => self.with = Some(key.path().map(|module| quote!(#module::deserialize))?),
            "deserialize_with" => self.with = Some(key.path()?),
            "skip" | "skip_deserializing" => {
                (self.is_skipped, self.default) = (true, self.default.take().or(Some(usual())))
            }
            "serialize_with" | "skip_serializing" | "skip_serializing_if" => {}
            _ => return None,
        }
        Some(())
    }
}

/// A field's name under a `rename_all`.
fn in_case(name: &str, case: Option<&str>) -> String {
    let with_first = |word: &str, change: fn(&char) -> char| {
        String::from_iter(word.chars().take(1).map(|first| change(&first)).chain(word.chars().skip(1)))
    };
    let pascal = || String::from_iter(name.split('_').map(|word| with_first(word, char::to_ascii_uppercase)));
    match case {
        Some("UPPERCASE" | "SCREAMING_SNAKE_CASE") => name.to_ascii_uppercase(),
        Some("PascalCase") => pascal(),
        Some("camelCase") => with_first(&pascal(), char::to_ascii_lowercase),
        Some("kebab-case") => name.replace('_', "-"),
        Some("SCREAMING-KEBAB-CASE") => name.to_ascii_uppercase().replace('_', "-"),
        _ => name.to_owned(),
    }
}
