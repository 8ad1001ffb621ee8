//! Tells a screen reader what is on screen, and does what it asks: through AccessKit in a window,
//! and through hidden elements in a page.

#[cfg_attr(target_arch = "wasm32", path = "in_page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "in_window.rs")]
mod bridge;
mod passages;
mod telling;

use std::time::Duration;

use bevy::prelude::*;

use super::{focus, script::Script, state::Ui};
use crate::model::step::Step;
use passages::Reading;

/// An inspector's figures change in every frame, and nobody can listen that fast.
const RETELL_AFTER: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.init_resource::<Reading>();
    bridge::plugin(app);
    app.add_systems(Update, bridge::obey.in_set(Step::Steer));
    let telling = (start_listening, read, bridge::tell.run_if(resource_changed::<Reading>));
    let telling = telling.chain().run_if(bridge::is_listening);
    app.add_systems(Update, telling.after(focus::keep_focus).in_set(Step::End));
}

fn start_listening(mut ui: ResMut<Ui>) {
    ui.script.get_or_insert_with(Script::default);
}

fn read(
    mut told_at: Local<Duration>,
    mut reading: ResMut<Reading>,
    mut ui: ResMut<Ui>,
    time: Res<Time<Real>>,
) {
    let is_urgent = ui.is_new_screen() || ui.focused != reading.focus;
    if is_urgent || time.elapsed() >= *told_at + RETELL_AFTER {
        *told_at = time.elapsed();
        ui.flush();
        reading.set_if_neq(Reading::of(&ui));
    }
}
