//! What the cabinet and the editor tell each other, and the opening and keeping of work.

use std::path::PathBuf;

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::{
    Checksum, Setup,
    deck::Seat,
    options::{Options, Value},
};
use glass_scenes::{
    EXAMPLE, LESSON, LESSON_FILE,
    lesson::Lesson,
    lesson_of,
    play::{SCENE_FILE, Script},
    scene::Scene,
    starting_scene,
};
use glass_shell::editing::{FileArrived, Shelf, Workbench, panel::Leaf};

use super::{
    editor::{Course, Editor, Errand, Selection},
    pages,
    work::{Draft, Progress},
};
use crate::work::{EditedFile, Keeper, NextLook, WatchedFile, fresh_name, last_kept, name_for};

#[derive(Resource, Default)]
pub struct Session {
    pub editor: Option<Editor>,
    /// The cabinet that it is for, and the number of its lesson option.
    opened_for: Option<(Entity, Option<Value>)>,
    /// The run that was last started with the editor's scene.
    started: Option<(Entity, u32)>,
    /// What the editor knows of the next cabinet, beyond its setup.
    next: Option<(Option<String>, Option<PathBuf>)>,
    next_look: NextLook,
}

pub fn follow_cabinet(
    mut commands: Commands,
    mut session: ResMut<Session>,
    bench: Workbench,
    first_file: Option<Res<EditedFile>>,
) {
    let setup = bench.cabinet().setup();
    let deck = bench.cabinet().deck();
    let key = (bench.run().0, setup.options().value(LESSON.spec().name).cloned());
    if session.opened_for.as_ref() != Some(&key) {
        // The inspector's page of options can restart a cabinet on another lesson.
        let is_restart = session.opened_for.as_ref().is_some_and(|(cabinet, _)| *cabinet == key.0);
        let bare = setup.clone().with(SCENE_FILE.spec().name, "").ok().filter(|_| is_restart);
        let is_chosen = session.next.is_some() || is_restart;
        let (name, file) =
            session.next.take().unwrap_or((None, first_file.map(|file| file.0.clone())));
        commands.remove_resource::<EditedFile>();
        let mut editor = open(bare.as_ref().unwrap_or(setup), bench.shelf(), name, deck.seat());
        editor.file = file.map(WatchedFile::new);
        // Whoever has done the first lesson would rather choose.
        let is_first = |course: &Course| course.lesson.number == Some(1);
        let is_default = !is_chosen && setup.options().text(SCENE_FILE).is_empty();
        if is_default
            && editor.course.as_ref().is_some_and(is_first)
            && editor.progress.passed.contains(&1)
        {
            pages::open_lessons(&mut editor);
        }
        session.editor = Some(editor);
        session.opened_for = Some(key);
        session.started = None;
    }

    let run = bench.run();
    let Session { editor: Some(editor), started, .. } = &mut *session else { return };
    if editor.is_watching {
        let scene = &bench.cabinet().world().resource::<Script>().scene;
        if **scene != *editor.scene() {
            editor.change_draft(|draft| *draft = Draft::new(Scene::clone(scene)));
        }
        // Whoever takes a replay over goes on from there, as new work.
        editor.is_watching = deck.seat() == Seat::Spectator;
        *started = Some(run);
    }
}

fn course_of(options: &Options, given: Option<&Scene>) -> Option<Course> {
    let chosen = lesson_of(options)?;
    let file = Some(options.text(LESSON_FILE).to_owned()).filter(|text| !text.is_empty());
    let named = given
        .filter(|_| file.is_none())
        .and_then(|scene| Lesson::numbered(scene.lesson.parse().ok()?));
    Some(Course { lesson: named.unwrap_or(chosen), file, hints_shown: 0, verdict: None })
}

fn open(setup: &Setup, shelf: Shelf, name: Option<String>, seat: Seat) -> Editor {
    let options = setup.options();
    let given = Scene::read(options.text(SCENE_FILE)).ok();
    let course = course_of(options, given.as_ref());
    let is_watching = seat == Seat::Spectator;
    let mut origin = starting_scene(options);
    let usual = match &course {
        _ if is_watching => Some(fresh_name::<Scene>()),
        _ if given.is_some() => None,
        Some(Course { file: Some(text), .. }) => {
            Some(format!("lesson-{}.toml", Checksum::of(text)))
        }
        Some(Course { lesson, .. }) => Some(format!("lesson-{}.toml", lesson.start.lesson)),
        None => last_kept::<Scene>(&shelf).filter(|_| options.text(EXAMPLE).is_empty()),
    };
    let is_a_way_back = given.is_some() || course.is_some() || !options.text(EXAMPLE).is_empty();
    let name = name.or(usual).unwrap_or_else(|| name_for::<Scene>(&origin.to_string()));
    let (keeper, kept) = Keeper::open(&shelf, name, &origin);
    let mut errands = Vec::new();
    let kept = kept.map_err(|cause| errands.push(Errand::Warn(cause))).ok().flatten();
    if let Some(kept) = kept.clone().filter(|_| !is_a_way_back) {
        origin = kept;
    }
    let mut draft = Draft::new(origin.clone());
    if let Some(kept) = kept.filter(|kept| *kept != origin) {
        errands.extend(draft.replace(&kept).err().map(Errand::Warn));
        errands.push(Errand::Tell(
            "Your changes are as you left them. Undo shows the original.".to_owned(),
        ));
    }
    let is_editable = |kind: &glass_scenes::scene::Kind| {
        course.as_ref().is_none_or(|it| it.lesson.lets_edit(kind.name()))
    };
    Editor {
        game: setup.game().clone(),
        kind: draft.work().kinds.iter().position(is_editable).unwrap_or(0),
        progress: Progress::load(&shelf),
        shelf,
        draft,
        origin,
        keeper,
        file: None,
        course,
        is_watching,
        selection: Selection::Nothing,
        cells: Vec::new(),
        is_placing: false,
        view_middle: Vec2::ZERO,
        pages: Vec::new(),
        details_leaf: Leaf::default(),
        notes_leaf: Leaf::default(),
        errands,
    }
}

/// Files that were dropped or picked, and changes to the scene's own.
pub fn open_arrivals(
    mut session: ResMut<Session>,
    mut arrivals: MessageReader<FileArrived>,
    time: Res<Time<Real>>,
) {
    let Session { editor: Some(editor), next_look, .. } = &mut *session else { return };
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
        && let Some(scene) = editor.file.as_mut().and_then(WatchedFile::take_change::<Scene>)
    {
        let mut outcome = Ok(());
        editor.change_draft(|draft| outcome = draft.replace(&scene));
        match outcome {
            Ok(()) => editor.keeper.follow_file(&editor.shelf, &scene),
            Err(cause) => editor.warn(cause),
        }
    }
}

pub fn run_errands(mut session: ResMut<Session>, mut bench: Workbench, time: Res<Time<Real>>) {
    let Session { editor: Some(editor), started, next, next_look, .. } = &mut *session else {
        return;
    };
    let is_time_to_look = next_look.take(&time);
    if !editor.is_watching && (is_time_to_look || !editor.keeper.is_failing()) {
        let news = editor.keeper.keep::<Scene>(&editor.shelf, editor.draft.text());
        editor.errands.extend(news.map(|news| news.map_or_else(Errand::Warn, Errand::Tell)));
    }

    let name = SCENE_FILE.spec().name;
    let text = editor.draft.text();
    let has_text = |value: Option<&Value>| matches!(value, Some(Value::Text(own)) if own == text);
    let is_new_run = started.replace(bench.run()) != Some(bench.run());
    let mut must_restart = is_new_run && !has_text(bench.cabinet().setup().options().value(name));
    for errand in std::mem::take(&mut editor.errands) {
        match errand {
            Errand::Tell(text) => bench.tell(text),
            Errand::Warn(text) => bench.warn(text),
            Errand::Restart => must_restart = true,
            Errand::Menu => bench.open_menu(),
            Errand::Open(opening, name, file) => match opening.setup(&editor.game) {
                Ok(setup) => {
                    *next = Some((name, file));
                    return bench.play(setup);
                }
                Err(cause) => bench.warn(cause),
            },
        }
    }
    // Each run starts from the text itself, so its replay needs nothing that a later release may change.
    if must_restart && let Ok(setup) = bench.cabinet().setup().clone().with(name, text) {
        bench.restart(setup);
    } else if !editor.is_watching && !has_text(bench.cabinet().deck().option(name)) {
        bench.order(Order::Retune(name, text.to_owned()));
    }
}
