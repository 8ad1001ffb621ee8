//! What a key means in a text field.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// The modifier keys that are down.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// Command, or the Windows key.
    pub meta: bool,
}

/// A place in the text, from the caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// One letter back.
    Left,
    /// One letter on.
    Right,
    /// The start of the word before.
    WordLeft,
    /// The end of the word after.
    WordRight,
    /// The start of the line.
    Start,
    /// Its end.
    End,
}

/// What a key does in a text field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Puts this in place of the selection.
    Type(String),
    /// What an input method has so far. It is shown, but is not yet part of the text.
    Compose(String),
    /// Moves the caret.
    Move(Reach),
    /// Moves it, and selects on the way.
    Select(Reach),
    /// Erases the selection, or else this far.
    Erase(Reach),
    /// Ctrl+A.
    SelectAll,
    /// Ctrl+C.
    Copy,
    /// Ctrl+X.
    Cut,
    /// Ctrl+V.
    Paste,
    /// Ctrl+Z.
    Undo,
    /// Ctrl+Y.
    Redo,
}

impl Edit {
    pub(super) fn of(input: &KeyboardInput, held: Modifiers) -> Option<Self> {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        let is_command = held.meta || (held.control && !held.alt);
        let reach = |letter, word, line| match held {
            Modifiers { meta: true, .. } => line,
            Modifiers { control: true, .. } | Modifiers { alt: true, .. } => word,
            _ => letter,
        };
        let left = reach(Reach::Left, Reach::WordLeft, Reach::Start);
        let right = reach(Reach::Right, Reach::WordRight, Reach::End);
        let go = |to| if held.shift { Self::Select(to) } else { Self::Move(to) };
        match &input.logical_key {
            Key::ArrowLeft => Some(go(left)),
            Key::ArrowRight => Some(go(right)),
            Key::Home => Some(go(Reach::Start)),
            Key::End => Some(go(Reach::End)),
            Key::Backspace => Some(Self::Erase(left)),
            Key::Delete if held.shift => Some(Self::Cut),
            Key::Delete => Some(Self::Erase(right)),
            Key::Insert if held.shift => Some(Self::Paste),
            Key::Insert if is_command => Some(Self::Copy),
            _ if is_command => Self::of_command(input, held.shift),
            _ => {
                let text = input.text.as_ref().filter(|text| !text.contains(char::is_control))?;
                Some(Self::Type(text.to_string()))
            }
        }
    }

    fn of_command(input: &KeyboardInput, shift: bool) -> Option<Self> {
        // A layout with no Latin letters has these shortcuts where the American one does.
        let letter = match &input.logical_key {
            Key::Character(letter) if letter.is_ascii() => letter.to_uppercase(),
            _ => format!("{:?}", input.key_code).replace("Key", ""),
        };
        match letter.as_str() {
            "A" => Some(Self::SelectAll),
            "C" => Some(Self::Copy),
            "X" => Some(Self::Cut),
            "V" => Some(Self::Paste),
            "Z" if shift => Some(Self::Redo),
            "Z" => Some(Self::Undo),
            "Y" => Some(Self::Redo),
            _ => None,
        }
    }
}
