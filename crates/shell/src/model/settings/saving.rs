//! Keeps the settings in step with their file, which a person or another copy may also change.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::devices::{Devices, InputEvent};
use glass_kit::Games;

use super::{
    bindings,
    values::{Knob, SETTINGS, Settings},
};
use crate::model::{
    notices::Notices,
    store::{Folder, Found, Store},
};

/// A slider that is being dragged is saved once it has rested this long.
const SAVE_AFTER: Duration = Duration::from_millis(300);
const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Settings {
    pub fn load(store: &Store, games: &Games, notices: &mut Notices) -> Self {
        let found = store.find::<Self>();
        for problem in &found.problems {
            notices.warn(problem);
        }
        let settings = Self::of(&found);
        let strays = bindings::strays(&settings.bindings, games);
        for stray in strays.into_iter().chain(settings.handling.strays(games)) {
            notices.warn(format!("{}: {stray}", store.describe(Folder::Settings, "settings.toml")));
        }
        settings
    }

    /// What the player last wrote counts, even with a mistake in it, unless none of it can be read.
    fn of(found: &Found<Self>) -> Self {
        let salvaged = found.damaged.as_ref().map(|file| &file.salvaged);
        let salvaged = salvaged.filter(|settings| **settings != Self::default());
        let sound = found.sound.first().filter(|file| !file.is_stale || salvaged.is_none());
        sound.map(|file| &file.value).or(salvaged).cloned().unwrap_or_default()
    }

    /// Makes here the changes that lead from `before` to `after`.
    fn follow(&mut self, mut before: Self, mut after: Self) {
        fn follow<T: Clone + PartialEq>(value: &mut T, before: &T, after: &T) {
            if before != after {
                *value = after.clone();
            }
        }
        for setting in SETTINGS {
            match &setting.knob {
                Knob::Percent(_, field) => {
                    follow(field(self), field(&mut before), field(&mut after))
                }
                Knob::Switch(field) => follow(field(self), field(&mut before), field(&mut after)),
                Knob::Palette => follow(&mut self.palette, &before.palette, &after.palette),
                Knob::Name => follow(&mut self.name, &before.name, &after.name),
            }
        }
        bindings::follow(&mut self.bindings, &before.bindings, &after.bindings);
        self.handling.follow(&before.handling, &after.handling);
    }
}

pub fn plugin(app: &mut App) {
    let stored = app.world().resource::<Settings>().clone();
    app.insert_resource(Saving { stored, due: Duration::ZERO, is_failing: false });
    app.add_systems(Last, keep_in_step.after(bevy::window::ExitSystems));
}

#[derive(Resource)]
struct Saving {
    /// The file, when it was last read or written.
    stored: Settings,
    due: Duration,
    is_failing: bool,
}

fn keep_in_step(
    mut saving: ResMut<Saving>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    exits: MessageReader<AppExit>,
    devices: Res<Devices>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if settings.is_changed() {
        saving.due = time.elapsed() + SAVE_AFTER;
    }
    let is_leaving = !exits.is_empty() || devices.events().contains(&InputEvent::Interrupted);
    let must_write = saving.stored != *settings && (is_leaving || time.elapsed() > saving.due);
    if !must_write && !devices.events().contains(&InputEvent::Returned) {
        return;
    }

    let _lock = must_write.then(|| store.lock());
    let found = store.find();
    let stored = Settings::of(&found);
    if stored != saving.stored {
        for problem in &found.problems {
            notices.warn(problem);
        }
    }
    let mut merged = stored.clone();
    merged.follow(std::mem::replace(&mut saving.stored, stored), settings.clone());
    settings.set_if_neq(merged);
    if !must_write {
        return;
    }
    match store.replace(&found, &*settings) {
        Ok(()) => {
            debug!("settings saved");
            saving.stored = settings.clone();
            saving.is_failing = false;
        }
        Err(unsaved) => {
            saving.due = time.elapsed() + RETRY_AFTER;
            if !std::mem::replace(&mut saving.is_failing, true) {
                notices.warn(unsaved);
            }
        }
    }
}
