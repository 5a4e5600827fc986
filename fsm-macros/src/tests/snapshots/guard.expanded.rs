/// The innermost states of `Guard`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum GuardState {
    Patrol,
    Chase,
    Stunned,
}
/// The inputs of `Guard`.
#[allow(dead_code, missing_docs)]
pub enum GuardInput {
    See(Position),
    Lose,
    Hit,
}
#[allow(clippy::ptr_arg)]
#[allow(unreachable_code)]
#[allow(dead_code)]
impl Guard {
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(
        &mut self,
        input: GuardInput,
        world: &mut World<'_>,
    ) -> ::fsm_runtime::Outcome {
        match &self.__state {
            __Guard_Active::Patrol => {
                match input {
                    GuardInput::See(at) => {
                        let new_at: Position = at;
                        let chase = GuardChase { at: new_at };
                        self.__state = __Guard_Active::Chase { chase };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    GuardInput::Hit => {
                        self.__history.of_awake = ::fsm_runtime::__private::Memory::EMPTY;
                        self.__history.of_awake.add(GuardStateId::Patrol);
                        Self::__on_exit_awake(world);
                        self.__state = __Guard_Active::Stunned {
                            stunned_after: ::fsm_runtime::__private::Nanos(2_000_000_000),
                        };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            __Guard_Active::Chase { .. } => {
                match input {
                    GuardInput::Lose => {
                        self.__state = __Guard_Active::Patrol;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    GuardInput::Hit => {
                        self.__history.of_awake = ::fsm_runtime::__private::Memory::EMPTY;
                        self.__history.of_awake.add(GuardStateId::Chase);
                        Self::__on_exit_awake(world);
                        self.__state = __Guard_Active::Stunned {
                            stunned_after: ::fsm_runtime::__private::Nanos(2_000_000_000),
                        };
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        ::fsm_runtime::Outcome::Ignored
    }
    /// Moves time on by `dt`.
    #[inline]
    pub fn update(
        &mut self,
        dt: ::core::time::Duration,
        world: &mut World<'_>,
    ) -> ::fsm_runtime::Outcome {
        match &mut self.__state {
            __Guard_Active::Chase { chase } => {
                GuardHooks::update_chase(world, chase, dt);
            }
            __Guard_Active::Stunned { stunned_after } => {
                let dt_nanos = ::fsm_runtime::__private::nanos(dt);
                if stunned_after.is_due_within(dt_nanos) {
                    return ::fsm_runtime::__private::update_in_slices(self, dt, world);
                }
                stunned_after.advance(dt_nanos);
            }
            _ => {}
        }
        ::fsm_runtime::Outcome::Ignored
    }
    /// Enters the first states, and settles.
    pub fn start(world: &mut World<'_>) -> Self {
        Self {
            __state: __Guard_Active::Patrol,
            __history: __Guard_History {
                of_awake: ::fsm_runtime::__private::Memory::EMPTY,
            },
        }
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self, world: &mut World<'_>) {
        Self::__exit_inside_guard(&mut self.__state, &mut self.__history, world);
    }
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self, world: &mut World<'_>) {
        Self::__exit_inside_guard(&mut self.__state, &mut self.__history, world);
        *self = Self::start(world);
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &GuardInput, world: &World<'_>) -> bool {
        match &self.__state {
            __Guard_Active::Patrol => {
                match input {
                    GuardInput::See(at) => return true,
                    GuardInput::Hit => return true,
                    _ => {}
                }
            }
            __Guard_Active::Chase { .. } => {
                match input {
                    GuardInput::Lose | GuardInput::Hit => return true,
                    _ => {}
                }
            }
            _ => {}
        }
        false
    }
    /// The innermost active state of `Guard`.
    pub fn state(&self) -> GuardState {
        match &self.__state {
            __Guard_Active::Patrol => GuardState::Patrol,
            __Guard_Active::Chase { .. } => GuardState::Chase,
            __Guard_Active::Stunned { .. } => GuardState::Stunned,
        }
    }
    /// Whether a state is active. A paused one is not.
    #[inline]
    pub fn is(&self, state: impl ::core::convert::Into<GuardStateId>) -> bool {
        match state.into() {
            GuardStateId::Awake => {
                ::core::matches!(
                    self.__state, __Guard_Active::Patrol | __Guard_Active::Chase { .. }
                )
            }
            GuardStateId::Patrol => {
                ::core::matches!(self.__state, __Guard_Active::Patrol)
            }
            GuardStateId::Chase => {
                ::core::matches!(self.__state, __Guard_Active::Chase { .. })
            }
            GuardStateId::Stunned => {
                ::core::matches!(self.__state, __Guard_Active::Stunned { .. })
            }
        }
    }
    /// The active states and regions, in written order.
    pub fn active(
        &self,
    ) -> impl ::core::iter::Iterator<Item = GuardStateId> + ::core::clone::Clone {
        ::fsm_runtime::Machine::active(self)
    }
    /// Whether the machine is done, so that inputs and updates do nothing.
    pub fn is_finished(&self) -> bool {
        false
    }
    /// The time to the next timer of an active or paused state; zero if one is waiting.
    pub fn time_left(
        &self,
        state: impl ::core::convert::Into<GuardStateId>,
    ) -> ::core::option::Option<::core::time::Duration> {
        ::fsm_runtime::Machine::time_left(self, state.into())
    }
    /// The data of `Chase` if it is active, or else if it is paused.
    pub fn as_chase(&self) -> ::core::option::Option<&GuardChase> {
        match &self.__state {
            __Guard_Active::Chase { chase } => ::core::option::Option::Some(chase),
            _ => ::core::option::Option::None,
        }
    }
    /// The data of `Chase` if it is active, or else if it is paused.
    pub fn as_chase_mut(&mut self) -> ::core::option::Option<&mut GuardChase> {
        match &mut self.__state {
            __Guard_Active::Chase { chase } => ::core::option::Option::Some(chase),
            _ => ::core::option::Option::None,
        }
    }
    /// The states and rules as data, for diagrams and tools.
    pub const CHART: &'static ::fsm_runtime::Chart = {
        use ::fsm_runtime::chart::*;
        let states = &[
            State::new("Awake"),
            State::new("Patrol").inside(0),
            State::new("Chase").inside(0),
            State::new("Stunned"),
        ];
        let rules = &[
            Rule::go(8, 0, "on Hit", 3),
            Rule::go(10, 1, "on See(at)", 2),
            Rule::go(13, 2, "on Lose", 1),
            Rule::new(
                    16,
                    3,
                    "after 2s",
                    Effect::Go,
                    &[Target::History(GuardStateId::Awake as u16)],
                )
                .also_entering(&[1, 2]),
        ];
        &Chart::new("Guard", states, rules)
    };
}
#[allow(clippy::ptr_arg)]
impl Guard {
    const __STUNNED_AFTER: usize = 0;
    #[inline(always)]
    fn __on_exit_awake(world: &mut World<'_>) {
        world.drop_torch();
    }
    #[inline]
    fn __exit_inside_guard(
        state: &mut __Guard_Active,
        history: &mut __Guard_History,
        world: &mut World<'_>,
    ) {
        match state {
            __Guard_Active::Patrol => {
                history.of_awake = ::fsm_runtime::__private::Memory::EMPTY;
                history.of_awake.add(GuardStateId::Patrol);
                Self::__on_exit_awake(world);
            }
            __Guard_Active::Chase { .. } => {
                history.of_awake = ::fsm_runtime::__private::Memory::EMPTY;
                history.of_awake.add(GuardStateId::Chase);
                Self::__on_exit_awake(world);
            }
            _ => {}
        }
    }
    #[inline]
    fn __recall_awake(history: &mut __Guard_History) -> __Guard_Active {
        let next_state = match history
            .of_awake
            .find(GuardStateId::Patrol..=GuardStateId::Chase)
        {
            ::core::option::Option::Some(GuardStateId::Chase) => {
                let chase = GuardChase { at: Position::HOME };
                __Guard_Active::Chase { chase }
            }
            _ => __Guard_Active::Patrol,
        };
        next_state
    }
}
#[allow(clippy::ptr_arg)]
#[allow(unreachable_code)]
impl ::fsm_runtime::__private::Steps<World<'_>> for Guard {
    #[inline]
    fn fire_timer(
        &mut self,
        timer: usize,
        world: &mut World<'_>,
        run: &mut ::fsm_runtime::__private::Run<GuardInput>,
    ) -> ::fsm_runtime::Outcome {
        match timer {
            Self::__STUNNED_AFTER => {
                let next_state = if self.__history.of_awake.is_empty() {
                    __Guard_Active::Patrol
                } else {
                    let next_state = Self::__recall_awake(&mut self.__history);
                    next_state
                };
                self.__state = next_state;
                return ::fsm_runtime::Outcome::Changed;
            }
            _ => {}
        }
        ::fsm_runtime::Outcome::Ignored
    }
    #[inline]
    fn advance(&mut self, dt: ::core::time::Duration, world: &mut World<'_>) {
        match &mut self.__state {
            __Guard_Active::Chase { chase } => {
                GuardHooks::update_chase(world, chase, dt);
            }
            __Guard_Active::Stunned { stunned_after } => {
                let dt_nanos = ::fsm_runtime::__private::nanos(dt);
                stunned_after.advance(dt_nanos);
            }
            _ => {}
        }
    }
    type Queue = ();
    type Tried = ();
    type Age = ::fsm_runtime::__private::Nanos<u32>;
    type Ticket = u8;
}
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td><code>Awake</code></td><td><code>on Hit =&gt; Stunned</code></td></tr><tr><td>&emsp;<code>Patrol</code></td><td><code>on See(at) =&gt; Chase</code></td></tr><tr><td>&emsp;<code>Chase</code></td><td><code>on Lose =&gt; Patrol</code></td></tr><tr><td><code>Stunned</code></td><td><code>after 2s =&gt; history Awake</code></td></tr></table>
#[derive(Clone)]
pub struct Guard {
    __state: __Guard_Active,
    __history: __Guard_History,
}
#[derive(Clone)]
#[allow(dead_code)]
#[repr(u8)]
enum __Guard_Active {
    Patrol,
    Chase { chase: GuardChase },
    Stunned { stunned_after: ::fsm_runtime::__private::Nanos<u32> },
}
#[derive(Clone)]
struct __Guard_History {
    of_awake: ::fsm_runtime::__private::Memory<GuardStateId, 1>,
}
/// The data of `Chase`.
#[allow(dead_code, missing_docs)]
#[derive(Debug, Clone)]
pub struct GuardChase {
    pub at: Position,
}
/// The hooks of `Guard` that its context implements.
#[allow(dead_code)]
pub trait GuardHooks {
    /// The `update` hook of `Chase`.
    fn update_chase(&mut self, chase: &mut GuardChase, dt: ::core::time::Duration);
}
/// Every state and region of `Guard`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum GuardStateId {
    Awake,
    Patrol,
    Chase,
    Stunned,
}
::fsm_runtime::__private::state_enum!(GuardStateId, GuardStateId);
impl GuardStateId {
    /// Every state and region, in written order.
    pub const ALL: &'static [Self] = &[
        Self::Awake,
        Self::Patrol,
        Self::Chase,
        Self::Stunned,
    ];
    /// The variant's name.
    pub const fn name(self) -> &'static str {
        <Self as ::fsm_runtime::StateId>::NAMES[self as usize]
    }
}
impl ::fsm_runtime::StateId for GuardStateId {
    const ALL: &'static [Self] = Self::ALL;
    const NAMES: &'static [&'static str] = &["Awake", "Patrol", "Chase", "Stunned"];
}
impl ::core::fmt::Display for GuardStateId {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.pad(self.name())
    }
}
impl ::core::str::FromStr for GuardStateId {
    type Err = ::fsm_runtime::UnknownState;
    fn from_str(name: &str) -> ::fsm_runtime::__private::Parsed<Self> {
        ::fsm_runtime::__private::parse(name)
    }
}
::fsm_runtime::__private::state_enum!(GuardState, GuardStateId);
impl ::core::convert::From<GuardState> for GuardStateId {
    #[inline]
    fn from(state: GuardState) -> Self {
        [Self::Patrol, Self::Chase, Self::Stunned][state as usize]
    }
}
impl ::fsm_runtime::Machine for Guard {
    type Input = GuardInput;
    type StateId = GuardStateId;
    type Time = ::core::time::Duration;
    const CHART: &'static ::fsm_runtime::Chart = Self::CHART;
    #[inline]
    fn is(&self, state: GuardStateId) -> bool {
        Self::is(self, state)
    }
    #[inline]
    fn __group(&self) -> usize {
        self.state() as usize
    }
    #[inline(always)]
    fn visit_clocks(
        &self,
        see: &mut impl ::fsm_runtime::__private::Watch<GuardStateId>,
    ) {
        let paused = false;
        match &self.__state {
            __Guard_Active::Stunned { stunned_after } => {
                see.timer(
                    ::core::option::Option::Some(GuardStateId::Stunned),
                    Self::__STUNNED_AFTER,
                    stunned_after.reading(),
                    paused,
                );
            }
            _ => {}
        }
    }
}
impl ::fsm_runtime::Drive<World<'_>> for Guard {
    #[inline]
    fn handle(
        &mut self,
        input: GuardInput,
        context: &mut World<'_>,
    ) -> ::fsm_runtime::Outcome {
        Self::handle(self, input, context)
    }
    #[inline]
    fn update(
        &mut self,
        dt: ::core::time::Duration,
        context: &mut World<'_>,
    ) -> ::fsm_runtime::Outcome {
        Self::update(self, dt, context)
    }
    #[inline]
    fn can(&self, input: &GuardInput, context: &World<'_>) -> bool {
        Self::can(self, input, context)
    }
    #[inline]
    fn stop(self, context: &mut World<'_>) {
        Self::stop(self, context);
    }
    #[inline]
    fn restart(&mut self, context: &mut World<'_>) {
        Self::restart(self, context);
    }
}
impl ::fsm_runtime::Start<World<'_>> for Guard {
    #[inline]
    fn start(context: &mut World<'_>) -> Self {
        Self::start(context)
    }
}
#[automatically_derived]
impl ::core::fmt::Debug for Guard {
    #[inline]
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        use ::fsm_runtime::__private::debug;
        debug::write(
            self,
            f,
            &|see| {
                let paused = false;
                match &self.__state {
                    __Guard_Active::Chase { chase } => {
                        see.state(
                            GuardStateId::Chase,
                            paused,
                            &[debug::Detail::Field("at", debug::Peek(&chase.at).shown())],
                        );
                    }
                    __Guard_Active::Stunned { stunned_after } => {
                        see.state(
                            GuardStateId::Stunned,
                            paused,
                            &[debug::Detail::Timer("after 2s", stunned_after.reading())],
                        );
                    }
                    _ => {}
                }
                see.history(GuardStateId::Awake, &self.__history.of_awake);
            },
        )
    }
}
