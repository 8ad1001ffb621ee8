//! Paints canvases: all of a frame becomes one list of quads, drawn in one pass a target.

mod camera;
mod colours;
mod easel;
mod glyphs;
mod gpu;
mod mesh;
mod screens;
mod software;
mod sprites;

use bevy::prelude::*;

pub use colours::Palette;
pub use easel::{Easel, Layer, Look, Picture};
use glyphs::Glyphs;
use mesh::Painting;
pub(crate) use software::Software;

use crate::systems::HostSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Easel>().init_resource::<Look>().init_resource::<Painting>();
    app.init_resource::<Glyphs>().init_resource::<sprites::Sprites>();
    app.add_systems(Update, easel::clear.in_set(HostSystems::Listen));
    let painting = (screens::take_pictures, easel::paint, camera::keep_window_drawn);
    app.add_systems(Update, painting.chain().in_set(HostSystems::Present));
}

pub(crate) fn use_renderer(app: &mut App, shader: &'static str) {
    gpu::plugin(app, shader);
}
