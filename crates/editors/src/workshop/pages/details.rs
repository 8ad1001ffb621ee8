//! The page of whatever is selected.

use super::{arrows, kinds, states};
use crate::workshop::editor::{Editor, Rows, Selection};

/// Its title and its rows.
pub fn details(editor: &Editor) -> (String, Rows) {
    match (&editor.selection, editor.state(), editor.arrow()) {
        (Selection::Arrow(_, place), Some(state), Some(arrow)) => {
            let title = match &arrow.targets[..] {
                [] => format!("Within {}", state.name),
                targets => format!("{} → {}", state.name, targets.join(", ")),
            };
            (title, arrows::rows(editor, state, *place))
        }
        (Selection::State(_), Some(state), _) => (state.name.clone(), states::rows(editor, state)),
        (Selection::Place(place), ..) if *place < editor.kind().places.len() => {
            (format!("Where a {} starts", editor.kind().name()), kinds::place_rows(editor, *place))
        }
        _ => (editor.kind().name().to_owned(), kinds::rows(editor)),
    }
}

pub fn delete_selection(editor: &mut Editor) {
    let kind = editor.kind;
    match editor.selection.clone() {
        Selection::Nothing => editor.tell("Select a state or an arrow first."),
        Selection::State(name) => {
            if editor.edit_chart(|scene, kind| scene.delete_state(kind, &name)) {
                editor.select(Selection::Nothing);
            }
        }
        Selection::Arrow(name, place) => {
            if editor.edit_state(|state| _ = state.arrows.remove(place)) {
                editor.select(Selection::State(name));
            }
        }
        Selection::Place(place) => {
            if editor.edit(|scene| _ = scene.kinds[kind].places.remove(place)) {
                editor.select(Selection::Nothing);
            }
        }
    }
}
