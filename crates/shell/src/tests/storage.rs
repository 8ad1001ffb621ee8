use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use bevy::prelude::*;
use glass_host::{Seeding, paint::Palette};
use glass_kit::{
    Control::Key,
    Game, Games, Mode, Outcome, Random, Score, Setup,
    deck::{Deck, Happening, Seat},
    replay::Run,
};
use tempfile::{TempDir, tempdir};

use super::arcade::Arcade;
use crate::model::{
    notices::Notices,
    scores::{Book, Change, Circumstances, Entry, PlayerName, Round, Scores, decide},
    settings::Settings,
    store::{Kept, Medium, Store},
};

/// Every later release must open these.
const SETTINGS_1: &str = include_str!("fixtures/settings-1.toml");
const SCORES_1: &str = include_str!("fixtures/scores-1.toml");

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let home = tempdir().unwrap();
    fs::write(home.path().join(name), bytes).unwrap();
    home
}

fn store(home: &Path) -> Store {
    Store::new(Medium::under(home))
}

/// What is found at start-up, and what the player is told.
fn load(home: &Path) -> (Settings, Book, String) {
    let mut notices = Notices::default();
    let settings =
        Settings::load(&store(home), &Games::from_iter([glass_asteroids::game()]), &mut notices);
    (settings, Scores::load(&store(home), &mut notices).book().clone(), notices.all())
}

/// Enters a score in a table of its own, so that none pushes another out. Returns any complaint.
fn enter(scores: &mut Scores, home: &Path, points: u64) -> Result<(), String> {
    let mode = Mode::new(points.to_string().leak(), move |rules| {
        rules.tick(move |mut score: ResMut<Score>| {
            score.points = points;
            score.outcome = Some(Outcome::Won);
        });
    });
    let setup = Setup::new(&Game::new("toy", "Toy").mode(mode));
    let mut deck = Deck::new(Run::new(&setup), Seat::Player);
    let mut round = Round::new(&setup, Seeding::Fresh, false);
    let now = Circumstances { name: PlayerName::default(), date: default(), speed: 100 };
    for happening in (0..2).flat_map(|_| deck.advance(Duration::from_secs(1), &Duration::default)) {
        if let Happening::Milestone(standing) = happening {
            round.reach(*standing, &now);
            round.stop();
        }
    }
    let mut notices = Notices::default();
    scores.change(Change::Round(Box::new(decide(&round))));
    scores.finish(&store(home), &mut notices);
    if scores.backlog.chores().is_empty() { Ok(()) } else { Err(notices.all()) }
}

fn points(home: &Path) -> Vec<u64> {
    load(home).1.entries.iter().map(|entry| entry.points).collect()
}

#[test]
fn the_fixtures_of_format_1_open_whole() {
    let home = home_with("settings.toml", SETTINGS_1);
    fs::write(home.path().join("scores.toml"), SCORES_1).unwrap();
    let (settings, book, told) = load(home.path());
    assert_eq!(told, "");
    assert_eq!(
        (settings.effects, settings.palette, settings.vsync),
        (65, Palette::ColourBlind, false)
    );
    assert_eq!(book.entries.iter().map(Entry::result).collect::<Vec<_>>(), ["12,340", "1:05.25"]);
    let table = |text: &str| text.parse::<toml::Table>().unwrap();
    assert_eq!(table(&settings.write()), table(SETTINGS_1));

    // Written in the present format, the scores still have every value that they had.
    let rewritten = table(&book.write());
    for (list, items) in table(SCORES_1).iter().filter(|(key, _)| *key != "format") {
        for (index, item) in items.as_array().unwrap().iter().enumerate() {
            for (key, value) in item.as_table().unwrap().iter().filter(|(key, _)| *key != "entry") {
                assert_eq!(rewritten[list][index].get(key), Some(value), "{key} of {list}");
            }
        }
    }
    assert_eq!(book.unfinished[0].round, book.entries[0].round);
    assert_eq!(load(home_with("scores.toml", book.write()).path()).1, book);
}

#[test]
fn settings_as_people_save_them_give_the_clean_result() {
    let clean = load(home_with("settings.toml", SETTINGS_1).path());
    for typed in [
        format!("\u{feff}{}", SETTINGS_1.replace('\n', "\r\n")),
        SETTINGS_1
            .replace("master = 80", "Master = 80.0 # quieter")
            .replace("colour_blind", "Colour_Blind"),
        SETTINGS_1.replace("\"KeyF\"", "'f'").replace("asteroids", "Asteroids"),
    ] {
        assert_eq!(load(home_with("settings.toml", &typed).path()), clean, "{typed}");
    }
}

#[test]
fn one_bad_value_keeps_the_rest_and_is_named() {
    let expected =
        Settings { master: 100, ..load(home_with("settings.toml", SETTINGS_1).path()).0 };
    for bad in ["master = 800", "master = loud", "master = nan", "mastre = 80", "master = [1]"] {
        let home = home_with("settings.toml", SETTINGS_1.replace("master = 80", bad));
        let (settings, _, told) = load(home.path());
        assert_eq!(settings, expected, "{bad}");
        assert!(told.contains("settings.toml: line 3"), "{told}");
    }
}

#[test]
fn an_accent_apart_from_its_letter_takes_no_room_in_a_name() {
    let file = format!("format = 1\nname = '{}'", "e\u{301}".repeat(20));
    let (settings, _, told) = load(home_with("settings.toml", file).path());
    assert_eq!((settings.name.to_string(), told), ("\u{e9}".repeat(20), String::new()));
}

#[test]
fn a_file_cut_at_any_byte_is_told_of() {
    for (name, whole) in [("settings.toml", SETTINGS_1), ("scores.toml", SCORES_1)] {
        let home = tempdir().unwrap();
        for end in 0..whole.trim_end().len() {
            fs::write(home.path().join(name), &whole.as_bytes()[..end]).unwrap();
            assert!(load(home.path()).2.contains(name), "{name} cut at {end}");
        }
    }
}

#[test]
fn a_damaged_or_newer_file_is_never_overwritten_and_the_game_starts_and_saves_beside_it() {
    let spoil: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.as_bytes()[..200].into(),
        |_| vec![0xff, 0, 7],
        |text| text.replace("format = 1", "format = 99").into(),
    ];
    for spoil in spoil {
        let home = home_with("settings.toml", spoil(SETTINGS_1));
        fs::write(home.path().join("scores.toml"), spoil(SCORES_1)).unwrap();
        let mut arcade = Arcade::at(home.path());
        assert!(arcade.shows("settings.toml") && arcade.shows("scores.toml"));
        arcade.settings().ambience = 5;
        enter(&mut Scores::default(), home.path(), 7).unwrap();
        assert_eq!(arcade.reopen(home.path()).get::<Settings>().ambience, 5);
        assert_eq!(points(home.path()), [7]);
        assert_eq!(fs::read(home.path().join("settings.toml")).unwrap(), spoil(SETTINGS_1));
        assert_eq!(fs::read(home.path().join("scores.toml")).unwrap(), spoil(SCORES_1));

        // Once it is mended, the scores made meanwhile join it.
        fs::write(home.path().join("scores.toml"), SCORES_1).unwrap();
        enter(&mut Scores::default(), home.path(), 8).unwrap();
        assert_eq!(points(home.path()), [12340, 5200, 7, 8]);
        assert!(!home.path().join("scores.2.toml").exists());
    }
}

#[test]
fn a_replays_name_cannot_lead_out_of_its_folder() {
    let home = home_with("scores.toml", SCORES_1.replace("\"blocks-sprint", "\"../blocks-sprint"));
    assert!(load(home.path()).2.contains("is not the plain name"));
}

#[test]
fn scores_as_people_save_them_give_the_clean_result_and_a_mistake_costs_only_its_item() {
    let clean = load(home_with("scores.toml", SCORES_1).path());
    for typed in [
        SCORES_1.replace("ticks", "Ticks").replace("[[score]]", "[[Score]]"),
        SCORES_1.replace("format = 1", "FORMAT = 1.0").replace("12340", "12340.0"),
        SCORES_1.replace("\"2026-12-25\"", "2026-12-25").replace("\"sprint\"", "'Sprint'"),
        format!("\u{feff}{}", SCORES_1.replace('\n', "\r\n")),
    ] {
        assert_eq!(load(home_with("scores.toml", &typed).path()), clean, "{typed}");
    }
    let (_, book, told) = load(home_with("scores.toml", SCORES_1.replace("ticks", "tikcs")).path());
    assert!(told.contains("line 22") && told.contains("unknown key \"tikcs\""), "{told}");
    assert_eq!((&book.entries[..], &book.stars), (&clean.1.entries[..1], &clean.1.stars));
}

#[test]
fn every_bad_value_is_named_and_a_bare_on_is_understood() {
    let clean = load(home_with("settings.toml", SETTINGS_1).path()).0;
    let typed = SETTINGS_1.replace("= true", "= on").replace("master = 80", "master = 8 0");
    let (settings, _, told) = load(home_with("settings.toml", typed).path());
    assert_eq!(settings, Settings { master: 100, ..clean });
    for line in [3, 6, 7, 11, 12] {
        assert!(told.contains(&format!("line {line},")), "{told}");
    }
}

#[test]
fn a_name_that_is_not_utf_8_is_told_of_and_its_file_is_left_alone() {
    let (before, after) = SETTINGS_1.split_once("Игрок 一").unwrap();
    let ansi = [before.as_bytes(), b"Jos\xe9", after.as_bytes()].concat();
    let home = home_with("settings.toml", &ansi);
    let mut arcade = Arcade::at(home.path());
    assert!(arcade.shows("UTF-8") && arcade.get::<Settings>().effects == 65);
    arcade.tap(Key(KeyCode::F9));
    assert!(!arcade.reopen(home.path()).get::<Settings>().mute);
    assert_eq!(fs::read(home.path().join("settings.toml")).unwrap(), ansi);

    let in_comment = [b"# Jos\xe9\n", SETTINGS_1.as_bytes()].concat();
    assert_eq!(load(home_with("settings.toml", in_comment).path()).2, "");
}

#[test]
fn a_binding_for_an_action_that_the_game_lacks_is_told_of() {
    let typed = SETTINGS_1.replace("fire =", "shoot =").replace("rewind =", "rewnd =");
    let told = load(home_with("settings.toml", typed).path()).2;
    assert!(
        told.contains("[bindings.asteroids], unknown action \"shoot\"; valid: thrust"),
        "{told}"
    );
    assert!(told.contains("[bindings.arcade], unknown action \"rewnd\""), "{told}");
    let of_another_game = SETTINGS_1.replace("asteroids", "tanks");
    assert_eq!(load(home_with("settings.toml", of_another_game).path()).2, "");
}

#[test]
fn a_stand_in_counts_only_until_the_damaged_file_is_edited_again() {
    let damaged = |name: &str| format!("format = 1\nname = '{name}'\neffects = 200");
    let home = home_with("settings.toml", damaged("Old"));
    let mut arcade = Arcade::at(home.path());
    arcade.settings().master = 5;
    assert_eq!(arcade.reopen(home.path()).get::<Settings>().master, 5);
    fs::write(home.path().join("settings.toml"), damaged("New")).unwrap();
    let settings = load(home.path()).0;
    assert_eq!((settings.name.to_string(), settings.master), ("New".into(), 100));

    // The first release's stand-ins are told by their age.
    let stand_in = home.path().join("settings.2.toml");
    fs::write(&stand_in, SETTINGS_1).unwrap();
    assert_eq!(load(home.path()).0.name.to_string(), "New");
    let later = std::time::SystemTime::now() + Duration::from_secs(60);
    fs::File::options().write(true).open(stand_in).unwrap().set_modified(later).unwrap();
    assert_eq!(load(home.path()).0.master, 80);
}

#[test]
fn a_setting_changed_in_the_file_or_in_another_copy_survives_a_change_here() {
    let home = home_with("settings.toml", SETTINGS_1);
    let file = home.path().join("settings.toml");
    let mut here = Arcade::at(home.path());
    let mut there = Arcade::at(home.path());
    fs::write(&file, SETTINGS_1.replace("master = 80", "master = 15")).unwrap();
    there.clicks(&["Settings", "Controls", "Asteroids", "Reset"]);
    there.frames(30);
    here.tap(Key(KeyCode::F9));
    here.frames(30);
    let stored = fs::read_to_string(&file).unwrap();
    assert!(stored.contains("master = 15") && stored.contains("mute = false"), "{stored}");
    assert!(stored.contains("KeyU") && !stored.contains("KeyF"), "{stored}");
    there.focus(true);
    assert_eq!(there.get::<Settings>(), here.get::<Settings>());
}

#[test]
fn settings_that_could_not_be_saved_are_tried_again() {
    let parent = home_with("home", "a file where the folder should be");
    let home = parent.path().join("home");
    let mut arcade = Arcade::at(&home);
    arcade.tap(Key(KeyCode::F9));
    arcade.frames(30);
    assert!(arcade.shows("Could not save"));
    fs::remove_file(&home).unwrap();
    assert!(arcade.reopen(&home).get::<Settings>().mute);
}

#[test]
fn where_no_lock_can_be_had_it_saves_without_one() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join(".lock")).unwrap();
    enter(&mut Scores::default(), home.path(), 7).unwrap();
    assert_eq!(points(home.path()), [7]);
}

#[test]
fn a_score_that_could_not_be_saved_is_told_of_and_saved_with_the_next() {
    let parent = home_with("home", "a file where the folder should be");
    let home = parent.path().join("home");
    let mut scores = Scores::default();
    assert!(enter(&mut scores, &home, 1).unwrap_err().contains("Could not save"));
    fs::remove_file(&home).unwrap();
    enter(&mut scores, &home, 2).unwrap();
    assert_eq!(points(&home), [1, 2]);
}

#[test]
fn two_copies_lose_none_of_each_others_scores() {
    let home = tempdir().unwrap();
    thread::scope(|copies| {
        for first in [1, 2] {
            let home = home.path();
            let mut scores = Scores::default();
            copies.spawn(move || {
                (first..=60).step_by(2).for_each(|it| enter(&mut scores, home, it).unwrap())
            });
        }
    });
    let mut points = points(home.path());
    points.sort();
    assert_eq!(points, Vec::from_iter(1..=60));
}

/// Another process, which saves scores from `first` on and confirms each, after `preamble` in a shell.
fn saver(home: &Path, first: u64, preamble: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{preamble} exec \"$0\" \"$@\"")])
        .arg(env::current_exe().unwrap());
    command.args(["tests::storage::save_until_stopped", "--exact", "--ignored", "--nocapture"]);
    command
        .env("GLASS_ARCADE_HOME", home)
        .env("FIRST_SCORE", first.to_string())
        .stdout(Stdio::piped());
    command
}

#[test]
#[ignore = "the other process of the two tests below"]
fn save_until_stopped() {
    let (Ok(home), Ok(first)) = (env::var("GLASS_ARCADE_HOME"), env::var("FIRST_SCORE")) else {
        return;
    };
    for points in first.parse::<u64>().unwrap().. {
        match enter(&mut Scores::default(), home.as_ref(), points) {
            Ok(()) => println!("\nconfirmed {points}."),
            Err(unsaved) => return println!("{unsaved}"),
        }
    }
}

#[cfg(unix)]
#[test]
fn a_hundred_kills_during_saving_lose_no_confirmed_score() {
    let home = tempdir().unwrap();
    let mut random = Random::new(7);
    let mut confirmed = Vec::new();
    for kill in 0..100 {
        let mut child = saver(home.path(), kill * 1000 + 1, "").spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut confirmations = lines
            .filter_map(|it| it.strip_prefix("confirmed ")?.strip_suffix('.')?.parse::<u64>().ok());
        confirmed.push(confirmations.next().unwrap());
        thread::sleep(Duration::from_micros(random.below(8000).into()));
        child.kill().unwrap();
        child.wait().unwrap();
        confirmed.extend(confirmations);
    }
    let kept = points(home.path());
    assert_eq!(load(home.path()).2, "");
    assert_eq!(confirmed.iter().find(|points| !kept.contains(points)), None);
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_the_player_is_told_and_the_old_file_stays() {
    let home = home_with("scores.toml", SCORES_1);
    let told = saver(home.path(), 1, "trap '' XFSZ; ulimit -f 1;").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&told).contains("Could not save"));
    assert_eq!(fs::read_to_string(home.path().join("scores.toml")).unwrap(), SCORES_1);
}
