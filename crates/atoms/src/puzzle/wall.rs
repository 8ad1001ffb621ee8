//! Walls inside the field, which turn every atom back.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::Puzzle;
use crate::{
    kernel::Forecast,
    physics::Physics,
    store::{Blues, Reds},
};

/// A red is thrown from a triple that may be touching a wall; rounding must not put it inside.
const SLACK: f32 = 0.01;

/// Whether an atom of `radius` would overlap a wall here.
pub fn blocks(walls: &[Rect], at: Vec2, radius: f32) -> bool {
    walls.iter().any(|wall| at.cmpgt(wall.min - radius).all() && at.cmplt(wall.max + radius).all())
}

/// Turns each atom whose next step would take it into a wall, so that none ever is in one.
pub fn turn_at_walls(
    puzzle: Res<Puzzle>,
    physics: Res<Physics>,
    mut blues: Blues,
    mut reds: Reds,
    mut forecast: ResMut<Forecast>,
) {
    let walls = &puzzle.level.walls;
    if walls.is_empty() {
        return;
    }
    forecast.expect_turns();
    let blues = blues.rows();
    let mut reds = reds.rows();
    for (bodies, radius, slack) in
        [(blues.bodies, physics.triple_radius, 0.0), (reds.in_use(), physics.red_radius, SLACK)]
    {
        let room = physics.room(radius);
        let moving = bodies.places.iter().zip(bodies.velocities).filter(|(_, v)| v.0 != Vec2::ZERO);
        for (at, velocity) in moving {
            let clear = |step: &Vec2| {
                !blocks(walls, (at.0 + *step).clamp(room.min, room.max), radius - slack)
            };
            let turns = [Vec2::ONE, vec2(-1.0, 1.0), vec2(1.0, -1.0), Vec2::NEG_ONE];
            // An atom that is wedged, with no way clear, stops.
            velocity.0 =
                turns.into_iter().map(|turn| velocity.0 * turn).find(clear).unwrap_or_default();
        }
    }
}
