//! The page of a state, and the making, nesting and moving of one.

use glass_chart::{Cell, State, StateKind};
use glass_kit::document::tidied;
use glass_scenes::scene::Part;
use glass_shell::editing::panel::{Keypad, Typing};

use super::{arrows::choose_target, phrases};
use crate::workshop::editor::{Button, Editor, Rows, Selection};

const MOST_LETTERS: usize = 40;

pub fn rows(editor: &Editor, state: &State) -> Rows {
    let mut rows = Rows::default();
    if state.kind.is_history() {
        rows.aside("An arrow to it leads to whichever state beside it was active last.");
    } else {
        phrases::list(&mut rows, editor, state, Part::Activities, "Keeps doing");
        phrases::list(&mut rows, editor, state, Part::Entry, "On entry");
        phrases::list(&mut rows, editor, state, Part::Exit, "On exit");
        rows.heading(
            "Arrows",
            Some(Button::new("Add: Arrows", choose_target)).filter(|_| editor.can_edit_chart()),
        );
    }
    for (place, arrow) in state.arrows.iter().enumerate() {
        let target = arrow.targets.first().map(|target| format!(" → {target}")).unwrap_or_default();
        let selection = Selection::Arrow(state.name.clone(), place);
        rows.button(format!("{}{target}", arrow.label()[0]), |editor| editor.select(selection));
    }
    if editor.can_edit_chart() {
        rows.heading("The state", None);
        let name = state.name.clone();
        let start_here = move |editor: &mut Editor| {
            if editor.edit_chart(|scene, kind| scene.start_in(kind, &name)) {
                editor.tell(format!("It starts in {name} from the next restart on."));
            }
        };
        let buttons = [
            Button::new("Rename", rename),
            Button::new(format!("Type: {}", state.kind.word()), choose_kind),
            Button::new("Start here", start_here),
            Button::new("Put inside…", choose_parent),
            Button::new("Move…", choose_way),
        ];
        rows.grid(120.0, buttons);
    }
    rows
}

fn selected(editor: &Editor) -> String {
    editor.state().map(|state| state.name.clone()).unwrap_or_default()
}

/// It goes inside the selected state if that holds others, and else beside it.
pub fn add_state(editor: &mut Editor) {
    let holds_others = |state: &&State| {
        editor.kind().chart.states.iter().any(|it| it.parent.as_ref() == Some(&state.name))
    };
    let state = editor.state();
    let parent = state
        .filter(holds_others)
        .map(|it| it.name.clone())
        .or(state.and_then(|it| it.parent.clone()));
    let mut name = String::new();
    if editor.edit_chart(|scene, kind| name = scene.add_state(kind, parent.as_deref())) {
        editor.select(Selection::State(name));
    }
}

fn rename(editor: &mut Editor) {
    let old = selected(editor);
    let typing = Typing::new(&old, MOST_LETTERS.max(old.chars().count()), Keypad::Letters, "");
    editor.ask("Rename", typing, move |editor, typed| {
        let new = tidied(typed);
        if new != old && editor.kind().chart.find(&new).is_some() {
            return Err(format!("there is a state called {new} already"));
        } else if new.is_empty() {
            return Err("a state needs a name".to_owned());
        }
        editor.try_edit_chart(|scene, kind| scene.rename_state(kind, &old, &new))?;
        editor.select(Selection::State(new));
        Ok(())
    });
}

fn choose_kind(editor: &mut Editor) {
    editor.open("Type", |editor| {
        let button = |state_kind: StateKind| {
            let about = match state_kind {
                StateKind::Plain => "is in one state inside it",
                StateKind::Parallel => "is in all states inside it",
                StateKind::Final => "makes the state round it done",
                StateKind::History => "leads back to the last state",
                StateKind::DeepHistory => "the same, at every depth",
            };
            let name = selected(editor);
            let set = move |editor: &mut Editor| {
                editor.edit_chart(|scene, kind| scene.set_state_kind(kind, &name, state_kind));
                editor.close_pages();
            };
            Button::new(state_kind.word(), set)
                .about(about)
                .chosen(editor.state().is_some_and(|it| it.kind == state_kind))
        };
        let mut rows = Rows::default();
        rows.grid(250.0, StateKind::ALL.map(button));
        rows
    });
}

fn choose_parent(editor: &mut Editor) {
    editor.open("Put inside", |editor| {
        let own = selected(editor);
        let button = |label: &str, parent: Option<String>| {
            Button::new(label, move |editor: &mut Editor| {
                nest_state(editor, parent);
                editor.close_pages();
            })
        };
        let others = editor.kind().chart.states.iter().filter(|state| state.name != own);
        let mut rows = Rows::default();
        rows.grid(120.0, others.map(|state| button(&state.name, Some(state.name.clone()))));
        rows.buttons([button("No other state", None)]);
        rows
    });
}

/// Puts the selected state inside another, or at the top.
pub fn nest_state(editor: &mut Editor, parent: Option<String>) {
    let name = selected(editor);
    editor.edit_chart(|scene, kind| scene.nest_state(kind, &name, parent.as_deref()));
}

fn choose_way(editor: &mut Editor) {
    editor.open("Move", |editor| {
        let name = selected(editor);
        let cell = editor.cells.iter().find(|(state, _)| *state == name).map(|(_, cell)| *cell);
        let button = |(label, across, down): (&str, i32, i32)| {
            Button::new(label, move |editor| {
                if let Some(cell) = cell {
                    move_state(
                        editor,
                        [i32::from(cell.column) + across, i32::from(cell.row) + down],
                    );
                }
            })
        };
        let mut rows = Rows::default();
        rows.buttons([("◀ Left", -1, 0), ("Right ▶", 1, 0)].map(button));
        rows.buttons([("▲ Up", 0, -1), ("Down ▼", 0, 1)].map(button));
        rows
    });
}

/// Moves the selected state to a column and a row, which may be -1. One that is there swaps with it.
pub fn move_state(editor: &mut Editor, [column, row]: [i32; 2]) {
    let Some(State { name, parent, .. }) = editor.state().cloned() else { return };
    let shift = |cell: Cell| Cell {
        column: cell.column + u16::from(column < 0),
        row: cell.row + u16::from(row < 0),
    };
    let new = Some(Cell { column: column.max(0) as u16, row: row.max(0) as u16 });
    editor.edit_chart(|scene, kind| {
        let old = scene.kinds[kind].chart.find(&name).and_then(|state| state.cell).map(shift);
        for state in
            scene.kinds[kind].chart.states.iter_mut().filter(|state| state.parent == parent)
        {
            state.cell = match state.cell.map(shift) {
                _ if state.name == name => new,
                cell if cell == new => old,
                cell => cell,
            };
        }
    });
}
