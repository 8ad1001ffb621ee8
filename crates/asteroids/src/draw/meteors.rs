//! Meteors as rough-cut gems, lit from the top left.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::FieldPainter;
use crate::{
    hit::Serial,
    meteor::{Meteor, Spin},
};

const LIGHT: Vec2 = vec2(-0.6, -0.8);
/// Corners lie between these shares of the hit circle's radius, so what is seen is what is hit.
const ROUGHNESS: (f32, f32) = (0.9, 1.13);

/// One meteor's own shape, which follows from its serial.
struct Gem {
    rim: Vec<Vec2>,
    /// The flat top: a corner for every two of the rim's.
    table: Vec<Vec2>,
}

impl Gem {
    fn cut(meteor: Meteor, serial: Serial, angle: f32) -> Self {
        let mut random = Random::new(serial.0.into());
        let corners = match meteor {
            Meteor::Big => 10 + 2 * random.below(2),
            Meteor::Medium => 8,
            Meteor::Small => 6,
        };
        let rim: Vec<_> = (0..corners)
            .map(|corner| {
                let share = (corner as f32 + random.between(-0.27, 0.27)) / corners as f32;
                let reach = meteor.radius() * random.between(ROUGHNESS.0, ROUGHNESS.1);
                Vec2::from_angle(angle + share * TAU) * reach
            })
            .collect();
        let lean = Vec2::from_angle(angle).rotate(random.direction()) * 0.12 * meteor.radius();
        let table = rim.iter().step_by(2).map(|at| *at * random.between(0.4, 0.62) + lean);
        Self { table: table.collect(), rim }
    }

    fn draw(&self, canvas: &mut Canvas, meteor: Meteor) {
        let pen = meteor.pen();
        let lit = |at: Vec2| 0.5 + 0.5 * at.normalize_or_zero().dot(LIGHT);
        let flat = pen.glow(0.0);
        let fine = pen.glow(0.0).width(1.0);
        let body = if meteor == Meteor::Small { 0.35 } else { 0.1 };
        canvas.fill(Vec2::ZERO, self.rim.iter().copied(), flat.fade(body));
        if meteor != Meteor::Small {
            canvas.fill(Vec2::ZERO, self.table.iter().copied(), flat.fade(0.13));
            canvas.outline(self.table.iter().copied(), fine.fade(0.55));
            let spokes = if meteor == Meteor::Big { 2 } else { 1 };
            for (&inner, outer) in self.table.iter().zip(self.rim.chunks(2)) {
                for &outer in &outer[..spokes] {
                    canvas.line(inner, outer, fine.fade(0.2 + 0.4 * lit(outer)));
                }
            }
        }
        for (&from, &to) in self.rim.iter().zip(self.rim.iter().cycle().skip(1)) {
            let light = lit(from + to);
            canvas.line(from, to, pen.width(1.5 + 0.9 * light).fade(0.65 + 0.35 * light));
        }
    }
}

pub fn draw_meteors(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    meteors: Query<(&Serial, &Meteor, &Spin, &Position, &Velocity)>,
) {
    for (&serial, &meteor, spin, at, velocity) in meteors.iter().sort::<&Serial>() {
        let gem = Gem::cut(meteor, serial, spin.angle);
        let reach = meteor.radius() * ROUGHNESS.1 + 8.0;
        painter.show(canvas, at.0, velocity.0, reach, |canvas| gem.draw(canvas, meteor));
    }
}
