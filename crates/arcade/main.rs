//! The whole arcade.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(AllGamesPlugin).run()
}
