//! What the inspector can lay over the game.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    field::{CENTRE, Field, SAFE_SIDE, SCREEN},
    hit::Body,
};

const MAP_SCALE: f32 = 0.2;

pub fn draw_safe_square(InMut(canvas): InMut<Canvas>) {
    let square = canvas.field().apply_rect(Rect::from_center_size(CENTRE, Vec2::splat(SAFE_SIDE)));
    canvas.frame(square, 0.0, YELLOW.width(1.2).glow(0.0));
    let label = "safe square: empty for each new ship";
    canvas
        .text(vec2(square.center().x, square.max.y - 16.0), 16.0, YELLOW.glow(0.0), label)
        .centred();
}

/// A map of the whole field, since its edge is the screen's own or lies beyond it.
pub fn draw_wrap_field(InMut(canvas): InMut<Canvas>, field: Res<Field>, bodies: Query<Body>) {
    let pen = YELLOW.width(1.2).glow(0.0);
    let corner = canvas.size() - vec2(32.0, 56.0);
    let map = Placement::new(corner - field.bounds().max * MAP_SCALE, MAP_SCALE);
    canvas.placed(map, |canvas| {
        canvas.panel(field.bounds(), 0.0, GLASS.fade(0.85));
        canvas.frame(SCREEN, 0.0, DIM);
        canvas.frame(field.bounds(), 0.0, pen);
        for body in &bodies {
            canvas.ring(body.at.0, body.radius().max(5.0), TEXT.width(1.0).glow(0.0));
        }
    });
    let label = match *field {
        Field::Margin => "wrap field: 80 past the screen",
        Field::Seamless => "wrap field: edges joined",
    };
    canvas.text(vec2(corner.x, map.apply(field.bounds().min).y - 16.0), 15.0, pen, label).right();

    // A thing on a seam is in several places at once.
    if *field == Field::Seamless {
        canvas.on_field(|canvas| {
            canvas.frame(SCREEN.inflate(-1.0), 0.0, pen);
            for body in &bodies {
                for image in field.images(body.at.0, body.radius()).skip(1) {
                    canvas.ring(image, body.radius(), pen);
                }
            }
        });
    }
}
