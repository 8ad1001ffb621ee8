//! Chooses how often to update, so that a paused or hidden arcade is nearly idle.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::renderer::RenderAdapterInfo,
    winit::{UpdateMode, WinitSettings},
};

use crate::{
    Step, input::Devices, page::IN_A_PAGE, play::Session, screens::Screens, settings::Settings,
};

const IDLE_FRAME: Duration = Duration::from_millis(125);
/// Gamepads cannot wake the window, so it stays awake this long after any input.
const AWAKE_AFTER_INPUT: Duration = Duration::from_millis(800);

pub fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>().add_systems(Update, (pace, report).in_set(Step::Output));
}

fn pace(
    mut winit: ResMut<WinitSettings>,
    session: Option<Res<Session>>,
    adapter: Option<Res<RenderAdapterInfo>>,
    screens: Res<Screens>,
    devices: Res<Devices>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let moving = screens.top().moves() || session.is_some_and(|session| session.is_busy());
    let awake = time.elapsed() < devices.last_deed() + AWAKE_AFTER_INPUT;
    let in_software = adapter.is_some_and(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let mode = if devices.is_away() || !(moving || awake) {
        UpdateMode::reactive_low_power(IDLE_FRAME)
    } else if in_software && settings.vsync && !IN_A_PAGE {
        // With no display or browser to wait for, it would draw as fast as it could.
        UpdateMode::Reactive {
            wait: Duration::from_secs(1) / 60,
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: false,
        }
    } else {
        UpdateMode::Continuous
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

/// With `RUST_LOG=glass_shell=debug`, logs the frames and ticks of each second.
fn report(
    mut since: Local<(Duration, u32, u32)>,
    session: Option<Res<Session>>,
    time: Res<Time<Real>>,
) {
    let (start, frames, first_tick) = &mut *since;
    *frames += 1;
    let seconds = (time.elapsed() - *start).as_secs_f32();
    if seconds >= 1.0 {
        let tick = session.map_or(0, |session| session.deck.head());
        let [frames, ticks] =
            [*frames, tick.saturating_sub(*first_tick)].map(|n| n as f32 / seconds);
        debug!("pace: {frames:.1} frames and {ticks:.1} ticks a second, at tick {tick}");
        *since = (time.elapsed(), 0, tick);
    }
}
