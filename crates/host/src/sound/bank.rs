//! The sounds, decoded: the arcade's from the start, and a game's own when first played.

use std::io::Cursor;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_kira_audio::{AudioSource, prelude::StaticSoundData};
use glass_kit::{Mistake, cue::Sound};

use super::mixer::Envelope;

type Loaded = (Handle<AudioSource>, Envelope);

#[derive(Resource)]
pub struct Bank {
    /// Nothing for a file that cannot be used.
    sounds: HashMap<Sound, Option<Loaded>>,
    pub ambience: Option<Loaded>,
}

fn decode(file: &'static [u8], sources: &mut Assets<AudioSource>) -> Result<Loaded, String> {
    let sound =
        StaticSoundData::from_cursor(Cursor::new(file)).map_err(|error| error.to_string())?;
    let peaks = sound.frames.iter().map(|frame| frame.left.abs().max(frame.right.abs()));
    let envelope = Envelope::of(peaks, sound.sample_rate);
    Ok((sources.add(AudioSource { sound }), envelope))
}

impl Bank {
    pub fn new(files: &[(&str, &'static [u8])], sources: &mut Assets<AudioSource>) -> Self {
        let mut load = |name: &str| {
            let (_, file) = files.iter().find(|(known, _)| *known == name)?;
            decode(file, sources).ok()
        };
        let sounds = Sound::ALL.iter().map(|sound| (*sound, load(sound.name()))).collect();
        Self { sounds, ambience: load("ambience") }
    }

    /// Decodes a game's own sound, unless that has been tried.
    pub fn load(&mut self, sound: Sound, sources: &mut Assets<AudioSource>) -> Result<(), Mistake> {
        let Sound::Own(asset) = sound else { return Ok(()) };
        if self.sounds.contains_key(&sound) {
            return Ok(());
        }
        let loaded = decode(asset.bytes(), sources);
        self.sounds.insert(sound, loaded.clone().ok());
        loaded.map(drop).map_err(|cause| Mistake::DamagedAsset { file: asset.path(), cause })
    }

    pub fn get(&self, sound: Sound) -> Option<&Loaded> {
        self.sounds.get(&sound)?.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use glass_kit::Asset;

    use super::*;

    #[test]
    fn a_damaged_sound_is_named_once() {
        const CUT_SHORT: Sound = Sound::Own(&Asset::new(file!(), "hop.wav", b"RIFF"));
        let mut sources = Assets::default();
        let mut bank = Bank::new(&[], &mut sources);
        assert!(bank.load(CUT_SHORT, &mut sources).unwrap_err().to_string().contains("hop.wav"));
        assert!(bank.load(CUT_SHORT, &mut sources).is_ok() && bank.get(CUT_SHORT).is_none());
    }
}
