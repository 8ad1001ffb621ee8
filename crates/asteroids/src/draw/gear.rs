//! The shield, the pickups, and the gauges of what the ship carries.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{FieldPainter, pulse, status::INSET};
use crate::{
    flow::Flow,
    gear::{FULL_ENERGY, Gear, LEAST_ENERGY, SHIELD_RADIUS},
    pickup::{self, GUN_TICKS, Pickup, Prize},
    ship::Ship,
};

/// The points of a circle from the top, as far round as `share`.
fn arc(radius: f32, share: f32) -> impl Iterator<Item = Vec2> {
    (0..=24).map(move |step| Vec2::from_angle(TAU * (share * step as f32 / 24.0 - 0.25)) * radius)
}

/// Its bright arc is the energy that is left, so the eye need not leave the ship.
pub fn draw_shield(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    ship: Single<(&Ship, &Position, &Velocity)>,
    gear: Res<Gear>,
) {
    let (ship, at, velocity) = *ship;
    if !gear.is_shielded() || !ship.is_present() || painter.flow.state() == Flow::Dead {
        return;
    }
    let share = if gear.grace > 0 {
        (gear.grace as f32 / 60.0).min(1.0)
    } else {
        gear.energy as f32 / FULL_ENERGY as f32
    };
    painter.show(canvas, at.0, velocity.0, 2.0 * SHIELD_RADIUS, |canvas| {
        canvas.disc(Vec2::ZERO, SHIELD_RADIUS, BLUE.glow(0.0).fade(0.16));
        canvas.ring(Vec2::ZERO, SHIELD_RADIUS, BLUE.width(1.2).glow(10.0).fade(0.8));
        canvas.path(arc(SHIELD_RADIUS, share), TEXT.width(2.4).glow(0.0));
    });
}

/// Each has a sign of its own, inside a ring that runs down with its time.
pub fn draw_pickups(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    pickups: Query<(&Pickup, &Position, &Velocity)>,
) {
    let mut pickups: Vec<_> = pickups.iter().collect();
    pickups.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
    for (pickup, at, velocity) in pickups {
        let pen = pickup.prize.pen();
        let left = pickup.ticks_left as f32 / pickup::LASTS_TICKS as f32;
        painter.show(canvas, at.0, velocity.0, 2.0 * pickup::RADIUS, |canvas| {
            let glow = 6.0 + 10.0 * pulse(pickup.ticks_left, 50);
            canvas.disc(Vec2::ZERO, pickup::RADIUS, pen.glow(glow).fade(0.22));
            canvas.path(arc(pickup::RADIUS + 2.0, left), pen.glow(0.0));
            draw_sign(canvas, pickup.prize);
        });
    }
}

fn draw_sign(canvas: &mut Canvas, prize: Prize) {
    let pen = TEXT.width(1.8).glow(0.0);
    match prize {
        Prize::Energy => {
            canvas.ring(Vec2::ZERO, 7.5, pen);
            canvas.disc(Vec2::ZERO, 2.5, pen);
        }
        Prize::Spread => {
            for tip in [vec2(-7.0, -5.0), vec2(0.0, -9.0), vec2(7.0, -5.0)] {
                canvas.line(vec2(0.0, 8.0), tip, pen);
            }
        }
        Prize::Rapid => {
            for y in [-7.0, 0.0] {
                canvas.path([vec2(-6.0, y + 6.0), vec2(0.0, y), vec2(6.0, y + 6.0)], pen);
            }
        }
        Prize::Gem => {
            canvas.outline([vec2(0.0, -9.0), vec2(7.0, 0.0), vec2(0.0, 9.0), vec2(-7.0, 0.0)], pen)
        }
    }
}

pub fn draw_gauges(InMut(canvas): InMut<Canvas>, gear: Res<Gear>) {
    const WIDTH: f32 = 120.0;
    let shield_pen = if gear.energy < LEAST_ENERGY { RED } else { BLUE };
    let gauges = [
        (Prize::Energy, shield_pen, gear.energy as f32 / FULL_ENERGY as f32),
        (Prize::Spread, Prize::Spread.pen(), gear.spread as f32 / GUN_TICKS as f32),
        (Prize::Rapid, Prize::Rapid.pen(), gear.rapid as f32 / GUN_TICKS as f32),
    ];
    let on_show =
        gauges.into_iter().filter(|(prize, _, share)| *prize == Prize::Energy || *share > 0.0);
    for (row, (prize, pen, share)) in on_show.enumerate() {
        let sign = vec2(INSET + 10.0, 122.0 + 26.0 * row as f32);
        canvas.placed(Placement::new(sign, 1.0), |canvas| draw_sign(canvas, prize));
        let start = sign + Vec2::X * 20.0;
        canvas.line(start, start + Vec2::X * WIDTH, FAINT.width(4.0));
        canvas.line(start, start + Vec2::X * WIDTH * share, pen.width(4.0));
    }
}
