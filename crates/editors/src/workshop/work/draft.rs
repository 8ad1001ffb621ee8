//! A scene that is always sound, with its undo.

use glass_scenes::scene::{Scene, Warning};

/// The oldest steps are forgotten beyond this.
const MOST_UNDO_BYTES: usize = 32 << 20;

pub struct Draft {
    scene: Scene,
    text: String,
    warnings: Vec<Warning>,
    undo: Vec<String>,
    redo: Vec<String>,
}

impl Draft {
    pub fn new(scene: Scene) -> Self {
        Self {
            text: scene.to_string(),
            warnings: scene.warnings(),
            scene,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Puts another in its place, if that is sound. A scene is sound if its file can be read.
    pub fn replace(&mut self, scene: &Scene) -> Result<(), String> {
        let scene = Scene::read(scene.to_string()).map_err(|fault| fault.cause)?;
        if scene != self.scene {
            let before = self.show(scene);
            self.undo.push(before);
            self.redo.clear();
        }
        while self.undo.iter().map(String::len).sum::<usize>() > MOST_UNDO_BYTES {
            self.undo.remove(0);
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(scene) = self.undo.pop().and_then(|text| Scene::read(text).ok()) {
            let before = self.show(scene);
            self.redo.push(before);
        }
    }

    pub fn redo(&mut self) {
        if let Some(scene) = self.redo.pop().and_then(|text| Scene::read(text).ok()) {
            let before = self.show(scene);
            self.undo.push(before);
        }
    }

    /// Returns the text of the one before.
    fn show(&mut self, scene: Scene) -> String {
        self.warnings = scene.warnings();
        self.scene = scene;
        std::mem::replace(&mut self.text, self.scene.to_string())
    }
}
