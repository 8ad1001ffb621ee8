//! What opens over a page when something is pointed at.

mod filter;
mod parts;
mod system;
mod thing;
mod why;

use std::sync::Arc;

use bevy::prelude::*;
use glass_host::devices::{Devices, InputEvent};
use glass_kit::{
    Control::{Key, Pad},
    debug::Breakpoint,
    deck::Deck,
    machine::Chart,
    palette::RED,
};
use parts::stop_button;

use super::state::{Button, Detail, Inspector, Link, Question, Rows};
use crate::ui::{Ui, layout::Cut};

/// Its title, and its rows.
pub fn page(detail: &Detail, inspector: &Inspector, deck: &Deck, is_phone: bool) -> (String, Rows) {
    match detail {
        Detail::Why(place, text) => ("Why?".to_owned(), why::rows(*place, text, inspector, deck)),
        Detail::Thing(subject, label) => {
            (label.clone(), thing::rows(subject, label, inspector, deck))
        }
        Detail::Field(field, owner) => {
            (field.path.clone(), thing::field_rows(field, owner, inspector, deck))
        }
        Detail::System(place) => system::page(*place, deck, is_phone),
        Detail::Chart(chart) => (chart.name.clone(), parts_of(chart, inspector)),
        Detail::Breakpoints => ("Stops".to_owned(), breakpoints(inspector)),
        Detail::Filter => ("Filter the log".to_owned(), filter::rows(inspector, deck)),
    }
}

pub fn draw_heading(
    ui: &mut Ui,
    inspector: &mut Inspector,
    deck: &Deck,
    title: &str,
    mut row: Rect,
) {
    let goes_back = ui.button(row.cut_right(64.0), "Back");
    row.cut_right(6.0);
    if let Some(&Detail::System(place)) = inspector.detail() {
        system::draw_steps(ui, inspector, deck, place, &mut row);
    }
    let accent = ui.accent;
    ui.label(row, 17.0, accent.glow(0.0), title).bold();
    if goes_back {
        inspector.go_back();
    }
}

fn parts_of(chart: &Arc<Chart>, inspector: &Inspector) -> Rows {
    let mut rows = Rows::default();
    rows.heading("Stop on entering", None);
    let state =
        |(place, name)| stop_button(name, Breakpoint::Enters(chart.clone(), place), inspector);
    rows.grid(110.0, chart.states.iter().enumerate().map(state));
    rows.heading("Stop on an arrow", None);
    for (place, arrow) in chart.arrows.iter().enumerate() {
        let label = format!("{} → {}", chart.states[arrow.from], chart.states[arrow.to]);
        rows.buttons([stop_button(label, Breakpoint::Takes(chart.clone(), place), inspector)
            .about(&arrow.condition)]);
    }
    rows
}

fn breakpoints(inspector: &Inspector) -> Rows {
    let mut rows = Rows::default();
    rows.aside("While the inspector is open, time stops after each tick in which:");
    for breakpoint in &inspector.breakpoints {
        let removed = breakpoint.clone();
        let link = Link::new(format!("● {breakpoint}"), RED, |inspector| {
            inspector.toggle_breakpoint(removed)
        });
        rows.link(Link { note: Some("remove".to_owned()), ..link });
    }
    rows.buttons([Button::new("Remove all", |inspector| {
        inspector.breakpoints.clear();
        inspector.go_back();
    })]);
    rows
}

pub fn draw_typing(ui: &mut Ui, inspector: &mut Inspector, devices: &Devices, mut area: Rect) {
    let Some((question, mut typing)) = inspector.typing.take() else { return };
    let title = match &question {
        Question::WordsInLog | Question::WordsInWorld => "Find",
        Question::ValueToPass(..) => "Stop when it passes",
    };
    let mut row = area.cut_row(ui.target(32.0));
    let is_escape = |event: &InputEvent| {
        matches!(event, InputEvent::Down(Key(KeyCode::Escape) | Pad(GamepadButton::East)))
    };
    let gives_up = ui.button(row.cut_right(64.0), "Back") || devices.events().iter().any(is_escape);
    let accent = ui.accent;
    ui.label(row, 17.0, accent.glow(0.0), title).bold();

    let is_answered = match (typing.show(ui, area, title, devices), &question) {
        (None, _) => false,
        (Some(words), Question::WordsInLog) => {
            inspector.filter.words = words.trim().to_owned();
            inspector.wants_all = true;
            true
        }
        (Some(words), Question::WordsInWorld) => {
            inspector.world_words = words.trim().to_owned();
            inspector.leaf.number = 0;
            true
        }
        (Some(text), Question::ValueToPass(field, owner)) => {
            let value =
                text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
            let breakpoint =
                value.map(|value| Breakpoint::Passes(field.clone(), owner.clone(), value));
            if let Some(new) = breakpoint.filter(|it| !inspector.breakpoints.contains(it)) {
                inspector.toggle_breakpoint(new);
            }
            typing.complaint = Some("That is not a number.".to_owned());
            value.is_some()
        }
    };
    if is_answered || gives_up {
        inspector.top_leaf().is_new = true;
    } else {
        inspector.typing = Some((question, typing));
    }
}
