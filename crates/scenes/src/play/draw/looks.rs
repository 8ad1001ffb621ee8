//! The shapes that an actor can have.

use std::f32::consts::PI;

use glass_kit::prelude::*;

use crate::words::Shape;

/// The right half of an invader's outline, in a box from -1 to 1.
const INVADER: [[f32; 2]; 10] = [
    [0.0, -0.6],
    [0.3, -0.6],
    [0.6, -1.0],
    [0.6, -0.5],
    [1.0, -0.1],
    [1.0, 0.5],
    [0.6, 0.5],
    [0.8, 1.0],
    [0.3, 0.5],
    [0.0, 0.5],
];

pub fn draw_shape(canvas: &mut Canvas, shape: Shape, area: Rect, heading: Vec2, pen: Pen) {
    let middle = area.center();
    let half = area.half_size();
    let radius = half.min_element();
    let fill = pen.fade(0.16).glow(0.0);
    let at = |x: f32, y: f32| middle + vec2(x, y) * half;
    let mut polygon = |points: Vec<Vec2>| {
        canvas.fill(middle, points.iter().copied(), fill);
        canvas.outline(points, pen);
    };
    match shape {
        Shape::Square | Shape::Circle | Shape::Block => {
            let corner = if shape == Shape::Circle { radius } else { (radius * 0.25).min(3.0) };
            canvas.panel(area, corner, fill);
            canvas.frame(
                area,
                corner,
                if shape == Shape::Block { pen.width(1.2).glow(1.0) } else { pen },
            );
        }
        Shape::Triangle => {
            let corners = [vec2(1.0, 0.0), vec2(-0.8, 0.8), vec2(-0.4, 0.0), vec2(-0.8, -0.8)];
            polygon(corners.map(|corner| middle + heading.rotate(corner) * half).to_vec());
        }
        Shape::Diamond => polygon(vec![at(0.0, -1.0), at(1.0, 0.0), at(0.0, 1.0), at(-1.0, 0.0)]),
        Shape::Invader => {
            let left = INVADER.iter().rev().map(|[x, y]| at(-x, *y));
            polygon(INVADER.iter().map(|[x, y]| at(*x, *y)).chain(left).collect());
        }
        Shape::Ghost => {
            let dome =
                (0..=8).map(|step| middle + Vec2::from_angle(PI + PI * step as f32 / 8.0) * half);
            let hem = (0..=6)
                .map(|step| at(1.0 - step as f32 / 3.0, if step % 2 == 0 { 1.0 } else { 0.65 }));
            polygon(dome.chain(hem).collect());
        }
        Shape::Figure => {
            let pen = pen.glow(3.0);
            canvas.ring(at(0.0, -0.62), 0.36 * half.y.min(2.0 * half.x), pen);
            canvas.line(at(0.0, -0.26), at(0.0, 0.35), pen);
            canvas.path([at(-0.8, 0.2), at(0.0, -0.1), at(0.8, 0.2)], pen);
            canvas.path([at(-0.7, 1.0), at(0.0, 0.35), at(0.7, 1.0)], pen);
        }
    }
    if matches!(shape, Shape::Ghost | Shape::Invader) {
        for side in [-0.38, 0.38] {
            canvas.disc(at(side, -0.12) + heading * radius * 0.14, radius * 0.17, TEXT.glow(0.0));
        }
    }
}
