//! Opening, saving, links and handing in.

use std::path::PathBuf;

use glass_kit::document::tidied;
use glass_scenes::{
    EXAMPLES,
    scene::{MOST_BYTES, Scene},
};
use glass_shell::editing::{
    IN_A_PAGE,
    panel::{Keypad, Typing},
    pasted_text, pick_file, read_file, typed_path,
};

use crate::{
    work::{self, WatchedFile, fresh_name, kept, link_to_copy},
    workshop::{
        editor::{Button, Editor, Errand, Rows},
        work::Opening,
    },
};

const LONGEST_PATH: usize = 1024;
/// A longer link is only copied, and not shown.
const LONGEST_SHOWN: usize = 8000;

pub fn open_file_menu(editor: &mut Editor) {
    editor.close_pages();
    editor.open("File", |editor| {
        let mut rows = Rows::default();
        if editor.course.is_some() {
            rows.button("Hand in…", open_hand_in);
            rows.button("Start the lesson over", start_over);
        } else {
            rows.buttons(saving_buttons(editor));
            rows.button("Copy link", |editor| show_link(editor, &with_work(editor)));
        }
        if let Some(lesson_file) = editor.course.as_ref().and_then(|course| course.file.clone()) {
            let lesson = Opening { lesson_file: Some(lesson_file), ..Opening::default() };
            rows.button("Copy the lesson's link", move |editor| show_link(editor, &lesson));
        }
        rows.heading("Open", None);
        rows.buttons([
            Button::new("A new scene", |editor| open_afresh(editor, Scene::blank())),
            Button::new("My scenes", open_kept),
        ]);
        rows.buttons(
            [Button::new("A file…", ask_for_file)]
                .into_iter()
                .chain((!IN_A_PAGE).then(|| Button::new("A copied link", open_pasted))),
        );
        if editor.course.is_none() && editor.origin != *editor.scene() {
            rows.button("The original of this", |editor| {
                open_afresh(editor, editor.origin.clone())
            });
        }
        rows.heading("Examples", None);
        let example = |(name, text): (&str, &'static str)| {
            Button::new(name, move |editor| {
                open_afresh(editor, Scene::read(text).expect("the examples are sound"))
            })
        };
        rows.grid(120.0, EXAMPLES.map(example));
        rows.aside("Your work is kept at each change. Opening another scene loses nothing.");
        rows
    });
}

fn open_afresh(editor: &mut Editor, scene: Scene) {
    editor.errands.push(Errand::Open(
        Box::new(Opening::scene(scene)),
        Some(fresh_name::<Scene>()),
        None,
    ));
}

fn start_over(editor: &mut Editor) {
    let Some(start) = editor.course.as_ref().map(|course| course.lesson.start.clone()) else {
        return;
    };
    if editor.edit(|scene| *scene = start) {
        editor.turn_to(editor.kind);
        editor.errands.push(Errand::Restart);
    }
}

fn open_kept(editor: &mut Editor) {
    let scenes = kept::<Scene>(&editor.shelf);
    editor.open("My scenes", move |editor| {
        let mut rows = Rows::default();
        if scenes.is_empty() {
            rows.aside("A scene is listed here from its first change on.");
        }
        for (name, scene) in &scenes {
            let states: usize = scene.kinds.iter().map(|kind| kind.chart.states.len()).sum();
            let about = format!("{} kinds, {states} states", scene.kinds.len());
            let is_open = name == editor.keeper.name();
            let name = name.clone();
            let scene = scene.clone();
            let button =
                Button::new(scene.name.clone(), move |editor| offer_kept(editor, name, scene));
            rows.buttons([button.about(about).chosen(is_open)]);
        }
        rows
    });
}

fn offer_kept(editor: &mut Editor, name: String, scene: Scene) {
    editor.open(scene.name.clone(), move |editor| {
        let mut rows = Rows::default();
        let open = Errand::Open(Box::new(Opening::scene(scene.clone())), Some(name.clone()), None);
        rows.button("Open it", |editor| editor.errands.push(open));
        if name != editor.keeper.name() {
            let name = name.clone();
            rows.aside("Throwing it away cannot be undone.");
            rows.button("Throw it away", move |editor| {
                if let Err(cause) = editor.shelf.remove(&name) {
                    editor.warn(format!("{}: {cause}", editor.shelf.describe(&name)));
                }
                open_file_menu(editor);
                open_kept(editor);
            });
        }
        rows
    });
}

fn ask_for_file(editor: &mut Editor) {
    if IN_A_PAGE {
        return pick_file();
    }
    let help =
        "Type or paste the path of a scene or a lesson. You can also drop the file on the window.";
    let typing = Typing::new("", LONGEST_PATH, Keypad::None, help);
    editor.ask("Open a file", typing, |editor, typed| open_path(editor, typed_path(typed)));
}

fn open_pasted(editor: &mut Editor) {
    let text = pasted_text().filter(|text| text.contains('='));
    let opened = text
        .ok_or("there is no link on it".to_owned())
        .and_then(|text| open_bytes(editor, text.as_bytes()));
    if let Err(cause) = opened {
        editor.warn(format!("The clipboard: {cause}"));
    }
}

pub fn open_bytes(editor: &mut Editor, bytes: &[u8]) -> Result<(), String> {
    editor.errands.push(Errand::Open(Box::new(read(bytes)?), None, None));
    Ok(())
}

pub fn open_path(editor: &mut Editor, path: PathBuf) -> Result<(), String> {
    let bytes =
        read_file(&path, MOST_BYTES).map_err(|error| format!("{}: {error}", path.display()))?;
    let opening = read(&bytes).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let is_the_scenes_own = opening.lesson_file.is_none() && Scene::read(&bytes).is_ok();
    editor.errands.push(Errand::Open(Box::new(opening), None, is_the_scenes_own.then_some(path)));
    Ok(())
}

fn read(bytes: &[u8]) -> Result<Opening, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("a scene may be at most {} MiB", MOST_BYTES >> 20));
    }
    Opening::read(bytes)
}

/// The scene as it leaves the workshop. An answer to a lesson has its author's name.
fn signed(editor: &Editor) -> Scene {
    let mut scene = editor.scene().clone();
    if let Some(course) = &editor.course {
        scene.lesson.clone_from(&course.lesson.start.lesson);
        if scene.author.is_empty() {
            scene.author.clone_from(&editor.progress.author);
        }
    }
    scene
}

fn with_work(editor: &Editor) -> Opening {
    let lesson_file = editor.course.as_ref().and_then(|course| course.file.clone());
    Opening { lesson_file, ..Opening::scene(signed(editor)) }
}

fn file_name(scene: &Scene) -> String {
    work::file_name(&format!("{} {}", scene.author, scene.name))
}

fn saving_buttons(editor: &Editor) -> Vec<Button> {
    if IN_A_PAGE {
        return vec![Button::new("Download file", download)];
    }
    let save = editor.file.as_ref().map(|_| {
        Button::new("Save", |editor: &mut Editor| {
            _ = save(editor).map_err(|cause| editor.warn(cause))
        })
    });
    save.into_iter().chain([Button::new("Save as…", ask_for_path)]).collect()
}

fn download(editor: &mut Editor) {
    let scene = signed(editor);
    match editor.shelf.export(&file_name(&scene), &scene.to_string()) {
        Ok(place) => editor.tell(format!("Saved as {place}")),
        Err(cause) => editor.warn(format!("Could not save the scene: {cause}")),
    }
}

fn ask_for_path(editor: &mut Editor) {
    let usual = std::env::home_dir().unwrap_or_default().join(file_name(&signed(editor)));
    let help = "From then on, a change that a text editor makes to that file shows here at once.";
    let typing = Typing::new(&usual.display().to_string(), LONGEST_PATH, Keypad::None, help);
    editor.ask("Save as", typing, |editor, typed| {
        let before = editor.file.replace(WatchedFile::new(typed_path(typed)));
        save(editor).inspect_err(|_| editor.file = before)
    });
}

fn save(editor: &mut Editor) -> Result<(), String> {
    let scene = signed(editor);
    let Some(file) = &mut editor.file else { return Ok(()) };
    let told = file.save(&scene)?;
    editor.keeper.follow_file(&editor.shelf, &scene);
    editor.tell(told);
    editor.close_pages();
    Ok(())
}

fn show_link(editor: &mut Editor, opening: &Opening) {
    let link = opening.link(&editor.game);
    let page = link_to_copy(&link);
    if link.len() > LONGEST_SHOWN && !IN_A_PAGE {
        return editor
            .tell("The link is on the clipboard. It is long, so a file may travel better.");
    }
    editor.ask("Link", page, |_, _| Ok(()));
}

pub fn open_hand_in(editor: &mut Editor) {
    editor.open("Hand in", |editor| {
        let mut rows = Rows::default();
        let author = signed(editor).author;
        rows.aside("Give your teacher the file or the link. Either holds your work and your name.");
        rows.button(
            if author.is_empty() { "Your name…".to_owned() } else { format!("Name: {author}") },
            ask_for_author,
        );
        rows.buttons(saving_buttons(editor));
        rows.button("Copy link", |editor| show_link(editor, &with_work(editor)));
        rows
    });
}

fn ask_for_author(editor: &mut Editor) {
    editor.ask(
        "Your name",
        Typing::new(&signed(editor).author, 60, Keypad::Letters, ""),
        |editor, typed| {
            let name = tidied(typed);
            if !editor.scene().author.is_empty() {
                editor.try_edit(|scene| scene.author.clone_from(&name))?;
            }
            if let Err(cause) = editor.progress.sign(&editor.shelf, &name) {
                editor.warn(format!("Your name cannot be kept for next time: {cause}."));
            }
            Ok(())
        },
    );
}
