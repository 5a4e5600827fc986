/// The context.
#[derive(Debug)]
pub struct World<'a> {
    /// What the hooks count.
    pub score: &'a mut u32,
}

machine! {
    /// Uses every feature.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    #[fsm(typestate)]
    machine Full(lives: u8 = 3) {
        context world: World<'_>;
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        inputs { Jump, Hit(u8), Aim { x: i8, y: i8 }, Menu, Back }
        trace;
        force on Hit(n) if n > full.lives => Over;

        state Playing {
            stack 2;
            on Aim { x, .. } if x < 0 => Resting;
            on done => Over;
            state Level {
                pause;
                resume { *world.score += 1 }
                on Menu => push Options(row: 1);
                on done => Won;
                region Body {
                    state Standing { enter; on Jump in Armed & !Jumping => Jumping(speed: 4) raise Back; ignore Back; }
                    state Jumping(speed: u8 = 2, height: u8 = 0) {
                        update;
                        exit { *world.score += u32::from(jumping.height) }
                        lock 100ms;
                        defer Jump for 150ms;
                        defer Hit(1);
                        every 20ms do { jumping.speed /= 2 }
                        on update if jumping.speed == 0 => Standing;
                        after 2s if *world.score > 9 => Landed;
                    }
                    final Landed;
                }
                region Gear { state Armed { always if *world.score > 99 => Spent; } final Spent; }
            }
            overlay Options(row: u8) { on Menu => push Options(row: options.row + 1); on Back => pop; }
            final Won;
        }
        state Resting { on Back => deep history Playing; on Jump => Jumping(speed: 1) & Spent; }
        final Over;
        assert never Resting & Armed;
    }
}

impl FullHooks for World<'_> {
    fn trace(&mut self, _: &mut FullData, _: charts::Trace<FullStateId>) {}
    fn pause_level(&mut self, _: &mut FullData) {}
    fn enter_standing(&mut self, _: &mut FullData) {}
    fn update_jumping(&mut self, _: &mut FullData, _: &mut FullJumping, _: ::core::time::Duration) {}
}

machine! {
    /// Uses nearly none.
    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    #[fsm(typestate, exhaustive)]
    machine Flat { #[derive(Debug)] inputs { Flip } state Off { on Flip => On; } state On { on Flip => Off; } }
}

machine! {
    /// Has no input and no rule.
    #[derive(Debug)]
    machine Lone { final Only; }
}

machine! {
    /// Never looks at its context or its data.
    #[derive(Debug)]
    machine Plain {
        context world: World<'_>;
        clock: ticks;
        state Tick(unread: u8 = 0) { after 1 => Tock; }
        state Tock { after 2 => Tick; }
    }
}

machine! {
    /// Is nothing but states and inputs, and so gets a lookup table.
    #[derive(Debug)]
    machine Compass {
        #[derive(Debug)]
        inputs { Left, Right, About, Reset }
        on Reset => North;
        state North { on Left => West; on Right => East; on About => South; }
        state East { on Left => North; on Right => South; }
        state South { on Left => East; on Right => West; }
        state West { on Left => South; on Right => North; }
    }
}

machine! {
    /// Has parts, shared names, conditions, generic parameters and inputs that borrow.
    #[derive(Debug, Clone)]
    #[fsm(typestate, derive_states(Default))]
    machine Reuser<T: ::core::marker::Copy, const N: u32>(last: ::core::option::Option<T> = ::core::option::Option::None) {
        context world: World<'_>;
        clock: ticks;
        #[derive(Debug, Clone)]
        inputs<'a> { Hit(u8), Say(&'a str), See(T), #[cfg(feature = "off")] Cheat }

        on See(seen) do { reuser.last = ::core::option::Option::Some(seen) }
        state Calm { state Wait { defer Hit(_) for 2; on Say(text) if text.is_empty() => Angry::Wait; } }
        state Angry {
            state Wait { after N => Attack; }
            state Attack: crate::reuse::Combo(POWER: N) { on done => Calm; }
            #[cfg(feature = "off")]
            on Cheat => Calm;
        }
    }
}

machine! {
    /// Lets code choose.
    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    #[fsm(timed, start_in, explain)]
    machine Chooser(luck: u8 = 1) {
        context world: World<'_>;
        clock: ticks;
        #[derive(Debug)]
        inputs { Roll(f32) }
        trace(_event) { *world.score += 1 }
        initial match chooser.luck { 0 => Idle, luck => Lucky(luck) };

        state Idle {
            on Roll(roll) => random(roll) { 1 => stay, roll if let luck @ 1.. = chooser.luck => Lucky(luck) };
            after 5 if let luck @ 9.. = chooser.luck => best { 1 => Idle, f32::from(luck) => Lucky };
        }
        state Lucky(luck: u8 = chooser.luck) {
            cooldown self.time_in(Lucky);
            on update if self.is(Lucky) => match lucky.luck { 0 => Idle, _ => stay do { lucky.luck -= 1 } };
        }
    }
}
