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

/// The names by which a page's headings can be linked to.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        heading.to_lowercase().chars().filter(kept).collect::<String>().trim().replace(' ', "-")
    };
    page.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_and_picture_leads_to_a_file_and_its_heading() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let outside = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(PathBuf::from);
    for page in pages.filter(|it| it.is_file()).chain(outside) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (name, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            assert!(file.exists(), "{target} in {page:?}");
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(file).unwrap());
                assert!(anchors.iter().any(|it| it == anchor), "{target} in {page:?}");
            }
        }
    }
}

/// The manual has its readers copy them under other names.
#[test]
fn no_example_to_start_from_names_its_own_file() {
    for name in ["pong.rs", "hopper.rs"] {
        let code = fs::read_to_string(format!("examples/{name}")).unwrap();
        assert!(!code.contains(&format!("\"{name}\"")), "{name}");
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
