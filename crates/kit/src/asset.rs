//! A game's own pictures and sounds. They are built into the program, so it plays from any folder
//! and in a browser, and a file that is missing stops the build.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

/// A file that was built into the program, by [`png!`](crate::png) or [`sound!`](crate::sound).
#[derive(Clone, Copy)]
pub struct Asset {
    /// The source file that names it, since two games may each have a `hero.png`.
    named_in: &'static str,
    path: &'static str,
    bytes: &'static [u8],
}

impl Asset {
    #[doc(hidden)]
    pub const fn new(named_in: &'static str, path: &'static str, bytes: &'static [u8]) -> Self {
        Self { named_in, path, bytes }
    }

    /// Its path, as it was written.
    pub const fn path(&self) -> &'static str {
        self.path
    }

    /// What it holds.
    pub const fn bytes(&self) -> &'static [u8] {
        self.bytes
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.named_in == other.named_in
    }
}

impl Eq for Asset {}

impl Hash for Asset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.path.hash(hasher);
    }
}

impl fmt::Debug for Asset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.path)
    }
}

/// A picture for [`Canvas::sprite`](crate::canvas::Canvas::sprite), made by [`png!`](crate::png).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Png(pub &'static Asset);

/// A [`Png`] from a file, whose path starts at the folder of the source file.
/// It may be up to 2048 pixels each way.
///
/// A file that is not there does not compile, and nor does one of another kind:
///
/// ```compile_fail
/// const HERO: glass_kit::Png = glass_kit::png!("missing.png");
/// ```
///
/// ```compile_fail,E0080
/// const HERO: glass_kit::Png = glass_kit::png!("lib.rs");
/// ```
#[macro_export]
macro_rules! png {
    ($path:literal) => {
        const {
            const ASSET: $crate::Asset = $crate::Asset::new(file!(), $path, include_bytes!($path));
            assert!(
                matches!(ASSET.bytes(), [0x89, b'P', b'N', b'G', ..]),
                "{}",
                concat!($path, " is not a PNG file")
            );
            $crate::Png(&ASSET)
        }
    };
}

/// A [`Sound`](crate::cue::Sound) from a WAV or Ogg Vorbis file, whose path starts at the folder of
/// the source file.
///
/// ```compile_fail,E0080
/// const HOP: glass_kit::cue::Sound = glass_kit::sound!("lib.rs");
/// ```
#[macro_export]
macro_rules! sound {
    ($path:literal) => {
        const {
            const ASSET: $crate::Asset = $crate::Asset::new(file!(), $path, include_bytes!($path));
            let is_sound = matches!(
                ASSET.bytes(),
                [b'R', b'I', b'F', b'F', ..] | [b'O', b'g', b'g', b'S', ..]
            );
            assert!(is_sound, "{}", concat!($path, " is not a WAV or an OGG file"));
            $crate::cue::Sound::Own(&ASSET)
        }
    };
}
