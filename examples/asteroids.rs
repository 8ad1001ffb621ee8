//! Asteroids. Its rules are in `crates/asteroids`.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(AsteroidsPlugin).run()
}
