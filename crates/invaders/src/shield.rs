//! Four shields, each a small grid of cells that shots, bombs and invaders wear away.

use std::fmt;

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_math::{IVec2, ivec2};
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    bomb::{self, Bombs},
    field::overlap,
    fleet::Invader,
    shot::{self, Shots},
};

/// The side of a cell.
pub const CELL: f32 = 2.0;
pub const COLUMNS: i32 = 13;
pub const ROWS: i32 = 8;
const SIZE: Vec2 = vec2(COLUMNS as f32 * CELL, ROWS as f32 * CELL);
const CORNERS: [Vec2; 4] =
    [vec2(24.0, 194.0), vec2(74.0, 194.0), vec2(124.0, 194.0), vec2(174.0, 194.0)];

/// How far damage reaches from the cell that was struck, in cells.
const SHOT_REACH: i32 = 1;
const BOMB_REACH: i32 = 2;

/// One bit a cell, top row first. Its [`Position`] is its top left corner.
#[derive(Component, Clone, Copy, PartialEq, Serialize)]
pub struct Shield([u16; ROWS as usize]);

const WHOLE: Shield = Shield([
    0b0000011100000,
    0b0001111111000,
    0b0111111111110,
    0b1111111111111,
    0b1111111111111,
    0b1111110111111,
    0b1111000001111,
    0b1100000000011,
]);

impl Shield {
    pub fn has(&self, cell: IVec2) -> bool {
        let is_inside = (0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y);
        is_inside && self.0[cell.y as usize] >> cell.x & 1 == 1
    }

    /// The cells that are left, from the top.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let all = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| ivec2(x, y)));
        all.filter(move |cell| self.has(*cell))
    }

    /// Those of them that `area` touches, when the shield's corner is at `corner`.
    pub fn cells_under(self, corner: Vec2, area: Rect) -> Vec<IVec2> {
        if !overlap(area, Rect::from_corners(corner, corner + SIZE)) {
            return Vec::new();
        }
        self.cells().filter(|cell| overlap(area, cell_area(corner, *cell))).collect()
    }

    fn remove(&mut self, cell: IVec2) {
        self.0[cell.y as usize] &= !(1 << cell.x);
    }

    /// Takes every cell nearer than `reach`, and some at that distance for a ragged edge.
    fn chip(&mut self, struck: IVec2, reach: i32, random: &mut Random) {
        for cell in self.cells() {
            let distance = cell.manhattan_distance(struck) as i32;
            if distance < reach || (distance == reach && random.chance(0.6)) {
                self.remove(cell);
            }
        }
    }
}

impl fmt::Debug for Shield {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shield({} cells)", self.cells().count())
    }
}

pub fn cell_area(corner: Vec2, cell: IVec2) -> Rect {
    let min = corner + cell.as_vec2() * CELL;
    Rect::from_corners(min, min + CELL)
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Shield>();
}

pub fn raise_shields(old: Query<Entity, With<Shield>>, mut commands: Commands) {
    for shield in &old {
        commands.entity(shield).despawn();
    }
    for corner in CORNERS {
        commands.spawn((Name::new("Shield"), WHOLE, Position(corner), HitShape::CornerBox(SIZE)));
    }
}

/// What it takes to stop a shot or a bomb.
#[derive(SystemParam)]
pub struct Shields<'w, 's> {
    shields: Query<'w, 's, (&'static mut Shield, &'static Position)>,
    random: ResMut<'w, Random>,
    commands: Commands<'w, 's>,
    cues: ResMut<'w, Cues>,
}

impl Shields<'_, '_> {
    /// Ends `missile` at the first cell that it meets on its `way`. Shields stand too far apart
    /// for it to touch two.
    fn stop(&mut self, (missile, area): (Entity, Rect), way: IVec2, reach: i32) {
        for (mut shield, corner) in &mut self.shields {
            let touched = shield.cells_under(corner.0, area);
            if let Some(first) = touched.into_iter().min_by_key(|cell| cell.dot(way)) {
                shield.chip(first, reach, &mut self.random);
                self.commands.entity(missile).despawn();
                self.cues.play(Sound::Chip.level(0.6));
                self.cues.burst(cell_area(corner.0, first).center(), 10.0, 8, BLUE);
            }
        }
    }
}

pub fn stop_shots(shots: Shots, mut shields: Shields) {
    for shot in shot::in_order(&shots) {
        shields.stop(shot, IVec2::NEG_Y, SHOT_REACH);
    }
}

pub fn stop_bombs(bombs: Bombs, mut shields: Shields) {
    for bomb in bomb::in_order(&bombs) {
        shields.stop(bomb, IVec2::Y, BOMB_REACH);
    }
}

pub fn crumble_under_invaders(
    invaders: Query<(&Position, &HitShape), With<Invader>>,
    mut shields: Query<(&mut Shield, &Position)>,
) {
    for (at, shape) in invaders.iter().filter(|(at, _)| at.y > CORNERS[0].y - SIZE.y) {
        for (mut shield, corner) in &mut shields {
            for cell in shield.cells_under(corner.0, shape.bounds(at.0)) {
                shield.remove(cell);
            }
        }
    }
}
