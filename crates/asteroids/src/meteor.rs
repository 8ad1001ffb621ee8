//! Meteors: scatter, spin, break, and make room for a new ship.

use std::f32::consts::FRAC_PI_4;

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    explosion::{AddExplosion, Debris},
    field::{CENTRE, Field, SAFE_SIDE},
    flow::{Cause, Flow, WRECK_TICKS},
    hit::{Hit, Serials, Side, ticks_to_touch},
    modes::Variant,
    ship,
    tally::{AddPoints, Tally},
};

pub const METEORS: Tunable<u32> =
    Tunable::whole("meteors", 10, 1, 20).about("Big meteors at the start").needs_restart();

const SPIN_RADIANS: f32 = 0.04;
/// The pieces' courses, from their parent's.
const FAN_RADIANS: [f32; 3] = [-FRAC_PI_4, 0.0, FRAC_PI_4];
/// No new meteor is on course to reach the ship sooner than this.
const GRACE_TICKS: f32 = 90.0;
/// The safe square is swept over the last ticks of the ship's explosion.
pub const SWEEP_TICKS: u32 = 36;

/// A meteor, by its size.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[require(Name::new("Meteor"), Side::Meteor)]
pub enum Meteor {
    /// It breaks into three medium ones.
    Big,
    /// It breaks into three small ones.
    Medium,
    /// It leaves nothing.
    Small,
}

impl Meteor {
    /// In pixels.
    pub fn radius(self) -> f32 {
        match self {
            Self::Big => 48.0,
            Self::Medium => 21.0,
            Self::Small => 8.0,
        }
    }

    pub(crate) fn pen(self) -> Pen {
        match self {
            Self::Big => VIOLET,
            Self::Medium => PINK,
            Self::Small => ORANGE,
        }
    }

    fn points(self) -> u32 {
        match self {
            Self::Big => 20,
            Self::Medium => 50,
            Self::Small => 100,
        }
    }

    fn piece(self) -> Option<Self> {
        match self {
            Self::Big => Some(Self::Medium),
            Self::Medium => Some(Self::Small),
            Self::Small => None,
        }
    }

    /// How many hits it takes to be rid of it and all its pieces.
    pub(crate) fn hits_to_clear(self) -> u32 {
        1 + self.piece().map_or(0, |piece| FAN_RADIANS.len() as u32 * piece.hits_to_clear())
    }

    /// Half the side of the square that its centre keeps out of, for all of it to be safely away.
    fn safe_reach(self) -> f32 {
        SAFE_SIDE / 2.0 + self.radius()
    }
}

/// How far a meteor has turned. Only the picture needs it, so the checksum leaves it out.
#[derive(Component, Clone, Debug)]
pub struct Spin {
    /// Radians clockwise.
    pub angle: f32,
    /// Radians a tick.
    pub rate: f32,
}

/// A piece's speed, as a share of its parent's.
#[derive(Resource, Clone, Debug, Serialize)]
pub struct PieceSpeed(pub f32);

/// Makes meteors.
#[derive(SystemParam)]
pub struct MeteorSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    serials: ResMut<'w, Serials>,
    random: ResMut<'w, Random>,
    cues: ResMut<'w, Cues>,
    field: Res<'w, Field>,
    variant: Res<'w, Variant>,
}

impl MeteorSpawner<'_, '_> {
    pub fn add(&mut self, meteor: Meteor, at: Vec2, velocity: Vec2) {
        let serial = self.serials.issue();
        let rate = match *self.variant {
            Variant::Classic => SPIN_RADIANS,
            // Each tumbles in its own way, by a generator that the rules never see.
            Variant::Arcade | Variant::Duel => {
                Random::new(serial.0.into()).between(-SPIN_RADIANS, SPIN_RADIANS)
            }
        };
        self.commands.spawn((
            meteor,
            Spin { angle: 0.0, rate },
            Position(at),
            Velocity(velocity),
            HitShape::Circle(meteor.radius()),
            serial,
        ));
    }

    /// Scatters big meteors, none of them near the ship or in its way.
    pub fn scatter(&mut self, count: u32, ship_at: Vec2, ship_velocity: Vec2) {
        let big = Meteor::Big;
        for _ in 0..count {
            let velocity = self.random.direction() * (20 + self.random.below(40)) as f32 / 30.0;
            let at = loop {
                let at = self.random.place(self.field.bounds());
                let offset = self.field.offset(ship_at, at);
                if offset.abs().max_element() >= big.safe_reach()
                    && !self.would_meet(offset, velocity - ship_velocity)
                {
                    break at;
                }
            };
            self.add(big, at, velocity);
            self.cues.ripple(at, 2.0 * big.radius(), VIOLET);
        }
    }

    /// Adds two big meteors, each the other's mirror, and neither near a ship or in its way.
    pub fn add_a_pair(&mut self, ships: &[Vec2]) {
        let big = Meteor::Big;
        loop {
            let velocity = self.random.direction() * self.random.between(0.6, 1.4);
            let at = self.random.place(self.field.bounds());
            let pair = [(at, velocity), (2.0 * CENTRE - at, -velocity)];
            let is_clear = |(at, velocity): &(Vec2, Vec2)| {
                let mut offsets = ships.iter().map(|ship| self.field.offset(*ship, *at));
                offsets
                    .all(|it| it.length() > 3.0 * big.radius() && !self.would_meet(it, *velocity))
            };
            if !pair.iter().all(is_clear) {
                continue;
            }
            for (at, velocity) in pair {
                self.add(big, at, velocity);
                self.cues.ripple(at, 2.0 * big.radius(), VIOLET);
            }
            return;
        }
    }

    /// Whether a big meteor, as seen from the coasting ship, would reach it too soon.
    fn would_meet(&self, offset: Vec2, velocity: Vec2) -> bool {
        // The way round the field that is shortest halfway there, which may not be shortest now.
        let half = velocity * GRACE_TICKS / 2.0;
        let offset = self.field.offset(Vec2::ZERO, offset + half) - half;
        ticks_to_touch(offset, velocity, Meteor::Big.radius() + ship::RADIUS)
            .is_some_and(|ticks| ticks <= GRACE_TICKS)
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Meteor>().show::<Spin>().state(PieceSpeed(0.5));
}

pub fn scatter_meteors(mut spawner: MeteorSpawner, options: Res<Options>) {
    spawner.scatter(options.get(METEORS), CENTRE, Vec2::ZERO);
}

pub fn spin_meteors(mut spins: Query<&mut Spin>) {
    for mut spin in &mut spins {
        spin.angle += spin.rate;
    }
}

pub fn break_meteors(
    mut hits: MessageReader<Hit>,
    meteors: Query<(&Meteor, &Position, &Velocity)>,
    piece_speed: Res<PieceSpeed>,
    mut spawner: MeteorSpawner,
    mut explosions: MessageWriter<AddExplosion>,
    mut awards: MessageWriter<AddPoints>,
) {
    for hit in hits.read() {
        let Ok((&meteor, &Position(at), &Velocity(velocity))) = meteors.get(hit.target) else {
            continue;
        };
        spawner.commands.entity(hit.target).despawn();
        if let Some(piece) = meteor.piece() {
            for turn in FAN_RADIANS {
                spawner.add(piece, at, Vec2::from_angle(turn).rotate(velocity) * piece_speed.0);
            }
        }
        explosions.write(AddExplosion { of: Debris::Meteor(meteor), at, velocity });
        if hit.by == Side::Player && *spawner.variant != Variant::Duel {
            awards.write(AddPoints { points: meteor.points(), at });
        }
    }
}

pub fn notice_empty_field(
    meteors: Query<(), With<Meteor>>,
    mut signals: MessageWriter<Signal<Flow>>,
) {
    if meteors.is_empty() {
        signals.write(Signal(Cause::FieldClear));
    }
}

pub fn win_round(mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Won);
    cues.play(Sound::Victory);
    cues.flash(GREEN);
}

/// Pushes meteors out of the safe square. Waiting for them to leave could take minutes.
pub fn sweep_safe_square(
    flow: Single<&Machine<Flow>>,
    tally: Res<Tally>,
    mut meteors: Query<(&Meteor, &mut Position)>,
) {
    let ticks_left = WRECK_TICKS.saturating_sub(flow.age());
    if tally.lives == 0 || ticks_left >= SWEEP_TICKS {
        return;
    }
    for (meteor, mut at) in &mut meteors {
        let offset = at.0 - CENTRE;
        if offset.abs().max_element() < meteor.safe_reach() {
            let outward = offset.normalize_or(Vec2::X);
            let edge = CENTRE + outward / outward.abs().max_element() * meteor.safe_reach();
            // Quickly at first, and all the way in the last tick.
            at.0 = at.lerp(edge, 2.0 / (ticks_left + 2) as f32);
        }
    }
}
