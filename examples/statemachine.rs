//! The state-machine lab. Its rules are in `crates/statemachine`.

use glass_arcade::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(StateMachinePlugin).run()
}
