//! The things in a level that can be picked, and the changes that can be made to them.

use bevy::prelude::*;
use glass_atoms::levels::{FIELD, Group, Kind, Level, Shape};

/// An atom's reach, and a little more.
const ATOM_MARGIN: f32 = 13.0;

/// By its place in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Group(usize),
    Wall(usize),
    Pad(usize),
}

/// What a press on the empty field makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Atom(Kind),
    Wall,
    Pad,
}

impl Tool {
    /// Adds one to the level, with its middle at a place.
    pub fn place(self, level: &mut Level, at: Vec2) -> Part {
        let around = |size| Rect::from_center_size(at, size).intersect(FIELD);
        match self {
            Self::Atom(kind) => {
                let room = FIELD.inflate(-10.0);
                level.groups.push(Group::new(kind, at.clamp(room.min, room.max)));
                Part::Group(level.groups.len() - 1)
            }
            Self::Wall => self.stretch(level, around(vec2(10.0, 120.0))),
            Self::Pad => self.stretch(level, around(vec2(80.0, 80.0))),
        }
    }

    /// Adds what a drag from corner to corner makes. For atoms that is a row.
    pub fn draw(self, level: &mut Level, from: Vec2, to: Vec2) -> Part {
        let Self::Atom(kind) = self else {
            return self.stretch(level, between(from, to));
        };
        let room = FIELD.inflate(-10.0);
        let [from, to] = [from, to].map(|end| end.clamp(room.min, room.max));
        let count = 1 + (from.distance(to) / 24.0) as usize;
        level.groups.push(Group { count, shape: Shape::Row(to), ..Group::new(kind, from) });
        Part::Group(level.groups.len() - 1)
    }

    fn stretch(self, level: &mut Level, area: Rect) -> Part {
        if self == Self::Wall {
            level.walls.push(area);
            Part::Wall(level.walls.len() - 1)
        } else {
            level.pads.push(area);
            Part::Pad(level.pads.len() - 1)
        }
    }
}

/// The area between two corners, within the field and thick enough to be a wall.
fn between(from: Vec2, to: Vec2) -> Rect {
    let area = Rect::from_corners(from, to);
    let size = area.size().max(Vec2::splat(2.0 * Level::THINNEST)).min(FIELD.size());
    let min = area.min.clamp(FIELD.min, FIELD.max - size);
    Rect { min, max: min + size }
}

impl Part {
    /// From the bottom up, as they are drawn.
    pub fn all(level: &Level) -> Vec<Self> {
        let pads = (0..level.pads.len()).map(Self::Pad);
        let walls = (0..level.walls.len()).map(Self::Wall);
        pads.chain(walls).chain((0..level.groups.len()).map(Self::Group)).collect()
    }

    /// What a press lands on. Atoms can be put on a pad, so to other tools a pad is only its edge.
    pub fn at(level: &Level, at: Vec2, slack: f32, tool: Tool) -> Option<Self> {
        Self::all(level).into_iter().rfind(|part| match *part {
            Self::Group(group) => {
                level.places_of(group).any(|atom| atom.distance(at) < 8.0 + slack)
            }
            Self::Wall(wall) => level.walls[wall].inflate(slack).contains(at),
            Self::Pad(pad) => {
                let is_deep_inside = level.pads[pad].inflate(-slack).contains(at);
                level.pads[pad].inflate(slack).contains(at)
                    && (tool == Tool::Pad || !is_deep_inside)
            }
        })
    }

    pub fn bounds(self, level: &Level) -> Rect {
        match self {
            Self::Group(group) => {
                let all = level.places_of(group).fold(Rect::EMPTY, |all, at| all.union_point(at));
                Rect { min: all.min - ATOM_MARGIN, max: all.max + ATOM_MARGIN }
            }
            Self::Wall(wall) => level.walls[wall],
            Self::Pad(pad) => level.pads[pad],
        }
    }

    /// Its place, as the panel gives it.
    pub fn place(self, level: &Level) -> Vec2 {
        match self {
            Self::Group(group) => level.groups[group].at,
            Self::Wall(_) | Self::Pad(_) => self.bounds(level).min,
        }
    }

    /// The point by which it is stretched, if it can be.
    pub fn handle(self, level: &Level) -> Option<Vec2> {
        let Self::Group(group) = self else { return Some(self.bounds(level).max) };
        let Group { at, shape, .. } = level.groups[group];
        match shape {
            Shape::Honeycomb(_) => None,
            Shape::Row(to) => Some(to),
            Shape::Ring(radius) => Some(at + Vec2::X * radius),
            Shape::Cloud(size) => Some(at + size / 2.0),
        }
    }

    pub fn move_handle(self, level: &mut Level, to: Vec2) {
        let to = to.clamp(FIELD.min, FIELD.max);
        match self {
            Self::Wall(wall) => level.walls[wall] = between(level.walls[wall].min, to),
            Self::Pad(pad) => level.pads[pad] = between(level.pads[pad].min, to),
            Self::Group(group) => {
                let Group { at, shape, .. } = &mut level.groups[group];
                *shape = match *shape {
                    Shape::Honeycomb(_) => return,
                    Shape::Row(_) => Shape::Row(to),
                    Shape::Ring(_) => Shape::Ring(at.distance(to).round()),
                    Shape::Cloud(_) => Shape::Cloud(2.0 * (to - *at).abs()),
                };
            }
        }
    }

    /// Moves it as far as the field's edge allows.
    pub fn shift(self, level: &mut Level, step: Vec2) {
        let bounds = self.bounds(level);
        let least = (FIELD.min - bounds.min).ceil().min(Vec2::ZERO);
        let step = step.max(least).min((FIELD.max - bounds.max).floor().max(Vec2::ZERO));
        match self {
            Self::Wall(wall) => level.walls[wall] = bounds.translate(step),
            Self::Pad(pad) => level.pads[pad] = bounds.translate(step),
            Self::Group(group) => {
                let group = &mut level.groups[group];
                group.at += step;
                if let Shape::Row(to) = &mut group.shape {
                    *to += step;
                }
            }
        }
    }

    pub fn remove(self, level: &mut Level) {
        match self {
            Self::Group(group) => _ = level.groups.remove(group),
            Self::Wall(wall) => _ = level.walls.remove(wall),
            Self::Pad(pad) => _ = level.pads.remove(pad),
        }
    }
}
