//! The modes whose screen an editor draws.

use bevy::prelude::*;
use glass_kit::Setup;

/// The modes whose screen an editor draws. The launcher has a button for each.
#[derive(Resource, Default)]
pub struct EditedModes(Vec<EditedMode>);

struct EditedMode {
    game: &'static str,
    mode: &'static str,
    label: &'static str,
}

impl EditedModes {
    /// Adds one, with the `label` of its button.
    pub fn add(&mut self, game: &'static str, mode: &'static str, label: &'static str) {
        self.0.push(EditedMode { game, mode, label });
    }

    pub(crate) fn label_of(&self, setup: &Setup) -> Option<&'static str> {
        let is_it =
            |it: &&EditedMode| it.game == setup.game().name() && it.mode == setup.mode().name();
        self.0.iter().find(is_it).map(|edited| edited.label)
    }
}
