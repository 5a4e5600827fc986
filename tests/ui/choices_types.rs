//! What rustc finds in branches and queries. Each error points at the user's own code.

use fsm_runtime::state_machine;

pub struct World {
    count: u32,
    name: Option<String>,
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Types {
        context world: World;
        inputs { Go(u8) }
        state A {
            on Go(0) => best { world.count => B };
            on Go(1) => random(world.count) { 1 => B };
            on Go(2) => match world.count { "one" => A, _ => stay };
            on Go(3) if self.time_in(A) > 3 => B;
        }
        state B { cooldown world.count; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Uncovered {
        context world: World;
        inputs { Go }
        initial match world.name { None => A };
        state A { on Go => match world.count { 0 => A }; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Borrows {
        context world: World;
        inputs { Go }
        state A {
            exit { world.name = None }
            on Go => match &world.name { Some(name) => B(length: name.len()), None => stay };
        }
        state B(length: usize);
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine GuardBorrows {
        context world: World;
        inputs { Go }
        state A {
            exit { world.name = None }
            on Go if let Some(name) = &world.name => B(length: name.len());
        }
        state B(length: usize);
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine ReadsOnly(lives: u8 = 3) {
        context world: World;
        inputs { Go }
        state A(n: u8 = { reads_only.lives -= 1; 0 }) {
            on Go => best { { world.count += 1; 1.0 } => A };
        }
    }
}

fn main() {}
