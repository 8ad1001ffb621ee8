//! Replays that come in (named, dropped or uploaded) and go out (recorded or saved).

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use glass_kit::{Games, deck::Seat, replay::Replay};

use super::{Request, Session, results::Ledger};
use crate::{
    notices::Notices,
    scores::ReplayName,
    store::{self, Folder},
};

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

/// Why a replay file could not be read. Its message names the file, the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(String);

/// Reads a replay file of one of `games`.
pub fn read_replay(file: &Path, games: &Games) -> Result<Replay, Unreadable> {
    let named = |cause: &dyn Display| Unreadable(format!("{}: {cause}", file.display()));
    let bytes = store::read_file(file, Replay::MOST_BYTES).map_err(|error| named(&error))?;
    Replay::parse(bytes, games).map_err(|error| named(&error))
}

pub fn open(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
    mut notices: ResMut<Notices>,
    games: Res<Games>,
) {
    let opened = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(read_replay(path_buf, &games)),
        _ => None,
    });
    #[cfg(target_arch = "wasm32")]
    let opened = opened.chain(page::take_upload().map(|bytes| {
        Replay::parse(bytes, &games).map_err(|error| Unreadable(format!("That file: {error}")))
    }));
    for replay in opened {
        match replay {
            Ok(replay) => _ = requests.write(Request::Watch { replay, from: 0 }),
            Err(cause) => notices.warn(cause.to_string()),
        }
    }
}

/// The file of `--record`.
#[derive(Resource)]
pub struct RecordFile(pub Option<PathBuf>);

impl Ledger<'_> {
    /// Writes the file of `--record`, and says whether all is well.
    pub fn record(&mut self, session: &mut Session) -> bool {
        let Some(file) = self.record.0.as_ref().filter(|_| session.deck.seat() == Seat::Player)
        else {
            return true;
        };
        let written = store::write_file(file, &session.deck.replay().to_string());
        let unsaved =
            |cause| self.notices.warn(format!("Could not save {}: {cause}", file.display()));
        written.map_err(unsaved).is_ok()
    }

    /// Saves the run under a name that the scores never use, so it is never cleared away.
    pub fn export(&mut self, session: &mut Session) {
        let name = format!("saved-{}", ReplayName::fresh(session.setup()).as_str());
        match self.store.0.export(&name, &session.deck.replay().to_string()) {
            Ok(place) => self.notices.tell(format!("Saved as {place}")),
            Err(cause) => self.notices.warn(self.store.unsaved(Folder::Replays, &name, cause)),
        }
    }
}
