//! The states of a round, and starting it again. Each mode has its own table over them.

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::prelude::*;

use crate::{
    RESTART,
    atom::{Seedling, Turn},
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
pub enum News {
    RedsFly,
    /// The reds are gone, but the round goes on.
    Calm,
    GoalMet,
    GoalMissed,
    WardSplit,
    Restart,
}

impl MachineState for Round {
    type Signal = News;

    fn condition(news: News) -> String {
        let words = match news {
            News::RedsFly => "a split",
            News::Calm => "no red left",
            News::GoalMet => "still, goal met",
            News::GoalMissed => "still, goal missed",
            News::WardSplit => "a ward splits",
            News::Restart => "restart",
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
    news: MessageWriter<'w, Signal<Round>>,
}

impl Restart<'_, '_> {
    /// How often the player clicked in the round that is ending.
    pub fn clicks(&self) -> u32 {
        self.player.clicks
    }

    /// Starts a round with these blues.
    pub fn with(&mut self, blues: impl Iterator<Item = Seedling>) {
        self.reds.rows().kill_all();
        *self.tally = Tally::default();
        self.tally.blues = self.blues.rows().replant(blues);
        **self.player = TripleRed::default();
        *self.turn = Turn::START;
        self.score.restart();
        *self.history = History::default();
        self.cues.play(Sound::Start.level(0.6));
        self.news.write(Signal(News::Restart));
    }
}
