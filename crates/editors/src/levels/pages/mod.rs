//! What the panel lists, and what each button does.

mod files;
mod level;
mod part;
mod search;
mod stepper;

pub use files::{open_bytes, open_path};
pub use search::start_search;

use super::editor::{Editor, Page, Rows};

pub fn rows(editor: &Editor) -> Rows {
    match &editor.page {
        Page::Part => part::rows(editor),
        Page::Level => level::rows(editor),
        Page::Search => search::rows(editor),
        Page::File => files::rows(editor),
        Page::Kept(levels) => files::kept_rows(editor, levels),
        Page::Doubt(name) => files::doubt_rows(name),
    }
}
