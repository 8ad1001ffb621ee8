//! Plays cues through bevy_kira_audio.

use std::time::Duration;

use bevy::{platform::collections::HashMap, prelude::*};
// By name, since Bevy's own audio has types that are called the same.
use bevy_kira_audio::{
    AudioApp, AudioChannel, AudioControl, AudioInstance, AudioPlugin, AudioSource, AudioTween,
};
use glass_kit::cue::Sound;

use super::{
    bank::Bank,
    mixer::{self, AMBIENCE_ROOM, HUM_ROOM, Mixer},
    speaker::{Hums, Speaker, Volume},
};
use crate::{mistakes::Mistakes, systems::HostSystems};

const FADE: AudioTween = AudioTween::linear(Duration::from_millis(60));

/// A channel of our own, so that the app can stop its sounds without stopping ours.
#[derive(Resource)]
struct Cabinets;

/// The ambience doubles as a probe: with no device it stays queued, as would everything after it.
#[derive(Default)]
enum Output {
    #[default]
    Untried,
    Trying(Handle<AudioInstance>),
    Open(Handle<AudioInstance>),
}

pub fn use_speakers(app: &mut App, files: &'static [(&'static str, &'static [u8])]) {
    if files.is_empty() || !app.is_plugin_added::<AssetPlugin>() {
        return;
    }
    // It is too late to add a plugin, and any sooner the app might yet have added this one itself.
    if !app.is_plugin_added::<AudioPlugin>() {
        AudioPlugin.build(app);
    }
    app.add_audio_channel::<Cabinets>();
    let bank = Bank::new(files, &mut app.world_mut().resource_mut::<Assets<AudioSource>>());
    app.insert_resource(bank)
        .add_systems(Update, (load_own_sounds, play).chain().in_set(HostSystems::Present));
}

fn load_own_sounds(
    mut bank: ResMut<Bank>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut mistakes: ResMut<Mistakes>,
    speaker: Res<Speaker>,
    cabinets: Query<&Hums>,
) {
    for note in speaker.notes.iter().chain(cabinets.iter().flat_map(|hums| &hums.0)) {
        if let Err(mistake) = bank.load(note.sound, &mut sources) {
            mistakes.note(mistake);
        }
    }
}

fn decibels(gain: f32) -> f32 {
    20.0 * ops::log10(gain.max(1e-4))
}

fn play(
    mut output: Local<Output>,
    mut mixer: Local<Mixer>,
    mut humming: Local<HashMap<Sound, Handle<AudioInstance>>>,
    mut speaker: ResMut<Speaker>,
    mut instances: ResMut<Assets<AudioInstance>>,
    bank: Res<Bank>,
    audio: Res<AudioChannel<Cabinets>>,
    volume: Res<Volume>,
    cabinets: Query<&Hums>,
    time: Res<Time<Real>>,
) {
    let notes = std::mem::take(&mut speaker.notes);
    let Some((source, envelope)) = &bank.ambience else { return };
    if volume.is_shut {
        return;
    }
    let ambience = match &*output {
        Output::Open(ambience) => ambience.clone(),
        Output::Trying(ambience) if instances.contains(ambience) => {
            debug!("sound: the device is open");
            *output = Output::Open(ambience.clone());
            return;
        }
        Output::Untried => {
            *output =
                Output::Trying(audio.play(source.clone()).looped().with_volume(-80.0).handle());
            return;
        }
        Output::Trying(_) => return,
    };

    if let Some(mut ambience) = instances.get_mut(&ambience) {
        let gain = envelope.gain_within(AMBIENCE_ROOM) * volume.ambience.clamp(0.0, 1.0);
        ambience.set_decibels(decibels(gain), FADE);
    }

    let effects = volume.effects.clamp(0.0, 1.0);
    for note in notes.into_iter().filter(|_| effects > 0.0) {
        if let Some((source, envelope)) = bank.get(note.sound)
            && let Some((gain, rate)) = mixer.admit(note, envelope, time.elapsed())
        {
            debug!("sound: {} at {gain:.2}", note.sound.name());
            let mut sound = audio.play(source.clone());
            sound.with_volume(decibels(gain * effects)).with_playback_rate(rate.into());
        }
    }

    let hums: Vec<_> = cabinets.iter().flat_map(|hums| &hums.0).collect();
    humming.retain(|sound, instance| {
        let wanted = hums.iter().any(|note| note.sound == *sound);
        if let Some(mut instance) = instances.get_mut(&*instance).filter(|_| !wanted) {
            instance.stop(FADE);
        }
        wanted
    });
    let room = HUM_ROOM / humming.len().max(1) as f32;
    for note in hums {
        let Some((source, envelope)) = bank.get(note.sound) else { continue };
        let start = || audio.play(source.clone()).looped().with_volume(-40.0).handle();
        if let Some(mut instance) =
            instances.get_mut(&*humming.entry(note.sound).or_insert_with(start))
        {
            let gain = envelope.gain_within(room) * note.level.clamp(0.0, 1.0) * effects;
            instance.set_decibels(decibels(gain), FADE);
            instance.set_playback_rate(mixer::rate(*note).into(), FADE);
        }
    }
}
