//! The level editor of Atoms. It draws the level itself, and starts the game only to try it.
//!
//! | Path, from the top | Holds |
//! |---|---|
//! | `session` | which level is open, keeping it, and what the editor asks of the cabinet |
//! | `screen`, `board` | the screen, and what the pointer does on the field |
//! | `pages` | what the panel lists, and what each button does |
//! | `editor`, `parts` | the level with its undo, what is selected, and the changes that can be made |

mod board;
mod editor;
mod pages;
mod parts;
mod screen;
mod session;

use bevy::prelude::*;
use glass_atoms::levels::EDITOR;
use glass_shell::editing::{EditedModes, EditorSystems, editing};

/// Gives Atoms' mode `editor` its screen. It does nothing in an app that has no shell.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelEditorPlugin;

impl Plugin for LevelEditorPlugin {
    fn build(&self, app: &mut App) {
        app.world_mut().get_resource_or_init::<EditedModes>().add("atoms", EDITOR, "Level editor");
        let systems =
            (session::follow_cabinet, session::open_arrivals, session::draw, session::run_errands);
        app.init_resource::<session::Session>();
        app.add_systems(Update, systems.chain().in_set(EditorSystems).run_if(editing("atoms")));
    }
}
