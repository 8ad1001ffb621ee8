//! Moves the game's pointer and its camera, by mouse, keys, sticks or fingers.

use bevy::prelude::*;
use glass_kit::{Action, Gesture, Player};

use super::{
    moves::{AIM, ROAM, ZOOM_IN},
    state::Listener,
};

/// A pointer moved by keys starts slowly, for fine aim. In screen pixels a second.
const AIM_SPEED: std::ops::Range<f32> = 90.0..620.0;
const AIM_RAMP_SECONDS: f32 = 0.5;
const PAN_SPEED: f32 = 800.0;
const ZOOM_A_SECOND: f32 = 5.0;

impl Listener<'_> {
    pub(super) fn move_cursor(&mut self, at: Vec2) {
        if let Some(from) = self.controls.cursor.replace(at).filter(|_| self.controls.is_dragging) {
            self.drag(at - from);
        }
        if self.view.contains(at) {
            self.point_at(at);
        }
    }

    /// Puts the pointer at a place in the window.
    pub(super) fn point_at(&mut self, at: Vec2) {
        self.controls.pointer = Some(self.view.stage().invert(at));
        self.controls.is_aimed = false;
        self.send_pointer();
    }

    pub(super) fn send_pointer(&mut self) {
        let has_pointer = self.deck.simulation().setup().mode().has_pointer();
        if let Some(pointer) = self.controls.pointer.filter(|_| has_pointer) {
            let at = self.view.field().invert(pointer);
            self.deck.make_for(self.at_the_screen(), Gesture::Point(at));
        }
    }

    /// -1, 0 or 1, by which of two opposite actions are held.
    fn axis(&self, less: Action, more: Action) -> f32 {
        let is_held = |action| self.controls.moves.iter().any(|(_, held)| *held == action);
        match (is_held(less), is_held(more)) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// The direction held among four actions: left, right, up, down.
    fn direction(&self, actions: &[Action]) -> Vec2 {
        vec2(self.axis(actions[0], actions[1]), self.axis(actions[2], actions[3]))
            .normalize_or_zero()
    }

    pub(super) fn aim(&mut self, stick: Vec2, seconds: f32) {
        let keys = self.direction(AIM);
        if keys == Vec2::ZERO {
            self.controls.aiming = 0.0;
            return;
        }
        self.controls.aiming += seconds;
        let ramp = (self.controls.aiming / AIM_RAMP_SECONDS).min(1.0);
        let speed = AIM_SPEED.start.lerp(AIM_SPEED.end, ramp);
        let way = if stick == Vec2::ZERO { keys } else { stick * stick.length().min(1.0) };
        let screen = self.view.screen_size();
        let from = self.controls.pointer.unwrap_or_else(|| {
            let pointer = self.deck.simulation().input().of(self.at_the_screen()).pointer();
            pointer.map_or(screen / 2.0, |at| self.view.field().apply(at))
        });
        let wanted = from + way * speed * seconds;
        let reached = wanted.clamp(Vec2::ZERO, screen);
        self.controls.pointer = Some(reached);
        self.controls.is_aimed = true;
        // Pushing against the edge of the screen moves the camera.
        if let Some(camera) = &mut self.view.camera {
            camera.pan(wanted - reached);
        }
    }

    pub(super) fn roam(&mut self, stick: Vec2, seconds: f32) {
        let zoom = self.axis(ROAM[5], ROAM[4]);
        if zoom != 0.0 {
            self.zoom(ops::powf(ZOOM_A_SECOND, zoom * seconds));
        }
        let way = self.direction(ROAM) + stick;
        if let Some(camera) = &mut self.view.camera {
            camera.pan(way * PAN_SPEED * seconds);
        }
    }

    /// Pulls the field along by a step in the window.
    pub(super) fn drag(&mut self, step: Vec2) {
        let scale = self.view.stage().scale;
        if let Some(camera) = &mut self.view.camera {
            camera.pan(-step / scale);
            self.controls.note_use(Player::One, ROAM[0]);
        }
    }

    pub(super) fn zoom(&mut self, factor: f32) {
        let anchor = self.controls.pointer.unwrap_or(self.view.screen_size() / 2.0);
        if let Some(camera) = &mut self.view.camera {
            camera.zoom(factor, anchor);
            self.controls.note_use(Player::One, ZOOM_IN);
        }
    }
}
