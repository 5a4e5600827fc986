//! What becomes of a save after its fields have changed, and what `#[serde(…)]` does.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{assert_refused, changes, json, read, reload, reload_by_name, reload_text};

#[test]
fn an_added_field_takes_the_charts_default() {
    version!(Old { state A(n: u8 = 7) { state B; } });
    version!(Grown { state A(added: u8 = 1, n: u8 = 0) { state B; } });
    version!(First(own: u8 = 2) { state A(n: u8 = 0) { state B(first: u8 = a.n + first.own); } });
    version!(Required { state Z { on Go => A(added: 1); } state A(n: u8 = 0, added: u8) { state B; } });
    let grown = reload_by_name::<Grown>(&Old::start()).unwrap();
    assert_eq!(grown.as_a().map(|a| (a.added, a.n)), Some((1, 7)));
    assert_eq!(changes(&read::<Grown>(&Old::start())), ["`A` takes the default of its field `added`"]);
    assert_eq!(reload::<First>(&Old::start()).unwrap().as_b().unwrap().first, 9);
    assert_refused(
        reload::<Required>(&Old::start()),
        "no value for the field `added` of `A`; give the field a default",
    );
}

#[test]
fn a_removed_field_is_dropped() {
    version!(Old { state A(gone: u8 = 1, n: u8 = 7); });
    version!(Fewer { state A(n: u8 = 0); });
    version!(Bare { state A; });
    version!(Strict { #[serde(deny_unknown_fields)] state A(n: u8 = 0); });
    assert_eq!(reload_by_name::<Fewer>(&Old::start()).unwrap().as_a().unwrap().n, 7);
    assert_eq!(changes(&read::<Fewer>(&Old::start())), ["`A` drops the field `gone`"]);
    assert!(reload_by_name::<Bare>(&Old::start()).is_ok());
    assert_refused(reload::<Strict>(&Old::start()), "unknown field `gone` of `A`");
}

#[test]
fn a_field_added_and_one_removed_may_be_a_rename() {
    version!(Old { state A(health: u8 = 7); });
    version!(Unsure { state A(life: u8 = 1); });
    version!(Renamed { state A(#[serde(alias = "health")] life: u8 = 1); });
    version!(Other { state A(#[serde(default)] mana: u8 = 1, shield: Option<u8> = Some(1)); });
    assert_refused(reload::<Unsure>(&Old::start()), "write `#[serde(alias");
    assert_eq!(reload_by_name::<Renamed>(&Old::start()).unwrap().as_a().unwrap().life, 7);
    assert_eq!(reload_by_name::<Other>(&Old::start()).unwrap().as_a().map(|a| (a.mana, a.shield)), Some((0, None)));
}

#[test]
fn fields_reordered_or_of_another_type() {
    version!(Old { state A(health: u8 = 7, mana: u8 = 3); });
    version!(Swapped { state A(mana: u8 = 0, health: u8 = 0); });
    version!(Wider { state A(health: i64 = 0, mana: u8 = 0); });
    assert_eq!(reload_by_name::<Swapped>(&Old::start()).unwrap().as_a().map(|a| (a.health, a.mana)), Some((7, 3)));
    assert_eq!(reload_by_name::<Wider>(&Old::start()).unwrap().as_a().unwrap().health, 7);
}

#[test]
fn postcard_notices_a_named_type_that_has_another_length() {
    mod old {
        type Aim = (u8, u8);
        version!(Hero { state A(aim: Aim = (0, 0)); });
        pub fn save() -> impl serde::Serialize {
            Hero::start()
        }
    }
    type Aim = (u8,);
    version!(Hero { state A(aim: Aim = (0,)); });
    assert!(super::through_postcard::<Hero>(&old::save()).is_err());
}

fn seven() -> u8 {
    7
}

mod doubled {
    use super::*;

    pub fn serialize<S: Serializer>(n: &u8, sink: S) -> Result<S::Ok, S::Error> {
        (u16::from(*n) * 2).serialize(sink)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<u8, D::Error> {
        u16::deserialize(source).map(|n| (n / 2) as u8)
    }
}

#[test]
fn the_keys_of_serde_mean_what_they_do_on_a_struct() {
    version!(Keys {
        #[serde(rename_all = "camelCase", crate = "serde")]
        state A(
            hit_points: u8 = 1,
            #[serde(rename = "mp")] mana: u8 = 2,
            #[serde(skip, default = "seven")] cache: u8 = 3,
            #[serde(skip)] scratch: u8 = 4,
            #[serde(with = "doubled")] half: u8 = 5,
        );
    });
    assert!(json(&Keys::start()).contains(r#"{"hitPoints":1,"mp":2,"half":10}"#));
    let loaded = reload::<Keys>(&Keys::start()).unwrap();
    assert_eq!(loaded.as_a().map(|a| [a.hit_points, a.mana, a.cache, a.scratch, a.half]), Some([1, 2, 7, 0, 5]));
    assert_eq!(changes(&read::<Keys>(&Keys::start())), [""; 0]);
}

#[test]
fn every_rename_all_round_trips() {
    macro_rules! cases {
        ($($state:ident $case:literal),*) => {
            version!(Cases { $(#[serde(rename_all = $case)] region $state(hit_points_2: u8 = 1, r#type: u8 = 2);)* });
        };
    }
    cases!(
        A "lowercase", B "UPPERCASE", C "PascalCase", D "camelCase",
        E "snake_case", F "SCREAMING_SNAKE_CASE", G "kebab-case", H "SCREAMING-KEBAB-CASE"
    );
    assert_eq!(changes(&read::<Cases>(&Cases::start())), [""; 0]);
}

#[test]
fn data_that_only_its_own_derive_can_read() {
    #[derive(Debug, Default, Serialize, Deserialize)]
    struct Stats {
        health: u8,
    }
    version!(Old { state A(health: u8 = 7); });
    version!(Flat { state A(#[serde(flatten)] stats: Stats = Stats::default()); });
    version!(Clear { #[serde(transparent)] state A(target: Option<u8> = Some(1)); });
    let from_json: Flat = serde_json::from_str(&json(&Old::start())).unwrap();
    assert_eq!(from_json.as_a().unwrap().stats.health, 7);
    let mut clear = Clear::start();
    assert_eq!(reload::<Clear>(&clear).unwrap().as_a().unwrap().target, Some(1));
    clear.as_a_mut().unwrap().target = None;
    assert_eq!(reload::<Clear>(&clear).unwrap().as_a().unwrap().target, None);
}

#[test]
fn a_generic_machine_migrates() {
    fsm_runtime::state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Bag<T: Default> { clock: ticks; final A(n: u8 = 0, item: T = T::default()); }
    }
    version!(Old { state A(n: u8 = 7); });
    assert_eq!(reload_text::<Bag<String>>(&Old::start()).unwrap().as_a().map(|a| (a.n, &*a.item)), Some((7, "")));
}

#[test]
fn a_new_parent_has_the_charts_defaults_and_else_serdes() {
    version!(Old { state A; });
    version!(New {
        state Z { on Go => P(other: 1); }
        state P(target: Option<u8> = Some(3), #[serde(default)] health: u8 = 100, #[serde(default = "seven")] other: u8) { state A; }
    });
    assert_eq!(
        reload::<New>(&Old::start()).unwrap().as_p().map(|p| (p.target, p.health, p.other)),
        Some((Some(3), 100, 7))
    );
}

#[test]
fn a_field_that_is_only_written_is_not_lost() {
    version!(Old { state A(#[serde(skip_deserializing)] shown: u8 = 4); });
    version!(New { state A(#[serde(skip_deserializing)] shown: u8 = 4, added: u8 = 5); });
    assert_eq!(changes(&read::<New>(&Old::start())), ["`A` takes the default of its field `added`"]);
}

#[test]
#[deny(deprecated)]
fn types_mean_what_they_do_in_the_struct() {
    #[deprecated]
    type Legacy = u8;
    fsm_runtime::state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Chain {
            #[derive(Deserialize)]
            inputs { Say(&'static str) }
            state Link(next: Option<Box<Self>> = None, n: u8 = 2) {
                on Say(_) => Link;
                #[allow(deprecated)]
                state Inner(old: Legacy = 1);
            }
        }
    }
    let mut chain = Chain::start();
    chain.as_link_mut().unwrap().next = Some(Box::new(ChainLink { next: None, n: 3 }));
    assert_eq!(reload::<Chain>(&chain).unwrap().as_link().unwrap().next.as_ref().unwrap().n, 3);
}
