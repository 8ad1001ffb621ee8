//! Which part of the field is on screen.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{actor::Actor, script::Script, show::Show};
use crate::scene::Scene;

/// The size of a scene's picture.
pub const SCREEN: Vec2 = vec2(640.0, 484.0);
/// The part of that which shows the field. The counters are above it, and the keys below.
pub const STAGE: Rect = Rect { min: vec2(0.0, 36.0), max: vec2(640.0, 396.0) };
/// The share of the view that the followed actor may stray from its middle.
const SLACK: f32 = 0.1;

pub fn view_size(scene: &Scene) -> Vec2 {
    scene.view.unwrap_or(scene.field).min(scene.field)
}

pub fn follow(mut show: ResMut<Show>, actors: Query<(&Actor, &Position)>, script: Res<Script>) {
    let scene = &script.scene;
    let size = view_size(scene);
    let kind = scene.camera.as_ref().and_then(|name| scene.find_kind(name));
    if let Some((_, at)) =
        kind.and_then(|kind| actors.iter().find(|(actor, _)| actor.kind() == kind))
    {
        let centred = at.0 - size / 2.0;
        show.corner = show.corner.clamp(centred - SLACK * size, centred + SLACK * size);
    }
    show.corner = show.corner.clamp(Vec2::ZERO, scene.field - size);
}

pub fn placement(show: Res<Show>, script: Res<Script>) -> Placement {
    let fitted = Placement::fit(view_size(&script.scene), STAGE.inflate(-4.0));
    fitted.around(Placement::new(-show.corner, 1.0))
}
