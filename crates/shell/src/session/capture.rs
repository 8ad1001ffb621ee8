//! Saves a picture of the game in play, or a clip of its last ten seconds, while play goes on.

use std::{
    io,
    sync::{Mutex, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};
use glass_host::{
    capture::{self, Clip, ClipError},
    paint::Look,
};
use glass_kit::canvas::Placement;

use super::{
    played::{Playing, PlayingItem},
    requests::Request,
};
use crate::model::{
    notices::Notices,
    page::IN_A_PAGE,
    scores::fresh_stem,
    store::{Folder, Store},
};

/// A page has one thread, and gives a clip this much of each frame.
const SLICE: Duration = Duration::from_millis(4);

#[derive(Resource)]
pub struct Captures {
    /// The clip that a page is making, with its file's name.
    filming: Option<(Clip, String)>,
    is_making_a_clip: bool,
    threads: Vec<JoinHandle<()>>,
    sender: mpsc::Sender<Outcome>,
    outcomes: Mutex<mpsc::Receiver<Outcome>>,
}

/// Where a file was saved, or why it was not.
enum Outcome {
    Picture(Result<String, String>),
    Clip(Result<String, String>),
}

impl Default for Captures {
    fn default() -> Self {
        let (sender, outcomes) = mpsc::channel();
        Self {
            filming: None,
            is_making_a_clip: false,
            threads: Vec::new(),
            sender,
            outcomes: Mutex::new(outcomes),
        }
    }
}

pub fn start(
    mut requests: MessageReader<Request>,
    mut captures: ResMut<Captures>,
    mut notices: ResMut<Notices>,
    playing: Option<Single<Playing>>,
    look: Res<Look>,
    store: Res<Store>,
) {
    for request in requests.read() {
        let Some(playing) = &playing else { continue };
        let deck = playing.cabinet.deck();
        let stem = || fresh_stem(playing.cabinet.setup());
        let store = store.clone();
        let sender = captures.sender.clone();
        let palette = look.palette;
        match (request, playing.view.frame()) {
            (Request::SavePicture, Some(frame)) => {
                let canvas = frame.canvas.clone();
                let name = format!("{}.png", stem());
                captures.beside_play(move || {
                    let saved = save(&store, &name, &capture::png(&canvas, palette));
                    _ = sender.send(Outcome::Picture(saved));
                });
            }
            (Request::SaveClip, _) if captures.is_making_a_clip => {
                notices.tell("The last clip is still being made.");
            }
            (Request::SaveClip, _) if deck.run().is_full() => {
                notices.warn("This run is too long to be recorded, so there can be no clip of it.");
            }
            (Request::SaveClip, _) => {
                let ticks = deck.head().saturating_sub(Clip::USUAL_TICKS)..=deck.head();
                let field = playing.view.has_camera().then(|| wide_field(playing));
                let mut clip = Clip::new(deck.replay(), ticks, field, palette)
                    .expect("it is of the usual length");
                let name = format!("{}.gif", stem());
                notices.tell("Making a clip of the last ten seconds…");
                captures.is_making_a_clip = true;
                if IN_A_PAGE {
                    captures.filming = Some((clip, name));
                    continue;
                }
                captures.beside_play(move || {
                    let made = work_on(&mut clip, Duration::MAX);
                    _ = sender.send(finish(clip, made, &name, &store));
                });
            }
            _ => {}
        }
    }
}

pub fn follow(mut captures: ResMut<Captures>, mut notices: ResMut<Notices>, store: Res<Store>) {
    if let Some((mut clip, name)) = captures.filming.take() {
        match work_on(&mut clip, SLICE) {
            Ok(false) => captures.filming = Some((clip, name)),
            made => _ = captures.sender.send(finish(clip, made, &name, &store)),
        }
    }
    let Captures { outcomes, is_making_a_clip, .. } = &mut *captures;
    for outcome in outcomes.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter() {
        *is_making_a_clip &= !matches!(outcome, Outcome::Clip(_));
        match outcome {
            Outcome::Picture(Ok(place)) | Outcome::Clip(Ok(place)) => {
                notices.tell(format!("Saved as {place}"))
            }
            Outcome::Picture(Err(cause)) | Outcome::Clip(Err(cause)) => notices.warn(cause),
        }
    }
}

impl Captures {
    /// Whether each frame has work to do.
    pub fn is_filming(&self) -> bool {
        self.filming.is_some()
    }

    fn beside_play(&mut self, work: impl FnOnce() + Send + 'static) {
        if IN_A_PAGE {
            return work();
        }
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(work));
    }
}

/// Quitting waits for a file that is on its way.
pub fn wait(mut exits: MessageReader<AppExit>, mut captures: ResMut<Captures>) {
    if exits.read().count() > 0 {
        for thread in captures.threads.drain(..) {
            _ = thread.join();
        }
    }
}

/// Says whether it is done.
fn work_on(clip: &mut Clip, most: Duration) -> Result<bool, ClipError> {
    let start = Instant::now();
    while start.elapsed() < most {
        if clip.work()? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn finish(clip: Clip, made: Result<bool, ClipError>, name: &str, store: &Store) -> Outcome {
    let made = made.map_err(|cause| format!("No clip was made: {cause}"));
    Outcome::Clip(made.and_then(|_| save(store, name, &clip.finish())))
}

fn save(store: &Store, name: &str, file: &[u8]) -> Result<String, String> {
    let unsaved = |cause: io::Error| store.unsaved(Folder::Pictures, name, cause).to_string();
    store.export(Folder::Pictures, name, file).map_err(unsaved)
}

/// A clip is wide even if the screen is upright. It has the same place in the field at its middle.
fn wide_field(playing: &PlayingItem) -> Placement {
    let field = playing.view.field();
    let growth = playing.cabinet.setup().mode().screen_size() - playing.view.screen_size();
    Placement::new(field.origin + growth / 2.0, field.scale)
}
