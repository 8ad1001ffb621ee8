//! Draws each part in its place, and gives it the pointer.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_shell::editing::{
    Ui, Workbench,
    panel::{Row, show_rows},
};

use super::{
    bars,
    board::Board,
    field::Field,
    frame::{Frame, Tab},
    keys::Keys,
    side,
};
use crate::{
    pointer::Pointer,
    workshop::{pages, session::Session},
};

#[derive(Resource, Default)]
pub struct Views {
    /// The cabinet that the rest is about.
    cabinet: Option<Entity>,
    pointer: Pointer,
    keys: Keys,
    board: Board,
    field: Field,
    tab: Tab,
}

pub fn draw(
    mut ui: ResMut<Ui>,
    mut views: ResMut<Views>,
    mut session: ResMut<Session>,
    mut bench: Workbench,
    devices: Res<Devices>,
) {
    let ui = &mut *ui;
    let Some(editor) = &mut session.editor else { return };
    let cabinet = Some(bench.run().0);
    if views.cabinet != cabinet {
        let tab = if editor.course.is_some() { Tab::Notes } else { Tab::Chart };
        *views = Views { cabinet, tab, keys: views.keys, ..default() };
    }
    let Views { pointer, keys, board, field, tab, .. } = &mut *views;
    if ui.is_new_screen() {
        *pointer = Pointer::default();
    }
    ui.accent = editor.game.accent_pen();
    keys.answer(ui, editor, &devices);
    let strokes = pointer.read(&devices, ui.to_window());

    let frame = Frame::new(ui, editor, *tab);
    if let Some(area) = frame.stage {
        let stage = bench.show_game(ui, area);
        field.show(ui, editor, &bench, stage, &strokes);
    }
    if let Some(area) = frame.timeline {
        bench.draw_timeline(ui, area);
    }
    bars::draw_bar(ui, editor, frame.bar, *keys, &devices);
    if let Some(area) = frame.tabs {
        bars::draw_tabs(ui, editor, area, tab);
    }
    if let Some(area) = frame.notes {
        let mut leaf = editor.notes_leaf;
        let mut rows = pages::notes(editor);
        if ui.is_phone() {
            // Its bar has no room for the title.
            rows.0.insert(0, Row::Heading(bars::title(editor), None));
        }
        let deed = show_rows(ui, area, "notes", rows, &mut leaf);
        editor.notes_leaf = leaf;
        if let Some(deed) = deed {
            deed(editor);
        }
    }
    if let Some(area) = frame.side {
        side::draw(ui, editor, area, &devices, &strokes);
    }
    if let Some(area) = frame.chart {
        let area = bars::draw_round_chart(ui, editor, board, area);
        board.show(ui, editor, area, &field.live_view(editor, &bench), &strokes);
    }
    ui.keeps_escape = editor.can_go_back() || *keys == Keys::ForEditor;
}
