//! Hyperspace: the ship vanishes and comes back at rest somewhere else, if it comes back.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    HYPERSPACE,
    field::SCREEN,
    flow::Flow,
    hit::{Hit, Side, is_exposed},
    ship::Ship,
};

pub const JUMP_RISK: Tunable<f32> =
    Tunable::decimal("jump_risk", 0.125, 0.0, 1.0).about("The chance that a jump wrecks the ship");

pub const JUMP_TICKS: u32 = 36;
/// The ship comes back at least this far from the edges, where it is easy to find.
const INSET: f32 = 90.0;

/// A jump cannot begin in the tick that another ends, so every return has its danger.
pub fn jump(
    ship: Single<(Entity, &mut Ship, &mut Position, &mut Velocity)>,
    flow: Single<&Machine<Flow>>,
    input: Res<Input>,
    options: Res<Options>,
    mut random: ResMut<Random>,
    mut hits: MessageWriter<Hit>,
    mut cues: ResMut<Cues>,
) {
    let (target, mut ship, mut at, mut velocity) = ship.into_inner();
    if !ship.is_present() {
        ship.away -= 1;
        if ship.is_present() {
            cues.ripple(at.0, 70.0, CYAN);
            cues.play(Sound::Swap);
        }
        if is_exposed(&ship, &flow, &options) && random.chance(options.get(JUMP_RISK)) {
            hits.write(Hit { target, by: Side::Player, with: target });
            cues.float(at.0 - Vec2::Y * 40.0, RED, "BAD JUMP");
        }
    } else if input.pressed(HYPERSPACE) {
        cues.play(Sound::Warp);
        cues.burst(at.0, 70.0, 18, CYAN);
        ship.away = JUMP_TICKS;
        at.0 = random.place(SCREEN.inflate(-INSET));
        velocity.0 = Vec2::ZERO;
    }
}
