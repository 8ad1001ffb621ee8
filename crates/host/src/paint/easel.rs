//! What is to be painted in this frame.

use std::sync::Arc;

use bevy::{prelude::*, window::PrimaryWindow};
use glass_kit::{
    canvas::{Canvas, Placement},
    deck::Frame,
};

use super::{
    colours::Palette,
    glyphs::Glyphs,
    mesh::{Painter, Painting, Target},
    sprites::Sprites,
};
use crate::mistakes::Mistakes;

/// How every cabinet is drawn.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// What each ink looks like.
    pub palette: Palette,
    /// No flash over the whole picture.
    pub reduced_flashing: bool,
    /// No shake.
    pub reduced_shake: bool,
}

/// A canvas at its place.
#[derive(PartialEq)]
pub struct Layer {
    /// What it shows.
    pub picture: Picture,
    /// From the canvas's pixels to the window's logical ones.
    pub placement: Placement,
    /// Nothing shows outside this part of the window.
    pub clip: Rect,
}

/// What a [`Layer`] shows.
pub enum Picture {
    /// Anything that was drawn for this frame.
    Drawing(Box<Canvas>),
    /// A game, with how much of its last step each moving shape still has ahead of it.
    Game(Arc<Frame>, f32),
}

/// Two are equal if they look the same.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Drawing(canvas), Self::Drawing(other)) => canvas == other,
            (Self::Game(frame, lag), Self::Game(other, other_lag)) => {
                let moves = || frame.canvas.marks().iter().any(|mark| mark.motion != Vec2::ZERO);
                frame.canvas == other.canvas && (lag == other_lag || !moves())
            }
            _ => false,
        }
    }
}

impl Layer {
    /// Its shapes and text.
    pub fn canvas(&self) -> &Canvas {
        match &self.picture {
            Picture::Drawing(canvas) => canvas,
            Picture::Game(frame, _) => &frame.canvas,
        }
    }
}

/// The layers of the primary window. An app can draw in the games' style by adding its own in each
/// frame, after [`Listen`](crate::HostSystems::Listen) and before
/// [`Present`](crate::HostSystems::Present).
#[derive(Resource, Default)]
pub struct Easel {
    /// The app's layers under the cabinets.
    pub beneath: Vec<Layer>,
    /// The app's layers over them.
    pub above: Vec<Layer>,
    pub(super) cabinets: Vec<Layer>,
    /// Each image that is a cabinet's screen, with its size and its layers.
    pub(super) images: Vec<(AssetId<Image>, Vec2, Vec<Layer>)>,
}

impl Easel {
    /// All of the window's layers, lowest first.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.beneath.iter().chain(&self.cabinets).chain(&self.above)
    }
}

pub(super) fn clear(mut easel: ResMut<Easel>) {
    *easel = Easel::default();
}

pub(super) fn leave_unpainted(mut painting: ResMut<Painting>) {
    painting.passes.clear();
}

pub(super) fn paint(
    mut glyphs: ResMut<Glyphs>,
    mut sprites: ResMut<Sprites>,
    mut painting: ResMut<Painting>,
    mut mistakes: ResMut<Mistakes>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    easel: Res<Easel>,
    look: Res<Look>,
) {
    for mistake in sprites.mistakes.drain(..) {
        mistakes.note(mistake);
    }
    let mut painter = Painter::new(look.palette, &mut glyphs, &mut sprites, &mut painting);
    for (image, size, layers) in &easel.images {
        painter.begin(Target::Image(*image), *size);
        for layer in layers.iter() {
            paint_layer(&mut painter, layer, 1.0);
        }
    }
    if let Some(window) = window.filter(|_| easel.layers().next().is_some()) {
        painter.begin(Target::Window, window.physical_size().as_vec2().max(Vec2::ONE));
        for layer in easel.layers() {
            paint_layer(&mut painter, layer, window.scale_factor());
        }
    }
}

fn paint_layer(painter: &mut Painter, layer: &Layer, scale: f32) {
    let to_pixels = Placement::new(Vec2::ZERO, scale);
    let lag = match layer.picture {
        Picture::Game(_, lag) => lag,
        Picture::Drawing(_) => 0.0,
    };
    let placement = to_pixels.around(layer.placement);
    painter.canvas(layer.canvas(), placement, to_pixels.apply_rect(layer.clip), lag);
}
