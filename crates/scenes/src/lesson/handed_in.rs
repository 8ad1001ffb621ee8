//! Marks what a pupil has handed in: a scene's file, or any text with a link to one.

use glass_kit::document::{decode, packed};

use super::data::Lesson;
use crate::{play::SCENE_FILE, scene::Scene};

/// What became of one pupil's work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Whose it is, if it says.
    pub name: String,
    /// The number or the name of its lesson, if that is known.
    pub lesson: String,
    /// Why it did not pass, if it did not.
    pub verdict: Result<(), String>,
}

impl Mark {
    /// For work that could not be read.
    pub fn unreadable(cause: impl ToString) -> Self {
        Self { name: String::new(), lesson: String::new(), verdict: Err(cause.to_string()) }
    }
}

impl Scene {
    /// Reads a scene's file, or else the scene in the link that the file has.
    pub fn read_file_or_link(bytes: &[u8]) -> Result<Self, String> {
        let fault = match Self::read(bytes) {
            Ok(scene) => return Ok(scene),
            Err(fault) => fault,
        };
        match packed::find_in(&decode(bytes).text, SCENE_FILE.spec().name) {
            Some(Ok(text)) => Self::read(text).map_err(|fault| format!("in its link, {fault}")),
            Some(Err(cause)) => Err(cause.to_string()),
            None => Err(fault.to_string()),
        }
    }
}

/// Judges work by the lesson that it names, among the arcade's and the teacher's `own`. What it
/// may hold of a task is never trusted.
pub fn mark(file: &[u8], own: &[Lesson]) -> Mark {
    let scene = match Scene::read_file_or_link(file) {
        Ok(scene) => scene,
        Err(cause) => return Mark::unreadable(cause),
    };
    let numbered = scene.lesson.parse().ok().and_then(Lesson::numbered);
    let is_named =
        |lesson: &&Lesson| lesson.start.lesson.to_lowercase() == scene.lesson.to_lowercase();
    let lesson = match own {
        [only] if scene.lesson.is_empty() => Some(only),
        _ => numbered.as_ref().or(own.iter().find(is_named)),
    };
    let verdict = match lesson {
        Some(lesson) => lesson.judge(&scene),
        None if scene.lesson.is_empty() => {
            Err("It names no lesson. Add a line such as lesson = 3 at its top.".to_owned())
        }
        None => Err(format!(
            "The lesson {:?} is not known here. Name its file with --lesson.",
            scene.lesson
        )),
    };
    let lesson = lesson.map_or(&scene.lesson, |lesson| &lesson.start.lesson).clone();
    Mark { name: scene.author, lesson, verdict }
}
