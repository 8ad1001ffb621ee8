//! The two promises, against what each release wrote and what its manual showed.
//! CONTRIBUTING.md says how a release joins `tests/released`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use glass_arcade::kit::{
    Games,
    replay::{Replay, Run},
    suite,
};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::desktop::BINARY;

#[rustfmt::skip]
#[allow(dead_code, clippy::all, reason = "only an upgrade step may change it")]
#[path = "../released/0.1.0/pong.rs"]
mod pong_0_1_0;

/// A copy of each release's folder, since running in one would change it.
fn releases() -> Vec<TempDir> {
    let folders = fs::read_dir("tests/released").unwrap().map(|entry| entry.unwrap().path());
    let copy = |folder: PathBuf| {
        let copy = tempdir().unwrap();
        copy_folder(&folder, copy.path());
        copy
    };
    let releases: Vec<_> = folders.map(copy).collect();
    assert!(!releases.is_empty());
    releases
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn run(release: &TempDir, line: &str) -> Output {
    let mut command = Command::new(BINARY);
    command.args(line.split_whitespace()).current_dir(release).env_clear();
    command.env("GLASS_ARCADE_HOME", release.path().join("home")).output().unwrap()
}

fn printed(release: &TempDir, line: &str) -> String {
    let output = run(release, line);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

fn manual(release: &TempDir, file: &str) -> String {
    fs::read_to_string(release.path().join("manual").join(file)).unwrap()
}

/// `now` may have more fields than `then`, and no other difference.
fn assert_has_all(now: &Value, then: &Value, place: &str) {
    match then.as_object() {
        Some(fields) => {
            for (key, then) in fields {
                assert_has_all(&now[key], then, &format!("{place}/{key}"));
            }
        }
        None => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_stored_replay_meets_its_checksums_and_prints_what_it_did() {
    for release in releases() {
        let lines = manual(&release, "simulate.jsonl");
        assert!(lines.lines().count() >= 13);
        for line in lines.lines() {
            let then: Value = serde_json::from_str(line).unwrap();
            let file = then["file"].as_str().unwrap();
            let now =
                serde_json::from_str(&printed(&release, &format!("simulate {file}"))).unwrap();
            assert_has_all(&now, &then["prints"], file);
        }
    }
}

/// What `list --json` said of a game, a mode or an option still holds, though ranges may widen.
fn assert_still_listed(now: &Value, then: &Value) {
    let name = &then["name"];
    for (key, then) in then.as_object().unwrap() {
        let now = &now[key];
        match (key.as_str(), then) {
            ("about" | "title", _) => assert!(now.is_string(), "{key} of {name}"),
            ("min", _) => assert!(now.is_number() && now.as_f64() <= then.as_f64(), "{name}"),
            ("max" | "max_length", _) => assert!(now.as_f64() >= then.as_f64(), "{name}"),
            (_, Value::Array(items)) => {
                for item in items {
                    let is_it = |now: &&Value| {
                        *now == item || (item.is_object() && now["name"] == item["name"])
                    };
                    let found = now.as_array().unwrap().iter().find(is_it);
                    let found = found.unwrap_or_else(|| panic!("{name} has lost {item}"));
                    if item.is_object() {
                        assert_still_listed(found, item);
                    }
                }
            }
            _ => assert_eq!(now, then, "{key} of {name}"),
        }
    }
}

#[test]
fn every_game_mode_action_and_option_is_still_there_with_its_default_and_range() {
    for release in releases() {
        let now = serde_json::from_str(&printed(&release, "list --json")).unwrap();
        assert_still_listed(&now, &serde_json::from_str(&manual(&release, "list.json")).unwrap());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_command_line_of_the_manual_still_works() {
    for release in releases() {
        for line in manual(&release, "commands.txt").lines().filter(|it| !it.starts_with('#')) {
            if let Some(line) = line.strip_prefix("opens:") {
                let error = String::from_utf8(run(&release, line).stderr).unwrap();
                assert!(error.starts_with("error: there is no display"), "{line}: {error}");
            } else {
                let (words, line) =
                    line.strip_prefix("prints ").unwrap().rsplit_once(": ").unwrap();
                assert!(printed(&release, line).contains(words), "{line}");
            }
        }
    }
}

#[test]
fn the_pong_that_readers_started_from_passes_the_suite_and_plays_its_replay() {
    let pong = pong_0_1_0::pong();
    assert_eq!(suite::check(&pong), Ok(()));
    for pong in [pong, crate::pong::pong()] {
        let replay =
            Replay::parse(include_str!("../released/0.1.0/pong.toml"), &Games::from_iter([pong]));
        let mut run = Run::of(replay.unwrap());
        run.seek(run.end());
        assert!(run.end() > 120);
        assert_eq!(run.mismatch(), None);
    }
}
