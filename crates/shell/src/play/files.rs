//! Replays that come from outside: dropped on the window, or uploaded to the page.

use bevy::prelude::*;
use glass_kit::Games;

use super::Request;
use crate::notices::Notices;

/// A page can ask for a file, and cannot quit.
pub const IN_A_PAGE: bool = cfg!(target_arch = "wasm32");

#[cfg(target_arch = "wasm32")]
mod page {
    use wasm_bindgen::prelude::*;

    // The page's own functions, in `web/arcade.js`.
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = glassArcade, js_name = pickFile)]
        pub fn pick_file();

        #[wasm_bindgen(js_namespace = glassArcade, js_name = takeUpload)]
        pub fn take_upload() -> Option<Vec<u8>>;
    }
}

/// Asks the player for a replay, where [`IN_A_PAGE`].
pub fn pick_file() {
    #[cfg(target_arch = "wasm32")]
    page::pick_file();
}

pub fn open(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
    mut notices: ResMut<Notices>,
    games: Res<Games>,
) {
    let opened = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(crate::read_replay(path_buf, &games)),
        _ => None,
    });
    #[cfg(target_arch = "wasm32")]
    let opened = opened.chain(page::take_upload().map(|bytes| {
        glass_kit::replay::Replay::parse(bytes, &games)
            .map_err(|error| format!("That file: {error}"))
    }));
    for replay in opened {
        match replay {
            Ok(replay) => _ = requests.write(Request::Watch { replay, from: 0 }),
            Err(cause) => notices.warn(cause),
        }
    }
}
