//! Shares a cabinet's part of the window out between its picture and its touch buttons.

use bevy::prelude::*;
use glass_kit::{
    Mode,
    canvas::{Layout, Placement},
};

/// Where a game's picture goes, and in which of its layouts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Staging {
    /// The picture's size and field.
    pub layout: Layout,
    /// From the picture to the window.
    pub stage: Placement,
    /// On an upright touch screen, the strip below the picture that has the buttons.
    pub strip: Option<Rect>,
}

impl Staging {
    /// `strip_height` is what the touch buttons need, if they go below the picture.
    pub(crate) fn new(mode: &Mode, arena: Rect, strip_height: Option<f32>) -> Self {
        let is_upright = arena.height() > arena.width();
        let mut room = arena;
        let strip = strip_height.filter(|_| is_upright).map(|height| {
            room.max.y -= height.min(arena.height() / 2.0);
            Rect { min: arena.min.with_y(room.max.y), ..arena }
        });
        let layout = mode.upright_layout().filter(|_| is_upright).unwrap_or(mode.layout());
        Self { layout, stage: Placement::fit(layout.size, room), strip }
    }

    /// The part of the window that the picture covers.
    pub fn picture(&self) -> Rect {
        self.stage.apply_rect(Rect::from_corners(Vec2::ZERO, self.layout.size))
    }
}
