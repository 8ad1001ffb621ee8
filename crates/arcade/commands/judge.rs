//! `judge`: marks the scenes that a class has handed in, a row for each.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use glass_scenes::{
    lesson::{Lesson, Mark, mark},
    scene::MOST_BYTES,
};
use glass_shell::editing::read_file;
use serde_json::{Value, json};

use super::cli::Table;
use crate::launch::Failure;

/// A school's learning platform makes a folder for each pupil, and little more.
const MOST_LEVELS: usize = 8;
/// What file managers leave in a folder.
const LITTER: [&str; 3] = ["Thumbs.db", "desktop.ini", "__MACOSX"];
/// A spreadsheet takes a cell that begins so for a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn print(
    out: &mut impl Write,
    paths: &[PathBuf],
    lessons: &[PathBuf],
    table: Table,
) -> Result<(), Failure> {
    let own: Vec<_> = lessons.iter().map(|file| load_lesson(file)).collect::<Result<_, _>>()?;
    let mut files = Vec::new();
    for path in paths {
        if !is_link(path) {
            fs::metadata(path)
                .map_err(|error| Failure::Other(format!("{}: {error}", path.display())))?;
        }
        gather(path, 0, &mut files);
    }
    let lessons: Vec<_> = lessons.iter().flat_map(fs::canonicalize).collect();
    files.retain(|file| !fs::canonicalize(file).is_ok_and(|file| lessons.contains(&file)));
    if files.is_empty() {
        return Err(Failure::Other("there is no file there to mark".to_owned()));
    }

    if table == Table::Csv {
        write_csv(out, ["file", "name", "lesson", "passed", "reason"])?;
    }
    for file in files {
        let Mark { name, lesson, verdict } = mark_file(&file, &own);
        let file = file.display().to_string();
        let passed = verdict.is_ok();
        let reason = verdict.err().unwrap_or_default();
        match table {
            Table::Csv => write_csv(out, [&file, &name, &lesson, &passed.to_string(), &reason])?,
            Table::Json => {
                let named = Some(&lesson).filter(|lesson| !lesson.is_empty());
                let lesson = lesson.parse::<u32>().map_or(json!(named), Value::from);
                writeln!(
                    out,
                    "{}",
                    json!({ "file": file, "name": name, "lesson": lesson, "passed": passed, "reason": reason })
                )?;
            }
        }
    }
    Ok(())
}

fn load_lesson(file: &Path) -> Result<Lesson, Failure> {
    let bytes = read_file(file, MOST_BYTES).map_err(|error| error.to_string());
    let lesson = bytes.and_then(|bytes| Lesson::read(bytes).map_err(|fault| fault.to_string()));
    lesson.map_err(|cause| Failure::Other(format!("{}: {cause}", file.display())))
}

fn is_link(path: &Path) -> bool {
    path.to_string_lossy().contains("scene_file=") && !path.exists()
}

/// A folder that cannot be read is a row of its own, like a file that cannot.
fn gather(path: &Path, level: usize, files: &mut Vec<PathBuf>) {
    // A link to a folder could lead round in a circle.
    let is_followed = level == 0 || (level < MOST_LEVELS && !path.is_symlink());
    let Some(entries) = is_followed.then(|| fs::read_dir(path).ok()).flatten() else {
        return files.push(path.to_owned());
    };
    let mut entries: Vec<_> = entries.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !LITTER.contains(&name.as_str()) {
            gather(&entry.path(), level + 1, files);
        }
    }
}

fn mark_file(file: &Path, own: &[Lesson]) -> Mark {
    if is_link(file) {
        return mark(file.to_string_lossy().as_bytes(), own);
    }
    let mut mark = match file.is_file().then(|| read_file(file, MOST_BYTES)) {
        Some(Ok(bytes)) => mark(&bytes, own),
        Some(Err(error)) => Mark::unreadable(error),
        None => Mark::unreadable("it is not an ordinary file"),
    };
    if mark.name.is_empty() {
        mark.name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    mark
}

fn write_csv(out: &mut impl Write, cells: [&str; 5]) -> io::Result<()> {
    // In quotes, a semicolon does not split a cell where that is the usual separator.
    let as_text = |cell: &str| {
        let cell = cell.replace(char::is_control, " ").replace('"', "\"\"");
        let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
        format!("\"{guard}{cell}\"")
    };
    writeln!(out, "{}", cells.map(as_text).join(","))
}
