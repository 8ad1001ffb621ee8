//! The browser's local storage, in place of files.

use std::{io, path::Path};

use wasm_bindgen::prelude::*;
use web_sys::Storage;

use super::Folder;

#[wasm_bindgen]
extern "C" {
    /// The page's own function, in `web/arcade.js`.
    #[wasm_bindgen(js_namespace = glassArcade, catch)]
    fn download(name: &str, text: &str) -> Result<(), JsValue>;
}

pub struct Medium;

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
    format!("glass-arcade/{}", Medium.describe(folder, name))
}

impl Medium {
    pub fn usual() -> Self {
        Self
    }

    pub fn describe(&self, folder: Folder, name: &str) -> String {
        if folder == Folder::Replays { format!("replays/{name}") } else { name.to_owned() }
    }

    pub fn read(&self, folder: Folder, name: &str, _most: usize) -> io::Result<Vec<u8>> {
        let text = storage()?.get_item(&key(folder, name)).map_err(refused)?;
        text.map(String::into_bytes).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    pub fn write(&self, folder: Folder, name: &str, text: &str) -> io::Result<()> {
        storage()?.set_item(&key(folder, name), text).map_err(refused)
    }

    pub fn remove(&self, folder: Folder, name: &str) -> io::Result<()> {
        storage()?.remove_item(&key(folder, name)).map_err(refused)
    }

    pub fn lock(&self) -> io::Result<Lock> {
        Ok(Lock)
    }

    /// Hands the player a file to keep, and says where it is.
    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        download(name, text)
            .map_err(|_| io::Error::other("the page could not start a download"))?;
        Ok(format!("{name}, in your downloads"))
    }
}

/// A page has no files to read.
pub fn read_file(_: &Path, _: usize) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A page has no files to write.
pub fn write_file(_: &Path, _: &str) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn check_writable(path: &Path) -> io::Result<()> {
    write_file(path, "")
}
