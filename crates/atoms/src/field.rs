//! A field of blues scattered at random, as `classic` and `sandbox` have.

use std::iter::repeat_with;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    atom::NewBlue,
    physics::{BLUE_SPEED, Physics},
    round::Restart,
    store,
};

/// The field of `classic` and of the puzzles.
pub const SIZE: Vec2 = vec2(720.0, 480.0);
/// The same as an area.
pub const AREA: Rect = Rect { min: Vec2::ZERO, max: SIZE };
/// How many blues it has in `classic`.
pub const BLUES: u32 = 180;

/// Adds `count` blues at random places.
pub fn scatter(world: &mut World, count: u32) {
    let physics = *world.resource::<Physics>();
    let room = physics.room(physics.triple_radius);
    let speed = world.resource::<Options>().get(BLUE_SPEED);
    world.resource_scope(|world, mut random: Mut<Random>| {
        store::spawn_blues(world, (0..count).map(|_| NewBlue::random(&mut random, room, speed)));
    });
}

pub fn scatter_again(
    mut restart: Restart,
    physics: Res<Physics>,
    options: Res<Options>,
    mut random: ResMut<Random>,
) {
    let room = physics.room(physics.triple_radius);
    let speed = options.get(BLUE_SPEED);
    restart.with(repeat_with(|| NewBlue::random(&mut random, room, speed)));
}

/// The most reds that can fly at once: a click throws three, and each split two more than it uses.
pub fn most_reds(blues: u32) -> u32 {
    2 * blues + 3
}
