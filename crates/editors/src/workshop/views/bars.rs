//! The rows of buttons: above everything, and round the chart.

use bevy::prelude::*;
use glass_host::devices::{Device, Devices};
use glass_kit::canvas::text_width;
use glass_shell::editing::{Cut, Ui};

use super::{board::Board, frame::Tab, keys::Keys};
use crate::buttons::button;
use crate::workshop::{
    editor::{Editor, Errand, Selection},
    pages,
    work::Draft,
};

pub fn draw_bar(ui: &mut Ui, editor: &mut Editor, mut area: Rect, keys: Keys, devices: &Devices) {
    if area.is_empty() {
        return;
    }
    let buttons = if ui.is_phone() { area } else { area.cut_right(440.0) };
    let cell = |index| buttons.cell(uvec2(5, 1), 5.0, index);
    if button(ui, cell(0), "Undo", editor.draft.can_undo()) {
        editor.change_draft(Draft::undo);
    }
    if button(ui, cell(1), "Redo", editor.draft.can_redo()) {
        editor.change_draft(Draft::redo);
    }
    if ui.button(cell(2), if cell(2).width() < 62.0 { "↺" } else { "Restart" }) {
        editor.errands.push(Errand::Restart);
    }
    ui.call_it("Restart");
    if ui.button(cell(3), "File") {
        pages::open_file_menu(editor);
    }
    if ui.button(cell(4), "Menu") {
        editor.errands.push(Errand::Menu);
    }
    if ui.is_phone() {
        return;
    }
    let hint = match (keys, devices.last_used) {
        (_, Device::Touch) => None,
        (Keys::ForScene, Device::Keyboard) => Some(("Tab", "Keys to the editor")),
        (Keys::ForScene, Device::Gamepad) => Some(("RB", "Pad to the editor")),
        (Keys::ForEditor, device) => {
            let key = if device == Device::Keyboard { "Esc" } else { "B" };
            Some((key, if editor.can_go_back() { "Back" } else { "Keys to the scene" }))
        }
    };
    if let Some((key, does)) = hint {
        let place = area.cut_right(Ui::hint_width(13.0, key, does));
        ui.hint(place.left(), 13.0, key, does);
    }
    let accent = ui.accent;
    ui.label(area.with_less_right(10.0), 22.0, accent, &title(editor)).bold();
}

pub fn title(editor: &Editor) -> String {
    match editor.course.as_ref().map(|course| &course.lesson) {
        Some(lesson) => match lesson.number {
            Some(number) => format!("Lesson {number}: {}", lesson.start.name),
            None => lesson.start.name.clone(),
        },
        None => format!("Workshop: {}", editor.scene().name),
    }
}

pub fn draw_tabs(ui: &mut Ui, editor: &Editor, area: Rect, tab: &mut Tab) {
    let notes = match (&editor.course, editor.draft.warnings().len()) {
        (Some(_), _) => "Task".to_owned(),
        (None, 0) => "Notes".to_owned(),
        (None, count) => format!("⚠ {count}"),
    };
    for (index, (choice, label)) in
        Tab::ALL.into_iter().zip([&notes, "Chart", "Edit", "Play"]).enumerate()
    {
        if ui.choice(area.cell(uvec2(4, 1), 5.0, index), ("tab", index), label, *tab == choice) {
            *tab = choice;
        }
    }
}

/// Draws the kinds above the chart and its tools below, and returns the room that is left.
pub fn draw_round_chart(
    ui: &mut Ui,
    editor: &mut Editor,
    board: &mut Board,
    mut area: Rect,
) -> Rect {
    draw_kinds(ui, editor, area.cut_row(ui.target(30.0)));
    let mut tools = area.cut_bottom(ui.target(30.0));
    area.cut_bottom(6.0);

    // Fingers can pinch.
    let zooms = if ui.is_phone() {
        &[("Fit", "Fit", 0.0)][..]
    } else {
        &[("−", "Zoom out", 0.8), ("+", "Zoom in", 1.25), ("Fit", "Fit", 0.0)]
    };
    let zoom_area = tools.cut_right(49.0 * zooms.len() as f32 - 5.0);
    for (index, &(label, name, factor)) in zooms.iter().enumerate() {
        if ui.keyed_button(
            zoom_area.cell(uvec2(zooms.len() as u32, 1), 5.0, index),
            ("zoom", index),
            label,
        ) {
            board.zoom_by_button(editor, area, (factor > 0.0).then_some(factor));
        }
        ui.call_it(name);
    }
    tools.cut_right(5.0);
    let tools = tools.cut_left(300.0);
    let cell = |index| tools.cell(uvec2(3, 1), 5.0, index);
    let can_edit = editor.can_edit_chart();
    if button(ui, cell(0), "+ State", can_edit) {
        pages::add_state(editor);
    }
    if button(ui, cell(1), "+ Arrow", can_edit) {
        pages::choose_target(editor);
    }
    if button(ui, cell(2), "Delete", can_edit && editor.selection != Selection::Nothing) {
        pages::delete_selection(editor);
    }
    area
}

fn draw_kinds(ui: &mut Ui, editor: &mut Editor, area: Rect) {
    let labels: Vec<_> = editor.scene().kinds.iter().map(|kind| kind.name()).collect();
    let widest =
        labels.iter().map(|label| text_width(label, 12.0) + 20.0).fold(ui.target(0.0), f32::max);
    let mut row = area;
    let row = row.cut_left(widest.max(110.0) * labels.len() as f32);
    let chosen = if widest * labels.len() as f32 > area.width() {
        ui.picker(area, "kind", labels[editor.kind], editor.kind, labels.len())
    } else {
        ui.tabs(row, "kind", &labels, editor.kind)
    };
    if let Some(kind) = chosen {
        editor.turn_to(kind);
    }
}
