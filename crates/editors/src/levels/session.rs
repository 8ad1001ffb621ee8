//! Which level is open, keeping it, and what the editor asks of the cabinet.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};
use glass_atoms::levels::{FIRST_DRAFT, LEVEL_FILE, Level};
use glass_host::{Order, devices::Devices};
use glass_kit::deck::{Motion, Seat};
use glass_shell::editing::{FileArrived, Shelf, Ui, Workbench};

use super::{
    editor::{Editor, Errand, Search},
    pages,
    screen::Screen,
};
use crate::work::{EditedFile, NextLook, WatchedFile, fresh_name, last_kept, name_for};

/// The search has this much of each frame.
const SEARCH_SLICE: Duration = Duration::from_millis(40);

#[derive(Resource, Default)]
pub struct Session {
    /// With the cabinet that it is for.
    open: Option<(Entity, Editor)>,
    screen: Screen,
    next_look: NextLook,
}

pub fn follow_cabinet(
    mut commands: Commands,
    mut session: ResMut<Session>,
    bench: Workbench,
    first_file: Option<Res<EditedFile>>,
) {
    let (cabinet, _) = bench.run();
    if session.open.as_ref().is_some_and(|(known, _)| *known == cabinet) {
        return;
    }
    let mut editor = match Level::read(bench.cabinet().setup().options().text(LEVEL_FILE)) {
        Ok(given) => Editor::open(bench.shelf(), name_for::<Level>(&given.to_string()), given),
        Err(_) => open_last(bench.shelf()),
    };
    editor.file = first_file.map(|file| WatchedFile::new(file.0.clone()));
    editor.is_trying = bench.cabinet().deck().seat() == Seat::Spectator;
    commands.remove_resource::<EditedFile>();
    *session = Session { open: Some((cabinet, editor)), ..default() };
}

fn open_last(shelf: Shelf) -> Editor {
    let name = last_kept::<Level>(&shelf).unwrap_or_else(fresh_name::<Level>);
    let kept = shelf.read(&name).ok().flatten().and_then(|text| Level::read(&text).ok());
    let first_draft = || Level::read(FIRST_DRAFT).expect("the first draft is sound");
    Editor::open(shelf, name, kept.unwrap_or_else(first_draft))
}

/// Files that were dropped or picked, and changes to the level's own.
pub fn open_arrivals(
    mut session: ResMut<Session>,
    mut arrivals: MessageReader<FileArrived>,
    time: Res<Time<Real>>,
) {
    let Session { open: Some((_, editor)), next_look, .. } = &mut *session else { return };
    for arrival in arrivals.read() {
        let opened = match arrival {
            FileArrived::Dropped(path) => pages::open_path(editor, path.clone()),
            FileArrived::Uploaded(bytes) => {
                pages::open_bytes(editor, bytes).map_err(|cause| format!("That file: {cause}"))
            }
        };
        if let Err(cause) = opened {
            editor.warn(cause);
        }
    }
    if next_look.is_due(&time)
        && let Some(level) = editor.file.as_mut().and_then(WatchedFile::take_change::<Level>)
    {
        editor.adopt(&level);
        editor.keeper.follow_file(&editor.shelf, &level);
    }
}

pub fn draw(
    mut ui: ResMut<Ui>,
    mut session: ResMut<Session>,
    mut bench: Workbench,
    devices: Res<Devices>,
) {
    let Session { open: Some((_, editor)), screen, .. } = &mut *session else { return };
    ui.accent = bench.cabinet().setup().game().accent_pen();
    screen.draw(&mut ui, editor, &mut bench, &devices);
}

pub fn run_errands(mut session: ResMut<Session>, mut bench: Workbench, time: Res<Time<Real>>) {
    let Session { open: Some((_, editor)), next_look, .. } = &mut *session else { return };
    let is_time_to_look = next_look.take(&time);
    if is_time_to_look || !editor.keeper.is_failing() {
        let news = editor.keeper.keep::<Level>(&editor.shelf, editor.draft.text());
        editor.errands.extend(news.map(|news| news.map_or_else(Errand::Warn, Errand::Tell)));
    }
    // Out of sight, the game would take the clicks that are meant for the editor.
    if !editor.is_trying {
        search_on(&mut editor.search);
        if bench.cabinet().deck().motion() != Motion::Held {
            bench.order(Order::Hold);
        }
    }
    for errand in std::mem::take(&mut editor.errands) {
        match errand {
            Errand::Tell(text) => bench.tell(text),
            Errand::Warn(text) => bench.warn(text),
            Errand::Menu => bench.open_menu(),
            Errand::Try => match bench
                .cabinet()
                .setup()
                .clone()
                .with(LEVEL_FILE.spec().name, editor.draft.text())
            {
                Ok(setup) => {
                    editor.is_trying = true;
                    bench.restart(setup);
                }
                Err(cause) => bench.warn(cause.to_string()),
            },
        }
    }
}

fn search_on(search: &mut Search) {
    let start = Instant::now();
    while let Search::Running(solver) = search
        && start.elapsed() < SEARCH_SLICE
    {
        if let Some(findings) = solver.work() {
            *search = Search::Done(findings);
        }
    }
}
