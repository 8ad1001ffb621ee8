//! The rules that run a scene. Each tick:
//!
//! 1. takes up an edit, if there was one;
//! 2. notes where everyone is, so that no actor's turn depends on another's;
//! 3. lets each actor hear the last tick's messages, and then sense what its states wait for;
//! 4. moves each actor, and tells it what it ran into;
//! 5. removes those that vanished, and adds those that were spawned.

mod actor;
mod casting;
mod crowd;
mod deeds;
mod draw;
mod editing;
mod keys;
mod meaning;
mod moving;
mod report;
mod script;
mod sensing;
mod show;
mod view;

use glass_kit::{
    options::{OptionError, Options, Words},
    prelude::*,
};

pub use actor::Actor;
pub use keys::{ACTIONS, action_of};
pub use script::Script;
pub use show::Show;
pub use view::{SCREEN, STAGE};

use crate::scene::{MOST_BYTES, Scene};

/// The scene's text. Replacing it in mid-run is an edit.
pub const SCENE_FILE: Tunable<Words> =
    Tunable::file("scene_file", MOST_BYTES, check_scene).about("A scene of your own").replaceable();

fn check_scene(text: &str) -> Result<(), String> {
    Scene::read(text).map(drop).map_err(|fault| fault.to_string())
}

/// A mode that plays the scene which `start` finds in its options.
pub(crate) fn mode(name: &'static str, start: fn(&Options) -> Scene) -> Mode {
    Mode::new(name, move |rules| declare(rules, start(rules.options())))
        .screen(SCREEN.x, SCREEN.y)
        .uses(&ACTIONS)
        .option(SCENE_FILE)
        .ranking(Ranking::Unranked)
        .without_tab()
}

fn declare(rules: &mut Rules, scene: Scene) {
    let script = Script::new(scene, rules.options().text(SCENE_FILE));
    rules
        .charts()
        .message::<show::ActorMessage>()
        .track::<Actor>()
        .track::<Position>()
        .show::<Velocity>()
        .show::<HitShape>()
        .state(Show::starting(&script))
        .resource(script)
        .scratch(crowd::Crowds::default())
        .resource(deeds::Pending::default())
        .setup((casting::start_scene, view::follow))
        .tick((editing::take_up_edit, crowd::survey, show::pass_on_messages))
        .tick((sensing::sense, moving::move_actors, casting::recast, view::follow))
        .viewpoint(view::placement)
        .add(draw::declare)
        .report(report::report_scene)
        .autopilot(keys::try_the_keys);
}

/// A run of this scene by itself, outside any arcade.
pub fn setup_for(scene: &str) -> Result<Setup, OptionError> {
    let from_file = |options: &Options| {
        Scene::read(options.text(SCENE_FILE)).unwrap_or_else(|_| Scene::blank())
    };
    let game = Game::new("scene", "Scene").actions(&ACTIONS).mode(mode("scene", from_file));
    Setup::new(&game).with(SCENE_FILE.spec().name, scene)
}
