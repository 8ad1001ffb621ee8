//! Opens a replay in a window, where dropping a file may not work: Wayland delivers none.

use std::path::PathBuf;

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_kit::palette::DIM;

use crate::{
    model::store::Store,
    session::{Ask, Request},
    ui::{TextField, Ui, layout::Cut},
    views::parts::paths::typed_path,
};

const LONGEST_PATH: usize = 1024;

#[derive(Default)]
pub struct Choosing {
    path: TextField,
    saved: Vec<PathBuf>,
    page: usize,
}

pub fn draw(
    mut choosing: Local<Choosing>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    devices: Res<Devices>,
    store: Res<Store>,
) {
    let ui = &mut *ui;
    if ui.is_new_screen() {
        *choosing =
            Choosing { path: TextField::new("", LONGEST_PATH), saved: store.exported(), page: 0 };
    }
    let Choosing { path, saved, page } = &mut *choosing;
    let (mut area, back) = ui.page("Open a replay");
    ui.label(area.cut_top(30.0), 15.0, DIM, "Type or paste the path of a replay file.");
    let mut row = area.cut_top(46.0);
    let open = row.cut_right(if ui.is_phone() { 84.0 } else { 120.0 });
    row.cut_right(8.0);
    let entered = ui.text_field(row, "Path", path, &devices);
    if (ui.button(open, "Open") || entered) && !path.text().trim().is_empty() {
        ask.game(Request::WatchFile(typed_path(&path.text())));
    }

    let help = if saved.is_empty() {
        "The files that you save or export are listed here."
    } else {
        "Or choose one that you saved."
    };
    area.cut_top(if ui.is_phone() { 8.0 } else { 34.0 });
    let height = ui.paragraph(area.min, area.width(), 15.0, DIM, help);
    area.cut_row(height);
    for (index, row) in ui.list(area, 38.0, saved.len(), page) {
        let name = saved[index].file_name().unwrap_or_default().to_string_lossy();
        if ui.button(row, &name) {
            ask.game(Request::WatchFile(saved[index].clone()));
        }
    }
    if back {
        ask.close();
    }
}
