/// The innermost states of `Door`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum DoorState {
    Closed,
    Open,
    Locked,
}
/// The inputs of `Door`.
#[allow(dead_code, missing_docs)]
pub enum DoorInput {
    Push,
    Turn,
}
#[allow(clippy::ptr_arg)]
#[allow(unreachable_code)]
#[allow(dead_code)]
impl Door {
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(
        &mut self,
        input: DoorInput,
        room: &mut Room,
    ) -> ::fsm_runtime::Outcome {
        let mut outcome = ::fsm_runtime::Outcome::Ignored;
        match self.__state {
            DoorState::Closed => {
                match input {
                    DoorInput::Push => {
                        Self::__on_enter_open(room);
                        self.__state = DoorState::Open;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    DoorInput::Turn if room.has_key => {
                        self.__state = DoorState::Locked;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    DoorInput::Turn => outcome = ::fsm_runtime::Outcome::Blocked,
                    _ => {}
                }
            }
            DoorState::Open => {
                match input {
                    DoorInput::Push => {
                        self.__state = DoorState::Closed;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            DoorState::Locked => {
                match input {
                    DoorInput::Turn => {
                        self.__state = DoorState::Closed;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
        }
        outcome
    }
    /// Moves time on by `dt`.
    pub fn update(
        &mut self,
        dt: ::core::time::Duration,
        room: &mut Room,
    ) -> ::fsm_runtime::Outcome {
        ::fsm_runtime::Outcome::Ignored
    }
    /// Enters the first states, and settles.
    pub fn start(room: &mut Room) -> Self {
        Self { __state: DoorState::Closed }
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self, room: &mut Room) {}
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self, room: &mut Room) {
        *self = Self::start(room);
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &DoorInput, room: &Room) -> bool {
        match self.__state {
            DoorState::Closed => {
                match input {
                    DoorInput::Push => return true,
                    DoorInput::Turn if room.has_key => return true,
                    _ => {}
                }
            }
            DoorState::Open => {
                match input {
                    DoorInput::Push => return true,
                    _ => {}
                }
            }
            DoorState::Locked => {
                match input {
                    DoorInput::Turn => return true,
                    _ => {}
                }
            }
        }
        false
    }
    /// The innermost active state of `Door`.
    pub fn state(&self) -> DoorState {
        self.__state
    }
    /// Whether a state is active. A paused one is not.
    pub fn is(&self, state: impl ::core::convert::Into<DoorStateId>) -> bool {
        state.into() == DoorStateId::from(self.state())
    }
    /// The active states and regions, in written order.
    pub fn active(
        &self,
    ) -> impl ::core::iter::Iterator<Item = DoorStateId> + ::core::clone::Clone {
        ::fsm_runtime::Machine::active(self)
    }
    /// Whether the machine is done, so that inputs and updates do nothing.
    pub fn is_finished(&self) -> bool {
        false
    }
    /// The time to the next timer of an active or paused state; zero if one is waiting.
    pub fn time_left(
        &self,
        state: impl ::core::convert::Into<DoorStateId>,
    ) -> ::core::option::Option<::core::time::Duration> {
        ::fsm_runtime::Machine::time_left(self, state.into())
    }
    /// The states and rules as data, for diagrams and tools.
    pub const CHART: &'static ::fsm_runtime::Chart = {
        use ::fsm_runtime::chart::*;
        let states = &State::plain(["Closed", "Open", "Locked"]);
        let rules = &[
            Rule::go(6, 0, "on Push", 1),
            Rule::go(7, 0, "on Turn", 2).when("room.has_key"),
            Rule::go(11, 1, "on Push", 0),
            Rule::go(13, 2, "on Turn", 0),
        ];
        &Chart::new("Door", states, rules)
    };
}
#[allow(clippy::ptr_arg)]
impl Door {
    #[inline(always)]
    fn __on_enter_open(room: &mut Room) {
        room.lit = true;
    }
}
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td><code>Closed</code></td><td><code>on Push =&gt; Open</code><br><code>on Turn if room.has_key =&gt; Locked</code></td></tr><tr><td><code>Open</code></td><td><code>on Push =&gt; Closed</code></td></tr><tr><td><code>Locked</code></td><td><code>on Turn =&gt; Closed</code></td></tr></table>
pub struct Door {
    __state: DoorState,
}
/// Every state and region of `Door`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum DoorStateId {
    Closed,
    Open,
    Locked,
}
::fsm_runtime::__private::state_enum!(DoorStateId, DoorStateId);
impl DoorStateId {
    /// Every state and region, in written order.
    pub const ALL: &'static [Self] = &[Self::Closed, Self::Open, Self::Locked];
    /// The variant's name.
    pub const fn name(self) -> &'static str {
        <Self as ::fsm_runtime::StateId>::NAMES[self as usize]
    }
}
impl ::fsm_runtime::StateId for DoorStateId {
    const ALL: &'static [Self] = Self::ALL;
    const NAMES: &'static [&'static str] = &["Closed", "Open", "Locked"];
}
impl ::core::fmt::Display for DoorStateId {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.pad(self.name())
    }
}
impl ::core::str::FromStr for DoorStateId {
    type Err = ::fsm_runtime::UnknownState;
    fn from_str(name: &str) -> ::fsm_runtime::__private::Parsed<Self> {
        ::fsm_runtime::__private::parse(name)
    }
}
::fsm_runtime::__private::state_enum!(DoorState, DoorStateId);
impl ::core::convert::From<DoorState> for DoorStateId {
    #[inline]
    fn from(state: DoorState) -> Self {
        Self::ALL[state as usize]
    }
}
impl ::fsm_runtime::Machine for Door {
    type Input = DoorInput;
    type StateId = DoorStateId;
    type Time = ::core::time::Duration;
    const CHART: &'static ::fsm_runtime::Chart = Self::CHART;
    #[inline]
    fn is(&self, state: DoorStateId) -> bool {
        Self::is(self, state)
    }
    #[inline]
    fn __group(&self) -> usize {
        self.state() as usize
    }
}
impl ::fsm_runtime::Drive<Room> for Door {
    #[inline]
    fn handle(
        &mut self,
        input: DoorInput,
        context: &mut Room,
    ) -> ::fsm_runtime::Outcome {
        Self::handle(self, input, context)
    }
    #[inline]
    fn update(
        &mut self,
        dt: ::core::time::Duration,
        context: &mut Room,
    ) -> ::fsm_runtime::Outcome {
        Self::update(self, dt, context)
    }
    #[inline]
    fn can(&self, input: &DoorInput, context: &Room) -> bool {
        Self::can(self, input, context)
    }
    #[inline]
    fn stop(self, context: &mut Room) {
        Self::stop(self, context);
    }
    #[inline]
    fn restart(&mut self, context: &mut Room) {
        Self::restart(self, context);
    }
}
impl ::fsm_runtime::Start<Room> for Door {
    #[inline]
    fn start(context: &mut Room) -> Self {
        Self::start(context)
    }
}
