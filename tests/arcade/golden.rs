//! A recording of each version of each mode's rules, which every later release must play to the same checksums.

use std::{fs, path::PathBuf};

use glass_arcade::{
    kit::{
        replay::{Replay, Run},
        suite::SyncTest,
    },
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

/// Every mode, and every scene that ships, since a scene's words are rules too.
fn wanted() -> Vec<(PathBuf, Setup)> {
    let mut wanted: Vec<_> = every_mode().into_iter().map(|setup| (file(&setup), setup)).collect();
    let workshop = every_mode().into_iter().find(|it| it.mode().name() == "workshop").unwrap();
    for (name, text) in glass_scenes::EXAMPLES {
        let setup = workshop.clone().with("scene_file", text);
        wanted.push((format!("tests/golden/scene-{name}.toml").into(), setup.unwrap()));
    }
    wanted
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
    let missing: Vec<_> =
        wanted().into_iter().map(|(file, _)| file).filter(|file| !file.exists()).collect();
    assert_eq!(missing, [""; 0].map(PathBuf::from));
}

#[test]
fn every_golden_replay_passes_the_sync_test() {
    for entry in fs::read_dir("tests/golden").unwrap() {
        let path = entry.unwrap().path();
        let replay = Replay::parse(fs::read_to_string(&path).unwrap(), &games()).unwrap();
        assert_eq!(SyncTest::run(&replay), Ok(()), "{path:?}");
    }
}

/// It never replaces one: a golden replay that fails means that old replays would.
#[test]
#[ignore = "records a golden replay for each mode whose newest rules lack one"]
fn record_missing() {
    for (file, setup) in wanted().into_iter().filter(|(file, _)| !file.exists()) {
        let mut run = Run::new(&setup.seeded(7));
        for _ in 0..1800 {
            run.simulation_mut().autopilot();
            run.tick();
        }
        fs::write(file, run.replay().to_string()).unwrap();
    }
}
