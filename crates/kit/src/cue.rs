//! What the rules ask to be heard or seen. Cues go out and nothing comes back, so sounds and
//! effects can never touch the rules.

use std::fmt::Display;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{Asset, options::Tunable, palette::Pen};

macro_rules! sounds {
    ($($(#[$doc:meta])* $sound:ident = $name:literal,)*) => {
        /// A sound from the arcade's bank, which every game may use, or one of a game's own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Sound {
            $($(#[$doc])* $sound,)*
            /// A file of the game's own: see [`sound!`](crate::sound).
            Own(&'static Asset),
        }

        impl Sound {
            /// The whole bank.
            pub const ALL: &[Self] = &[$(Self::$sound),*];

            /// Its name in the bank, or its file's path.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$sound => $name,)*
                    Self::Own(asset) => asset.path(),
                }
            }
        }
    };
}

sounds! {
    /// The player fires.
    Laser = "laser",
    /// An enemy fires.
    Zap = "zap",
    /// An engine; it loops.
    Thrust = "thrust",
    /// A passing craft; it loops.
    Siren = "siren",
    /// Something breaks apart.
    Explosion = "explosion",
    /// The player is destroyed.
    Crash = "crash",
    /// A small enemy is struck.
    Hit = "hit",
    /// A shield or armour is chipped.
    Chip = "chip",
    /// A bubble bursts.
    Pop = "pop",
    /// Something bounces.
    Bounce = "bounce",
    /// A block comes to rest.
    Landing = "landing",
    /// Something is slammed down.
    Slam = "slam",
    /// A small step sideways, or in a menu.
    Step = "step",
    /// Something turns.
    Turn = "turn",
    /// Two things trade places.
    Swap = "swap",
    /// A row, or a task, is cleared.
    Clear = "clear",
    /// A rare prize.
    Bonus = "bonus",
    /// An extra life.
    ExtraLife = "extra_life",
    /// A new wave or level.
    LevelUp = "level_up",
    /// A jump through space.
    Warp = "warp",
    /// One low pulse of a heartbeat or a march.
    Beat = "beat",
    /// One second of a countdown.
    Count = "count",
    /// Play begins, or a choice is made.
    Start = "start",
    /// Something is refused.
    Refuse = "refuse",
    /// The round is won.
    Victory = "victory",
    /// The round is lost.
    GameOver = "game_over",
}

impl Sound {
    /// This sound at `pitch` times its frequency.
    pub fn pitch(self, pitch: f32) -> Note {
        Note::from(self).pitch(pitch)
    }

    /// This sound at a share of its full level.
    pub fn level(self, level: f32) -> Note {
        Note::from(self).level(level)
    }
}

/// A sound with its pitch and level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// The sound.
    pub sound: Sound,
    /// A factor on its frequency.
    pub pitch: f32,
    /// A share of its full amplitude.
    pub level: f32,
}

impl Note {
    /// The same at `pitch` times the sound's frequency.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// The same at a share of the sound's full level.
    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }
}

impl From<Sound> for Note {
    fn from(sound: Sound) -> Self {
        Self { sound, pitch: 1.0, level: 1.0 }
    }
}

/// One request. Places and sizes are in field pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described at the method of `Cues` that makes it")]
pub enum Cue {
    Play(Note),
    Hum(Note),
    #[non_exhaustive]
    Burst {
        at: Vec2,
        reach: f32,
        sparks: u32,
        pen: Pen,
    },
    #[non_exhaustive]
    Ripple {
        at: Vec2,
        reach: f32,
        pen: Pen,
    },
    #[non_exhaustive]
    Float {
        at: Vec2,
        text: String,
        pen: Pen,
    },
    Shake(f32),
    Flash(Pen),
    #[non_exhaustive]
    GoToLevel {
        option: &'static str,
        level: u32,
    },
}

/// This tick's cues.
#[derive(Resource, Clone, Debug, Default)]
pub struct Cues(pub(crate) Vec<Cue>);

impl Cues {
    /// Plays a sound once. Equal sounds in one tick are merged.
    pub fn play(&mut self, note: impl Into<Note>) {
        self.0.push(Cue::Play(note.into()));
    }

    /// Loops a sound for as long as this is called in every tick.
    pub fn hum(&mut self, note: impl Into<Note>) {
        self.0.push(Cue::Hum(note.into()));
    }

    /// Throws sparks up to `reach` from a place.
    pub fn burst(&mut self, at: Vec2, reach: f32, sparks: u32, pen: Pen) {
        self.0.push(Cue::Burst { at, reach, sparks, pen });
    }

    /// A ring that widens to `reach` and fades.
    pub fn ripple(&mut self, at: Vec2, reach: f32, pen: Pen) {
        self.0.push(Cue::Ripple { at, reach, pen });
    }

    /// Text, such as a score, that floats up and fades.
    pub fn float(&mut self, at: Vec2, pen: Pen, text: impl Display) {
        self.0.push(Cue::Float { at, text: text.to_string(), pen });
    }

    /// Shakes the screen, from 0 to 1, unless the player has turned that off.
    pub fn shake(&mut self, strength: f32) {
        self.0.push(Cue::Shake(strength));
    }

    /// Tints the whole screen for a moment, unless the player has turned that off.
    pub fn flash(&mut self, pen: Pen) {
        self.0.push(Cue::Flash(pen));
    }

    /// Asks the shell to start a new run with `option` set to `level`.
    pub fn go_to_level(&mut self, option: Tunable<u32>, level: u32) {
        self.0.push(Cue::GoToLevel { option: option.spec().name, level });
    }
}
