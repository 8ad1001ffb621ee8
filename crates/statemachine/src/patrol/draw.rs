//! The field, the list of states and listeners, and both diagrams.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{
    FAR, Flash, GREETER, HIDE, Hidden, NEAR, SIZE, Square,
    collision::Listeners,
    guard::Guard,
    runner::{self, Runner},
};
use crate::{
    page::{self, BOTTOM, LEFT, PADDING, PLAIN, RIGHT, SMALL, Spot, TOP, across, area},
    trail::Trail,
};

const SCALE: f32 = 2.9;
pub const FIELD: Placement = Placement::new(vec2(LEFT - NEAR * SCALE, TOP - NEAR * SCALE), SCALE);
pub const UPRIGHT: Placement = Placement::new(vec2(-11.0, 171.0), 1.91);
const OUTLINE: Rect = area(NEAR, NEAR, FAR + SIZE.x, FAR + SIZE.y);
const BUTTON: Spot = Spot(area(LEFT, 620.0, 504.0, BOTTOM), area(8.0, 506.0, 314.0, 566.0));
const STATES: Spot = Spot(area(520.0, TOP, 748.0, 516.0), area(324.0, 190.0, 552.0, 566.0));
const LISTENERS: Spot = Spot(area(520.0, 532.0, 748.0, BOTTOM), area(324.0, 576.0, 552.0, 756.0));
const GUARD_DIAGRAM: Spot = Spot(area(764.0, TOP, RIGHT, 348.0), area(8.0, 576.0, 314.0, 756.0));
const RUNNER_DIAGRAM: Spot = Spot(area(764.0, 364.0, RIGHT, BOTTOM), across(766.0, 1042.0));
const FLASH_TICKS: f32 = 16.0;

pub fn declare(rules: &mut Rules) {
    rules.draw(tracks).draw(squares).draw(overlap).draw(hide_button).draw(states).draw(listeners);
    rules.draw(page::diagram::<Guard>(GUARD_DIAGRAM)).draw(page::diagram::<Runner>(RUNNER_DIAGRAM));
}

fn pen_of(square: Square) -> Pen {
    match square {
        Square::Guard => CYAN,
        Square::Runner => RED,
    }
}

fn tracks(InMut(canvas): InMut<Canvas>, options: Res<Options>) {
    canvas.on_field(|canvas| {
        canvas.panel(OUTLINE, 2.0, GLASS.fade(0.6));
        for line in (1..8).map(|index| NEAR + SIZE.x * index as f32) {
            canvas.line(vec2(line, NEAR), vec2(line, OUTLINE.max.y), FAINT.fade(0.35));
            canvas.line(vec2(NEAR, line), vec2(OUTLINE.max.x, line), FAINT.fade(0.35));
        }
        canvas.frame(OUTLINE, 2.0, BLUE.width(1.5).glow(5.0).fade(0.7));

        let track = |square| pen_of(square).width(1.2).glow(0.0).fade(0.35);
        let corners = [[NEAR, NEAR], [FAR, NEAR], [FAR, FAR], [NEAR, FAR], [NEAR, NEAR]];
        for side in corners.map(|corner| Vec2::from(corner) + SIZE / 2.0).windows(2) {
            page::dashes(canvas, side[0], side[1], 2.5, track(Square::Guard));
        }
        let home = runner::START + SIZE / 2.0;
        let radius = options.get(runner::RADIUS) as f32;
        page::dashes(canvas, home, home + Vec2::X * (FAR - NEAR), 2.5, track(Square::Runner));
        let on_circle = |dash: f32| {
            home + (Vec2::X + Vec2::from_angle(dash / 56.0 * std::f32::consts::TAU)) * radius
        };
        for dash in (0..56).map(|dash| dash as f32) {
            canvas.line(on_circle(dash), on_circle(dash + 0.5), track(Square::Runner));
        }
    });
}

fn squares(
    InMut(canvas): InMut<Canvas>,
    squares: Query<(&Square, &Position, &Trail, Option<&Machine<Runner>>), Without<Hidden>>,
) {
    use Runner::*;
    canvas.on_field(|canvas| {
        for (square, at, trail, runner) in squares {
            let pen = pen_of(*square);
            let body = Rect::from_corners(at.0, at.0 + SIZE);
            for (was, freshness) in trail.places().step_by(4) {
                let spot = was + SIZE / 2.0;
                if !body.contains(spot) {
                    canvas.disc(spot, 0.4 + 1.2 * freshness, pen.glow(3.0).fade(freshness * 0.8));
                }
            }
            let asleep = runner.filter(|runner| !matches!(runner.state(), Right | Left | Circle));
            canvas.moving(trail.last_step(), |canvas| {
                canvas.panel(body.inflate(-0.4), 2.5, pen.glow(0.0).fade(0.2));
                canvas.frame(body.inflate(-0.4), 2.5, pen.width(2.5).glow(10.0));
                let behind = trail.places().nth(5).map_or(at.0, |(was, _)| was);
                let gaze = (at.0 - behind) * 0.45;
                face(canvas, body.center() + gaze, *square, asleep.map(Machine::age));
            });
        }
    });
}

/// The guard frowns, so the two differ by more than colour. A runner that waits is asleep.
fn face(canvas: &mut Canvas, centre: Vec2, square: Square, asleep_for: Option<u32>) {
    for side in [-1.0, 1.0] {
        let eye = centre + vec2(3.6 * side, -1.0);
        match asleep_for {
            Some(_) => {
                canvas.path([-1.0, 0.0, 1.0].map(|x| eye + vec2(x * 1.7, 1.0 - x * x)), PLAIN)
            }
            None => canvas.disc(eye, 1.6, PLAIN),
        }
        if square == Square::Guard {
            canvas.line(eye + vec2(-1.8 * side, -2.4), eye + vec2(1.8 * side, -3.8), PLAIN);
        }
    }
    if square == Square::Runner {
        canvas.ring(centre + Vec2::Y * 4.2, 1.1, PLAIN.width(1.5));
    }
    if let Some(age) = asleep_for {
        let rise = (age % 70) as f32 / 70.0;
        let inward = (OUTLINE.center().x - centre.x).signum();
        let at = centre + vec2(inward * (13.0 + 6.0 * rise), -10.0 - 9.0 * rise);
        let pen = PLAIN.width(1.5).fade(4.0 * rise * (1.0 - rise));
        let z = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        canvas.path(z.map(|corner| at + Vec2::from(corner) * (1.2 + rise)), pen);
    }
}

fn flash_strength(flash: &Flash, now: Tick) -> f32 {
    flash.0.map_or(0.0, |(_, then)| (1.0 - (now.0 - then.0) as f32 / FLASH_TICKS).max(0.0))
}

fn overlap(InMut(canvas): InMut<Canvas>, flash: Res<Flash>, tick: Res<Tick>) {
    let strength = flash_strength(&flash, *tick);
    if let Some((overlap, _)) = flash.0.filter(|_| strength > 0.0) {
        canvas.on_field(|canvas| {
            canvas.panel(overlap, 0.0, YELLOW.glow(14.0).fade(0.6 * strength));
            canvas.frame(overlap, 0.0, TEXT.fade(strength));
        });
    }
}

fn hide_button(InMut(canvas): InMut<Canvas>, hidden: Single<Has<Hidden>, With<Machine<Runner>>>) {
    let (pen, words) =
        if *hidden { (ORANGE, "Hidden: it touches nothing") } else { (PLAIN, "Hide the runner") };
    let button = BUTTON.on(canvas);
    canvas.panel(button, 12.0, GLASS);
    canvas.frame(button, 12.0, if *hidden { ORANGE } else { DIM });
    let middle = |x| vec2(x, button.center().y);
    canvas.text(middle(button.min.x + PADDING), 16.0, pen.glow(0.0), words);
    let control = format!("[{}]", canvas.control(HIDE));
    if !canvas.is_upright() {
        canvas.text(middle(button.max.x - PADDING), SMALL, CYAN.glow(0.0), control).right().bold();
    }
    canvas.button(button, HIDE);
}

fn states(
    InMut(canvas): InMut<Canvas>,
    guard: Single<(&Machine<Guard>, &Position)>,
    runner: Single<(&Machine<Runner>, &Position)>,
) {
    const PITCH: f32 = 26.0;
    let card = STATES.on(canvas);
    let mut at = page::titled_card(canvas, card, "states");
    let lists = [
        ("guard", Square::Guard, guard.0.view(), guard.1),
        ("runner", Square::Runner, runner.0.view(), runner.1),
    ];
    for (name, square, view, place) in lists {
        canvas.text(at, SMALL, pen_of(square).glow(0.0), name);
        let end = at.with_x(card.max.x - PADDING);
        canvas.text(end, SMALL, DIM, format_args!("({:3}, {:3})", place.x, place.y)).right();
        for (index, state) in view.chart.states.iter().enumerate() {
            at.y += PITCH;
            if view.state == Some(index) {
                let row = area(at.x - 8.0, at.y - 12.0, end.x + 8.0, at.y + 12.0);
                canvas.panel(row, 6.0, YELLOW.glow(0.0).fade(0.12));
                canvas.disc(at + Vec2::X * 4.0, 3.5, YELLOW);
                canvas.text(at + Vec2::X * 18.0, SMALL, YELLOW.glow(0.0), state).bold();
            } else {
                canvas.text(at + Vec2::X * 18.0, SMALL, DIM, state);
            }
        }
        at.y += PITCH + 14.0;
    }
}

fn listeners(
    InMut(canvas): InMut<Canvas>,
    listeners: Res<Listeners>,
    flash: Res<Flash>,
    tick: Res<Tick>,
) {
    let card = LISTENERS.on(canvas);
    let mut at = page::titled_card(canvas, card, "listeners");
    let right = card.max.x - PADDING;
    canvas.text(vec2(right, card.min.y + 22.0), SMALL, DIM, "calls").right();
    let strength = flash_strength(&flash, *tick);
    if listeners.0.iter().all(|listener| listener.name != GREETER) {
        canvas.text(at + Vec2::X * 18.0, SMALL, DIM.fade(0.8), GREETER);
        canvas.text(at.with_x(right), SMALL, DIM.fade(0.8), "removed").right();
        at.y += 28.0;
    }
    for listener in &listeners.0 {
        canvas.ring(at + Vec2::X * 4.0, 4.0, DIM);
        canvas.disc(at + Vec2::X * 4.0, 4.0, ORANGE.fade(strength));
        canvas.text(at + Vec2::X * 18.0, SMALL, PLAIN, listener.name);
        let pen = if strength > 0.0 { ORANGE.glow(0.0) } else { DIM };
        canvas.text(at.with_x(right), SMALL, pen, listener.calls).right();
        at.y += 28.0;
    }
}
