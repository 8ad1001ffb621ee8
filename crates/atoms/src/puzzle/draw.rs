//! A puzzle's picture: walls and pads in the field, and the goal beside it.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{Attempt, Place, Puzzle};
use crate::{
    NEXT, PREVIOUS, RESTART, SPLIT,
    atom::{Kind, Spin, TripleBlue, Turn},
    draw::{self, SIDE},
    physics::Physics,
    reaction::Tally,
    round::Round,
    store::Atoms,
    trigger::TripleRed,
};

/// After this many tries, the level's answer is shown.
const TRIES_BEFORE_ANSWER: u32 = 3;
/// The answer's ring closes on its place over this many ticks.
const CLOSING_TICKS: u32 = 90;

const LEGEND: [(Kind, &str); 5] = [
    (Kind::Plain, "splits in three"),
    (Kind::Heavy, "takes two hits"),
    (Kind::Ward, "must survive"),
    (Kind::Nova, "splits in twelve"),
    (Kind::Dart, "fires far ahead"),
];

pub fn declare(rules: &mut Rules) {
    rules.draw(draw::glass).draw(fixtures).draw(sights).draw(draw::atoms).draw(answer);
    rules.draw(draw::player).draw(goal).draw(buttons).draw(legend).draw(result);
}

fn dashes(canvas: &mut Canvas, from: Vec2, to: Vec2, pitch: f32, pen: Pen) {
    let count = (from.distance(to) / pitch).round().max(1.0);
    for dash in (0..count as u32).map(|dash| dash as f32) {
        canvas.line(
            from.lerp(to, (dash + 0.25) / count),
            from.lerp(to, (dash + 0.75) / count),
            pen,
        );
    }
}

fn fixtures(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>, attempt: Res<Attempt>) {
    canvas.on_field(|canvas| {
        for pad in &puzzle.level.pads {
            canvas.panel(*pad, 0.0, ORANGE.glow(0.0).fade(0.07));
            let corners = [pad.min, pad.min.with_x(pad.max.x), pad.max, pad.min.with_y(pad.max.y)];
            for side in 0..4 {
                dashes(
                    canvas,
                    corners[side],
                    corners[(side + 1) % 4],
                    14.0,
                    ORANGE.width(1.5).glow(0.0),
                );
            }
        }
        for wall in &puzzle.level.walls {
            canvas.panel(*wall, 2.0, CYAN.glow(0.0).fade(0.22));
            canvas.frame(*wall, 2.0, TEXT.width(1.5).glow(5.0).fade(0.8));
        }
        if let Some(at) = attempt.broken_ward {
            canvas.ring(at, 17.0, GREEN);
            for arm in [vec2(8.0, 8.0), vec2(8.0, -8.0)] {
                canvas.line(at - arm, at + arm, GREEN.width(3.0));
            }
        }
    });
}

/// Where each dart is pointing.
fn sights(InMut(canvas): InMut<Canvas>, atoms: Atoms, physics: Res<Physics>, turn: Res<Turn>) {
    const LENGTH: f32 = 84.0;
    let room = physics.room(0.0);
    canvas.on_field(|canvas| {
        for (at, _, dart) in atoms.blues().within(room).filter(|blue| blue.2.kind == Kind::Dart) {
            let heading = turn.heading(dart.spin);
            let inside = |far: &f32| room.contains(at + heading * *far);
            let far = [LENGTH, LENGTH / 2.0].into_iter().find(inside);
            if let Some(far) = far {
                let pen = CYAN.width(1.2).glow(0.0).fade(0.45);
                dashes(canvas, at + heading * 14.0, at + heading * far, 10.0, pen);
            }
        }
    });
}

fn shows_answer(puzzle: &Puzzle, attempt: &Attempt) -> bool {
    attempt.earlier >= TRIES_BEFORE_ANSWER && !puzzle.level.answer.is_empty()
}

/// A ring that closes on each of the answer's places at its moment.
fn answer(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>, attempt: Res<Attempt>) {
    let clicks = puzzle.level.answer.iter().filter(|_| shows_answer(&puzzle, &attempt));
    canvas.on_field(|canvas| {
        for click in clicks.filter(|click| click.tick >= attempt.ticks) {
            let wait = click.tick - attempt.ticks;
            canvas.ring(click.at, 6.0, PINK);
            if wait < CLOSING_TICKS {
                let open = wait as f32 / CLOSING_TICKS as f32;
                canvas.ring(click.at, 6.0 + 54.0 * open, PINK.fade(1.2 - open));
            }
        }
    });
}

fn goal(
    InMut(canvas): InMut<Canvas>,
    puzzle: Res<Puzzle>,
    attempt: Res<Attempt>,
    tally: Res<Tally>,
    score: Res<Score>,
    player: Single<&TripleRed>,
) {
    let level = &puzzle.level;
    let left = SIDE.min.x;
    let top = SIDE.min.y;
    let width = SIDE.width();
    let heading = match puzzle.place {
        Some(Place { number, of, .. }) => format!("Level {number} of {of}"),
        None => "Your own level".to_owned(),
    };
    canvas.text(vec2(left, top + 8.0), 16.0, DIM, heading);
    let size = (width / glass_kit::canvas::text_width(&level.name, 1.0)).min(30.0);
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

fn buttons(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>) {
    let row = draw::BUTTON_ROW;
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
