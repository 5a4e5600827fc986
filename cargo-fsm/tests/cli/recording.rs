//! What a game records, as the inspector reads it.

use std::fs;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::game::{Inspector, game, list, record, said, words};

#[test]
fn a_call_is_told_with_its_input_its_rule_and_its_states() {
    let log = Inspector::open(record("spot,spot,frames 20,stun,restart,stop")).log(0, "&hide_held=true");
    let expected = [
        "start",
        "enter `Body`, `Alive`, `Idle`, `Mood`",
        "fired `Mood`'s `initial match world.is_angry { false => Calm }`",
        "enter `Calm`",
        "input `Spot`",
        "fired `Idle`'s `on Spot => best { 2 => Slam }`",
        "exit `Idle`",
        "enter `Slam`, `Slam::WindUp`",
        "input `Spot`",
        "kept `Spot`: `Slam`'s `defer Spot for 150ms` keeps it",
        "lost `Spot`: `Slam`'s `defer Spot for 150ms` forgets it unused",
        "input `Stun`",
        "unused `Stun`: each rule for it is held back",
        "restart",
    ];
    assert_eq!(log[..expected.len()], expected);
    assert_eq!(log[log.len() - 2..], ["stop", "exit `Calm`, `Mood`, `Idle`, `Alive`, `Body`"]);
}

#[test]
fn a_moment_has_the_data_the_clocks_the_stack_and_the_kept_inputs() {
    let moment = |orders| Inspector::open(record(orders)).get("view?instance=0")["moment"].take();
    let busy = moment("hit 2,frames 10,spot,frames 5,spot");
    assert_eq!(busy["time"], 150_000_000);
    assert_eq!(
        busy["data"],
        json!([[null, "health", "7"], [null, "secret", null], [null, "motto", r#""<img src=x> & \"co\"""#]])
    );
    assert_eq!(
        busy["clocks"],
        json!([[4, "lock 300ms", "until", 400_000_000], [4, "after 400ms", "until", 500_000_000]])
    );
    assert_eq!(busy["kept"], json!([["Spot", "Slam", 300_000_000]]));
    let stunned = moment("spot,frames 35,stun,frames 20");
    assert_eq!((&stunned["active"], &stunned["paused"]), (&json!([0, 1, 9, 10, 11]), &json!([3, 4])));
    assert_eq!(
        stunned["clocks"],
        json!([[4, "after 400ms", "left", 50_000_000], [9, "after 1s", "until", 1_350_000_000]])
    );
}

#[test]
fn a_long_frame_is_cut_where_its_timers_fire() {
    let inspector = Inspector::open(record("spot,leap 100"));
    let at = |time: u64| inspector.get(&format!("view?instance=0&time={time}"))["moment"]["active"].take();
    assert_eq!((at(399_000_000), at(400_000_000)), (json!([0, 1, 3, 4, 10, 11]), json!([0, 1, 2, 10, 11])));
}

#[test]
fn what_comes_in_every_frame_is_one_entry_with_a_count() {
    let (short, long) = (record("frames 10"), record("frames 20000"));
    let log = Inspector::open(&long).log(0, "");
    assert!(
        log[4].starts_with("held `Idle`'s `on update if world.is_angry") && log[4].ends_with("by its guard ×20000"),
        "{log:?}"
    );
    let size = |file: &NamedTempFile| fs::read(file).unwrap().len();
    assert!(size(&long) - size(&short) < 20_000, "less than a byte a frame");
}

#[test]
fn inputs_keep_their_order_until_they_are_routine() {
    let inputs = |orders: &str| {
        let log = Inspector::open(record(orders)).log(0, "");
        Vec::from_iter(log.iter().filter_map(|line| line.strip_prefix("input "))).join(" ").replace('`', "")
    };
    assert_eq!(inputs("spot,hit 1,flee,flee,hit 1"), "Spot Hit(1) Flee Flee Hit(1)");
    assert_eq!(inputs("stun,stun,spot,stun,spot,stun"), "Stun Stun Spot Stun Spot Stun");
    assert_eq!(inputs(&["hit 0,frames 1"; 50].join(",")), "Hit(0) ×50");
    assert_eq!(inputs(&["hit 0"; 50].join(",")), format!("{} ×43", ["Hit(0)"; 8].join(" ")));
}

#[test]
fn a_clone_never_takes_the_place_of_an_original_that_goes_on() {
    let inspector = Inspector::open(record("clones"));
    let members = inspector.get("status?machine=0")["instances"].take();
    let labels = Vec::from_iter(list(&members).iter().map(|it| words(&it["label"])));
    assert_eq!(labels, ["#1", "ogre 0", "ogre 1", "ogre 2", "#5", "#6"]);
    assert!(inspector.log(1, "&filter=rewind").is_empty() && inspector.log(1, "&filter=input").is_empty());
    assert_eq!(inspector.get("view?instance=1")["moment"]["time"], 200_000_000);
}

#[test]
fn a_machine_that_was_left_out_joins_when_there_is_room_and_is_listed_first() {
    let file = NamedTempFile::new().unwrap();
    game("late", &file).env("FSM_RECORD_INSTANCES", "1").status().unwrap();
    let inspector = Inspector::open(&file);
    assert_eq!(inspector.log(1, ""), ["join there was no room to record it until now"]);
    let members = inspector.get("status?machine=0")["instances"].take();
    assert_eq!(
        Vec::from_iter(list(&members).iter().map(|it| json!([it["label"], it["is_left_behind"]]))),
        [json!(["#2", false]), json!(["#1", true])]
    );
}

#[test]
fn a_panic_that_is_caught_or_that_printing_causes_changes_nothing() {
    let log = Inspector::open(record("stumble,ramble,spot")).log(0, "");
    assert!(log.iter().all(|line| !line.starts_with("rewind")) && log.contains(&"input `Spot`".to_owned()), "{log:?}");
}

#[test]
fn an_instance_is_known_through_moves_and_rollbacks_and_a_copy_is_another() {
    let inspector = Inspector::open(record("copies"));
    let members = inspector.get("status?machine=0")["instances"].take();
    assert_eq!(
        Vec::from_iter(list(&members).iter().map(|it| json!([it["label"], it["doing"]]))),
        [json!(["first", "On"]), json!(["#2", "Off"])]
    );
    assert_eq!(inspector.log(0, "&filter=rewind"), ["rewind an earlier copy takes its place"]);
    assert_eq!(inspector.log(1, "")[..2], ["copy of #1", "input `Flip`"]);
    assert_eq!(inspector.get("view?instance=0")["moment"]["time"], 14);
}

#[test]
fn a_machine_that_another_drives_has_its_own_log() {
    let inspector = Inspector::open(record("nested"));
    let inputs = |instance| inspector.log(instance, "&filter=input");
    assert_eq!(inputs(0), ["input `Flip`", "fired `Off`'s `on Flip => On`", "exit `Off`", "enter `On`"]);
    assert_eq!(inputs(1), ["input `Enter`", "fired `Empty`'s `on Enter => Used`", "exit `Empty`", "enter `Used`"]);
}

#[test]
fn threads_and_processes_share_a_file() {
    let file = NamedTempFile::new().unwrap();
    let games = Vec::from_iter((0..3).map(|_| game("threads", &file).spawn().unwrap()));
    assert!(games.into_iter().all(|mut game| game.wait().unwrap().success()));
    let inspector = Inspector::open(&file);
    let status = inspector.get("status");
    assert_eq!(
        (&status["damaged"], list(&status["machines"]).len(), &status["machines"][0]["instances"]),
        (&json!(0), 1, &json!(12))
    );
    (0..12).for_each(|instance| assert_eq!(inspector.log(instance, "").len(), 2 + 4 * 500));
}

#[test]
fn a_crowd_is_capped_and_what_it_fires_still_counts() {
    let file = record("crowd");
    let machine = Inspector::open(&file).get("status")["machines"][0].take();
    assert_eq!((&machine["instances"], &machine["capped_at"]), (&json!(256), &json!(256)));
    assert!(fs::read_to_string(&file).unwrap().contains(r#""first":{"fired":[0,null]}"#));
    let few = NamedTempFile::new().unwrap();
    game("crowd", &few).env("FSM_RECORD_INSTANCES", "3").status().unwrap();
    assert_eq!(Inspector::open(&few).get("status")["machines"][0]["instances"], 3);
}

#[test]
fn a_panic_and_an_abort_lose_no_call() {
    let log = Inspector::open(record("spot,crash")).log(0, "");
    assert_eq!(
        log[log.len() - 3..],
        ["input `Crash`", "fired the machine's `on Crash`", "panic the game's code panicked in this call"]
    );
    assert_eq!(Inspector::open(record("spot,abort")).log(0, "").last().unwrap(), "enter `Slam`, `Slam::WindUp`");
}

#[test]
fn a_file_that_cannot_be_written_changes_nothing_but_for_one_message() {
    let (orders, notes) = ("spot,frames 50,hit 5", NamedTempFile::new().unwrap());
    let plain = game(orders, "").output().unwrap();
    fs::write(&notes, "my notes").unwrap();
    let mut files = vec![(notes.path(), "holds something else"), ("no/such/folder".as_ref(), "cannot record")];
    files.extend(cfg!(target_os = "linux").then_some(("/dev/full".as_ref(), "No space left")));
    for (file, cause) in files {
        let output = game(orders, file).output().unwrap();
        assert!(output.status.success() && output.stdout == plain.stdout);
        assert!(said(&output).contains(cause) && said(&output).lines().count() == 2, "{}", said(&output));
    }
    assert_eq!(fs::read_to_string(&notes).unwrap(), "my notes");
    assert_eq!(
        game(orders, NamedTempFile::new().unwrap()).output().unwrap(),
        plain,
        "the state and the hash are the same"
    );
}
