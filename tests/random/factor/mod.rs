//! Chooses a [`Factoring`] for a chart.
//!
//! The chart stays the pasted form, which is all that the interpreter reads. It is changed a little, so that more of it
//! fits into parts: rules change places, blocks log less, hooks are added, and one state may get a twin.

pub mod census;
mod items;
mod names;
mod outline;
mod twin;

use fastrand::Rng;

use crate::chart::{Chart, Factoring, Text};
use crate::generate::Purpose;

pub fn factor(chart: Chart, purpose: Purpose, rng: &mut Rng) -> Chart {
    let factoring = Factoring { seed: rng.u64(..), ..Factoring::default() };
    let mut factorer = Factorer { chart, factoring, reused: None, rng };
    factorer.outline(purpose);
    factorer.simplify_defaults();
    factorer.prepare_twin();
    factorer.place_items();
    factorer.share_names();
    factorer.add_twin();
    factorer.narrow_blocks();
    factorer.name_in_rust();
    Chart { factoring: Some(factorer.factoring), ..factorer.chart }
}

struct Factorer<'r> {
    chart: Chart,
    factoring: Factoring,
    /// The part that the twin uses too.
    reused: Option<Text>,
    rng: &'r mut Rng,
}

impl Factorer<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    /// Mostly the first of some texts, which are listed innermost first.
    fn pick_inner(&mut self, texts: &[Text]) -> Text {
        if self.chance(65) { texts[0] } else { texts[self.rng.usize(..texts.len())] }
    }

    fn is_reused(&self, text: Text) -> bool {
        self.reused.is_some_and(|reused| self.factoring.is_within(text, reused))
    }

    /// Drops the texts that the twin would not get, if that leaves any.
    fn prefer_reused(&self, mut texts: Vec<Text>) -> Vec<Text> {
        if self.is_reused(texts[0]) {
            texts.retain(|&text| self.is_reused(text));
        }
        texts
    }
}
