//! Asteroids' rules, drawn with plain Bevy `Sprite`s from PNG files.
//! Run it with `cargo run --example sprites --features scene`.
//!
//! There are two worlds. The game's own is inside its cabinet, where it ticks 60 times a second.
//! The app's has a sprite for each of the game's objects, and copies their places in every frame.

use bevy::{camera::ScalingMode, platform::collections::HashMap, prelude::*};
use glass_arcade::{
    HostPlugin,
    asteroids::{Meteor, Ship, Shot, Spin},
    games,
    host::{Cabinet, HostSystems, RoundOver, ScoreChanged, Screen, StateChanged},
    kit::{Position, Setup},
};

/// The game's field, in its own pixels.
const FIELD: Vec2 = vec2(1280.0, 720.0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, HostPlugin))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.04, 0.09)))
        .add_systems(Startup, start)
        .add_systems(Update, follow_game.after(HostSystems::Play))
        .add_observer(show_score)
        .add_observer(show_state)
        .add_observer(show_end)
        .run()
}

#[derive(Resource)]
struct Art {
    ship: Handle<Image>,
    meteor: Handle<Image>,
    shot: Handle<Image>,
}

/// A sprite that stands for this entity of the game's world.
#[derive(Component)]
struct Shows(Entity);

#[derive(Component)]
struct ScoreLine;

#[derive(Component)]
struct Prompt;

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    // The host ticks the game, passes the keys on and plays its sounds, but draws nothing.
    commands.spawn((Cabinet::at_random(&Setup::new(&games::asteroids())), Screen::Nowhere));

    commands.insert_resource(Art {
        ship: assets.load("sprites/ship.png"),
        meteor: assets.load("sprites/meteor.png"),
        shot: assets.load("sprites/shot.png"),
    });
    let scaling_mode = ScalingMode::AutoMin { min_width: FIELD.x, min_height: FIELD.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection)));
    commands.spawn((ScoreLine, line_of_text("0", 320.0)));
    commands.spawn((Prompt, line_of_text("", -120.0)));
}

fn line_of_text(words: &str, height: f32) -> impl Bundle {
    (Text2d::new(words), TextFont::from_font_size(32.0), Transform::from_xyz(0.0, height, 1.0))
}

fn follow_game(
    mut commands: Commands,
    mut sprites: Query<(Entity, &Shows, &mut Sprite, &mut Transform)>,
    cabinet: Single<&Cabinet>,
    art: Res<Art>,
) {
    let mut objects = objects_in(cabinet.world(), &art);
    for (entity, Shows(object), mut sprite, mut transform) in &mut sprites {
        if let Some((new_sprite, new_transform)) = objects.remove(object) {
            *sprite = new_sprite;
            *transform = new_transform;
        } else {
            commands.entity(entity).despawn();
        }
    }
    // Those that are left have no sprite yet.
    for (object, (sprite, transform)) in objects {
        commands.spawn((Shows(object), sprite, transform));
    }
}

/// How each of the game's objects should look. These are the components that its rules use.
fn objects_in(game: &World, art: &Art) -> HashMap<Entity, (Sprite, Transform)> {
    let mut objects = HashMap::new();
    if let Some(mut ships) = game.try_query::<(Entity, &Ship, &Position)>() {
        for (entity, ship, at) in ships.iter(game) {
            objects.insert(entity, (sprite(&art.ship, 44.0), place(at, ship.heading)));
        }
    }
    if let Some(mut meteors) = game.try_query::<(Entity, &Meteor, &Spin, &Position)>() {
        for (entity, meteor, spin, at) in meteors.iter(game) {
            let size = 2.2 * meteor.radius();
            objects.insert(entity, (sprite(&art.meteor, size), place(at, spin.angle)));
        }
    }
    if let Some(mut shots) = game.try_query_filtered::<(Entity, &Position), With<Shot>>() {
        for (entity, at) in shots.iter(game) {
            objects.insert(entity, (sprite(&art.shot, 16.0), place(at, 0.0)));
        }
    }
    objects
}

fn sprite(image: &Handle<Image>, size: f32) -> Sprite {
    Sprite { custom_size: Some(Vec2::splat(size)), ..Sprite::from_image(image.clone()) }
}

/// The game measures from its top left corner with y down. Bevy measures from the middle with y up.
fn place(at: &Position, clockwise: f32) -> Transform {
    let from_middle = at.0 - FIELD / 2.0;
    Transform::from_xyz(from_middle.x, -from_middle.y, 0.0)
        .with_rotation(Quat::from_rotation_z(-clockwise))
}

fn show_score(changed: On<ScoreChanged>, mut line: Single<&mut Text2d, With<ScoreLine>>) {
    info!("your score is {}", changed.score.points);
    line.0 = changed.score.points.to_string();
}

fn show_state(changed: On<StateChanged>, mut prompt: Single<&mut Text2d, With<Prompt>>) {
    info!("{}", changed.change);
    let words = match changed.change.to() {
        "GetReady" => "Space starts and fires. The arrow keys fly.",
        "Dead" => "Wrecked!",
        _ => "",
    };
    prompt.0 = words.to_owned();
}

fn show_end(over: On<RoundOver>, mut prompt: Single<&mut Text2d, With<Prompt>>) {
    prompt.0 = format!("{} points. Space plays again.", over.score.points);
}
