//! The ship, the saucers and their shots.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};

use super::{FieldPainter, pulse};
use crate::{
    THRUST,
    flow::Flow,
    hit::Side,
    hyperspace::JUMP_TICKS,
    modes::Variant,
    saucer::Saucer,
    ship::{self, INVULNERABLE, Ship},
    shot::Shot,
};

/// The ship's outline, nose to the right.
pub const HULL: [Vec2; 8] = [
    vec2(22.0, 0.0),
    vec2(3.0, 7.0),
    vec2(-13.0, 15.0),
    vec2(-10.0, 5.0),
    vec2(-7.0, 0.0),
    vec2(-10.0, -5.0),
    vec2(-13.0, -15.0),
    vec2(3.0, -7.0),
];
const CANOPY: [Vec2; 4] = [vec2(11.0, 0.0), vec2(2.0, 3.0), vec2(-2.0, 0.0), vec2(2.0, -3.0)];
/// A saucer grows for this long as it comes, and shrinks as it goes.
const WARP_TICKS: u32 = 12;

/// The ship around the origin. The length of `facing` is its scale.
pub fn draw_hull(canvas: &mut Canvas, facing: Vec2, pen: Pen) {
    let hull = HULL.map(|corner| facing.rotate(corner));
    canvas.fill(Vec2::ZERO, hull, pen.glow(0.0).fade(0.22));
    canvas.outline(hull, pen);
}

fn draw_flame(canvas: &mut Canvas, facing: Vec2, tick: u32) {
    let length = Random::new(tick.into()).between(22.0, 36.0);
    for (share, pen) in [(1.0, ORANGE), (0.55, YELLOW)] {
        let root = vec2(-12.0, 0.0);
        let half = vec2(-2.0, 5.0 * share);
        let flame =
            [root, root + half, root - Vec2::X * length * share, root + half * vec2(1.0, -1.0)]
                .map(|corner| facing.rotate(corner));
        canvas.fill(flame[0], flame, pen.glow(0.0).fade(0.5));
        canvas.outline(flame, pen.width(1.4).glow(9.0));
    }
}

pub fn draw_ships(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    ships: Query<(&Player, &Ship, &Position, &Velocity)>,
    variant: Res<Variant>,
    input: Res<Input>,
    options: Res<Options>,
    score: Res<Score>,
    tick: Res<Tick>,
) {
    let state = painter.flow.state();
    // In a duel the wreck is gone, and what is left is the winner.
    if state == Flow::Dead && *variant != Variant::Duel {
        return;
    }
    for (&player, ship, at, velocity) in &ships {
        let facing = ship.facing();
        let pen = player.pen();
        painter.show(canvas, at.0, velocity.0, 110.0, |canvas| {
            if !ship.is_present() {
                // A closing ring shows where it will be, so that the eye is there first.
                let away = ship.away as f32 / JUMP_TICKS as f32;
                canvas.ring(Vec2::ZERO, 20.0 + 85.0 * away * away, pen.fade(1.0 - 0.6 * away));
                return draw_hull(canvas, facing * (1.0 - away), pen.fade(0.5));
            }
            if state.moves()
                && state != Flow::Dead
                && score.outcome.is_none()
                && input.of(player).active(THRUST)
            {
                draw_flame(canvas, facing, tick.0);
            }
            draw_hull(canvas, facing, pen.glow(9.0));
            let canopy = CANOPY.map(|corner| facing.rotate(corner));
            canvas.fill(canopy[0].midpoint(canopy[2]), canopy, TEXT.glow(0.0));
            if ship.reload + 4 > options.get(ship::RELOAD_TICKS)
                && ship.reload > 0
                && state == Flow::Playing
            {
                canvas.disc(facing * 24.0, 3.5, TEXT.glow(14.0));
            }
            if options.get(INVULNERABLE) {
                canvas.ring(Vec2::ZERO, 30.0, pen.width(1.0).fade(0.3 + 0.3 * pulse(tick.0, 90)));
            }
        });
    }
}

pub fn draw_saucers(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    saucers: Query<(&Saucer, &Position, &Velocity)>,
) {
    for (saucer, at, velocity) in &saucers {
        let grown = saucer.age.min(saucer.ticks_left()).min(WARP_TICKS) as f32 / WARP_TICKS as f32;
        let radius = saucer.model.radius() * grown;
        let pen = saucer.model.pen();
        // A globe inside a tilted ring, around which lamps run.
        let tilt = Vec2::from_angle(0.12 * velocity.y * velocity.x.signum());
        let on_ring =
            |turns: f32| tilt.rotate(Vec2::from_angle(turns * TAU) * vec2(1.3, 0.42)) * radius;
        let half_ring = |from: f32| (0..=8).map(move |step| on_ring(from + step as f32 / 16.0));
        painter.show(canvas, at.0, velocity.0, 1.3 * radius + 8.0, |canvas| {
            canvas.path(half_ring(0.5), pen.fade(0.6));
            canvas.disc(Vec2::ZERO, 0.78 * radius, GLASS);
            canvas.disc(Vec2::ZERO, 0.78 * radius, pen.glow(0.0).fade(0.2));
            canvas.ring(Vec2::ZERO, 0.78 * radius, pen);
            canvas.disc(vec2(0.22 * velocity.x.signum(), -0.22) * radius, 0.17 * radius, TEXT);
            canvas.path(half_ring(0.0), pen.width(2.5));
            for lamp in 0..3 {
                let turns = (saucer.age as f32 / 50.0 + lamp as f32 / 3.0).fract() / 2.0;
                canvas.disc(on_ring(turns), 0.1 * radius, YELLOW);
            }
        });
    }
}

/// The player's shots are streaks, the saucers' are rings, and a rival's are both,
/// so colour is not all that differs.
pub fn draw_shots(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    shots: Query<(&Shot, &Side, &Position, &Velocity)>,
) {
    for (shot, side, at, velocity) in &shots {
        let left = 0.3 + shot.ticks_left as f32 / 8.0;
        let tail = -velocity.clamp_length_max(12.0);
        painter.show(canvas, at.0, velocity.0, 44.0, |canvas| {
            if let Some(player) = side.player() {
                if player == Player::Two {
                    canvas.ring(Vec2::ZERO, 5.0, player.pen().fade(left));
                }
                canvas.line(Vec2::ZERO, tail * 2.6, player.pen().width(1.5).fade(0.5).fade(left));
                canvas.line(Vec2::ZERO, tail, TEXT.width(3.0).glow(9.0).fade(left));
            } else {
                canvas.line(tail, tail * 4.0, RED.width(1.5).fade(0.4).fade(left));
                canvas.ring(Vec2::ZERO, 5.0, RED.glow(10.0).fade(left));
                canvas.disc(Vec2::ZERO, 2.0, TEXT.fade(left));
            }
        });
    }
}
