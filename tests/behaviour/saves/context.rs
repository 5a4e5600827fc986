//! `Saved`: patches that need the context, and the hooks of the states that are new to a save.

use fsm_runtime::save::Change;
use fsm_runtime::{Saved, state_machine};
use serde::{Deserialize, Serialize};

use super::{active, assert_refused, changes, json, read, reload, reload_text, through_postcard};

version!(Old { state A(n: u8 = 7); });

/// Reads a save in each format, and loads it with a context of its own.
fn load_each<M: fsm_runtime::save::Load<C>, C: Clone>(old: &impl Serialize, context: C) -> [(M, C); 3] {
    let saves = [read(old), ron::from_str(&ron::to_string(old).unwrap()).unwrap(), through_postcard(old).unwrap()];
    saves.map(|saved: Saved<M>| {
        let mut context = context.clone();
        (saved.load(&mut context), context)
    })
}

#[test]
fn a_default_a_time_or_a_match_that_needs_the_context() {
    version!(Field { context level: u8; state A(n: u8 = 0) { state B(m: u8 = *level + a.n); } });
    version!(Timer { context level: u8; state A(n: u8 = 0) { after (*level).into() do {} } });
    version!(Pick { context level: u8; state A(n: u8 = 0) { initial match *level { 0 => X, m => Y(m) }; state X; state Y(m: u8); } });
    version!(Value { context level: u8; state A(n: u8 = 0) { initial Y(m: *level); state Y(m: u8); } });
    let old = Old::start();
    assert_refused(reload::<Field>(&old), "lacks a field of `B`, and the chart needs the context");
    assert_refused(reload::<Timer>(&old), "read it as a `fsm_runtime::Saved<…>`");
    assert_refused(reload::<Pick>(&old), "lacks the children of `A`");
    assert_refused(reload::<Value>(&old), "lacks the children of `A`");
    assert!(load_each::<Field, u8>(&old, 2).iter().all(|(it, _)| it.as_b().unwrap().m == 9));
    assert!(load_each::<Timer, u8>(&old, 2).iter().all(|(it, _)| it.time_left(TimerState::A) == Some(2)));
    assert!(load_each::<Pick, u8>(&old, 2).iter().all(|(it, _)| it.as_y().unwrap().m == 2));
    assert!(load_each::<Value, u8>(&old, 2).iter().all(|(it, _)| it.as_y().unwrap().m == 2));
    assert!(read::<Pick>(&old).changes().eq([Change::Picked(Some(PickStateId::A))]));
}

#[test]
fn a_default_that_needs_the_context_is_no_matter_if_the_save_has_the_field() {
    version!(New { context level: u8; state A(n: u8 = *level, added: u8 = 1); });
    assert_eq!(reload_text::<New>(&Old::start()).unwrap().as_a().map(|a| (a.n, a.added)), Some((7, 1)));
}

#[test]
fn only_load_runs_the_hooks_of_new_states_and_settles() {
    version!(New {
        context log: Vec<String>;
        enter { log.push("machine".into()) }
        region Body {
            enter { log.push(format!("Body, calm: {}", self.is(Calm))) }
            state A(n: u8 = 0) {
                enter { log.push("A".into()) }
                state B(m: u8 = 1) { enter { b.m += a.n } raise Go; after b.m.into() do {} }
            }
        }
        region Mood { state Calm { on Go => Angry; } state Angry { always => Spent; } state Spent; }
    });
    let plain = reload::<New>(&Old::start()).unwrap();
    assert_eq!((&*active(&plain), plain.as_b().unwrap().m), ("Body A B Mood Calm", 1));
    for (new, log) in load_each::<New, Vec<String>>(&Old::start(), Vec::new()) {
        assert_eq!((&*active(&new), new.time_left(NewStateId::B)), ("Body A B Mood Spent", Some(8)));
        assert_eq!(log, ["Body, calm: true"]);
    }
}

#[test]
fn load_offers_a_kept_input_that_the_patch_lets_through() {
    version!(Waiting { state A { defer Go; } });
    version!(New { region L { state A { defer Go; } } region R { state X { on Go => Y; } state Y; } });
    let mut old = Waiting::start();
    old.handle(WaitingInput::Go);
    assert!(load_each::<New, ()>(&old, ()).iter().all(|(new, ())| new.is(NewStateId::Y)));
}

#[test]
fn each_overlay_on_a_stack_gets_its_own_children() {
    version!(Stacked { stack 3; on Go => push Menu(n: 1); on Back => push Menu(n: 2); state A; overlay Menu(n: u8); });
    version!(New {
        stack 3;
        on Go => push Menu(n: 1);
        state A;
        overlay Menu(n: u8) { on Back => pop; state Page(m: u8 = menu.n * 10); }
    });
    let mut old = Stacked::start();
    old.handle(StackedInput::Go);
    old.handle(StackedInput::Back);
    let mut new = reload::<New>(&old).unwrap();
    assert_eq!(new.as_page().unwrap().m, 20);
    new.handle(NewInput::Back);
    assert_eq!(new.as_page().unwrap().m, 10);
}

#[test]
fn a_context_may_be_any_type_that_has_a_trait() {
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine New { context dice: impl Iterator<Item = u8>; clock: ticks; final A(n: u8 = 0, roll: u8 = dice.next().unwrap()); }
    }
    assert_eq!(read::<New>(&Old::start()).load(&mut (4..)).as_a().unwrap().roll, 4);
}

#[test]
fn what_finds_no_room_among_the_changes_is_counted() {
    let fields = String::from_iter((0..30).map(|nth| format!(r#""f{nth}":0,"#)));
    let saved: Saved<Old> =
        serde_json::from_str(&json(&Old::start()).replace(r#""n":"#, &(fields + r#""n":"#))).unwrap();
    assert_eq!(changes(&saved)[23..], ["`A` drops the field `f23`", "6 more things are dropped"]);
}
