//! Replays that come in (named, dropped, uploaded or kept with a score) and are saved.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use chrono::Local;
use glass_kit::{Games, Outcome, Ranking, deck::Deck, replay::Replay};

use super::requests::Request;
use crate::model::{
    notices::Notices,
    page,
    scores::{Board, Change, LARGEST, Recording, ReplayName, Scores},
    store::{self, Folder, Store},
};
use crate::ui::Ui;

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

/// The replay in a file, once the player has been told what is wrong with it.
pub fn tell_of(file: Result<ReplayFile, Unreadable>, notices: &mut Notices) -> Option<Replay> {
    let ReplayFile { replay, warnings } = file.map_err(|cause| notices.warn(cause)).ok()?;
    for warning in warnings.iter() {
        notices.warn(warning);
    }
    Some(replay)
}

/// A file that came while an editor was on show, and so is the editor's to open.
#[derive(Message, Clone, Debug)]
pub enum FileArrived {
    /// It was dropped on the window.
    Dropped(PathBuf),
    /// It was picked, or dropped on the page.
    Uploaded(Vec<u8>),
}

pub fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
    mut arrivals: MessageWriter<FileArrived>,
    mut notices: ResMut<Notices>,
    games: Res<Games>,
    ui: Res<Ui>,
) {
    if ui.is_editor {
        for drop in drops.read() {
            if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
                arrivals.write(FileArrived::Dropped(path_buf.clone()));
            }
        }
        arrivals.write_batch(page::take_upload().map(FileArrived::Uploaded));
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(Request::WatchFile(path_buf.clone()));
        }
    }
    let uploaded = page::take_upload().map(|bytes| ReplayFile::parse("That file", &bytes, &games));
    if let Some(replay) = uploaded.and_then(|file| tell_of(file, &mut notices)) {
        requests.write(Request::Watch(replay));
    }
}

/// Reads a replay that the scores name.
pub fn kept_replay(
    name: &ReplayName,
    scores: &Scores,
    store: &Store,
    games: &Games,
) -> Result<Replay, Unreadable> {
    if let Some(replay) = scores.unstored_replay(name) {
        return Ok(replay);
    }
    let place = store.describe(Folder::Replays, name.as_str());
    let bytes = store.read(Folder::Replays, name.as_str(), Replay::MOST_BYTES);
    let bytes = bytes.map_err(|error| Unreadable(format!("{place}: {error}")))?;
    ReplayFile::parse(place, &bytes, games).map(|file| file.replay)
}

/// Hands the player a run's file, and says what it is called.
pub fn export(replay: &Replay, store: &Store, notices: &mut Notices) -> Option<ReplayName> {
    let name = ReplayName::for_export(replay.setup());
    match store.export(Folder::Replays, name.as_str(), replay.to_string().as_bytes()) {
        Ok(place) => notices.tell(format!("Saved as {place}")),
        Err(cause) => {
            notices.warn(store.unsaved(Folder::Replays, name.as_str(), cause));
            return None;
        }
    }
    Some(name)
}

/// The same for the run in play, which the library then keeps too.
pub fn save(deck: &Deck, scores: &mut Scores, store: &Store, notices: &mut Notices) {
    let replay = deck.replay();
    let Some(name) = export(&replay, store, notices) else { return };
    let score = deck.simulation().score();
    let is_timed = replay.setup().mode().ranked_by() == Ranking::Fastest;
    let recording = Recording {
        board: Board::from(replay.setup()),
        title: None,
        date: Local::now().date_naive(),
        points: score.points.min(LARGEST),
        ticks: (is_timed && score.outcome == Some(Outcome::Won)).then_some(score.ticks),
        from: deck.run().round_began(),
        kept: true,
        replay: name.clone(),
    };
    scores.change(Change::Shelve(recording, Box::new([(name, replay)])));
}
