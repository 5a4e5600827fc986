//! The variants of a workload must do the same work, or comparing them means nothing.

use fsm_benchmarks::{Variant, WORKLOADS};
use std::collections::HashSet;

fn checksum(variant: &Variant, len: usize) -> u64 {
    let mut trial = (variant.prepare)(len);
    trial.run();
    trial.checksum()
}

#[test]
fn all_variants_give_the_same_checksum() {
    for workload in WORKLOADS {
        let (hand, others) = workload.variants.split_first().unwrap();
        let mut seen = HashSet::new();
        // The checksum of bare is only its last state, so it takes many runs to cover its rules.
        let short_runs = if workload.name == "bare" { 2_000 } else { 20 };
        for len in (0..short_runs).chain([50, 100, 200, 500, 20_000]) {
            let expected = checksum(hand, len);
            seen.insert(expected);
            for variant in others {
                assert_eq!(checksum(variant, len), expected, "{} in {}, length {len}", variant.name, workload.name);
            }
        }
        assert!(seen.len() >= 5, "the checksum of {} hardly depends on the inputs", workload.name);
    }
}

#[test]
fn parts_take_no_room() {
    let roster = WORKLOADS.iter().find(|workload| workload.name == "roster").unwrap();
    let [pasted, parts] = roster.variants else { panic!("the roster has two variants") };
    assert_eq!(parts.size, pasted.size);
}
