//! What the manual quotes is still so.

use std::{fs, path::PathBuf};

use glass_arcade::kit::{chart::read, replay::Replay};
use glass_scenes::{
    lesson::Lesson,
    scene::Scene,
    words::{ACTIONS, ACTIVITIES, GUARDS, SIGNALS},
};

use crate::games;

fn fenced<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n'));
    blocks.collect()
}

#[test]
fn the_walk_through_quotes_pong_word_for_word() {
    let quotes = fenced(include_str!("../../docs/adding-a-game.md"), "rust");
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(include_str!("../../examples/pong.rs").contains(quote), "{quote}");
    }
}

fn trimmed(code: &str) -> String {
    code.lines().map(str::trim).collect()
}

#[test]
fn the_second_walk_through_quotes_hopper() {
    let quotes = fenced(include_str!("../../docs/hopper.md"), "rust");
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(
            trimmed(include_str!("../../examples/hopper.rs")).contains(&trimmed(quote)),
            "{quote}"
        );
    }
}

#[test]
fn the_page_on_embedding_quotes_its_examples() {
    let examples = trimmed(concat!(
        include_str!("../../examples/embed.rs"),
        include_str!("../../examples/sprites.rs")
    ));
    let quotes = fenced(include_str!("../../docs/embedding.md"), "rust");
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(examples.contains(&trimmed(quote)), "{quote}");
    }
}

#[test]
fn the_manuals_replay_can_be_read() {
    let file = fenced(include_str!("../../docs/replays.md"), "toml")[0];
    assert_eq!(Replay::parse(file, &games()).map(|replay| replay.ticks()), Ok(900));
}

#[test]
fn every_link_and_picture_leads_to_a_file() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages =
        pages.filter(|it| it.is_file()).chain(["README.md", "CONTRIBUTING.md"].map(PathBuf::from));
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            assert!(page.with_file_name("").join(target).exists(), "{target} in {page:?}");
        }
    }
}

#[test]
fn the_manuals_scene_chart_and_lesson_are_sound() {
    let scene = Scene::read(fenced(include_str!("../../docs/scenes.md"), "toml")[0]);
    assert_eq!(scene.map(|scene| scene.warnings()), Ok(Vec::new()));
    let chart = read::toml(fenced(include_str!("../../docs/charts.md"), "toml")[0]);
    assert_eq!(chart.map(|chart| chart.unreachable()), Ok(Vec::new()));

    let text = fenced(include_str!("../../docs/teaching.md"), "toml")[0];
    let lesson = Lesson::read(text).unwrap();
    let solved =
        text.replace("yellow\" }", "yellow\", arrows = { on = 'after 120', to = 'Dark' } }");
    assert!(lesson.judge(&lesson.start).is_err());
    assert_eq!(lesson.judge(&Scene::read(solved).unwrap()), Ok(()));
}

#[test]
fn the_page_on_scenes_has_every_word() {
    for verb in [ACTIVITIES, ACTIONS, SIGNALS, GUARDS].into_iter().flatten() {
        let pattern = format!("`{}`", verb.pattern());
        assert!(include_str!("../../docs/scenes.md").contains(&pattern), "{pattern}");
    }
}
