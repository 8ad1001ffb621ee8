//! Plays cues through bevy_kira_audio.

mod mixer;

use std::{io::Cursor, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_kira_audio::prelude::*;
use glass_kit::cue::{Note, Sound};

use crate::{Step, input::Devices, page, settings::Settings};
use mixer::{AMBIENCE_ROOM, Envelope, HUM_ROOM, Mixer};

const FADE: AudioTween = AudioTween::linear(Duration::from_millis(60));

/// What is to be heard in this frame.
#[derive(Resource, Default)]
pub struct Speaker {
    notes: Vec<Note>,
    /// The loops that should be sounding.
    pub hums: Vec<Note>,
}

impl Speaker {
    /// Equal sounds in one frame are merged into the loudest.
    pub fn play(&mut self, note: impl Into<Note>) {
        let note = note.into();
        match self.notes.iter_mut().find(|other| other.sound == note.sound) {
            Some(other) if other.level < note.level => *other = note,
            Some(_) => {}
            None => self.notes.push(note),
        }
    }
}

#[derive(Resource)]
struct Bank {
    sounds: HashMap<Sound, (Handle<AudioSource>, Envelope)>,
    ambience: Option<(Handle<AudioSource>, Envelope)>,
}

/// The ambience doubles as a probe: with no device it stays queued, as would everything after it.
#[derive(Default)]
enum Output {
    #[default]
    Untried,
    Trying(Handle<AudioInstance>),
    Open(Handle<AudioInstance>),
}

pub fn plugin(app: &mut App, files: &'static [(&'static str, &'static [u8])]) {
    app.init_resource::<Speaker>();
    if files.is_empty() {
        return;
    }
    app.add_plugins(AudioPlugin);
    let mut sources = app.world_mut().resource_mut::<Assets<AudioSource>>();
    let mut load = |name: &str| {
        let (_, bytes) = files.iter().find(|(file, _)| *file == name)?;
        let sound = StaticSoundData::from_cursor(Cursor::new(*bytes)).ok()?;
        let envelope = Envelope::of(sound.frames.iter().map(|frame| frame.left), sound.sample_rate);
        Some((sources.add(AudioSource { sound }), envelope))
    };
    let sounds =
        Sound::ALL.iter().filter_map(|sound| Some((*sound, load(sound.name())?))).collect();
    let ambience = load("ambience");
    app.insert_resource(Bank { sounds, ambience }).add_systems(Update, play.in_set(Step::Output));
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
    audio: Res<Audio>,
    settings: Res<Settings>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
) {
    let notes = std::mem::take(&mut speaker.notes);
    let Some((source, envelope)) = &bank.ambience else { return };
    if !page::lets_sound_out() {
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

    let volume = |percent: u32| {
        let share = (settings.master * percent) as f32 / 10_000.0;
        if settings.mute || devices.is_away() { 0.0 } else { share * share.sqrt() }
    };
    if let Some(mut ambience) = instances.get_mut(&ambience) {
        let gain = envelope.gain_within(AMBIENCE_ROOM) * volume(settings.ambience);
        ambience.set_decibels(decibels(gain), FADE);
    }

    let effects = volume(settings.effects);
    for note in notes.into_iter().filter(|_| effects > 0.0) {
        if let Some((source, envelope)) = bank.sounds.get(&note.sound)
            && let Some((gain, rate)) = mixer.admit(note, envelope, time.elapsed())
        {
            debug!("sound: {} at {gain:.2}", note.sound.name());
            let mut sound = audio.play(source.clone());
            sound.with_volume(decibels(gain * effects)).with_playback_rate(rate.into());
        }
    }

    humming.retain(|sound, instance| {
        let wanted = speaker.hums.iter().any(|note| note.sound == *sound);
        if let Some(mut instance) = instances.get_mut(&*instance).filter(|_| !wanted) {
            instance.stop(FADE);
        }
        wanted
    });
    let room = HUM_ROOM / humming.len().max(1) as f32;
    for note in &speaker.hums {
        let Some((source, envelope)) = bank.sounds.get(&note.sound) else { continue };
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
