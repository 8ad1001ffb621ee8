//! The text field of a window: keys, mouse, clipboard and input methods, and its look.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use arboard::Clipboard;
use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::devices::{Devices, Edit, InputEvent, Reach};
use glass_kit::{
    Control::{Key, Mouse},
    canvas::{Placement, text_width},
    palette::TEXT,
};

use super::{
    editor::Editor,
    look::{MARGIN, text_size},
};
use crate::ui::{layout::Cut, state::Ui};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// One line of text that is being typed.
#[derive(Default)]
pub struct TextField {
    editor: Editor,
    composing: String,
    /// The first column in view.
    scroll: usize,
    is_dragging: bool,
    /// When and where the last click was, and how many there have been in a row.
    clicks: (Duration, usize, u32),
}

/// Under X11, what was copied lasts only as long as its `Clipboard`.
fn with_clipboard<T>(work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
    static CLIPBOARD: Mutex<Option<Clipboard>> = Mutex::new(None);
    let mut clipboard = CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner);
    if clipboard.is_none() {
        *clipboard = Clipboard::new().ok();
    }
    work(clipboard.as_mut()?).ok()
}

/// Puts text on the clipboard, and says whether that could be done.
pub fn copy_text(text: &str) -> bool {
    with_clipboard(|clipboard| clipboard.set_text(text)).is_some()
}

/// The text on the clipboard.
pub fn pasted_text() -> Option<String> {
    with_clipboard(Clipboard::get_text)
}

impl TextField {
    /// It starts with all of `text` selected, so typing replaces it.
    pub fn new(text: &str, most_characters: usize) -> Self {
        Self { editor: Editor::new(text, most_characters), ..default() }
    }

    /// What is in it.
    pub fn text(&self) -> String {
        self.editor.text().to_owned()
    }

    /// Does what a key would.
    pub fn edit(&mut self, edit: &Edit) {
        let editor = &mut self.editor;
        match edit {
            Edit::Type(text) => {
                self.composing.clear();
                editor.insert(text);
            }
            Edit::Compose(text) => self.composing.clone_from(text),
            Edit::Move(reach) => editor.go(*reach),
            Edit::Select(reach) => editor.extend_to(editor.place(*reach)),
            Edit::Erase(reach) => editor.erase(*reach),
            Edit::SelectAll => editor.select(0, editor.place(Reach::End)),
            Edit::Copy | Edit::Cut if editor.selection().is_empty() => {}
            Edit::Copy | Edit::Cut => {
                let selected = &editor.text()[editor.selection()];
                let copied = with_clipboard(|clipboard| clipboard.set_text(selected));
                if *edit == Edit::Cut && copied.is_some() {
                    editor.insert("");
                }
            }
            Edit::Paste => {
                if let Some(text) = with_clipboard(Clipboard::get_text) {
                    editor.insert(&text);
                }
            }
            Edit::Undo => editor.undo(),
            Edit::Redo => editor.redo(),
        }
    }

    /// Answers the pointer and draws the text. Says whether it was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        _label: &str,
        devices: &Devices,
    ) -> bool {
        let is_clicked = self.follow_pointer(area, ui.to_window(), devices);
        self.draw(ui, area);
        is_clicked
    }

    fn follow_pointer(&mut self, area: Rect, to_window: Placement, devices: &Devices) -> bool {
        let mut is_clicked = false;
        for event in devices.events() {
            let pressed_at = match *event {
                InputEvent::Down(Mouse(MouseButton::Left)) => devices.cursor(),
                InputEvent::Touch(_, TouchPhase::Started, at) => Some(at),
                InputEvent::Cursor(at) | InputEvent::Touch(_, TouchPhase::Moved, at) => {
                    if self.is_dragging {
                        self.editor.extend_to(self.place_under(to_window.invert(at), area));
                    }
                    None
                }
                InputEvent::Up(Mouse(_)) | InputEvent::Touch(..) => {
                    self.is_dragging = false;
                    None
                }
                _ => None,
            };
            if let Some(at) =
                pressed_at.map(|at| to_window.invert(at)).filter(|at| area.contains(*at))
            {
                self.click(self.place_under(at, area), devices);
                is_clicked = true;
            }
        }
        is_clicked
    }

    fn place_under(&self, at: Vec2, area: Rect) -> usize {
        let columns = (at.x - area.min.x - MARGIN) / text_width("0", text_size(area));
        self.editor.place_at_column(self.scroll as f32 + columns)
    }

    fn click(&mut self, place: usize, devices: &Devices) {
        let now = devices.last_event();
        let (last_time, last_place, earlier) = self.clicks;
        let count =
            if place == last_place && now < last_time + DOUBLE_CLICK { earlier + 1 } else { 1 };
        self.clicks = (now, place, count);
        self.is_dragging = count == 1;
        let shifts = [Key(KeyCode::ShiftLeft), Key(KeyCode::ShiftRight)];
        match count {
            1 if devices.held().iter().any(|key| shifts.contains(key)) => {
                self.editor.extend_to(place)
            }
            1 => self.editor.select(place, place),
            2 => self.editor.select_word(),
            _ => self.edit(&Edit::SelectAll),
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect) {
        let size = text_size(area);
        let pitch = text_width("0", size);
        let inside = area.inset(vec2(MARGIN, 0.0));
        let columns = (inside.width() / pitch) as usize;

        // What is being composed stands in place of the selection.
        let mut text = self.editor.text().to_owned();
        let mut marked = self.editor.selection();
        let mut caret = self.editor.caret();
        if !self.composing.is_empty() {
            text.replace_range(marked.clone(), &self.composing);
            marked.end = marked.start + self.composing.len();
            caret = marked.end;
        }
        let column = |place: usize| text[..place].chars().count();
        let furthest = column(text.len()).saturating_sub(columns);
        self.scroll =
            self.scroll.min(furthest).clamp(column(caret).saturating_sub(columns), column(caret));
        let point = |place: usize| {
            let in_view = column(place).saturating_sub(self.scroll).min(columns);
            inside.left() + Vec2::X * pitch * in_view as f32
        };

        let accent = ui.accent;
        let half_height = Vec2::Y * 0.62 * size;
        if !self.composing.is_empty() {
            ui.line(point(marked.start) + half_height, point(marked.end) + half_height, accent);
        } else if !marked.is_empty() {
            let selection = Rect::from_corners(
                point(marked.start) - half_height,
                point(marked.end) + half_height,
            );
            ui.panel(selection, 3.0, accent.glow(0.0).fade(0.3));
        }
        ui.text(
            inside.left(),
            size,
            TEXT,
            String::from_iter(text.chars().skip(self.scroll).take(columns)),
        );
        ui.line(point(caret) - half_height, point(caret) + half_height, accent);
        ui.caret = Some(point(caret) + half_height);
    }
}

/// Input methods are on only while there is a field, where they cannot swallow a game's keys.
pub fn tell_the_system(ui: Res<Ui>, mut window: Single<&mut Window>) {
    let position = ui.caret.map_or(window.ime_position, |at| ui.to_window().apply(at));
    if window.ime_enabled != ui.caret.is_some() || window.ime_position != position {
        window.ime_enabled = ui.caret.is_some();
        window.ime_position = position;
    }
}
