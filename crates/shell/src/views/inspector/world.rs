//! The page of overlays, and of every object and resource.

use std::collections::BTreeSet;

use glass_kit::{
    canvas::grouped,
    debug::Subject,
    deck::Deck,
    palette::{GREEN, TEXT, YELLOW},
};

use super::{
    look::anatomy,
    state::{Button, Detail, Inspector, Link, Question, Rows},
};
use crate::{
    ui::panel::{Keypad, Typing, width_to_read},
    views::parts::names::titled,
};

const MOST_LISTED: usize = 300;

pub fn rows(inspector: &Inspector, deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    let switch = |overlay: &'static str| {
        let is_on = inspector.overlays.contains(&overlay);
        let flip = move |inspector: &mut Inspector| {
            inspector.overlays.retain(|other| *other != overlay);
            inspector.overlays.extend((!is_on).then_some(overlay));
        };
        Button::new(titled(overlay), flip).chosen(is_on)
    };
    let overlays = deck.simulation().overlays();
    let widths = overlays.iter().map(|overlay| width_to_read(overlay));
    rows.grid(widths.fold(0.0, f32::max), overlays.into_iter().map(switch));
    let words = inspector.world_words.clone();
    let listing = deck.simulation().search(&words, MOST_LISTED);
    let label = if words.is_empty() {
        "Find by name or component…".to_owned()
    } else {
        format!("Found: {words}")
    };
    let mut buttons = vec![Button::new(label, move |inspector| {
        inspector.ask(Question::WordsInWorld, Typing::new(&words, 40, Keypad::Letters, ""));
    })];
    if !inspector.world_words.is_empty() {
        buttons.push(Button::new("Show all", |inspector| inspector.world_words.clear()));
    }
    rows.buttons(buttons);

    let changes = anatomy(deck).into_iter().flat_map(|anatomy| anatomy.changes());
    let changed: BTreeSet<_> = changes.map(|change| &change.field.subject).collect();
    if listing.found.is_empty() {
        rows.aside("Nothing has that in its name or its components.");
    }
    let mut has_resources = false;
    for (index, (subject, label)) in listing.found.into_iter().enumerate() {
        let is_resource = matches!(subject, Subject::Resource(_));
        if is_resource && !std::mem::replace(&mut has_resources, true) {
            rows.heading("Resources", None);
        } else if index == 0 {
            rows.heading("Objects", None);
        }
        let is_new = |object| {
            deck.journal().log().birth_of(object).is_some_and(|it| it.place.tick == deck.head())
        };
        let (pen, note) = match subject {
            Subject::Object(object) if anatomy(deck).is_some() && is_new(object) => {
                (GREEN, Some("new"))
            }
            _ if changed.contains(&subject) => (YELLOW, Some("changed")),
            _ => (TEXT, None),
        };
        let is_chosen = inspector.selected.is_some_and(|object| subject == Subject::Object(object));
        let detail = Detail::Thing(subject, label.clone());
        let link = Link::new(label, pen, |inspector| inspector.show(detail));
        rows.link(Link { note: note.map(str::to_owned), is_chosen, ..link });
    }
    if listing.more > 0 {
        rows.aside(format!(
            "And {} more objects. Find one by its number, or press it in the game.",
            grouped(listing.more as u64)
        ));
    }
    rows
}
