//! The two ways to run games: as a whole program, or inside an app that has an engine of its own.

use bevy::{prelude::*, time::TimePlugin};
use glass_host::CabinetsPlugin;
use glass_kit::Games;

use crate::{assets, runner};

/// Runs games inside an app that has Bevy's `DefaultPlugins`, before or after this one.
///
/// Spawn a [`Cabinet`](glass_host::Cabinet) for each. If the app has added a [`Game`](glass_kit::Game)
/// and spawns no cabinet as it starts, that game is played in its window.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostPlugin;

impl Plugin for HostPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(assets::CABINETS);
    }
}

/// Serves whichever games were added. The plugins of the built-in games add this one.
///
/// In an app with no engine, it makes `App::run` the whole arcade: it reads the command line, and
/// adds the engine once it knows that a window is wanted. In an app with one, it is [`HostPlugin`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Games>();
        // An engine that is added later sets a runner of its own over this one.
        if !app.is_plugin_added::<TimePlugin>() {
            app.set_runner(run_alone_or_hosted);
        }
    }

    /// Only now is it known whether the app has brought an engine, and no host.
    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<CabinetsPlugin>() && !app.world().contains_resource::<Hosted>() {
            app.insert_resource(Hosted);
            assets::CABINETS.build(app);
            assets::CABINETS.finish(app);
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// One of the games' plugins has set the host up.
#[derive(Resource)]
struct Hosted;

fn run_alone_or_hosted(mut app: App) -> AppExit {
    if !app.is_plugin_added::<TimePlugin>() {
        return runner::run(app);
    }
    // Its engine has no runner, so it gets what Bevy gives such an app: one update.
    app.finish();
    app.cleanup();
    app.update();
    app.should_exit().unwrap_or(AppExit::Success)
}
