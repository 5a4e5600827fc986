//! One build reports each independent mistake. The generated items still exist, so their uses add nothing.

use core::time::Duration;

use fsm_runtime::{Outcome, state_machine};

pub struct World {
    power: f32,
}

state_machine! {
    #[derive(Debug, Clone)]
    pub machine Hero {
        context world: World;
        #[derive(Debug, Clone)]
        input { Jump, Land, Hit(u32) }

        state Standing {
            on Jump -> Jumping(speed: world.power);
            on Hit(damage) if damage > => Dead;
            on Lnad => Standing;
        }
        stat Jumping(speed: f32) {
            enter;
            on Land => Standng;
            on Jump => Jumping
            after 1s => Standing;
        }
        final Dead;
        assert reachable Dead;
    }
}

impl HeroHooks for World {
    fn enter_jumping(&mut self, jumping: &mut HeroJumping) {
        self.power = jumping.speed;
    }
}

fn main() {
    let world = &mut World { power: 1.0 };
    let mut hero = Hero::start(world).clone();
    let _: Outcome = hero.handle(HeroInput::Hit(1), world);
    let _: Outcome = hero.update(Duration::ZERO, world);
    let _: Option<f32> = hero.as_jumping().map(|jumping| jumping.speed);
    let _: bool = hero.can(&HeroInput::Land, world) && hero.is(HeroStateId::Dead);
    match hero.state() {
        HeroState::Standing | HeroState::Jumping | HeroState::Dead => println!("{}", Hero::CHART.mermaid()),
    }
}
