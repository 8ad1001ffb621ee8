//! The mouse and fingers: they press widgets, drag sliders, and take the focus along.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::devices::{Device, Devices, InputEvent};
use glass_kit::Control::Mouse;

use super::state::{Answer, Kind, Steering, Ui, WidgetId};
use crate::model::step::Step;

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
struct Pointers {
    cursor: Option<Vec2>,
    /// The sliders that are being dragged.
    drags: Vec<(Pointer, WidgetId)>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, point.in_set(Step::Steer));
}

fn point(mut pointers: Local<Pointers>, mut ui: ResMut<Ui>, devices: Res<Devices>) {
    let to_units = ui.to_units();
    for event in devices.events() {
        match *event {
            InputEvent::Cursor(at) => {
                let at = to_units.apply(at);
                // A window that opens under the mouse is told where that lies.
                let has_moved = pointers.cursor.is_some_and(|before| before != at);
                pointers.cursor = Some(at);
                if has_moved {
                    pointers.follow(Pointer::Mouse, at, &mut ui);
                }
            }
            InputEvent::Down(Mouse(MouseButton::Left)) => {
                if let Some(at) = pointers.cursor {
                    pointers.press(Pointer::Mouse, at, &mut ui);
                }
            }
            InputEvent::Up(Mouse(MouseButton::Left)) => pointers.lift(Pointer::Mouse),
            InputEvent::Touch(finger, TouchPhase::Started, at) => {
                pointers.press(Pointer::Finger(finger), to_units.apply(at), &mut ui);
            }
            InputEvent::Touch(finger, TouchPhase::Moved, at) => {
                pointers.follow(Pointer::Finger(finger), to_units.apply(at), &mut ui);
            }
            InputEvent::Touch(finger, ..) => pointers.lift(Pointer::Finger(finger)),
            _ => {}
        }
    }
    let cursor = pointers.cursor.filter(|_| devices.last_used != Device::Touch);
    ui.hovered = cursor.and_then(|at| ui.widget_at(at)).map(|widget| widget.id);
}

impl Pointers {
    fn press(&mut self, pointer: Pointer, at: Vec2, ui: &mut Ui) {
        let Some(widget) = ui.widget_at(at) else { return };
        let id = widget.id;
        match widget.kind {
            Kind::Button | Kind::Choice(_) | Kind::Switch(_) => ui.answer(id, Answer::Activated),
            Kind::Slider(..) => {
                self.drags.push((pointer, id));
                slide(id, at, ui);
            }
            // It follows the pointer by itself.
            Kind::Text => {}
        }
    }

    fn follow(&self, pointer: Pointer, at: Vec2, ui: &mut Ui) {
        for &(_, id) in self.drags.iter().filter(|(dragger, _)| *dragger == pointer) {
            slide(id, at, ui);
        }
        let takes_the_focus = matches!(ui.steering, Steering::Menu | Steering::Optional);
        if let Some(widget) = ui.widget_at(at).filter(|_| takes_the_focus) {
            ui.focused = Some(widget.id);
        }
    }

    fn lift(&mut self, pointer: Pointer) {
        self.drags.retain(|(dragger, _)| *dragger != pointer);
    }
}

fn slide(id: WidgetId, at: Vec2, ui: &mut Ui) {
    let Some(widget) = ui.widget(id) else { return };
    if let Kind::Slider(_, scale) = widget.kind {
        let share = (at.x - widget.area.min.x) / widget.area.width().max(1.0);
        ui.answer(id, Answer::Slid(scale.min.lerp(scale.max, share.clamp(0.0, 1.0))));
    }
}
