//! Mines and comets.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{FieldPainter, pulse};
use crate::{
    comet::{self, Comet, Lane, WARNING_TICKS},
    hit::Serial,
    mine::{self, Mine, WAKING_TICKS},
};

const SPIKES: u32 = 6;

/// Its spikes grow as it wakes.
pub fn draw_mines(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    mines: Query<(&Serial, &Mine, &Position, &Velocity)>,
) {
    for (_, mine, at, velocity) in mines.iter().sort::<&Serial>() {
        let awake = (mine.age as f32 / WAKING_TICKS as f32).min(1.0);
        let core = 0.7 * mine::RADIUS;
        painter.show(canvas, at.0, velocity.0, 60.0, |canvas| {
            if awake < 1.0 {
                canvas.ring(Vec2::ZERO, core + 44.0 * (1.0 - awake), RED.width(1.2).fade(0.6));
            }
            for spike in 0..SPIKES {
                let way =
                    Vec2::from_angle(0.03 * mine.age as f32 + TAU * spike as f32 / SPIKES as f32);
                canvas.line(way * core, way * (core + 9.0 * awake), RED.width(2.4));
            }
            canvas.disc(Vec2::ZERO, core, RED.glow(0.0).fade(0.25));
            canvas.ring(Vec2::ZERO, core, RED.glow(10.0));
            canvas.disc(Vec2::ZERO, 3.0, TEXT.fade(0.4 + 0.6 * pulse(mine.age, 24)));
        });
    }
}

/// The lane brightens, and its arrows run the way that the comet will.
pub fn draw_lanes(InMut(canvas): InMut<Canvas>, lanes: Query<&Lane>) {
    const PITCH: f32 = 80.0;
    for lane in &lanes {
        let near = 1.0 - lane.ticks_left as f32 / WARNING_TICKS as f32;
        let way = (lane.to - lane.from).normalize();
        let side = way.perp() * comet::RADIUS;
        let pen = YELLOW.width(1.4).glow(0.0).fade(0.3 + 0.6 * near);
        canvas.panel(Rect::from_corners(lane.from - side, lane.to + side), 0.0, pen.fade(0.12));
        for edge in [side, -side] {
            canvas.line(lane.from + edge, lane.to + edge, pen.fade(0.6));
        }
        for arrow in 0..(lane.from.distance(lane.to) / PITCH) as u32 {
            let tip = lane.from + way * PITCH * (arrow as f32 + (4.0 * near * near).fract());
            canvas.path([tip - way * 10.0 + side * 0.6, tip, tip - way * 10.0 - side * 0.6], pen);
        }
    }
}

pub fn draw_comets(
    InMut(canvas): InMut<Canvas>,
    comets: Query<(&Position, &Velocity), With<Comet>>,
) {
    for (at, velocity) in &comets {
        let side = velocity.normalize_or_zero().perp() * comet::RADIUS;
        canvas.moving(velocity.0, |canvas| {
            for (share, ticks, pen) in [(1.0, 16.0, ORANGE), (0.55, 9.0, YELLOW)] {
                let tail = [at.0 + side * share, at.0 - velocity.0 * ticks, at.0 - side * share];
                canvas.fill(at.0, tail, pen.glow(0.0).fade(0.3));
                canvas.path(tail, pen.width(1.2).fade(0.7));
            }
            canvas.disc(at.0, comet::RADIUS, YELLOW.glow(16.0));
            canvas.disc(at.0, 0.6 * comet::RADIUS, TEXT);
        });
    }
}
