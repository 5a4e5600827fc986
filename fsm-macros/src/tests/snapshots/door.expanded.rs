/// The innermost states of `Door`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
#[allow(dead_code, unused_variables, unused_mut, clippy::ptr_arg)]
#[allow(unreachable_code, unreachable_patterns, irrefutable_let_patterns)]
impl Door {
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(
        &mut self,
        input: DoorInput,
        room: &mut Room,
    ) -> ::fsm_runtime::Outcome {
        let mut outcome = ::fsm_runtime::Outcome::Ignored;
        match self.state {
            DoorState::Closed => {
                match input {
                    DoorInput::Push => {
                        Self::on_enter_open(room);
                        self.state = DoorState::Open;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    DoorInput::Turn if room.has_key => {
                        self.state = DoorState::Locked;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    DoorInput::Turn => outcome = ::fsm_runtime::Outcome::Blocked,
                    _ => {}
                }
            }
            DoorState::Open => {
                match input {
                    DoorInput::Push => {
                        self.state = DoorState::Closed;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            DoorState::Locked => {
                match input {
                    DoorInput::Turn => {
                        self.state = DoorState::Closed;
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
        Self { state: DoorState::Closed }
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self, room: &mut Room) {}
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self, room: &mut Room) {
        *self = Self::start(room);
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &DoorInput, room: &Room) -> bool {
        match (self.state, input) {
            (DoorState::Closed, DoorInput::Push) => true,
            (DoorState::Closed, DoorInput::Turn) if room.has_key => true,
            (DoorState::Open, DoorInput::Push) => true,
            (DoorState::Locked, DoorInput::Turn) => true,
            _ => false,
        }
    }
    /// The innermost active state of `Door`.
    pub fn state(&self) -> DoorState {
        self.state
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
    #[inline(always)]
    fn on_enter_open(room: &mut Room) {
        room.lit = true;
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
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td><code>Closed</code></td><td><code>on Push =&gt; Open</code><br><code>on Turn if room.has_key =&gt; Locked</code></td></tr><tr><td><code>Open</code></td><td><code>on Push =&gt; Closed</code></td></tr><tr><td><code>Locked</code></td><td><code>on Turn =&gt; Closed</code></td></tr></table>
pub struct Door {
    state: DoorState,
}
/// Every state and region of `Door`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(dead_code, missing_docs)]
pub enum DoorStateId {
    Closed,
    Open,
    Locked,
}
impl DoorStateId {
    /// Every state and region, in written order.
    pub const ALL: &'static [Self] = &[Self::Closed, Self::Open, Self::Locked];
    /// The name, as written.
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
impl ::core::convert::From<DoorState> for DoorStateId {
    fn from(state: DoorState) -> Self {
        Self::ALL[state as usize]
    }
}
impl ::fsm_runtime::Machine for Door {
    type Input = DoorInput;
    type StateId = DoorStateId;
    type Time = ::core::time::Duration;
    const CHART: &'static ::fsm_runtime::Chart = Self::CHART;
    const IS: fn(&Self, DoorStateId) -> bool = Self::is;
    const GROUP: fn(&Self) -> usize = |machine| machine.state() as usize;
}
impl ::fsm_runtime::Drive<Room> for Door {
    const HANDLE: ::fsm_runtime::__private::Handle<Self, Room> = Self::handle;
    const UPDATE: ::fsm_runtime::__private::Update<Self, Room> = Self::update;
    const CAN: fn(&Self, &DoorInput, &Room) -> bool = Self::can;
    const STOP: fn(Self, &mut Room) = Self::stop;
    const RESTART: fn(&mut Self, &mut Room) = Self::restart;
}
impl ::fsm_runtime::Start<Room> for Door {
    const START: fn(&mut Room) -> Self = Self::start;
}
