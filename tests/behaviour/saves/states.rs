//! What becomes of a save after the states of its chart have changed.

use super::{active, assert_refused, changes, read, reload};

#[test]
fn states_added_or_reordered() {
    version!(Old { state A(n: u8 = 7); state B; });
    version!(New { state C; state B; state A(n: u8 = 0); });
    assert_eq!(reload::<New>(&Old::start()).unwrap().as_a().unwrap().n, 7);
    assert_eq!(changes(&read::<New>(&Old::start())), [""; 0]);
}

#[test]
fn a_renamed_state_needs_was_which_covers_the_states_inside() {
    version!(Old { state Slam(n: u8 = 7) { initial Fall; state Rise; state Fall { after 9 => Rise; } } });
    version!(Bare { state Smash(n: u8 = 0) { state Rise; state Fall { after 9 => Rise; } } });
    version!(Told {
        #[fsm(was = "Pound", was = "Slam")]
        state Smash(n: u8 = 0) { state Rise; state Fall { after 9 => Rise; } }
        state Jump { state Rise; state Fall; }
    });
    version!(Emptied { state Other; #[fsm(was = "Slam")] state Smash(n: u8 = 0); });
    let mut old = Old::start();
    old.update(2);
    assert_refused(reload::<Bare>(&old), r#"unknown state `/Slam`; write `#[fsm(was = "Slam")]`"#);
    let told = reload::<Told>(&old).unwrap();
    assert_eq!((&*active(&told), told.as_smash().unwrap().n), ("Smash SmashFall", 7));
    assert_eq!(told.time_left(ToldState::SmashFall), Some(7));
    assert_eq!(active(&reload::<Emptied>(&old).unwrap()), "Smash");
}

#[test]
fn a_state_that_is_not_in_the_save_can_be_renamed_freely() {
    version!(Old { state A { after 5 => B; } state B; });
    version!(New { state A { after 5 => Renamed; } state Renamed; });
    let mut old = Old::start();
    old.update(2);
    assert_eq!(reload::<New>(&old).unwrap().time_left(NewState::A), Some(3));
}

#[test]
fn a_state_takes_the_place_of_removed_ones() {
    version!(Old { state Walk(pace: u8 = 1) { on Go => Run; } state Run; });
    version!(New { state Idle; #[fsm(was = "Walk")] #[fsm(was = "Run")] state Move; });
    let mut old = Old::start();
    assert_eq!(active(&reload::<New>(&old).unwrap()), "Move");
    assert_eq!(changes(&read::<New>(&old)), ["`Move` drops its data"]);
    old.handle(OldInput::Go);
    assert_eq!(active(&reload::<New>(&old).unwrap()), "Move");
}

#[test]
fn a_state_moves_if_the_saved_states_can_still_be_active_together() {
    version!(Old { region L { state A(n: u8 = 7); } region R { state B; } });
    version!(Moved { region L { state X; state Parent { state C; state B; } } region R { state Y; state A(n: u8 = 0); } });
    version!(Apart { region L { state A(n: u8 = 0); state B; } region R { state Y; } });
    let moved = reload::<Moved>(&Old::start()).unwrap();
    assert_eq!((&*active(&moved), moved.as_a().unwrap().n), ("L Parent B R A", 7));
    assert_refused(reload::<Apart>(&Old::start()), "`A` and `B` cannot be active together");
}

#[test]
fn a_name_becomes_shared_or_stops_being_so() {
    version!(Alone { initial Carry; state Scout; state Carry { state Rest; state Walk; initial Walk; } });
    version!(Shared { initial Carry; state Scout { state Walk; } state Carry { state Rest; state Walk; initial Walk; } });
    assert_eq!(active(&reload::<Shared>(&Alone::start()).unwrap()), "Carry CarryWalk");
    assert_eq!(active(&reload::<Alone>(&Shared::start()).unwrap()), "Carry Walk");
}

#[test]
fn a_state_that_could_have_moved_to_two_places_needs_its_old_path() {
    version!(Old { state Walk; });
    version!(Unsure { state A { state Walk; } state B { state Walk; } });
    version!(Sure { state A { state Walk; } state B { #[fsm(was = "Walk")] state Walk; } });
    assert_refused(reload::<Unsure>(&Old::start()), "could be `AWalk` or `BWalk`");
    assert_eq!(active(&reload::<Sure>(&Old::start()).unwrap()), "B BWalk");
}

#[test]
fn states_move_into_a_part() {
    fsm_runtime::state_machine! {
        #[fsm(removed = "Glow")]
        part Attack { state WindUp { after 3 => Strike; } #[fsm(was = "Hit")] final Strike; }
    }
    version!(Old { state Slam { state WindUp { after 3 => Hit; } state Hit { on Go => push Glow; } overlay Glow; } });
    version!(New { state Swipe: Attack; state Slam: Attack; });
    let mut old = Old::start();
    old.update(1);
    assert_eq!(reload::<New>(&old).unwrap().time_left(NewState::SlamWindUp), Some(2));
    old.update(2);
    old.handle(OldInput::Go);
    assert_eq!(active(&reload::<New>(&old).unwrap()), "Slam SlamStrike");
}

#[test]
fn new_children_regions_and_parents_start_as_on_entry() {
    version!(Old { state A(n: u8 = 7); });
    version!(Split { state A(n: u8 = 0) { initial Second(m: a.n + 1); state First; state Second(m: u8) { after a.n.into() => First; } } });
    version!(Wide { region Body { state P(k: u8 = 3) { lock 4; state Z; state A(n: u8 = 0); } } region Mood { state Calm; state Angry; } });
    version!(Picking { state A(n: u8 = 0) { initial match a.n { 0 => Low, n => High(n) }; state Low; state High(n: u8); } });
    let split = reload::<Split>(&Old::start()).unwrap();
    assert_eq!((split.as_second().unwrap().m, split.time_left(SplitState::Second)), (8, Some(7)));
    let wide = reload::<Wide>(&Old::start()).unwrap();
    assert_eq!((&*active(&wide), wide.as_p().unwrap().k), ("Body P A Mood Calm", 3));
    assert_eq!(
        changes(&read::<Wide>(&Old::start())),
        ["`Body` starts", "`P` starts", "`Mood` starts", "`Calm` starts"]
    );
    assert_eq!(reload::<Picking>(&Old::start()).unwrap().as_high().unwrap().n, 7);
}

#[test]
fn a_new_state_needs_a_value_for_each_field() {
    version!(Old { state A; });
    version!(Parent { state Z { on Go => P(k: 1); } state P(k: u8) { state A; } });
    version!(Child { state Z { on Go => X(k: 1); } state A { state X(k: u8); } });
    assert_refused(reload::<Parent>(&Old::start()), "no value for the field `k` of `P`, which is new");
    assert_refused(reload::<Child>(&Old::start()), "no value for the field `k` of `X`, which is new");
}

#[test]
fn a_region_or_an_overlay_is_removed() {
    version!(Old {
        region L { state A { on Go => push Menu; } overlay Menu(row: u8 = 2) { state Page(n: u64 = 9) { after 3 do {} } } }
        region R { state B(n: u8 = 7); }
    });
    version!(Untold { region L { state A; } region R { state B(n: u8 = 0); } });
    version!(NoMenu { #[fsm(removed = "Menu")] region L { state A; } region R { state B(n: u8 = 0); } });
    version!(#[fsm(removed = "L")] NoRegion { region R { state B(n: u8 = 0); } });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    assert_refused(reload::<Untold>(&old), r#"`#[fsm(removed = "Menu")]`"#);
    assert_eq!(active(&reload::<NoMenu>(&old).unwrap()), "L A R B");
    let dropped = ["the machine drops the state `/L/Menu`", "the machine drops the state `/L/Menu/Page`"];
    assert_eq!(changes(&read::<NoMenu>(&old)), dropped);
    assert_eq!(reload::<NoRegion>(&old).unwrap().as_b().unwrap().n, 7);
}

#[test]
fn a_stack_is_lowered() {
    version!(Old { stack 3; on Go => push Menu; state A; overlay Menu; });
    version!(New { stack 2; on Go => push Menu; state A; overlay Menu; });
    let mut old = Old::start();
    (0..2).for_each(|_| _ = old.handle(OldInput::Go));
    assert_eq!(reload::<New>(&old).unwrap().paused().count(), 2);
    old.handle(OldInput::Go);
    assert_refused(reload::<New>(&old), "raise its `stack`");
}

#[test]
fn a_state_that_became_an_overlay_or_stopped_being_one() {
    version!(Old { state A { on Go => push B; } overlay B; });
    version!(New { state A { on Go => B; } state B; });
    let (mut old, mut new) = (Old::start(), New::start());
    old.handle(OldInput::Go);
    new.handle(NewInput::Go);
    assert_refused(reload::<New>(&old), "cannot be active together");
    assert_refused(reload::<Old>(&new), "covers nothing");
}

#[test]
fn history_added_removed_or_deepened() {
    version!(Shallow {
        state P { on Go => Out; initial Y; state A; state B { state X; state Y; } } state Out { on Back => history P; }
    });
    version!(Deep {
        state P { on Go => Out; initial Y; state A; state B { state X; state Y; } } state Out { on Back => deep history P; }
    });
    version!(Without { state P { state A; state B { state X; state Y; } } state Out { on Back => P; } });
    fn back<M: fsm_runtime::Drive<()>>(machine: Result<M, String>, input: M::Input) -> String {
        let mut machine = machine.unwrap();
        machine.handle(input, &mut ());
        active(&machine)
    }
    let (mut shallow, mut deep) = (Shallow::start(), Deep::start());
    shallow.handle(ShallowInput::Go);
    deep.handle(DeepInput::Go);
    assert_eq!(back(reload::<Deep>(&shallow), DeepInput::Back), "P B X");
    assert_eq!(back(reload::<Shallow>(&deep), ShallowInput::Back), "P B X");
    assert_eq!(back(reload::<Without>(&deep), WithoutInput::Back), "P A");
    assert_eq!(back(reload::<Deep>(&reload::<Without>(&deep).unwrap()), DeepInput::Back), "P B Y");
}

#[test]
fn a_remembered_state_is_renamed_removed_or_gains_children() {
    version!(Old { state P { on Go => Out; initial B; state A; state B; } state Out { on Back => deep history P; } });
    version!(Grown {
        state P { state A; #[fsm(was = "B")] state C { region L { initial Y; state X; state Y; } region R { state Z; } } }
        state Out { on Back => deep history P; }
    });
    version!(#[fsm(removed = "B")] Gone { state P { state A; } state Out { on Back => deep history P; } });
    let mut old = Old::start();
    old.handle(OldInput::Go);
    let (mut grown, mut gone) = (reload::<Grown>(&old).unwrap(), reload::<Gone>(&old).unwrap());
    grown.handle(GrownInput::Back);
    gone.handle(GoneInput::Back);
    assert_eq!([active(&grown), active(&gone)], ["P C L Y R Z", "P A"]);
    assert_eq!(changes(&read::<Gone>(&old)), ["`P` drops the memory of `/P/B`"]);
}

#[test]
fn the_children_of_a_removed_state_are_kept_if_they_take_its_place() {
    version!(Old {
        region Body { initial Fast; state Idle; state Run(n: u8 = 7) { state Slow; state Fast; } }
        region Gun { state Idle { state Slow; } }
    });
    version!(#[fsm(removed = "Body", removed = "Gun")] Flat { state Idle; state Run(n: u8 = 0) { state Slow; state Fast; } });
    version!(#[fsm(removed = "Body", removed = "Gun")] Told { state Idle; state Away { #[fsm(was = "Body::Run")] state Sprint(n: u8 = 0); } });
    let flat = reload::<Flat>(&Old::start()).unwrap();
    assert_eq!((&*active(&flat), flat.as_run().unwrap().n), ("Run Fast", 7));
    assert_eq!(reload::<Told>(&Old::start()).unwrap().as_sprint().unwrap().n, 7);
}

#[test]
fn stacked_overlays_gain_one_overlay_as_their_parent() {
    version!(Old { stack 3; on Go => push Map; on Back => push Bag; state Play; overlay Map; overlay Bag; });
    version!(New { stack 3; on Go => push Menu; state Play; overlay Menu { state Map; state Bag; } });
    let mut old = Old::start();
    [OldInput::Go, OldInput::Go, OldInput::Back].into_iter().for_each(|input| _ = old.handle(input));
    let new = reload::<New>(&old).unwrap();
    assert_eq!((&*active(&new), new.paused().count()), ("Menu Bag", 5));
}
