//! Invaders. Its rules are in `crates/invaders`.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(InvadersPlugin).run()
}
