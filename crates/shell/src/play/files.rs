//! Replays that come in (named, dropped, uploaded or kept with a score) and are saved.

use std::{fmt::Display, path::Path};

use bevy::prelude::*;
use glass_kit::{Games, replay::Replay};

use super::{Request, Session, results::Ledger};
use crate::{
    notices::Notices,
    page,
    scores::ReplayName,
    store::{self, Folder},
};

/// Why a replay file could not be read. Its message names the file, the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(String);

/// A replay file that could be read.
pub struct ReplayFile {
    /// What it holds.
    pub replay: Replay,
    /// Whatever in it will not play as its writer may have meant, each with the file and the place.
    pub warnings: Vec<String>,
}

impl ReplayFile {
    fn parse(name: impl Display, bytes: &[u8], games: &Games) -> Result<Self, Unreadable> {
        let (replay, faults) = Replay::parse_with_warnings(bytes, games)
            .map_err(|error| Unreadable(format!("{name}: {error}")))?;
        Ok(Self { replay, warnings: faults.iter().map(|it| format!("{name}: {it}")).collect() })
    }
}

/// Reads a replay file of one of `games`.
pub fn read_replay(file: &Path, games: &Games) -> Result<ReplayFile, Unreadable> {
    let bytes = store::read_file(file, Replay::MOST_BYTES)
        .map_err(|error| Unreadable(format!("{}: {error}", file.display())))?;
    ReplayFile::parse(file.display(), &bytes, games)
}

/// The request to watch a file, once the player has been told what is wrong with it.
pub fn watch_file(file: Result<ReplayFile, Unreadable>, notices: &mut Notices) -> Option<Request> {
    let ReplayFile { replay, warnings } = file.map_err(|cause| notices.warn(cause)).ok()?;
    warnings.iter().for_each(|warning| notices.warn(warning));
    Some(Request::Watch { replay, from: 0 })
}

pub fn open(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
    mut notices: ResMut<Notices>,
    games: Res<Games>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(read_replay(path_buf, &games)),
        _ => None,
    });
    let uploaded = page::take_upload().map(|bytes| ReplayFile::parse("That file", &bytes, &games));
    for file in dropped.chain(uploaded) {
        requests.write_batch(watch_file(file, &mut notices));
    }
}

impl Ledger<'_> {
    /// Reads a replay that the scores name.
    pub fn kept_replay(&self, name: &ReplayName, games: &Games) -> Result<Replay, Unreadable> {
        if let Some(replay) = self.scores.unstored_replay(name) {
            return Ok(replay);
        }
        let place = self.store.describe(Folder::Replays, name.as_str());
        let bytes = self.store.read(Folder::Replays, name.as_str(), Replay::MOST_BYTES);
        let bytes = bytes.map_err(|error| Unreadable(format!("{place}: {error}")))?;
        ReplayFile::parse(place, &bytes, games).map(|file| file.replay)
    }

    /// Saves the run for the player to keep.
    pub fn export(&mut self, session: &mut Session) {
        let name = ReplayName::for_export(session.setup());
        match self.store.export(name.as_str(), &session.deck.replay().to_string()) {
            Ok(place) => self.notices.tell(format!("Saved as {place}")),
            Err(cause) => {
                self.notices.warn(self.store.unsaved(Folder::Replays, name.as_str(), cause))
            }
        }
    }
}
