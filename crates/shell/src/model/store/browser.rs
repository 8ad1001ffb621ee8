//! The browser's local storage, in place of files.

use std::{
    io,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use glass_kit::replay::Replay;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use super::{
    folder::Folder,
    packing::{Packer, unpack},
};

#[wasm_bindgen]
extern "C" {
    /// The page's own function, in `web/files.js`.
    #[wasm_bindgen(js_namespace = glassArcade, catch)]
    fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
}

#[derive(Default)]
pub struct Medium(Mutex<Packer>);

/// A page's scripts run one at a time, and each change is one write.
pub struct Lock;

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok().flatten());
    storage
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "this browser's storage is blocked"))
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("this browser's storage is full or blocked")
}

fn key(folder: Folder, name: &str) -> String {
    let folder = match folder {
        Folder::Settings | Folder::Data => "",
        Folder::Replays => "replays/",
        Folder::Workshop => "workshop/",
        Folder::Pictures => "pictures/",
    };
    format!("glass-arcade/{folder}{name}")
}

impl Medium {
    pub fn usual() -> Self {
        Self::default()
    }

    pub fn describe(&self, _: Folder, name: &str) -> String {
        name.to_owned()
    }

    /// A visitor never sees a file, so its name would say nothing.
    pub fn describe_to_player(&self, folder: Folder, _: &str) -> String {
        let words = match folder {
            Folder::Settings => "your settings",
            Folder::Data => "your scores",
            Folder::Replays => "this game",
            Folder::Workshop => "your work",
            Folder::Pictures => "the picture",
        };
        words.to_owned()
    }

    pub fn has(&self, folder: Folder, name: &str) -> bool {
        storage().is_ok_and(|storage| matches!(storage.get_item(&key(folder, name)), Ok(Some(_))))
    }

    pub fn modified(&self, _: Folder, _: &str) -> Option<SystemTime> {
        None
    }

    /// Does a frame's share of the work of writing a replay, and says whether the rest is quick.
    pub fn prepare(&self, replay: &Replay) -> bool {
        self.packer().prepare(replay)
    }

    pub fn write_replay(&self, name: &str, replay: &Replay) -> io::Result<()> {
        self.write(Folder::Replays, name, &self.packer().pack(replay))
    }

    fn packer(&self) -> MutexGuard<'_, Packer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The replays that the player saved are among their downloads.
    pub fn exported(&self) -> Vec<std::path::PathBuf> {
        Vec::new()
    }

    pub fn names(&self, folder: Folder) -> Vec<String> {
        let Ok(storage) = storage() else { return Vec::new() };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|it| it.strip_prefix(&key(folder, "")).map(str::to_owned)).collect()
    }

    pub fn read(&self, folder: Folder, name: &str, most: usize) -> io::Result<Vec<u8>> {
        let text = storage()?.get_item(&key(folder, name)).map_err(refused)?;
        unpack(text.ok_or(io::ErrorKind::NotFound)?, most)
    }

    pub fn write(&self, folder: Folder, name: &str, text: &str) -> io::Result<()> {
        storage()?.set_item(&key(folder, name), text).map_err(refused)
    }

    pub fn remove(&self, folder: Folder, name: &str) -> io::Result<()> {
        storage()?.remove_item(&key(folder, name)).map_err(refused)
    }

    pub fn lock(&self) -> Lock {
        Lock
    }

    /// Hands the player a file to keep, and says where it is.
    pub fn export(&self, _: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        download(name, bytes)
            .map_err(|_| io::Error::other("the page could not start a download"))?;
        Ok(format!("{name}, in your downloads"))
    }
}

/// A page has no files to read.
pub fn read_file(_: &Path, _: usize) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A page has no files to write.
pub fn write_file(_: &Path, _: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A page has no files to write.
pub fn check_writable(path: &Path) -> io::Result<()> {
    write_file(path, "")
}

/// A page has no files to copy.
pub fn copy_aside(_: &Path) -> io::Result<Option<std::path::PathBuf>> {
    Ok(None)
}
