//! Swifts leave the ranks, dive at the cannon, and come back. Each carries a nested chart, which
//! says what it is doing; the systems here do that, and tell the chart what has happened.

use bevy_ecs::prelude::*;
use glass_kit::{
    chart::{Action as Deed, Arrow, Description, State, Statechart},
    prelude::*,
};
use serde::Serialize;

use crate::{
    bomb::{self, Bomb},
    cannon::{self, Cannon},
    field::{FIELD, LEFT_EDGE, RIGHT_EDGE, overlap},
    fleet::{Fleet, Flying, Invader},
    flow::{Flow, FlowSignal},
    formation::Formations,
    wave::Wave,
};

const PEEL_TICKS: u32 = 40;
const PEEL_VELOCITY: Vec2 = vec2(0.5, -0.3);
const FALL_SPEED: f32 = 1.2;
/// How quickly it changes course, and the most that it goes sideways.
const STEER: f32 = 0.035;
const MOST_SWERVE: f32 = 0.9;
/// Below this it cannot steer, so it can be dodged.
const COMMITTED_Y: f32 = 160.0;
const RETURN_SPEED: f32 = 2.5;
const FIRST_WAIT_TICKS: u32 = 260;
const WAIT_GAIN_A_WAVE: u32 = 14;

fn describe() -> Description {
    let peeling = State::new("Peeling")
        .on_entry(Deed::Do("shriek".into()))
        .on_entry(Deed::Send("turned".into(), PEEL_TICKS))
        .arrow(Arrow::on("turned").to("Diving"));
    let committed = State::new("Committed").on_entry(Deed::Do("drop a bomb".into()));
    Description::new("swift")
        .state(State::new("InRanks").arrow(Arrow::on("go").to("Flying")))
        .state(State::new("Flying").arrow(Arrow::on("home").to("InRanks")))
        .state(peeling.inside("Flying"))
        .state(State::new("Diving").inside("Flying").arrow(Arrow::on("missed").to("Returning")))
        .state(State::new("Aiming").inside("Diving").arrow(Arrow::on("low").to("Committed")))
        .state(committed.inside("Diving"))
        .state(State::new("Returning").inside("Flying"))
}

/// The chart that all swifts share.
#[derive(Resource)]
pub struct SwiftChart(pub SharedChart);

/// Ticks until the next dive.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct DiveWait(u32);

pub fn declare(rules: &mut Rules, formations: Formations) {
    let chart = Statechart::new(describe()).expect("the chart is sound");
    rules.charts().track::<Flying>().scratch(SwiftChart(SharedChart::new(chart)));
    match formations {
        Formations::RanksAlone => rules.resource(DiveWait::default()),
        Formations::All => rules.state(DiveWait::default()),
    };
}

/// What makes an invader a diver.
pub fn wings(chart: &SharedChart) -> impl Bundle {
    (ChartMachine::new(chart), Velocity::default())
}

pub fn reset_wait(mut wait: ResMut<DiveWait>) {
    wait.0 = FIRST_WAIT_TICKS;
}

pub fn launch_divers(
    mut commands: Commands,
    mut swifts: Query<(Entity, &Invader, &mut ChartMachine)>,
    wave: Res<Wave>,
    formations: Res<Formations>,
    mut wait: ResMut<DiveWait>,
    mut random: ResMut<Random>,
) {
    wait.0 = wait.0.saturating_sub(1);
    let at_once = formations.of_wave(wave.number).divers_at_once;
    let (mut ready, flying): (Vec<_>, Vec<_>) =
        swifts.iter_mut().partition(|(_, _, chart)| chart.is_in("InRanks"));
    if wait.0 > 0 || ready.is_empty() || flying.len() >= at_once {
        return;
    }
    wait.0 = (FIRST_WAIT_TICKS - WAIT_GAIN_A_WAVE * wave.hardness()) / at_once as u32;
    ready.sort_by_key(|(_, invader, _)| (invader.row, invader.column));
    let chosen = random.below(ready.len() as u32) as usize;
    let (entity, _, chart) = &mut ready[chosen];
    chart.signal("go");
    commands.entity(*entity).insert(Flying);
}

pub fn fly_divers(
    mut commands: Commands,
    mut divers: Query<
        (Entity, &Invader, &mut ChartMachine, &mut Position, &mut Velocity),
        With<Flying>,
    >,
    corner: Single<&Position, (With<Fleet>, Without<Flying>)>,
    cannons: Query<&Position, (With<Cannon>, Without<Flying>)>,
) {
    let cannons = cannon::places(cannons);
    for (entity, invader, mut chart, mut at, mut velocity) in &mut divers {
        let berth = invader.berth(corner.0);
        if chart.is_in("Peeling") {
            let outwards = (berth.x - FIELD.x / 2.0).signum();
            velocity.0 = PEEL_VELOCITY * vec2(outwards, 1.0);
        } else if chart.is_in("Aiming") {
            let ways = cannons.iter().map(|cannon| cannon.x - at.x);
            let nearest = ways.min_by(|a, b| a.abs().total_cmp(&b.abs()));
            let swerve = velocity.x + STEER * nearest.map_or(0.0, f32::signum);
            velocity.0 = vec2(swerve.clamp(-MOST_SWERVE, MOST_SWERVE), FALL_SPEED);
        } else if chart.is_in("Returning") {
            velocity.0 = (berth - at.0).clamp_length_max(RETURN_SPEED);
        }
        at.0 += velocity.0;
        at.x = at.x.clamp(LEFT_EDGE, RIGHT_EDGE);

        if chart.is_in("Aiming") && at.y > COMMITTED_Y {
            chart.signal("low");
        } else if chart.is_in("Diving") && at.y > FIELD.y {
            chart.signal("missed");
            at.0 = berth.with_y(0.0);
        } else if chart.is_in("Returning") && at.distance(berth) < RETURN_SPEED {
            chart.signal("home");
            at.0 = berth;
            velocity.0 = Vec2::ZERO;
            commands.entity(entity).remove::<Flying>();
        }
    }
}

pub fn obey_charts(
    mut commands: Commands,
    mut actions: MessageReader<ChartAction>,
    divers: Query<&Position, With<Flying>>,
    bombs: Query<&Bomb>,
    options: Res<Options>,
    mut cues: ResMut<Cues>,
) {
    for action in actions.read() {
        // It may have been shot since.
        let Ok(at) = divers.get(action.entity) else { continue };
        if action.words == "shriek" {
            cues.play(Sound::Warp.pitch(1.8).level(0.5));
        } else if bombs.count() as u32 + 2 <= options.get(bomb::BOMBS) {
            // With room for two, it cannot matter which of two divers is heard first.
            let velocity = Vec2::Y * (options.get(bomb::BOMB_SPEED) + FALL_SPEED / 2.0);
            commands.spawn(bomb::new_bomb(Bomb::Stray, at.0, velocity));
            cues.play(Sound::Zap.level(0.4));
        }
    }
}

pub fn any_rams<'a>(cannon: Rect, divers: impl IntoIterator<Item = &'a Position>) -> bool {
    // Less than its wings, so that a near miss is a miss.
    const BODY: Vec2 = vec2(6.0, 6.0);
    divers.into_iter().any(|diver| overlap(Rect::from_center_size(diver.0, BODY), cannon))
}

pub fn ram_cannon(
    divers: Query<&Position, With<Flying>>,
    cannon: Single<(&Position, &HitShape), With<Cannon>>,
    mut flow: MessageWriter<Signal<Flow>>,
) {
    let (at, shape) = *cannon;
    if any_rams(shape.bounds(at.0), divers) {
        flow.write(Signal(FlowSignal::CannonHit));
    }
}

/// A new cannon meets no diver.
pub fn recall_divers(
    mut commands: Commands,
    mut divers: Query<
        (Entity, &Invader, &mut ChartMachine, &mut Position, &mut Velocity),
        With<Flying>,
    >,
    corner: Single<&Position, (With<Fleet>, Without<Flying>)>,
) {
    for (entity, invader, mut chart, mut at, mut velocity) in &mut divers {
        chart.signal("home");
        at.0 = invader.berth(corner.0);
        velocity.0 = Vec2::ZERO;
        commands.entity(entity).remove::<Flying>();
    }
}
