//! The keys of two players who share a keyboard, worked out from the keys that one player has.

use bevy::prelude::KeyCode::*;
use glass_kit::{
    Action,
    Control::{self, Key},
    Game, Player,
};

/// One player's key, and what takes its place for the left player and for the right.
const STAND_INS: [(Control, [&[Control]; 2]); 5] = [
    (Key(ArrowLeft), [&[Key(KeyA)], &[Key(ArrowLeft)]]),
    (Key(ArrowRight), [&[Key(KeyD)], &[Key(ArrowRight)]]),
    (Key(ArrowUp), [&[Key(KeyW)], &[Key(ArrowUp)]]),
    (Key(ArrowDown), [&[Key(KeyS)], &[Key(ArrowDown)]]),
    (Key(Space), [&[Key(Space)], &[Key(Enter), Key(NumpadEnter)]]),
];

/// For a game's other actions, in their order.
const SPARES: [[&[Control]; 2]; 8] = [
    [&[Key(KeyQ)], &[Key(Slash)]],
    [&[Key(KeyC)], &[Key(ShiftRight)]],
    [&[Key(KeyE)], &[Key(Quote)]],
    [&[Key(KeyV)], &[Key(Semicolon)]],
    [&[Key(KeyF)], &[Key(KeyL)]],
    [&[Key(KeyG)], &[Key(KeyK)]],
    [&[Key(KeyZ)], &[Key(KeyP)]],
    [&[Key(KeyX)], &[Key(KeyO)]],
];

fn stand_ins(action: Action) -> Option<[&'static [Control]; 2]> {
    let of_key = |key| STAND_INS.into_iter().find(|(usual, _)| usual == key).map(|(_, keys)| keys);
    action.controls().iter().find_map(of_key)
}

pub fn keys_of(game: &Game, player: Player, action: Action) -> &'static [Control] {
    let others = game.all_actions().iter().filter(|other| stand_ins(**other).is_none());
    let spare = || others.zip(SPARES).find(|(other, _)| **other == action).map(|(_, keys)| keys);
    stand_ins(action).or_else(spare).map_or(&[], |keys| keys[player])
}
