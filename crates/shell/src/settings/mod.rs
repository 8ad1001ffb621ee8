//! The player's settings. One table of dials and switches drives both the file and the screen.

pub mod bindings;
mod file;

use std::{ops::RangeInclusive, time::Duration};

use bevy::{
    prelude::*,
    window::{PresentMode, WindowMode},
};

use crate::{Step, notices::Notices, paint::Palette, scores::PlayerName, store::Store};
use bindings::Bindings;

/// A slider that is being dragged is saved once it has rested this long.
const SAVE_AFTER: Duration = Duration::from_millis(300);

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

impl Settings {
    pub fn load(store: &Store, notices: &mut Notices) -> Self {
        let found = store.find::<Self>();
        found.problems.iter().for_each(|problem| notices.warn(problem));
        let sound = found.sound.into_iter().next().map(|(_, settings)| settings);
        sound.or(found.salvaged).unwrap_or_default()
    }

    pub fn shape(&self, window: &mut Window) {
        window.mode = match self.full_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
        window.present_mode =
            if self.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}

pub fn plugin(app: &mut App) {
    let saved = app.world().resource::<Settings>().clone();
    app.insert_resource(Saved(saved));
    app.add_systems(Update, apply.in_set(Step::Output));
    app.add_systems(Last, save.after(bevy::window::ExitSystems));
}

#[derive(Resource)]
struct Saved(Settings);

fn apply(settings: Res<Settings>, mut window: Single<&mut Window>) {
    if settings.is_changed() && !settings.is_added() {
        settings.shape(&mut window);
    }
}

fn save(
    mut changed_at: Local<Duration>,
    mut saved: ResMut<Saved>,
    mut notices: ResMut<Notices>,
    exits: MessageReader<AppExit>,
    settings: Res<Settings>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if settings.is_changed() {
        *changed_at = time.elapsed();
    }
    if saved.0 != *settings && (time.elapsed() > *changed_at + SAVE_AFTER || !exits.is_empty()) {
        saved.0 = settings.clone();
        match store.write(&store.find(), &*settings) {
            Ok(()) => debug!("settings saved"),
            Err(unsaved) => notices.warn(unsaved),
        }
    }
}
