//! The page of the scene as a whole: its name, its field and its counters.

use glass_kit::document::tidied;
use glass_scenes::words::Number;
use glass_shell::editing::panel::{Keypad, Typing};

use super::numbers::{pixels, stepper};
use crate::workshop::editor::{Editor, Rows};

const START: Number =
    Number { name: "starts at", usual: 0.0, min: -1e6, max: 1e6, step: 1.0, is_whole: true };

pub fn open_scene_page(editor: &mut Editor) {
    editor.open("The scene", |editor| {
        let scene = editor.scene();
        let mut rows = Rows::default();
        rows.button(format!("Name: {}", scene.name), rename);
        rows.heading("Field", None);
        for (axis, name) in ["width", "height"].into_iter().enumerate() {
            let set = move |editor: &mut Editor, value| {
                _ = editor.edit(|scene| scene.field[axis] = value)
            };
            rows.0.push(stepper(pixels(name, 16.0, 40.0), scene.field[axis], set));
        }
        rows.heading("In view", None);
        for (axis, name) in ["view width", "view height"].into_iter().enumerate() {
            let view = scene.view.unwrap_or(scene.field);
            rows.0.push(stepper(pixels(name, 16.0, 40.0), view[axis], move |editor, value| {
                let mut view = view;
                view[axis] = value;
                editor.edit(|scene| scene.view = Some(view).filter(|view| *view != scene.field));
            }));
        }
        for (place, counter) in scene.counters.iter().enumerate() {
            rows.heading(format!("Counter {}", counter.name), None);
            let set = move |editor: &mut Editor, value| {
                _ = editor.edit(|scene| scene.counters[place].start = value as i32)
            };
            rows.0.push(stepper(START, counter.start as f32, set));
            let name = counter.name.clone();
            rows.button(format!("Delete {name}"), move |editor| {
                _ = editor.edit(|scene| scene.delete_counter(&name))
            });
        }
        rows.aside("A counter is made where it is first used: add count or set to a state.");
        rows
    });
}

fn rename(editor: &mut Editor) {
    let typing = Typing::new(&editor.scene().name, 60, Keypad::Letters, "");
    editor.ask("The scene's name", typing, |editor, typed| {
        editor.try_edit(|scene| scene.name = tidied(typed))
    });
}
