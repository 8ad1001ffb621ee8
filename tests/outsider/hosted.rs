//! An app with Bevy's default features, and a camera, a sprite, a node and sound of its own.
//! `scripts/check-install` builds it in a separate project, and tests/arcade/embedding.rs plays it.
//! Its argument says how the game gets in.

use bevy::prelude::*;
use glass_arcade::{
    AsteroidsPlugin, AtomsPlugin, BlocksPlugin, HostPlugin, InvadersPlugin, StateMachinePlugin,
    host::StateChanged,
};

#[expect(dead_code, reason = "its `main`")]
#[path = "own-game.rs"]
mod pong;

fn main() -> AppExit {
    let mut app = App::new();
    let kira = bevy_kira_audio::AudioPlugin;
    match std::env::args().nth(1).expect("a way").as_str() {
        "engine-first" => app.add_plugins((DefaultPlugins, AsteroidsPlugin)),
        "game-first" => app.add_plugins((AsteroidsPlugin, DefaultPlugins)),
        "kira-first" => app.add_plugins((DefaultPlugins, kira, AsteroidsPlugin)),
        "kira-last" => app.add_plugins((AsteroidsPlugin, DefaultPlugins, kira)),
        "atoms" => app.add_plugins((DefaultPlugins, AtomsPlugin)),
        "blocks" => app.add_plugins((BlocksPlugin, DefaultPlugins)),
        "invaders" => app.add_plugins((DefaultPlugins, InvadersPlugin)),
        "lab" => app.add_plugins((StateMachinePlugin, DefaultPlugins)),
        "own-game" => app.add_plugins((DefaultPlugins, HostPlugin, pong::pong())),
        "no-camera" => return app.add_plugins((DefaultPlugins, AsteroidsPlugin)).add_observer(log_change).run(),
        other => panic!("no way is called {other}"),
    };
    app.add_systems(Startup, add_scene).add_observer(log_change).run()
}

/// Pure red at the top left, and pure green at the bottom left.
fn add_scene(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((
        Sprite::from_color(Color::srgb(0.0, 1.0, 0.0), Vec2::splat(60.0)),
        Transform::from_xyz(-610.0, -330.0, 0.0),
    ));
    commands.spawn((
        Node { width: px(60), height: px(60), ..default() },
        BackgroundColor(Color::srgb(1.0, 0.0, 0.0)),
    ));
}

fn log_change(changed: On<StateChanged>) {
    info!("{}", changed.change);
}
