//! The panel: its place, and the choice of its page.

use bevy::prelude::*;
use glass_kit::palette::FAINT;

use super::{
    log, machines, options,
    state::{Inspector, Page},
    systems, world,
};
use crate::{
    session::{Ask, PlayingItem},
    ui::{Ui, layout::Cut},
};

/// Takes the panel's room: beside the game, or beneath it on an upright phone.
pub fn cut_panel(ui: &Ui, area: &mut Rect) -> Rect {
    if ui.is_upright() {
        area.cut_bottom(0.55 * area.height())
    } else if ui.is_phone() {
        area.cut_right(0.54 * area.width())
    } else {
        area.cut_right(424.0)
    }
}

pub fn draw_panel(
    ui: &mut Ui,
    ask: &mut Ask,
    inspector: &mut Inspector,
    playing: &PlayingItem,
    panel: Rect,
) {
    let edge =
        if ui.is_upright() { panel.min.with_x(panel.max.x) } else { panel.min.with_y(panel.max.y) };
    ui.line(panel.min, edge, FAINT);

    let mut area = panel.inset(if ui.is_phone() { vec2(8.0, 4.0) } else { vec2(12.0, 8.0) });
    let mut top = area.cut_top(ui.target(32.0));
    area.cut_top(if ui.is_phone() { 4.0 } else { 10.0 });
    let close = top.cut_right(ui.target(32.0));
    top.cut_right(6.0);
    let pages = if ui.is_phone() { &Page::ALL[..] } else { &Page::USUAL };
    if !pages.contains(&inspector.page) {
        inspector.turn_to(Page::Machines);
    }
    let labels: Vec<_> = pages.iter().map(|page| page.label()).collect();
    if let Some(index) = ui.tabs(top, "page", &labels, inspector.page as usize) {
        inspector.turn_to(pages[index]);
    }
    if ui.button(close, "×") {
        inspector.toggle();
    }

    let deck = playing.cabinet.deck();
    match inspector.page {
        Page::Machines => {
            let mut rest = machines::draw(ui, inspector, playing, area);
            if rest.height() > systems::PLOT_HEIGHT {
                systems::draw_plot(ui, deck, rest.cut_bottom(systems::PLOT_HEIGHT));
                world::draw_census(ui, deck, rest);
            }
        }
        Page::World => world::draw(ui, inspector, deck, area),
        Page::Systems => systems::draw(ui, inspector, deck, area),
        Page::Options => options::draw(ui, ask, inspector, playing, area),
        Page::Log => log::draw_log(ui, deck, area),
    }
}
