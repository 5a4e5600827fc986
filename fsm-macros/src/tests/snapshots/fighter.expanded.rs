/// The innermost states of `Body`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum FighterBodyState {
    Ready,
    Punching,
    Reeling,
}
/// The innermost states of `Mood`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum FighterMoodState {
    Calm,
    Angry,
}
/// The inputs of `Fighter`.
#[allow(dead_code, missing_docs)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FighterInput {
    Punch,
    Hurt,
}
#[allow(unreachable_code)]
#[allow(dead_code)]
impl Fighter {
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(&mut self, input: FighterInput) -> ::fsm_runtime::Outcome {
        let mut rule_in_body = ::core::option::Option::None;
        let mut rule_in_mood = ::core::option::Option::None;
        let mut any_fires = false;
        let mut outcome = ::fsm_runtime::Outcome::Ignored;
        'in_body: {
            match &mut self.__in_body {
                __Fighter_InBody::Ready => {
                    match input {
                        FighterInput::Punch if ::core::matches!(
                            self.__in_mood, __Fighter_InMood::Calm
                        ) => {
                            self.__in_body = __Fighter_InBody::Punching {
                                punching_lock: 6,
                                punching_after: 12,
                            };
                            return ::fsm_runtime::__private::changed(self, &mut ());
                        }
                        FighterInput::Hurt => {
                            rule_in_body = ::core::option::Option::Some(
                                __Fighter_Rule::ReadyRule2,
                            );
                            any_fires = true;
                            break 'in_body;
                        }
                        FighterInput::Punch => outcome = ::fsm_runtime::Outcome::Blocked,
                        _ => {}
                    }
                }
                __Fighter_InBody::Punching { .. } => {
                    match input {
                        FighterInput::Punch => {
                            return self
                                .__kept
                                .keep(
                                    &Self::__DEFER_ITEMS,
                                    Self::__PUNCHING_DEFER_PUNCH,
                                    input,
                                );
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        if let FighterInput::Hurt = input {
            'in_mood: {
                match &mut self.__in_mood {
                    __Fighter_InMood::Calm => {
                        match input {
                            FighterInput::Hurt => {
                                rule_in_mood = ::core::option::Option::Some(
                                    __Fighter_Rule::CalmRule1,
                                );
                                any_fires = true;
                                break 'in_mood;
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
            }
        }
        if any_fires {
            match rule_in_body {
                ::core::option::Option::Some(__Fighter_Rule::ReadyRule2) => {
                    self.__in_body = __Fighter_InBody::ReelingOverReady {
                        reeling_after: 20,
                    };
                }
                _ => {}
            }
            match rule_in_mood {
                ::core::option::Option::Some(__Fighter_Rule::CalmRule1) => {
                    self.__in_mood = __Fighter_InMood::Angry {
                        angry_after: 300,
                    };
                }
                _ => {}
            }
            return ::fsm_runtime::__private::changed(self, &mut ());
        }
        outcome
    }
    /// Moves time on by `dt`.
    #[inline]
    pub fn update(&mut self, dt: u32) -> ::fsm_runtime::Outcome {
        match &self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                if *angry_after <= dt {
                    return ::fsm_runtime::__private::update_in_slices(self, dt, &mut ());
                }
            }
            _ => {}
        }
        match &mut self.__in_body {
            __Fighter_InBody::Ready => {
                if self.__kept.any() {
                    self.__kept
                        .age(&Self::__DEFER_ITEMS, Self::__PUNCHING_DEFER_PUNCH, dt);
                }
            }
            __Fighter_InBody::Punching { punching_lock, punching_after } => {
                if *punching_lock < dt && *punching_lock != 0 && self.__kept.any() {
                    return ::fsm_runtime::__private::update_in_slices(self, dt, &mut ());
                }
                if *punching_after <= dt {
                    let ticks_left = *punching_after;
                    return ::fsm_runtime::__private::update_to_timer(
                        self,
                        dt,
                        &mut (),
                        Self::__PUNCHING_AFTER,
                        ticks_left,
                    );
                }
                *punching_lock = punching_lock.saturating_sub(dt);
                *punching_after = punching_after.wrapping_sub(dt);
                if self.__kept.any() {
                    self.__kept
                        .age(&Self::__DEFER_ITEMS, Self::__PUNCHING_DEFER_PUNCH, dt);
                }
            }
            __Fighter_InBody::ReelingOverReady { reeling_after } => {
                if *reeling_after <= dt {
                    let ticks_left = *reeling_after;
                    return ::fsm_runtime::__private::update_to_timer(
                        self,
                        dt,
                        &mut (),
                        Self::__REELING_AFTER,
                        ticks_left,
                    );
                }
                *reeling_after = reeling_after.wrapping_sub(dt);
                if self.__kept.any() {
                    self.__kept
                        .age(&Self::__DEFER_ITEMS, Self::__PUNCHING_DEFER_PUNCH, dt);
                }
            }
            __Fighter_InBody::ReelingOverPunching { reeling_after, .. } => {
                if *reeling_after <= dt {
                    let ticks_left = *reeling_after;
                    return ::fsm_runtime::__private::update_to_timer(
                        self,
                        dt,
                        &mut (),
                        Self::__REELING_AFTER,
                        ticks_left,
                    );
                }
                *reeling_after = reeling_after.wrapping_sub(dt);
                if self.__kept.any() {
                    self.__kept
                        .age(&Self::__DEFER_ITEMS, Self::__PUNCHING_DEFER_PUNCH, dt);
                }
            }
        }
        match &mut self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                *angry_after = angry_after.wrapping_sub(dt);
            }
            _ => {}
        }
        ::fsm_runtime::Outcome::Ignored
    }
    /// Enters the first states, and settles.
    pub fn start() -> Self {
        let (next_in_body, next_in_mood) = Self::__enter_regions_of_fighter();
        Self {
            __in_body: next_in_body,
            __in_mood: next_in_mood,
            __kept: ::fsm_runtime::__private::Kept::empty(&Self::__DEFER_ITEMS),
        }
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self) {}
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self) {
        *self = Self::start();
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &FighterInput) -> bool {
        match &self.__in_body {
            __Fighter_InBody::Ready => {
                match input {
                    FighterInput::Punch if ::core::matches!(
                        self.__in_mood, __Fighter_InMood::Calm
                    ) => return true,
                    FighterInput::Hurt => return true,
                    _ => {}
                }
            }
            __Fighter_InBody::Punching { .. } => {
                match input {
                    FighterInput::Punch => return false,
                    _ => {}
                }
            }
            _ => {}
        }
        match &self.__in_mood {
            __Fighter_InMood::Calm => {
                match input {
                    FighterInput::Hurt => return true,
                    _ => {}
                }
            }
            _ => {}
        }
        false
    }
    /// The innermost active state of `Body`.
    pub fn body_state(&self) -> FighterBodyState {
        match &self.__in_body {
            __Fighter_InBody::Ready => FighterBodyState::Ready,
            __Fighter_InBody::Punching { .. } => FighterBodyState::Punching,
            __Fighter_InBody::ReelingOverReady { .. } => FighterBodyState::Reeling,
            __Fighter_InBody::ReelingOverPunching { .. } => FighterBodyState::Reeling,
        }
    }
    /// The innermost active state of `Mood`.
    pub fn mood_state(&self) -> FighterMoodState {
        match &self.__in_mood {
            __Fighter_InMood::Calm => FighterMoodState::Calm,
            __Fighter_InMood::Angry { .. } => FighterMoodState::Angry,
        }
    }
    /// Whether a state is active. A paused one is not.
    #[inline]
    pub fn is(&self, state: impl ::core::convert::Into<FighterStateId>) -> bool {
        match state.into() {
            FighterStateId::Body => true,
            FighterStateId::Ready => {
                ::core::matches!(self.__in_body, __Fighter_InBody::Ready)
            }
            FighterStateId::Punching => {
                ::core::matches!(self.__in_body, __Fighter_InBody::Punching { .. })
            }
            FighterStateId::Reeling => {
                ::core::matches!(
                    self.__in_body, __Fighter_InBody::ReelingOverReady { .. } |
                    __Fighter_InBody::ReelingOverPunching { .. }
                )
            }
            FighterStateId::Mood => true,
            FighterStateId::Calm => {
                ::core::matches!(self.__in_mood, __Fighter_InMood::Calm)
            }
            FighterStateId::Angry => {
                ::core::matches!(self.__in_mood, __Fighter_InMood::Angry { .. })
            }
        }
    }
    /// The active states and regions, in written order.
    pub fn active(
        &self,
    ) -> impl ::core::iter::Iterator<Item = FighterStateId> + ::core::clone::Clone {
        ::fsm_runtime::Machine::active(self)
    }
    /// The paused states, from the bottom of the stack up.
    pub fn paused(
        &self,
    ) -> impl ::core::iter::Iterator<Item = FighterStateId> + ::core::clone::Clone {
        ::fsm_runtime::__private::paused(move |see| {
            let paused = false;
            match &self.__in_body {
                __Fighter_InBody::Ready => {
                    see(FighterStateId::Ready, paused);
                }
                __Fighter_InBody::Punching { .. } => {
                    see(FighterStateId::Punching, paused);
                }
                __Fighter_InBody::ReelingOverReady { .. } => {
                    {
                        let paused = true;
                        see(FighterStateId::Ready, paused);
                    }
                    see(FighterStateId::Reeling, paused);
                }
                __Fighter_InBody::ReelingOverPunching { .. } => {
                    {
                        let paused = true;
                        see(FighterStateId::Punching, paused);
                    }
                    see(FighterStateId::Reeling, paused);
                }
            }
        })
    }
    /// Whether the machine is done, so that inputs and updates do nothing.
    pub fn is_finished(&self) -> bool {
        false
    }
    /// The time to the next timer of an active or paused state; zero if one is waiting.
    pub fn time_left(
        &self,
        state: impl ::core::convert::Into<FighterStateId>,
    ) -> ::core::option::Option<u32> {
        ::fsm_runtime::Machine::time_left(self, state.into())
    }
    /// The states and rules as data, for diagrams and tools.
    pub const CHART: &'static ::fsm_runtime::Chart = {
        use ::fsm_runtime::chart::*;
        let states = &[
            State::new("Body").of_kind(Kind::Region),
            State::new("Ready").inside(0),
            State::new("Punching").inside(0).locked_for("6"),
            State::new("Reeling").of_kind(Kind::Overlay).inside(0),
            State::new("Mood").of_kind(Kind::Region),
            State::new("Calm").inside(4),
            State::new("Angry").inside(4),
        ];
        let rules = &[
            Rule::go(9, 1, "on Punch", 2).when_in("Calm"),
            Rule::new(
                10,
                1,
                "on Hurt",
                Effect::Push,
                &[Target::State(FighterStateId::Reeling as u16)],
            ),
            Rule::new(14, 2, "defer Punch for 4", Effect::Defer, &[]),
            Rule::go(15, 2, "after 12", 1),
            Rule::new(17, 3, "after 20", Effect::Pop, &[]).also_entering(&[1]),
            Rule::go(20, 5, "on Hurt", 6),
            Rule::go(21, 6, "after 300", 5),
        ];
        &Chart::new("Fighter", states, rules)
    };
}
impl Fighter {
    const __PUNCHING_AFTER: usize = 0;
    const __REELING_AFTER: usize = 1;
    const __ANGRY_AFTER: usize = 2;
    const __PUNCHING_DEFER_PUNCH: usize = 0;
    const __DEFER_ITEMS: [::fsm_runtime::__private::Defer<FighterInput>; 1] = {
        let __make_Punch: fn() -> FighterInput = || FighterInput::Punch;
        [
            ::fsm_runtime::__private::Defer {
                input: ::fsm_runtime::__private::Store::Unit(__make_Punch),
                age: ::core::option::Option::Some(0),
                limit: ::fsm_runtime::__private::Limit::Fixed(4),
            },
        ]
    };
    #[inline]
    fn __enter_regions_of_fighter() -> (__Fighter_InBody, __Fighter_InMood) {
        (__Fighter_InBody::Ready, __Fighter_InMood::Calm)
    }
}
#[allow(unreachable_code)]
impl ::fsm_runtime::__private::Steps<()> for Fighter {
    #[inline]
    fn fire_timer(
        &mut self,
        timer: usize,
        _: &mut (),
        run: &mut ::fsm_runtime::__private::Run<FighterInput>,
    ) -> ::fsm_runtime::Outcome {
        match timer {
            Self::__PUNCHING_AFTER => {
                self.__in_body = __Fighter_InBody::Ready;
                return ::fsm_runtime::Outcome::Changed;
            }
            Self::__REELING_AFTER => {
                match self.__in_body {
                    __Fighter_InBody::ReelingOverReady { .. } => {
                        self.__in_body = __Fighter_InBody::Ready;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    __Fighter_InBody::ReelingOverPunching { .. } => {
                        let __Fighter_InBody::ReelingOverPunching {
                            punching_lock,
                            punching_after,
                            ..
                        } = &mut self.__in_body else {
                            return ::fsm_runtime::Outcome::Ignored
                        };
                        self.__in_body = __Fighter_InBody::Punching {
                            punching_lock: *punching_lock,
                            punching_after: *punching_after,
                        };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            Self::__ANGRY_AFTER => {
                self.__in_mood = __Fighter_InMood::Calm;
                return ::fsm_runtime::Outcome::Changed;
            }
            _ => {}
        }
        ::fsm_runtime::Outcome::Ignored
    }
    #[inline]
    fn advance(&mut self, dt: u32, _: &mut ()) {
        match &mut self.__in_body {
            __Fighter_InBody::Punching { punching_lock, punching_after } => {
                *punching_lock = punching_lock.saturating_sub(dt);
                *punching_after = punching_after.saturating_sub(dt);
            }
            __Fighter_InBody::ReelingOverReady { reeling_after } => {
                *reeling_after = reeling_after.saturating_sub(dt);
            }
            __Fighter_InBody::ReelingOverPunching { reeling_after, .. } => {
                *reeling_after = reeling_after.saturating_sub(dt);
            }
            _ => {}
        }
        match &mut self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                *angry_after = angry_after.saturating_sub(dt);
            }
            _ => {}
        }
    }
    #[inline(always)]
    fn take_input(
        &mut self,
        input: FighterInput,
        _: &mut (),
        run: &mut ::fsm_runtime::__private::Run<FighterInput>,
    ) -> ::fsm_runtime::Outcome {
        let mut outcome = ::fsm_runtime::Outcome::Ignored;
        if let FighterInput::Punch = input {
            match &mut self.__in_body {
                __Fighter_InBody::Ready => {
                    match input {
                        FighterInput::Punch if ::core::matches!(
                            self.__in_mood, __Fighter_InMood::Calm
                        ) => {
                            self.__in_body = __Fighter_InBody::Punching {
                                punching_lock: 6,
                                punching_after: 12,
                            };
                            return ::fsm_runtime::Outcome::Changed;
                        }
                        FighterInput::Punch => outcome = ::fsm_runtime::Outcome::Blocked,
                        _ => {}
                    }
                }
                __Fighter_InBody::Punching { .. } => {
                    match input {
                        FighterInput::Punch => {
                            return run.defer(Self::__PUNCHING_DEFER_PUNCH, input);
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        run.hand_back(input);
        outcome
    }
    #[inline(always)]
    fn keeps_inputs(&self) -> bool {
        self.__kept.any()
    }
    #[inline(always)]
    fn kept(
        &mut self,
    ) -> ::core::option::Option<
        ::fsm_runtime::__private::Shelf<'_, Self::Input, Self::Age, Self::Ticket>,
    > {
        ::core::option::Option::Some(self.__kept.shelf(&Self::__DEFER_ITEMS))
    }
    type Queue = ();
    type Tried = ();
    type Age = u32;
    type Ticket = u8;
    const HAS_STACK: bool = true;
}
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td>region <code>Body</code></td><td></td></tr><tr><td>&emsp;<code>Ready</code></td><td><code>on Punch in Calm =&gt; Punching</code><br><code>on Hurt =&gt; push Reeling</code></td></tr><tr><td>&emsp;<code>Punching</code></td><td><code>lock 6</code><br><code>defer Punch for 4</code><br><code>after 12 =&gt; Ready</code></td></tr><tr><td>&emsp;overlay <code>Reeling</code></td><td><code>after 20 =&gt; pop</code></td></tr><tr><td>region <code>Mood</code></td><td></td></tr><tr><td>&emsp;<code>Calm</code></td><td><code>on Hurt =&gt; Angry</code></td></tr><tr><td>&emsp;<code>Angry</code></td><td><code>after 300 =&gt; Calm</code></td></tr></table>
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fighter {
    __in_body: __Fighter_InBody,
    __in_mood: __Fighter_InMood,
    __kept: ::fsm_runtime::__private::Kept<(), u32, u8, 1, 1, 0>,
}
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code)]
#[repr(u8)]
enum __Fighter_InBody {
    Ready,
    Punching { punching_lock: u32, punching_after: u32 },
    ReelingOverReady { reeling_after: u32 },
    ReelingOverPunching { punching_lock: u32, punching_after: u32, reeling_after: u32 },
}
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code)]
enum __Fighter_InMood {
    Calm,
    Angry { angry_after: u32 },
}
#[allow(dead_code)]
enum __Fighter_Rule {
    ReadyRule2,
    CalmRule1,
}
/// Every state and region of `Fighter`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum FighterStateId {
    Body,
    Ready,
    Punching,
    Reeling,
    Mood,
    Calm,
    Angry,
}
::fsm_runtime::__private::state_enum!(FighterStateId, FighterStateId);
impl FighterStateId {
    /// Every state and region, in written order.
    pub const ALL: &'static [Self] = &[
        Self::Body,
        Self::Ready,
        Self::Punching,
        Self::Reeling,
        Self::Mood,
        Self::Calm,
        Self::Angry,
    ];
    /// The variant's name.
    pub const fn name(self) -> &'static str {
        <Self as ::fsm_runtime::StateId>::NAMES[self as usize]
    }
}
impl ::fsm_runtime::StateId for FighterStateId {
    const ALL: &'static [Self] = Self::ALL;
    const NAMES: &'static [&'static str] = &[
        "Body",
        "Ready",
        "Punching",
        "Reeling",
        "Mood",
        "Calm",
        "Angry",
    ];
}
impl ::core::fmt::Display for FighterStateId {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.pad(self.name())
    }
}
impl ::core::str::FromStr for FighterStateId {
    type Err = ::fsm_runtime::UnknownState;
    fn from_str(name: &str) -> ::fsm_runtime::__private::Parsed<Self> {
        ::fsm_runtime::__private::parse(name)
    }
}
::fsm_runtime::__private::state_enum!(FighterBodyState, FighterStateId);
impl ::core::convert::From<FighterBodyState> for FighterStateId {
    #[inline]
    fn from(state: FighterBodyState) -> Self {
        [Self::Ready, Self::Punching, Self::Reeling][state as usize]
    }
}
::fsm_runtime::__private::state_enum!(FighterMoodState, FighterStateId);
impl ::core::convert::From<FighterMoodState> for FighterStateId {
    #[inline]
    fn from(state: FighterMoodState) -> Self {
        [Self::Calm, Self::Angry][state as usize]
    }
}
const _: &[FighterStateId] = &[FighterStateId::Calm];
impl ::fsm_runtime::Machine for Fighter {
    type Input = FighterInput;
    type StateId = FighterStateId;
    type Time = u32;
    const CHART: &'static ::fsm_runtime::Chart = Self::CHART;
    #[inline]
    fn is(&self, state: FighterStateId) -> bool {
        Self::is(self, state)
    }
    fn paused(
        &self,
    ) -> impl ::core::iter::Iterator<Item = FighterStateId> + ::core::clone::Clone {
        Self::paused(self)
    }
    #[inline]
    fn __group(&self) -> usize {
        usize::wrapping_mul(self.body_state() as usize, 3)
            .wrapping_add(self.mood_state() as usize)
    }
    #[inline(always)]
    fn visit_clocks(
        &self,
        see: &mut impl ::fsm_runtime::__private::Watch<FighterStateId>,
    ) {
        let paused = false;
        match &self.__in_body {
            __Fighter_InBody::Punching { punching_lock, punching_after } => {
                see.lock(*punching_lock as u128, paused);
                see.timer(
                    ::core::option::Option::Some(FighterStateId::Punching),
                    Self::__PUNCHING_AFTER,
                    *punching_after as u128,
                    paused,
                );
            }
            __Fighter_InBody::ReelingOverReady { reeling_after } => {
                see.timer(
                    ::core::option::Option::Some(FighterStateId::Reeling),
                    Self::__REELING_AFTER,
                    *reeling_after as u128,
                    paused,
                );
            }
            __Fighter_InBody::ReelingOverPunching {
                punching_lock,
                punching_after,
                reeling_after,
            } => {
                {
                    let paused = true;
                    see.lock(*punching_lock as u128, paused);
                    see.timer(
                        ::core::option::Option::Some(FighterStateId::Punching),
                        Self::__PUNCHING_AFTER,
                        *punching_after as u128,
                        paused,
                    );
                }
                see.timer(
                    ::core::option::Option::Some(FighterStateId::Reeling),
                    Self::__REELING_AFTER,
                    *reeling_after as u128,
                    paused,
                );
            }
            _ => {}
        }
        match &self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                see.timer(
                    ::core::option::Option::Some(FighterStateId::Angry),
                    Self::__ANGRY_AFTER,
                    *angry_after as u128,
                    paused,
                );
            }
            _ => {}
        }
    }
}
impl ::fsm_runtime::Drive<()> for Fighter {
    #[inline]
    fn handle(&mut self, input: FighterInput, _: &mut ()) -> ::fsm_runtime::Outcome {
        Self::handle(self, input)
    }
    #[inline]
    fn update(&mut self, dt: u32, _: &mut ()) -> ::fsm_runtime::Outcome {
        Self::update(self, dt)
    }
    #[inline]
    fn can(&self, input: &FighterInput, _: &()) -> bool {
        Self::can(self, input)
    }
    #[inline]
    fn stop(self, _: &mut ()) {
        Self::stop(self);
    }
    #[inline]
    fn restart(&mut self, _: &mut ()) {
        Self::restart(self);
    }
}
impl ::fsm_runtime::Start<()> for Fighter {
    #[inline]
    fn start(_: &mut ()) -> Self {
        Self::start()
    }
}
