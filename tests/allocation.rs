//! Driving a machine allocates nothing.

use std::hint::black_box;
use std::time::Duration;

use allocation_counter::measure;
use fsm_runtime::{Log, Outcome, batch, state_machine};
use serde::{Deserialize, Serialize};

type Events = Log<HeroStateId, 16>;

state_machine! {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    machine Hero {
        context log: Events;
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        inputs { Jump, Land, Menu, Hit(u8) }
        trace(event) { log.push(event) }

        state Alive {
            force on Hit(damage) if damage > 5 => Down;
            region Body {
                on Menu in !Paused => push Paused;
                state Standing { on Jump => Jumping(height: 3); }
                state Jumping(height: u8 = 1) {
                    lock 20ms;
                    defer Jump for 100ms;
                    every 10ms if jumping.height > 0 do { jumping.height -= 1 }
                    always if jumping.height == 0 => Standing raise Land;
                }
                overlay Paused { on Menu => pop; }
            }
            region Dust { state Clear { on Land => Puff; } state Puff { after 50ms => Clear; } }
        }
        state Down { after 30ms => deep history Alive; }
    }
}

const SCRIPT: [HeroInput; 6] =
    [HeroInput::Jump, HeroInput::Jump, HeroInput::Menu, HeroInput::Menu, HeroInput::Land, HeroInput::Hit(9)];
const FRAME: Duration = Duration::from_millis(16);

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn driving_and_asking_allocate_nothing() {
    let (mut log, mut changes) = (Events::new(), 0);
    let allocations = measure(|| {
        let mut hero = Hero::start(&mut log);
        for input in SCRIPT.into_iter().cycle().take(100) {
            changes += u32::from(hero.handle(input, &mut log) == Outcome::Changed);
            hero.update(FRAME, &mut log);
            black_box((hero.can(&input, &log), hero.active().count(), hero.paused().count()));
            black_box((hero.time_left(HeroStateId::Jumping), hero.clone()));
        }
        let mut crowd = [hero.clone(), Hero::start(&mut log)];
        batch::update_shared(&mut crowd, FRAME, &mut log);
        hero.restart(&mut log);
        hero.stop(&mut log);
    });
    assert_eq!(allocations.count_total, 0);
    assert!(changes > 20);
}

#[test]
fn saving_and_loading_allocate_nothing() {
    let (mut log, mut buffer) = (Events::new(), [0; 512]);
    let mut hero = Hero::start(&mut log);
    let allocations = measure(|| {
        for input in SCRIPT {
            hero.handle(input, &mut log);
            let bytes = postcard::to_slice(&hero, &mut buffer).unwrap();
            assert_eq!(postcard::from_bytes::<Hero>(bytes).unwrap(), hero);
        }
    });
    assert_eq!(allocations.count_total, 0);
}
