//! A number of the level, between buttons that lower and raise it. A press on it asks for another.

use std::sync::Arc;

use glass_atoms::levels::Level;
use glass_scenes::words::Number;
use glass_shell::editing::panel::{Keypad, Row, Typing};

use crate::levels::editor::{Button, Editor};

pub const fn whole(name: &'static str, min: f32, max: f32, step: f32) -> Number {
    Number { name, usual: min, min, max, step, is_whole: true }
}

pub fn stepper(
    number: Number,
    value: f32,
    set: impl Fn(&mut Level, f32) + Send + Sync + 'static,
) -> Row<Editor> {
    let set = Arc::new(set);
    let [less, more] = number.neighbours(value);
    let step = |word: &str, next: f32| {
        let set = set.clone();
        Button::new(format!("{word} {}", number.name), move |editor| {
            _ = editor.edit(|it| set(it, next))
        })
    };
    let [less, more] = [step("Less", less), step("More", more)];
    let ask = Button::new(format!("{} {value}", number.name), move |editor: &mut Editor| {
        let typing = Typing::new(&value.to_string(), 10, Keypad::Digits, "");
        editor.ask(number.name, typing, move |editor, typed| {
            let value = number.read(typed)?;
            editor.try_edit(|level| set(level, value))
        });
    });
    Row::Stepper([less, ask, more])
}
