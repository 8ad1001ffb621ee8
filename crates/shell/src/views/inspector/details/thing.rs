//! An object or a resource with all its fields, and one field by itself.

use glass_kit::{
    ObjectId,
    debug::{Breakpoint, Field, Filter, Place, Subject},
    deck::Deck,
    palette::{DIM, TEXT, YELLOW},
};

use super::parts::{before_and_after, line_link, stop_button};
use crate::{
    ui::panel::{Keypad, Typing},
    views::inspector::{
        look::anatomy,
        state::{Button, Detail, Inspector, Link, Page, Question, Rows},
    },
};

const LATEST_LINES: usize = 3;

pub fn rows(subject: &Subject, label: &str, inspector: &Inspector, deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    let fields = deck.simulation().fields(subject);
    if fields.is_none() {
        rows.aside(format!("It is not there in tick {}.", deck.head()));
    }
    let changes = anatomy(deck).into_iter().flat_map(|anatomy| anatomy.changes());
    let changes: Vec<_> = changes.filter(|change| change.field.subject == *subject).collect();
    for value in fields.into_iter().flatten() {
        if value.text.is_empty() {
            rows.link(Link::new(value.path, DIM, |_| {}));
            continue;
        }
        let has_changed = changes.iter().any(|change| change.field.path == value.path);
        let text = format!("{} = {}", value.path, value.text);
        let detail =
            Detail::Field(Field { subject: subject.clone(), path: value.path }, label.to_owned());
        let link = Link::new(text, if has_changed { YELLOW } else { TEXT }, |inspector| {
            inspector.show(detail)
        });
        rows.link(Link { note: has_changed.then(|| "changed".to_owned()), ..link });
    }
    if let Subject::Object(object) = subject {
        add_story(&mut rows, *object, label, inspector, deck);
    }
    rows
}

/// What the log says of an object, and ways to stop at it.
fn add_story(rows: &mut Rows, object: ObjectId, label: &str, inspector: &Inspector, deck: &Deck) {
    let log = deck.journal().log();
    let past = log.back_from(Place::end_of(deck.head()));
    let mut lines: Vec<_> =
        past.filter(|line| line.objects.contains(&object)).take(LATEST_LINES).collect();
    lines.extend(log.birth_of(object).filter(|birth| !lines.contains(birth)));
    if !lines.is_empty() {
        rows.heading("Press a line to see why", None);
    }
    for line in lines {
        rows.link(line_link(line));
    }
    let name = label.rsplit_once(' ').map_or(label, |(name, _)| name);
    let its_log = Button::new("Its whole log", move |inspector| {
        inspector.filter = Filter { object: Some(object), ..Default::default() };
        inspector.log_end = None;
        inspector.wants_all = true;
        inspector.turn_to(Page::Log);
    });
    rows.buttons([its_log]);
    rows.heading("Stop when", None);
    rows.grid(
        180.0,
        [
            stop_button(
                "it comes or goes",
                Breakpoint::ComesOrGoes(object, label.to_owned()),
                inspector,
            ),
            stop_button(format!("any {name} spawns"), Breakpoint::Spawned(name.into()), inspector),
            stop_button(format!("any {name} goes"), Breakpoint::Despawned(name.into()), inspector),
        ],
    );
}

pub fn field_rows(field: &Field, owner: &str, inspector: &Inspector, deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    let value = deck.simulation().field(field);
    if let Subject::Object(_) = field.subject {
        rows.aside(format!("of {owner}"));
    }
    let is_plotted = inspector.plotted.as_ref().is_some_and(|(plotted, _)| plotted == field);
    let named = (field.clone(), owner.to_owned());
    // Resources are named by their fields' paths, so the log's own breakpoint on the score is this one.
    let label = if matches!(field.subject, Subject::Object(_)) { owner } else { "" };
    rows.buttons([stop_button(
        "Stop when it changes",
        Breakpoint::Changes(field.clone(), label.to_owned()),
        inspector,
    )]);
    if is_plotted || value.as_ref().is_some_and(|value| value.number().is_some()) {
        let (asked, asked_owner) = named.clone();
        let start = value.as_ref().map_or(String::new(), |value| value.text.clone());
        let passes = Button::new("Stop when it passes…", move |inspector| {
            inspector.ask(
                Question::ValueToPass(asked, asked_owner),
                Typing::new(&start, 24, Keypad::Digits, ""),
            );
        });
        let plot = Button::new("Plot", move |inspector| {
            inspector.plotted = (!is_plotted).then_some(named)
        });
        rows.buttons([passes, plot.chosen(is_plotted)]);
    }
    match value {
        Some(value) => rows.words(format!("It is {}", value.text)),
        None => rows.aside(format!("It is not there in tick {}.", deck.head())),
    }

    let Some(anatomy) = anatomy(deck) else { return rows };
    rows.heading(format!("Changed in tick {} by", anatomy.tick), None);
    let systems = deck.simulation().systems();
    let count = rows.0.len();
    for step in &anatomy.steps {
        for change in step.changes.iter().filter(|change| change.field == *field) {
            match step.system {
                Some(system) => {
                    let text = format!("{} · {}", systems[system], before_and_after(change));
                    rows.link(Link::new(text, YELLOW, move |inspector| {
                        inspector.show(Detail::System(system))
                    }));
                }
                None => rows.aside(format!("the kit · {}", before_and_after(change))),
            }
        }
    }
    if rows.0.len() == count {
        rows.aside("Nothing.");
    }
    rows
}
