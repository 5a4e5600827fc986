//! rustc's own errors point at the user's expression, once each.

use fsm_runtime::state_machine;

pub struct World {
    health: u32,
}

state_machine! {
    pub machine Hero {
        context world: World;
        inputs { Jump, Hit(u32) }
        state Idle {
            on Jump if world.health => Run(speed: 1.0);
            on Hit(0) => Run(speed: true);
            on Hit(_) do { world.health = "none"; }
        }
        state Run(speed: f32, far: bool = 0) {
            after world.health => Idle raise Hit(false);
        }
    }
}

state_machine! {
    #[fsm(typestate)]
    pub machine Door {
        inputs { Open, Close }
        state Shut { on Open => Ajar; }
        state Ajar { on Close => Shut; }
    }
}

fn main() {
    if let Some(shut) = Door::start().in_shut() {
        shut.open().open();
    }
}
