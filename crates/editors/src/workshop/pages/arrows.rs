//! The page of an arrow, and the making of one.

use glass_chart::{Arrow, State};
use glass_scenes::scene::Part;

use super::phrases::{self, Spot};
use crate::workshop::editor::{Button, Editor, Rows, Selection};

pub fn rows(editor: &Editor, state: &State, place: usize) -> Rows {
    let mut rows = Rows::default();
    phrases::list(&mut rows, editor, state, Part::Signals(place), "When");
    if state.arrows[place].signals.is_empty() {
        rows.aside("At once, with no signal.");
    }
    phrases::list(&mut rows, editor, state, Part::Guards(place), "Only if");
    phrases::list(&mut rows, editor, state, Part::Actions(place), "Then");
    if !editor.can_edit_chart() {
        return rows;
    }
    rows.heading("Leads to", None);
    let targets = &state.arrows[place].targets;
    rows.button(
        if targets.is_empty() { "no other state".to_owned() } else { targets.join(", ") },
        move |editor| {
            choose_state(editor, "Leads to", move |editor, target| {
                editor
                    .edit_state(|state| state.arrows[place].targets = target.into_iter().collect());
                editor.close_pages();
            });
        },
    );
    if place > 0 {
        let earlier = Selection::Arrow(state.name.clone(), place - 1);
        rows.aside(format!(
            "It is number {} of this state's arrows, and the first that fits is taken.",
            place + 1
        ));
        rows.button("Try it sooner", move |editor| {
            if editor.edit_state(|state| state.arrows.swap(place, place - 1)) {
                editor.select(earlier);
            }
        });
    }
    rows
}

fn choose_state(
    editor: &mut Editor,
    title: &str,
    chosen: impl Fn(&mut Editor, Option<String>) + Clone + Send + Sync + 'static,
) {
    editor.open(title, move |editor| {
        let button = |label: &str, target: Option<String>| {
            let chosen = chosen.clone();
            Button::new(label, move |editor| chosen(editor, target))
        };
        let mut rows = Rows::default();
        rows.grid(
            120.0,
            editor.kind().chart.states.iter().map(|it| button(&it.name, Some(it.name.clone()))),
        );
        rows.buttons([button("No other state", None).about("it only does its actions")]);
        rows
    });
}

/// Begins an arrow out of the selected state.
pub fn choose_target(editor: &mut Editor) {
    let Some(name) = editor.state().map(|state| state.name.clone()) else {
        return editor.tell("First select the state that the arrow leaves.");
    };
    editor.select(Selection::State(name.clone()));
    choose_state(editor, &format!("{name} → …"), start_arrow);
}

/// Asks for the signal of an arrow from the selected state. It is made once it has one.
pub fn start_arrow(editor: &mut Editor, target: Option<String>) {
    let title = target.as_ref().map_or("When?".to_owned(), |target| format!("To {target}, when?"));
    let arrow = Arrow { targets: target.into_iter().collect(), ..Arrow::at_once() };
    phrases::choose_verb(editor, &title, Spot::OnNew(arrow));
}
