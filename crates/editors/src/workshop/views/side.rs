//! The panel: the page on top, or else that of whatever is selected.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_shell::editing::{Cut, Ui, panel::show_rows};

use crate::{
    pointer::Stroke,
    workshop::{
        editor::{Content, Editor},
        pages,
    },
};

pub fn draw(
    ui: &mut Ui,
    editor: &mut Editor,
    mut area: Rect,
    devices: &Devices,
    strokes: &[Stroke],
) {
    let (title, rows) = match editor.pages.last() {
        Some(page) => match &page.content {
            Content::Rows(rows) => (page.title.clone(), Some(rows(editor))),
            Content::Typing(..) => (page.title.clone(), None),
        },
        None => {
            let (title, rows) = pages::details(editor);
            (title, Some(rows))
        }
    };
    let mut heading = area.cut_row(ui.target(30.0));
    let goes_back = editor.can_go_back() && ui.button(heading.cut_right(64.0), "Back");
    let accent = ui.accent;
    ui.label(heading.with_less_right(6.0), 18.0, accent.glow(0.0), &title).bold();

    match rows {
        Some(rows) => {
            // A button is not the one that stood in its place on another page.
            let key = format!("{} {title}", editor.pages.len());
            let leaf = editor.top_leaf();
            for stroke in strokes {
                match *stroke {
                    Stroke::Wheel(at, notches) if area.contains(at) && notches.abs() >= 0.5 => {
                        leaf.number = leaf.number.saturating_add_signed(-notches.signum() as isize);
                    }
                    _ => {}
                }
            }
            if let Some(deed) = show_rows(ui, area, &key, rows, leaf) {
                return deed(editor);
            }
        }
        None => type_on(ui, editor, area, devices),
    }
    if goes_back {
        editor.go_back();
    }
}

fn type_on(ui: &mut Ui, editor: &mut Editor, area: Rect, devices: &Devices) {
    let Some(mut page) = editor.pages.pop() else { return };
    if let Content::Typing(typing, answer) = &mut page.content
        && let Some(text) = typing.show(ui, area, &page.title, devices)
    {
        editor.top_leaf().is_new = true;
        match answer(editor, &text) {
            Ok(()) => return,
            Err(cause) => typing.complaint = Some(format!("Not yet: {cause}.")),
        }
    }
    editor.pages.push(page);
}
