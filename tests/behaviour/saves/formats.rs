//! Formats besides JSON, RON and postcard, and the room that loading takes.

use serde::de::value::{BytesDeserializer, Error, MapDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::Value;

use super::game::{Game, busiest, play};
use super::{active, json};

version!(Old {
    region L { state A { on Go => Out; state X; } state Out { on Back => history A; } }
    region R { state B(n: u8 = 7) { defer Go; } }
    region S { state C(m: u8 = 12); state D; }
});

#[test]
fn a_toml_save_that_is_cut_short_is_refused() {
    let mut old = Old::start();
    old.handle(OldInput::Go);
    let text = toml::to_string(&old).unwrap();
    assert_eq!(json(&toml::from_str::<Old>(&text).unwrap()), json(&old));
    assert!((0..text.trim_end().len()).all(|end| toml::from_str::<Old>(&text[..end]).is_err()));
}

#[test]
fn message_pack_round_trips_with_and_without_names() {
    play(|game| {
        for bytes in [rmp_serde::to_vec(game).unwrap(), rmp_serde::to_vec_named(game).unwrap()] {
            assert_eq!(&rmp_serde::from_slice::<Game>(&bytes).unwrap(), game);
        }
    });
}

#[test]
fn a_binary_format_follows_a_change_of_fields_only_if_it_has_names() {
    version!(#[fsm(removed = "L", removed = "R")] New { region S { state C(added: u8 = 1, m: u8 = 0); } });
    let old = Old::start();
    assert_eq!(rmp_serde::from_slice::<New>(&rmp_serde::to_vec_named(&old).unwrap()).unwrap().as_c().unwrap().m, 12);
    let refusal = rmp_serde::from_slice::<New>(&rmp_serde::to_vec(&old).unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("other fields for `C` than the chart, and its format writes no names"), "{refusal}");
}

#[test]
fn ron_with_the_names_of_structs_follows_a_renamed_state() {
    version!(#[fsm(removed = "L", removed = "R")] New { region S { #[fsm(was = "C")] state E(m: u8 = 0); } });
    let text = ron::ser::to_string_pretty(&Old::start(), ron::ser::PrettyConfig::new().struct_names(true)).unwrap();
    assert_eq!(ron::from_str::<New>(&text).unwrap().as_e().unwrap().m, 12);
}

#[test]
fn a_format_that_must_be_told_each_type_loads_both_formats() {
    let first = r#"{"version":1,"clock":"ticks","machine":{"paused":false,"data":null,"clocks":{}},
        "states":[{"C":{"paused":false,"data":{"m":3},"clocks":{}}}],"history":[],"kept":[]}"#;
    let (loaded, _) = serde_json_core::from_str::<Old>(first).unwrap();
    assert_eq!(serde_json_core::from_str::<Old>(&json(&loaded)).unwrap().0.as_c().unwrap().m, 3);
}

#[test]
fn ron_round_trips_with_all_its_extensions() {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::all());
    assert_eq!(options.from_str::<Game>(&options.to_string(&busiest()).unwrap()).unwrap(), busiest());
}

/// A JSON value whose keys come as bytes.
struct WithBytes<'v>(&'v Value);

impl<'de> IntoDeserializer<'de> for WithBytes<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for WithBytes<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Object(map) => {
                let entries = map.iter().map(|(key, value)| (BytesDeserializer::new(key.as_bytes()), Self(value)));
                visitor.visit_map(MapDeserializer::new(entries))
            }
            Value::Array(list) => Vec::from_iter(list.iter().map(Self)).into_deserializer().deserialize_any(visitor),
            Value::String(text) => visitor.visit_bytes(text.as_bytes()),
            other => other.deserialize_any(visitor).map_err(serde::de::Error::custom),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

#[test]
fn names_may_come_as_bytes() {
    let mut old = Old::start();
    old.handle(OldInput::Go);
    let loaded = Old::deserialize(WithBytes(&serde_json::to_value(&old).unwrap())).unwrap();
    assert_eq!((json(&loaded), active(&loaded)), (json(&old), active(&old)));
}

#[test]
fn a_binary_save_loads_inside_an_untagged_enum() {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Any {
        Game(Game),
    }
    let Any::Game(game) = rmp_serde::from_slice(&rmp_serde::to_vec(&busiest()).unwrap()).unwrap();
    assert_eq!(game, busiest());
}

#[test]
fn loading_needs_a_small_multiple_of_the_machines_size() {
    version!(Big {
        stack 16;
        on Go => push Menu;
        state Playing(tiles: [[u32; 32]; 32] = [[0; 32]; 32]);
        overlay Menu { on Back => pop; state Page { state Row; } }
    });
    let save = json(&Big::start());
    let load = move || active(&serde_json::from_str::<Big>(&save).unwrap());
    let thread = std::thread::Builder::new().stack_size(64 * size_of::<Big>()).spawn(load);
    assert_eq!(thread.unwrap().join().unwrap(), "Playing");
}
