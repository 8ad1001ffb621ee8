//! One system: what it can touch, and what it did in the tick on show.

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::deck::{Deck, Motion};

use super::parts::{change_link, line_link};
use crate::{
    ui::{Ui, layout::Cut},
    views::inspector::{
        look::{anatomy, working},
        source,
        state::{Detail, Inspector, Rows},
        systems::in_microseconds,
    },
};

const MOST_CHANGES: usize = 200;

pub fn page(place: usize, deck: &Deck, has_source: bool) -> (String, Rows) {
    let mut rows = Rows::default();
    let Some(system) = deck.simulation().system(place) else { return (String::new(), rows) };
    let mut facts = Vec::new();
    for (lead, names) in
        [("Runs if", &system.conditions), ("Reads", &system.reads), ("Writes", &system.writes)]
    {
        if !names.is_empty() {
            facts.push(format!("{lead} {}.", names.join(", ")));
        }
    }
    facts.extend(
        deck.journal()
            .time_of(place)
            .map(|time| format!("Takes {} a tick.", in_microseconds(time))),
    );
    for fact in facts {
        rows.words(fact);
    }
    rows.heading(format!("In tick {}", deck.head()), None);
    add_deeds(&mut rows, place, deck);
    if has_source {
        source::add_rows(&mut rows, system.source.as_ref());
    }
    (format!("{} {}", place + 1, system.name), rows)
}

fn add_deeds(rows: &mut Rows, place: usize, deck: &Deck) {
    let Some(anatomy) = anatomy(deck) else {
        return match working(deck) {
            _ if deck.motion() != Motion::Held => {
                rows.button("Hold time, to see what it changes", |inspector| {
                    inspector.orders.push(Order::Hold)
                });
            }
            Some(working) => rows.aside(working),
            None => rows.aside("No system has run yet."),
        };
    };
    let runs: Vec<_> = anatomy.steps.iter().filter(|step| step.system == Some(place)).collect();
    let lines = deck.journal().log().of_tick(anatomy.tick);
    let count = rows.0.len();
    for line in runs.iter().flat_map(|step| lines.get(step.lines.clone()).unwrap_or_default()) {
        rows.link(line_link(line));
    }
    let changes = || runs.iter().flat_map(|step| &step.changes);
    for change in changes().take(MOST_CHANGES) {
        rows.link(change_link(change));
    }
    if changes().count() > MOST_CHANGES {
        rows.aside(format!("And {} more.", changes().count() - MOST_CHANGES));
    }
    if rows.0.len() == count {
        rows.aside(if runs.is_empty() {
            "It was skipped."
        } else {
            "It ran, and changed nothing that is shown."
        });
    }
}

/// Cuts two buttons from `row`, which go to the system that ran before and the one that ran after.
pub fn draw_steps(
    ui: &mut Ui,
    inspector: &mut Inspector,
    deck: &Deck,
    place: usize,
    row: &mut Rect,
) {
    let mut ran: Vec<_> = match anatomy(deck) {
        Some(anatomy) => anatomy.steps.iter().filter_map(|step| step.system).collect(),
        None => (0..deck.simulation().systems().len()).collect(),
    };
    ran.sort_unstable();
    let before = ran.iter().rfind(|other| **other < place).or(ran.last());
    let after = ran.iter().find(|other| **other > place).or(ran.first());
    for (label, sign, other) in [("Next system", "▶", after), ("System before", "◀", before)] {
        let is_pressed = ui.keyed_button(row.cut_right(ui.target(36.0)), label, sign);
        ui.call_it(label);
        row.cut_right(6.0);
        if let Some((other, top)) = other.filter(|_| is_pressed).zip(inspector.details.last_mut()) {
            *top = (Detail::System(*other), default());
            inspector.source_leaf = 0;
        }
    }
}
