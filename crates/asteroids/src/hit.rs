//! Finds what touched what in this tick, and says so with [`Hit`].

use bevy_ecs::{prelude::*, query::QueryData};
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    field::Field,
    flow::Flow,
    modes::Variant,
    ship::{INVULNERABLE, Ship},
    shot::Shot,
};

/// Whose a thing is. Nothing hits its own side.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Side {
    Player,
    Saucer,
    Meteor,
    /// The second player, in a duel.
    Rival,
}

impl Side {
    pub fn of(player: Player) -> Self {
        match player {
            Player::One => Self::Player,
            Player::Two => Self::Rival,
        }
    }

    pub fn player(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| Self::of(*player) == self)
    }
}

/// A thing's place in the order of creation. It settles ties, which the order of a query must not.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Serial(pub u32);

impl Serial {
    pub const SHIP: Self = Self(0);
}

/// The last serial issued.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Serials(u32);

impl Serials {
    pub fn issue(&mut self) -> Serial {
        self.0 += 1;
        Serial(self.0)
    }
}

/// Something is destroyed. A meteor or a saucer is named at most once.
#[derive(Message, Clone, Copy, Debug)]
pub struct Hit {
    pub target: Entity,
    pub by: Side,
    /// What struck it. The inspector follows this back to where that came from.
    pub with: Entity,
}

/// Anything that can touch or be touched.
#[derive(QueryData)]
pub struct Body {
    pub entity: Entity,
    pub side: &'static Side,
    pub serial: &'static Serial,
    pub at: &'static Position,
    pub velocity: &'static Velocity,
    shape: &'static HitShape,
}

impl BodyItem<'_, '_> {
    pub fn radius(&self) -> f32 {
        self.shape.bounds(Vec2::ZERO).max.x
    }

    /// How far into this tick the two first touched. Their whole paths are tested, so a fast
    /// shot cannot step over a small meteor.
    fn met(&self, other: &BodyItem, field: Field) -> Option<f32> {
        let closing = other.velocity.0 - self.velocity.0;
        let before = field.offset(self.at.0, other.at.0) - closing;
        ticks_to_touch(before, closing, self.radius() + other.radius()).filter(|when| *when <= 1.0)
    }
}

/// When a point at `offset`, moving by `velocity`, first comes within `reach` of the origin.
pub fn ticks_to_touch(offset: Vec2, velocity: Vec2, reach: f32) -> Option<f32> {
    let gap = offset.length_squared() - reach * reach;
    if gap < 0.0 {
        return Some(0.0);
    }
    let approach = -offset.dot(velocity);
    let discriminant = approach * approach - velocity.length_squared() * gap;
    (approach > 0.0 && discriminant > 0.0).then(|| gap / (approach + discriminant.sqrt()))
}

/// Whether anything can destroy the ship now.
pub fn is_exposed(ship: &Ship, flow: &Machine<Flow>, options: &Options) -> bool {
    flow.state() == Flow::Playing && ship.is_present() && !options.get(INVULNERABLE)
}

pub fn declare(rules: &mut Rules) {
    rules.state(Serials::default()).track::<Serial>().track::<Side>().message::<Hit>();
}

pub fn find_hits(
    mut commands: Commands,
    shots: Query<Body, With<Shot>>,
    targets: Query<Body, (Without<Shot>, Without<Ship>)>,
    ships: Query<(Body, &Ship)>,
    flow: Single<&Machine<Flow>>,
    field: Res<Field>,
    variant: Res<Variant>,
    options: Res<Options>,
    mut hits: MessageWriter<Hit>,
) {
    let exposed = ships.iter().filter(|(_, ship)| is_exposed(ship, &flow, &options));
    let ships: Vec<_> = exposed.map(|(body, _)| body).collect();

    // Each contact is between something that strikes, a shot or the ship, and what it strikes.
    let mut contacts = Vec::new();
    let mut test = |striker: &BodyItem, struck: &BodyItem| {
        if striker.side != struck.side
            && let Some(when) = striker.met(struck, *field)
        {
            let order = (*striker.serial, *struck.serial);
            let hit = Hit { target: struck.entity, by: *striker.side, with: striker.entity };
            contacts.push((when, order, hit));
        }
    };
    for shot in &shots {
        for target in &targets {
            test(&shot, &target);
        }
        for ship in &ships {
            test(&shot, ship);
        }
    }
    for ship in &ships {
        for target in &targets {
            test(ship, &target);
        }
        for rival in &ships {
            test(ship, rival);
        }
    }
    contacts.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    // Earliest first, each shot takes one target and each target takes one shot.
    let mut used = Vec::new();
    for (_, _, hit) in contacts {
        let striker = hit.with;
        let is_shot = shots.contains(striker);
        if !is_shot && let Ok(target) = targets.get(hit.target) {
            hits.write(Hit { target: striker, by: *target.side, with: hit.target });
        }
        // Ships that ram each other are both wrecked, each by a contact of its own.
        if !is_shot && !targets.contains(hit.target) {
            hits.write(hit);
            continue;
        }
        let breaks = is_shot || *variant != Variant::Classic;
        if breaks && !used.contains(&striker) && !used.contains(&hit.target) {
            used.extend([striker, hit.target]);
            hits.write(hit);
            if is_shot {
                commands.entity(striker).despawn();
            }
        }
    }
}
