//! The panel: its place, and the choice of its page.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_kit::palette::FAINT;

use super::{
    census, details, log,
    look::wheel,
    machines, options,
    state::{Button, Inspector, Page, Rows},
    stops, systems, world,
};
use crate::{
    session::{Ask, PlayingItem},
    ui::{
        Ui,
        layout::Cut,
        panel::{Row, show_rows},
    },
};

const ITEM_WIDTH: f32 = 120.0;

/// Takes the panel's room: beside the game, or beneath it on an upright phone.
pub fn cut_panel(ui: &Ui, area: &mut Rect) -> Rect {
    if ui.is_upright() {
        area.cut_bottom(0.62 * area.height())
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
    devices: &Devices,
    panel: Rect,
) {
    let edge =
        if ui.is_upright() { panel.min.with_x(panel.max.x) } else { panel.min.with_y(panel.max.y) };
    ui.line(panel.min, edge, FAINT);

    let mut area = panel.inset(if ui.is_phone() { vec2(8.0, 4.0) } else { vec2(12.0, 8.0) });
    let deck = playing.cabinet.deck();
    if inspector.typing.is_some() {
        return details::draw_typing(ui, inspector, devices, area);
    }
    let top = area.cut_top(ui.target(32.0));
    area.cut_top(if ui.is_phone() { 4.0 } else { 10.0 });
    if let Some(detail) = inspector.detail().cloned() {
        let (title, rows) = details::page(&detail, inspector, deck, ui.is_phone());
        // A phone has no room for both.
        let heading = if ui.is_phone() { top } else { area.cut_row(30.0) };
        if !ui.is_phone() {
            draw_tabs(ui, inspector, top);
        }
        details::draw_heading(ui, inspector, deck, &title, heading);
        stops::draw(ui, inspector, deck, &mut area);
        if inspector.detail() == Some(&detail) {
            draw_rows(ui, inspector, devices, &title, rows, area);
        }
        return;
    }
    draw_tabs(ui, inspector, top);
    stops::draw(ui, inspector, deck, &mut area);
    match inspector.page {
        Page::Machines => {
            let mut rest = machines::draw(ui, inspector, playing, area);
            if rest.height() > systems::PLOT_HEIGHT {
                systems::draw_plot(ui, deck, rest.cut_bottom(systems::PLOT_HEIGHT));
                census::draw(ui, deck, rest);
            }
        }
        Page::World => {
            let rows = in_columns(ui, world::rows(inspector, deck));
            draw_rows(ui, inspector, devices, "world", rows, area);
        }
        Page::Systems => {
            if !ui.is_phone() {
                systems::draw_plot(ui, deck, area.cut_bottom(systems::PLOT_HEIGHT));
            }
            let rows = in_columns(ui, systems::rows(deck));
            draw_rows(ui, inspector, devices, "systems", rows, area);
        }
        Page::Options => options::draw(ui, ask, inspector, playing, area),
        Page::Log => log::draw_log(ui, inspector, deck, devices, area),
    }
}

/// On a phone each row takes a finger's height, so the items of a list stand side by side.
fn in_columns(ui: &Ui, rows: Rows) -> Rows {
    if !ui.is_phone() {
        return rows;
    }
    let mut packed = Rows::default();
    let mut items = Vec::new();
    for row in rows.0 {
        match row {
            Row::Link(link) => {
                let about = Some(link.note.unwrap_or_default());
                items.push(Button {
                    label: link.text,
                    about,
                    is_chosen: link.is_chosen,
                    deed: link.deed,
                });
            }
            Row::Heading(..) => {}
            other => {
                packed.grid(ITEM_WIDTH, items.drain(..));
                packed.0.push(other);
            }
        }
    }
    packed.grid(ITEM_WIDTH, items);
    packed
}

fn draw_tabs(ui: &mut Ui, inspector: &mut Inspector, mut top: Rect) {
    let close = top.cut_right(ui.target(32.0));
    top.cut_right(6.0);
    let pages = if ui.is_phone() { &Page::ALL[..] } else { &Page::USUAL };
    // The log is always on show there.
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
    ui.call_it("Close the inspector");
}

fn draw_rows(
    ui: &mut Ui,
    inspector: &mut Inspector,
    devices: &Devices,
    key: &str,
    rows: Rows,
    area: Rect,
) {
    let leaf = inspector.top_leaf();
    let turn = -wheel(ui, devices, area).round().clamp(-1.0, 1.0) as isize;
    leaf.number = leaf.number.saturating_add_signed(turn);
    if let Some(deed) = show_rows(ui, area, key, rows, leaf) {
        deed(inspector);
    }
}
