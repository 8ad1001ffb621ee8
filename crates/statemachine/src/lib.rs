//! The state-machine lab of Glass Arcade: five live demos, with no renderer.
//!
//! | Mode | Shows |
//! |---|---|
//! | `patrol` | two machines that meet only through collision listeners |
//! | `bounce` | an object whose place on the screen is its state |
//! | `march` | a machine that loops, and the same one with a final state |
//! | `status` | several things true at once: grouped flags instead of one machine |
//! | `scroll` | a world wider than the screen, and a camera |
//!
//! Each mode has a module of its name. The rules of `march` are those of `glass-invaders`.
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let mut patrol = Simulation::new(&Setup::new(&glass_statemachine::game()));
//! patrol.ticks(141);
//! assert_eq!(patrol.report()["guard"]["state"], "Down");
//! assert_eq!(patrol.report()["runner"]["state"], "WaitCollisionRight");
//! ```

mod bounce;
mod march;
mod page;
mod patrol;
mod scroll;
mod status;
#[cfg(test)]
mod tests;
mod trail;

use glass_kit::prelude::*;

/// The lab, as a game whose modes are tabs.
pub fn game() -> Game {
    Game::new("statemachine", "State machines")
        .about("Five small demos of how game objects remember what they are doing")
        .accent(YELLOW)
        .tabbed()
        .actions(&patrol::ACTIONS)
        .actions(&march::ACTIONS)
        .actions(&status::ACTIONS)
        .mode(patrol::mode())
        .mode(bounce::mode())
        .mode(march::mode())
        .mode(status::mode())
        .mode(scroll::mode())
}
