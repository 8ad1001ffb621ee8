//! Fingers: on the on-screen buttons, as the pointer, and dragging or pinching the field.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_kit::Action;

use super::state::{Finger, Grip, Listener, Role};
use crate::devices::Devices;

/// A finger that strays less than this, in logical pixels, was a tap.
const TAP_SLACK: f32 = 10.0;

impl Listener<'_> {
    /// Takes up the thumbs that have stayed on their buttons through a pause or a restart.
    pub(super) fn take_up_thumbs(&mut self, devices: &Devices) {
        if self.controls.pads.is_empty() {
            return;
        }
        let thumbs = std::mem::take(&mut self.controls.thumbs);
        for &(id, at) in devices.fingers() {
            let is_known = self.controls.fingers.iter().any(|finger| finger.id == id);
            if thumbs.contains(&id) && !is_known && self.pad_at(at).is_some() {
                self.touch(id, TouchPhase::Started, at);
            }
        }
    }

    fn pad_at(&self, at: Vec2) -> Option<Action> {
        let pad = self.controls.pads.iter().find(|(area, _)| area.inflate(3.0).contains(at));
        pad.map(|(_, action)| *action)
    }

    /// What a finger that comes down here does. Some are only resting.
    fn role_at(&self, at: Vec2) -> Option<Role> {
        let has_pointer = self.controls.fingers.iter().any(|finger| finger.role == Role::Pointer);
        if !self.view.contains(at) {
            None
        } else if self.pad_at(at).is_some() {
            Some(Role::Button(None))
        } else if self.view.button_at(at).is_some() {
            Some(Role::DrawnButton)
        } else if self.view.has_camera() {
            Some(Role::Camera(0.0))
        } else {
            (!has_pointer && self.takes_click_at(at)).then_some(Role::Pointer)
        }
    }

    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2) {
        let grip = Grip::Finger(id);
        if let Some(role) = self.role_at(at).filter(|_| phase == TouchPhase::Started) {
            self.controls.fingers.push(Finger { id, at, role });
            if matches!(role, Role::Pointer | Role::DrawnButton) {
                self.click(grip, MouseButton::Left, at);
            }
        }
        let Some(index) = self.controls.fingers.iter().position(|finger| finger.id == id) else {
            return;
        };
        let finger = self.controls.fingers.remove(index);
        let role = self.slide(&finger, at);
        match (phase, role) {
            (TouchPhase::Started | TouchPhase::Moved, _) => {
                self.controls.fingers.push(Finger { id, at, role });
            }
            (TouchPhase::Canceled, _) => self.cancel(grip),
            (TouchPhase::Ended, Role::Pointer) => self.lift(grip, at),
            (TouchPhase::Ended, Role::Camera(strayed)) if strayed < TAP_SLACK => {
                self.click(grip, MouseButton::Left, at);
                self.release(grip);
            }
            (TouchPhase::Ended, _) => self.release(grip),
        }
    }

    /// Moves a finger to a place, and returns its role there.
    fn slide(&mut self, finger: &Finger, to: Vec2) -> Role {
        let grip = Grip::Finger(finger.id);
        let under = self.pad_at(to);
        match finger.role {
            // A thumb may slide from one button to the next.
            Role::Button(held) if held != under => {
                self.release(grip);
                if let Some(action) = under {
                    self.grip(grip, self.at_the_screen(), action);
                }
                Role::Button(under)
            }
            Role::Button(_) | Role::DrawnButton => finger.role,
            Role::Pointer => {
                self.point_at(to);
                Role::Pointer
            }
            Role::Camera(strayed) => Role::Camera(strayed + self.pull(finger.at, to)),
        }
    }

    /// Moves the camera as one finger goes `from` a place `to` another, pinching against any
    /// other finger. Returns how far that strays from a tap.
    fn pull(&mut self, from: Vec2, to: Vec2) -> f32 {
        let fingers = &mut self.controls.fingers;
        let Some(other) = fingers.iter_mut().find(|it| matches!(it.role, Role::Camera(_))) else {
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
