//! The two modes that play a scene: a free one, and one that starts from a lesson.

use glass_kit::{
    Unknown,
    options::{Options, Words},
    prelude::*,
};

use crate::{
    lesson::{LESSONS, Lesson},
    play::{self, SCENE_FILE},
    scene::{MOST_BYTES, Scene},
};

/// The scenes that come with the workshop, each with its name.
pub const EXAMPLES: [(&str, &str); 4] = [
    ("patrol", include_str!("../scenes/patrol.toml")),
    ("march", include_str!("../scenes/march.toml")),
    ("ghost", include_str!("../scenes/ghost.toml")),
    ("platform", include_str!("../scenes/platform.toml")),
];

/// Which of [`EXAMPLES`] to start from, where there is no file.
pub const EXAMPLE: Tunable<Words> = Tunable::text("scene", 20, check_example)
    .about("A scene to start from: patrol, march, ghost or platform");
/// Which of the lessons, from 1.
pub const LESSON: Tunable<u32> =
    Tunable::whole("lesson", 1, 1, LESSONS.len() as u32).about("Which lesson").needs_restart();
/// A teacher's own lesson, in place of that.
pub const LESSON_FILE: Tunable<Words> =
    Tunable::file("lesson_file", MOST_BYTES, check_lesson).about("A lesson of your own");

fn example(name: &str) -> Result<&'static str, Unknown> {
    Unknown::find("scene", name, EXAMPLES.iter().map(|(name, _)| *name))
        .map(|index| EXAMPLES[index].1)
}

fn check_example(name: &str) -> Result<(), String> {
    example(name).map(drop).map_err(|unknown| unknown.to_string())
}

fn check_lesson(text: &str) -> Result<(), String> {
    Lesson::read(text).map(drop).map_err(|fault| fault.to_string())
}

/// The lesson that these options ask for, if they are those of [`lessons`].
pub fn lesson_of(options: &Options) -> Option<Lesson> {
    options.value(LESSON.spec().name)?;
    match options.text(LESSON_FILE) {
        "" => Lesson::numbered(options.get(LESSON)),
        file => Lesson::read(file).ok(),
    }
}

/// The scene that these options start on.
pub fn starting_scene(options: &Options) -> Scene {
    let file = Scene::read(options.text(SCENE_FILE)).ok();
    file.or_else(|| lesson_of(options).map(|lesson| lesson.start)).unwrap_or_else(|| {
        let text = example(options.text(EXAMPLE)).unwrap_or(EXAMPLES[0].1);
        Scene::read(text).expect("the examples are sound")
    })
}

/// Any scene.
pub fn workshop() -> Mode {
    play::mode("workshop", starting_scene)
        .about("Build a state machine on screen, and watch it play")
        .option(EXAMPLE)
}

/// A lesson's scene.
pub fn lessons() -> Mode {
    play::mode("lessons", starting_scene)
        .about("Twelve small scenes to mend, from two states to a game of your own")
        .option(LESSON)
        .option(LESSON_FILE)
}
