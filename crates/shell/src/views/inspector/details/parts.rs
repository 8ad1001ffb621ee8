//! Rows that several details have.

use glass_kit::{
    debug::{Breakpoint, FieldChange, Line},
    palette::YELLOW,
};

use crate::views::inspector::{
    look::pen_of,
    state::{Button, Detail, Inspector, Link},
};

/// A line of the log, which leads to why it happened.
pub fn line_link(line: &Line) -> Link {
    let own = line.clone();
    let link = Link::new(line.value(), pen_of(line), move |inspector| inspector.ask_why(&own));
    Link { note: Some(line.place.tick.to_string()), ..link }
}

/// A button that sets a breakpoint, or takes it away.
pub fn stop_button(label: impl ToString, breakpoint: Breakpoint, inspector: &Inspector) -> Button {
    let is_set = inspector.breakpoints.contains(&breakpoint);
    Button::new(label, |inspector| inspector.toggle_breakpoint(breakpoint)).chosen(is_set)
}

/// `3 → 4`.
pub fn before_and_after(change: &FieldChange) -> String {
    let [before, after] =
        [&change.before, &change.after].map(|it| it.as_deref().unwrap_or("nothing"));
    format!("{before} → {after}")
}

/// What a system did to a field, which leads to that field.
pub fn change_link(change: &FieldChange) -> Link {
    let detail = Detail::Field(change.field.clone(), change.owner.clone());
    let owner = if change.field.path.starts_with(&change.owner) {
        String::new()
    } else {
        format!("{} · ", change.owner)
    };
    let text = format!("{owner}{} {}", change.field.path, before_and_after(change));
    Link::new(text, YELLOW, |inspector| inspector.show(detail))
}
