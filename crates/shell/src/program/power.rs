//! Chooses how often to update, so that a paused or hidden arcade is nearly idle.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::renderer::RenderAdapterInfo,
    winit::{UpdateMode, WinitSettings},
};
use glass_host::{devices::Devices, paint::Rest};

use crate::{
    model::{page::IN_A_PAGE, screens::Screens, settings::Settings},
    session::{Captures, Playing},
};

const FRAME: Duration = Duration::from_nanos(16_666_667);
/// Timers, and a screen reader's requests, are seen to this often.
const IDLE_FRAME: Duration = Duration::from_millis(200);
/// Out of sight there are only the timers.
const AWAY_FRAME: Duration = Duration::from_millis(500);
/// A press may take a few frames to be answered, and a held key repeats.
const AWAKE_AFTER_INPUT: Duration = Duration::from_millis(800);

pub fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>().init_resource::<Rest>();
    app.add_systems(PostUpdate, (pace, report));
}

pub fn is_software(adapter: &RenderAdapterInfo) -> bool {
    format!("{:?}", adapter.device_type) == "Cpu"
}

fn pace(
    mut winit: ResMut<WinitSettings>,
    playing: Option<Single<Playing>>,
    adapter: Option<Res<RenderAdapterInfo>>,
    captures: Res<Captures>,
    #[cfg(not(target_arch = "wasm32"))] meeting: Res<crate::session::Meeting>,
    screens: Res<Screens>,
    devices: Res<Devices>,
    gamepads: Query<(), With<Gamepad>>,
    rest: Res<Rest>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    // The other player's game must not stall because this window is out of sight.
    let is_shared = playing.as_ref().is_some_and(|playing| playing.cabinet.deck().is_linked());
    #[cfg(not(target_arch = "wasm32"))]
    let is_shared = is_shared || meeting.is_waiting();
    let moving = screens.top().moves()
        || captures.is_filming()
        || playing.is_some_and(|playing| playing.is_busy());
    // A gamepad cannot wake the window, so it has to be asked in every frame.
    let awake = time.elapsed() < devices.last_event() + AWAKE_AFTER_INPUT || !gamepads.is_empty();
    let in_software = adapter.is_some_and(|adapter| is_software(&adapter));
    let mode = if !is_shared && devices.is_away() {
        UpdateMode::reactive_low_power(AWAY_FRAME)
    } else if !is_shared && !moving && !awake {
        UpdateMode::reactive_low_power(IDLE_FRAME)
    } else if rest.is_resting() {
        UpdateMode::reactive_low_power(FRAME)
    } else if devices.is_away() || (in_software && settings.vsync && !IN_A_PAGE) {
        // With no display or browser to wait for, it would draw as fast as it could.
        UpdateMode::Reactive {
            wait: FRAME,
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: false,
        }
    } else {
        UpdateMode::Continuous
    };
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;
}

/// The second that is being counted.
#[derive(Default)]
struct Second {
    start: Duration,
    frames: u32,
    first_tick: u32,
}

/// With `RUST_LOG=glass_shell=debug`, logs the frames that were drawn in each second, and its ticks.
fn report(
    mut second: Local<Second>,
    playing: Option<Single<Playing>>,
    rest: Res<Rest>,
    time: Res<Time<Real>>,
) {
    if !rest.is_resting() {
        second.frames += 1;
    }
    let seconds = (time.elapsed() - second.start).as_secs_f32();
    if seconds >= 1.0 {
        let tick = playing.map_or(0, |playing| playing.cabinet.deck().head());
        let frames = second.frames as f32 / seconds;
        let ticks = tick.saturating_sub(second.first_tick) as f32 / seconds;
        debug!("pace: {frames:.1} frames and {ticks:.1} ticks a second, at tick {tick}");
        *second = Second { start: time.elapsed(), frames: 0, first_tick: tick };
    }
}
