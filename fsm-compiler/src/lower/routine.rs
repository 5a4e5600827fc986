//! What a state does when it is entered, exited, updated, paused or resumed.

use crate::model::{Amount, CodeId, HookKind, Model, ROOT, Raise, Response, RuleId, StateId, Time};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    Enter,
    Exit,
    Update,
    Pause,
    Resume,
}

impl Moment {
    pub const ALL: [Self; 5] = [Self::Enter, Self::Exit, Self::Update, Self::Pause, Self::Resume];

    pub fn hook(self) -> HookKind {
        match self {
            Self::Enter => HookKind::Enter,
            Self::Exit => HookKind::Exit,
            Self::Update => HookKind::Update,
            Self::Pause => HookKind::Pause,
            Self::Resume => HookKind::Resume,
        }
    }

    /// States run their routines in written order: outermost, first region and bottom of the stack
    /// first. At these moments they go the other way.
    pub fn runs_backwards(self) -> bool {
        matches!(self, Self::Exit | Self::Pause)
    }

    /// Takes things in written order, and gives them in this moment's.
    pub fn arrange<T>(self, mut things: Vec<T>) -> Vec<T> {
        if self.runs_backwards() {
            things.reverse();
        }
        things
    }
}

/// An amount of time that a machine stores. All but a cooldown exist only while their state does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clock {
    Lock(StateId),
    Timer(RuleId),
    /// How long the state has been active. It counts up, and all others down.
    Age(StateId),
    Cooldown(StateId),
}

/// One line of a routine.
pub enum Duty {
    /// Makes the state's data, field by field, from the rule's values or else the defaults.
    Fill,
    /// Notes what is active inside the state, at the bottom of any stack, for its history.
    Remember,
    /// Lets the input that this `defer` keeps be offered just once more.
    Release(RuleId),
    /// Tells `trace`, the recorder and `fsm-bevy`.
    Report,
    /// Runs the hook at this place among the state's.
    Hook(usize),
    Raise(Raise),
    /// Sets a clock to its full time.
    Arm(Clock),
    /// Moves a clock on. A cooldown may [stand still](Model::pausing_cooldown).
    Advance(Clock),
    /// Sets the state's cooldown to its full time, or to zero.
    StartCooldown,
    EndCooldown,
}

pub(super) type Routines = [Vec<Duty>; Moment::ALL.len()];

pub(super) fn routines(model: &Model, state: StateId, is_traced: bool) -> Routines {
    let (this, clocks) = (&model[state], model.clocks(state));
    Moment::ALL.map(|moment| {
        let mut duties = Vec::new();
        match moment {
            Moment::Enter => {
                duties.extend(this.has_data().then_some(Duty::Fill));
                duties.extend(this.cooldown.as_ref().map(|_| Duty::EndCooldown));
            }
            Moment::Exit => {
                duties.extend(this.memory.map(|_| Duty::Remember));
                let lasts_until_exit = |rule: &RuleId| matches!(model[*rule].response, Response::Defer(None));
                duties.extend(this.rules.filter(lasts_until_exit).map(Duty::Release));
            }
            Moment::Update => {
                duties.extend(clocks.iter().copied().map(Duty::Advance));
                if state == ROOT {
                    duties.extend(model.cooling().map(Clock::Cooldown).map(Duty::Advance));
                }
            }
            Moment::Pause | Moment::Resume => {}
        }
        if (is_traced || model.options.bevy.is_some()) && state != ROOT && moment != Moment::Update {
            duties.push(Duty::Report);
        }
        // A part's hook runs inside its user's.
        for nth in moment.arrange(this.hooks_of(moment.hook()).collect()) {
            let hook = &this.hooks[nth];
            duties.extend((hook.is_bare || hook.body.is_some()).then_some(Duty::Hook(nth)));
            duties.extend(hook.raises.iter().cloned().map(Duty::Raise));
        }
        if moment == Moment::Enter {
            duties.extend(clocks.iter().copied().map(Duty::Arm));
        } else if moment == Moment::Exit {
            duties.extend(this.cooldown.as_ref().map(|_| Duty::StartCooldown));
        }
        duties
    })
}

impl Model {
    /// A state's own lock, its timers and its age.
    pub fn clocks(&self, state: StateId) -> Vec<Clock> {
        let mut clocks = Vec::from_iter(self[state].lock.as_ref().map(|_| Clock::Lock(state)));
        clocks.extend(self[state].rules.filter(|rule| self[*rule].time().is_some()).map(Clock::Timer));
        clocks.extend(self[state].is_timed.then_some(Clock::Age(state)));
        clocks
    }

    /// All code that may run when a state is entered, its `initial` included.
    pub fn entry_code(&self, state: StateId) -> Vec<CodeId> {
        let this = &self[state];
        let mut code = Vec::from_iter(this.fields.filter_map(|field| self[field].default));
        for hook in this.hooks_of(HookKind::Enter).map(|nth| &this.hooks[nth]) {
            code.extend(hook.body.into_iter().chain(hook.raises.iter().map(|raise| raise.code)));
        }
        let times = self.clocks(state).into_iter().filter_map(|clock| self.clock(clock).1);
        code.extend(times.filter_map(|time| if let Amount::Computed(code) = time.amount { Some(code) } else { None }));
        code.extend(this.initial.iter().flat_map(|initial| initial.code()));
        code
    }

    /// The states that have a history.
    pub fn remembering(&self) -> impl Iterator<Item = StateId> + Clone {
        self.ids().filter(|state| self[*state].memory.is_some())
    }

    /// A clock's state, and its full time.
    pub fn clock(&self, clock: Clock) -> (StateId, Option<&Time>) {
        match clock {
            Clock::Lock(state) => (state, self[state].lock.as_ref()),
            Clock::Timer(rule) => (self[rule].source, self[rule].time()),
            Clock::Age(state) => (state, None),
            Clock::Cooldown(state) => (state, self[state].cooldown.as_ref()),
        }
    }
}
