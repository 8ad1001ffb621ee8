//! What stands around the well: the hold, the previews, the figures and the banners.

use bevy_ecs::prelude::*;
use glass_kit::{TICKS_A_SECOND, canvas::clock_time, prelude::*};

use super::glass::{self, PaneStyle};
use crate::{
    dealer::Dealer,
    effects::Afterglow,
    flow::{self, COUNTS, Flow, TICKS_A_COUNT},
    piece::{Kind, Piece, Spin},
    play,
    scoring::{ROWS, ROWS_A_LEVEL, Tally},
    stacking::Goal,
    steer::HARD_DROP,
    stray_drop::DropGuard,
};

const HOLD: Rect = Rect { min: vec2(274.0, 70.0), max: vec2(454.0, 200.0) };
const FIGURES: Rect = Rect { min: vec2(274.0, 220.0), max: vec2(454.0, 678.0) };
const NEXT: Rect = Rect { min: vec2(826.0, 70.0), max: vec2(1006.0, 512.0) };
const MARGIN: f32 = 18.0;

/// Large, faint panes that sink past the edges of the screen.
pub fn backdrop(InMut(canvas): InMut<Canvas>, now: Res<Tick>) {
    const LOOP: u32 = 7200;
    for (place, kind) in (0..).zip([Kind::T, Kind::S, Kind::O, Kind::L, Kind::J, Kind::Z]) {
        let depth = ((now.0 % LOOP + place * LOOP / 6) % LOOP) as f32 / LOOP as f32;
        let x = [110.0, 1165.0, 160.0, 1120.0, 125.0, 1150.0][place as usize];
        let opacity = 0.2 * ops::sin(depth * std::f32::consts::PI);
        let style = PaneStyle::outline(kind.pen().width(1.5).glow(0.0).fade(opacity));
        let at = vec2(x, 50.0 + depth * 590.0);
        centred_piece(canvas, kind, at, 2.1, PaneStyle { etching: 0.7, ..style });
    }
}

fn centred_piece(canvas: &mut Canvas, kind: Kind, at: Vec2, scale: f32, style: PaneStyle) {
    let piece = Piece::new(kind);
    let (Position(middle), _) = play::body(piece);
    canvas.placed(Placement::new(at - middle * scale, scale), |canvas| {
        glass::piece(canvas, piece, style);
    });
}

pub fn card(canvas: &mut Canvas, area: Rect, title: &str) {
    canvas.panel(area, 10.0, GLASS.fade(0.6));
    canvas.frame(area, 10.0, FAINT);
    canvas.text(area.min + vec2(MARGIN, 24.0), 15.0, DIM, title);
}

pub fn hold_and_previews(InMut(canvas): InMut<Canvas>, dealer: Res<Dealer>) {
    card(canvas, HOLD, if dealer.hold_is_spent { "HOLD · used" } else { "HOLD" });
    if let Some(kind) = dealer.held {
        let pen = kind.pen().fade(if dealer.hold_is_spent { 0.4 } else { 1.0 });
        centred_piece(canvas, kind, HOLD.center() + Vec2::Y * 14.0, 1.5, PaneStyle::settled(pen));
    }
    card(canvas, NEXT, "NEXT");
    for (place, kind) in dealer.previews().enumerate() {
        let (y, scale, style) = match place {
            0 => (79.0, 1.5, PaneStyle::lit(kind.pen())),
            _ => (91.0 + 76.0 * place as f32, 1.2, PaneStyle::settled(kind.pen())),
        };
        centred_piece(canvas, kind, vec2(NEXT.center().x, NEXT.min.y + y), scale, style);
    }
}

pub fn figures(
    InMut(canvas): InMut<Canvas>,
    goal: Res<Goal>,
    score: Res<Score>,
    tally: Res<Tally>,
    options: Res<Options>,
) {
    let points = score.points.to_string();
    let time = clock_time(score.ticks);
    let level = tally.level(&options).to_string();
    let pace = format!("{:.2}", (tally.landed * TICKS_A_SECOND) as f32 / score.ticks.max(1) as f32);
    let (figures, progress) = match *goal {
        Goal::Endure => {
            let rows = tally.lines.to_string();
            let time = time[..time.len() - 3].to_owned();
            let figures = [("SCORE", points), ("LEVEL", level), ("ROWS", rows), ("TIME", time)];
            (figures, (tally.lines % ROWS_A_LEVEL) as f32 / ROWS_A_LEVEL as f32)
        }
        Goal::Rows => {
            let left = options.get(ROWS).saturating_sub(tally.lines).to_string();
            let figures =
                [("TIME", time), ("ROWS LEFT", left), ("LEVEL", level), ("SCORE", points)];
            (figures, (tally.lines as f32 / options.get(ROWS) as f32).min(1.0))
        }
    };
    card(canvas, FIGURES, "");
    let width = FIGURES.width() - 2.0 * MARGIN;
    let rows = figures.into_iter().chain([("PIECES A SECOND", pace)]);
    for (place, (label, value)) in rows.enumerate() {
        let bar = if place > 1 { 22.0 } else { 0.0 };
        let at = FIGURES.min + vec2(MARGIN, 28.0 + 85.0 * place as f32 + bar);
        let (size, pen) = if place < 2 { (34.0, TEXT) } else { (26.0, TEXT.glow(0.0).fade(0.8)) };
        let fitting = width / glass_kit::canvas::text_width(&value, 1.0);
        canvas.text(at, 15.0, DIM, label);
        canvas.text(at + Vec2::Y * 33.0, fitting.min(size), pen, value).bold();
    }
    let start = FIGURES.min + vec2(MARGIN, 180.0);
    canvas.line(start, start + Vec2::X * width, FAINT.width(4.0));
    if progress > 0.0 {
        canvas.line(start, start + Vec2::X * width * progress, CYAN.width(4.0));
    }
}

pub fn last_score(InMut(canvas): InMut<Canvas>, afterglow: Res<Afterglow>, now: Res<Tick>) {
    let Some((scored, strength)) = afterglow.score.fading(*now, 150) else { return };
    let spin = scored.spin.map(|spin| if spin == Spin::Mini { "MINI T-SPIN" } else { "T-SPIN" });
    let rows = [None, Some("SINGLE"), Some("DOUBLE"), Some("TRIPLE"), Some("FOUR ROWS")];
    let rows_pen = if scored.rows == 4 { PINK } else { TEXT };
    let lines = [
        spin.map(|spin| (spin.to_owned(), 26.0, YELLOW)),
        rows[scored.rows as usize].map(|rows| (rows.to_owned(), 26.0, rows_pen)),
        scored.back_to_back.then(|| ("BACK TO BACK".to_owned(), 19.0, ORANGE)),
        (scored.combo > 0).then(|| (format!("COMBO × {}", scored.combo), 19.0, GREEN)),
        Some((format!("+{}", scored.points), 19.0, CYAN)),
    ];
    for (place, (text, size, pen)) in lines.into_iter().flatten().enumerate() {
        let at = vec2(NEXT.center().x, NEXT.max.y + 34.0 + 30.0 * place as f32);
        canvas.text(at, size, pen.fade(4.0 * strength), text).centred().bold();
    }
}

pub fn countdown_and_ending(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    guard: Res<DropGuard>,
    goal: Res<Goal>,
    score: Res<Score>,
    tally: Res<Tally>,
    options: Res<Options>,
) {
    let retry = format!("{} to play again", canvas.control(HARD_DROP));
    // Blank and not absent, so that the banner keeps its size.
    let retry =
        if flow::offers_retry(&flow, &guard) { retry } else { " ".repeat(retry.chars().count()) };
    match flow.state() {
        Flow::Playing => {}
        Flow::Countdown => {
            let middle = vec2(canvas.size().x / 2.0, 290.0);
            let through = (flow.age() % TICKS_A_COUNT) as f32 / TICKS_A_COUNT as f32;
            canvas.ring(middle, 58.0 + 26.0 * through, CYAN.fade(1.0 - through));
            canvas.text(middle, 80.0, CYAN, COUNTS - flow.age() / TICKS_A_COUNT).centred().bold();
            let task = match *goal {
                Goal::Endure => "Fill rows to clear them".to_owned(),
                Goal::Rows => format!("Rows to clear: {}", options.get(ROWS)),
            };
            canvas.text(middle + Vec2::Y * 120.0, 19.0, TEXT, task).centred();
        }
        Flow::GameOver => {
            let result = format!("Score {} · Rows {}", score.points, tally.lines);
            canvas.banner(RED, "GAME OVER", &[&result, &retry]);
        }
        Flow::Won => {
            let result = format!("Rows {} · Pieces {}", tally.lines, tally.landed);
            canvas.banner(
                GREEN,
                &format!("DONE IN {}", clock_time(score.ticks)),
                &[&result, &retry],
            );
        }
    }
}
