//! Turns statuses into movement and sound. Nothing here changes the statuses.

use std::f32::consts::{PI, TAU};

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{Answer, Group, Status, Statuses};

/// The share of the way to the wanted pose that is covered in a tick.
const EASE: f32 = 0.3;
pub const SWING_TICKS: u32 = 44;
/// The tick of a swing in which it lands.
pub const STRIKE_TICK: u32 = 30;
/// The ground under the character.
pub const SPOT: Vec2 = vec2(340.0, 428.0);
/// Where the slime that is fought sits, from the character's spot.
pub const FOE: Vec2 = vec2(128.0, 0.0);

/// A body facing right, measured from the ground under it. Of each pair, the far limb is first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub hip: Vec2,
    /// Forwards from upright, in radians.
    pub lean: f32,
    pub feet: [Vec2; 2],
    /// Measured from the hip, and turning with the lean.
    pub hands: [Vec2; 2],
    /// The sword's angle, clockwise from level.
    pub blade: f32,
    /// Pixels a tick over the ground.
    pub speed: f32,
}

#[derive(Component, Clone, Debug)]
pub struct Actor {
    pub pose: Pose,
    /// How far the scenery has gone by.
    pub travelled: f32,
}

impl Default for Actor {
    fn default() -> Self {
        Self { pose: Pose::standing(0.0), travelled: 0.0 }
    }
}

/// A beat that goes once round a circle in `period` ticks, in radians.
pub fn beat(tick: Tick, period: u32) -> f32 {
    (tick.0 % period) as f32 / period as f32 * TAU
}

/// The ticks that two steps take, in the statuses that go anywhere.
fn stride_ticks(movement: Option<Status>) -> Option<u32> {
    match movement? {
        Status::Walking => Some(52),
        Status::Running => Some(28),
        _ => None,
    }
}

impl Pose {
    fn standing(breath: f32) -> Self {
        Self {
            hip: vec2(0.0, -47.0 + 1.5 * breath),
            feet: [vec2(11.0, 0.0), vec2(-11.0, 0.0)],
            hands: [vec2(30.0, -14.0 - breath), vec2(-27.0, -12.0 - breath)],
            ..Self::default()
        }
    }

    /// `effort` is 0 for a walk and 1 for a run.
    fn striding(phase: f32, effort: f32) -> Self {
        let reach = 22.0 + 22.0 * effort;
        let lift = 11.0 + 22.0 * effort;
        let limbs = [phase, phase + PI].map(ops::sin_cos);
        Self {
            hip: vec2(0.0, -44.0 - (4.0 + 12.0 * effort) * limbs[0].1.abs()),
            lean: 0.06 + 0.24 * effort,
            feet: limbs.map(|(sin, cos)| vec2(reach * sin, -lift * cos.max(0.0))),
            hands: limbs.map(|(sin, _)| vec2(4.0 - (reach + 6.0) * sin, -14.0 - 14.0 * effort)),
            speed: 1.6 + 4.6 * effort,
            ..Self::default()
        }
    }

    fn wanted(flags: Flags<Status>, tick: Tick) -> Self {
        let breath = ops::sin(beat(tick, 130));
        let quick = ops::sin(beat(tick, 26));
        let movement = flags.of(Group::Movement);
        let mut pose = Self::standing(breath);
        match (movement, stride_ticks(movement), flags.of(Group::Life)) {
            (_, Some(period), _) => {
                pose = Self::striding(beat(tick, period), flags.has(Status::Running).into());
            }
            (Some(Status::Casting), ..) => {
                pose.lean = -0.1;
                pose.feet = [vec2(20.0, 0.0), vec2(-18.0, 0.0)];
                pose.hands = [vec2(54.0, -58.0 + 3.0 * quick), vec2(-44.0, -46.0 - 3.0 * quick)];
            }
            (None, _, Some(Status::Login)) => pose.hands[0] = vec2(46.0 + 9.0 * quick, -72.0),
            (None, _, Some(Status::Revived)) => {
                let hop = Vec2::Y * -14.0 * ops::sin(beat(tick, 104) * 2.0).max(0.0);
                pose.hip += hop;
                pose.feet = pose.feet.map(|foot| foot + hop);
                pose.hands = [vec2(46.0, -72.0), vec2(-46.0, -72.0)];
            }
            (None, _, Some(Status::Meditating)) => {
                pose.hip = vec2(0.0, -52.0 + 7.0 * breath);
                pose.feet = [vec2(-6.0, 16.0), vec2(6.0, 16.0)].map(|foot| pose.hip + foot);
                pose.hands = [vec2(46.0, -24.0), vec2(-46.0, -24.0)];
            }
            (None, _, Some(Status::Offline)) => {
                pose.hip = vec2(-10.0, -12.0);
                pose.lean = 0.2;
                pose.feet = [vec2(40.0, 0.0), vec2(32.0, 0.0)];
                pose.hands = [vec2(30.0, -4.0), vec2(-24.0, 4.0)];
            }
            (None, _, Some(Status::Dead)) => {
                pose.hip = vec2(36.0, -26.0);
                pose.lean = -1.42;
                pose.feet = [vec2(82.0, -10.0), vec2(86.0, 0.0)];
                pose.hands = [vec2(40.0, -40.0), vec2(-20.0, -16.0)];
            }
            _ => {}
        }
        if flags.has(Status::Fighting) {
            // A slow wind-up and a quick cut.
            let cutting = tick.0 % SWING_TICKS + 4 >= STRIKE_TICK;
            if cutting {
                pose.hands[0] = vec2(52.0, -28.0);
                pose.blade = 0.36;
                pose.lean += 0.14;
            } else {
                pose.hands[0] = vec2(46.0, -66.0);
                pose.blade = -1.3;
                pose.lean -= 0.05;
            }
        }
        pose
    }

    fn towards(self, wanted: Self) -> Self {
        let number = |from: f32, to: f32| from + (to - from) * EASE;
        let pair = |from: [Vec2; 2], to: [Vec2; 2]| [0, 1].map(|i| from[i].lerp(to[i], EASE));
        Self {
            hip: self.hip.lerp(wanted.hip, EASE),
            lean: number(self.lean, wanted.lean),
            feet: pair(self.feet, wanted.feet),
            hands: pair(self.hands, wanted.hands),
            blade: number(self.blade, wanted.blade),
            speed: number(self.speed, wanted.speed),
        }
    }
}

pub fn act_out_statuses(
    tick: Res<Tick>,
    character: Single<(&Statuses, &mut Actor)>,
    mut cues: ResMut<Cues>,
) {
    let (&Statuses(flags), mut actor) = character.into_inner();
    actor.pose = actor.pose.towards(Pose::wanted(flags, *tick));
    actor.travelled = (actor.travelled + actor.pose.speed) % super::scene::REPEAT;

    let stride = stride_ticks(flags.of(Group::Movement));
    if stride.is_some_and(|period| tick.0 % (period / 2) == period / 4) {
        cues.play(Sound::Step.pitch(0.6).level(0.2));
    }
    if flags.has(Status::Fighting) && tick.0 % SWING_TICKS == STRIKE_TICK {
        cues.play(Sound::Chip.level(0.5));
        cues.burst(SPOT + FOE + vec2(-14.0, -40.0), 44.0, 9, GREEN);
    }
}

pub fn sound_answers(mut answers: MessageReader<Answer>, mut cues: ResMut<Cues>) {
    let heart = SPOT - Vec2::Y * 80.0;
    for answer in answers.read() {
        let sound = match *answer {
            Answer::Refused(_) => Sound::Refuse.into(),
            Answer::Removed(_) => Sound::Swap.pitch(0.8),
            Answer::Set(Status::Login) => Sound::Start.into(),
            Answer::Set(Status::Dead) => Sound::Crash.level(0.6),
            Answer::Set(Status::Revived) => Sound::ExtraLife.into(),
            Answer::Set(Status::Offline) => Sound::Warp.pitch(0.7),
            Answer::Set(Status::Meditating) => Sound::Clear.pitch(0.6),
            Answer::Set(Status::Casting) => Sound::Bonus.level(0.6),
            Answer::Set(Status::Fighting) => Sound::Swap.into(),
            Answer::Set(status) => Sound::Turn.pitch(0.4 + 0.12 * status.bit() as f32),
        };
        cues.play(sound);
        match answer {
            Answer::Set(Status::Dead) => cues.burst(heart, 90.0, 24, RED),
            Answer::Set(Status::Revived) => cues.burst(heart, 130.0, 36, YELLOW),
            Answer::Set(status) if status.group().resets() => cues.ripple(heart, 110.0, CYAN),
            _ => {}
        }
    }
}
