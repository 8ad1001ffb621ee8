//! A mode's controls, as the player has bound them on the device last used.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{
    controls::{AIM, Bindings, Owner},
    devices::Devices,
};
use glass_kit::{Action, Player, Setup};

use crate::{session::PlayingItem, ui::Ui};

/// One control: its action, what to press, and what that does.
pub struct Hint {
    pub action: Action,
    pub key: String,
    pub does: &'static str,
}

/// Says what to press.
#[derive(SystemParam)]
pub struct Keys<'w> {
    pub devices: Res<'w, Devices>,
    pub bindings: Res<'w, Bindings>,
}

impl Keys<'_> {
    pub fn hint(&self, owner: Owner, action: Action) -> Option<Hint> {
        let key = self.devices.best_label(self.bindings.of(owner, action))?;
        Some(Hint { action, key, does: action.label() })
    }

    /// Several of the arcade's actions as one hint, such as `←→↑↓ Aim`.
    pub fn joint(&self, actions: &[Action], does: &'static str) -> Option<Hint> {
        let mut keys = Vec::new();
        for action in actions {
            keys.push(self.hint(Owner::Arcade, *action)?.key);
        }
        let are_letters = keys.len() > 2 && keys.iter().all(|key| key.chars().count() == 1);
        let gap = if are_letters { "" } else { " " };
        Some(Hint { action: actions[0], key: keys.join(gap), does })
    }

    pub fn of_mode(&self, setup: &Setup) -> Vec<Hint> {
        let mut hints = Vec::new();
        if setup.mode().has_pointer() {
            hints.extend(self.joint(AIM, "Aim"));
        }
        for action in setup.actions() {
            hints.extend(self.hint(Owner::Game(setup.game()), *action));
        }
        hints
    }

    /// The controls of one of two people at a game.
    pub fn of_seat(&self, player: Player, playing: &PlayingItem) -> Vec<Hint> {
        let deck = playing.cabinet.deck();
        let hint = |&action: &Action| {
            let key = playing.seating.label(player, action, deck, &self.bindings, &self.devices)?;
            Some(Hint { action, key, does: action.label() })
        };
        playing.cabinet.setup().actions().iter().filter_map(hint).collect()
    }

    /// Draws a mode's controls in as many rows as `area` has room for.
    pub fn draw(&self, ui: &mut Ui, setup: &Setup, area: Rect) {
        draw_hints(ui, self.of_mode(setup), area);
    }
}

/// In as many rows as `area` has room for.
pub fn draw_hints(ui: &mut Ui, hints: Vec<Hint>, area: Rect) {
    const SIZE: f32 = 13.0;
    const ROW: f32 = 28.0;
    let mut left = area.min + Vec2::Y * ROW / 2.0;
    for hint in hints {
        if left.x + Ui::hint_width(SIZE, &hint.key, hint.does) > area.max.x + SIZE {
            left = vec2(area.min.x, left.y + ROW);
        }
        if left.y + SIZE <= area.max.y {
            left.x += ui.hint(left, SIZE, &hint.key, hint.does);
        }
    }
}
