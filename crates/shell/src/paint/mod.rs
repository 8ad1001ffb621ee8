//! Paints canvases: all of a frame becomes one list of quads, drawn in one pass.

mod colours;
mod glyphs;
mod gpu;
mod mesh;

use std::sync::Arc;

use bevy::prelude::*;
use glass_kit::{
    canvas::{Canvas, Placement},
    deck::Frame,
};

pub use colours::Palette;
use glyphs::Glyphs;
use mesh::{Painter, Painting};

use crate::{Step, settings::Settings, ui::Ui};

/// A canvas at its place in the window.
pub struct Layer {
    pub picture: Picture,
    /// From the canvas's pixels to interface units.
    pub placement: Placement,
    /// Nothing shows outside this area, in interface units.
    pub clip: Rect,
    /// How much of its last step each moving shape still has ahead of it.
    pub lag: f32,
}

pub enum Picture {
    Interface(Canvas),
    Game(Arc<Frame>),
}

impl Layer {
    pub fn canvas(&self) -> &Canvas {
        match &self.picture {
            Picture::Interface(canvas) => canvas,
            Picture::Game(frame) => &frame.canvas,
        }
    }
}

pub fn plugin(app: &mut App, shader: &'static str) {
    app.init_resource::<Glyphs>().init_resource::<Painting>();
    app.add_systems(Update, paint.in_set(Step::Output));
    gpu::plugin(app, shader);
}

fn paint(
    ui: Res<Ui>,
    settings: Res<Settings>,
    mut glyphs: ResMut<Glyphs>,
    mut painting: ResMut<Painting>,
) {
    let to_window = Placement::new(Vec2::ZERO, ui.viewport().pixels_a_unit());
    let size = ui.viewport().pixels();
    let mut painter = Painter::new(size, settings.palette, &mut glyphs, &mut painting);
    for layer in ui.layers() {
        let (placement, clip) =
            (to_window.around(layer.placement), to_window.apply_rect(layer.clip));
        painter.canvas(layer.canvas(), placement, clip, layer.lag);
    }
}
