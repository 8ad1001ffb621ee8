//! Random careless play, in two copies of the arcade, against a simple model of what must be kept.

use std::{collections::BTreeMap, fs, path::Path};

use bevy::prelude::*;
use glass_kit::{Control::Key, Random};
use tempfile::tempdir;

use super::arcade::*;
use crate::{model::screens::Screen, session::Request};

const TURNS: u32 = 14;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Mode {
    Classic,
    Puzzle,
}

/// What a player would say of one round.
#[derive(Default)]
struct Round {
    name: Option<String>,
    fair: u32,
    practice: u32,
}

/// A game that can be continued.
#[derive(Clone, PartialEq, Debug)]
struct Left {
    serial: u32,
    round: usize,
    mode: Mode,
    points: u32,
    practice: bool,
}

/// The run that one copy has open.
struct Run {
    mode: Mode,
    /// Its rounds, by the tick in which each began.
    rounds: BTreeMap<u32, usize>,
    practice: bool,
    left: Option<u32>,
}

#[derive(Default)]
struct Model {
    name: String,
    rounds: Vec<Round>,
    stars: BTreeMap<u32, u32>,
    left: Vec<Left>,
    serials: u32,
}

impl Model {
    /// Takes note of what a running game has on screen.
    fn see(&mut self, arcade: &Arcade, run: &mut Run) {
        let points = arcade.toy_shows("points");
        let began = arcade.toy_shows("began");
        run.rounds.retain(|earlier, _| *earlier <= began);
        let index = *run.rounds.entry(began).or_insert_with(|| {
            self.rounds.push(Round::default());
            self.rounds.len() - 1
        });
        let round = &mut self.rounds[index];
        let is_over = arcade.toy_shows("over") == 1;
        if points > 0 {
            round.name.get_or_insert(self.name.clone());
        }
        match (run.mode, run.practice) {
            (Mode::Classic, false) => round.fair = round.fair.max(points),
            (Mode::Classic, true) if points > round.fair => {
                round.practice = round.practice.max(points)
            }
            (Mode::Puzzle, false) => {
                let stars = self.stars.entry(arcade.toy_shows("level")).or_default();
                *stars = (points / 20).clamp(*stars, 3);
            }
            _ => {}
        }
        self.give_up(run);
        if !is_over && points > 0 {
            self.serials += 1;
            run.left = Some(self.serials);
            let Run { mode, practice, .. } = *run;
            self.left.push(Left { serial: self.serials, round: index, mode, points, practice });
        }
    }

    fn give_up(&mut self, run: &mut Run) {
        self.left.retain(|left| Some(left.serial) != run.left);
        run.left = None;
    }

    /// A best score never falls, a round is listed once, and every game left can be continued.
    fn check(&self, arcade: &Arcade) -> Result<(), String> {
        let rows = |list: &str, fields: &[&str]| {
            let columns: Vec<_> = fields.iter().map(|field| arcade.stored(list, field)).collect();
            let row = |index: usize| {
                Vec::from_iter(columns.iter().map(|it| it[index].as_str())).join(" ")
            };
            (0..columns[0].len()).map(row).filter(|row| !row.starts_with("0 ")).collect::<Vec<_>>()
        };
        let mut scores = Vec::new();
        for Round { name, fair, practice } in &self.rounds {
            let results =
                [(fair, false), (practice, true)].into_iter().filter(|(points, _)| **points > 0);
            scores.extend(results.map(|(points, practice)| {
                format!("{points} {practice} {}", name.as_ref().unwrap())
            }));
        }
        let left = self.left.iter().map(|left| format!("{} {}", left.points, left.practice));
        let stars = self.stars.iter().filter(|(_, stars)| **stars > 0);
        for (what, mut expected, mut stored) in [
            ("scores", scores, rows("score", &["points", "practice", "name"])),
            ("unfinished games", left.collect(), rows("unfinished", &["points", "practice"])),
            (
                "stars",
                stars.map(|(level, stars)| format!("{stars} {level}")).collect(),
                rows("stars", &["stars", "level"]),
            ),
        ] {
            expected.sort();
            stored.sort();
            if expected != stored {
                return Err(format!("the {what} should be {expected:?}, and are {stored:?}"));
            }
        }
        Ok(())
    }
}

/// One open copy of the arcade. Between turns it is on the launcher or in the pause menu.
struct Seat {
    arcade: Arcade,
    run: Option<Run>,
}

fn new_run(mode: Mode, practice: bool) -> Run {
    Run { mode, rounds: BTreeMap::new(), practice, left: None }
}

/// Gets a game running: the one that is paused, a new one, a continued one or one taken over.
fn sit_down(seat: &mut Seat, model: &Model, random: &mut Random) -> Result<Run, String> {
    let arcade = &mut seat.arcade;
    let choice = random.below(8);
    if let Some(run) = seat.run.take() {
        if choice < 4 {
            arcade.click("Resume");
            return Ok(run);
        }
        arcade.click("All games");
    }
    let has_replay = arcade.stored("score", "practice").contains(&"false".to_owned());
    match choice {
        0 | 4 if has_replay => {
            arcade.click("Scores");
            if arcade.shows("No scores yet") {
                arcade.click("Practice");
            }
            arcade.click("1. ");
            arcade.frames(random.below(20));
            arcade.click("Take over");
            Ok(new_run(Mode::Classic, true))
        }
        1 | 2 | 5 | 6 if !model.left.is_empty() => continue_game(arcade, model),
        7 => {
            arcade.clicks(&["Toy modes", "Puzzle", "Level 3"]);
            Ok(new_run(Mode::Puzzle, false))
        }
        _ => {
            arcade.click("Toy");
            Ok(new_run(Mode::Classic, false))
        }
    }
}

/// Continues the game left with the most points, if no other could be taken for it.
fn continue_game(arcade: &mut Arcade, model: &Model) -> Result<Run, String> {
    let is_unlike_others =
        |left: &&Left| model.left.iter().filter(|it| it.points == left.points).count() == 1;
    let Some(left) = model.left.iter().filter(is_unlike_others).max_by_key(|left| left.points)
    else {
        arcade.click("Toy");
        return Ok(new_run(Mode::Classic, false));
    };
    match arcade.stored("unfinished", "points").len() {
        1 => arcade.click("Continue"),
        count => arcade.clicks(&[
            &format!("{} more", count - 1),
            &format!("Toy · {:?} at {}", left.mode, left.points),
        ]),
    }
    arcade.until_running();
    if (arcade.toy_shows("points"), arcade.shows("PRACTICE")) != (left.points, left.practice) {
        return Err(format!("continuing {left:?} gave {:?}", arcade.words()));
    }
    let rounds = BTreeMap::from([(arcade.toy_shows("began"), left.round)]);
    Ok(Run { mode: left.mode, rounds, practice: left.practice, left: Some(left.serial) })
}

fn act(arcade: &mut Arcade, run: &mut Run, model: &mut Model, random: &mut Random) {
    match random.below(12) {
        0 | 1 => {
            arcade.hold_for(REWIND, 10 + random.below(50));
            arcade.until_running();
            run.practice = true;
        }
        2 => arcade.tap(LOSE),
        3 if arcade.toy_shows("points") > 0 => {
            arcade.frames(30);
            arcade.tap(AGAIN);
            run.practice = false;
        }
        4 => {
            arcade.tap(if run.mode == Mode::Puzzle { Key(KeyCode::KeyN) } else { RESTART });
            model.give_up(run);
            *run = new_run(run.mode, false);
        }
        5 => {
            arcade.tap(ESCAPE);
            model.name = ["Ann", "Bob", "Cy"][random.below(3) as usize].to_owned();
            arcade.rename(&model.name);
            arcade.click("Resume");
            arcade.until_running();
        }
        _ => arcade.earn(10 + 10 * random.below(3)),
    }
    model.see(arcade, run);
}

/// Runs `work` while nothing can be written under `folder`.
fn without_room(folder: &Path, work: impl FnOnce()) {
    let aside = folder.with_extension("aside");
    fs::create_dir_all(folder).unwrap();
    fs::rename(folder, &aside).unwrap();
    fs::write(folder, "a file where the folder should be").unwrap();
    work();
    fs::remove_file(folder).unwrap();
    fs::rename(aside, folder).unwrap();
}

/// `tamper` gets `scores.toml` after each turn, to stand for a fault in the arcade.
fn play(seed: u64, tamper: fn(String) -> String) -> Result<(), String> {
    let parent = tempdir().unwrap();
    let home = parent.path().join("home");
    fs::create_dir(&home).unwrap();
    fs::write(home.join("settings.toml"), "format = 1\nname = 'Ann'").unwrap();
    let mut random = Random::new(seed);
    let mut model = Model { name: "Ann".into(), ..default() };
    let mut seats = Vec::from([(); 2].map(|()| Seat { arcade: Arcade::at(&home), run: None }));
    for turn in 0..TURNS {
        // Ten rounds would fill a table.
        if model.rounds.iter().filter(|round| round.fair > 0).count() > 6 {
            break;
        }
        let mut seat = seats.swap_remove(usize::from(random.chance(0.7)));
        seat.arcade.focus(true);
        let mut run = sit_down(&mut seat, &model, &mut random)?;
        let mut arcade = seat.arcade;
        arcade.until_running();
        model.see(&arcade, &mut run);
        for _ in 0..=random.below(4) {
            act(&mut arcade, &mut run, &mut model, &mut random);
        }

        let mut run = Some(run);
        match random.below(8) {
            0 => {
                arcade.tap(HOLD);
                arcade.hold_for(REWIND, 40);
                arcade = arcade.reopen(&home);
                run = None;
            }
            1 => {
                arcade.frames(5 * 60);
                drop(arcade);
                arcade = Arcade::at(&home);
                run = None;
            }
            2 => {
                let folder = if random.chance(0.5) { home.join("replays") } else { home.clone() };
                without_room(&folder, || arcade.tap(ESCAPE));
                arcade.frames(3 * 60);
            }
            3 => {
                arcade.send(Request::Leave);
                run = None;
            }
            _ => arcade.tap(ESCAPE),
        }
        arcade.frames(30);
        assert_ne!(arcade.screen(), Screen::Play);
        if let Ok(text) = fs::read_to_string(home.join("scores.toml")) {
            fs::write(home.join("scores.toml"), tamper(text)).unwrap();
        }
        model.check(&arcade).map_err(|cause| format!("seed {seed}, turn {turn}: {cause}"))?;
        seats.push(Seat { arcade, run });
    }
    Ok(())
}

#[test]
fn careless_play_keeps_exactly_what_the_model_says() {
    let seeds = std::env::var("MODEL_SEEDS").map_or(8, |count| count.parse().unwrap());
    for seed in 0..seeds {
        assert_eq!(play(seed, |text| text), Ok(()));
    }
}

#[test]
fn the_model_catches_a_lowered_score_a_round_listed_twice_and_a_lost_continue() {
    let faults: [(fn(String) -> String, &str); 3] = [
        (|text| text.replacen("points = ", "points = 1 # ", 1), "the scores should be"),
        (
            |text| {
                let first = text.split("[[").find(|item| item.starts_with("score"));
                let again =
                    first.map(|item| format!("[[{}", item.replace("round = \"", "round = \"2")));
                text.clone() + &again.unwrap_or_default()
            },
            "the scores should be",
        ),
        (
            |text| text.split("[[unfinished").next().unwrap().to_owned() + "# End of file.",
            "the unfinished games should be",
        ),
    ];
    for (fault, complaint) in faults {
        assert!(play(0, fault).is_err_and(|cause| cause.contains(complaint)), "{complaint}");
    }
}
