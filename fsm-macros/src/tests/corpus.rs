//! Valid charts that between them use the whole grammar. Each is small, so that it expands quickly.

pub const PARTS: [&str; 2] = [
    r#"/// An attack.
    #[fsm(allow(dead_end))]
    pub part Swing(const TIME: Duration = 200ms, const LIMIT: u8 = 3, hits: Count = 0) {
        use crate::attacks::{self, Count, kinds::*};
        context me;
        exit { me.rest() }
        state WindUp { after TIME => Strike; on Hit(LIMIT, Kind::Fire) => Swing; }
        state Strike(#[cfg(off)] spare: u8, reach: [f32; LIMIT] = attacks::REACH) {
            on Hit(n, _) if cfg!(on) => Over do { swing.hits += n }
        }
        final Over;
    }"#,
    r#"part Combo(const FIRST: Duration = 1s) {
        state One: Swing(TIME: FIRST) { on done => Two::Strike; }
        state Two: Swing { in Strike { lock 1s; } on done => One; }
        assert reachable Two::Over;
    }"#,
];

pub const MACHINES: [&str; 26] = [
    PARTS[0],
    PARTS[1],
    r#"machine Users: Combo(FIRST: 2s) {
        context ai: Ai;
        inputs { Hit(u8, Kind), Flee }
        in One::WindUp { enter; on Flee => Away::Strike; }
        state Away(far: bool = true): attacks::Swing(hits: 1) { in Over { exit { ai.note(away.hits) } } on done => One; }
    }"#,
    r#"#[fsm(bevy = ::glue)]
    #[derive(Clone, Serialize, Deserialize)]
    machine Hosted<T>(home: Entity, seen: Option<T> = None) {
        context me: Me<'_, Body, Around<'_, '_>>;
        #[derive(Clone, Serialize, Deserialize)]
        inputs { Hunt(Entity), Stun { by: Entity } }
        state Idle { defer Hunt(_); on Stun { by } => push Stunned(by); }
        overlay Stunned(by: Entity) { ignore Stun { .. }; after 1s => pop; }
    }"#,
    r#"machine Namesakes {
        inputs { Go, #[cfg(off)] Cheat(#[cfg(on)] u8) }
        state Scout { state Walk(n: u8 = 0) { on Go if walk.n > 0 => Rest; } state Rest { on Go => Carry::Walk(#[cfg(off)] n: 1); } }
        state Carry { #[cfg(on)] state Walk { on Go in !Scout::Rest => history Scout else Rest; } #[cfg(off)] state Walk; }
    }"#,
    r#"#[derive(Clone, serde::Serialize, Deserialize)]
    #[fsm(typestate)]
    machine Generic<'w, T: Target<'w> = u8, const N: usize = 2>(seen: [Option<T>; N]) where T::Id: Copy, for<'x> &'x T: Eq {
        context world: impl World<T>;
        #[derive(Clone)]
        inputs { See(T), Lose }
        state Idle { on See(it) => Aim(id: it.id()); }
        state Aim(id: T::Id, name: &'w str = "") { enter; defer See(_); on Lose => Idle; }
    }"#,
    r#"#[fsm(derive_states(Default, serde::Serialize))]
    machine Borrowing {
        inputs<'a> { Say(&'a str), Key { code: u8 }, Done }
        trace(event) { log(event) }
        state A { on Say(text) => B raise Done; defer Key { .. } for 1s; }
        state B { on Key { .. } | Done => A; }
    }"#,
    r#"/// A door.
    #[derive(Debug, Clone, Copy)]
    pub(crate) machine Door {
        #[derive(Debug)]
        inputs { /** Opens it. */ Open = 1, Close }
        initial Shut;
        state Ajar { on Close => Shut; ignore Open; }
        state Shut { on Open => Ajar; };
    }"#,
    r#"machine Patterns {
        inputs { Key(char), Hit(u32, bool), Move { x: i8, y: i8 }, Say(&'static [u8]) }
        state A {
            on Key('a' | 'b') | Hit(1..=9, true) => B;
            on Hit(n @ 10.., _) if n % 2 == 0 => B;
            on Move { x: -1, ref y } do { log(y) }
            on Say([first, ..]) if *first > 0 => B;
        }
        state B { on (Move { .. } | Key(_)) => A; ignore _; }
    }"#,
    r#"pub machine Data(#[doc = "Lives."] lives: u8 = 3, name: Option<Box<str>>) {
        context world: World<'_, '_>;
        inputs { Go(f32) }
        state Idle { on Go(speed) if data.lives as u32 > 0 => Run(speed, far: world.map(|x| x + 1)); }
        #[derive(Default)]
        state Run(speed: f32, far: Vec<u8> = Vec::<u8>::new()) { on update if run.speed < 0.0 => Idle; }
    }"#,
    r#"machine Hooks {
        context host: impl Host + Send;
        inputs { Ping, Pong(u8) }
        trace(event) { host.log(event) }
        state A(n: u8 = 0) { enter; exit; update; on Ping => B raise Pong(1) raise Ping; }
        state B { enter { host.go() } raise Ping; exit raise Pong(2); update(dt) { host.step(dt) }; on Pong(_) => A; }
    }"#,
    r#"machine Keys {
        context host: dyn Host<Item = u8>;
        inputs: keys::Key<u8>;
        trace;
        state A { on Up | Down => B do { host.beep() }; defer Char(c) if c.is_ascii(); }
        state B { on any @ _ => A do { host.take(any) } }
    }"#,
    r#"machine Times {
        inputs { Go, Stop }
        state A { lock 100ms; on Go => B; force on Stop => B; defer Go for 1.5s; every 250us do { tick() } }
        state B { after delay() * 2 if ready() => A; force on update if late() => A; }
    }"#,
    r#"#[fsm(max_steps = 8, queue = 2)]
    machine Ticks {
        clock: ticks;
        inputs { Go }
        state A { after 6 => B raise Go; }
        state B { always if ready() => A; every PERIOD => A; ignore Go if busy(); }
    }"#,
    r#"machine Regions {
        inputs { Go, Both }
        state P {
            region L { state L1 { on Go in R1 & !(L2 | R2) => L2; } final L2; }
            region R { state R1 { on Go => R2; defer Both in L1; } final R2; }
            region Empty { enter { tick() } }
        }
        on Both => reenter L2 & R2;
    }"#,
    r#"machine Histories {
        inputs { Go, Back }
        state On { on Back => Off; state A { on Go => C; } state B { state C { on Go => A; } } }
        state Off { on Go => history On else B; on Back => deep history On; }
    }"#,
    r#"machine Stack {
        inputs { Menu, Back, Swap }
        stack 3;
        on Menu => push Pause(page: 1);
        state Play { pause { mute() } resume { unmute() } }
        overlay Pause(page: u8) { on Back => pop; on Swap => Map; }
        overlay Map { after 1s => pop do { close() } }
    }"#,
    r#"machine Claims {
        inputs { Go, Arm }
        region Body { state Idle { on Go in Armed => Firing; } state Firing { on Go => Idle; } }
        region Hand { state Bare { on Arm => Armed; } state Armed { on Arm in !Firing => Bare; } }
        assert never Firing & Bare;
        assert never from Bare to Firing;
        assert reachable Idle;
    }"#,
    r#"#[fsm(typestate, exhaustive)]
    pub machine Typed {
        context world: World;
        inputs { Go(u8), Set { to: u8 } }
        state A { on Go(_) => B; ignore Set { .. }; }
        state B { on Set { to } if to > 1 => A; on _ do { world.beep() } }
    }"#,
    r#"#[fsm(deny(warnings), allow(dead_end))]
    machine Done {
        #[fsm(allow(unused_input))]
        inputs { Go, #[fsm(deny(dead_rule))] Spare }
        state Work { state Busy { #[allow(unused)] on Go => End; } final End(code: u8 = 0); on done => Rest; }
        state Rest;
        #[fsm(allow(unreachable))]
        state r#Spare;
    }"#,
    r#"#[derive(Clone, serde::Serialize)]
    #[cfg_attr(test, derive(Debug, Deserialize), serde(crate = "serde"))]
    machine Saved {
        inputs { Go }
        state A(#[serde(default)] n: [u8; 2] = [0; 2]) { on Go => Move; }
        state Move { after 1s => A; }
    }"#,
    r#"machine Arms {
        context disk: Disk;
        inputs { Open(String), Back }
        state Menu {
            on Open(name) if let Some(path) = disk.find(&name) && path.len() > 1 => match disk.load(path) {
                Ok(tiles) => Playing(tiles) do { disk.close() },
                Err(Busy | Gone) if let Some(n) = disk.retries() => stay do { disk.wait(n) } raise Back,
                #[cfg(on)] Err(_) => push Sorry,
            };
        }
        state Playing(tiles: Vec<u8>) { on update => match playing.tiles[..] { [] => Menu, _ => stay }; }
        overlay Sorry { on Back => match disk.ok { true => pop, false => Menu }; }
    }"#,
    r#"#[fsm(explain, typestate)]
    machine Weighed {
        context ai: Ai;
        inputs { Act(f32) }
        trace(event) { ai.log(event) }
        region Body {
            state Think { after 1s => random(ai.roll()) { 3 in Angry => Slam, 0.5 if ai.near => stay }; defer Act(_); }
            state Slam { cooldown 4s; on Act(n) => best { n * 2.0 => Think, 1 if let Some(_) = ai.foe => reenter Slam }; }
        }
        region Mood { always => best { 1 => Calm, ai.rage => Angry }; state Calm { lock 1s; } state Angry; }
        assert never Think & Slam;
    }"#,
    r#"#[derive(serde::Serialize, Deserialize)]
    machine Asking(top: u32 = 9) {
        clock: ticks;
        inputs { Go }
        #[fsm(timed)]
        state Idle(left: u32 = asking.top) { enter { show(self.is(Idle & !Dash)) } on Go if self.time_in(Idle) > 2 => Dash; }
        state Dash { cooldown self.time_in(Dash) * 2; after 1 + self.cooldown_left(Dash) => Idle; }
    }"#,
    r#"#[fsm(start_in)]
    machine Starts(at: Spot) {
        inputs { Go }
        initial match starts.at { Spot::Ledge(side) if side > 0 => Climb(side) & Armed, _ => Stand };
        region Body { state Stand { on Go => push Dazed; } state Climb(side: i8) { on Go => Stand; } overlay Dazed { on Go => pop; } }
        region Hand { initial Bare(n: 1); state Armed { on Go => Bare(n: 0); } state Bare(n: u8); }
    }"#,
    r#"part Picker(const ODDS: f32 = 1.0) {
        context me;
        cooldown 1s;
        initial match me.side { 0 => Left, _ => Right };
        state Left { every 1s => random(me.roll()) { ODDS if self.is(Picker) => Right, 1 => stay }; }
        final Right;
    }"#,
];
