//! The mouse and fingers as presses, drags and zooms, in the interface's units.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::devices::{Devices, InputEvent};
use glass_kit::{Control::Mouse, canvas::Placement};

/// A press that moves less than this is a click.
const LEAST_DRAG: f32 = 7.0;

#[derive(Clone, Copy)]
pub enum Stroke {
    Press(Vec2),
    /// The pointer has moved, far enough since its press to be dragging.
    Drag {
        to: Vec2,
        by: Vec2,
    },
    /// It was lifted without that.
    Click(Vec2),
    Drop(Vec2),
    /// A second finger came down, or the window lost the focus.
    Cancel,
    /// Notches away from the player.
    Wheel(Vec2, f32),
    /// Two fingers, which were round `from`.
    Pinch {
        from: Vec2,
        to: Vec2,
        factor: f32,
    },
}

#[derive(Default)]
pub struct Pointer {
    cursor: Option<Vec2>,
    fingers: Vec<(u64, Vec2)>,
    press: Option<Press>,
}

struct Press {
    last: Vec2,
    is_dragging: bool,
}

impl Pointer {
    /// This frame's strokes.
    pub fn read(&mut self, devices: &Devices, to_window: Placement) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        let mouse = devices.cursor().map(|at| to_window.invert(at));
        for event in devices.events() {
            let cursor = self.cursor.or(mouse).unwrap_or_default();
            strokes.extend(match *event {
                InputEvent::Cursor(at) => {
                    self.cursor = Some(to_window.invert(at));
                    self.move_to(to_window.invert(at))
                }
                InputEvent::Down(Mouse(MouseButton::Left)) => Some(self.press(cursor)),
                InputEvent::Up(Mouse(MouseButton::Left)) => self.lift(cursor),
                InputEvent::Wheel(notches) => Some(Stroke::Wheel(cursor, notches)),
                InputEvent::Touch(id, phase, at) => self.touch(id, phase, to_window.invert(at)),
                InputEvent::Interrupted => {
                    self.fingers.clear();
                    self.cancel()
                }
                _ => None,
            });
        }
        self.cursor = mouse;
        strokes
    }

    fn press(&mut self, at: Vec2) -> Stroke {
        self.press = Some(Press { last: at, is_dragging: false });
        Stroke::Press(at)
    }

    fn move_to(&mut self, to: Vec2) -> Option<Stroke> {
        let press = self.press.as_mut()?;
        press.is_dragging |= press.last.distance(to) >= LEAST_DRAG;
        press
            .is_dragging
            .then(|| Stroke::Drag { to, by: to - std::mem::replace(&mut press.last, to) })
    }

    fn lift(&mut self, at: Vec2) -> Option<Stroke> {
        let press = self.press.take()?;
        Some(if press.is_dragging { Stroke::Drop(at) } else { Stroke::Click(press.last) })
    }

    fn cancel(&mut self) -> Option<Stroke> {
        self.press.take().map(|_| Stroke::Cancel)
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> Option<Stroke> {
        let before =
            self.fingers.extract_if(.., |(finger, _)| *finger == id).next().map(|(_, at)| at);
        let other = self.fingers.first().map(|(_, at)| *at);
        if phase == TouchPhase::Started || (phase == TouchPhase::Moved && before.is_some()) {
            self.fingers.push((id, at));
        }
        match (phase, before.zip(other)) {
            (TouchPhase::Started, _) if other.is_none() => Some(self.press(at)),
            (TouchPhase::Moved, Some((before, other))) => Some(Stroke::Pinch {
                from: before.midpoint(other),
                to: at.midpoint(other),
                factor: at.distance(other).max(1.0) / before.distance(other).max(1.0),
            }),
            (TouchPhase::Moved, None) => self.move_to(at),
            (TouchPhase::Ended, _) => self.lift(at),
            (TouchPhase::Started | TouchPhase::Canceled, _) => self.cancel(),
        }
    }
}
