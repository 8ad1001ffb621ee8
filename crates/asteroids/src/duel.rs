//! What sets a duel apart: two ships, and rounds that end when one of them is wrecked.

use std::f32::consts::PI;

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};

use crate::{
    FIRE,
    explosion::{AddExplosion, Debris},
    field::CENTRE,
    flow::{COUNTDOWN_TICKS, Cause, Flow},
    hit::{Hit, Serials, Side},
    meteor::{Meteor, MeteorSpawner},
    ship::Ship,
};

pub const METEOR_PAIRS: Tunable<u32> =
    Tunable::whole("meteor_pairs", 2, 0, 8).about("Pairs of big meteors at the start of a round");

pub const TICKS_A_COUNT: u32 = COUNTDOWN_TICKS / 3;
const POINTS_FOR_A_KILL: u64 = 1000;
/// From the middle to the first ship. Neither starts with the other in its sights.
const START: Vec2 = vec2(-320.0, -150.0);
/// A round that goes on gets more meteors this often, so hiding cannot last.
const SHOWER_TICKS: u32 = 900;
const MOST_METEORS: usize = 24;

pub fn start_round(
    mut commands: Commands,
    mut contest: ResMut<Contest>,
    mut score: ResMut<Score>,
    mut serials: ResMut<Serials>,
) {
    contest.go_on(&mut score);
    let starts = [(Player::One, CENTRE + START, 0.0), (Player::Two, CENTRE - START, PI)];
    for (player, at, heading) in starts {
        let ship = Ship { heading, ..Ship::default() };
        let body = (Position(at), Velocity::default(), Side::of(player), serials.issue());
        commands.spawn((ship, player, body));
    }
}

pub fn scatter_cover(
    ships: Query<&Position, With<Ship>>,
    options: Res<Options>,
    mut spawner: MeteorSpawner,
) {
    let ships: Vec<_> = ships.iter().map(|at| at.0).collect();
    for _ in 0..options.get(METEOR_PAIRS) {
        spawner.add_a_pair(&ships);
    }
}

pub fn send_shower(
    flow: Single<&Machine<Flow>>,
    ships: Query<&Position, With<Ship>>,
    meteors: Query<(), With<Meteor>>,
    options: Res<Options>,
    mut spawner: MeteorSpawner,
) {
    let is_due = flow.age().is_multiple_of(SHOWER_TICKS) && options.get(METEOR_PAIRS) > 0;
    if is_due && meteors.count() < MOST_METEORS {
        spawner.add_a_pair(&Vec::from_iter(ships.iter().map(|at| at.0)));
    }
}

pub fn count_down(flow: Single<&Machine<Flow>>, mut cues: ResMut<Cues>) {
    if flow.age() == COUNTDOWN_TICKS {
        cues.play(Sound::Start);
    } else if flow.age() % TICKS_A_COUNT == 1 {
        cues.play(Sound::Count);
    }
}

pub fn wreck_ships(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    ships: Query<(&Player, &Ship, &Position, &Velocity)>,
    mut contest: ResMut<Contest>,
    mut explosions: MessageWriter<AddExplosion>,
    mut signals: MessageWriter<Signal<Flow>>,
) {
    // However many things reach a ship in one tick, it is wrecked once.
    let mut wrecked = Vec::new();
    for hit in hits.read() {
        let Ok((&player, ship, at, velocity)) = ships.get(hit.target) else { continue };
        if wrecked.contains(&player) {
            continue;
        }
        wrecked.push(player);
        if hit.by == Side::of(player.other()) {
            contest.add_points(player.other(), POINTS_FOR_A_KILL);
        }
        let of = Debris::Ship { heading: ship.heading, player };
        explosions.write(AddExplosion { of, at: at.0, velocity: velocity.0 });
        signals.write(Signal(Cause::ShipHit));
        commands.entity(hit.target).despawn();
    }
}

pub fn decide_round(
    survivors: Query<&Player, With<Ship>>,
    mut contest: ResMut<Contest>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if contest.decide(survivors.iter().next().copied(), &mut score) {
        signals.write(Signal(Cause::EnoughWins));
        cues.play(Sound::Victory);
    }
}

pub fn wait_for_both(
    input: Res<Input>,
    mut contest: ResMut<Contest>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if contest.both_are_ready(&input, FIRE, &mut cues) {
        signals.write(Signal(Cause::BothReady));
    }
}

/// Each round that the other wins costs a ship.
pub fn ships_left(player: Player, contest: &Contest) -> u32 {
    contest.wins_needed() - contest.wins(player.other())
}
