//! A pilot with a player's controls and no memory. In each tick it dodges if it must, and
//! otherwise turns on whatever is most pressing. It fires whenever a shot would land.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, Skill, prelude::*};

use crate::{
    FIRE, HYPERSPACE, LEFT, RIGHT, SHIELD, THRUST,
    field::Field,
    flow::{Flow, ending},
    gear::{Gear, LEAST_ENERGY},
    hit::{Body, BodyItem, Side, ticks_to_touch},
    modes::Variant,
    ship::{self, ACCELERATION, SHOT_SPEED, Ship, TURN_RATE},
    shot::{self, Shot, flight_ticks},
};

/// It leaves a banner up for this long.
const READING_TICKS: u32 = 30;
/// How far ahead it looks for danger, and how near danger must be for it to run.
const FORESIGHT_TICKS: f32 = 110.0;
const ALARM_TICKS: f32 = 55.0;
/// It would rather risk hyperspace than be hit within this.
const PANIC_TICKS: f32 = 3.0;
/// It raises its shield this long before a blow.
const SHIELD_TICKS: f32 = 8.0;
/// The gap that it likes to keep around the hull.
const ELBOW_ROOM: f32 = 10.0;
/// The escapes that it weighs: turn for so many ticks, left if negative, and then thrust.
const ESCAPE_TURNS: [f32; 9] = [0.0, -6.0, 6.0, -14.0, 14.0, -24.0, 24.0, -36.0, 36.0];
const ESCAPE_BURN_TICKS: f32 = 20.0;
const CRUISING_SPEED: f32 = 1.0;
/// It closes in on a target that is further than this.
const CLOSE_RANGE: f32 = 300.0;

/// It would rather turn on a rival than on a meteor that it could hit this many ticks sooner.
const GRUDGE_TICKS: f32 = 150.0;

/// Something hostile, as seen from the moving ship.
struct Threat {
    offset: Vec2,
    velocity: Vec2,
    radius: f32,
    /// It can be shot, and no shot is yet on its way to it.
    is_target: bool,
    is_rival: bool,
    /// When it will come too close if the ship coasts.
    arrives: Option<f32>,
}

impl Threat {
    /// When a shot of this velocity, fired now, would strike it.
    fn struck_by(&self, shot: Vec2) -> Option<f32> {
        ticks_to_touch(self.offset, self.velocity - shot, self.radius)
    }

    /// The least gap from the hull between two times, while the ship strays from its course by
    /// `push` in each tick after the first of them.
    fn gap(&self, push: Vec2, from: f32, until: f32) -> f32 {
        let offset = self.offset + self.velocity * from;
        let velocity = self.velocity - push;
        let nearest = -offset.dot(velocity) / velocity.length_squared().max(1e-6);
        (offset + velocity * nearest.clamp(0.0, until - from)).length() - self.radius - ship::RADIUS
    }
}

/// What the pilot knows in one tick.
struct Pilot {
    threats: Vec<Threat>,
    facing: Vec2,
    velocity: Vec2,
    reload: f32,
    turn_rate: f32,
    acceleration: f32,
    shot_speed: f32,
    shot_ticks: f32,
}

/// Radians still to turn, clockwise, and whether to thrust.
#[derive(Default)]
struct Course {
    turn: f32,
    thrust: bool,
}

impl Pilot {
    /// The turn that would put a shot on a threat, and the ticks until that shot landed.
    fn aim(&self, threat: &Threat) -> (f32, f32) {
        let flight = (0..3).fold(0.0, |ticks, _| {
            (threat.offset + threat.velocity * ticks).length() / self.shot_speed
        });
        let turn = self.turn_to(threat.offset + threat.velocity * flight);
        (turn, (turn.abs() / self.turn_rate).max(self.reload) + flight)
    }

    fn turn_to(&self, way: Vec2) -> f32 {
        ops::atan2(self.facing.perp_dot(way), self.facing.dot(way))
    }

    fn shot_would_land(&self) -> bool {
        (self.threats.iter().filter(|threat| threat.is_target))
            .filter_map(|threat| threat.struck_by(self.facing * self.shot_speed))
            .any(|ticks| ticks < self.shot_ticks)
    }

    /// The least gap from anything if the ship turns for so many ticks and then thrusts.
    fn gap_after(&self, turn_ticks: f32) -> f32 {
        let way = Vec2::from_angle(turn_ticks * self.turn_rate).rotate(self.facing);
        let push = way * self.acceleration * ESCAPE_BURN_TICKS;
        // A steady burn ends where a kick at its middle would.
        let kick = turn_ticks.abs() + ESCAPE_BURN_TICKS / 2.0;
        (self.threats.iter())
            .map(|threat| {
                threat.gap(Vec2::ZERO, 0.0, kick).min(threat.gap(push, kick, kick + ALARM_TICKS))
            })
            .fold(3.0 * ELBOW_ROOM, f32::min)
    }

    fn dodge(&self) -> Option<Course> {
        let cannot_be_shot_in_time = |threat: &Threat, arrives: f32| {
            // Shooting a large meteor only makes three that still come on.
            !threat.is_target || threat.radius > ship::RADIUS || self.aim(threat).1 > arrives
        };
        self.threats.iter().find(|threat| {
            threat.arrives.is_some_and(|at| at < ALARM_TICKS && cannot_be_shot_in_time(threat, at))
        })?;
        let worth = |turn: f32| self.gap_after(turn) - 0.4 * turn.abs();
        let (turn, _) = (ESCAPE_TURNS.map(|turn| (turn, worth(turn))).into_iter())
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Course { turn: turn * self.turn_rate, thrust: turn.abs() < 10.0 })
    }

    fn hunt(&self) -> Option<Course> {
        let (threat, turn, _) = (self.threats.iter().filter(|threat| threat.is_target))
            .map(|threat| {
                let (turn, ticks) = self.aim(threat);
                let urgency = threat.arrives.map_or(0.0, |at| 2.0 * FORESIGHT_TICKS - at);
                let urgency = urgency + if threat.is_rival { GRUDGE_TICKS } else { 0.0 };
                // Small ones first, which keeps the field from filling with pieces.
                (threat, turn, ticks - urgency + 0.5 * threat.radius)
            })
            .min_by(|a, b| a.2.total_cmp(&b.2))?;

        let speed = self.velocity.length();
        if threat.arrives.is_none() && speed > 1.7 * CRUISING_SPEED {
            return Some(self.brake());
        }
        let pushed = (self.velocity + self.facing * self.acceleration).length();
        let closes_in = threat.offset.length() > CLOSE_RANGE && turn.abs() < 0.3;
        let wanted = if speed > CRUISING_SPEED { pushed < speed } else { closes_in };
        Some(Course { turn, thrust: wanted && self.gap_after(0.0) > 2.0 * ELBOW_ROOM })
    }

    fn brake(&self) -> Course {
        let turn = self.turn_to(-self.velocity);
        Course { turn, thrust: turn.abs() < TAU / 8.0 && self.gap_after(0.0) > ELBOW_ROOM }
    }
}

pub fn fly(
    InMut(hands): InMut<Hands>,
    flow: Single<&Machine<Flow>>,
    ships: Query<(Body, &Ship, &Player)>,
    bodies: Query<(Body, Option<&Shot>)>,
    contest: Option<Res<Contest>>,
    field: Res<Field>,
    variant: Res<Variant>,
    gear: Option<Res<Gear>>,
    options: Res<Options>,
    score: Res<Score>,
) {
    if let Some(contest) = &contest
        && contest.waits_for(hands.player())
        && flow.age() >= 4 * READING_TICKS
    {
        return hands.tap(FIRE);
    }
    let Some((body, ship, _)) = ships.iter().find(|(.., owner)| **owner == hands.player()) else {
        return;
    };
    let mut threats = scan(&body, &bodies, *field);
    if contest.is_some() {
        misjudge(&mut threats, hands.skill());
    }
    let pilot = Pilot {
        threats,
        facing: ship.facing(),
        velocity: body.velocity.0,
        reload: ship.reload as f32,
        turn_rate: options.get(TURN_RATE),
        acceleration: options.get(ACCELERATION),
        shot_speed: options.get(SHOT_SPEED),
        shot_ticks: flight_ticks(Side::Player, *field).min(100) as f32,
    };

    let playing = flow.state() == Flow::Playing;
    let course = playing.then(|| pilot.dodge().or_else(|| pilot.hunt())).flatten();
    let Course { turn, thrust } = course.unwrap_or_default();
    let left = turn < -pilot.turn_rate / 2.0;
    let right = turn > pilot.turn_rate / 2.0;
    hands.hold(LEFT, left);
    hands.hold(RIGHT, right);
    hands.hold(THRUST, thrust);

    // The ship turns before it fires.
    let step = if left {
        -pilot.turn_rate
    } else if right {
        pilot.turn_rate
    } else {
        0.0
    };
    let pilot = Pilot { facing: Vec2::from_angle(ship.heading + step), ..pilot };
    hands.hold(FIRE, playing && ship.reload == 0 && pilot.shot_would_land());

    let is_hit_within = |ticks| pilot.threats.iter().any(|it| it.gap(Vec2::ZERO, 0.0, ticks) < 0.0);
    let can_shield = gear.is_some_and(|gear| gear.is_shielded() || gear.energy >= LEAST_ENERGY);
    hands.hold(SHIELD, playing && can_shield && is_hit_within(SHIELD_TICKS));
    let can_jump = *variant != Variant::Classic && ship.is_present();
    if playing && can_jump && !can_shield && is_hit_within(PANIC_TICKS) {
        hands.tap(HYPERSPACE);
    }
    let waiting = flow.state() == Flow::GetReady || ending(&flow, &score).is_some();
    let patience = if score.outcome.is_some() { 6 * READING_TICKS } else { READING_TICKS };
    if waiting && contest.is_none() && flow.age() >= patience {
        hands.tap(FIRE);
    }
}

/// The weaker of the rivals in a duel do not see all that there is to see.
fn misjudge(threats: &mut Vec<Threat>, skill: Skill) {
    if skill == Skill::Novice {
        // It never sees a shot coming.
        threats.retain(|threat| threat.radius > shot::RADIUS);
    }
    let share_of_lead = match skill {
        Skill::Novice => 0.0,
        Skill::Regular => 0.6,
        Skill::Expert => 1.0,
    };
    for rival in threats.iter_mut().filter(|threat| threat.is_rival) {
        rival.velocity *= share_of_lead;
    }
}

fn scan(ship: &BodyItem, bodies: &Query<(Body, Option<&Shot>)>, field: Field) -> Vec<Threat> {
    let at = ship.at.0;
    let velocity = ship.velocity.0;
    let mut others: Vec<_> = bodies.iter().filter(|(body, _)| body.entity != ship.entity).collect();
    others.sort_unstable_by_key(|(body, _)| *body.serial);
    let (own_shots, hostile): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|(body, _)| body.side == ship.side);

    let mut threats: Vec<_> = (hostile.iter())
        .map(|(body, shot)| {
            let offset = field.offset(at, body.at.0);
            let velocity = body.velocity.0 - velocity;
            let radius = body.radius();
            let arrives = ticks_to_touch(offset, velocity, radius + ship::RADIUS + ELBOW_ROOM)
                .filter(|ticks| *ticks < FORESIGHT_TICKS);
            let is_target = shot.is_none();
            let is_rival = is_target && body.side.player().is_some();
            Threat { offset, velocity, radius, is_target, is_rival, arrives }
        })
        .collect();

    for (body, shot) in own_shots {
        let ticks_left = shot.map_or(0.0, |shot| shot.ticks_left as f32);
        let landings = (threats.iter_mut().zip(&hostile)).filter_map(|(threat, (target, _))| {
            let offset = field.offset(body.at.0, target.at.0);
            let ticks = ticks_to_touch(offset, target.velocity.0 - body.velocity.0, threat.radius)?;
            // A rival may dodge, so it stays a target.
            (threat.is_target && !threat.is_rival && ticks < ticks_left).then_some((threat, ticks))
        });
        if let Some((threat, _)) = landings.min_by(|a, b| a.1.total_cmp(&b.1)) {
            threat.is_target = false;
            // A small one will be gone; a larger one's pieces will come on.
            threat.arrives = threat.arrives.filter(|_| threat.radius > ship::RADIUS);
        }
    }
    threats
}
