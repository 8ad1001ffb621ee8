//! A recording of each version of each mode's rules, which every later release must play to the same checksums.

use std::{fs, path::PathBuf};

use glass_arcade::{
    kit::replay::{Replay, Run},
    prelude::*,
};

use crate::{every_mode, games};

fn file(setup: &Setup) -> PathBuf {
    let version = match setup.rules_version() {
        1 => String::new(),
        later => format!("-rules-{later}"),
    };
    format!("tests/golden/{}-{}{version}.toml", setup.game().name(), setup.mode().name()).into()
}

#[test]
fn every_golden_replay_plays_as_it_was_recorded() {
    for entry in fs::read_dir("tests/golden").unwrap() {
        let path = entry.unwrap().path();
        let games = games();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.matches("checksum =").count() >= 30, "{path:?}");
        let mut run = Run::of(Replay::parse(text, &games).unwrap());
        run.seek(run.end());
        assert_eq!(run.mismatch(), None, "{path:?}");
    }
    let missing: Vec<_> = every_mode().iter().map(file).filter(|file| !file.exists()).collect();
    assert_eq!(missing, [""; 0].map(PathBuf::from));
}

/// It never replaces one: a golden replay that fails means that old replays would.
#[test]
#[ignore = "records a golden replay for each mode whose newest rules lack one"]
fn record_missing() {
    for setup in every_mode().into_iter().filter(|setup| !file(setup).exists()) {
        let mut run = Run::new(&setup.clone().seeded(7));
        for _ in 0..1800 {
            run.simulation_mut().autopilot();
            run.tick();
        }
        fs::write(file(&setup), run.replay().to_string()).unwrap();
    }
}
