//! The page of the level as a whole: its words, its clicks and its stars.

use glass_atoms::levels::Level;
use glass_shell::editing::panel::{Keypad, Typing};

use super::stepper::{stepper, whole};
use crate::levels::editor::{Editor, Rows};

pub fn rows(editor: &Editor) -> Rows {
    let level = editor.level();
    let mut rows = Rows::default();
    rows.button(format!("Name: {}", level.name), |editor| {
        let typing = Typing::new(&editor.level().name, Level::NAME_LETTERS, Keypad::Letters, "");
        editor
            .ask("Name", typing, |editor, typed| editor.try_edit(|it| it.name = typed.to_owned()));
    });
    rows.button(
        if level.hint.is_empty() { "Add a hint…" } else { "Change the hint…" },
        |editor| {
            let typing =
                Typing::new(&editor.level().hint, Level::HINT_LETTERS, Keypad::Letters, "");
            editor.ask("Hint", typing, |editor, typed| {
                editor.try_edit(|it| it.hint = typed.to_owned())
            });
        },
    );
    if !level.hint.is_empty() {
        rows.aside(&level.hint);
    }
    let clicks = whole("clicks", 1.0, Level::MOST_CLICKS as f32, 1.0);
    rows.0.push(stepper(clicks, level.clicks as f32, |level, clicks| level.clicks = clicks as u32));

    rows.heading(format!("Splits for each star, of {}", level.targets()), None);
    for (index, name) in ["★", "★★", "★★★"].into_iter().enumerate() {
        let number = whole(name, 1.0, level.targets() as f32, 1.0);
        let set = move |level: &mut Level, splits: f32| set_mark(level, index, splits as u32);
        rows.0.push(stepper(number, level.stars[index] as f32, set));
    }
    rows.button("Shuffle what is left to chance", |editor| {
        editor.edit(|level| level.seed = level.seed.wrapping_add(1));
    });
    rows
}

/// It pushes the other marks along, so that they stay in order.
fn set_mark(level: &mut Level, index: usize, splits: u32) {
    for (other, mark) in level.stars.iter_mut().enumerate() {
        if other <= index {
            *mark = splits.min(*mark);
        }
        if other >= index {
            *mark = splits.max(*mark);
        }
    }
}
