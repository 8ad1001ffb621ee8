//! The page of whatever is selected.

use bevy::prelude::*;
use glass_atoms::levels::{
    FIELD, Group, KINDS, Level, MOST_ATOMS, MOST_SPEED, Motion, Shape, Spin,
};
use glass_kit::palette::ORANGE;
use glass_scenes::words::Number;
use glass_shell::editing::panel::Row;

use super::stepper::{stepper, whole};
use crate::levels::{
    editor::{Button, Editor, Rows},
    parts::Part,
};

const fn speed(name: &'static str, min: f32) -> Number {
    Number { name, usual: 0.0, min, max: MOST_SPEED, step: 0.1, is_whole: false }
}

pub fn rows(editor: &Editor) -> Rows {
    let mut rows = Rows::default();
    for warning in editor.draft.warnings() {
        rows.coloured(ORANGE, warning);
    }
    let add = Button::new("Add", add_where_there_is_room);
    let next = Button::new("Pick next", pick_next);
    let Some(part) = editor.selection else {
        rows.buttons([add, next]);
        rows.words("Press the field to put what you have chosen there, or drag for a row, a wall or a pad.");
        rows.words("Press a thing to change it, and drag it to move it.");
        rows.aside("A wall turns atoms back. If there are pads, a click must be in one. A ward must survive.");
        return rows;
    };
    rows.buttons([add, next, Button::new("Delete", Editor::delete_selection)]);
    let level = editor.level();
    if let Part::Group(index) = part {
        group_rows(&mut rows, index, level.groups[index]);
    } else {
        size_rows(&mut rows, part, part.bounds(level));
    }
    let at = part.place(level);
    for (name, axis) in [("x", Vec2::X), ("y", Vec2::Y)] {
        let now = at.dot(axis);
        let set = move |level: &mut Level, to: f32| part.shift(level, axis * (to - now));
        rows.0.push(stepper(whole(name, 0.0, FIELD.max.dot(axis), 10.0), now, set));
    }
    rows
}

/// For keys and gamepads, which cannot point: the first free place outwards from the middle.
fn add_where_there_is_room(editor: &mut Editor) {
    let tool = editor.tool;
    let mut places: Vec<_> = (1..12).flat_map(|x| (1..8).map(move |y| ivec2(x, y) * 60)).collect();
    places.sort_by_key(|at| at.distance_squared(FIELD.center().as_ivec2()));
    let is_free = |at: &Vec2| {
        Part::at(editor.level(), *at, 20.0, tool).is_none()
            && editor.changed(|it| _ = tool.place(it, *at)).is_ok()
    };
    let at = places.into_iter().map(IVec2::as_vec2).find(is_free).unwrap_or(FIELD.center());
    editor.add(|level| tool.place(level, at));
}

fn pick_next(editor: &mut Editor) {
    let parts = Part::all(editor.level());
    let present = parts.iter().position(|part| Some(*part) == editor.selection);
    editor.select(Some(parts[present.map_or(0, |index| (index + 1) % parts.len())]));
}

fn size_rows(rows: &mut Rows, part: Part, area: Rect) {
    for (name, axis) in [("width", Vec2::X), ("height", Vec2::Y)] {
        let now = area.size().dot(axis);
        let set =
            move |level: &mut Level, to: f32| part.move_handle(level, area.max + axis * (to - now));
        rows.0.push(stepper(whole(name, Level::THINNEST, FIELD.max.dot(axis), 10.0), now, set));
    }
}

/// A button that makes the group at `index` into `changed`.
fn choice(label: &str, index: usize, changed: Group, is_chosen: bool) -> Button {
    let change = move |editor: &mut Editor| {
        if !is_chosen {
            editor.edit(|level| level.groups[index] = changed);
        }
    };
    Button::new(label, change).chosen(is_chosen)
}

/// A number of the group at `index`.
fn number(
    number: Number,
    index: usize,
    value: f32,
    set: impl Fn(&mut Group, f32) + Send + Sync + 'static,
) -> Row<Editor> {
    stepper(number, value, move |level, value| set(&mut level.groups[index], value))
}

fn group_rows(rows: &mut Rows, index: usize, group: Group) {
    rows.buttons(
        KINDS.map(|(name, kind)| choice(name, index, Group { kind, ..group }, kind == group.kind)),
    );
    let count = whole("count", 1.0, MOST_ATOMS as f32, 1.0);
    rows.0.push(number(count, index, group.count as f32, |group, count| {
        group.count = count as usize
    }));
    shape_rows(rows, index, group);
    motion_rows(rows, index, group);

    let spins = [
        ("any way", None),
        ("↻", Some(Spin::Clockwise)),
        ("↺", Some(Spin::Anticlockwise)),
        ("held", Some(Spin::Held(0))),
    ];
    let is_held = |spin| matches!(spin, Some(Spin::Held(_)));
    rows.buttons(spins.map(|(name, spin)| {
        let is_chosen = spin == group.spin || (is_held(spin) && is_held(group.spin));
        choice(name, index, Group { spin, ..group }, is_chosen)
    }));
    if let Some(Spin::Held(degrees)) = group.spin {
        let set = |group: &mut Group, degrees: f32| group.spin = Some(Spin::Held(degrees as i16));
        rows.0.push(number(whole("heading", -360.0, 360.0, 15.0), index, degrees.into(), set));
    }
}

fn shape_rows(rows: &mut Rows, index: usize, group: Group) {
    let to_the_middle = (FIELD.center().x - group.at.x).signum() * Vec2::X;
    let shapes = [
        ("heap", Group::new(group.kind, group.at).shape),
        ("row", Shape::Row(group.at + 140.0 * to_the_middle)),
        ("ring", Shape::Ring(40.0)),
        ("cloud", Shape::Cloud(vec2(100.0, 100.0))),
    ];
    rows.buttons(shapes.map(|(name, shape)| {
        let is_chosen = std::mem::discriminant(&shape) == std::mem::discriminant(&group.shape);
        // One atom has no shape to show.
        let count = if group.count == 1 { 7 } else { group.count };
        choice(name, index, Group { shape, count, ..group }, is_chosen)
    }));
    let pixels = |name| whole(name, 0.0, FIELD.max.x, 10.0);
    match group.shape {
        Shape::Honeycomb(_) if group.count == 1 => {}
        Shape::Honeycomb(spacing) => {
            let set = |group: &mut Group, spacing| group.shape = Shape::Honeycomb(spacing);
            rows.0.push(number(whole("spacing", 1.0, 200.0, 2.0), index, spacing, set));
        }
        Shape::Ring(radius) => {
            rows.0
                .push(number(pixels("radius"), index, radius, |it, to| it.shape = Shape::Ring(to)));
        }
        Shape::Row(end) => rows.0.extend([
            number(pixels("end x"), index, end.x, move |it, x| {
                it.shape = Shape::Row(end.with_x(x))
            }),
            number(pixels("end y"), index, end.y, move |it, y| {
                it.shape = Shape::Row(end.with_y(y))
            }),
        ]),
        Shape::Cloud(size) => rows.0.extend([
            number(pixels("width"), index, size.x, move |it, x| {
                it.shape = Shape::Cloud(size.with_x(x))
            }),
            number(pixels("height"), index, size.y, move |it, y| {
                it.shape = Shape::Cloud(size.with_y(y))
            }),
        ]),
    }
}

fn motion_rows(rows: &mut Rows, index: usize, group: Group) {
    let at_rest = Motion::Together(Vec2::ZERO);
    let drifts = matches!(group.motion, Motion::Together(_)) && group.motion != at_rest;
    let motions = [
        ("at rest", at_rest, group.motion == at_rest),
        ("drift", Motion::Together(vec2(0.5, 0.0)), drifts),
        ("scatter", Motion::Apart(0.5), matches!(group.motion, Motion::Apart(_))),
    ];
    rows.buttons(motions.map(|(name, motion, is_chosen)| {
        choice(name, index, Group { motion, ..group }, is_chosen)
    }));
    match group.motion {
        Motion::Together(_) if !drifts => {}
        Motion::Together(velocity) => {
            for (name, axis) in [("across", Vec2::X), ("down", Vec2::Y)] {
                let set = move |group: &mut Group, to: f32| {
                    group.motion =
                        Motion::Together(velocity * (Vec2::ONE - axis) + axis * to + 0.0);
                };
                rows.0.push(number(speed(name, -MOST_SPEED), index, velocity.dot(axis), set));
            }
        }
        Motion::Apart(now) => {
            rows.0.push(number(speed("speed", 0.0), index, now, |it, to| {
                it.motion = Motion::Apart(to)
            }));
        }
    }
}
