//! The measures that both kinds of field share.

use bevy::prelude::*;

pub const MARGIN: f32 = 20.0;

pub fn text_size(area: Rect) -> f32 {
    0.42 * area.height()
}
