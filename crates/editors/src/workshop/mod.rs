//! The workshop: a scene's charts, edited beside the scene as it runs.
//!
//! The editor holds the scene, and the game only follows. Each edit gives a new text, which goes to
//! the cabinet as a change of option. So it is recorded like any input, and the rules need no editor.
//!
//! | Path, from the top | Holds |
//! |---|---|
//! | `views` | the screen: the chart, the field and the panels, and what the pointer does on each |
//! | `session` | what the cabinet and the editor tell each other, and the opening of files |
//! | `pages` | what the panels list, and what each button does |
//! | `editor` | what is selected and which pages are open |
//! | `work` | what there is to open, its link, and the lessons that have been passed |

mod editor;
mod pages;
mod session;
mod views;
mod work;

use bevy::prelude::*;
use glass_shell::editing::{EditedModes, EditorSystems, editing};

/// Gives the state-machine lab's modes `workshop` and `lessons` their editor. It does nothing in an
/// app that has no shell.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorkshopPlugin;

impl Plugin for WorkshopPlugin {
    fn build(&self, app: &mut App) {
        let mut edited = app.world_mut().get_resource_or_init::<EditedModes>();
        edited.add("statemachine", work::LESSONS_MODE, "Lessons");
        edited.add("statemachine", work::WORKSHOP_MODE, "Workshop");
        let systems =
            (session::follow_cabinet, session::open_arrivals, views::draw, session::run_errands);
        app.init_resource::<session::Session>().init_resource::<views::Views>();
        app.add_systems(
            Update,
            systems.chain().in_set(EditorSystems).run_if(editing("statemachine")),
        );
    }
}
