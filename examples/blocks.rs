//! Falling blocks. Its rules are in `crates/blocks`.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(BlocksPlugin).run()
}
