//! Shares the window out, and draws the bars and the panel.

use bevy::prelude::*;
use glass_atoms::levels::{FIELD, KINDS};
use glass_host::devices::{Devices, Edit, InputEvent};
use glass_kit::{
    Control::{Key, Pad},
    deck::Seat,
};
use glass_shell::editing::{Cut, Steering, Ui, Workbench, panel::show_rows};

use super::{
    board::Board,
    editor::{Editor, Errand, Page},
    pages,
    parts::Tool,
};
use crate::{buttons::button, pointer::Pointer, work::Draft};

#[derive(Default)]
pub struct Screen {
    pointer: Pointer,
    board: Board,
}

impl Screen {
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        bench: &mut Workbench,
        devices: &Devices,
    ) {
        if ui.is_new_screen() || editor.is_trying {
            *self = Self::default();
        }
        // The key that closed a menu over the editor was the menu's.
        if !ui.is_new_screen() {
            answer_keys(editor, devices);
        }
        if editor.is_trying {
            draw_trial(ui, editor, bench);
        } else {
            self.draw_editor(ui, editor, devices);
        }
        ui.keeps_escape = editor.is_trying || editor.question.is_some();
    }

    fn draw_editor(&mut self, ui: &mut Ui, editor: &mut Editor, devices: &Devices) {
        let strokes = self.pointer.read(devices, ui.to_window());
        let mut area =
            ui.area().inset(if ui.is_phone() { Vec2::splat(6.0) } else { vec2(14.0, 10.0) });
        if !ui.is_phone() {
            ui.notice_row = Some(area.cut_bottom(34.0).cut_bottom(28.0));
        }
        // A phone's own keyboard covers the lower half.
        if ui.is_phone() && editor.question.is_some() {
            return draw_question(ui, editor, area, devices);
        }
        let row = ui.target(36.0);
        let mut left = if ui.is_upright() {
            area.cut_row(2.0 * (row + 6.0) + area.width() * FIELD.height() / FIELD.width())
        } else {
            let left = area.cut_left(area.width() - if ui.is_phone() { 284.0 } else { 320.0 });
            area.cut_left(if ui.is_phone() { 6.0 } else { 16.0 });
            left
        };
        draw_bar(ui, editor, left.cut_row(row));
        draw_tools(ui, editor, left.cut_bottom(row));
        left.cut_bottom(6.0);
        draw_panel(ui, editor, area, devices);
        self.board.show(ui, editor, left, &strokes);
    }
}

fn answer_keys(editor: &mut Editor, devices: &Devices) {
    for event in devices.events() {
        match event {
            InputEvent::Down(Key(KeyCode::Escape) | Pad(GamepadButton::East)) => {
                editor.question = None;
                editor.is_trying = false;
            }
            _ if editor.question.is_some() || editor.is_trying => {}
            InputEvent::Down(Key(KeyCode::Delete)) => editor.delete_selection(),
            InputEvent::Edit(Edit::Undo) => editor.change_draft(Draft::undo),
            InputEvent::Edit(Edit::Redo) => editor.change_draft(Draft::redo),
            _ => {}
        }
    }
}

fn draw_trial(ui: &mut Ui, editor: &mut Editor, bench: &mut Workbench) {
    ui.steering = Steering::Off;
    let mut area = ui.area();
    let is_a_replay = bench.cabinet().deck().seat() == Seat::Spectator;
    let timeline = is_a_replay.then(|| Workbench::cut_timeline(ui, &mut area));
    let mut bar = area.cut_top(ui.target(36.0) + 10.0).inset(vec2(8.0, 5.0));
    bench.show_game(ui, area);
    if let Some(timeline) = timeline {
        bench.draw_timeline(ui, timeline);
    }
    if ui.button(bar.cut_left(220.0), "◀ Back to the editor") {
        editor.is_trying = false;
    }
    if ui.button(bar.cut_right(76.0), "Menu") {
        editor.errands.push(Errand::Menu);
    }
}

fn draw_bar(ui: &mut Ui, editor: &mut Editor, mut area: Rect) {
    let buttons =
        if ui.is_phone() { area } else { area.cut_right(420.0_f32.min(0.62 * area.width())) };
    let cell = |index| buttons.cell(uvec2(4, 1), 5.0, index);
    if ui.choice(cell(0), "try", "▶ Try it", true) {
        editor.errands.push(Errand::Try);
    }
    ui.prefer();
    if button(ui, cell(1), "Undo", editor.draft.can_undo()) {
        editor.change_draft(Draft::undo);
    }
    if button(ui, cell(2), "Redo", editor.draft.can_redo()) {
        editor.change_draft(Draft::redo);
    }
    if ui.button(cell(3), "Menu") {
        editor.errands.push(Errand::Menu);
    }
    if !ui.is_phone() {
        let accent = ui.accent;
        ui.label(area.with_less_right(10.0), 22.0, accent, &editor.level().name).bold();
    }
}

fn draw_tools(ui: &mut Ui, editor: &mut Editor, area: Rect) {
    let atoms = KINDS.map(|(name, kind)| (name, Tool::Atom(kind)));
    let tools = [&atoms[..], &[("wall", Tool::Wall), ("pad", Tool::Pad)]].concat();
    let gap = if ui.is_phone() { 1.0 } else { 5.0 };
    for (index, &(name, tool)) in tools.iter().enumerate() {
        let cell = area.cell(uvec2(tools.len() as u32, 1), gap, index);
        if ui.choice(cell, ("tool", index), name, editor.tool == tool) {
            editor.tool = tool;
        }
    }
}

fn draw_panel(ui: &mut Ui, editor: &mut Editor, mut area: Rect, devices: &Devices) {
    if editor.question.is_some() {
        return draw_question(ui, editor, area, devices);
    }
    let chosen = match editor.page {
        Page::Part => 0,
        Page::Level => 1,
        Page::Search => 2,
        Page::File | Page::Kept(_) | Page::Doubt(_) => 3,
    };
    match ui.tabs(
        area.cut_row(ui.target(36.0)),
        "page",
        &["Part", "Level", "Check", "File"],
        chosen,
    ) {
        Some(0) => editor.turn_to(Page::Part),
        Some(1) => editor.turn_to(Page::Level),
        Some(2) => pages::start_search(editor),
        Some(_) => editor.turn_to(Page::File),
        None => {}
    }
    let rows = pages::rows(editor);
    if let Some(deed) = show_rows(ui, area, "level", rows, &mut editor.leaf) {
        deed(editor);
    }
}

fn draw_question(ui: &mut Ui, editor: &mut Editor, mut area: Rect, devices: &Devices) {
    let Some((title, mut typing, answer)) = editor.question.take() else { return };
    let mut heading = area.cut_row(ui.target(36.0));
    let goes_back = ui.button(heading.cut_right(64.0), "Back");
    let accent = ui.accent;
    ui.label(heading, 18.0, accent.glow(0.0), title).bold();
    if let Some(text) = typing.show(ui, area, title, devices) {
        match answer(editor, &text) {
            Ok(()) => return,
            Err(cause) => typing.complaint = Some(format!("Not yet: {cause}.")),
        }
    }
    if !goes_back {
        editor.question = Some((title, typing, answer));
    }
}
