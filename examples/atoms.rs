//! Atoms: one click starts a chain reaction. Its rules are in `crates/atoms`.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(AtomsPlugin).run()
}
