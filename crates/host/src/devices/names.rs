//! What a control is called in a file.

use bevy::{
    prelude::*,
    reflect::{Typed, enums::DynamicEnum},
};
use glass_kit::Control::{self, Key, Mouse, Pad};

/// Its name in a file: `KeyW`, `MouseLeft`, `PadSouth`. Odd keys and buttons have none.
pub fn spelling(control: Control) -> Option<String> {
    let spelling = match control {
        Key(key) => format!("{key:?}"),
        Mouse(button) => format!("Mouse{button:?}"),
        Pad(button) => format!("Pad{button:?}"),
        _ => return None,
    };
    parse(&spelling).map(|_| spelling)
}

/// The control that `name` spells, in any letter case. `W` and `Up` stand for `KeyW` and `ArrowUp`.
pub fn parse(name: &str) -> Option<Control> {
    let name = name.trim().to_ascii_lowercase();
    let mouse = || variant(name.strip_prefix("mouse")?).map(Mouse);
    let pad = || variant(name.strip_prefix("pad")?).map(Pad);
    let key =
        ["", "key", "digit", "arrow"].iter().find_map(|kind| variant(&format!("{kind}{name}")));
    key.map(Key).or_else(mouse).or_else(pad)
}

fn variant<T: FromReflect + Typed>(name: &str) -> Option<T> {
    let info = T::type_info().as_enum().ok()?;
    let mut plain = info.iter().filter_map(|variant| variant.as_unit_variant().ok());
    let variant = plain.find(|variant| variant.name().eq_ignore_ascii_case(name))?;
    T::from_reflect(&DynamicEnum::new(variant.name(), ()))
}
