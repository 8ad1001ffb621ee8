//! The bar that goes from one hit of a breakpoint to another.

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::{
    deck::{Deck, Direction, Motion, Search},
    palette::{DIM, ORANGE, Pen, RED},
};

use super::{
    look::working,
    state::{Detail, Inspector, Page},
};
use crate::ui::{Ui, layout::Cut};

/// Cuts it from the foot of `area`, while there is a breakpoint.
pub fn draw(ui: &mut Ui, inspector: &mut Inspector, deck: &Deck, area: &mut Rect) {
    // A phone has room for it only where breakpoints are set.
    let is_at_home = match inspector.detail() {
        Some(detail) => {
            matches!(detail, Detail::Chart(_) | Detail::Field(..) | Detail::Breakpoints)
        }
        None => inspector.page == Page::Machines,
    };
    if inspector.breakpoints.is_empty() || (ui.is_phone() && !is_at_home) {
        return;
    }
    let row = area.cut_bottom(ui.target(30.0));
    let (pen, status) = status(inspector, deck);
    ui.label(area.cut_bottom(22.0), 13.0, pen.glow(0.0), &status);
    let cell = |index| row.cell(uvec2(3, 1), 6.0, index);
    if ui.button(cell(0), "◀ Last hit") {
        inspector.orders.push(Order::GoToHit(Direction::Back));
    }
    if ui.keyed_button(cell(1), "stops", &format!("Stops: {}", inspector.breakpoints.len())) {
        inspector.show(Detail::Breakpoints);
    }
    if ui.button(cell(2), "Next hit ▶") {
        inspector.orders.push(Order::GoToHit(Direction::On));
    }
}

fn status(inspector: &Inspector, deck: &Deck) -> (Pen, String) {
    let hits = deck.findings().hits();
    let here = hits.get(&deck.head()).and_then(|place| inspector.breakpoints.get(*place));
    match (deck.search(), here.filter(|_| deck.motion() == Motion::Held)) {
        (Some(Search::Failed(Direction::Back, _)), _) => {
            (ORANGE, "There is no earlier hit.".to_owned())
        }
        (Some(Search::Failed(Direction::On, _)), _) => {
            (ORANGE, "There is no later hit.".to_owned())
        }
        (None, Some(breakpoint)) => (RED, format!("● Here {breakpoint}")),
        _ => {
            let count =
                if hits.len() == 1 { "1 hit".to_owned() } else { format!("{} hits", hits.len()) };
            let what = match inspector.breakpoints.as_slice() {
                [only] => format!("{count}: {only}"),
                _ => count,
            };
            (DIM, working(deck).unwrap_or(what))
        }
    }
}
