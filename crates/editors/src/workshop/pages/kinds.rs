//! The pages of a kind of actor, and of a place where one starts.

use bevy::prelude::*;
use glass_scenes::{
    scene::{Kind, Place},
    words::{Colour, MOST_NAME_LETTERS, Number, Shape, plain_name},
};
use glass_shell::editing::panel::{Keypad, Typing};

use super::{
    notes::HELP,
    numbers::{pixels, stepper},
    scene::open_scene_page,
};
use crate::workshop::editor::{Button, Editor, Rows, Selection};

pub fn rows(editor: &Editor) -> Rows {
    let kind = editor.kind();
    let mut rows = Rows::default();
    if editor.can_edit_all() {
        rows.heading(
            "Actors",
            Some(Button::new("Add: Actors", |editor: &mut Editor| {
                place_actor(editor, editor.view_middle)
            })),
        );
        let toggle = Button::new("Place by pointing", |editor: &mut Editor| {
            editor.is_placing = !editor.is_placing
        });
        rows.buttons([toggle.chosen(editor.is_placing)]);
        let place = |(place, data): (usize, &Place)| {
            Button::new(format!("{}, {}", data.at.x, data.at.y), move |editor: &mut Editor| {
                editor.select(Selection::Place(place))
            })
        };
        rows.grid(80.0, kind.places.iter().enumerate().map(place));
        rows.heading("The kind", None);
        let buttons = [
            Button::new("Look…", open_look),
            Button::new("Rename", rename),
            Button::new("New kind", add_kind),
            Button::new("Delete kind", delete_kind),
        ];
        rows.grid(120.0, buttons);
        rows.button("Field and counters…", open_scene_page);
    } else if editor.is_watching {
        rows.aside("This is a replay. Take it over to change anything.");
    } else if editor.can_edit_chart() {
        rows.aside("Select a state or an arrow in the chart, and it can be changed here.");
        rows.aside(HELP);
    } else {
        rows.aside("This lesson leaves this chart as it is, but you can look inside.");
    }
    rows.heading("States", None);
    if kind.chart.states.is_empty() {
        rows.aside("With none, its actors are scenery.");
    }
    let state = |state: &glass_chart::State| {
        let selection = Selection::State(state.name.clone());
        Button::new(&state.name, |editor: &mut Editor| editor.select(selection))
    };
    rows.grid(120.0, kind.chart.states.iter().map(state));
    rows
}

fn edit_kind(editor: &mut Editor, change: impl FnOnce(&mut Kind)) {
    let kind = editor.kind;
    editor.edit(|scene| change(&mut scene.kinds[kind]));
}

/// To whole pixels within the field.
pub fn rounded(editor: &Editor, at: Vec2) -> Vec2 {
    at.round().clamp(Vec2::ZERO, editor.scene().field)
}

pub fn place_actor(editor: &mut Editor, at: Vec2) {
    let place = Place::at(rounded(editor, at));
    edit_kind(editor, |kind| kind.places.push(place));
    if !editor.is_placing {
        editor.select(Selection::Place(editor.kind().places.len().saturating_sub(1)));
    }
}

fn open_look(editor: &mut Editor) {
    editor.open("Look", |editor| {
        let kind = editor.kind();
        let mut rows = Rows::default();
        let shape = |&shape: &Shape| {
            Button::new(shape.word(), move |editor| edit_kind(editor, |kind| kind.shape = shape))
                .chosen(kind.shape == shape)
        };
        rows.grid(84.0, Shape::ALL.iter().map(shape));
        rows.heading("Colour", None);
        let colour = |&colour: &Colour| {
            Button::new(colour.word(), move |editor| edit_kind(editor, |kind| kind.colour = colour))
                .chosen(kind.colour == colour)
        };
        rows.grid(84.0, Colour::ALL.iter().map(colour));
        rows.heading("Body", None);
        for (axis, name) in ["width", "height"].into_iter().enumerate() {
            let set =
                move |editor: &mut Editor, value| edit_kind(editor, |kind| kind.size[axis] = value);
            rows.0.push(stepper(pixels(name, 1.0, 4.0), kind.size[axis], set));
        }
        let is_followed = editor.scene().camera.as_deref() == Some(kind.name());
        let followed = (!is_followed).then(|| kind.name().to_owned());
        let solid =
            Button::new("Solid", |editor| edit_kind(editor, |kind| kind.is_solid = !kind.is_solid));
        let camera = Button::new("Camera follows", |editor: &mut Editor| {
            _ = editor.edit(|scene| scene.camera = followed)
        });
        rows.buttons([solid.chosen(kind.is_solid), camera.chosen(is_followed)]);
        rows
    });
}

fn rename(editor: &mut Editor) {
    let typing = Typing::new(editor.kind().name(), MOST_NAME_LETTERS, Keypad::Letters, "One word.");
    editor.ask("Rename", typing, |editor, typed| {
        let name = plain_name("kind", typed)?;
        let kind = editor.kind;
        editor.try_edit(|scene| scene.rename_kind(kind, &name))
    });
}

fn add_kind(editor: &mut Editor) {
    let count = editor.scene().kinds.len();
    let mut names = (count + 1..).map(|number| format!("kind{number}"));
    let name = names.find(|name| editor.scene().find_kind(name).is_none()).unwrap_or_default();
    let kind = Kind {
        colour: Colour::ALL[(3 * count) % Colour::ALL.len()],
        places: vec![Place::at(rounded(editor, editor.view_middle - 40.0))],
        ..Kind::new(&name)
    };
    if editor.edit(|scene| scene.kinds.push(kind)) {
        editor.turn_to(count);
    }
}

fn delete_kind(editor: &mut Editor) {
    let kind = editor.kind;
    editor.edit(|scene| scene.delete_kind(kind));
}

pub fn place_rows(editor: &Editor, place: usize) -> Rows {
    let data = editor.kind().places[place];
    let usual_size = editor.kind().size;
    let mut rows = Rows::default();
    let mut pair = |numbers: [Number; 2], value: Vec2, set: fn(&mut Place, Vec2, Vec2)| {
        for (axis, number) in numbers.into_iter().enumerate() {
            rows.0.push(stepper(number, value[axis], move |editor, new| {
                let mut value = value;
                value[axis] = new;
                edit_kind(editor, |kind| set(&mut kind.places[place], value, usual_size));
            }));
        }
    };
    pair(["x", "y"].map(|name| pixels(name, 0.0, 10.0)), data.at, |place, at, _| place.at = at);
    pair(
        ["width", "height"].map(|name| pixels(name, 1.0, 10.0)),
        data.size.unwrap_or(usual_size),
        |place, size, usual| {
            place.size = Some(size).filter(|size| *size != usual);
        },
    );
    pair(
        ["columns", "rows"].map(|name| pixels(name, 1.0, 1.0)),
        data.grid.as_vec2(),
        |place, grid, usual| {
            place.grid = grid.as_uvec2();
            let apart = (1.5 * place.size.unwrap_or(usual)).round();
            place.step = Vec2::select(place.step.cmpeq(Vec2::ZERO), apart, place.step);
        },
    );
    if data.count() > 1 {
        pair(["across", "down"].map(|name| pixels(name, 1.0, 4.0)), data.step, |place, step, _| {
            place.step = step
        });
    }
    rows
}
