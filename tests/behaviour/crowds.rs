//! Many machines: `batch`, and `Lazy`.

use fsm_runtime::{Lazy, Outcome, batch, state_machine};

state_machine! {
    #[derive(Debug, Clone, PartialEq)]
    machine Bee {
        context honey: u32;
        clock: ticks;
        enter { *honey += 1000 }
        exit { *honey -= 1000 }
        state Out { update(dt) { *honey += dt } state Flying { after 3 => Feeding; } state Feeding { after 4 => Home; } }
        state Home { enter { *honey += 100 } after 2 => Out; }
    }
}

fn hive(size: usize) -> Vec<Bee> {
    let mut random = fastrand::Rng::with_seed(3);
    let bee = |_| {
        let mut bee = Bee::start(&mut 0);
        bee.update(random.u32(..9), &mut 0);
        bee
    };
    (0..size).map(bee).collect()
}

#[test]
fn each_entity_sees_what_it_would_in_the_plain_loop() {
    for size in [0, 1, 4095, 4096, 4097, 10_000] {
        let (mut plain, mut plain_honey) = (hive(size), vec![0; size]);
        let (mut each, mut shared, mut each_honey, mut shared_honey) = (plain.clone(), plain.clone(), vec![0; size], 0);
        for (bee, honey) in plain.iter_mut().zip(&mut plain_honey) {
            bee.update(2, honey);
        }
        batch::update_each(&mut each, 2, &mut each_honey).unwrap();
        batch::update_shared(&mut shared, 2, &mut shared_honey);
        assert!(each == plain && shared == plain && each_honey == plain_honey, "{size} machines");
        assert_eq!(shared_honey, plain_honey.iter().sum::<u32>());
    }
}

#[test]
fn machines_are_visited_grouped_by_state() {
    let mut states = Vec::new();
    batch::for_each(&mut hive(500), |_, bee| states.push(bee.state()));
    states.dedup();
    assert_eq!(states.len(), 3);
}

#[test]
fn too_few_contexts_update_nothing() {
    let mut bees = hive(3);
    let error = batch::update_each(&mut bees, 1, &mut [0, 0]).unwrap_err();
    assert!(error.to_string().ends_with("machines: 3, contexts: 2"));
    assert_eq!(bees, hive(3));
}

#[test]
fn a_lazy_machine_starts_once_and_stops_once() {
    let (mut bee, mut honey) = (Lazy::<Bee>::default(), 0);
    bee.stop(&mut honey);
    assert!(bee.get().is_none() && !bee.is(BeeStateId::Out));
    assert_eq!([bee.update(1, &mut honey), bee.update(1, &mut honey)], [Outcome::Changed, Outcome::Ignored]);
    assert_eq!(honey, 1002);
    bee.stop(&mut honey);
    bee.stop(&mut honey);
    assert_eq!(honey, 2);
    assert_eq!(bee.get_or_start(&mut honey).time_left(BeeState::Flying), Some(3));
}
