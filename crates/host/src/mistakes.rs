//! Tells of each mistake in a game's code once, however many runs come upon it.

use bevy::prelude::*;
use glass_kit::{Games, Mistake};

use crate::cabinet::Cabinet;

/// A game's author has made a mistake. It is in the log already, and an app may show it too.
#[derive(Event, Clone, Debug)]
pub struct MistakeFound(pub Mistake);

#[derive(Resource, Default)]
pub(crate) struct Mistakes {
    found: Vec<Mistake>,
    told: usize,
}

impl Mistakes {
    pub fn note(&mut self, mistake: Mistake) {
        if !self.found.contains(&mistake) {
            self.found.push(mistake);
        }
    }
}

pub(crate) fn tell(
    mut commands: Commands,
    mut mistakes: ResMut<Mistakes>,
    cabinets: Query<&Cabinet>,
    games: Option<Res<Games>>,
) {
    let in_games = games.iter().flat_map(|games| games.mistakes()).cloned();
    let in_runs = cabinets.iter().flat_map(|cabinet| cabinet.deck.simulation().mistakes());
    for mistake in in_games.chain(in_runs) {
        mistakes.note(mistake);
    }
    for mistake in &mistakes.found[mistakes.told..] {
        warn!("{mistake}");
        commands.trigger(MistakeFound(mistake.clone()));
    }
    mistakes.told = mistakes.found.len();
}
