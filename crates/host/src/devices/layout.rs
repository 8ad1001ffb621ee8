//! Which letter is printed on each key. Keys are bound by their place, so hints must ask.

use bevy::prelude::*;
use glass_kit::Control::Key;

use super::state::Devices;

impl Devices {
    /// A key that is pressed tells its letter, unless another key may have changed it.
    pub(super) fn learn_letter(&mut self, key: KeyCode, text: &str) {
        if let Ok(letter) = text.parse::<char>()
            && self.down.iter().all(|(_, held)| *held == Key(key))
        {
            self.letters.insert(key, letter);
        }
    }
}

/// X11 and XWayland tell the whole layout before any key is pressed.
#[cfg(target_os = "linux")]
pub fn letters() -> impl Iterator<Item = (KeyCode, char)> {
    use KeyCode::*;
    use x11rb::protocol::xproto::ConnectionExt;

    const ROWS: [(usize, &[KeyCode]); 3] = [
        (
            24,
            &[
                KeyQ,
                KeyW,
                KeyE,
                KeyR,
                KeyT,
                KeyY,
                KeyU,
                KeyI,
                KeyO,
                KeyP,
                BracketLeft,
                BracketRight,
            ],
        ),
        (38, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote]),
        (51, &[Backslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
    ];
    const FIRST: u8 = 24;
    let display = x11rb::connect(None).ok();
    let map = display.and_then(|(x, _)| x.get_keyboard_mapping(FIRST, 40).ok()?.reply().ok());
    let keys = ROWS.into_iter().flat_map(|(first, row)| row.iter().copied().zip(first..));
    keys.filter_map(move |(key, code)| {
        let map = map.as_ref()?;
        let symbol =
            map.keysyms.get((code - usize::from(FIRST)) * usize::from(map.keysyms_per_keycode))?;
        // Symbols up to 255 are the characters of Latin-1.
        u8::try_from(*symbol).ok().filter(|byte| *byte > b' ').map(|byte| (key, byte.into()))
    })
}

#[cfg(not(target_os = "linux"))]
pub fn letters() -> impl Iterator<Item = (KeyCode, char)> {
    std::iter::empty()
}
