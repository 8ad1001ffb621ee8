//! Moves the game's pointer and its camera, by mouse, keys, sticks or fingers.

use bevy::prelude::*;
use glass_kit::Gesture;

use super::Session;
use crate::shortcuts::{self, AIM, ROAM};

/// A pointer moved by keys starts slowly, for fine aim. In screen pixels a second.
const AIM_SPEED: std::ops::Range<f32> = 90.0..620.0;
const AIM_RAMP_SECONDS: f32 = 0.5;

impl Session {
    pub(super) fn move_cursor(&mut self, at: Vec2) {
        if let Some(from) = self.hands.cursor.replace(at).filter(|_| self.hands.dragging) {
            self.drag(at - from);
        }
        if self.arena.contains(at) {
            self.point_at(at);
        }
    }

    /// Puts the pointer at a place in the window.
    pub(super) fn point_at(&mut self, at: Vec2) {
        (self.hands.pointer, self.hands.aimed) = (Some(self.stage.invert(at)), false);
        self.send_pointer();
    }

    pub(super) fn send_pointer(&mut self) {
        if let Some(pointer) = self.hands.pointer.filter(|_| self.setup().mode().has_pointer()) {
            self.deck.make(Gesture::Point(self.field().invert(pointer)));
        }
    }

    pub(super) fn aim(&mut self, stick: Vec2, seconds: f32) {
        let keys = self.hands.direction(AIM);
        if keys == Vec2::ZERO {
            self.hands.aiming = 0.0;
            return;
        }
        self.hands.aiming += seconds;
        let speed =
            AIM_SPEED.start.lerp(AIM_SPEED.end, (self.hands.aiming / AIM_RAMP_SECONDS).min(1.0));
        let way = if stick == Vec2::ZERO { keys } else { stick * stick.length().min(1.0) };
        let screen = self.setup().mode().screen_size();
        let from = self.hands.pointer.unwrap_or_else(|| {
            let pointer = self.deck.simulation().input().pointer();
            pointer.map_or(screen / 2.0, |at| self.field().apply(at))
        });
        let wanted = from + way * speed * seconds;
        let reached = wanted.clamp(Vec2::ZERO, screen);
        (self.hands.pointer, self.hands.aimed) = (Some(reached), true);
        // Pushing against the edge of the screen moves the camera.
        if let Some(camera) = &mut self.camera {
            camera.pan(wanted - reached);
        }
    }

    pub(super) fn roam(&mut self, stick: Vec2, seconds: f32) {
        const PAN_SPEED: f32 = 800.0;
        const ZOOM_A_SECOND: f32 = 5.0;
        let zoom = f32::from(self.hands.holds(ROAM[4])) - f32::from(self.hands.holds(ROAM[5]));
        if zoom != 0.0 {
            self.zoom(ops::powf(ZOOM_A_SECOND, zoom * seconds));
        }
        if let Some(camera) = &mut self.camera {
            camera.pan((self.hands.direction(ROAM) + stick) * PAN_SPEED * seconds);
        }
    }

    /// Pulls the field along by a step in the window.
    pub(super) fn drag(&mut self, step: Vec2) {
        if let Some(camera) = &mut self.camera {
            camera.pan(-step / self.stage.scale);
            self.learn(ROAM[0]);
        }
    }

    pub(super) fn zoom(&mut self, factor: f32) {
        let middle = self.setup().mode().screen_size() / 2.0;
        if let Some(camera) = &mut self.camera {
            camera.zoom(factor, self.hands.pointer.unwrap_or(middle));
            self.learn(shortcuts::ZOOM_IN);
        }
    }
}
