//! Inputs that borrow.

use fsm_runtime::{Outcome, state_machine};

fn owned<T: 'static>(value: T) -> T {
    value
}

#[test]
fn a_machine_that_settles_and_traces_takes_them() {
    state_machine! {
        #[fsm(typestate)]
        machine Console {
            context log: Vec<String>;
            inputs<'a, 'b> { Say(&'a str), Fill { buffer: &'b mut Vec<&'a str> }, Key(String), Enter }
            trace(event) { log.push(event.to_string()) }
            state Busy {
                defer Key(_);
                on Say(text) if text.len() > 2 => Open(last: text.to_owned()) raise Enter;
            }
            state Open(last: String) {
                on Enter do { open.last.push('!') }
                on Key(key) do { open.last += &key }
                on Fill { buffer } => Busy do { buffer.push("filled") }
            }
        }
    }
    let log = &mut Vec::new();
    let mut console = owned(Console::start(log));
    assert_eq!(console.handle(ConsoleInput::Key("?".into()), log), Outcome::Deferred);
    assert!(!console.can(&ConsoleInput::Say(&String::from("no")), log));
    assert_eq!(console.handle(ConsoleInput::Say(&String::from("no")), log), Outcome::Blocked);
    assert!(log.last().is_some_and(|line| line.contains("Say")), "{log:?}");
    console.in_busy().unwrap().say(&String::from("hello"), log);
    assert_eq!(console.as_open().map(|open| &*open.last), Some("hello!?"));
    let text = String::from("first");
    let mut buffer = vec![&*text];
    console.handle(ConsoleInput::Fill { buffer: &mut buffer }, log);
    assert_eq!(buffer, ["first", "filled"]);
}

enum Event<'a, T> {
    Text(&'a str),
    Value(T),
    Click { x: i8 },
    Close,
}

#[test]
fn so_does_one_whose_inputs_are_an_enum_that_exists() {
    state_machine! {
        machine Form<T: Into<usize>> {
            context total: usize;
            clock: ticks;
            inputs: Event<'_, T>;
            state Loading { defer Close | Click { x: _ } for 5; defer Value(_); on Text(text) => Ready do { *total += text.len() } }
            state Ready {
                on Value(value) do { *total += value.into() }
                on Click { x } do { *total += x as usize }
                on Close => Closed;
            }
            final Closed;
        }
    }
    let mut total = 0;
    let mut form = owned(Form::<u8>::start(&mut total));
    for event in [Event::Close, Event::Click { x: 20 }, Event::Value(100), Event::Text(&String::from("abc"))] {
        form.handle(event, &mut total);
    }
    assert_eq!((form.state(), total), (FormState::Ready, 123));
}

#[test]
fn a_kept_input_is_loaded_though_others_borrow() {
    use serde::{Deserialize, Serialize};
    #[derive(Serialize, Deserialize)]
    enum Event<'a> {
        Key(u8),
        Say(&'a str),
    }
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Own { inputs: Event<'_>; state Busy { defer Key(_); on Say(_) => Open; } state Open { on Key(7) => Over; } final Over; }
    }
    state_machine! {
        #[derive(Serialize, Deserialize)]
        machine Declared<T> {
            #[derive(Serialize, Deserialize)]
            inputs<'a> { Key(T), Say(&'a str) }
            state Busy { defer Key(_); on Say(_) => Open; }
            state Open { on Key(key) => Over(key); }
            final Over(key: T);
        }
    }
    let mut own = Own::start();
    own.handle(Event::Key(7));
    let save = serde_json::to_string(&own).unwrap();
    let (mut own, mut declared): (Own, Declared<u8>) =
        (serde_json::from_str(&save).unwrap(), serde_json::from_reader(save.as_bytes()).unwrap());
    own.handle(Event::Say("go"));
    declared.handle(DeclaredInput::Say("go"));
    assert_eq!((own.state(), declared.as_over().map(|over| over.key)), (OwnState::Over, Some(7)));
    let borrowing = serde_json::from_str::<Own>(&save.replace(r#"{"Key":7}"#, r#"{"Say":"x"}"#)).unwrap();
    assert!(serde_json::to_string(&borrowing).unwrap().contains(r#""kept":[]"#));
}
