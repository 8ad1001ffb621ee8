//! Gravity, and the delay before a piece at rest locks.

use bevy_ecs::prelude::*;
use bevy_math::IVec2;
use glass_kit::{TICKS_A_SECOND, prelude::*};
use serde::Serialize;

use crate::{
    piece::{Piece, Spin},
    play::Plays,
    stray_drop::LATE_DROP_TICKS,
};

pub const GRAVITY: Tunable<bool> =
    Tunable::switch("gravity", true).about("Off, a piece neither falls nor locks until dropped");

pub const LOCK_TICKS: u32 = 30;
/// How often moving or turning can start the lock delay again, until the piece gets lower.
pub const MOST_RESETS: u32 = 15;
const MOST_ROWS_A_TICK: u32 = 20;
/// The speed is at its cap by this level, and much later the formula would turn negative.
pub const FASTEST_LEVEL: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Falling,
    Resting,
    /// The piece is out of play. It stays so only if there is no room for another.
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Lands,
    LosesSupport,
    Locks,
    NextPiece,
}

impl MachineState for Phase {
    type Signal = Contact;

    fn condition(signal: Contact) -> String {
        match signal {
            Contact::Lands => "lands",
            Contact::LosesSupport => "free below",
            Contact::Locks => "locks",
            Contact::NextPiece => "next piece",
        }
        .into()
    }
}

/// No row leads from `Falling` to `Locked`: a piece never locks in mid-air.
pub const PHASES: Table<Phase> = Table::new(
    "piece",
    Phase::Falling,
    &[
        (Phase::Falling, Contact::Lands, Phase::Resting),
        (Phase::Resting, Contact::LosesSupport, Phase::Falling),
        (Phase::Resting, Contact::Locks, Phase::Locked),
        (Phase::Locked, Contact::NextPiece, Phase::Falling),
    ],
);

/// What the piece in play has been through.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Footing {
    /// Ticks since it last came down a row.
    pub hung: f32,
    /// Ticks at rest since the lock delay last started.
    pub rested: u32,
    resets: u32,
    lowest_row: i32,
    /// Whether it has touched anything since it reached that row.
    pub has_landed: bool,
    /// The spin that it made, if its last move was one.
    pub spin: Option<Spin>,
}

impl Footing {
    pub fn new(piece: Piece) -> Self {
        Self { lowest_row: piece.lowest_row(), ..Self::default() }
    }

    pub fn has_resets(&self) -> bool {
        self.resets < MOST_RESETS
    }

    pub fn note_move(&mut self, from: Piece, to: Piece) {
        self.spin = None;
        let only_fell = to == Piece { corner: from.corner + IVec2::Y, ..from };
        let was_kicked_up = to.corner.y < from.corner.y;
        if to.lowest_row() > self.lowest_row {
            *self = Self { hung: self.hung, ..Self::new(to) };
        } else if !only_fell && (self.has_landed || was_kicked_up) && self.has_resets() {
            self.resets += 1;
            self.rested = 0;
        }
    }
}

pub fn ticks_a_row(level: u32) -> f32 {
    let steps = level.min(FASTEST_LEVEL) - 1;
    let seconds = ops::powf(0.8 - 0.007 * steps as f32, steps as f32);
    (seconds * TICKS_A_SECOND as f32).max(1.0 / MOST_ROWS_A_TICK as f32)
}

pub fn has_gravity(options: Res<Options>) -> bool {
    options.get(GRAVITY)
}

/// Runs before the player's moves, so that a delay which one of them starts is a whole one.
pub fn pass_time(mut pieces: Query<(&mut Footing, &Machine<Phase>)>) {
    for (mut footing, phase) in &mut pieces {
        match phase.state() {
            Phase::Falling => footing.hung += 1.0,
            Phase::Resting => footing.rested += 1,
            Phase::Locked => {}
        }
    }
}

pub fn pull_down(mut plays: Plays) {
    plays.for_each(|play| {
        if play.phase() == Phase::Falling {
            let ticks_a_row = play.ticks_a_row();
            // Above a row a tick, a piece that is new or has just slid off a ledge falls at once.
            let hung = play.footing.hung.max(if ticks_a_row < 1.0 { 1.0 } else { 0.0 });
            let rows = (hung / ticks_a_row) as u32;
            play.footing.hung = hung - rows as f32 * ticks_a_row;
            play.slide(IVec2::Y, rows.min(MOST_ROWS_A_TICK));
        }
    });
}

pub fn lock_when_rested(mut plays: Plays) {
    plays.for_each(|play| {
        if play.phase() == Phase::Resting && play.footing.rested >= LOCK_TICKS {
            play.lock();
            play.well.guard.raise(LATE_DROP_TICKS, play.edition);
        }
    });
}
