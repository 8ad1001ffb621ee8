//! Opens a replay in a window, where dropping a file may not work: Wayland delivers none.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use glass_kit::{Games, palette::DIM};

use super::Screens;
use crate::{
    input::Devices,
    notices::Notices,
    play::{Request, read_replay, watch_file},
    store::Store,
    ui::{TextField, Ui, layout::Cut},
};

const LONGEST_PATH: usize = 1024;
const ROW: f32 = 44.0;

#[derive(Default)]
pub struct Choosing {
    path: TextField,
    saved: Vec<PathBuf>,
    page: usize,
}

pub fn draw(
    mut choosing: Local<Choosing>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut requests: MessageWriter<Request>,
    mut notices: ResMut<Notices>,
    devices: Res<Devices>,
    games: Res<Games>,
    store: Res<Store>,
) {
    let ui = &mut *ui;
    if ui.is_new_screen() {
        *choosing =
            Choosing { path: TextField::new("", LONGEST_PATH), saved: store.exported(), page: 0 };
    }
    let Choosing { path, saved, page } = &mut *choosing;
    let (mut area, back) = ui.page("Open a replay");
    ui.text(area.cut_top(30.0).left(), 15.0, DIM, "Type or paste the path of a replay file.");
    let mut row = area.cut_top(46.0);
    let open = row.cut_right(120.0);
    row.cut_right(8.0);
    let entered = ui.text_field(row, "Path", path, &devices);
    let is_typed = (ui.button(open, "Open") || entered) && !path.text().trim().is_empty();
    let mut chosen = is_typed.then(|| as_path(&path.text()));

    let heading = match saved.is_empty() {
        true => "Those that you keep with Save replay, in the pause menu, are listed here.",
        false => "Or choose one that you saved.",
    };
    ui.text(area.cut_top(60.0).cut_bottom(30.0).left(), 15.0, DIM, heading);
    for file in &saved[ui.pages(&mut area, ROW, saved.len(), page)] {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(area.cut_top(ROW).cut_top(ROW - 6.0), &name) {
            chosen = Some(file.clone());
        }
    }
    if let Some(file) = chosen {
        requests.write_batch(watch_file(read_replay(&file, &games), &mut notices));
    }
    if back {
        screens.close();
    }
}

/// File managers put quotes round a path that they copy, and people write `~` for their home.
fn as_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
