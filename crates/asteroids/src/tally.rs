//! Points and lives.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    flow::{Cause, Flow, WRECK_TICKS},
    ship::Ship,
};

pub const LIVES: Tunable<u32> =
    Tunable::whole("lives", 3, 1, 9).about("Ships at the start").needs_restart();

pub const EXTRA_SHIP_POINTS: u64 = 10_000;

/// The player has earned points for something at a place.
#[derive(Message, Clone, Copy, Debug)]
pub struct AddPoints {
    pub points: u32,
    pub at: Vec2,
}

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Tally {
    /// Ships left, with the one in play.
    pub lives: u32,
    /// Extra ships earned in this round.
    extra_ships: u32,
}

pub fn declare(rules: &mut Rules) {
    rules.state(Tally::default()).message::<AddPoints>();
}

pub fn reset_tally(mut tally: ResMut<Tally>, mut score: ResMut<Score>, options: Res<Options>) {
    *tally = Tally { lives: options.get(LIVES), extra_ships: 0 };
    *score = Score::default();
}

pub fn add_points(
    mut awards: MessageReader<AddPoints>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    for &AddPoints { points, at } in awards.read() {
        score.points += u64::from(points);
        cues.float(at, if points > 100 { YELLOW } else { TEXT }, points);
    }
}

pub fn award_extra_ships(
    score: Res<Score>,
    mut tally: ResMut<Tally>,
    ship: Single<&Position, With<Ship>>,
    mut cues: ResMut<Cues>,
) {
    if score.points / EXTRA_SHIP_POINTS > tally.extra_ships.into() {
        tally.extra_ships += 1;
        tally.lives += 1;
        cues.play(Sound::ExtraLife);
        cues.ripple(ship.0, 120.0, GREEN);
        cues.float(ship.0 - Vec2::Y * 30.0, GREEN, "EXTRA SHIP");
    }
}

/// A life goes on entering `Dead`, so whatever then rests on the wreck costs nothing more.
pub fn lose_life(mut tally: ResMut<Tally>) {
    tally.lives -= 1;
}

pub fn replace_ship(
    flow: Single<&Machine<Flow>>,
    tally: Res<Tally>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if flow.age() != WRECK_TICKS {
        return;
    }
    if tally.lives > 0 {
        signals.write(Signal(Cause::ShipLeft));
    } else {
        score.outcome = Some(Outcome::Lost);
        cues.play(Sound::GameOver);
    }
}
