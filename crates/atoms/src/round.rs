//! The states of a round, and starting it again. Each mode has its own table over them.

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::prelude::*;

use crate::{
    RESTART,
    atom::{NewBlue, Turn},
    history::History,
    reaction::Tally,
    store::{Blues, Reds},
    trigger::TripleRed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// No red is flying, and the player can click.
    Aiming,
    Reacting,
    Won,
    /// It ended short of the goal.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundSignal {
    RedsFly,
    /// The reds are gone, but the round goes on.
    Calm,
    GoalMet,
    GoalMissed,
    WardSplit,
    Restart,
}

impl MachineState for Round {
    type Signal = RoundSignal;

    fn condition(signal: RoundSignal) -> String {
        let words = match signal {
            RoundSignal::RedsFly => "a split",
            RoundSignal::Calm => "no red left",
            RoundSignal::GoalMet => "still, goal met",
            RoundSignal::GoalMissed => "still, goal missed",
            RoundSignal::WardSplit => "a ward splits",
            RoundSignal::Restart => "restart",
        };
        words.to_owned()
    }
}

pub fn restart_pressed(input: Res<Input>) -> bool {
    input.pressed(RESTART)
}

/// Everything that a new round puts back.
#[derive(SystemParam)]
pub struct Restart<'w, 's> {
    blues: Blues<'w, 's>,
    reds: Reds<'w, 's>,
    player: Single<'w, 's, &'static mut TripleRed>,
    turn: ResMut<'w, Turn>,
    tally: ResMut<'w, Tally>,
    score: ResMut<'w, Score>,
    history: ResMut<'w, History>,
    cues: ResMut<'w, Cues>,
    signals: MessageWriter<'w, Signal<Round>>,
}

impl Restart<'_, '_> {
    /// How often the player clicked in the round that is ending.
    pub fn clicks(&self) -> u32 {
        self.player.clicks
    }

    /// Starts a round with these blues.
    pub fn with(&mut self, blues: impl Iterator<Item = NewBlue>) {
        self.reds.rows().kill_all();
        *self.tally = Tally::default();
        self.tally.blues = self.blues.rows().respawn(blues);
        **self.player = TripleRed::default();
        *self.turn = Turn::START;
        self.score.restart();
        *self.history = History::default();
        self.cues.play(Sound::Start.level(0.6));
        self.signals.write(Signal(RoundSignal::Restart));
    }
}
