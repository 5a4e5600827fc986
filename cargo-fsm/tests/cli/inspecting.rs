//! The inspector's server, the files that it takes, and its answers.

use std::fs;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::json;
use tempfile::NamedTempFile;

use crate::game::{Inspector, game, list, record, said, tool, words};

fn file_of(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(600), "it seems to hang");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// All that it says of the rule with this text, or of the state with this path, after the orders.
fn why(orders: &str, subject: &str) -> String {
    let inspector = Inspector::open(record(orders));
    let chart = inspector.get("chart?machine=0")["description"].take();
    let find = |kind: &str, key: &str| {
        let index = list(&chart[format!("{kind}s")]).iter().position(|it| words(&it[key]) == subject)?;
        Some(format!("{kind}={index}"))
    };
    let asked = find("rule", "text").or_else(|| find("state", "path")).unwrap();
    let answer = inspector.get(&format!("view?instance=0&{asked}"))["why"].take();
    let findings =
        list(&answer["findings"]).iter().chain(list(&answer["rules"]).iter().flat_map(|it| list(&it["findings"])));
    Vec::from_iter(findings.map(|it| {
        format!(
            "{}{}",
            words(&it["text"]),
            it["at"]["time"].as_u64().map_or(String::new(), |time| format!(" @{}", time / 1_000_000))
        )
    }))
    .join(" ")
}

#[test]
fn it_says_what_held_a_rule_back_and_when() {
    assert_eq!(
        why("spot,frames 10,flee", "on Flee => Idle"),
        "It has not fired. Held back once: the lock of `Slam::WindUp` holds. @100"
    );
    assert_eq!(
        why("spot,hit 5", "on Hit(5..) in Idle => Cross"),
        "It has not fired. Held back once: the condition `Idle` does not hold. @0"
    );
    let guard = r#"world.is_angry && "</text><script>" != "x""#;
    assert_eq!(
        why("frames 30,anger,frames 1", &format!("on update if {guard} => Sweep")),
        format!("Fired once. @310 Held back 30 times: the guard `{guard}` is false. @10 `Idle` is not active. @310")
    );
    assert!(!why("spot,frames 50,spot", "Sweep").contains("was closed"), "that option leads elsewhere");
    let of_state = why("spot,frames 50,spot", "Slam");
    assert!(of_state.starts_with("`Slam` is not active. @400 Entered once. @0"), "{of_state}");
    assert!(of_state.contains("`2 => Slam` was closed once: the cooldown of `Slam` is running. @500"), "{of_state}");
}

#[test]
fn it_says_why_a_rule_was_never_tried() {
    let taken = why("spot,hit 0,spot,frames 40,frames 500,hit 1", "on Hit(5..) in Idle => Cross");
    assert_eq!(taken, "It has not fired. `Hit(1)` came, but it does not match this pattern. @5400");
    assert_eq!(
        why("spot,frames 31,hit 0", "on Hit(n)"),
        "It has not fired. `Hit(0)` came, but `Slam::WindUp`'s `on Hit(0) => Over` took it. @310"
    );
    assert_eq!(
        why("frames 1", "on Flee => Idle"),
        "It has not fired. Its input has not come while `Alive` was active."
    );
    assert_eq!(why("frames 1", "after 10s => Calm"), "It has not fired. `Cross` has not been entered.");
    assert_eq!(why("hit 5,frames 1", "after 10s => Calm"), "It has not fired. Its timer is not due yet.");
    assert_eq!(why("hit 5", "after 10s => Calm"), "It has not fired. No game time has passed. Is `update` called?");
    let covered = why("frames 2,stun,spot", "on Spot => best");
    assert_eq!(
        covered,
        "It has not fired. `Spot` came while `Idle` was not active. @20 `Idle` is paused under an overlay. Its input has not come while `Idle` was active."
    );
}

#[test]
fn only_an_earlier_region_is_blamed_for_a_lost_turn() {
    for (scene, winner) in [("blow 1", "on Blow(1) => push Frozen"), ("blow 3", "on Blow(3) => reenter Braced")] {
        let lost = why(scene, "on Blow(1..) => Over");
        assert!(lost.contains(&format!("it gave way to `Braced`'s `{winner}` in an earlier region.")), "{lost}");
    }
    let unmatched = why("blow 2", "on Blow(1) => push Frozen");
    assert!(unmatched.contains("`Blow(2)` came, but it does not match this pattern."), "{unmatched}");
}

#[test]
fn it_says_how_a_state_is_entered() {
    assert_eq!(why("frames 1", "Mood"), "It is active. Entered once. @0 It is entered with the machine.");
    let by_arm = "It is where `Mood` starts by `initial match world.is_angry { true => Cross }`.";
    assert!(why("frames 1", "Cross").contains(by_arm));
    assert!(!why("stun,frames 200", "Sweep").contains("Fired"), "a `pop` does not lead to it");
    assert!(why("stun,frames 1", "Idle").contains("Its timer is not due yet."));
}

#[test]
fn a_count_is_of_one_run_and_says_if_it_goes_past_the_moment() {
    let inspector = Inspector::open(record("frames 5,spot,frames 40,frames 20"));
    let rules = inspector.get("chart?machine=0")["description"]["rules"].take();
    let rule = list(&rules).iter().position(|it| it["round"] == "update").unwrap();
    let count = |moment: &str| {
        let text = words(
            &inspector.get(&format!("view?instance=0&rule={rule}{moment}"))["why"]["rules"][0]["findings"][1]["text"],
        );
        text.split(':').next().unwrap().to_owned()
    };
    assert_eq!(count(""), "Held back 20 times in a row, and 5 times before");
    assert_eq!(count("&time=20000000"), "Held back 5 times (some after this moment)");
}

#[test]
fn stepping_stops_at_each_event_or_each_change() {
    let inspector = Inspector::open(record("frames 1,hit 1,spot,frames 100"));
    let step = |query: &str| inspector.get(&format!("view?instance=0&{query}"))["moment"]["step"].take();
    assert_eq!(
        [step("step=0&by=1"), step("step=0&by_changes=1"), step("step=3&by=-1"), step("step=0&by=-5")],
        [1, 3, 2, 0]
    );
    assert_eq!(step("time=200000000&by=-1"), 3, "from between two, the first step back is to the earlier");
}

#[test]
fn a_folded_state_hides_what_it_holds() {
    let inspector = Inspector::open(record("spot"));
    let svg = |folded: &str| words(&inspector.get(&format!("chart?machine=0&folded={folded}"))["svg"]);
    assert!(svg("").contains(">WindUp<") && !svg("").contains("<script>"));
    assert!(!svg("3,6").contains(">WindUp<") && svg("3,6").contains("… 2 states"));
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20 {
        let folded = Vec::from_iter((0..14).filter(|_| rng.u8(..4) == 0).map(|state| state.to_string())).join(",");
        roxmltree::Document::parse(&svg(&folded)).unwrap();
    }
}

#[test]
fn it_answers_only_to_its_own_name_and_serves_no_file() {
    let inspector = Inspector::open(record("spot"));
    let (own, port) = (&inspector.host, inspector.host.split(':').nth(1).unwrap());
    assert!(own.starts_with("127.0.0.1:"));
    let code = |path: &str, host: &str| inspector.request(path, host).0[9..12].to_owned();
    assert_eq!([code("/", own), code("/api/status", &format!("localhost:{port}"))], ["200", "200"]);
    for host in ["game.example", &format!("localhost.example:{port}"), &format!("127.0.0.1:{port}.example"), ""] {
        assert_eq!([code("/", host), code("/api/status", host)], ["403", "403"], "{host}");
    }
    for path in ["/Cargo.toml", "/../Cargo.toml", "/types.d.ts", "/api/view?instance=9", "/api/chart?machine=9"] {
        assert_eq!(code(path, own), "404", "{path}");
    }
    assert!(inspector.request("/", own).0.contains("default-src 'none'"));
}

#[test]
fn a_file_that_is_no_recording_is_refused_with_the_cause() {
    let huge = file_of(r#"{"fsm_recording":1,"#);
    huge.as_file().set_len(600 << 20).unwrap();
    let files = [
        (file_of("fn main() {}"), "it is no recording"),
        (file_of(""), "it is empty"),
        (file_of(b"\xff\xfe{\0"), "UTF-16"),
        (file_of(b"\x1f\x8b\x08"), "compressed"),
        (file_of(r#"{"fsm_recording":2,"p":1}"#), "format 2"),
        (huge, "it has 600 MiB, and the limit is 512"),
    ];
    let paths = files.iter().map(|(file, cause)| (file.path().to_str().unwrap(), *cause));
    for (path, cause) in paths.chain([("src", "a folder"), ("nowhere.fsm", "cannot open `nowhere.fsm`")]) {
        let output = tool(&["inspect", "--no-open", path]).output().unwrap();
        assert!(output.status.code() == Some(1) && said(&output).contains(cause), "{}", said(&output));
    }
}

#[test]
fn a_file_reads_the_same_from_any_editor_and_up_to_a_cut() {
    let text = fs::read_to_string(record("spot,flee")).unwrap();
    let log = |text: &str| Inspector::open(file_of(text)).log(0, "");
    let whole = log(&text);
    assert_eq!(log(&format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))), whole);
    let cut = file_of(&text[..text.len() - 9]);
    assert_eq!(Inspector::open(&cut).log(0, ""), whole[..whole.len() - 3]);
    game("stun", &cut).output().unwrap();
    let status = Inspector::open(&cut).get("status");
    assert_eq!((&status["damaged"], &status["machines"][0]["instances"]), (&json!(1), &json!(2)));
}

/// The file stays as it is, for games that are older than the tool.
#[test]
fn a_recording_in_format_1_opens_whole() {
    let inspector = Inspector::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/charts/format-1.fsm"));
    assert_eq!(inspector.get("status")["damaged"], 0);
    assert_eq!(inspector.get("status?machine=0")["instances"][0]["label"], "Grub");
    let log = inspector.log(0, "");
    assert_eq!((log.len(), &*log[7]), (30, "enter `Slam`, `Slam::WindUp`"), "{log:?}");
    assert!(log[22].ends_with("by its guard ×100"), "{log:?}");
}

#[test]
fn damaged_numbers_never_stop_it() {
    let (text, rng) =
        (fs::read(record("spot,spot,frames 35,flee,stun,frames 200,spot,hit 5")).unwrap(), &mut Rng::with_seed(7));
    let start = text.iter().position(|byte| *byte == b'\n').unwrap();
    let digits =
        Vec::from_iter((start..text.len()).filter(|at| text[*at].is_ascii_digit() && b":[,".contains(&text[at - 1])));
    for _ in 0..30 {
        let mut text = text.clone();
        (0..4).for_each(|_| text[digits[rng.usize(..digits.len())]] = rng.u8(b'1'..=b'9'));
        let file = file_of(text);
        let inspector = Inspector::open(&file);
        let asked = format!("view?instance=0&rows=99&width=99&state={}&step={}", rng.u8(..14), rng.u8(..20));
        for query in ["status?machine=0", "chart?machine=0", &asked] {
            let (head, body) = inspector.request(&format!("/api/{query}"), &inspector.host);
            assert!(
                (head.contains("200 OK") || head.contains("404")) && !body.contains("panicked"),
                "{query}: {head} {body}"
            );
        }
    }
}

#[test]
fn it_follows_a_file_that_grows() {
    let file = record("spot");
    let inspector = Inspector::open(&file);
    game("nested", &file).output().unwrap();
    wait_until(|| list(&inspector.get("status")["machines"]).len() == 3);
}

#[test]
fn it_runs_the_game_with_its_arguments_and_leaves_the_lock_file_alone() {
    let inspector = Inspector::start(&["--locked", "--", "-q", "-p", "game", "--", "name Grub,spot"]);
    wait_until(|| inspector.get("status")["phase"] == json!({ "is": "ended", "failure": null }));
    wait_until(|| inspector.get("status?machine=0")["instances"][0]["doing"] == "Slam::WindUp, Calm");
    assert_eq!(inspector.get("status?machine=0")["instances"][0]["label"], "Grub");
}
