//! Each actor does what its states ask, stops at edges and solids, and is told what it ran into.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{
    actor::Actor,
    crowd::Body,
    deeds::{Effects, Player, Stage},
    keys::Keys,
    meaning::{Feeling, Motion},
};
use crate::words::{Side, Steering};

const FASTEST_FALL: f32 = 14.0;
/// A wanderer picks a new way about this often.
const WANDER_TICKS: f32 = 50.0;
/// Rounding may leave an actor this far inside a solid that it rests on.
const HAIR: f32 = 0.02;

/// One actor's move in one tick.
#[derive(Default)]
struct Stride {
    step: Vec2,
    falls: bool,
    wanders: bool,
    has_lapped: bool,
    /// For x and for y: -1 or 1 if it was stopped going that way, and else 0.
    at_edge: Vec2,
    at_solid: Vec2,
}

pub fn move_actors(
    mut actors: Query<(Entity, &mut Actor, &mut Position, &mut Velocity, &mut ChartMachine)>,
    mut stage: Stage,
    mut random: ResMut<Random>,
    input: Res<Input>,
) {
    let effects = &mut stage.effects();
    let script = effects.script;
    let keys = Keys::of(&input);
    let mut felt = Vec::new();
    for (entity, mut actor, mut at, mut velocity, mut machine) in &mut actors {
        let actor = actor.bypass_change_detection();
        let at = at.bypass_change_detection();
        let velocity = velocity.bypass_change_detection();
        if effects.show.stopped.is_some() {
            velocity.0 = Vec2::ZERO;
            continue;
        }
        let states = &script.roles[actor.kind()].states;
        let mut player = Player::new(actor, &mut at.0, effects);
        let before = *player.at;
        let mut stride = Stride::default();
        for state in machine.instance().active() {
            for motion in &states[state.index()].motions {
                stride.add(*motion, entity, &mut player, &keys, &mut random);
            }
        }
        stride.take(entity, &mut player);
        velocity.0 = *player.at - before;

        if stride.has_anything_to_tell() {
            for state in machine.instance().active().rev() {
                for (feeling, signal) in &states[state.index()].feels {
                    if stride.tells_of(*feeling) && !felt.contains(signal) {
                        felt.push(*signal);
                    }
                }
            }
            for signal in felt.drain(..) {
                player.run(&mut machine, |instance, chart, host| {
                    instance.signal(chart, signal, host)
                });
            }
        }
    }
}

impl Stride {
    fn add(
        &mut self,
        motion: Motion,
        entity: Entity,
        player: &mut Player,
        keys: &Keys,
        random: &mut Random,
    ) {
        let at = *player.at;
        let actor = &mut *player.actor;
        let towards =
            |kind: usize| player.effects.crowds.0[kind].nearest(entity, at).map(|other| other - at);
        let (way, speed) = match motion {
            Motion::Move(direction, speed) => (direction.vector(actor.heading), speed),
            Motion::Chase(kind, speed) => {
                let offset = towards(kind).unwrap_or_default();
                (offset.normalize_or_zero(), speed.min(offset.length()))
            }
            Motion::Flee(kind, speed) => (
                towards(kind).map_or(Vec2::ZERO, |offset| (-offset).normalize_or(actor.heading)),
                speed,
            ),
            Motion::Wander(speed) => {
                self.wanders = true;
                (
                    if random.chance(1.0 / WANDER_TICKS) {
                        random.direction()
                    } else {
                        actor.heading
                    },
                    speed,
                )
            }
            Motion::Follow(Steering::Keys, speed) => (keys.way.normalize_or_zero(), speed),
            Motion::Follow(Steering::Sideways, speed) => (keys.way.with_y(0.0), speed),
            Motion::Turn(rotation) => {
                return actor.heading = rotation.rotate(actor.heading).normalize();
            }
            Motion::Circle { radius, ticks } => return self.circle(actor, at, radius, ticks),
            Motion::Fall(gravity) => {
                self.falls = true;
                return actor.fall_speed = (actor.fall_speed + gravity).min(FASTEST_FALL);
            }
            Motion::Wait => return,
        };
        if way != Vec2::ZERO {
            actor.heading = way;
            self.step += way * speed;
        }
    }

    /// Clockwise, from the left of the circle. The angle is counted in steps, so that the end of a
    /// lap does not hang on rounding.
    fn circle(&mut self, actor: &mut Actor, at: Vec2, radius: f32, ticks: u32) {
        let (start, steps) = &mut **actor.lap.get_or_insert_with(|| Box::new((at, 0)));
        if *steps > ticks {
            self.has_lapped = true;
            *steps = 0;
        }
        let (sin, cos) = ops::sin_cos(TAU * *steps as f32 / ticks as f32);
        self.step += *start + (radius * vec2(1.0 - cos, -sin)).trunc() - at;
        *steps += 1;
        actor.heading = vec2(sin, -cos);
    }

    /// Moves across and then down, so that an actor slides along whatever stops it.
    fn take(&mut self, entity: Entity, player: &mut Player) {
        let Player { actor, at, effects, .. } = player;
        if !self.falls {
            actor.fall_speed = 0.0;
        }
        self.step.y += actor.fall_speed;
        let half_size = actor.size / 2.0;
        for axis in [0, 1] {
            let wanted = self.step[axis];
            if wanted == 0.0 {
                continue;
            }
            let sign = wanted.signum();
            let field = effects.script.scene.field[axis];
            let limit = if wanted > 0.0 { field - half_size[axis] } else { half_size[axis] };
            let to_edge = ((limit - at[axis]) * sign).max(0.0);
            let to_solid = if actor.is_hidden {
                f32::MAX
            } else {
                room_before_solid(Body { entity, at: **at, half_size }, axis, wanted, effects)
            };
            if to_solid < wanted.abs() && to_solid <= to_edge {
                self.at_solid[axis] = sign;
            } else if to_edge < wanted.abs() {
                self.at_edge[axis] = sign;
            }
            at[axis] += sign * wanted.abs().min(to_edge).min(to_solid);
        }
        let stopped = self.at_edge + self.at_solid;
        if stopped.y != 0.0 {
            actor.fall_speed = 0.0;
        }
        if self.wanders && stopped != Vec2::ZERO {
            actor.heading = actor.heading.reflect(stopped.normalize());
        }
    }

    fn has_anything_to_tell(&self) -> bool {
        self.falls || self.has_lapped || self.at_edge + self.at_solid != Vec2::ZERO
    }

    fn tells_of(&self, feeling: Feeling) -> bool {
        let is_on = |side, stopped: Vec2| match side {
            Side::Right => stopped.x > 0.0,
            Side::Left => stopped.x < 0.0,
            Side::Top => stopped.y < 0.0,
            Side::Bottom => stopped.y > 0.0,
            Side::Any => stopped != Vec2::ZERO,
        };
        let stands = is_on(Side::Bottom, self.at_edge + self.at_solid);
        match feeling {
            Feeling::Edge(side) => is_on(side, self.at_edge),
            Feeling::Bump(side) => is_on(side, self.at_solid),
            Feeling::Landed => self.falls && stands,
            Feeling::Airborne => self.falls && !stands,
            Feeling::Lap => self.has_lapped,
        }
    }
}

/// How far `own` can go along an axis. A solid that it is already inside does not hold it there.
fn room_before_solid(own: Body, axis: usize, wanted: f32, effects: &Effects) -> f32 {
    let mut swept = own;
    swept.at[axis] += wanted / 2.0;
    swept.half_size[axis] += wanted.abs() / 2.0;
    swept.half_size[1 - axis] -= HAIR;
    let mut room = f32::MAX;
    for &kind in &effects.script.solid_kinds {
        effects.crowds.0[kind].any_overlapping(swept, |solid| {
            let ahead = (solid.at[axis] - own.at[axis]) * wanted.signum();
            let gap = ahead - solid.half_size[axis] - own.half_size[axis];
            if gap > -HAIR {
                room = room.min(gap.max(0.0));
            }
            room == 0.0
        });
    }
    room
}
