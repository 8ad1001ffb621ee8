//! What sets the four modes of the full game apart: how a round is won.

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::{TICKS_A_SECOND, prelude::*};

use crate::{
    flow::{Flow, FlowSignal},
    rubble::Rubble,
    scoring::Tally,
};

pub const ROWS: Tunable<u32> = Tunable::whole("rows", 40, 1, 1000).about("The rows to clear");
pub const SECONDS: Tunable<u32> =
    Tunable::whole("seconds", 120, 1, 600).about("How long a round lasts");

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// `marathon`: last as long as possible.
    Endure,
    /// `sprint`: clear [`ROWS`] rows as fast as possible.
    Rows,
    /// `ultra`: score as much as possible in [`SECONDS`].
    Points,
    /// `dig`: clear the rubble as fast as possible.
    Rubble,
}

/// How far a round has got.
#[derive(SystemParam)]
pub struct Progress<'w, 's> {
    pub goal: Res<'w, Goal>,
    pub tally: Single<'w, 's, &'static Tally>,
    pub score: Res<'w, Score>,
    pub options: Res<'w, Options>,
    rubble: Option<Single<'w, 's, &'static Rubble>>,
}

impl Progress<'_, '_> {
    /// The rows that count towards the goal.
    pub fn rows_done(&self) -> u32 {
        self.rubble.as_ref().map_or(self.tally.lines, |rubble| rubble.cleared)
    }

    pub fn rows_left(&self) -> u32 {
        match &self.rubble {
            Some(rubble) => rubble.left(),
            None => self.options.get(ROWS).saturating_sub(self.tally.lines),
        }
    }

    pub fn ticks_left(&self) -> u32 {
        (self.options.get(SECONDS) * TICKS_A_SECOND).saturating_sub(self.score.ticks)
    }
}

pub fn check_goal(progress: Progress, mut flow: MessageWriter<Signal<Flow>>) {
    let reached = match *progress.goal {
        Goal::Rows | Goal::Rubble if progress.rows_left() == 0 => FlowSignal::GoalReached,
        Goal::Points if progress.ticks_left() == 0 => FlowSignal::TimeUp,
        _ => return,
    };
    flow.write(Signal(reached));
}

/// The last ten seconds of `ultra` can be heard.
pub fn count_last_seconds(progress: Progress, mut cues: ResMut<Cues>) {
    let left = progress.ticks_left();
    if (1..=10 * TICKS_A_SECOND).contains(&left) && left.is_multiple_of(TICKS_A_SECOND) {
        cues.play(Sound::Count.level(0.6));
    }
}
