//! Leaves the window undrawn while its picture stays the same.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{PresentMode, PrimaryWindow, WindowEvent},
};

use super::{
    camera::LentCamera,
    easel::{Easel, Layer, Look},
    exposure::Exposure,
};

/// A picture is drawn for at least so long and so often, since a new surface may drop a frame, and
/// a game that only now and then stands still should keep the display's beat.
const SETTLING_TIME: Duration = Duration::from_millis(250);
const SETTLING_FRAMES: u32 = 3;

/// For an app with no camera of its own: with this resource, the host draws only when the picture
/// has changed. The display cannot set the pace while it [rests](Self::is_resting), so the app must.
#[derive(Resource, Default)]
pub struct Rest {
    /// The last frame's.
    layers: Vec<Layer>,
    surface: Option<Surface>,
    changed_at: Duration,
    frames_since: u32,
    is_resting: bool,
}

/// All but the layers that decides what the window shows.
#[derive(PartialEq)]
struct Surface {
    size: UVec2,
    pixels_a_point: f32,
    present_mode: PresentMode,
    look: Look,
}

impl Rest {
    /// Whether the last frame was left undrawn.
    pub fn is_resting(&self) -> bool {
        self.is_resting
    }
}

pub(super) fn remember_layers(mut easel: ResMut<Easel>, mut rest: ResMut<Rest>) {
    let Easel { beneath, cabinets, above, .. } = std::mem::take(&mut *easel);
    rest.layers = beneath.into_iter().chain(cabinets).chain(above).collect();
}

pub(super) fn look_for_changes(
    mut rest: ResMut<Rest>,
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window, With<PrimaryWindow>>,
    own_cameras: Query<(), (With<Camera>, Without<LentCamera>)>,
    exposure: Option<Res<Exposure>>,
    easel: Res<Easel>,
    look: Res<Look>,
    time: Res<Time<Real>>,
) {
    let surface = Some(Surface {
        size: window.physical_size(),
        pixels_a_point: window.scale_factor(),
        present_mode: window.present_mode,
        look: *look,
    });
    let was_exposed = exposure.is_some_and(|exposure| exposure.take());
    let may_be_lost = events.read().filter(|event| may_wipe_the_window(event)).count() > 0;
    let has_changed =
        rest.surface != surface || !easel.images.is_empty() || !easel.layers().eq(&rest.layers);
    if has_changed || may_be_lost || was_exposed || !own_cameras.is_empty() {
        rest.surface = surface;
        rest.changed_at = time.elapsed();
        rest.frames_since = 0;
    }
    rest.is_resting =
        rest.frames_since >= SETTLING_FRAMES && time.elapsed() >= rest.changed_at + SETTLING_TIME;
    rest.frames_since = rest.frames_since.saturating_add(1);
}

fn may_wipe_the_window(event: &WindowEvent) -> bool {
    use WindowEvent::*;
    matches!(event, AppLifecycle(_) | WindowFocused(_) | WindowOccluded(_) | WindowResized(_))
}

pub(super) fn is_resting(rest: Option<Res<Rest>>) -> bool {
    rest.is_some_and(|rest| rest.is_resting)
}

/// Bevy leaves a window alone if no active camera looks at it.
pub(super) fn rest_the_camera(mut camera: Single<&mut Camera, With<LentCamera>>, rest: Res<Rest>) {
    camera.is_active = !rest.is_resting;
}
