//! Two arcade cabinets in an ordinary Bevy scene. You play the left one, and the right one plays
//! itself. Run it with `cargo run --example embed --features scene`.

use bevy::{camera::ScalingMode, prelude::*};
use glass_arcade::{
    HostPlugin, games,
    host::{Cabinet, CabinetCommand, Order, ScoreChanged, Screen, Silent},
    kit::Setup,
};

const ROOM: Vec2 = vec2(1280.0, 720.0);
const SCREEN: UVec2 = uvec2(544, 306);
const WALL: Color = Color::srgb(0.13, 0.09, 0.2);
const VIOLET: Color = Color::srgb(0.36, 0.2, 0.62);
const GREEN: Color = Color::srgb(0.1, 0.42, 0.38);
const GOLD: Color = Color::srgb(1.0, 0.85, 0.3);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, HostPlugin))
        .insert_resource(ClearColor(WALL))
        .add_systems(Startup, (add_room, add_cabinets))
        .add_systems(Update, (restart_on_r, fly_coins))
        .run()
}

/// The cabinet that the keys reach.
#[derive(Component)]
struct Yours;

/// The sign over it.
#[derive(Component)]
struct Scoreboard;

/// Its velocity, in pixels a second.
#[derive(Component)]
struct Coin(Vec2);

fn add_room(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: ROOM.x, min_height: ROOM.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection)));
    commands.spawn((
        Sprite::from_color(Color::srgb(0.07, 0.05, 0.11), vec2(4000.0, 1000.0)),
        Transform::from_xyz(0.0, -780.0, -2.0),
    ));
}

fn add_cabinets(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    // A cabinet draws on an image, and anything of Bevy's can show that.
    let left = images.add(Screen::blank_image(2 * SCREEN.x, 2 * SCREEN.y));
    let asteroids = Setup::new(&games::asteroids());
    commands
        .spawn((Cabinet::at_random(&asteroids), Screen::Image(left.clone()), Yours))
        .observe(pay_out);
    commands
        .spawn(furniture(-310.0, VIOLET, left, "Arrows fly, Space fires, R restarts"))
        .with_child((sign("YOUR SCORE: 0"), Scoreboard));

    let right = images.add(Screen::blank_image(2 * SCREEN.x, 2 * SCREEN.y));
    let invaders = Setup::new(&games::invaders());
    commands.spawn((Cabinet::on_autopilot(&invaders), Screen::Image(right.clone()), Silent));
    commands
        .spawn(furniture(310.0, GREEN, right, "This one plays itself"))
        .with_child(sign("INVADERS"));
}

/// A painted box with a screen and a caption.
fn furniture(x: f32, paint: Color, screen: Handle<Image>, caption: &str) -> impl Bundle {
    let screen = Sprite { custom_size: Some(SCREEN.as_vec2()), ..Sprite::from_image(screen) };
    let desk = Sprite::from_color(paint.darker(0.04), vec2(600.0, 64.0));
    (
        Sprite::from_color(paint, vec2(576.0, 600.0)),
        Transform::from_xyz(x, 0.0, 0.0),
        children![
            (screen, Transform::from_xyz(0.0, 50.0, 1.0)),
            (desk, Transform::from_xyz(0.0, -160.0, 1.0)),
            (Text2d::new(caption), Transform::from_xyz(0.0, -160.0, 2.0)),
        ],
    )
}

fn sign(words: &str) -> impl Bundle {
    (
        Text2d::new(words),
        TextFont::from_font_size(40.0),
        TextColor(GOLD),
        Transform::from_xyz(0.0, 252.0, 1.0),
    )
}

/// An observer of the left cabinet: the sign follows its score, and it throws a coin.
fn pay_out(
    changed: On<ScoreChanged>,
    mut commands: Commands,
    mut scoreboard: Single<&mut Text2d, With<Scoreboard>>,
) {
    let points = changed.score.points;
    info!("your score is {points}");
    scoreboard.0 = format!("YOUR SCORE: {points}");
    if points > 0 {
        let sideways = 60.0 * (points % 7) as f32 - 180.0;
        commands.spawn((
            Coin(vec2(sideways, 420.0)),
            Sprite::from_color(GOLD, Vec2::splat(22.0)),
            Transform::from_xyz(-310.0, -240.0, 5.0),
        ));
    }
}

fn fly_coins(
    mut commands: Commands,
    mut coins: Query<(Entity, &mut Coin, &mut Transform)>,
    time: Res<Time>,
) {
    for (entity, mut coin, mut transform) in &mut coins {
        coin.0.y -= 900.0 * time.delta_secs();
        transform.translation += coin.0.extend(0.0) * time.delta_secs();
        transform.rotate_z(6.0 * time.delta_secs());
        if transform.translation.y < -ROOM.y {
            commands.entity(entity).despawn();
        }
    }
}

/// A cabinet is changed only by a message.
fn restart_on_r(
    keys: Res<ButtonInput<KeyCode>>,
    yours: Single<(Entity, &Cabinet), With<Yours>>,
    mut orders: MessageWriter<CabinetCommand>,
) {
    let (entity, cabinet) = *yours;
    if keys.just_pressed(KeyCode::KeyR) {
        orders.write(Order::Restart(cabinet.setup().clone()).to(entity));
    }
}
