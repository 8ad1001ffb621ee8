//! Paints canvases: all of a frame becomes one list of quads, drawn in one pass a target.

mod camera;
mod colours;
mod easel;
mod exposure;
mod glyphs;
mod gpu;
mod mesh;
mod rest;
mod screens;
mod software;
mod sprites;

use bevy::prelude::*;

pub use colours::Palette;
pub use easel::{Easel, Layer, Look, Picture};
use glyphs::Glyphs;
use mesh::Painting;
pub use rest::Rest;
pub(crate) use software::Software;

use crate::systems::HostSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Easel>().init_resource::<Look>().init_resource::<Painting>();
    app.init_resource::<Glyphs>().init_resource::<sprites::Sprites>();
    let may_rest = resource_exists::<Rest>;
    let clearing = (rest::remember_layers.run_if(may_rest), easel::clear);
    app.add_systems(Update, clearing.chain().in_set(HostSystems::Listen));
    #[cfg(target_os = "linux")]
    app.add_systems(Update, exposure::listen.run_if(may_rest).in_set(HostSystems::Listen));
    let painting = (
        screens::take_pictures,
        rest::look_for_changes.run_if(may_rest),
        easel::paint.run_if(not(rest::is_resting)),
        easel::leave_unpainted.run_if(rest::is_resting),
        camera::keep_window_drawn,
        rest::rest_the_camera.run_if(may_rest),
    );
    app.add_systems(Update, painting.chain().in_set(HostSystems::Present));
}

pub(crate) fn use_renderer(app: &mut App, shader: &'static str) {
    gpu::plugin(app, shader);
}
