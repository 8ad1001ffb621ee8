//! Back, mute and full screen work on every screen, unless it is waiting for a key to bind.

use bevy::prelude::*;
use glass_host::{
    controls::Owner,
    devices::{Devices, InputEvent},
};
use glass_kit::Control::Pad;

use crate::{
    model::{
        screens::Screen,
        settings::Settings,
        shortcuts::{FULL_SCREEN, MENU, MUTE},
    },
    session::Ask,
    ui::{Steering, Ui},
};

pub fn answer(mut ask: Ask, stored: Res<Settings>, devices: Res<Devices>, ui: Res<Ui>) {
    // The press that opened a menu must not close it again.
    let in_menu = !ui.is_new_screen() && ui.screen() != Screen::Play;
    if devices.events().is_empty() || (in_menu && !ui.is_navigable()) {
        return;
    }
    let mut settings = stored.clone();
    if devices.events().contains(&InputEvent::AltEnter) {
        settings.full_screen = !settings.full_screen;
    }
    // A key that types in a field is no shortcut there.
    let is_typed = ui.steering == Steering::Typing
        && devices.events().iter().any(|event| matches!(event, InputEvent::Edit(_)));
    for control in devices.presses().filter(|_| !is_typed) {
        let does = |action| stored.bindings.of(Owner::Arcade, action).contains(&control);
        if in_menu && (MENU.contains(&control) || control == Pad(GamepadButton::East)) {
            ask.close();
        } else if does(MUTE) {
            settings.mute = !settings.mute;
        } else if does(FULL_SCREEN) {
            settings.full_screen = !settings.full_screen;
        }
    }
    if settings != *stored {
        ask.change_settings(settings);
    }
}
