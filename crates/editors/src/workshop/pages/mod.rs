//! What the panels list, and what each button does. All that the pointer can do on the chart or the
//! field can be done here too, so keys alone will do.

mod arrows;
mod details;
mod files;
mod kinds;
mod lessons;
mod notes;
mod numbers;
mod phrases;
mod scene;
mod states;

pub use arrows::{choose_target, start_arrow};
pub use details::{delete_selection, details};
pub use files::{open_bytes, open_file_menu, open_path};
pub use kinds::{place_actor, rounded};
pub use lessons::open_lessons;
pub use notes::notes;
pub use states::{add_state, move_state, nest_state};
