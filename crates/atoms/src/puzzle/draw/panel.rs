//! What stands round a puzzle's field: the goal, the buttons, the legend and the result.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::text_width, prelude::*};

use super::shows_answer;
use crate::{
    NEXT, PREVIOUS, RESTART, SPLIT,
    atom::{Kind, Spin, TripleBlue, Turn},
    draw::{self, SIDE},
    puzzle::{Attempt, Place, Puzzle},
    reaction::Tally,
    round::Round,
    trigger::TripleRed,
};

pub const UPRIGHT: Vec2 = vec2(540.0, 1020.0);
pub const FIELD_UPRIGHT: Placement = draw::field_upright(146.0);

const LEGEND: [(Kind, &str); 5] = [
    (Kind::Plain, "splits in three"),
    (Kind::Heavy, "takes two hits"),
    (Kind::Ward, "must survive"),
    (Kind::Nova, "splits in twelve"),
    (Kind::Dart, "fires far ahead"),
];

pub fn declare(rules: &mut Rules) {
    rules.draw(goal).draw(buttons).draw(legend).draw(result);
}

fn goal(
    InMut(canvas): InMut<Canvas>,
    puzzle: Res<Puzzle>,
    attempt: Res<Attempt>,
    tally: Res<Tally>,
    score: Res<Score>,
    player: Single<&TripleRed>,
) {
    if canvas.is_upright() {
        return goal_above(canvas, &puzzle, &tally, &score, &player);
    }
    let level = &puzzle.level;
    let left = SIDE.min.x;
    let top = SIDE.min.y;
    let width = SIDE.width();
    let heading = match puzzle.place {
        Some(Place { number, of, .. }) => format!("Level {number} of {of}"),
        None => "Your own level".to_owned(),
    };
    canvas.text(vec2(left, top + 8.0), 16.0, DIM, heading);
    let size = (width / text_width(&level.name, 1.0)).min(30.0);
    canvas.text(vec2(left, top + 42.0), size, TEXT, &level.name).bold();
    canvas.paragraph(vec2(left, top + 70.0), width, 16.0, CYAN.glow(0.0), &level.hint);

    canvas.text(vec2(left, top + 206.0), 17.0, DIM, "Clicks");
    for click in 0..level.clicks {
        let at = vec2(left + width - 9.0 - 26.0 * click as f32, top + 206.0);
        if click + player.clicks < level.clicks {
            canvas.disc(at, 8.0, RED);
        } else {
            canvas.ring(at, 7.0, DIM);
        }
    }
    draw::figure(canvas, vec2(left, top + 242.0), width, "Split", CYAN, tally.split);
    let bar = Rect::new(left, top + 264.0, left + width, top + 272.0);
    let share = |split: u32| split as f32 / level.targets() as f32;
    draw::gauge(canvas, bar, share(tally.split), CYAN);
    for (row, needed) in level.stars.into_iter().enumerate() {
        let is_safe = row < usize::from(score.safe_stars);
        let is_at_stake = !is_safe && tally.split >= needed && attempt.broken_ward.is_none();
        let (pen, star, note) = match (is_safe, is_at_stake) {
            (true, _) => (YELLOW, "★", format!("split {needed}")),
            (false, true) => (TEXT, "☆", "if no ward breaks".to_owned()),
            (false, false) => (DIM, "☆", format!("split {needed}")),
        };
        let notch = vec2(left + width * share(needed), bar.center().y);
        canvas.line(notch - Vec2::Y * 8.0, notch + Vec2::Y * 8.0, pen.width(2.0).glow(0.0));
        let at = vec2(left, top + 300.0 + 28.0 * row as f32);
        canvas.text(at, 24.0, pen, star.repeat(row + 1));
        canvas.text(at + Vec2::X * width, 17.0, pen.glow(0.0), note).right();
    }
}

/// The same in brief, above an upright field.
fn goal_above(
    canvas: &mut Canvas,
    puzzle: &Puzzle,
    tally: &Tally,
    score: &Score,
    player: &TripleRed,
) {
    let level = &puzzle.level;
    let left = 12.0;
    let right = UPRIGHT.x - left;
    let number = puzzle.place.map(|place| format!("{} ", place.number)).unwrap_or_default();
    canvas.text(vec2(left, 22.0), 28.0, TEXT, format_args!("{number}{}", level.name)).bold();
    for click in 0..level.clicks {
        let at = vec2(right - 10.0 - 26.0 * click as f32, 22.0);
        if click + player.clicks < level.clicks {
            canvas.disc(at, 9.0, RED);
        } else {
            canvas.ring(at, 8.0, DIM);
        }
    }
    canvas.paragraph(vec2(left, 40.0), right - left, 16.0, CYAN.glow(0.0), &level.hint);
    canvas
        .text(vec2(left, 120.0), 24.0, CYAN.glow(0.0), format_args!("Split {}", tally.split))
        .bold();
    for (index, needed) in level.stars.into_iter().enumerate() {
        let is_safe = index < usize::from(score.safe_stars);
        let (pen, star) = if is_safe { (YELLOW, "★") } else { (DIM, "☆") };
        let at = vec2([258.0, 378.0, right][index], 120.0);
        canvas.text(at, 22.0, pen, format_args!("{}{needed}", star.repeat(index + 1))).right();
    }
}

fn buttons(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>) {
    let row = draw::button_row(canvas);
    let part = |from: f32, to: f32| {
        let left = row.min.x + row.width() * from;
        let right = row.min.x + row.width() * to;
        Rect::new(left, row.min.y, right, row.max.y)
    };
    if puzzle.place.is_some() {
        draw::button(canvas, part(0.0, 0.3), PREVIOUS, "← Prev");
        draw::button(canvas, part(0.325, 0.675), RESTART, "Restart");
        draw::button(canvas, part(0.7, 1.0), NEXT, "Next →");
    } else {
        draw::button(canvas, row, RESTART, "Restart");
    }
}

/// What each thing in this level is.
fn legend(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>, attempt: Res<Attempt>) {
    if canvas.is_upright() {
        return;
    }
    let mut at = SIDE.min + vec2(13.0, 404.0);
    let mut explain = |canvas: &mut Canvas, words: &str| {
        canvas.text(at + Vec2::X * 26.0, 16.0, DIM, words);
        at.y += 30.0;
        at - Vec2::Y * 30.0
    };
    for (kind, words) in LEGEND {
        if puzzle.level.blues.iter().any(|blue| blue.triple.kind == kind) {
            let at = explain(canvas, words);
            draw::triple(
                canvas,
                at,
                TripleBlue { kind, spin: Spin::Held(0) },
                &Turn::START,
                5.0,
                3.0,
            );
        }
    }
    if shows_answer(&puzzle, &attempt) {
        let at = explain(canvas, "release as it closes");
        canvas.ring(at, 8.0, PINK);
    }
}

fn result(
    InMut(canvas): InMut<Canvas>,
    round: Single<&Machine<Round>>,
    puzzle: Res<Puzzle>,
    attempt: Res<Attempt>,
    score: Res<Score>,
    tally: Res<Tally>,
) {
    let level = &puzzle.level;
    let stars = usize::from(score.stars);
    let split = canvas.control(SPLIT);
    let restart = canvas.control(RESTART);
    let again = format!("{split} or {restart} to try again");
    match (round.state(), attempt.broken_ward) {
        (Round::Won, _) => {
            let standing = match level.stars.get(stars) {
                Some(needed) => format!("{} split; {needed} earn another star", tally.split),
                None => format!("{} of {} split", tally.split, level.targets()),
            };
            let onward = match puzzle.place {
                Some(Place { number, of, .. }) if number == of => {
                    format!("That was the last level. {restart} to retry")
                }
                Some(_) => format!("{split} for the next level, {restart} to retry"),
                None => format!("{restart} to retry"),
            };
            let title = ["★ ".repeat(stars), "☆ ".repeat(3 - stars)].concat();
            canvas.banner(YELLOW, title.trim_end(), &[&standing, &onward]);
        }
        (Round::Over, Some(_)) => {
            canvas.banner(RED, "WARD BROKEN", &["Every ward must survive", &again])
        }
        (Round::Over, None) => {
            let standing = format!("{} split; the goal is {}", tally.split, level.stars[0]);
            canvas.banner(ORANGE, "NOT ENOUGH", &[&standing, &again]);
        }
        _ => {}
    }
}
