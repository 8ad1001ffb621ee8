//! Files in the platform's usual places, or all under `GLASS_ARCADE_HOME`.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;
use glass_kit::replay::Replay;

use super::folder::Folder;

pub struct Medium {
    settings: PathBuf,
    data: PathBuf,
}

impl Medium {
    pub fn usual() -> Self {
        let home = std::env::var_os("GLASS_ARCADE_HOME").filter(|home| !home.is_empty());
        match (home, ProjectDirs::from("", "", "Glass-Arcade")) {
            (Some(home), _) => Self::under(home.as_ref()),
            (None, Some(usual)) => {
                Self { settings: usual.config_dir().into(), data: usual.data_dir().into() }
            }
            (None, None) => Self::under("glass-arcade".as_ref()),
        }
    }

    pub fn under(home: &Path) -> Self {
        Self { settings: home.into(), data: home.into() }
    }

    fn folder(&self, folder: Folder) -> PathBuf {
        match folder {
            Folder::Settings => self.settings.clone(),
            Folder::Data => self.data.clone(),
            Folder::Replays => self.data.join("replays"),
            Folder::Workshop => self.data.join("workshop"),
            Folder::Pictures => self.data.join("pictures"),
        }
    }

    pub fn describe(&self, folder: Folder, name: &str) -> String {
        self.folder(folder).join(name).display().to_string()
    }

    pub fn describe_to_player(&self, folder: Folder, name: &str) -> String {
        self.describe(folder, name)
    }

    pub fn has(&self, folder: Folder, name: &str) -> bool {
        self.folder(folder).join(name).is_file()
    }

    pub fn modified(&self, folder: Folder, name: &str) -> Option<SystemTime> {
        fs::metadata(self.folder(folder).join(name)).and_then(|file| file.modified()).ok()
    }

    /// Another thread does all the work of writing a replay, so there is nothing to prepare.
    pub fn prepare(&self, _: &Replay) -> bool {
        true
    }

    pub fn write_replay(&self, name: &str, replay: &Replay) -> io::Result<()> {
        self.write(Folder::Replays, name, &replay.to_string())
    }

    /// The replays that the player saved, newest first.
    pub fn exported(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.folder(Folder::Replays)).into_iter().flatten().flatten();
        let mut saved: Vec<_> =
            files.filter(|file| file.file_name().to_string_lossy().starts_with("saved-")).collect();
        saved.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        saved.iter().rev().map(|file| file.path()).collect()
    }

    pub fn names(&self, folder: Folder) -> Vec<String> {
        let files = fs::read_dir(self.folder(folder)).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    pub fn read(&self, folder: Folder, name: &str, most: usize) -> io::Result<Vec<u8>> {
        read_file(&self.folder(folder).join(name), most)
    }

    pub fn write(
        &self,
        folder: Folder,
        name: &str,
        contents: &(impl AsRef<[u8]> + ?Sized),
    ) -> io::Result<()> {
        fs::create_dir_all(self.folder(folder))?;
        write_file(&self.folder(folder).join(name), contents)
    }

    pub fn remove(&self, folder: Folder, name: &str) -> io::Result<()> {
        fs::remove_file(self.folder(folder).join(name))
    }

    /// Keeps other copies of the arcade waiting until it is dropped, or its process ends. Some
    /// file systems have no locks, and there it is better to save without one than not at all.
    pub fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.data).ok()?;
        let file = File::create(self.data.join(".lock")).ok()?;
        file.lock().ok().map(|()| file)
    }

    /// Hands the player a file to keep, and says where it is.
    pub fn export(&self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        self.write(folder, name, bytes).map(|()| self.describe(folder, name))
    }
}

/// Reads a file, unless it has more than `most` bytes.
pub fn read_file(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        let message = format!("the file is larger than the limit of {} MiB", most >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Replaces a file all at once, and syncs it.
pub fn write_file(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    let mut file = replacement(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// Whether [`write_file`] could begin, without touching the file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    replacement(path)?.discard()
}

fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    // A link is followed, and a folder or a device is never renamed over.
    match fs::canonicalize(path) {
        Ok(real) if real.is_file() => AtomicWriteFile::open(real),
        Err(_) if !path.exists() => AtomicWriteFile::open(path),
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

/// Copies `run.toml` to the first that is free of `run.1.toml`, `run.2.toml` and so on, and says
/// which. A file that is empty or missing is not copied.
pub fn copy_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    let numbered = |number: u32| {
        let aside = path.with_extension(number.to_string());
        aside.with_added_extension(path.extension().unwrap_or_default())
    };
    let aside = (1..).map(numbered).find(|aside| !aside.exists()).expect("some number is free");
    fs::copy(path, &aside).inspect_err(|_| _ = fs::remove_file(&aside))?;
    Ok(Some(aside))
}
