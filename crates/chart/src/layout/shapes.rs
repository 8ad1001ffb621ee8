//! What a layout is made of. Lengths are in pixels at full size, and y points down.

use glam::Vec2;

use crate::{
    description::Cell,
    statechart::{ArrowId, StateId},
};

const HEAD_LENGTH: f32 = 9.0;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Larger by `margin` at each side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether a point is in it, or on its edge.
    pub fn contains(self, at: Vec2) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    pub(super) fn round(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub(super) fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }
}

/// One line of words.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The middle of its left end.
    pub left: Vec2,
    /// What it says.
    pub words: String,
}

/// A line within a state: something that it does, or an arrow that leads nowhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// The line.
    pub text: Text,
    /// The arrow that it tells of, if any.
    pub arrow: Option<ArrowId>,
}

/// A state at its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    /// Its box.
    pub area: Area,
    /// Its name.
    pub name: Text,
    /// The lines beneath that.
    pub notes: Vec<Note>,
    /// If it is where something starts, a dot and the tip of the short arrow from that.
    pub start: Option<[Vec2; 2]>,
    /// Its place in its parent's grid.
    pub cell: Cell,
    /// That of the states inside it.
    pub grid: Grid,
}

/// An arrow on its way to one of its targets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wire {
    /// The arrow.
    pub arrow: ArrowId,
    /// The target.
    pub target: StateId,
    /// Its ends and corners, from its tail to its head.
    pub points: Vec<Vec2>,
    /// The room for its words. Its own line may run through that, and should be hidden there.
    pub label: Area,
    /// The words.
    pub lines: Vec<Text>,
}

/// The columns and rows in which the states of one parent stand.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// The left and right edge of each.
    pub columns: Vec<[f32; 2]>,
    /// The top and bottom edge of each.
    pub rows: Vec<[f32; 2]>,
}

impl Grid {
    /// The column and the row that are nearest to a point. Beyond the grid's edge they are -1, or
    /// one more than the last.
    pub fn cell_at(&self, at: Vec2) -> [i32; 2] {
        let nearest = |strips: &[[f32; 2]], at: f32| match (strips.first(), strips.last()) {
            (Some([start, _]), _) if at < *start => -1,
            (_, Some([_, end])) if at > *end => strips.len() as i32,
            _ => {
                strips.windows(2).filter(|pair| pair[0][1].midpoint(pair[1][0]) < at).count() as i32
            }
        };
        [nearest(&self.columns, at.x), nearest(&self.rows, at.y)]
    }

    pub(super) fn shifted(&self, by: Vec2) -> Self {
        let shift = |strips: &[[f32; 2]], by: f32| {
            strips.iter().map(|[start, end]| [start + by, end + by]).collect()
        };
        Self { columns: shift(&self.columns, by.x), rows: shift(&self.rows, by.y) }
    }
}

/// The three points of the head at the end of a line through `points`.
pub fn head(points: &[Vec2]) -> [Vec2; 3] {
    let [.., before, tip] = *points else { return [Vec2::ZERO; 3] };
    let back = (before - tip).normalize_or_zero() * HEAD_LENGTH;
    let barb = back.perp() * 0.42;
    [tip + back + barb, tip, tip + back - barb]
}
