//! One `[[atoms]]` table of a level file: a group of like atoms in some shape.

use std::f32::consts::TAU;

use glass_kit::{
    document::{Fault, Fields, Node},
    options::Options,
    prelude::*,
};

use super::{
    level::{choice, place},
    wall,
};
use crate::{
    atom::{Kind, NewBlue, Spin, TripleBlue},
    field,
    physics::Physics,
};

const MOST_ATOMS: usize = 400;
const MOST_SPEED: f32 = 3.0;
/// The distance between neighbours in a honeycomb, unless the file says.
const SPACING: f32 = 22.0;
/// How often an atom of a cloud is placed afresh because it fell in a wall.
const CLOUD_TRIES: usize = 100;

const KINDS: [(&str, Kind); 5] = [
    ("plain", Kind::Plain),
    ("heavy", Kind::Heavy),
    ("ward", Kind::Ward),
    ("nova", Kind::Nova),
    ("dart", Kind::Dart),
];
const SPINS: [(&str, Spin); 2] =
    [("clockwise", Spin::Clockwise), ("anticlockwise", Spin::Anticlockwise)];

/// Adds the group's atoms to `blues`.
pub fn add(
    node: Node,
    walls: &[Rect],
    random: &mut Random,
    blues: &mut Vec<NewBlue>,
) -> Result<(), Fault> {
    let fields = node.table(&[
        "kind", "at", "count", "spacing", "to", "ring", "cloud", "velocity", "speed", "spin",
        "heading",
    ])?;
    for rivals in
        [&["spacing", "to", "ring", "cloud"][..], &["velocity", "speed"], &["spin", "heading"]]
    {
        let mut given = rivals.iter().filter_map(|key| fields.optional(key));
        if let (Some(one), Some(other)) = (given.next(), given.next()) {
            return Err(other.fault(format!("give {} or {}, not both", one.key(), other.key())));
        }
    }
    let kind =
        fields.optional("kind").map_or(Ok(Kind::Plain), |kind| choice(kind, "kind", &KINDS))?;
    let count = fields.optional("count").map_or(Ok(1), |count| count.whole(1..=MOST_ATOMS))?;
    if blues.len() + count > MOST_ATOMS {
        return Err(node.fault(format!("a level holds at most {MOST_ATOMS} atoms")));
    }
    let speed =
        fields.optional("speed").map(|speed| speed.decimal(0.0..=MOST_SPEED)).transpose()?;
    let velocity =
        fields.optional("velocity").map(|v| v.pair(-MOST_SPEED..=MOST_SPEED)).transpose()?;
    let spin = match (fields.optional("spin"), fields.optional("heading")) {
        (Some(spin), _) => Some(choice(spin, "spin", &SPINS)?),
        (_, Some(heading)) => Some(Spin::Held(heading.whole(-360..=360)?)),
        _ => None,
    };

    let physics = Physics::new(field::SIZE, &Options::default());
    let in_wall = |at| wall::blocks(walls, at, physics.triple_radius);
    for at in places(&fields, count, random, in_wall)? {
        let trouble = match () {
            _ if !physics.room(physics.triple_radius).contains(at) => Some("the field's edge"),
            _ if in_wall(at) => Some("a wall"),
            _ => None,
        };
        if let Some(what) = trouble {
            let cause = format!("the atom at {} would start in or beyond {what}", at.round());
            return Err(fields.required("at")?.fault(cause));
        }
        let velocity =
            speed.map_or(velocity.unwrap_or_default(), |speed| random.direction() * speed);
        let spin = spin.unwrap_or_else(|| SPINS[random.below(2) as usize].1);
        blues.push(NewBlue { at, velocity, triple: TripleBlue { kind, spin } });
    }
    Ok(())
}

fn places(
    fields: &Fields,
    count: usize,
    random: &mut Random,
    in_wall: impl Fn(Vec2) -> bool,
) -> Result<Vec<Vec2>, Fault> {
    let at = place(fields.required("at")?)?;
    let steps = (0..count).map(|step| step as f32);
    Ok(if let Some(to) = fields.optional("to") {
        let to = place(to)?;
        steps.map(|step| at + (to - at) * step / (count - 1).max(1) as f32).collect()
    } else if let Some(ring) = fields.optional("ring") {
        let radius = ring.decimal(0.0..=field::SIZE.x)?;
        steps.map(|step| at + Vec2::from_angle(TAU * step / count as f32) * radius).collect()
    } else if let Some(cloud) = fields.optional("cloud") {
        let area = Rect::from_center_size(at, cloud.pair(0.0..=field::SIZE.x)?);
        let mut clear = || (0..CLOUD_TRIES).map(|_| random.place(area)).find(|at| !in_wall(*at));
        let full = || cloud.fault("walls leave this cloud no room");
        steps.map(|_| clear().ok_or_else(full)).collect::<Result<_, _>>()?
    } else {
        let spacing = fields.optional("spacing").map_or(Ok(SPACING), |s| s.decimal(1.0..=200.0))?;
        honeycomb(count).map(|cell| at + cell * spacing).collect()
    })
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
