//! Bevy draws on a window only if a camera looks at it. Where the app has none, the host lends one.

use bevy::{
    camera::RenderTarget,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::camera::CameraRenderGraph,
    window::{PrimaryWindow, WindowRef},
};

/// It has no systems: our pass comes after all of the cameras.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct NoPasses;

#[derive(Component)]
pub struct LentCamera;

/// It is taken back as soon as the app has a camera, so that the app's `Single<&Camera>` works.
pub fn keep_window_drawn(
    mut commands: Commands,
    window: Single<Entity, With<PrimaryWindow>>,
    own: Query<(&Camera, &RenderTarget), Without<LentCamera>>,
    lent: Option<Single<Entity, With<LentCamera>>>,
) {
    let looks_at_window = |(camera, target): (&Camera, &RenderTarget)| match target {
        RenderTarget::Window(WindowRef::Primary) => camera.is_active,
        RenderTarget::Window(WindowRef::Entity(entity)) => camera.is_active && *entity == *window,
        _ => false,
    };
    match (own.iter().any(looks_at_window), lent) {
        (true, Some(lent)) => commands.entity(*lent).despawn(),
        (false, None) => {
            let passes = CameraRenderGraph::new(NoPasses);
            commands.spawn((
                LentCamera,
                Camera::default(),
                Projection::default(),
                passes,
                Msaa::Off,
            ));
        }
        _ => {}
    }
}
