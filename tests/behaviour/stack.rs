//! Worked cases for overlays.

use std::cell::Cell;

use fsm_runtime::{Outcome, state_machine};

use ScreensInput::*;
use ScreensStateId as Id;

state_machine! {
    machine Screens {
        context log: Vec<&'static str>;
        clock: ticks;
        inputs { Next, Open, Swap, Back, Quit }

        state Session {
            stack 2;
            on Quit => Title;
            state Loading { on Next => Playing; }
            state Playing {
                pause { log.push("pause Playing") }
                resume { log.push("resume Playing") }
                exit { log.push("exit Playing") }
                on Open => push Menu(depth: 1) do { log.push("do") }
                after 10 => Loading;
                state Level { pause { log.push("pause Level") } resume { log.push("resume Level") } }
            }
            overlay Menu(depth: u8) {
                exit { log.push("exit Menu") }
                on Open => push Menu(depth: menu.depth + 1);
                on Swap => Map;
                on Back => pop do { log.push("do") }
            }
            overlay Map { on Back => pop; }
        }
        state Title { on Back => history Session; }
    }
}

fn playing_then(inputs: impl IntoIterator<Item = ScreensInput>) -> (Screens, Vec<&'static str>) {
    let mut log = Vec::new();
    let mut screens = Screens::start(&mut log);
    for input in [Next].into_iter().chain(inputs) {
        screens.handle(input, &mut log);
    }
    (screens, log)
}

#[test]
fn push_and_pop_run_their_hooks_in_order() {
    let (_, log) = playing_then([Open, Back]);
    assert_eq!(log, ["pause Level", "pause Playing", "do", "exit Menu", "do", "resume Playing", "resume Level"]);
}

#[test]
fn a_paused_clock_stands_still() {
    let (mut screens, mut log) = playing_then([Open]);
    screens.update(100, &mut log);
    screens.handle(Back, &mut log);
    assert_eq!(screens.time_left(Id::Playing), Some(10));
}

#[test]
fn the_top_of_the_stack_answers_for_a_state_that_is_on_it_twice() {
    let (mut screens, mut log) = playing_then([Open, Open]);
    assert_eq!(screens.handle(Open, &mut log), Outcome::Blocked);
    assert_eq!(screens.as_menu().unwrap().depth, 2);
    screens.handle(Swap, &mut log);
    assert_eq!((screens.state(), screens.as_menu().unwrap().depth), (ScreensState::Map, 1));
    assert!(screens.paused().eq([Id::Playing, Id::Level, Id::Menu]));
}

#[test]
fn unwinding_resumes_nothing_and_history_remembers_the_bottom() {
    let (screens, log) = playing_then([Open, Open, Quit, Back]);
    assert_eq!(log[3..], ["exit Menu", "exit Menu", "exit Playing"]);
    assert_eq!((screens.state(), screens.paused().count()), (ScreensState::Level, 0));
}

#[test]
fn each_copy_of_an_overlay_has_its_waiting_timer_tried() {
    state_machine! {
        machine Toasts {
            context read: bool;
            clock: ticks;
            inputs { Show }
            stack 2;
            on Show => push Toast;
            state Quiet;
            overlay Toast { after 1 if *read => pop; }
        }
    }

    let mut toasts = Toasts::start(&mut false);
    for _ in 0..2 {
        toasts.handle(ToastsInput::Show, &mut false);
        toasts.update(1, &mut false);
    }
    toasts.update(1, &mut true);
    assert_eq!(toasts.state(), ToastsState::Quiet);
}

state_machine! {
    machine Book {
        context turns: Cell<u32>;
        clock: ticks;
        inputs { Open }
        stack 1024;
        on Open => push Page;
        state Shut;
        overlay Page { after 1 if spend(turns) => pop; }
    }
}

/// A guard that holds as many times as `turns` says.
fn spend(turns: &Cell<u32>) -> bool {
    turns.replace(turns.get().saturating_sub(1)) > 0
}

#[test]
fn every_copy_on_the_deepest_stack_has_its_waiting_timer_tried() {
    let turns = &mut Cell::new(0);
    let mut book = Book::start(turns);
    for _ in 0..1024 {
        book.handle(BookInput::Open, turns);
        book.update(1, turns);
    }
    turns.set(1000);
    book.update(1, turns);
    assert_eq!(book.paused().count(), 24);
    turns.set(24);
    book.update(1, turns);
    assert_eq!(book.state(), BookState::Shut);
}

#[test]
fn copies_on_nested_stacks_have_their_waiting_timers_tried_once_each() {
    state_machine! {
        machine Desk {
            context tries: (bool, Cell<u32>);
            clock: ticks;
            inputs { Open, Stick }
            stack 8;
            on Open => push Folder;
            state Bare;
            overlay Folder {
                stack 8;
                on Stick => push Note;
                state Cover { after 0 if tries.0 => pop; }
                overlay Note { after 1 if { tries.1.set(tries.1.get() + 1); tries.0 } => pop; }
            }
        }
    }

    let tries = &mut (false, Cell::new(0));
    let mut desk = Desk::start(tries);
    for _ in 0..8 {
        desk.handle(DeskInput::Open, tries);
        for _ in 0..8 {
            desk.handle(DeskInput::Stick, tries);
            desk.update(1, tries);
        }
    }
    for (is_free, count, state) in [(false, 1, DeskState::Note), (true, 64, DeskState::Bare)] {
        *tries = (is_free, Cell::new(0));
        desk.update(1, tries);
        assert_eq!((tries.1.get(), desk.state()), (count, state));
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Editor {
        inputs { Next, Help, Pause, Back }
        on Help in !Helping & !Paused => push Helping;
        state Busy {
            on Pause => push Paused;
            state Canvas(pixels: [u8; 16_384] = [7; 16_384]) { on Next => S1; }
            state S1 { on Next => S2; } state S2 { on Next => S3; } state S3 { on Next => S4; }
            state S4 { on Next => S5; } state S5 { on Next => S6; } state S6 { on Next => S7; }
            state S7 { on Next => S8; } state S8 { on Next => S9; } state S9 { on Next => Canvas; }
        }
        overlay Helping { ignore Help; on Back => pop; }
        overlay Paused { ignore Help; on Back => pop; }
    }
}

#[test]
fn covering_large_data_takes_little_of_the_threads_stack() {
    let play = || {
        let mut editor = Editor::start();
        for input in [EditorInput::Pause, EditorInput::Back, EditorInput::Help, EditorInput::Back] {
            editor.handle(input);
        }
        (editor.state(), editor.as_canvas().map(|canvas| canvas.pixels[100]))
    };
    let thread = std::thread::Builder::new().stack_size(768 << 10).spawn(play);
    assert_eq!(thread.unwrap().join().unwrap(), (EditorState::Canvas, Some(7)));
}
