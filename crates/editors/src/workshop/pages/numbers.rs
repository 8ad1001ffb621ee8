//! A number, between buttons that lower and raise it. A press on the number asks for another.

use std::sync::Arc;

use glass_scenes::words::Number;
use glass_shell::editing::panel::{Keypad, Row, Typing};

use crate::workshop::editor::{Button, Editor};

/// A whole number of pixels.
pub const fn pixels(name: &'static str, min: f32, step: f32) -> Number {
    Number { name, usual: min, min, max: 100_000.0, step, is_whole: true }
}

pub fn stepper(
    number: Number,
    value: f32,
    set: impl Fn(&mut Editor, f32) + Send + Sync + 'static,
) -> Row<Editor> {
    let set = Arc::new(set);
    let step = |word: &str, next: f32| {
        let set = set.clone();
        Button::new(format!("{word} {}", number.name), move |editor| set(editor, next))
    };
    let [less, more] = number.neighbours(value);
    let [less, more] = [step("Less", less), step("More", more)];
    let ask = Button::new(format!("{} {value}", number.name), move |editor: &mut Editor| {
        let typing = Typing::new(&value.to_string(), 10, Keypad::Digits, "");
        editor.ask(number.name, typing, move |editor, typed| {
            number.read(typed).map(|value| set(editor, value))
        });
    });
    Row::Stepper([less, ask, more])
}
