//! One hidden element for each passage, which `web/reader.js` makes.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::passages::{Reading, Role};
use crate::ui::state::{Answer, Kind, Ui, WidgetId};

#[wasm_bindgen(js_namespace = ["glassArcade", "reader"])]
extern "C" {
    /// `role` is ARIA's, `id` is a widget's, and `place` is left, top, width and height.
    fn add(role: &str, id: Option<u64>, name: &str, about: &str, place: &[f32]);
    /// These three add to the passage just added.
    fn turn_on(is_on: bool);
    fn measure(value: f32, min: f32, max: f32);
    fn add_item(text: &str);
    /// Shows all that has been added in place of the last reading.
    fn finish(focus: Option<u64>, news: &str);
    fn take_press() -> Option<u64>;
}

pub fn plugin(_: &mut App) {}

/// A page cannot tell.
pub fn is_listening() -> bool {
    true
}

pub(super) fn obey(mut ui: ResMut<Ui>) {
    if let Some(id) = take_press() {
        ui.answer(WidgetId(id), Answer::Activated);
    }
}

pub(super) fn tell(reading: Res<Reading>) {
    for passage in &reading.passages {
        let area = passage.area;
        let place = [area.min.x, area.min.y, area.width(), area.height()];
        let add = |role, id| add(role, id, &passage.name, &passage.about, &place);
        match passage.role {
            Role::Heading => add("heading", None),
            Role::Text => add("paragraph", None),
            Role::List(ref items) => {
                add("list", None);
                for item in items {
                    add_item(item);
                }
            }
            Role::Widget(id, Kind::Button | Kind::Choice(false)) => add("button", Some(id.0)),
            Role::Widget(id, Kind::Choice(true)) => {
                add("button", Some(id.0));
                turn_on(true);
            }
            Role::Widget(id, Kind::Switch(is_on)) => {
                add("switch", Some(id.0));
                turn_on(is_on);
            }
            Role::Widget(id, Kind::Slider(value, scale)) => {
                add("slider", Some(id.0));
                measure(value, scale.min, scale.max);
            }
            // It is the browser's own field.
            Role::Widget(_, Kind::Text) => {}
        }
    }
    finish(reading.focus.map(|id| id.0), &reading.news);
}
