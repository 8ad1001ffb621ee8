//! Hyperspace: the ship vanishes and comes back at rest somewhere else, if it comes back.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};

use crate::{
    HYPERSPACE,
    field::{Field, SCREEN},
    flow::Flow,
    gear::Gear,
    hit::{Body, Hit, Side, is_exposed, ticks_to_touch},
    ship::Ship,
};

pub const JUMP_RISK: Tunable<f32> =
    Tunable::decimal("jump_risk", 0.125, 0.0, 1.0).about("The chance that a jump wrecks the ship");

pub const JUMP_TICKS: u32 = 36;
/// The ship comes back at least this far from the edges, where it is easy to find.
const INSET: f32 = 90.0;
/// A place is clear if nothing is on course to come this near before the ship has been back a second.
const CLEARANCE: f32 = 50.0;
const CLEAR_TICKS: f32 = (JUMP_TICKS + 60) as f32;
/// In a field with no clear place, it stops looking after so many.
const MOST_TRIES: usize = 60;
/// And in any case its shield is up for this long after it is back.
const GRACE_TICKS: u32 = 45;

/// A jump cannot begin in the tick that another ends, so every return has its danger.
pub fn jump(
    mut ships: Query<(Entity, &Player, &mut Ship, &mut Position, &mut Velocity)>,
    flow: Single<&Machine<Flow>>,
    input: Res<Input>,
    options: Res<Options>,
    mut random: ResMut<Random>,
    mut hits: MessageWriter<Hit>,
    mut cues: ResMut<Cues>,
) {
    for (target, &player, mut ship, mut at, mut velocity) in &mut ships {
        if !ship.is_present() {
            ship.away -= 1;
            if ship.is_present() {
                cues.ripple(at.0, 70.0, player.pen());
                cues.play(Sound::Swap);
            }
            if is_exposed(&ship, &flow, &options) && random.chance(options.get(JUMP_RISK)) {
                hits.write(Hit { target, by: Side::of(player), with: target });
                cues.float(at.0 - Vec2::Y * 40.0, RED, "BAD JUMP");
            }
        } else if input.of(player).pressed(HYPERSPACE) {
            cues.play(Sound::Warp);
            cues.burst(at.0, 70.0, 18, player.pen());
            ship.away = JUMP_TICKS;
            at.0 = random.place(SCREEN.inflate(-INSET));
            velocity.0 = Vec2::ZERO;
        }
    }
}

/// Follows [`jump`]: if a jump has just begun, it makes sure that it does not end in danger.
pub fn find_clear_place(
    ship: Single<(&Ship, &mut Position)>,
    others: Query<Body, Without<Ship>>,
    field: Res<Field>,
    mut gear: ResMut<Gear>,
    mut random: ResMut<Random>,
) {
    let (ship, mut at) = ship.into_inner();
    if ship.away != JUMP_TICKS {
        return;
    }
    gear.grace = JUMP_TICKS + GRACE_TICKS;
    let is_threatened = |place: Vec2| {
        others.iter().filter(|body| *body.side != Side::Player).any(|body| {
            // The way round the field that is shortest halfway there.
            let half = body.velocity.0 * CLEAR_TICKS / 2.0;
            let offset = field.offset(place, field.wrap(body.at.0 + half)) - half;
            let ticks = ticks_to_touch(offset, body.velocity.0, body.radius() + CLEARANCE);
            ticks.is_some_and(|ticks| ticks < CLEAR_TICKS)
        })
    };
    for _ in 0..MOST_TRIES {
        if !is_threatened(at.0) {
            return;
        }
        at.0 = random.place(SCREEN.inflate(-INSET));
    }
}
