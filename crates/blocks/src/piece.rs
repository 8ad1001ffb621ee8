//! The seven pieces: their cells, how they move, and how they turn and kick.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::prelude::*;
use serde::Serialize;

use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    pub fn letter(self) -> char {
        char::from(b"IOTSZJL"[self as usize])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }

    /// The side of the square box that it turns in.
    pub fn box_side(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// Its cells in that box, flat side down.
    fn cells(self) -> [(i32, i32); 4] {
        match self {
            Self::I => [(0, 1), (1, 1), (2, 1), (3, 1)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(1, 0), (0, 1), (1, 1), (2, 1)],
            Self::S => [(1, 0), (2, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (1, 1), (2, 1)],
            Self::J => [(0, 0), (0, 1), (1, 1), (2, 1)],
            Self::L => [(2, 0), (0, 1), (1, 1), (2, 1)],
        }
    }

    pub fn pen(self) -> Pen {
        match self {
            Self::I => PINK,
            Self::O => CYAN,
            Self::T => YELLOW,
            Self::S => VIOLET,
            Self::Z => GREEN,
            Self::J => ORANGE,
            Self::L => BLUE,
        }
    }
}

/// Where the side points that is on top when a piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Facing {
    Up,
    Right,
    Down,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    Half,
}

impl Facing {
    fn after(self, turn: Turn) -> Self {
        let quarters = match turn {
            Turn::Clockwise => 1,
            Turn::Half => 2,
            Turn::Anticlockwise => 3,
        };
        [Self::Up, Self::Right, Self::Down, Self::Left][(self as usize + quarters) % 4]
    }

    fn vector(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }
}

/// The places that a clockwise turn tries, in order, by the facing that it starts from.
const KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];
const I_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];
/// A half turn tries its own place, and then one row up.
const HALF_KICKS: [(i32, i32); 2] = [(0, 0), (0, -1)];

/// A T that was turned into a place with at least three of its box's corners filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Spin {
    Mini,
    Full,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub kind: Kind,
    pub facing: Facing,
    /// The top left cell of its box.
    pub corner: IVec2,
}

impl Piece {
    /// A piece as it appears: in the middle, with its lowest cells just above row 0.
    pub fn new(kind: Kind) -> Self {
        Self { kind, facing: Facing::Up, corner: ivec2(if kind == Kind::O { 4 } else { 3 }, -2) }
    }

    pub fn cells(self) -> [IVec2; 4] {
        let last = self.kind.box_side() - 1;
        self.kind.cells().map(|(x, y)| {
            self.corner
                + match self.facing {
                    Facing::Up => ivec2(x, y),
                    Facing::Right => ivec2(last - y, x),
                    Facing::Down => ivec2(last - x, last - y),
                    Facing::Left => ivec2(y, last - x),
                }
        })
    }

    /// The top left and bottom right cells of the smallest box around it.
    pub fn bounds(self) -> (IVec2, IVec2) {
        let widen = |(min, max): (IVec2, IVec2), cell| (min.min(cell), max.max(cell));
        self.cells().into_iter().fold((IVec2::MAX, IVec2::MIN), widen)
    }

    pub fn lowest_row(self) -> i32 {
        self.bounds().1.y
    }

    pub fn fits(self, grid: &Grid) -> bool {
        self.cells().into_iter().all(|cell| grid.is_free(cell))
    }

    /// The piece one `step` further, if there is room.
    pub fn moved(self, step: IVec2, grid: &Grid) -> Option<Self> {
        Some(Self { corner: self.corner + step, ..self }).filter(|moved| moved.fits(grid))
    }

    /// Where it would land: its ghost.
    pub fn dropped(mut self, grid: &Grid) -> Self {
        while let Some(lower) = self.moved(IVec2::Y, grid) {
            self = lower;
        }
        self
    }

    /// Every place that the turn fits in, the one to take first.
    pub fn turned(self, turn: Turn, grid: &Grid) -> impl Iterator<Item = Self> {
        let facing = self.facing.after(turn);
        let table = if self.kind == Kind::I { &I_KICKS } else { &KICKS };
        // An anticlockwise turn goes back along the clockwise one that it undoes.
        let (kicks, sign) = match turn {
            Turn::Clockwise => (&table[self.facing as usize][..], 1),
            Turn::Anticlockwise => (&table[facing as usize][..], -1),
            Turn::Half => (&HALF_KICKS[..], 1),
        };
        (kicks.iter())
            .filter_map(move |&(x, y)| Self { facing, ..self }.moved(ivec2(x, y) * sign, grid))
    }

    /// The spin that it made by turning from `before` to here, if any.
    pub fn spin(self, before: Self, grid: &Grid) -> Option<Spin> {
        let middle = self.corner + IVec2::ONE;
        let ahead = self.facing.vector();
        let filled = |side: IVec2| {
            let corners = [side + side.perp(), side - side.perp()];
            corners.into_iter().filter(|corner| !grid.is_free(middle + *corner)).count()
        };
        let in_front = filled(ahead);
        let behind = filled(-ahead);
        let took_last_kick = (self.corner - before.corner).abs() == ivec2(1, 2);
        (self.kind == Kind::T && in_front + behind >= 3)
            .then_some(if in_front == 2 || took_last_kick { Spin::Full } else { Spin::Mini })
    }
}
