//! Which lines the log shows.

use glass_kit::{
    debug::{Filter, LineKind},
    deck::Deck,
};

use crate::{
    ui::panel::{Keypad, Typing},
    views::inspector::state::{Button, Inspector, Question, Rows},
};

const KINDS: [(LineKind, &str); 6] = [
    (LineKind::Message, "Messages"),
    (LineKind::Change, "States"),
    (LineKind::Input, "Keys"),
    (LineKind::Spawn, "Spawns"),
    (LineKind::Despawn, "Removals"),
    (LineKind::Score, "Score"),
];

pub fn rows(inspector: &Inspector, deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    let filter = &inspector.filter;
    let switch = |(kind, label): (LineKind, &str)| {
        let is_shown = !filter.hidden.contains(&kind);
        let flip = move |inspector: &mut Inspector| {
            inspector.filter.hidden.retain(|hidden| *hidden != kind);
            inspector.filter.hidden.extend(is_shown.then_some(kind));
        };
        Button::new(label, flip).chosen(is_shown)
    };
    rows.grid(110.0, KINDS.map(switch));

    let words = filter.words.clone();
    let label =
        if words.is_empty() { "With words…".to_owned() } else { format!("With \"{words}\"") };
    let mut buttons = vec![Button::new(label, move |inspector| {
        inspector.ask(Question::WordsInLog, Typing::new(&words, 40, Keypad::Letters, ""));
    })];
    if let Some(object) = filter.object.or(inspector.selected) {
        let simulation = deck.simulation();
        let label =
            simulation.entity(object).map_or(object.to_string(), |entity| simulation.label(entity));
        let is_on = filter.object.is_some();
        let only = Button::new(format!("Only {label}"), move |inspector| {
            inspector.filter.object = (!is_on).then_some(object);
        });
        buttons.push(only.chosen(is_on));
    }
    rows.buttons(buttons);
    rows.button("Show everything", |inspector| inspector.filter = Filter::default());
    rows
}
