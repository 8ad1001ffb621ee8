//! What there is to open: a scene, a lesson, or a scene that answers one. As a setup, and as a link.

use glass_kit::{
    Game, Setup,
    document::{Document, decode, packed},
};
use glass_scenes::{LESSON, LESSON_FILE, lesson::Lesson, play::SCENE_FILE, scene::Scene};
use glass_shell::editing::site_address;

pub const WORKSHOP_MODE: &str = "workshop";
pub const LESSONS_MODE: &str = "lessons";

#[derive(Clone, Default)]
pub struct Opening {
    pub scene: Option<Scene>,
    pub lesson_number: Option<u32>,
    /// The text of a teacher's lesson.
    pub lesson_file: Option<String>,
}

impl Opening {
    pub fn scene(scene: Scene) -> Self {
        let lesson_number =
            scene.lesson.parse().ok().filter(|number| Lesson::numbered(*number).is_some());
        Self { scene: Some(scene), lesson_number, lesson_file: None }
    }

    pub fn lesson(number: u32) -> Self {
        Self { lesson_number: Some(number), ..Self::default() }
    }

    /// From a scene's or a lesson's file, or any text with a link to one.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes).text;
        let is_a_lesson =
            Document::parse(&text).is_ok_and(|file| file.root().get("task").is_some());
        let linked =
            packed::find_in(&text, LESSON_FILE.spec().name).filter(|_| Scene::read(bytes).is_err());
        let lesson_file = match linked {
            _ if is_a_lesson => text.to_string(),
            Some(lesson) => lesson.map_err(|cause| cause.to_string())?,
            None => return Scene::read_file_or_link(bytes).map(Self::scene),
        };
        Lesson::read(&lesson_file).map_err(|fault| fault.to_string())?;
        let has_answer = !is_a_lesson && packed::find_in(&text, SCENE_FILE.spec().name).is_some();
        let scene = has_answer.then(|| Scene::read_file_or_link(bytes)).transpose()?;
        Ok(Self { scene, lesson_number: None, lesson_file: Some(lesson_file) })
    }

    fn mode(&self) -> &'static str {
        if self.lesson_number.is_some() || self.lesson_file.is_some() {
            LESSONS_MODE
        } else {
            WORKSHOP_MODE
        }
    }

    fn files(&self) -> Vec<(&'static str, String)> {
        let lesson = self.lesson_file.clone().map(|text| (LESSON_FILE.spec().name, text));
        let scene = self.scene.as_ref().map(|scene| (SCENE_FILE.spec().name, scene.to_string()));
        lesson.into_iter().chain(scene).collect()
    }

    pub fn setup(&self, game: &Game) -> Result<Setup, String> {
        let setup = Setup::of_mode(game, self.mode()).map_err(|unknown| unknown.to_string())?;
        let number = self.lesson_number.map(|number| (LESSON.spec().name, number.to_string()));
        let mut options = number.into_iter().chain(self.files());
        options
            .try_fold(setup, |setup, (name, value)| setup.with(name, value))
            .map_err(|error| error.to_string())
    }

    /// Its files follow a `#`, which no server sees.
    pub fn link(&self, game: &Game) -> String {
        let number = self.lesson_number.map(|number| format!("&{}={number}", LESSON.spec().name));
        let files: Vec<_> = self
            .files()
            .iter()
            .map(|(name, text)| format!("{name}={}", packed::pack(text)))
            .collect();
        let query =
            format!("game={}&mode={}{}", game.name(), self.mode(), number.unwrap_or_default());
        format!("{}?{query}#{}", site_address(), files.join("&"))
    }
}
