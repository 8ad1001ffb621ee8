//! Fingers: on-screen buttons for the mode's actions, a finger as the pointer, and pinching.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_kit::{
    Action,
    Control::{Key, Mouse},
    canvas::wrap,
    deck::Seat,
    palette::{DIM, GLASS, TEXT},
};

use super::{Session, hands::Grip};
use crate::{input::Devices, settings::bindings::Bindings, ui::Ui};

/// A finger that strays less than this, in interface units, was a tap.
const TAP_SLACK: f32 = 14.0;

pub(super) struct Finger {
    id: u64,
    at: Vec2,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Button(Option<Action>),
    /// It came down on a button that the game draws.
    DrawnButton,
    Pointer,
    /// It drags and pinches the field, and has strayed this far.
    Camera(f32),
}

impl Session {
    /// The buttons and their areas: left and right under one thumb, the rest under the other.
    pub fn pads(&self) -> Vec<(Rect, Action)> {
        let window = self.arena;
        let drawn =
            |action: &Action| self.frame.as_ref().is_some_and(|it| it.canvas.has_button(*action));
        let needed = |action: &&Action| {
            !drawn(action) && !action.controls().contains(&Mouse(MouseButton::Left))
        };
        let steers = |action: &Action| {
            matches!(action.controls().first(), Some(Key(KeyCode::ArrowLeft | KeyCode::ArrowRight)))
        };
        let actions = self.setup().actions().iter().filter(|_| self.deck.seat() == Seat::Player);
        let (left, right): (Vec<_>, Vec<_>) = actions.filter(needed).copied().partition(steers);

        // Held upright, a phone has room below the game, and small units.
        let size = if window.height() > window.width() { 190.0 } else { 104.0 };
        let floor = window.max.y - 50.0;
        let place = |index: usize, edge: f32, inwards: f32| {
            let cell = vec2((index % 2) as f32 + 0.6, (index / 2) as f32 + 0.5) * (size + 8.0);
            Rect::from_center_size(vec2(edge + inwards * cell.x, floor - cell.y), Vec2::splat(size))
        };
        let left =
            left.into_iter().enumerate().map(|(index, it)| (place(index, window.min.x, 1.0), it));
        let right =
            right.into_iter().enumerate().map(|(index, it)| (place(index, window.max.x, -1.0), it));
        let pads: Vec<_> = left.chain(right).collect();

        // They rise clear of the game's own buttons, but stay within a thumb's reach.
        let own = self.frame.iter().flat_map(|frame| frame.canvas.buttons());
        let own = own.map(|(area, _)| self.stage.apply_rect(*area).inflate(8.0));
        let covered = own.filter(|it| pads.iter().any(|(pad, _)| !pad.intersect(*it).is_empty()));
        let top = covered.map(|area| area.min.y).fold(floor, f32::min).max(window.center().y);
        let lift = Vec2::Y * (top - floor);
        pads.into_iter().map(|(area, action)| (area.translate(lift), action)).collect()
    }

    pub(super) fn draw_pads(&mut self, ui: &mut Ui) {
        self.pads_shown = self.pads();
        if self.arena.height() > self.arena.width() {
            let above = self.stage.origin.with_x(self.arena.center().x) - Vec2::Y * 50.0;
            ui.text(above, 28.0, DIM, "Turn the screen for a larger picture").centred();
        }
        for &(area, action) in &self.pads_shown {
            let held =
                self.hands.fingers.iter().any(|finger| finger.role == Role::Button(Some(action)));
            let (accent, size) = (ui.accent, area.width() * 0.15);
            ui.panel(area, 22.0, if held { accent.fade(0.35) } else { GLASS.fade(0.45) });
            ui.frame(area, 22.0, accent.width(1.5).glow(0.0).fade(0.6));
            let lines = wrap(action.label(), size, area.width() - 8.0);
            for (row, line) in lines.iter().enumerate() {
                let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * 1.3;
                ui.text(area.center() + Vec2::Y * down, size, TEXT, line).centred();
            }
        }
    }

    /// Takes up the thumbs that have stayed on their buttons through a pause or a restart.
    pub(super) fn take_up_thumbs(&mut self, devices: &Devices, ui: &Ui, bindings: &Bindings) {
        for &(id, at) in devices.fingers() {
            let is_on_pad = self.pads_shown.iter().any(|(area, _)| area.contains(at));
            if is_on_pad && self.hands.fingers.iter().all(|finger| finger.id != id) {
                self.touch(id, TouchPhase::Started, at, ui, bindings);
            }
        }
    }

    pub(super) fn touch(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        ui: &Ui,
        bindings: &Bindings,
    ) {
        let pad = self.pads_shown.iter().copied().find(|(area, _)| area.inflate(4.0).contains(at));
        let (grip, under) = (Grip::Finger(id), pad.map(|(_, action)| action));
        if phase == TouchPhase::Started && self.arena.contains(at) && !ui.covers(at) {
            let has_pointer = self.hands.fingers.iter().any(|it| it.role == Role::Pointer);
            let role = match (under, &self.camera) {
                (Some(_), _) => Role::Button(None),
                _ if self.button_at(at).is_some() => Role::DrawnButton,
                (None, Some(_)) => Role::Camera(0.0),
                (None, None) if !has_pointer && self.takes_click_at(at) => Role::Pointer,
                // It is only resting there.
                (None, None) => return,
            };
            self.hands.fingers.push(Finger { id, at, role });
            if role == Role::Pointer {
                self.point_at(at);
            }
            if matches!(role, Role::Pointer | Role::DrawnButton) {
                self.click(grip, MouseButton::Left, at, bindings);
            }
        }
        let Some(index) = self.hands.fingers.iter().position(|finger| finger.id == id) else {
            return;
        };
        let Finger { at: from, role, .. } = self.hands.fingers.remove(index);
        let role = match role {
            // A thumb may slide from one button to the next.
            Role::Button(held) if held != under => {
                self.release(grip);
                under.into_iter().for_each(|action| self.grip(grip, action));
                Role::Button(under)
            }
            Role::Button(_) | Role::DrawnButton => role,
            Role::Pointer => {
                self.point_at(at);
                role
            }
            Role::Camera(strayed) => Role::Camera(strayed + self.pull(from, at)),
        };
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                self.hands.fingers.push(Finger { id, at, role })
            }
            TouchPhase::Canceled => self.cancel(grip),
            TouchPhase::Ended if role == Role::Pointer => self.lift(grip, at),
            TouchPhase::Ended => {
                if matches!(role, Role::Camera(strayed) if strayed < TAP_SLACK) {
                    self.click(grip, MouseButton::Left, at, bindings);
                }
                self.release(grip);
            }
        }
    }

    /// Moves the camera as one finger goes `from` a place `to` another, pinching against any
    /// other finger. Returns how far that strays from a tap.
    fn pull(&mut self, from: Vec2, to: Vec2) -> f32 {
        let other =
            self.hands.fingers.iter_mut().find(|finger| matches!(finger.role, Role::Camera(_)));
        let Some(other) = other else {
            self.drag(to - from);
            return from.distance(to);
        };
        other.role = Role::Camera(TAP_SLACK);
        let anchor = other.at;
        self.point_at(anchor);
        self.zoom(to.distance(anchor).max(1.0) / from.distance(anchor).max(1.0));
        TAP_SLACK
    }
}
