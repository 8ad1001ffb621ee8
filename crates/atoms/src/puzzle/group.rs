//! One `[[atoms]]` table of a level file: a group of like atoms in some shape.

use std::{f32::consts::TAU, fmt};

use glass_kit::{
    document::{Fault, Fields, Node},
    options::Options,
    prelude::*,
};

use super::{
    values::{Pair, choice, place, spelling},
    wall,
};
use crate::{
    atom::{Kind, NewBlue, Spin, TripleBlue},
    field,
    physics::Physics,
};

/// How many atoms a level holds.
pub const MOST_ATOMS: usize = 400;
/// How fast an atom may drift.
pub const MOST_SPEED: f32 = 3.0;
/// The distance between neighbours in a honeycomb, unless the file says.
const SPACING: f32 = 22.0;
/// How often an atom of a cloud is placed afresh because it fell in a wall.
const CLOUD_TRIES: usize = 100;

/// Each kind of atom, with its name in a file.
pub const KINDS: [(&str, Kind); 5] = [
    ("plain", Kind::Plain),
    ("heavy", Kind::Heavy),
    ("ward", Kind::Ward),
    ("nova", Kind::Nova),
    ("dart", Kind::Dart),
];
const SPINS: [(&str, Spin); 2] =
    [("clockwise", Spin::Clockwise), ("anticlockwise", Spin::Anticlockwise)];

/// Like atoms in some shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// What they are.
    pub kind: Kind,
    /// Its middle, or where its row starts.
    pub at: Vec2,
    /// How many there are.
    pub count: usize,
    /// How they lie.
    pub shape: Shape,
    /// How they drift.
    pub motion: Motion,
    /// With none, each picks a way to turn.
    pub spin: Option<Spin>,
}

/// How a group's atoms lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// With this distance between neighbours.
    Honeycomb(f32),
    /// Evenly, as far as this place.
    Row(Vec2),
    /// Of this radius.
    Ring(f32),
    /// At random in a box of this size.
    Cloud(Vec2),
}

/// How a group's atoms drift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// All with this velocity.
    Together(Vec2),
    /// Each in a random direction, at this speed.
    Apart(f32),
}

impl Group {
    /// One atom at rest.
    pub fn new(kind: Kind, at: Vec2) -> Self {
        let shape = Shape::Honeycomb(SPACING);
        Self { kind, at, count: 1, shape, motion: Motion::Together(Vec2::ZERO), spin: None }
    }

    /// Reads it, and adds its atoms to `blues`.
    pub(super) fn read(
        node: Node,
        walls: &[Rect],
        random: &mut Random,
        blues: &mut Vec<NewBlue>,
    ) -> Result<Self, Fault> {
        let fields = node.table(&[
            "kind", "at", "count", "spacing", "to", "ring", "cloud", "velocity", "speed", "spin",
            "heading",
        ])?;
        let group = Self::of_fields(&fields)?;
        if blues.len() + group.count > MOST_ATOMS {
            return Err(node.fault(format!("a level holds at most {MOST_ATOMS} atoms")));
        }

        let physics = Physics::new(field::SIZE, &Options::default());
        let in_wall = |at| wall::blocks(walls, at, physics.triple_radius);
        let Some(places) = group.places(random, in_wall) else {
            return Err(fields.required("cloud")?.fault("walls leave this cloud no room"));
        };
        for at in places {
            let trouble = match () {
                _ if !physics.room(physics.triple_radius).contains(at) => Some("the field's edge"),
                _ if in_wall(at) => Some("a wall"),
                _ => None,
            };
            if let Some(what) = trouble {
                let cause = format!("the atom at {} would start in or beyond {what}", at.round());
                return Err(fields.required("at")?.fault(cause));
            }
            let velocity = match group.motion {
                Motion::Together(velocity) => velocity,
                Motion::Apart(speed) => random.direction() * speed,
            };
            let spin = group.spin.unwrap_or_else(|| SPINS[random.below(2) as usize].1);
            blues.push(NewBlue { at, velocity, triple: TripleBlue { kind: group.kind, spin } });
        }
        Ok(group)
    }

    fn of_fields(fields: &Fields) -> Result<Self, Fault> {
        for rivals in
            [&["spacing", "to", "ring", "cloud"][..], &["velocity", "speed"], &["spin", "heading"]]
        {
            let mut given = rivals.iter().filter_map(|key| fields.optional(key));
            if let (Some(one), Some(other)) = (given.next(), given.next()) {
                return Err(other.fault(format!(
                    "give {} or {}, not both",
                    one.key(),
                    other.key()
                )));
            }
        }
        let kind = fields.optional("kind").map(|kind| choice(kind, "kind", &KINDS)).transpose()?;
        let mut group = Self::new(kind.unwrap_or(Kind::Plain), place(fields.required("at")?)?);
        if let Some(count) = fields.optional("count") {
            group.count = count.whole(1..=MOST_ATOMS)?;
        }
        if let Some(to) = fields.optional("to") {
            group.shape = Shape::Row(place(to)?);
        } else if let Some(ring) = fields.optional("ring") {
            group.shape = Shape::Ring(ring.decimal(0.0..=field::SIZE.x)?);
        } else if let Some(cloud) = fields.optional("cloud") {
            group.shape = Shape::Cloud(cloud.pair(0.0..=field::SIZE.x)?);
        } else if let Some(spacing) = fields.optional("spacing") {
            group.shape = Shape::Honeycomb(spacing.decimal(1.0..=200.0)?);
        }
        if let Some(speed) = fields.optional("speed") {
            group.motion = Motion::Apart(speed.decimal(0.0..=MOST_SPEED)?);
        } else if let Some(velocity) = fields.optional("velocity") {
            group.motion = Motion::Together(velocity.pair(-MOST_SPEED..=MOST_SPEED)?);
        }
        if let Some(spin) = fields.optional("spin") {
            group.spin = Some(choice(spin, "spin", &SPINS)?);
        } else if let Some(heading) = fields.optional("heading") {
            group.spin = Some(Spin::Held(heading.whole(-360..=360)?));
        }
        Ok(group)
    }

    /// None if walls leave a cloud no room.
    fn places(&self, random: &mut Random, in_wall: impl Fn(Vec2) -> bool) -> Option<Vec<Vec2>> {
        let Self { at, count, .. } = *self;
        let steps = (0..count).map(|step| step as f32);
        Some(match self.shape {
            Shape::Honeycomb(spacing) => honeycomb(count).map(|cell| at + cell * spacing).collect(),
            Shape::Row(to) => {
                steps.map(|step| at + (to - at) * step / (count - 1).max(1) as f32).collect()
            }
            Shape::Ring(radius) => steps
                .map(|step| at + Vec2::from_angle(TAU * step / count as f32) * radius)
                .collect(),
            Shape::Cloud(size) => {
                let area = Rect::from_center_size(at, size);
                let clear =
                    |_| (0..CLOUD_TRIES).map(|_| random.place(area)).find(|at| !in_wall(*at));
                steps.map(clear).collect::<Option<_>>()?
            }
        })
    }
}

/// The `count` cells of a honeycomb that are nearest its middle.
fn honeycomb(count: usize) -> impl Iterator<Item = Vec2> {
    let rings = count.isqrt() as i32 + 1;
    let mut cells: Vec<_> =
        (-rings..=rings).flat_map(|q| (-rings..=rings).map(move |r| (q, r))).collect();
    cells.sort_by_key(|(q, r)| q * q + q * r + r * r);
    let place = |(q, r)| vec2(q as f32 + r as f32 / 2.0, r as f32 * 0.75f32.sqrt());
    cells.into_iter().take(count).map(place)
}

/// Its table in a file, without what is as the default.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[[atoms]]")?;
        if self.kind != Kind::Plain {
            writeln!(f, "kind = \"{}\"", spelling(self.kind, &KINDS))?;
        }
        writeln!(f, "at = {}", Pair(self.at))?;
        if self.count != 1 {
            writeln!(f, "count = {}", self.count)?;
        }
        match self.shape {
            Shape::Honeycomb(SPACING) => {}
            Shape::Honeycomb(spacing) => writeln!(f, "spacing = {spacing}")?,
            Shape::Row(to) => writeln!(f, "to = {}", Pair(to))?,
            Shape::Ring(radius) => writeln!(f, "ring = {radius}")?,
            Shape::Cloud(size) => writeln!(f, "cloud = {}", Pair(size))?,
        }
        match self.motion {
            Motion::Together(velocity) if velocity == Vec2::ZERO => {}
            Motion::Together(velocity) => writeln!(f, "velocity = {}", Pair(velocity))?,
            Motion::Apart(speed) => writeln!(f, "speed = {speed}")?,
        }
        match self.spin {
            None => Ok(()),
            Some(Spin::Held(degrees)) => writeln!(f, "heading = {degrees}"),
            Some(spin) => writeln!(f, "spin = \"{}\"", spelling(spin, &SPINS)),
        }
    }
}
