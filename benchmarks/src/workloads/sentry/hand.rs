//! The sentry by hand.

use super::{Input, Post};
use crate::workloads::character::define_play;

#[derive(Clone, Copy)]
pub enum Sentry {
    Watching,
    Aiming(u8),
    Firing,
    Hiding,
}

impl Sentry {
    fn start(post: &mut Post) -> Self {
        post.note(1);
        Self::Watching
    }

    #[inline]
    fn handle(&mut self, input: Input, post: &mut Post) {
        match (*self, input) {
            (Self::Watching, Input::Look) => {
                if let Some(foe) = post.foe() {
                    self.enter(Self::Aiming(foe), foe.into(), post);
                }
            }
            (Self::Aiming(foe), Input::Decide) => {
                let hiding = if foe > 99 { 1.0 } else { 0.0 };
                match post.roll() * (5.0 + hiding) {
                    mark if mark < 3.0 => self.enter(Self::Firing, 3, post),
                    mark if mark < 3.0 + hiding => self.enter(Self::Hiding, 4, post),
                    _ => self.enter(Self::Watching, 1, post),
                }
            }
            (Self::Aiming(_), Input::Hit(0..5)) => post.note(2),
            (Self::Watching | Self::Aiming(_), Input::Hit(_)) => self.enter(Self::Hiding, 4, post),
            (Self::Firing, Input::Look) => match post.foe() {
                Some(foe) => self.enter(Self::Aiming(foe), foe.into(), post),
                None => self.enter(Self::Watching, 1, post),
            },
            (Self::Hiding, Input::Decide) => match post.fear() {
                fear if 1.0 - fear > fear.max(0.6) => self.enter(Self::Firing, 3, post),
                fear if fear < 0.6 => self.enter(Self::Watching, 1, post),
                _ => self.enter(Self::Hiding, 4, post),
            },
            _ => {}
        }
    }

    #[inline(always)]
    fn enter(&mut self, next: Self, note: u32, post: &mut Post) {
        post.note(note);
        *self = next;
    }

    fn update(&mut self, _: u32, _: &mut Post) {}
}

define_play!(sentry: Sentry, Input, u32, Post);
