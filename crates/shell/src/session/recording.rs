//! The file of `--record`. It holds the latest run, and earlier ones are kept beside it.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::*;
use glass_kit::replay::Replay;

use crate::model::store::{self, Backlog, Chore, Store, Unsaved};

#[derive(Resource)]
pub struct Recorder {
    file: Option<Arc<RecordFile>>,
    pub backlog: Backlog<Take>,
    runs: u32,
}

struct RecordFile {
    path: PathBuf,
    holds: Mutex<Contents>,
}

struct Contents {
    /// Runs are numbered from 1. Whatever the file held before them is run 0.
    run: u32,
    is_worth_keeping: bool,
}

/// One run, as far as it has got.
#[derive(Clone)]
pub struct Take {
    file: Arc<RecordFile>,
    run: u32,
    replay: Replay,
}

impl Recorder {
    pub fn new(path: Option<PathBuf>) -> Self {
        let file = path.map(|path| {
            let holds = Mutex::new(Contents { run: 0, is_worth_keeping: true });
            Arc::new(RecordFile { path, holds })
        });
        Self { file, backlog: Backlog::default(), runs: 0 }
    }

    /// `run` is the number that the run has had here, if it has been recorded before.
    pub fn record(&mut self, run: &mut Option<u32>, replay: Replay) {
        let Some(file) = self.file.clone() else { return };
        let run = *run.get_or_insert_with(|| {
            self.runs += 1;
            self.runs
        });
        self.backlog.add(Take { file, run, replay });
    }
}

impl Chore for Take {
    type News = ();

    fn replaces(&self, earlier: &Self) -> bool {
        self.run == earlier.run
    }

    fn carry_out(takes: &[Self], _: &Store) -> ((), Result<(), Unsaved>) {
        let written = takes.iter().try_for_each(|take| {
            let what = take.file.path.display().to_string();
            take.write().map_err(|cause| Unsaved { what, cause })
        });
        ((), written)
    }
}

impl Take {
    fn write(&self) -> io::Result<()> {
        let path = &self.file.path;
        let mut holds = self.file.holds.lock().unwrap_or_else(PoisonError::into_inner);
        if self.run < holds.run {
            return Ok(());
        }
        if self.run > holds.run && holds.is_worth_keeping {
            store::copy_aside(path)?;
            holds.is_worth_keeping = false;
        }
        store::write_file(path, &self.replay.to_string())?;
        *holds = Contents { run: self.run, is_worth_keeping: self.replay.is_played() };
        Ok(())
    }
}
