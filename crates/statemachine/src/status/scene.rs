//! The stage: a night landscape that goes by, the wizard, and what each status adds to it.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{
    Group, Journal, Status, Statuses,
    figure::{Figure, star},
    pose::{Actor, FOE, SPOT, STRIKE_TICK, SWING_TICKS, beat},
};
use crate::page::{self, BODY, LEFT, PADDING, PLAIN, SMALL, Spot, TOP, across, area};

const STAGE: Rect = area(LEFT, TOP, 680.0, 462.0);
const STAGE_SPOT: Spot = Spot(STAGE, across(page::UPRIGHT_TOP, 464.0));
/// After this far, every layer of the landscape is back where it began.
pub const REPEAT: f32 = 6000.0;
const REFUSAL_TICKS: u32 = 150;

pub fn landscape(InMut(canvas): InMut<Canvas>, tick: Res<Tick>, actor: Single<&Actor>) {
    STAGE_SPOT.draw(canvas, |canvas| draw_landscape(canvas, &tick, &actor));
}

fn draw_landscape(canvas: &mut Canvas, tick: &Tick, actor: &Actor) {
    const WIDTH: f32 = 600.0;
    page::card(canvas, STAGE);
    let mut random = Random::new(5);
    for _ in 0..36 {
        let at = random.place(area(STAGE.min.x + 16.0, TOP + 50.0, STAGE.max.x - 16.0, 310.0));
        let twinkle = 0.55 + 0.3 * ops::sin(beat(*tick, 200) + at.x);
        canvas.disc(at, random.between(0.8, 1.6), DIM.fade(twinkle));
    }
    let moon = vec2(STAGE.max.x - 70.0, TOP + 78.0);
    canvas.disc(moon, 20.0, GLASS);
    canvas.disc(moon, 20.0, TEXT.glow(18.0).fade(0.22));
    for (x, y, radius) in [(-7.0, -5.0, 4.5), (7.0, 2.0, 3.0), (-2.0, 10.0, 2.5)] {
        canvas.disc(moon + vec2(x, y), radius, GLASS.fade(0.5));
    }
    canvas.ring(moon, 20.0, TEXT.width(1.2).fade(0.5));

    let left = STAGE.center().x - WIDTH / 2.0;
    // Things fade towards the sides, so that they neither pop up nor leave the card.
    let edge_fade = |x: f32| x.min(WIDTH - x) / 60.0;
    for (pace, height, pen) in [(0.1, 96.0, VIOLET.fade(0.3)), (0.3, 52.0, BLUE.fade(0.45))] {
        let ridge = |step: u32| {
            let x = step as f32 * WIDTH / 48.0;
            let turn = (x + actor.travelled * pace) / WIDTH * TAU + height;
            vec2(
                left + x,
                SPOT.y - height - 20.0 * ops::sin(2.0 * turn) - 9.0 * ops::sin(5.0 * turn),
            )
        };
        for step in 0..48 {
            let pen = pen.width(1.5).glow(0.0).fade(edge_fade(ridge(step).x - left + 6.0));
            canvas.line(ridge(step), ridge(step + 1), pen);
        }
    }
    canvas.line(vec2(left, SPOT.y + 2.0), vec2(left + WIDTH, SPOT.y + 2.0), BLUE.glow(9.0));
    for tuft in 0..12 {
        let x = ((tuft as f32 + random.unit()) * WIDTH / 12.0 - actor.travelled).rem_euclid(WIDTH);
        let root = vec2(left + x, SPOT.y + random.between(12.0, 26.0));
        let pen = GREEN.width(1.3).glow(0.0).fade(0.5 * edge_fade(x).min(1.0));
        canvas.path([root + vec2(-4.0, -6.0), root, root + vec2(4.0, -7.0)], pen);
    }
}

pub fn character(
    InMut(canvas): InMut<Canvas>,
    tick: Res<Tick>,
    journal: Res<Journal>,
    character: Single<(&Statuses, &Actor)>,
) {
    STAGE_SPOT.draw(canvas, |canvas| draw_character(canvas, &tick, &journal, *character));
}

fn draw_character(
    canvas: &mut Canvas,
    tick: &Tick,
    journal: &Journal,
    character: (&Statuses, &Actor),
) {
    let (&Statuses(flags), actor) = character;
    let refusal = journal.refusal(*tick);
    let refused = refusal.map(|(_, age)| age);
    let figure = Figure { pose: actor.pose, flags, tick: *tick, refused };
    canvas.placed(Placement::new(SPOT, 1.0), |canvas| {
        figure.draw(canvas);
        match flags.of(Group::Life) {
            Some(Status::Login) => beam(canvas, *tick),
            Some(Status::Dead) => ghost(canvas, *tick),
            Some(Status::Revived) => {
                orbit(canvas, figure.head(Vec2::Y * -48.0), 50.0, *tick, YELLOW)
            }
            Some(Status::Offline) => no_signal(canvas, figure.head(vec2(70.0, -30.0))),
            Some(Status::Meditating) => {
                orbit(canvas, figure.body(Vec2::Y * -30.0), 92.0, *tick, CYAN)
            }
            _ => {}
        }
        if flags.has(Status::Casting) {
            // A fighter's front hand holds the sword.
            let [front, back] = figure.pose.hands;
            let hand = if flags.has(Status::Fighting) { back } else { front };
            spell(canvas, figure.body(hand + vec2(26.0 * hand.x.signum(), -26.0)), *tick);
        }
        if flags.has(Status::Fighting) {
            // It hops backwards to stay ahead of one who is on the move.
            let hop = ops::sin(beat(*tick, SWING_TICKS)).abs() * 6.0 * figure.pose.speed.sqrt();
            canvas.placed(Placement::new(Vec2::Y * -hop, 1.0), |canvas| slime(canvas, *tick));
        }
    });

    let caption = STAGE.min + vec2(PADDING, 24.0);
    if let Some((refusal, age)) = refusal.filter(|(_, age)| *age < REFUSAL_TICKS) {
        let words = format!("× no {} while {}", refusal.status.word(), refusal.forbidden_by.word());
        let pen = RED.glow(3.0).fade((REFUSAL_TICKS - age) as f32 / 20.0);
        canvas.text(caption.with_x(STAGE.center().x), 20.0, pen, words).centred().bold();
    } else if flags.is_empty() {
        canvas.text(caption, SMALL, PLAIN, "No status yet. Choose one below.");
    } else {
        let words: Vec<_> = flags.iter().map(Status::word).collect();
        canvas.text(caption, BODY, YELLOW.glow(0.0), words.join(" + ")).bold();
    }
}

/// A count from 0 up to 1 that starts again every `period` ticks, offset by `shift`.
fn cycle(tick: Tick, period: u32, shift: f32) -> f32 {
    (beat(tick, period) / TAU + shift).fract()
}

fn ellipse(centre: Vec2, radius: f32, turn: f32) -> Vec2 {
    centre + Vec2::from_angle(turn) * vec2(radius, 0.18 * radius)
}

fn beam(canvas: &mut Canvas, tick: Tick) {
    for hoop in 0..4 {
        let rise = cycle(tick, 140, hoop as f32 / 4.0);
        let points = (0..20).map(|i| ellipse(Vec2::Y * -215.0 * rise, 70.0, TAU * i as f32 / 20.0));
        canvas.outline(points, GREEN.width(1.5).glow(0.0).fade(0.7 * (1.0 - rise)));
    }
}

fn ghost(canvas: &mut Canvas, tick: Tick) {
    let turn = beat(tick, 160);
    let centre = vec2(10.0 + 12.0 * ops::sin(turn), -150.0 + 7.0 * ops::sin(2.0 * turn));
    let dome = (0..=8).map(|step| Vec2::from_angle(TAU * (0.5 + step as f32 / 16.0)) * 21.0);
    let hem = (0..=6).map(|step| vec2(21.0 - 7.0 * step as f32, 28.0 - 6.0 * (step % 2) as f32));
    let sheet = dome.chain(hem).map(|at| centre + at);
    canvas.fill(centre, sheet.clone(), PLAIN.fade(0.1));
    canvas.outline(sheet, TEXT.fade(0.7));
    for x in [-7.0, 7.0] {
        canvas.disc(centre + vec2(x, -1.0), 2.6, PLAIN);
    }
    canvas.ring(centre + Vec2::Y * 9.0, 2.6, PLAIN.width(1.5));
}

fn orbit(canvas: &mut Canvas, centre: Vec2, radius: f32, tick: Tick, pen: Pen) {
    for mote in 0..6 {
        let turn = TAU * cycle(tick, 220, mote as f32 / 6.0);
        let nearness = 0.5 + 0.5 * ops::sin(turn);
        star(
            canvas,
            ellipse(centre, radius, turn),
            3.0 + 3.5 * nearness,
            turn,
            pen.fade(0.2 + nearness),
        );
    }
}

fn no_signal(canvas: &mut Canvas, foot: Vec2) {
    for bar in 0..4 {
        let at = foot + Vec2::X * 9.0 * bar as f32;
        canvas.line(at, at - Vec2::Y * (4.0 + 7.0 * bar as f32), DIM.width(4.5));
    }
    canvas.line(foot + vec2(-6.0, -28.0), foot + vec2(36.0, 6.0), RED.width(3.0));
}

fn spell(canvas: &mut Canvas, centre: Vec2, tick: Tick) {
    canvas.disc(centre, 10.0 + 2.0 * ops::sin(beat(tick, 24)), PINK.glow(22.0));
    canvas.disc(centre, 5.0, TEXT);
    for spark in 0..7 {
        let out = cycle(tick, 60, spark as f32 / 7.0);
        let at = centre + Vec2::from_angle(2.4 * spark as f32 + 2.0 * out) * (16.0 + 36.0 * out);
        star(canvas, at, 2.0 + 4.0 * (1.0 - out), 3.0 * out, PINK.fade(1.5 * (1.0 - out)));
    }
}

/// It is flattened by each blow, and cheerfully springs back.
fn slime(canvas: &mut Canvas, tick: Tick) {
    let since_blow = ((tick.0 % SWING_TICKS + SWING_TICKS - STRIKE_TICK) % SWING_TICKS) as f32;
    let squash = 0.4 * ops::exp(-since_blow / 12.0) * ops::cos(since_blow / 3.0);
    let size = vec2(32.0 * (1.0 + squash), 50.0 * (1.0 - squash));
    let dome = (0..=12).map(|i| FOE + Vec2::from_angle(TAU * (0.5 + i as f32 / 24.0)) * size);
    canvas.fill(FOE - Vec2::Y * 9.0, dome.clone(), GLASS);
    canvas.fill(FOE - Vec2::Y * 9.0, dome.clone(), GREEN.fade(0.22));
    canvas.outline(dome, GREEN.width(2.5).glow(4.0));
    for x in [-16.0, 2.0] {
        let eye = FOE + vec2(x, -0.5 * size.y);
        if since_blow < 12.0 {
            canvas.line(eye - Vec2::X * 4.0, eye + Vec2::X * 4.0, PLAIN);
        } else {
            canvas.disc(eye, 3.2, PLAIN);
        }
    }
    let grin = [-1.0, -0.5, 0.5, 1.0].map(|t| vec2(-7.0 + 6.0 * t, -0.22 * size.y - 3.0 * t * t));
    canvas.path(grin.map(|at| FOE + at), PLAIN);
}
