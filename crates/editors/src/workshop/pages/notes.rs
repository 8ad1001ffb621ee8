//! What stands under the scene: its lesson or its description, and its warnings.

use glass_kit::palette::ORANGE;

use super::lessons;
use crate::workshop::editor::{Editor, Rows, Selection};

const MOST_WARNINGS: usize = 20;
pub const HELP: &str = "Drag a state to move it, or onto another to nest it. Select one, and drag its round handle to draw an arrow.";

pub fn notes(editor: &Editor) -> Rows {
    let mut rows = Rows::default();
    if let Some(fault) = editor.file.as_ref().and_then(|file| file.fault.as_ref()) {
        rows.coloured(ORANGE, format!("⚠ {fault}"));
    }
    if let Some(course) = &editor.course {
        lessons::task(&mut rows, editor, course);
    }
    let warnings = editor.draft.warnings();
    for warning in warnings.iter().take(MOST_WARNINGS) {
        let kind = warning.kind;
        let name = editor.scene().kinds[kind].name();
        rows.coloured(ORANGE, format!("⚠ {name}: {}", warning.text));
        if editor.course.is_none() {
            let selection = Selection::State(warning.state.clone());
            rows.button(format!("Show {}", warning.state), move |editor| {
                editor.turn_to(kind);
                editor.select(selection);
            });
        }
    }
    if warnings.len() > MOST_WARNINGS {
        rows.coloured(ORANGE, format!("⚠ And {} more.", warnings.len() - MOST_WARNINGS));
    }
    if editor.course.is_none() {
        rows.words(&editor.scene().about);
        rows.aside(HELP);
    }
    rows
}
