//! The cards round the well, and the pieces on them: the hold and the previews.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::glass::{self, PaneStyle};
use crate::{
    dealer::Dealer,
    piece::{Kind, Piece},
    play,
};

/// Where each card is.
pub struct Cards {
    hold: Rect,
    pub figures: Rect,
    pub next: Rect,
    pub splits: Rect,
    /// From a card's edge to its words.
    pub margin: f32,
    /// The size of the pieces on them.
    scale: f32,
}

impl Cards {
    pub fn on(canvas: &Canvas) -> Self {
        let wide = Self {
            hold: Rect::new(274.0, 70.0, 454.0, 200.0),
            figures: Rect::new(274.0, 220.0, 454.0, 678.0),
            next: Rect::new(826.0, 70.0, 1006.0, 512.0),
            splits: Rect::new(1022.0, 70.0, 1202.0, 320.0),
            margin: 18.0,
            scale: 1.0,
        };
        let upright = Self {
            hold: Rect::new(2.0, 66.0, 100.0, 176.0),
            figures: Rect::new(2.0, 186.0, 100.0, 700.0),
            next: Rect::new(440.0, 66.0, 538.0, 420.0),
            splits: Rect::new(440.0, 430.0, 538.0, 700.0),
            margin: 7.0,
            scale: 0.72,
        };
        canvas.either(wide, upright)
    }
}

/// Large, faint panes that sink past the edges of the screen.
pub fn backdrop(InMut(canvas): InMut<Canvas>, now: Res<Tick>) {
    const LOOP: u32 = 7200;
    if canvas.is_upright() {
        return;
    }
    for (place, kind) in (0..).zip([Kind::T, Kind::S, Kind::O, Kind::L, Kind::J, Kind::Z]) {
        let depth = ((now.0 % LOOP + place * LOOP / 6) % LOOP) as f32 / LOOP as f32;
        let x = [110.0, 1165.0, 160.0, 1120.0, 125.0, 1150.0][place as usize];
        let opacity = 0.2 * ops::sin(depth * std::f32::consts::PI);
        let style = PaneStyle::outline(kind.pen().width(1.5).glow(0.0).fade(opacity));
        let at = vec2(x, 50.0 + depth * 590.0);
        centred_piece(canvas, kind, at, 2.1, PaneStyle { etching: 0.7, ..style });
    }
}

pub fn centred_piece(canvas: &mut Canvas, kind: Kind, at: Vec2, scale: f32, style: PaneStyle) {
    let piece = Piece::new(kind);
    let (Position(middle), _) = play::body(piece);
    canvas.placed(Placement::new(at - middle * scale, scale), |canvas| {
        glass::piece(canvas, piece, style);
    });
}

pub fn card(canvas: &mut Canvas, area: Rect, title: &str) {
    canvas.panel(area, 10.0, GLASS.fade(0.6));
    canvas.frame(area, 10.0, FAINT);
    canvas.text(area.min + vec2(Cards::on(canvas).margin, 24.0), label_size(canvas), DIM, title);
}

/// An upright picture is shown smaller, so its small words are larger.
pub fn label_size(canvas: &Canvas) -> f32 {
    canvas.either(15.0, 17.0)
}

pub fn hold_and_previews(InMut(canvas): InMut<Canvas>, dealer: Single<&Dealer>) {
    let Cards { hold, next, scale, .. } = Cards::on(canvas);
    let used = canvas.either("HOLD · used", "USED");
    card(canvas, hold, if dealer.hold_is_spent { used } else { "HOLD" });
    if let Some(kind) = dealer.held {
        let pen = kind.pen().fade(if dealer.hold_is_spent { 0.4 } else { 1.0 });
        let at = hold.center() + Vec2::Y * 14.0;
        centred_piece(canvas, kind, at, 1.5 * scale, PaneStyle::settled(pen));
    }
    card(canvas, next, "NEXT");
    for (place, kind) in dealer.previews().enumerate() {
        let (y, size, style) = match place {
            0 => (79.0, 1.5, PaneStyle::lit(kind.pen())),
            _ => (91.0 + 76.0 * place as f32, 1.2, PaneStyle::settled(kind.pen())),
        };
        let at = vec2(next.center().x, next.min.y + y * next.height() / 442.0);
        centred_piece(canvas, kind, at + Vec2::Y * canvas.either(0.0, 4.0), size * scale, style);
    }
}
