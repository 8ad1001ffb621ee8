//! What `versus` has round its two wells.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{Contest, Player, TICKS_A_SECOND, canvas::text_width, prelude::*};

use super::{
    banners,
    glass::PaneStyle,
    panels::{card, centred_piece},
    well::{self, in_well},
};
use crate::{
    dealer::Dealer,
    effects::Afterglow,
    flow::Flow,
    garbage::{Garbage, MOST_RISING_AT_ONCE},
    grid::{self, COLUMNS, PITCH, ROWS},
    scoring::Tally,
    steer::HARD_DROP,
    well::middle_of_row,
};

/// Where a player's cards are. The second's are the mirror of the first's.
struct Places {
    name: Rect,
    hold: Rect,
    next: Rect,
    figures: Rect,
}

impl Places {
    fn of(player: Player, canvas: &Canvas) -> Self {
        let place = |wide: Rect, upright: Rect| match (player, canvas.is_upright()) {
            (Player::One, _) => canvas.either(wide, upright),
            (Player::Two, true) => upright.translate(Vec2::X * 274.0),
            (Player::Two, false) => {
                Rect::new(1280.0 - wide.min.x, wide.min.y, 1280.0 - wide.max.x, wide.max.y)
            }
        };
        Self {
            name: place(Rect::new(22.0, 70.0, 268.0, 160.0), Rect::new(4.0, 4.0, 262.0, 68.0)),
            hold: place(Rect::new(22.0, 174.0, 139.0, 294.0), Rect::new(4.0, 74.0, 80.0, 142.0)),
            next: place(Rect::new(151.0, 174.0, 268.0, 678.0), Rect::new(86.0, 74.0, 262.0, 142.0)),
            figures: place(
                Rect::new(22.0, 308.0, 139.0, 678.0),
                Rect::new(4.0, 642.0, 262.0, 702.0),
            ),
        }
    }
}

pub fn cards(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Dealer, &Tally, &Garbage)>,
    contest: Res<Contest>,
    options: Res<Options>,
    score: Res<Score>,
) {
    for (&player, dealer, tally, garbage) in &wells {
        let places = Places::of(player, canvas);
        name_and_wins(canvas, player, &contest, places.name);
        hold_and_previews(canvas, dealer, &places);
        let pace = (tally.landed * TICKS_A_SECOND) as f32 / score.ticks.max(1) as f32;
        let figures = [
            ("SENT", garbage.sent.to_string()),
            ("ROWS", tally.lines.to_string()),
            ("LEVEL", tally.level(&options).to_string()),
            ("PACE", format!("{pace:.2}")),
        ];
        card(canvas, places.figures, "");
        let first = places.figures.min + canvas.either(vec2(18.0, 28.0), vec2(7.0, 16.0));
        let step = canvas.either(Vec2::Y * 88.0, Vec2::X * 62.0);
        for (place, (label, value)) in figures.into_iter().enumerate() {
            let at = first + step * place as f32;
            canvas.text(at, 15.0, DIM, label);
            let pen = if place == 0 { player.pen() } else { TEXT.glow(0.0) };
            let below = at + Vec2::Y * canvas.either(32.0, 25.0);
            canvas.text(below, canvas.either(30.0, 22.0), pen, value).bold();
        }
    }
}

/// A ring for each win that the match takes, filled once it is won.
fn name_and_wins(canvas: &mut Canvas, player: Player, contest: &Contest, area: Rect) {
    card(canvas, area, "");
    let name = canvas.name_of(player);
    let size = ((area.width() - 24.0) / text_width(&name, 1.0)).min(24.0);
    let at = |share: f32| vec2(area.center().x, area.min.y + share * area.height());
    canvas.text(at(0.32), size, player.pen(), name).centred().bold();
    let needed = contest.wins_needed();
    for win in 0..needed {
        let pip = at(0.73) + Vec2::X * 24.0 * (win as f32 - (needed - 1) as f32 / 2.0);
        if win < contest.wins(player) {
            canvas.disc(pip, 8.0, player.pen());
        } else {
            canvas.ring(pip, 7.0, DIM.width(1.5));
        }
    }
}

fn hold_and_previews(canvas: &mut Canvas, dealer: &Dealer, Places { hold, next, .. }: &Places) {
    let is_upright = canvas.is_upright();
    let title = |title| if is_upright { "" } else { title };
    card(canvas, *hold, title(if dealer.hold_is_spent { "USED" } else { "HOLD" }));
    if let Some(kind) = dealer.held {
        let pen = kind.pen().fade(if dealer.hold_is_spent { 0.4 } else { 1.0 });
        let at = hold.center() + Vec2::Y * canvas.either(14.0, 0.0);
        centred_piece(canvas, kind, at, canvas.either(1.15, 0.75), PaneStyle::settled(pen));
    } else if is_upright {
        canvas.text(hold.center(), 15.0, DIM, "HOLD").centred();
    }

    card(canvas, *next, title("NEXT"));
    let first = canvas
        .either(vec2(next.center().x, next.min.y + 88.0), vec2(next.min.x + 36.0, next.center().y));
    let step = canvas.either(Vec2::Y * 90.0, Vec2::X * 56.0);
    for (place, kind) in dealer.previews().take(canvas.either(5, 3)).enumerate() {
        let (scale, style) = match place {
            0 => (canvas.either(1.15, 0.72), PaneStyle::lit(kind.pen())),
            _ => (canvas.either(1.0, 0.56), PaneStyle::settled(kind.pen())),
        };
        centred_piece(canvas, kind, first + step * place as f32, scale, style);
    }
}

/// A bar between the wells for each, as high as the rows that wait. Those that the next lock would
/// let in are solid.
pub fn waiting_rows(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Garbage)>,
    now: Res<Tick>,
) {
    for (&player, garbage) in &wells {
        let column = if player == Player::One { COLUMNS } else { -1 };
        let middle = |row: i32| grid::centre(ivec2(column, row));
        let incoming = garbage.incoming();
        let pen = RED.fade(0.8 + 0.2 * ops::sin(now.0 as f32 * 0.2));
        in_well(canvas, player, |canvas| {
            let track = well::area(IVec2::X * column, ivec2(column, ROWS - 1));
            canvas.frame(
                Rect::from_center_size(track.center(), track.size().with_x(9.0)),
                3.0,
                FAINT,
            );
            for row in 0..incoming.min(ROWS as u32) {
                let piece =
                    Rect::from_center_size(middle(ROWS - 1 - row as i32), vec2(7.0, PITCH - 3.0));
                if row < MOST_RISING_AT_ONCE {
                    canvas.panel(piece, 2.0, pen);
                } else {
                    canvas.frame(piece, 2.0, ORANGE.width(1.4).glow(0.0));
                }
            }
            if incoming > 0 {
                canvas.text(middle(-1), 18.0, RED, incoming).centred().bold();
            }
        });
    }
}

pub fn last_clears(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Afterglow)>,
    now: Res<Tick>,
) {
    for (&player, afterglow) in &wells {
        let Some((scored, strength)) = afterglow.score.fading(*now, 70) else { continue };
        let is_worth_a_name = scored.rows > 1 || scored.spin.is_some() || scored.combo > 0;
        let words = banners::words_for(scored).filter(|(text, ..)| !text.starts_with('+'));
        for (place, (text, size, pen)) in words.filter(|_| is_worth_a_name).enumerate() {
            let at = middle_of_row(player, 4) + Vec2::Y * 20.0 * place as f32;
            canvas.on_field(|canvas| {
                canvas.text(at, 0.7 * size, pen.fade(3.0 * strength), text).centred().bold();
            });
        }
    }
}

pub fn countdown_and_result(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    contest: Res<Contest>,
) {
    if flow.state() == Flow::Countdown {
        for player in Player::BOTH {
            let middle = canvas.field().apply(middle_of_row(player, 7));
            banners::count(canvas, middle, flow.age(), player.pen());
            let round = format!("Round {}", contest.round());
            canvas.text(middle + Vec2::Y * 120.0, 22.0, TEXT, round).centred();
        }
    }
    contest.draw_result(canvas, HARD_DROP);
}
