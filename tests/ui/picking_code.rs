use fsm_runtime::state_machine;

state_machine! {
    machine Endless {
        context mood: u8;
        inputs { Poke }
        state Alive {
            always => match *mood { 0 => Calm, _ => Cross };
            on Poke => Alive;
            state Calm;
            state Cross;
        }
    }
}

state_machine! {
    machine Literal {
        state Charging { on update if self.time_in(Charging) > 200ms => Full; }
        final Full;
    }
}

state_machine! {
    machine Hidden {
        context foe: Option<u8>;
        state Idle { on update if let some!(who) = *foe => Over; }
        final Over;
    }
}

fn main() {}
