//! The state-machine lab of Glass Arcade: five live demos, a workshop and lessons, with no renderer.
//!
//! | Mode | Shows |
//! |---|---|
//! | `patrol` | two machines that meet only through collision listeners |
//! | `bounce` | an object whose place on the screen is its state |
//! | `march` | a machine that loops, and the same one with a final state |
//! | `status` | several things true at once: grouped flags instead of one machine |
//! | `scroll` | a world wider than the screen, and a camera |
//! | `workshop`, `lessons` | a scene that is made of charts, to edit as it runs |
//!
//! Each demo has a module of its name. The rules of `march` are those of `glass-invaders`, and the
//! last two modes are those of `glass-scenes`.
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

use glass_kit::{debug::SourceFile, prelude::*};

/// The lab, as a game whose modes are tabs.
pub fn game() -> Game {
    // A scene's left and right are the march's.
    let mut scene_actions = glass_scenes::play::ACTIONS.to_vec();
    scene_actions.retain(|action| !march::ACTIONS.contains(action));
    Game::new("statemachine", "State machines")
        .about("See how game objects remember what they are doing, and build your own")
        .accent(YELLOW)
        .source(SOURCE)
        .source(glass_invaders::SOURCE)
        .source(glass_scenes::SOURCE)
        .tabbed()
        .actions(&patrol::ACTIONS)
        .actions(&march::ACTIONS)
        .actions(&status::ACTIONS)
        .actions(&scene_actions)
        .mode(patrol::mode())
        .mode(bounce::mode())
        .mode(march::mode())
        .mode(status::mode())
        .mode(scroll::mode())
        .mode(glass_scenes::workshop())
        .mode(glass_scenes::lessons())
}

/// The files of its systems, for the inspector to show.
const SOURCE: &[SourceFile] = sources![
    "bounce/mod.rs",
    "page.rs",
    "patrol/collision.rs",
    "patrol/guard.rs",
    "patrol/mod.rs",
    "patrol/runner.rs",
    "scroll/mod.rs",
    "status/mod.rs",
    "status/pose.rs",
    "status/scene.rs"
];
