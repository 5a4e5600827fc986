/// The innermost states of `Player`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum PlayerState {
    Stopped,
    Playing,
    Paused,
    Open,
}
/// The inputs of `Player`.
#[allow(dead_code, missing_docs)]
pub enum PlayerInput {
    Eject,
    Play,
    Pause,
    Stop,
}
#[allow(unreachable_code)]
#[allow(dead_code)]
impl Player {
    const fn __apply_transition(
        &mut self,
        input: &PlayerInput,
    ) -> ::fsm_runtime::Outcome {
        match self.__state {
            PlayerState::Stopped => {
                match input {
                    PlayerInput::Play => {
                        self.__state = PlayerState::Playing;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    PlayerInput::Eject => {
                        self.__state = PlayerState::Open;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            PlayerState::Playing => {
                match input {
                    PlayerInput::Pause => {
                        self.__state = PlayerState::Paused;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    PlayerInput::Stop => {
                        self.__state = PlayerState::Stopped;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            PlayerState::Paused => {
                match input {
                    PlayerInput::Play => {
                        self.__state = PlayerState::Playing;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    PlayerInput::Stop => {
                        self.__state = PlayerState::Stopped;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
            PlayerState::Open => {
                match input {
                    PlayerInput::Eject => {
                        self.__state = PlayerState::Stopped;
                        return ::fsm_runtime::Outcome::Changed;
                    }
                    _ => {}
                }
            }
        }
        ::fsm_runtime::Outcome::Ignored
    }
    /// Takes an input, and settles.
    #[inline]
    pub fn handle(&mut self, input: PlayerInput) -> ::fsm_runtime::Outcome {
        let row = match input {
            PlayerInput::Eject => 0,
            PlayerInput::Play => 1,
            PlayerInput::Pause => 2,
            PlayerInput::Stop => 3,
            _ => return self.__apply_transition(&input),
        };
        let outcome;
        (self.__state, outcome) = Self::__TRANSITION_TABLE[row][self.__state as usize];
        outcome
    }
    const __TRANSITION_TABLE: &'static [[(PlayerState, ::fsm_runtime::Outcome); 4]; 4] = &[
        Self::__transition_row(PlayerInput::Eject),
        Self::__transition_row(PlayerInput::Play),
        Self::__transition_row(PlayerInput::Pause),
        Self::__transition_row(PlayerInput::Stop),
    ];
    const fn __transition_row(
        input: PlayerInput,
    ) -> [(PlayerState, ::fsm_runtime::Outcome); 4] {
        let row = [
            Self::__transition_cell(PlayerState::Stopped, &input),
            Self::__transition_cell(PlayerState::Playing, &input),
            Self::__transition_cell(PlayerState::Paused, &input),
            Self::__transition_cell(PlayerState::Open, &input),
        ];
        let _ = ::core::mem::ManuallyDrop::new(input);
        row
    }
    const fn __transition_cell(
        state: PlayerState,
        input: &PlayerInput,
    ) -> (PlayerState, ::fsm_runtime::Outcome) {
        let mut machine = Self { __state: state };
        let (outcome, next) = (machine.__apply_transition(input), machine.__state);
        let _ = ::core::mem::ManuallyDrop::new(machine);
        (next, outcome)
    }
    /// Moves time on by `dt`.
    pub fn update(&mut self, dt: ::core::time::Duration) -> ::fsm_runtime::Outcome {
        ::fsm_runtime::Outcome::Ignored
    }
    /// Enters the first states, and settles.
    pub fn start() -> Self {
        Self {
            __state: PlayerState::Stopped,
        }
    }
    /// Runs the exit hook of every active and paused state. Dropping a machine runs none.
    pub fn stop(mut self) {}
    /// Stops and starts in place. Only the machine's own data is kept.
    pub fn restart(&mut self) {
        *self = Self::start();
    }
    /// Whether a rule would fire for this input. An `ignore` or a `defer` does not count.
    pub fn can(&self, input: &PlayerInput) -> bool {
        match self.__state {
            PlayerState::Stopped => {
                match input {
                    PlayerInput::Play | PlayerInput::Eject => return true,
                    _ => {}
                }
            }
            PlayerState::Playing => {
                match input {
                    PlayerInput::Pause | PlayerInput::Stop => return true,
                    _ => {}
                }
            }
            PlayerState::Paused => {
                match input {
                    PlayerInput::Play | PlayerInput::Stop => return true,
                    _ => {}
                }
            }
            PlayerState::Open => {
                match input {
                    PlayerInput::Eject => return true,
                    _ => {}
                }
            }
        }
        false
    }
    /// The innermost active state of `Player`.
    pub fn state(&self) -> PlayerState {
        self.__state
    }
    /// Whether a state is active. A paused one is not.
    pub fn is(&self, state: impl ::core::convert::Into<PlayerStateId>) -> bool {
        state.into() == PlayerStateId::from(self.state())
    }
    /// The active states and regions, in written order.
    pub fn active(
        &self,
    ) -> impl ::core::iter::Iterator<Item = PlayerStateId> + ::core::clone::Clone {
        ::fsm_runtime::Machine::active(self)
    }
    /// Whether the machine is done, so that inputs and updates do nothing.
    pub fn is_finished(&self) -> bool {
        false
    }
    /// The time to the next timer of an active or paused state; zero if one is waiting.
    pub fn time_left(
        &self,
        state: impl ::core::convert::Into<PlayerStateId>,
    ) -> ::core::option::Option<::core::time::Duration> {
        ::fsm_runtime::Machine::time_left(self, state.into())
    }
    /// The states and rules as data, for diagrams and tools.
    pub const CHART: &'static ::fsm_runtime::Chart = {
        use ::fsm_runtime::chart::*;
        let states = &State::plain(["Stopped", "Playing", "Paused", "Open"]);
        let rules = &[
            Rule::go(4, 0, "on Play", 1),
            Rule::go(4, 0, "on Eject", 3),
            Rule::go(5, 1, "on Pause", 2),
            Rule::go(5, 1, "on Stop", 0),
            Rule::go(6, 2, "on Play", 1),
            Rule::go(6, 2, "on Stop", 0),
            Rule::go(7, 3, "on Eject", 0),
        ];
        &Chart::new("Player", states, rules)
    };
}
/// A state machine.
/// <table><tr><th>State</th><th>Rules</th></tr><tr><td><code>Stopped</code></td><td><code>on Play =&gt; Playing</code><br><code>on Eject =&gt; Open</code></td></tr><tr><td><code>Playing</code></td><td><code>on Pause =&gt; Paused</code><br><code>on Stop =&gt; Stopped</code></td></tr><tr><td><code>Paused</code></td><td><code>on Play =&gt; Playing</code><br><code>on Stop =&gt; Stopped</code></td></tr><tr><td><code>Open</code></td><td><code>on Eject =&gt; Stopped</code></td></tr></table>
pub struct Player {
    __state: PlayerState,
}
/// Every state and region of `Player`.
#[derive(PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum PlayerStateId {
    Stopped,
    Playing,
    Paused,
    Open,
}
::fsm_runtime::__private::state_enum!(PlayerStateId, PlayerStateId);
impl PlayerStateId {
    /// Every state and region, in written order.
    pub const ALL: &'static [Self] = &[
        Self::Stopped,
        Self::Playing,
        Self::Paused,
        Self::Open,
    ];
    /// The variant's name.
    pub const fn name(self) -> &'static str {
        <Self as ::fsm_runtime::StateId>::NAMES[self as usize]
    }
}
impl ::fsm_runtime::StateId for PlayerStateId {
    const ALL: &'static [Self] = Self::ALL;
    const NAMES: &'static [&'static str] = &["Stopped", "Playing", "Paused", "Open"];
}
impl ::core::fmt::Display for PlayerStateId {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.pad(self.name())
    }
}
impl ::core::str::FromStr for PlayerStateId {
    type Err = ::fsm_runtime::UnknownState;
    fn from_str(name: &str) -> ::fsm_runtime::__private::Parsed<Self> {
        ::fsm_runtime::__private::parse(name)
    }
}
::fsm_runtime::__private::state_enum!(PlayerState, PlayerStateId);
impl ::core::convert::From<PlayerState> for PlayerStateId {
    #[inline]
    fn from(state: PlayerState) -> Self {
        Self::ALL[state as usize]
    }
}
impl ::fsm_runtime::Machine for Player {
    type Input = PlayerInput;
    type StateId = PlayerStateId;
    type Time = ::core::time::Duration;
    const CHART: &'static ::fsm_runtime::Chart = Self::CHART;
    #[inline]
    fn is(&self, state: PlayerStateId) -> bool {
        Self::is(self, state)
    }
    #[inline]
    fn __group(&self) -> usize {
        self.state() as usize
    }
}
impl ::fsm_runtime::Drive<()> for Player {
    #[inline]
    fn handle(&mut self, input: PlayerInput, _: &mut ()) -> ::fsm_runtime::Outcome {
        Self::handle(self, input)
    }
    #[inline]
    fn update(
        &mut self,
        dt: ::core::time::Duration,
        _: &mut (),
    ) -> ::fsm_runtime::Outcome {
        Self::update(self, dt)
    }
    #[inline]
    fn can(&self, input: &PlayerInput, _: &()) -> bool {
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
impl ::fsm_runtime::Start<()> for Player {
    #[inline]
    fn start(_: &mut ()) -> Self {
        Self::start()
    }
}
