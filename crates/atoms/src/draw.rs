//! The parts of the picture that the modes share. Nothing here changes anything.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::grouped, prelude::*};

use crate::{
    atom::{Kind, Spin, TripleBlue, Turn},
    field,
    physics::Physics,
    reaction::Tally,
    store::Atoms,
    trigger::{ClickLimits, TripleRed},
};

/// Where a field of the classic size lies on the screen.
pub const FIELD: Placement = Placement::new(vec2(28.0, 36.0), 1.3);
/// The room beside it.
pub const SIDE: Rect = Rect { min: vec2(996.0, 36.0), max: vec2(1252.0, 660.0) };
const UPRIGHT_SCALE: f32 = 1.1;

/// With more blues in view than this, each is one dot.
const MOST_TRIPLES: f32 = 620.0;
/// With more reds in view than this, they lose their tails.
const MOST_TAILS: usize = 400;
/// No more reds than this are drawn one by one.
const MOST_REDS: usize = 2400;
/// A red's tail is as long as its flight in this many ticks.
const TAIL_TICKS: f32 = 9.0;

/// On an upright screen that field lies on its side, from `top` down.
pub const fn field_upright(top: f32) -> Placement {
    Placement::new(vec2(6.0, top + field::SIZE.x * UPRIGHT_SCALE), UPRIGHT_SCALE).on_its_side()
}

/// The foot of the room beside the field, or else beneath it.
pub fn button_row(canvas: &Canvas) -> Rect {
    let beneath = canvas.field().apply_rect(field::AREA).max.y + 12.0;
    let wide = Rect { min: SIDE.min.with_y(SIDE.max.y - 38.0), ..SIDE };
    canvas.either(wide, Rect::new(6.0, beneath, canvas.size().x - 6.0, beneath + 64.0))
}

pub fn pen(kind: Kind) -> Pen {
    match kind {
        Kind::Plain => BLUE,
        Kind::Heavy => VIOLET,
        Kind::Ward => GREEN,
        Kind::Nova => YELLOW,
        Kind::Dart => CYAN,
    }
}

pub fn button(canvas: &mut Canvas, area: Rect, action: Action, words: &str) {
    canvas.frame(area, 8.0, DIM);
    canvas.text(area.center(), canvas.either(16.0, 22.0), TEXT.glow(0.0), words).centred();
    canvas.button(area, action);
}

/// The edge of a field of the classic size, and a faint lattice that shows the atoms' drift.
pub fn glass(InMut(canvas): InMut<Canvas>) {
    const PITCH: usize = 60;
    canvas.on_field(|canvas| {
        for x in (PITCH..field::SIZE.x as usize).step_by(PITCH) {
            for y in (PITCH..field::SIZE.y as usize).step_by(PITCH) {
                canvas.disc(vec2(x as f32, y as f32), 1.0, FAINT);
            }
        }
        let edge = Rect::from_corners(Vec2::ZERO, field::SIZE).inflate(2.0);
        canvas.frame(edge, 6.0, BLUE.width(1.5).glow(0.0).fade(0.5));
    });
}

/// Every atom in view, one by one.
pub fn atoms(
    InMut(canvas): InMut<Canvas>,
    atoms: Atoms,
    physics: Res<Physics>,
    turn: Res<Turn>,
    tally: Res<Tally>,
) {
    let view = canvas.field_in_view().inflate(physics.reach());
    let detailed = blues_in(view, &physics, &tally) <= MOST_TRIPLES;
    let glow = (4.0 * canvas.field().scale).clamp(2.0, 10.0);
    canvas.on_field(|canvas| {
        for (at, velocity, blue) in atoms.blues().within(view) {
            canvas.moving(velocity, |canvas| {
                if detailed {
                    triple(canvas, at, *blue, &turn, physics.arm(), glow);
                } else {
                    canvas.disc(at, physics.triple_radius * 0.7, pen(blue.kind).glow(glow));
                }
            });
        }
        let reds: Vec<_> = atoms.reds().within(view).take(MOST_REDS).collect();
        for &(at, velocity, _) in &reds {
            // A red dims as it slows, so that one can see which are nearly spent.
            let vigour = (velocity.length() / physics.red_speed).min(1.0).sqrt();
            canvas.moving(velocity, |canvas| {
                if reds.len() <= MOST_TAILS && vigour > 0.45 {
                    let tail = ORANGE.width(glow * 0.7).glow(0.0).fade(vigour * 0.55);
                    canvas.line(at - velocity * TAIL_TICKS, at, tail);
                }
                let pen = RED.glow(glow * (0.4 + vigour)).fade(0.25 + vigour);
                canvas.disc(at, physics.red_radius * (0.6 + 0.35 * vigour), pen);
            });
        }
    });
}

/// How many blues `view` held as the round began, on average. Detail that goes by this does not
/// flicker as atoms come and go.
pub fn blues_in(view: Rect, physics: &Physics, tally: &Tally) -> f32 {
    let share = view.size().min(physics.size) / physics.size;
    share.element_product() * (tally.blues + tally.split) as f32
}

/// One triple. Each kind has its own shape as well as its own colour.
pub fn triple(canvas: &mut Canvas, at: Vec2, blue: TripleBlue, turn: &Turn, arm: f32, glow: f32) {
    let pen = pen(blue.kind).glow(glow);
    let heading = turn.heading(blue.spin);
    let turned = |offset: Vec2| at + heading.rotate(offset) * arm;
    match blue.kind {
        Kind::Plain => balls(canvas, at, heading, arm, pen),
        Kind::Heavy => {
            balls(canvas, at, heading, arm * 0.8, BLUE.glow(0.0));
            canvas.ring(at, arm * 2.1, pen.width(3.0));
        }
        Kind::Ward => {
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            canvas.outline(corners.map(|corner| at + corner * arm * 2.2), pen);
            canvas.disc(at, arm * 0.65, pen);
        }
        Kind::Nova => {
            for ray in &Kind::Nova.throws()[..6] {
                canvas.line(turned(*ray * -2.1), turned(*ray * 2.1), pen.width(1.5).glow(0.0));
            }
            canvas.disc(at, arm, pen.glow(glow * 2.0));
        }
        Kind::Dart => {
            let shape = [vec2(2.4, 0.0), vec2(-1.6, 1.6), vec2(-0.7, 0.0), vec2(-1.6, -1.6)];
            canvas.fill(at, shape.map(turned), pen.fade(0.35));
            canvas.outline(shape.map(turned), pen);
        }
    }
}

fn balls(canvas: &mut Canvas, at: Vec2, heading: Vec2, arm: f32, pen: Pen) {
    for ball in Kind::Plain.throws() {
        canvas.disc(at + heading.rotate(*ball) * arm, arm * 0.8, pen);
    }
}

/// The player's triple, above everything, with the paths that its reds would take.
pub fn player(
    InMut(canvas): InMut<Canvas>,
    player: Single<(&Position, &TripleRed)>,
    limits: Res<ClickLimits>,
    physics: Res<Physics>,
    turn: Res<Turn>,
    score: Res<Score>,
) {
    const DOTS: u32 = 8;
    let (&Position(at), triple) = *player;
    let heading = turn.heading(Spin::Clockwise);
    // From afar it keeps a size at which it can be found.
    let arm = physics.arm().max(4.0 / canvas.field().scale);
    let room = physics.room(0.0);
    canvas.on_field(|canvas| {
        if score.outcome.is_some() || !limits.has_clicks(triple) {
            canvas.ring(at, arm, DIM.width(1.5));
        } else if limits.admits(at) {
            for ball in Kind::Plain.throws() {
                for dot in 2..=DOTS {
                    let far = physics.arm() + physics.range() * dot as f32 / DOTS as f32;
                    let spot = at + heading.rotate(*ball) * far;
                    if far > arm * 3.5 && room.contains(spot) {
                        canvas.disc(spot, 1.5, ORANGE.glow(2.0).fade(0.8));
                    }
                }
            }
            canvas.ring(at, arm * 3.0, TEXT.width(1.2).glow(3.0).fade(0.7));
            balls(canvas, at, heading, arm, RED.glow(9.0));
        } else {
            balls(canvas, at, heading, arm, DIM);
            canvas.ring(at, arm * 3.0, DIM.width(1.5));
            canvas.line(at - arm * 2.1, at + arm * 2.1, DIM.width(1.5));
        }
    });
}

/// A bar that is filled to `share`.
pub fn gauge(canvas: &mut Canvas, bar: Rect, share: f32, pen: Pen) {
    canvas.panel(bar, bar.height() / 2.0, FAINT);
    if share > 0.0 {
        let end = bar.min.x + (bar.width() * share.min(1.0)).max(bar.height());
        canvas.panel(Rect { max: bar.max.with_x(end), ..bar }, bar.height() / 2.0, pen);
    }
}

/// A label, and its number at the far end of the line.
pub fn figure(canvas: &mut Canvas, at: Vec2, width: f32, label: &str, pen: Pen, number: u32) {
    canvas.text(at, 17.0, DIM, label);
    canvas.text(at + Vec2::X * width, 22.0, pen.glow(0.0), grouped(number.into())).right().bold();
}
