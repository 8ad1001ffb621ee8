//! What a picture may say of whoever sits at the game: their names, and what they press.

use super::{Canvas, NO_CONTROL};
use crate::{Action, Player};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SeatNames {
    name: Option<String>,
    controls: Vec<(Action, String)>,
    is_only_watched: bool,
}

impl Canvas {
    /// What the player presses for `action`, on the device last used: "Space", say. The viewer
    /// of a replay presses nothing, and is not shown a line of text that has this in it. Of two
    /// players, it is the first who is at this machine.
    pub fn control(&self, action: Action) -> String {
        let here = Player::BOTH.into_iter().find(|player| self.has_controls_for(*player));
        self.control_of(here.unwrap_or_default(), action)
    }

    /// The same for either player.
    pub fn control_of(&self, player: Player, action: Action) -> String {
        if !self.has_controls_for(player) {
            return NO_CONTROL.to_string();
        }
        let named = self.seats[player].controls.iter().find(|(named, _)| *named == action);
        named.map_or(action.label(), |(_, name)| name).to_owned()
    }

    /// Whether this player is a person at this machine.
    pub(crate) fn has_controls_for(&self, player: Player) -> bool {
        !self.seats[player].is_only_watched
    }

    /// What a player is called: `Player 2`, unless the arcade knows better.
    pub fn name_of(&self, player: Player) -> String {
        self.seats[player].name.clone().unwrap_or_else(|| player.to_string())
    }

    /// The same with their number, for a game that marks what is theirs by that.
    pub fn numbered_name_of(&self, player: Player) -> String {
        match self.name_of(player) {
            name if name.starts_with(&player.to_string()) => name,
            name => format!("{}: {name}", player.number()),
        }
    }

    /// Tells the canvas what [`Self::name_of`] should answer.
    pub fn name_player(&mut self, player: Player, name: String) {
        self.seats[player].name = Some(name);
    }

    /// Tells the canvas what [`Self::control_of`] should answer.
    pub fn name_control(&mut self, player: Player, action: Action, name: String) {
        self.seats[player].controls.push((action, name));
    }

    /// Tells the canvas that nobody here plays this seat, so that it asks them for no key.
    pub fn name_no_controls_for(&mut self, player: Player) {
        self.seats[player].is_only_watched = true;
    }

    /// The same for every seat.
    pub fn name_no_controls(&mut self) {
        for player in Player::BOTH {
            self.name_no_controls_for(player);
        }
    }
}
