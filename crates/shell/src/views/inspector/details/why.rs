//! The chain that led to a line of the log.

use glass_kit::{
    debug::{Breakpoint, Line, LineKind, Place, Relation, Subject},
    deck::Deck,
};

use super::parts::stop_button;
use crate::views::inspector::{
    look::{pen_of, working},
    state::{Button, Detail, Inspector, Link, Rows},
};

pub fn rows(place: Place, text: &str, inspector: &Inspector, deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    let log = deck.journal().log();
    let mut from_there = log.of_tick(place.tick).iter().skip(place.index);
    let Some(line) = from_there.find(|line| line.text == text) else {
        rows.aside("That line is no longer in the log.");
        return rows;
    };
    let systems = deck.simulation().systems();
    let system_of = |line: &Line| line.system.and_then(|system| systems.get(system));
    let by = system_of(line).map_or(String::new(), |system| format!(" · by {system}"));
    rows.link(visit_link(line, format!("tick {}{by}", place.tick), inspector));

    let chain = log.chain(line.place);
    let mut effect = line;
    for link in &chain {
        let system = system_of(effect).map_or("it", String::as_str);
        let sender = system_of(link.line).map_or("the kit", String::as_str);
        let how = match link.relation {
            Relation::Read => format!("{system} read from {sender}"),
            Relation::Saw => format!("{system} saw this"),
            Relation::Entered => format!("{system} ran on this"),
            Relation::Removed => "in the same step".to_owned(),
            _ => format!("where the {} came from", link.line.topic),
        };
        let mark = if link.is_followed { "↓" } else { "+" };
        let row =
            visit_link(link.line, format!("{mark} {} · {how}", link.line.place.tick), inspector);
        if link.is_followed {
            effect = link.line;
            rows.link(row);
        } else {
            let own = link.line.clone();
            let why = Button::new("Why?", move |inspector| inspector.ask_why(&own));
            let beside = (link.line.kind != LineKind::Input).then_some(why);
            rows.link(Link { indent: 20.0, pen: row.pen.fade(0.75), beside, ..row });
        }
    }
    add_ending(
        &mut rows,
        effect,
        system_of(effect),
        chain.last().is_some_and(|last| !last.is_followed),
        deck,
    );

    let mut buttons = Vec::new();
    if let Some(breakpoint) = Breakpoint::like(line) {
        buttons.push(stop_button(format!("Stop at each {}", line.topic), breakpoint, inspector));
    }
    if let Some((system, name)) = line.system.zip(system_of(line)) {
        buttons.push(Button::new(name, move |inspector| inspector.show(Detail::System(system))));
    }
    for object in &line.objects {
        let name = log.birth_of(*object).map(|birth| birth.topic.to_string());
        let name =
            name.or_else(|| deck.simulation().entity(*object).map(|it| deck.simulation().name(it)));
        let label = format!("{} {object}", name.as_deref().unwrap_or("Object"));
        let detail = Detail::Thing(Subject::Object(*object), label.clone());
        buttons.push(Button::new(label, |inspector| inspector.show(detail)));
    }
    rows.grid(170.0, buttons);
    rows
}

/// It goes to the line's tick, and the chain stays on show.
fn visit_link(line: &Line, lead: String, inspector: &Inspector) -> Link {
    let own = line.clone();
    let is_chosen = inspector.visit.as_ref().is_some_and(|visit| visit.place == line.place);
    let link = Link::new(line.value(), pen_of(line), move |inspector| inspector.go_to(&own));
    Link { lead: Some(lead), is_chosen, ..link }
}

/// Says why the chain goes no further than `last`.
fn add_ending(rows: &mut Rows, last: &Line, system: Option<&String>, forks: bool, deck: &Deck) {
    let is_whole = deck.findings().logged_until() >= last.place.tick;
    if last.kind == LineKind::Input {
        rows.aside("That was the player.");
    } else if let Some(working) = working(deck).filter(|_| !is_whole) {
        rows.aside(working);
    } else if !is_whole {
        rows.button("Work out the earlier log", |inspector| inspector.wants_all = true);
    } else if forks {
        rows.aside("Nothing recorded tells whether those counted, or which.");
    } else if !deck.journal().log().chain(last.place).is_empty() {
        let own = last.clone();
        rows.button("Go further back", move |inspector| inspector.ask_why(&own));
    } else if let Some(system) = system {
        rows.aside(format!(
            "{system} had no message and no key: it went by the state of the world."
        ));
    } else {
        rows.aside("No system did that: it was a timer, or a chart's own work.");
    }
}
