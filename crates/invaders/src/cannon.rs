//! The player's cannon: slide and fire.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    field::{FIELD, GROUND, LEFT_EDGE, RIGHT_EDGE},
    shot::{AddShot, Shot},
};

/// Slides the cannon to the left.
pub const LEFT: Action = Action::new(
    "left",
    "Left",
    &[Key(KeyCode::ArrowLeft), Key(KeyCode::KeyA), Pad(GamepadButton::DPadLeft)],
);
/// Slides the cannon to the right.
pub const RIGHT: Action = Action::new(
    "right",
    "Right",
    &[Key(KeyCode::ArrowRight), Key(KeyCode::KeyD), Pad(GamepadButton::DPadRight)],
);
/// Fires, again and again while it is held.
pub const FIRE: Action = Action::new(
    "fire",
    "Fire",
    &[Key(KeyCode::Space), Key(KeyCode::ArrowUp), Key(KeyCode::KeyW), Pad(GamepadButton::South)],
);

/// The cannon's speed, in field pixels a tick.
pub const CANNON_SPEED: Tunable<f32> =
    Tunable::decimal("cannon_speed", 1.25, 0.5, 4.0).about("How far the cannon slides in a tick");
/// How many shots can be in the air at once.
pub const SHOTS: Tunable<u32> =
    Tunable::whole("shots", 1, 1, 8).about("How many of your shots can be in the air");

pub const SIZE: Vec2 = vec2(13.0, 8.0);
pub const HOME: Vec2 = vec2(FIELD.x / 2.0, GROUND - 1.0 - SIZE.y / 2.0);
/// The top of the cannon, where shots start.
pub const MUZZLE_Y: f32 = HOME.y - SIZE.y / 2.0;
/// The least and the greatest x of the cannon's middle.
pub const TRACK: (f32, f32) = (LEFT_EDGE + 4.0, RIGHT_EDGE - 4.0);
/// Keeps fire at point-blank range from becoming a beam.
pub const RELOAD_TICKS: u32 = 12;

#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Cannon {
    /// Ticks until it can fire again.
    pub reload: u32,
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Cannon>();
}

pub fn new_cannon(player: Player, at: Vec2) -> impl Bundle {
    let body = (Position(at), Velocity::default(), HitShape::Box(SIZE));
    (Name::new("Cannon"), Cannon::default(), player, body)
}

pub fn place_cannon(mut commands: Commands) {
    commands.spawn(new_cannon(Player::One, HOME));
}

/// Where each cannon is, from the left.
pub fn places<'a>(cannons: impl IntoIterator<Item = &'a Position>) -> Vec<Vec2> {
    let mut places: Vec<_> = cannons.into_iter().map(|at| at.0).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    places
}

pub fn slide_cannon(
    input: Res<Input>,
    options: Res<Options>,
    mut cannons: Query<(&Player, &mut Position, &mut Velocity), With<Cannon>>,
) {
    for (&player, mut at, mut velocity) in &mut cannons {
        let mut way = 0.0;
        if input.of(player).active(LEFT) {
            way -= 1.0;
        }
        if input.of(player).active(RIGHT) {
            way += 1.0;
        }
        let x = (at.x + way * options.get(CANNON_SPEED)).clamp(TRACK.0, TRACK.1);
        velocity.x = x - at.x;
        at.x = x;
    }
}

pub fn fire_cannon(
    input: Res<Input>,
    options: Res<Options>,
    mut cannons: Query<(&Player, &mut Cannon, &Position)>,
    shots: Query<&Player, With<Shot>>,
    mut add_shot: MessageWriter<AddShot>,
) {
    for (&player, mut cannon, at) in &mut cannons {
        cannon.reload = cannon.reload.saturating_sub(1);
        let in_the_air = shots.iter().filter(|owner| **owner == player).count() as u32;
        if input.of(player).active(FIRE) && cannon.reload == 0 && in_the_air < options.get(SHOTS) {
            cannon.reload = RELOAD_TICKS;
            add_shot.write(AddShot { at: vec2(at.x, MUZZLE_Y), by: player });
        }
    }
}

pub fn wreck_cannon(
    cannons: Query<(Entity, &Player, &Position), With<Cannon>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for (cannon, &player, at) in &cannons {
        commands.entity(cannon).despawn();
        explode(player, at.0, &mut cues);
    }
}

pub fn explode(player: Player, at: Vec2, cues: &mut Cues) {
    cues.play(Sound::Crash);
    cues.burst(at, 48.0, 50, player.pen());
    cues.burst(at, 26.0, 24, ORANGE);
    cues.ripple(at, 36.0, RED);
    cues.flash(RED);
    cues.shake(0.6);
}
