//! The line above a diagram: the machine's name, and a signal that it ignored.

use bevy_math::vec2;

use crate::{
    canvas::{Canvas, text_width},
    machine::MachineView,
    palette::{CYAN, ORANGE},
};

pub const HEADING_HEIGHT: f32 = 24.0;
const SIZE: f32 = 15.0;
const IGNORED_TICKS: u32 = 150;

pub fn draw_heading(canvas: &mut Canvas, width: f32, view: &MachineView) {
    let y = HEADING_HEIGHT / 2.0 - 2.0;
    let columns = (width / text_width(" ", SIZE)) as usize;
    let title = match &view.object {
        Some(object) => format!("{} · {object}", view.chart.name),
        None if view.counts.is_empty() => view.chart.name.clone(),
        None => format!("{} · select one to follow it", view.chart.name),
    };
    let title = shorten(&title, columns);
    canvas.text(vec2(0.0, y), SIZE, CYAN.glow(0.0), &title).bold();

    const PREFIX: &str = "× ignored: ";
    let spare = columns.saturating_sub(title.chars().count() + PREFIX.len() + 1);
    let ignored = view.ignored.as_ref().filter(|ignored| ignored.age < IGNORED_TICKS);
    if let Some(ignored) = ignored.filter(|_| spare > 0) {
        let pen = ORANGE.glow(0.0).fade((IGNORED_TICKS - ignored.age) as f32 / 40.0);
        let words = format!("{PREFIX}{}", shorten(&ignored.condition, spare));
        canvas.text(vec2(width, y), SIZE, pen, words).right();
    }
}

fn shorten(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.to_owned()
    } else {
        text.chars().take(columns.saturating_sub(1)).chain(['…']).collect()
    }
}
