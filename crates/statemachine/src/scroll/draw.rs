//! The view, the sum that places the walker in it, and a map of the whole world.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{GROUND, Kind, SLACK, VIEW, WORLD, Walker, is_in_view};
use crate::page::{
    self, BODY, BOTTOM, LEFT, PADDING, PLAIN, RIGHT, SMALL, Spot, TOP, across, area,
};

pub const PLACEMENT: Placement = Placement::new(vec2(LEFT, TOP), 1.0);
const WINDOW: Rect = area(LEFT, TOP, LEFT + VIEW.x, TOP + VIEW.y);
const SUM: Spot = Spot(area(WINDOW.max.x + 16.0, TOP, RIGHT, WINDOW.max.y), across(540.0, 866.0));
const MAP: Spot = Spot(area(LEFT, WINDOW.max.y + 14.0, RIGHT, BOTTOM), across(876.0, 994.0));
const WINDOW_SPOT: Spot = Spot(WINDOW, across(page::UPRIGHT_TOP, 530.0));
pub const UPRIGHT: Placement = Placement::new(WINDOW_SPOT.1.min, WINDOW_SPOT.to_upright().scale);
const MARK_EVERY: f32 = 200.0;

pub fn declare(rules: &mut Rules) {
    rules.draw_field(world).draw(window).draw(sum).draw(map);
}

/// In world coordinates: nothing here subtracts the camera, since the canvas does.
fn world(
    InMut(canvas): InMut<Canvas>,
    objects: Query<(&Position, &HitShape, &Kind, Option<&Velocity>)>,
    camera: Res<FollowCamera>,
) {
    let view = camera.view();
    canvas.panel(view, 0.0, GLASS.fade(0.6));
    canvas.line(vec2(view.min.x, GROUND), vec2(view.max.x, GROUND), BLUE.width(2.0).glow(5.0));
    for index in 0..=(WORLD.width() / MARK_EVERY) as u32 {
        let x = index as f32 * MARK_EVERY;
        if view.inflate(-22.0).contains(vec2(x, GROUND)) {
            canvas.line(vec2(x, GROUND), vec2(x, GROUND + 10.0), PINK.glow(0.0));
            canvas.text(vec2(x, GROUND + 26.0), SMALL, PINK.glow(0.0), x).centred();
        }
    }
    // A query has no fixed order, and the walker is in front.
    for (at, shape, kind, velocity) in objects.iter().sort::<&Kind>().rev() {
        if !is_in_view(&camera, at, shape) {
            continue;
        }
        let bounds = shape.bounds(at.0);
        match kind {
            Kind::Tree => tree(canvas, bounds),
            Kind::Star => star(canvas, at.0),
            Kind::Walker => walker(canvas, bounds, velocity.map_or(0.0, |velocity| velocity.x)),
        }
    }
}

fn tree(canvas: &mut Canvas, bounds: Rect) {
    let middle = bounds.center().x;
    let skirt = bounds.max.y - 22.0;
    let crown = [vec2(middle, bounds.min.y), vec2(bounds.max.x, skirt), vec2(bounds.min.x, skirt)];
    canvas.fill(bounds.center(), crown, GREEN.fade(0.14));
    canvas.outline(crown, GREEN.width(1.5).glow(4.0).fade(0.7));
    canvas.line(vec2(middle, skirt), vec2(middle, bounds.max.y), GREEN.fade(0.7));
}

fn star(canvas: &mut Canvas, at: Vec2) {
    for arm in [vec2(7.0, 0.0), vec2(0.0, 7.0)] {
        canvas.line(at - arm, at + arm, VIOLET.width(1.4));
    }
}

fn walker(canvas: &mut Canvas, bounds: Rect, speed: f32) {
    let head = vec2(bounds.center().x, bounds.min.y + 9.0);
    let hip = head + Vec2::Y * 28.0;
    let stride = if speed == 0.0 { 5.0 } else { 12.0 * ops::sin(head.x / 14.0) };
    let pen = YELLOW.width(3.0);
    canvas.disc(head, 9.0, YELLOW);
    canvas.line(head, hip, pen);
    for side in [-stride, stride] {
        canvas.line(hip, vec2(hip.x + side, bounds.max.y), pen);
        canvas.line(head + Vec2::Y * 13.0, hip + vec2(side * 1.2, -2.0), pen.width(2.0));
    }
}

/// In screen coordinates, so all of it stays put.
fn window(InMut(canvas): InMut<Canvas>) {
    WINDOW_SPOT.draw(canvas, window_frame);
}

fn window_frame(canvas: &mut Canvas) {
    // These hide the halves of the objects that stand across the view's edges.
    canvas.panel(area(0.0, TOP - 8.0, LEFT, WINDOW.max.y), 0.0, NIGHT);
    canvas.panel(area(WINDOW.max.x, TOP - 8.0, WINDOW.max.x + 80.0, WINDOW.max.y), 0.0, NIGHT);
    canvas.frame(WINDOW, 2.0, CYAN.width(1.5).glow(5.0));
    let middle = WINDOW.center().x;
    for x in [middle - SLACK, middle + SLACK] {
        page::dashes(
            canvas,
            vec2(x, TOP + 32.0),
            vec2(x, TOP + GROUND),
            5.0,
            DIM.width(1.0).fade(0.6),
        );
    }
    canvas
        .text(
            vec2(middle, TOP + 18.0),
            SMALL,
            DIM,
            "the camera moves when the walker leaves this strip",
        )
        .centred();
}

fn sum(
    InMut(canvas): InMut<Canvas>,
    walker: Single<&Position, With<Walker>>,
    camera: Res<FollowCamera>,
) {
    let card = SUM.on(canvas);
    let start = page::titled_card(canvas, card, "where the walker is drawn");
    let camera_x = camera.view().min.x;
    let rows = [
        (" ", walker.x, PINK, "world x", "what the rules change"),
        ("−", camera_x, CYAN, "camera x", "the view's left edge"),
        ("=", walker.x - camera_x, YELLOW, "screen x", "what you see"),
    ];
    for (row, (sign, value, pen, name, meaning)) in rows.into_iter().enumerate() {
        let at = start + Vec2::Y * (40.0 + 88.0 * row as f32);
        canvas.text(at, 52.0, pen.glow(4.0), format_args!("{sign} {value:4}")).bold();
        canvas.text(at + vec2(230.0, -13.0), 22.0, pen.glow(0.0), name).bold();
        canvas.text(at + vec2(230.0, 15.0), BODY, DIM, meaning);
    }
    let rule = start + Vec2::Y * 172.0;
    canvas.line(rule, rule.with_x(card.max.x - PADDING), FAINT.width(2.0));

    if canvas.is_upright() {
        return;
    }
    let is_at_edge = camera_x <= WORLD.min.x || camera.view().max.x >= WORLD.max.x;
    let note = if is_at_edge {
        "The camera has stopped at the world's edge, so now the walker moves across the screen."
    } else {
        "While the camera follows, both numbers change alike, and the walker stays put on screen."
    };
    canvas.paragraph(
        vec2(start.x, card.max.y - 68.0),
        card.width() - 2.0 * PADDING,
        BODY,
        PLAIN,
        note,
    );
}

fn map(
    InMut(canvas): InMut<Canvas>,
    objects: Query<(&Position, &HitShape, &Kind)>,
    camera: Res<FollowCamera>,
) {
    let card = MAP.on(canvas);
    let scale = canvas.either(0.25, 0.16);
    page::card(canvas, card);
    let corner = vec2(
        card.min.x + PADDING,
        card.min.y + canvas.either((card.height() - WORLD.height() * scale) / 2.0, 10.0),
    );
    let mut drawn = 0;
    canvas.placed(Placement::new(corner, scale), |canvas| {
        canvas.frame(WORLD, 0.0, FAINT);
        for (at, shape, kind) in objects.iter().sort::<&Kind>().rev() {
            let bounds = shape.bounds(at.0);
            if is_in_view(&camera, at, shape) {
                drawn += 1;
                let pen = match kind {
                    Kind::Walker => YELLOW,
                    Kind::Tree => GREEN.fade(0.7),
                    Kind::Star => VIOLET,
                };
                canvas.panel(bounds, 8.0, pen.glow(2.0));
            } else {
                canvas.frame(bounds, 8.0, DIM.width(1.0).glow(0.0).fade(0.6));
            }
        }
        canvas.frame(camera.view(), 4.0, CYAN.width(2.0));
    });
    if canvas.is_upright() {
        let words =
            format!("{drawn} of {} drawn; the hollow ones are left out", objects.iter().len());
        canvas.text(corner.with_y(card.max.y - 22.0), BODY, PLAIN, words);
        return;
    }
    let at = vec2(corner.x + WORLD.width() * scale + 30.0, card.center().y);
    canvas.text(at - Vec2::Y * 32.0, SMALL, CYAN.glow(0.0), "the whole world, and the view").bold();
    canvas
        .text(
            at + Vec2::Y * 2.0,
            30.0,
            PLAIN,
            format_args!("{drawn} of {} drawn", objects.iter().len()),
        )
        .bold();
    canvas.text(at + Vec2::Y * 34.0, SMALL, DIM, "the hollow ones are left out");
}
