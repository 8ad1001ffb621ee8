//! Passes the player's settings on to the host, and what the host knows on to the page.

use bevy::prelude::*;
use glass_host::{
    controls::Bindings,
    devices::{CHORD_KEYS, Devices},
    paint::Look,
    sound::Volume,
};

use crate::model::{page, settings::Settings};

pub fn apply(
    mut claimed: Local<[bool; 3]>,
    mut bindings: ResMut<Bindings>,
    mut look: ResMut<Look>,
    mut volume: ResMut<Volume>,
    mut devices: ResMut<Devices>,
    settings: Res<Settings>,
) {
    if settings.is_changed() {
        bindings.clone_from(&settings.bindings);
        devices.dead_zone = Some(settings.dead_zone as f32 / 100.0);
        *look = Look {
            palette: settings.palette,
            reduced_flashing: settings.reduced_flashing,
            reduced_shake: settings.reduced_shake,
        };
    }
    let gain = |percent: u32| {
        let share = (settings.master * percent) as f32 / 10_000.0;
        if settings.mute || devices.is_away() { 0.0 } else { share * share.sqrt() }
    };
    *volume = Volume {
        effects: gain(settings.effects),
        ambience: gain(settings.ambience),
        is_shut: !page::lets_sound_out(),
    };

    let is_bound =
        |keys: [KeyCode; 2]| keys.iter().any(|key| devices.bound_modifiers().contains(key));
    let bound @ [control, alt, meta] = CHORD_KEYS.map(is_bound);
    if std::mem::replace(&mut *claimed, bound) != bound {
        page::claim_modifiers(control, alt, meta);
    }
}
