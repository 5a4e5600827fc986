/// The innermost states of `Body`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(dead_code, missing_docs)]
pub enum FighterBodyState {
    Ready,
    Punching,
    Reeling,
}
/// The innermost states of `Mood`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
impl ::fsm_runtime::__private::Steps<(), 0, 0> for Fighter {
    #[inline(always)]
    fn take_input(
        &mut self,
        input: FighterInput,
        _: &mut (),
        run: &mut ::fsm_runtime::__private::Run<FighterInput, 0>,
    ) -> ::fsm_runtime::Outcome {
        let chosen = self.__choose_in_each_region(&input);
        if !chosen.has_rules() {
            return chosen.leave(input, run);
        }
        chosen
            .fire_each(|rule| {
                match rule {
                    __Fighter_Rule::ReadyRule1 => {
                        self.__in_body = __Fighter_InBody::Punching {
                            punching_lock: 6,
                            punching_after: 12,
                        };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    __Fighter_Rule::ReadyRule2 => {
                        self.__over_body
                            .push(__Fighter_OverBody::Reeling {
                                reeling_after: 20,
                            });
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    __Fighter_Rule::CalmRule1 => {
                        self.__in_mood = __Fighter_InMood::Angry {
                            angry_after: 300,
                        };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
                ::fsm_runtime::Outcome::Ignored
            })
    }
    #[inline]
    fn fire_timer(
        &mut self,
        timer: usize,
        _: &mut (),
        run: &mut ::fsm_runtime::__private::Run<FighterInput, 0>,
    ) -> ::fsm_runtime::Outcome {
        match timer {
            0 => {
                self.__in_body = __Fighter_InBody::Ready;
                return ::fsm_runtime::Outcome::Changed;
            }
            1 => {
                self.__over_body.pop();
                return ::fsm_runtime::Outcome::Changed;
            }
            2 => {
                self.__in_mood = __Fighter_InMood::Calm;
                return ::fsm_runtime::Outcome::Changed;
            }
            _ => ::fsm_runtime::Outcome::Ignored,
        }
    }
    #[inline(always)]
    fn advance(&mut self, dt: u32, unless_due: bool, _: &mut ()) -> bool {
        if let ::core::option::Option::Some(body_overlay) = &mut self.__over_body.top {
            match body_overlay {
                __Fighter_OverBody::Reeling { reeling_after } => {
                    ::fsm_runtime::__private::Count::advance(reeling_after, dt);
                }
            }
        } else {
            match &mut self.__in_body {
                __Fighter_InBody::Punching { punching_lock, punching_after } => {
                    ::fsm_runtime::__private::Count::advance(punching_lock, dt);
                    ::fsm_runtime::__private::Count::advance(punching_after, dt);
                }
                _ => {}
            }
        }
        match &mut self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                ::fsm_runtime::__private::Count::advance(angry_after, dt);
            }
            _ => {}
        }
        true
    }
    #[inline]
    fn kept(
        &mut self,
    ) -> ::core::option::Option<
        ::fsm_runtime::__private::Shelf<'_, Self::Input, Self::Age, Self::Mark>,
    > {
        ::core::option::Option::Some(self.__kept.shelf(Self::__DEFER_ITEMS))
    }
    type Age = u32;
    type Mark = u8;
}
#[allow(unreachable_code)]
#[allow(dead_code)]
impl Fighter {
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(&mut self, input: FighterInput) -> ::fsm_runtime::Outcome {
        ::fsm_runtime::__private::handle(self, input, &mut ())
    }
    #[inline]
    fn __choose_in_each_region(
        &self,
        input: &FighterInput,
    ) -> ::fsm_runtime::__private::Chosen<__Fighter_Rule, 2> {
        let mut chosen: ::fsm_runtime::__private::Chosen<__Fighter_Rule, 2> = ::fsm_runtime::__private::Chosen::NOTHING;
        'in_fighter: {
            'in_body: {
                if self.__over_body.top.is_none() {
                    match &self.__in_body {
                        __Fighter_InBody::Ready => {
                            match input {
                                FighterInput::Punch if self.is(FighterStateId::Calm) => {
                                    chosen.rule(__Fighter_Rule::ReadyRule1, (2, 5));
                                    break 'in_body;
                                }
                                FighterInput::Hurt => {
                                    chosen.rule(__Fighter_Rule::ReadyRule2, (2, 5));
                                    break 'in_body;
                                }
                                FighterInput::Punch => chosen.block(),
                                _ => {}
                            }
                        }
                        __Fighter_InBody::Punching { .. } => {
                            match input {
                                FighterInput::Punch => {
                                    chosen.defer(0);
                                    break 'in_body;
                                }
                                _ => {}
                            }
                        }
                    }
                }
            }
            'in_mood: {
                match &self.__in_mood {
                    __Fighter_InMood::Calm => {
                        match input {
                            FighterInput::Hurt => {
                                chosen.rule(__Fighter_Rule::CalmRule1, (6, 8));
                                break 'in_mood;
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
            }
        }
        chosen
    }
    /// Moves time on by `dt`.
    #[inline]
    pub fn update(&mut self, dt: u32) -> ::fsm_runtime::Outcome {
        ::fsm_runtime::__private::update(self, dt, &mut ())
    }
    /// Enters the first states, and settles.
    pub fn start() -> Self {
        let mut run = <::fsm_runtime::__private::Run<FighterInput, 0>>::default();
        let (next_in_body, next_over_body, next_in_mood) = Self::__enter_regions_of_fighter();
        let mut machine = Self {
            __in_body: next_in_body,
            __over_body: next_over_body,
            __in_mood: next_in_mood,
            __kept: ::fsm_runtime::__private::Kept::empty(Self::__DEFER_ITEMS),
        };
        ::fsm_runtime::__private::started(&mut machine, &mut (), run);
        machine
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self) {}
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self) {
        *self = Self::start();
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &FighterInput) -> bool {
        self.__choose_in_each_region(input).has_rules()
    }
    /// The innermost active state of `Body`.
    pub fn body_state(&self) -> FighterBodyState {
        if let ::core::option::Option::Some(body_overlay) = &self.__over_body.top {
            match body_overlay {
                __Fighter_OverBody::Reeling { .. } => FighterBodyState::Reeling,
            }
        } else {
            match &self.__in_body {
                __Fighter_InBody::Ready => FighterBodyState::Ready,
                __Fighter_InBody::Punching { .. } => FighterBodyState::Punching,
            }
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
                    && ::core::matches!(
                        self.__over_body, ::fsm_runtime::__private::Stack { top :
                        ::core::option::Option::None, .. }
                    )
            }
            FighterStateId::Punching => {
                ::core::matches!(self.__in_body, __Fighter_InBody::Punching { .. })
                    && ::core::matches!(
                        self.__over_body, ::fsm_runtime::__private::Stack { top :
                        ::core::option::Option::None, .. }
                    )
            }
            FighterStateId::Reeling => {
                ::core::matches!(
                    self.__over_body, ::fsm_runtime::__private::Stack { top :
                    ::core::option::Option::Some(__Fighter_OverBody::Reeling { .. }), ..
                    }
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
            {
                let paused = paused || self.__over_body.top.is_some();
                match &self.__in_body {
                    __Fighter_InBody::Ready => {
                        see(FighterStateId::Ready, paused);
                    }
                    __Fighter_InBody::Punching { .. } => {
                        see(FighterStateId::Punching, paused);
                    }
                }
            }
            for (body_overlay, paused) in self.__over_body.bottom_up(paused) {
                match body_overlay {
                    __Fighter_OverBody::Reeling { .. } => {
                        see(FighterStateId::Reeling, paused);
                    }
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
            Rule::new(10, 1, "on Hurt", Effect::Push, &[Target::State(3)]),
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
    const __DEFER_ITEMS: &'static [::fsm_runtime::__private::Defer<FighterInput>; 1] = &[
        ::fsm_runtime::__private::Defer {
            input: ::fsm_runtime::__private::Store::Unit(|| FighterInput::Punch),
            age: ::core::option::Option::Some(0),
            limit: ::fsm_runtime::__private::Limit::Fixed(4),
        },
    ];
    #[inline]
    fn __enter_regions_of_fighter() -> (
        __Fighter_InBody,
        ::fsm_runtime::__private::Stack<__Fighter_OverBody, 0>,
        __Fighter_InMood,
    ) {
        (
            __Fighter_InBody::Ready,
            ::fsm_runtime::__private::Stack::EMPTY,
            __Fighter_InMood::Calm,
        )
    }
}
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td>region <code>Body</code></td><td></td></tr><tr><td>&emsp;<code>Ready</code></td><td><code>on Punch in Calm =&gt; Punching</code><br><code>on Hurt =&gt; push Reeling</code></td></tr><tr><td>&emsp;<code>Punching</code></td><td><code>lock 6</code><br><code>defer Punch for 4</code><br><code>after 12 =&gt; Ready</code></td></tr><tr><td>&emsp;overlay <code>Reeling</code></td><td><code>after 20 =&gt; pop</code></td></tr><tr><td>region <code>Mood</code></td><td></td></tr><tr><td>&emsp;<code>Calm</code></td><td><code>on Hurt =&gt; Angry</code></td></tr><tr><td>&emsp;<code>Angry</code></td><td><code>after 300 =&gt; Calm</code></td></tr></table>
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fighter {
    __in_body: __Fighter_InBody,
    __over_body: ::fsm_runtime::__private::Stack<__Fighter_OverBody, 0>,
    __in_mood: __Fighter_InMood,
    __kept: ::fsm_runtime::__private::Kept<(), u32, u8, 1, 1, 0>,
}
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code)]
enum __Fighter_InBody {
    Ready,
    Punching { punching_lock: u32, punching_after: u32 },
}
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code)]
enum __Fighter_OverBody {
    Reeling { reeling_after: u32 },
}
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code)]
enum __Fighter_InMood {
    Calm,
    Angry { angry_after: u32 },
}
#[derive(::core::clone::Clone, ::core::marker::Copy)]
enum __Fighter_Rule {
    ReadyRule1,
    ReadyRule2,
    CalmRule1,
}
/// Every state and region of `Fighter`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The name, as written.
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
impl ::core::convert::From<FighterBodyState> for FighterStateId {
    fn from(state: FighterBodyState) -> Self {
        [Self::Ready, Self::Punching, Self::Reeling][state as usize]
    }
}
impl ::core::convert::From<FighterMoodState> for FighterStateId {
    fn from(state: FighterMoodState) -> Self {
        [Self::Calm, Self::Angry][state as usize]
    }
}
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
        mut see: impl ::core::ops::FnMut(
            ::fsm_runtime::__private::Sighting<FighterStateId>,
        ),
    ) {
        let paused = false;
        {
            let paused = paused || self.__over_body.top.is_some();
            match &self.__in_body {
                __Fighter_InBody::Punching { punching_lock, punching_after } => {
                    see(
                        ::fsm_runtime::__private::Sighting::lock(
                            ::fsm_runtime::__private::Count::reading(*punching_lock),
                            paused,
                        ),
                    );
                    see(
                        ::fsm_runtime::__private::Sighting::timer(
                            FighterStateId::Punching,
                            0,
                            ::fsm_runtime::__private::Count::reading(*punching_after),
                            paused,
                        ),
                    );
                }
                _ => {}
            }
        }
        for (body_overlay, paused) in self.__over_body.bottom_up(paused) {
            match body_overlay {
                __Fighter_OverBody::Reeling { reeling_after } => {
                    see(
                        ::fsm_runtime::__private::Sighting::timer(
                            FighterStateId::Reeling,
                            1,
                            ::fsm_runtime::__private::Count::reading(*reeling_after),
                            paused,
                        ),
                    );
                }
            }
        }
        match &self.__in_mood {
            __Fighter_InMood::Angry { angry_after } => {
                see(
                    ::fsm_runtime::__private::Sighting::timer(
                        FighterStateId::Angry,
                        2,
                        ::fsm_runtime::__private::Count::reading(*angry_after),
                        paused,
                    ),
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
