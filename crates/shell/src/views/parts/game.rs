//! The place of a game on a screen. The host paints the game itself.

use bevy::prelude::*;
use glass_host::Staging;
use glass_kit::{
    Setup,
    canvas::Placement,
    palette::{FAINT, NIGHT},
};

use crate::{
    session::{Ask, MenuRequest, PlayingItem},
    ui::{Ui, layout::Cut},
};

/// Shows the game in play, as large as fits `area`. Returns where its screen then lies.
pub fn show_game(ui: &mut Ui, ask: &mut Ask, playing: &PlayingItem, area: Rect) -> Placement {
    ask.menu(MenuRequest::ShowGame(ui.make_way(area)));
    let staging = staging(ui, playing, area);
    let stage = ui.to_units().around(staging.stage);
    let screen = ui.to_units().apply_rect(staging.picture());
    if !screen.size().abs_diff_eq(ui.area().size(), 0.01) {
        ui.frame(screen.inflate(1.0), 0.0, FAINT.fade(0.7));
    }
    stage
}

/// Where the game's touch buttons are, if they are below its picture.
pub fn touch_strip(ui: &Ui, playing: &PlayingItem, area: Rect) -> Option<Rect> {
    staging(ui, playing, area).strip.map(|strip| ui.to_units().apply_rect(strip))
}

fn staging(ui: &Ui, playing: &PlayingItem, area: Rect) -> Staging {
    playing.view.staging_in(playing.cabinet.setup().mode(), ui.to_window().apply_rect(area))
}

/// Shows a game that its autopilot plays.
pub fn show_preview(ui: &mut Ui, ask: &mut Ask, setup: &Setup, area: Rect) {
    ui.panel(area, 5.0, NIGHT);
    ask.menu(MenuRequest::ShowPreview(setup.clone(), ui.make_way(area)));
}

/// The strip that games leave free, for hints and notices.
pub fn bottom_row(mut area: Rect) -> Rect {
    area.cut_bottom(34.0).inset(vec2(8.0, 3.0))
}
