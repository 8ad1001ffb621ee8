//! The player's control of time: hold, step, speed and rewind.

use std::time::Duration;

use glass_kit::{Action, TICKS_A_SECOND, deck::Motion};

use super::{Session, stopwatch};
use crate::shortcuts::{FASTER, HOLD, REWIND, SLOWER, STEP_BACK, STEP_ON};

/// A seek that takes longer than this shows its progress, and can be cancelled.
pub(super) const SLOW_SEEK: Duration = Duration::from_millis(350);
const FASTEST_REWIND: f32 = 4.0;
const REPEAT_AFTER_SECONDS: f32 = 0.4;
const REPEAT_EVERY_SECONDS: f32 = 0.06;

/// The rewind control is down.
pub(super) struct Rewind {
    was_held: bool,
    seconds: f32,
    /// A part of a tick that is still to be wound back.
    owed: f32,
}

/// A step control is down, and steps again after this many seconds.
pub(super) struct Repeat(f32);

impl Session {
    /// Whether time stands still, and not just because it is being wound back.
    pub(super) fn is_held_by_choice(&self) -> bool {
        self.deck.motion() == Motion::Held && self.rewind.as_ref().is_none_or(|it| it.was_held)
    }

    /// A step control repeats while it is down, as a key does in a text.
    pub(super) fn repeat_steps(&mut self, seconds: f32) {
        let Some(step) = [STEP_ON, STEP_BACK].into_iter().find(|it| self.hands.holds(*it)) else {
            self.hands.stepping = None;
            return;
        };
        let Repeat(wait) = self.hands.stepping.get_or_insert(Repeat(REPEAT_AFTER_SECONDS));
        *wait -= seconds;
        if *wait <= 0.0 {
            *wait = REPEAT_EVERY_SECONDS;
            self.control_time(step);
        }
    }

    pub(super) fn control_time(&mut self, shortcut: Action) {
        let deck = &mut self.deck;
        match shortcut {
            it if it == HOLD && deck.motion() == Motion::Held => deck.resume(),
            it if it == HOLD => deck.hold(),
            it if it == STEP_ON => deck.step(&stopwatch()),
            it if it == STEP_BACK => {
                deck.hold();
                deck.move_head(deck.head().saturating_sub(1));
            }
            it if it == SLOWER => deck.set_speed(deck.speed() / 2.0),
            it if it == FASTER => deck.set_speed(deck.speed() * 2.0),
            _ => {}
        }
    }

    /// Winds back, ever faster, while the control is down, and resumes when it comes up.
    pub(super) fn wind(&mut self, seconds: f32) {
        let deck = &mut self.deck;
        if !self.hands.holds(REWIND) {
            if self.rewind.take().is_some_and(|rewind| !rewind.was_held) {
                deck.resume();
            }
            return;
        }
        let was_held = deck.motion() == Motion::Held;
        let rewind = self.rewind.get_or_insert(Rewind { was_held, seconds: 0.0, owed: 0.0 });
        deck.hold();
        if !rewind.was_held {
            deck.forget_taps();
        }
        if deck.has_frame() {
            rewind.seconds += seconds;
            rewind.owed +=
                seconds * TICKS_A_SECOND as f32 * (1.0 + rewind.seconds).min(FASTEST_REWIND);
            deck.move_head(deck.head().saturating_sub(rewind.owed as u32));
            rewind.owed = rewind.owed.fract();
            self.waited = Duration::ZERO;
        }
    }

    /// Whether it has been loading or seeking for long enough to say so.
    pub(super) fn is_slow(&self) -> bool {
        self.waited > SLOW_SEEK
    }

    pub(super) fn is_seeking_slowly(&self) -> bool {
        self.is_slow() && self.deck.head() != self.deck.simulation().now()
    }

    pub(super) fn give_up_seek(&mut self) {
        self.deck.cancel_seek();
        self.deck.hold();
    }
}
