//! Which parts of the language a chart uses. The generated code depends on what a chart leaves out.

use fastrand::Rng;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Feature {
    Nesting,
    Regions,
    History,
    Finals,
    Always,
    Raises,
    Force,
    Ignores,
    Conditions,
    Guards,
    Payloads,
    /// Many patterns are about one input's payload.
    Overlaps,
    /// Patterns hold constants, and variants under other names.
    Aliases,
    AwkwardNames,
    Data,
    Polling,
    Timers,
    /// Times may be zero, so that timers can fire without end.
    ZeroTimes,
    Locks,
    Defers,
    Stack,
    TightLimits,
}

use Feature::*;

const BASICS: &[Feature] = &[Finals, Always, Raises, Force, Ignores, Conditions, Guards, Payloads, Data, Polling];
const RARE: &[Feature] = &[ZeroTimes, TightLimits];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Profile {
    Flat,
    Nested,
    Regions,
    Time,
    Stack,
    /// Timers with nothing that makes the length of an update matter.
    Clockwork,
    /// Locks, and kept inputs that wait for them.
    Buffers,
    /// No guards, payloads or time: the inputs alone decide what happens.
    Certain,
    /// Rules that compete for the payloads of one input.
    Patterns,
    Everything,
}

impl Profile {
    const ROTA: [Self; 12] = [
        Self::Flat,
        Self::Nested,
        Self::Regions,
        Self::Time,
        Self::Stack,
        Self::Everything,
        Self::Clockwork,
        Self::Buffers,
        Self::Certain,
        Self::Patterns,
        Self::Patterns,
        Self::Everything,
    ];

    pub fn for_seed(seed: u64) -> Self {
        Self::ROTA[(seed % Self::ROTA.len() as u64) as usize]
    }

    pub fn features(self, rng: &mut Rng) -> Vec<Feature> {
        let (certain, likely, possible): (&[Feature], &[Feature], &[Feature]) = match self {
            Self::Flat => (&[], &[Guards, Payloads, Data, Polling], &[Finals, Always, Raises, Ignores, Timers, Locks]),
            Self::Nested => (&[Nesting, History], BASICS, &[TightLimits]),
            Self::Regions => (&[Nesting, Regions, History], BASICS, &[TightLimits]),
            Self::Time => (&[Timers], BASICS, &[Nesting, Regions, Locks, Defers, ZeroTimes, TightLimits]),
            Self::Stack => (&[Stack], BASICS, &[Nesting, Regions, History, Timers, Locks, Defers]),
            Self::Clockwork => (&[Timers], &[Nesting, Regions, History, Finals, Data, Locks], &[Always, Raises]),
            Self::Buffers => (&[Locks, Defers], BASICS, &[Nesting, Regions, Timers, Stack, TightLimits]),
            Self::Certain => (
                &[Nesting, Conditions],
                &[Regions, History, Finals, Always, Raises, Force, Ignores, Polling],
                &[Stack, Defers],
            ),
            Self::Patterns => (
                &[Nesting, Payloads, Overlaps, Aliases],
                &[Regions, Force, Ignores, Defers, Guards, Data],
                &[Conditions, Raises, Stack],
            ),
            Self::Everything => (&[Nesting, Regions, History, Timers, Locks, Defers, Stack], BASICS, RARE),
        };
        let mut features = certain.to_vec();
        features.extend(likely.iter().filter(|_| rng.u32(..100) < 75));
        features.extend(possible.iter().filter(|_| rng.u32(..100) < 40));
        if features.contains(&Payloads) {
            features.extend([Overlaps, Aliases].into_iter().filter(|_| rng.u32(..100) < 35));
        }
        features.extend((rng.u32(..100) < 40).then_some(AwkwardNames));
        features
    }
}
