//! Opening, saving and links.

use std::path::PathBuf;

use glass_atoms::levels::{FIRST_DRAFT, LEVEL_FILE, Level};
use glass_kit::{
    document::{decode, packed},
    palette::TEXT,
};
use glass_shell::editing::{
    IN_A_PAGE,
    panel::{Keypad, Link, Typing},
    pasted_text, pick_file, read_file, site_address, typed_path,
};

use crate::{
    levels::editor::{Button, Editor, Page, Rows},
    work::{WatchedFile, Work, file_name, fresh_name, kept, link_to_copy, name_for},
};

const LONGEST_PATH: usize = 1024;

pub fn rows(editor: &Editor) -> Rows {
    let mut rows = Rows::default();
    if let Some(fault) = editor.file.as_ref().and_then(|file| file.fault.as_ref()) {
        rows.words(fault);
    }
    if IN_A_PAGE {
        rows.button("Download file", download);
    } else {
        let save = |editor: &mut Editor| _ = save(editor).map_err(|cause| editor.warn(cause));
        let save = editor.file.is_some().then(|| Button::new("Save", save));
        rows.buttons(save.into_iter().chain([Button::new("Save as…", ask_for_path)]));
    }
    rows.button("Copy link", show_link);
    rows.heading("Open", None);
    let my_levels = |editor: &mut Editor| editor.turn_to(Page::Kept(kept(&editor.shelf)));
    rows.buttons([Button::new("A new level", open_afresh), Button::new("My levels", my_levels)]);
    let pasted = (!IN_A_PAGE).then(|| Button::new("A copied link", open_pasted));
    rows.buttons([Button::new("A file…", ask_for_file)].into_iter().chain(pasted));
    rows.aside("Your work is kept at each change. Opening another level loses nothing.");
    rows
}

pub fn kept_rows(editor: &Editor, levels: &[(String, Level)]) -> Rows {
    let mut rows = Rows::default();
    rows.aside("A level is listed here from its first change on.");
    for (name, level) in levels.iter().cloned() {
        let is_open = name == editor.keeper.name();
        let words = format!("{}: {} atoms", level.name, level.targets());
        let doomed = name.clone();
        let throw_away =
            Button::new("Bin", move |editor: &mut Editor| editor.turn_to(Page::Doubt(doomed)));
        let open = Link::new(words, TEXT, move |editor: &mut Editor| {
            *editor = Editor::open(editor.shelf.clone(), name, level);
        });
        rows.link(Link { is_chosen: is_open, beside: (!is_open).then_some(throw_away), ..open });
    }
    rows
}

pub fn doubt_rows(name: &str) -> Rows {
    let mut rows = Rows::default();
    let name = name.to_owned();
    rows.button("No, keep it", |editor| editor.turn_to(Page::Kept(kept(&editor.shelf))));
    rows.words("Throwing a level away cannot be undone.");
    rows.button("Throw it away", move |editor| {
        if let Err(cause) = editor.shelf.remove(&name) {
            editor.warn(format!("{}: {cause}", editor.shelf.describe(&name)));
        }
        editor.turn_to(Page::Kept(kept(&editor.shelf)));
    });
    rows
}

fn open_afresh(editor: &mut Editor) {
    let level = Level::read(FIRST_DRAFT).expect("the first draft is sound");
    *editor = Editor::open(editor.shelf.clone(), fresh_name::<Level>(), level);
}

fn ask_for_file(editor: &mut Editor) {
    if IN_A_PAGE {
        return pick_file();
    }
    let help = "Type or paste the path of a level. You can also drop the file on the window.";
    let typing = Typing::new("", LONGEST_PATH, Keypad::None, help);
    editor.ask("Open a file", typing, |editor, typed| open_path(editor, typed_path(typed)));
}

fn open_pasted(editor: &mut Editor) {
    let text =
        pasted_text().filter(|text| text.contains('=')).ok_or("there is no link on it".to_owned());
    if let Err(cause) = text.and_then(|text| open_bytes(editor, text.as_bytes())) {
        editor.warn(format!("The clipboard: {cause}"));
    }
}

/// Opens a level's file, or any text with a link to one.
pub fn open_bytes(editor: &mut Editor, bytes: &[u8]) -> Result<(), String> {
    let text = decode(bytes).text;
    if text.chars().count() > Level::MOST_CHARACTERS {
        return Err(format!("a level may have at most {} characters", Level::MOST_CHARACTERS));
    }
    let level = match (<Level as Work>::read(bytes), packed::find_in(&text, LEVEL_FILE.spec().name))
    {
        (Err(_), Some(linked)) => Level::read(&linked.map_err(|cause| cause.to_string())?),
        (level, _) => level,
    };
    let level = level.map_err(|fault| fault.to_string())?;
    *editor = Editor::open(editor.shelf.clone(), name_for::<Level>(&level.to_string()), level);
    Ok(())
}

pub fn open_path(editor: &mut Editor, path: PathBuf) -> Result<(), String> {
    let bytes = read_file(&path, Level::MOST_BYTES).map_err(|error| error.to_string());
    let is_its_own = bytes.as_ref().is_ok_and(|bytes| <Level as Work>::read(bytes).is_ok());
    let opened = bytes.and_then(|bytes| open_bytes(editor, &bytes));
    opened.map_err(|cause| format!("{}: {cause}", path.display()))?;
    editor.file = is_its_own.then(|| WatchedFile::new(path));
    Ok(())
}

fn download(editor: &mut Editor) {
    match editor.shelf.export(&file_name(&editor.level().name), editor.draft.text()) {
        Ok(place) => editor.tell(format!("Saved as {place}")),
        Err(cause) => editor.warn(format!("Could not save the level: {cause}")),
    }
}

fn ask_for_path(editor: &mut Editor) {
    let usual = std::env::home_dir().unwrap_or_default().join(file_name(&editor.level().name));
    let typing = Typing::new(&usual.display().to_string(), LONGEST_PATH, Keypad::None, "");
    editor.ask("Save as", typing, |editor, typed| {
        let before = editor.file.replace(WatchedFile::new(typed_path(typed)));
        save(editor).inspect_err(|_| editor.file = before)
    });
}

fn save(editor: &mut Editor) -> Result<(), String> {
    let Some(file) = &mut editor.file else { return Ok(()) };
    let told = file.save(editor.draft.work())?;
    editor.keeper.follow_file(&editor.shelf, editor.draft.work());
    editor.tell(told);
    Ok(())
}

fn show_link(editor: &mut Editor) {
    let letters = packed::pack(editor.draft.text());
    let link =
        format!("{}?game=atoms&mode=puzzle#{}={letters}", site_address(), LEVEL_FILE.spec().name);
    editor.ask("Link", link_to_copy(&link), |_, _| Ok(()));
}
