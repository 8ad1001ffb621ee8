//! The player's settings. One table of dials and switches drives both the file and the screen.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use glass_host::{controls::Bindings, paint::Palette};

use super::handling::Handling;
use crate::model::scores::PlayerName;

/// Volumes, sizes and speeds are percentages.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: PlayerName,
    pub master: u32,
    pub effects: u32,
    pub ambience: u32,
    pub mute: bool,
    pub full_screen: bool,
    pub vsync: bool,
    pub text_size: u32,
    pub palette: Palette,
    pub reduced_flashing: bool,
    pub reduced_shake: bool,
    pub game_speed: u32,
    pub dead_zone: u32,
    pub bindings: Bindings,
    pub handling: Handling,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: default(),
            master: 100,
            effects: 100,
            ambience: 50,
            mute: false,
            full_screen: false,
            vsync: true,
            text_size: 100,
            palette: default(),
            reduced_flashing: false,
            reduced_shake: false,
            game_speed: 100,
            dead_zone: 30,
            bindings: default(),
            handling: default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Sound,
    Display,
    Play,
}

pub enum Knob {
    Percent(RangeInclusive<u32>, fn(&mut Settings) -> &mut u32),
    Switch(fn(&mut Settings) -> &mut bool),
    Palette,
    Name,
}

pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub group: Group,
    pub knob: Knob,
}

pub const SETTINGS: &[Setting] = {
    use {Group::*, Knob::*};
    const fn row(group: Group, key: &'static str, label: &'static str, knob: Knob) -> Setting {
        Setting { key, label, group, knob }
    }
    &[
        row(Sound, "master", "Master volume", Percent(0..=100, |it| &mut it.master)),
        row(Sound, "effects", "Effects", Percent(0..=100, |it| &mut it.effects)),
        row(Sound, "ambience", "Ambience", Percent(0..=100, |it| &mut it.ambience)),
        row(Sound, "mute", "Mute", Switch(|it| &mut it.mute)),
        row(Display, "full_screen", "Full screen", Switch(|it| &mut it.full_screen)),
        row(Display, "vsync", "Vsync", Switch(|it| &mut it.vsync)),
        row(Display, "text_size", "Text size", Percent(80..=125, |it| &mut it.text_size)),
        row(Display, "palette", "Palette", Palette),
        row(Display, "reduced_flashing", "Reduced flashing", Switch(|it| &mut it.reduced_flashing)),
        row(Display, "reduced_shake", "Reduced shake", Switch(|it| &mut it.reduced_shake)),
        row(Play, "name", "Name in the scores", Name),
        row(Play, "game_speed", "Game speed", Percent(50..=100, |it| &mut it.game_speed)),
        row(Play, "dead_zone", "Stick dead zone", Percent(15..=80, |it| &mut it.dead_zone)),
    ]
};
