//! The line art: each figure about its own middle, in field pixels.

use bevy_math::IVec2;
use glass_kit::prelude::*;

use crate::{
    bomb::Bomb,
    fleet::Creature,
    shield::{self, Shield},
};

const LINE_WIDTH: f32 = 1.7;

/// Draws a stroke and its mirror image.
fn mirrored(canvas: &mut Canvas, at: Vec2, pen: Pen, stroke: &[(f32, f32)]) {
    for side in [-1.0, 1.0] {
        canvas.path(stroke.iter().map(|&(x, y)| at + vec2(side * x, y)), pen);
    }
}

/// A symmetric outline with tinted glass inside it, from its right half.
fn body(canvas: &mut Canvas, at: Vec2, pen: Pen, half: &[(f32, f32)]) {
    let right = half.iter().map(|&(x, y)| vec2(x, y));
    let left = right.clone().rev().filter(|point| point.x != 0.0).map(|p| vec2(-p.x, p.y));
    pane(canvas, pen, &right.chain(left).map(|point| at + point).collect::<Vec<_>>());
}

/// An outline with tinted glass inside it.
fn pane(canvas: &mut Canvas, pen: Pen, corners: &[Vec2]) {
    let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
    canvas.fill(middle, corners.iter().copied(), pen.fade(0.2).glow(0.0));
    canvas.outline(corners.iter().copied(), pen);
}

/// A creature, with its wings or tendrils at `pose`, from -1 to 1.
pub fn creature(canvas: &mut Canvas, creature: Creature, at: Vec2, pose: f32, opacity: f32) {
    let pen = creature.pen().width(LINE_WIDTH).glow(4.0).fade(opacity);
    let eye = TEXT.glow(3.0).fade(opacity);
    match creature {
        Creature::Lantern => {
            body(canvas, at, pen, &[(0.0, -5.0), (3.0, -1.0), (0.0, 4.8)]);
            let spark = [(3.0, -3.8 - 0.6 * pose), (4.8, -1.0), (3.4 + 0.8 * pose, 2.8)];
            mirrored(canvas, at, pen.fade(0.75), &spark);
            canvas.disc(at + vec2(0.0, -0.8), 0.95, eye);
        }
        Creature::Moth => {
            for side in [-1.0, 1.0] {
                let wing = [(0.8, 0.0), (5.8, -2.8 - 1.2 * pose), (4.6 - 0.6 * pose, 3.8)];
                pane(canvas, pen, &wing.map(|(x, y)| at + vec2(side * x, y)));
            }
            mirrored(canvas, at, pen.fade(0.75), &[(0.0, -1.5), (1.7, -4.6)]);
            canvas.line(at + vec2(0.0, -1.2), at + vec2(0.0, 2.6), eye.width(2.6));
        }
        Creature::Swift => {
            for side in [-1.0, 1.0] {
                let wing = [(0.6, 1.6), (6.0, -4.2 + 1.4 * pose), (1.2, -1.4)];
                pane(canvas, pen, &wing.map(|(x, y)| at + vec2(side * x, y)));
            }
            body(canvas, at, pen, &[(0.0, -3.0), (1.5, 0.4), (0.0, 5.0)]);
            canvas.disc(at + vec2(0.0, 1.2), 0.8, eye);
        }
        Creature::Medusa => {
            let rim = 5.3 + 0.4 * pose;
            body(canvas, at, pen, &[(1.8, -4.4), (4.3, -2.7), (rim, 0.4)]);
            for x in [-3.2, 0.0, 3.2] {
                let tendril = [(0.0, 0.4), (0.9 * pose, 2.6), (-0.5 * pose, 4.8)];
                canvas.path(tendril.map(|(sway, y)| at + vec2(x + sway, y)), pen.fade(0.75));
            }
            canvas.line(at + vec2(-1.3, -1.8), at + vec2(1.3, -1.8), eye.width(2.6));
        }
    }
}

/// A hard case round a creature.
pub fn shell(canvas: &mut Canvas, at: Vec2, opacity: f32) {
    let half = [(4.2, -6.2), (7.0, -2.4), (7.0, 2.4), (4.2, 6.2)];
    body(canvas, at, TEXT.width(1.5).glow(2.0).fade(0.8 * opacity), &half);
}

/// The cannon: a prism between two skids. `recoil` runs from 1, as it fires, to 0.
pub fn cannon(canvas: &mut Canvas, at: Vec2, recoil: f32, pen: Pen) {
    let opacity = pen.opacity;
    let tip = -5.0 + 2.0 * recoil;
    body(canvas, at, pen, &[(0.0, tip), (2.8, 1.6), (0.0, 3.6)]);
    mirrored(canvas, at, pen, &[(4.4, -0.8), (6.5, 4.0), (2.8, 4.0)]);
    canvas.disc(at + vec2(0.0, 0.8), 0.9, TEXT.fade(opacity));
    if recoil > 0.5 {
        canvas.disc(at + vec2(0.0, tip - 1.5), 2.0 * recoil, TEXT.glow(12.0).fade(recoil));
    }
}

/// The bonus craft: a star caught in two hoops, which are `turned` this many radians.
pub fn craft(canvas: &mut Canvas, at: Vec2, turned: f32, opacity: f32) {
    const CORNERS: u32 = 14;
    let pen = YELLOW.width(LINE_WIDTH).fade(opacity);
    for side in [-1.0, 1.0] {
        let tilt = Vec2::from_angle(side * 0.36 * ops::sin(turned));
        let hoop = (0..CORNERS).map(|corner| {
            let around = Vec2::from_angle(corner as f32 / CORNERS as f32 * std::f32::consts::TAU);
            at + tilt.rotate(around * vec2(8.0, 2.6))
        });
        canvas.outline(hoop, if side < 0.0 { pen } else { ORANGE.width(LINE_WIDTH).fade(opacity) });
    }
    canvas.disc(at, 1.7, TEXT.glow(12.0).fade(opacity));
}

/// An aimed bomb is a dart that points where it is going; a stray one is a wriggling thread.
pub fn bomb(canvas: &mut Canvas, bomb: Bomb, at: Vec2, heading: Vec2) {
    match bomb {
        Bomb::Aimed => {
            let point =
                |(along, across): (f32, f32)| at + heading * along + heading.perp() * across;
            canvas.line(point((-9.0, 0.0)), point((-2.0, 0.0)), RED.fade(0.4));
            pane(canvas, RED.glow(9.0), &[(3.2, 0.0), (-2.8, 1.7), (-2.8, -1.7)].map(point));
        }
        Bomb::Stray => {
            let wriggle = |y: f32| at + vec2(1.3 * ops::sin((at.y + y * 2.4) * 0.5), y);
            canvas.path((-4..=2).map(|y| wriggle(y as f32)), ORANGE.glow(5.0));
            canvas.disc(wriggle(2.0), 1.1, ORANGE.glow(9.0));
        }
    }
}

/// A shield: tinted glass with a bright edge wherever it ends, so that every chip shows.
pub fn shield(canvas: &mut Canvas, shield: Shield, corner: Vec2) {
    let edge = BLUE.width(LINE_WIDTH).glow(5.0);
    for cell in shield.cells() {
        let area = shield::cell_area(corner, cell);
        canvas.panel(area.inflate(-0.15), 0.0, BLUE.glow(0.0).fade(0.3));
    }
    for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let along = side.perp();
        let is_edge = |cell| shield.has(cell) && !shield.has(cell + side);
        let end = |cell, way: IVec2| {
            shield::cell_area(corner, cell).center() + (side + way).as_vec2() * shield::CELL / 2.0
        };
        for first in shield.cells().filter(|cell| is_edge(*cell) && !is_edge(*cell - along)) {
            let mut last = first;
            while is_edge(last + along) {
                last += along;
            }
            canvas.line(end(first, -along), end(last, along), edge);
        }
    }
}
