//! A world five times as wide as the view. Everything lives in world coordinates, and a camera
//! says which part of them is on screen.

mod draw;

use bevy_ecs::prelude::*;
use glass_invaders::march::{LEFT, RIGHT};
use glass_kit::prelude::*;
use serde::Serialize;

use crate::page;

const WORLD: Rect = Rect { min: Vec2::ZERO, max: vec2(3200.0, 400.0) };
const VIEW: Vec2 = vec2(640.0, 400.0);
/// How far the walker may be from the middle of the view.
const SLACK: f32 = 80.0;
const GROUND: f32 = 350.0;
const START_X: f32 = 100.0;
const STEP: f32 = 4.0;
const WALKER_SIZE: Vec2 = vec2(24.0, 56.0);
const TREES: u32 = 24;
const STARS: u32 = 35;

const LESSON: &str = "Every object has a place in the world, which scrolling never changes. The \
    camera has one too, and an object is drawn at its own x less the camera's. Whatever falls \
    outside the view is still there, but is not drawn.";

#[derive(Component)]
#[require(Name::new("Walker"), HitShape::Box(WALKER_SIZE), Kind::Walker)]
struct Walker;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Walker,
    Tree,
    Star,
}

pub fn mode() -> Mode {
    Mode::new("scroll", declare)
        .about("A world wider than the screen, seen through a camera")
        .field(draw::PLACEMENT)
        .upright(page::UPRIGHT_WIDTH, 1000.0, draw::UPRIGHT)
        .uses(&[LEFT, RIGHT])
        .ranking(Ranking::Unranked)
}

fn declare(rules: &mut Rules) {
    rules
        .camera::<Walker>(FollowCamera::within(WORLD).view_size(VIEW).slack(vec2(SLACK, 0.0)))
        .track::<Position>()
        .track::<Velocity>()
        .show::<Kind>()
        .setup(plant_world)
        .tick(walk)
        .add(draw::declare)
        .draw(page::heading("Scroll: the world and the screen", LESSON))
        .report(report_view)
        .autopilot(walk_to_and_fro);
}

/// The scenery is the same for every seed, so that a class sees one world.
fn plant_world(mut commands: Commands) {
    let mut random = Random::new(1);
    for index in 0..TREES {
        let x = (index as f32 + random.between(0.3, 0.7)) * WORLD.width() / TREES as f32;
        let size = vec2(60.0, random.between(90.0, 190.0)).round();
        let at = vec2(x.round(), GROUND - size.y / 2.0);
        commands.spawn((Name::new("Tree"), Kind::Tree, Position(at), HitShape::Box(size)));
    }
    for index in 0..STARS {
        let x = (index as f32 + random.between(0.1, 0.9)) * WORLD.width() / STARS as f32;
        let at = vec2(x, random.between(50.0, 140.0)).round();
        commands.spawn((Name::new("Star"), Kind::Star, Position(at), HitShape::Circle(8.0)));
    }
    commands.spawn((
        Walker,
        Position(vec2(START_X, GROUND - WALKER_SIZE.y / 2.0)),
        Velocity::default(),
    ));
}

fn walk(walker: Single<(&mut Position, &mut Velocity), With<Walker>>, input: Res<Input>) {
    let (mut at, mut velocity) = walker.into_inner();
    let mut step = 0.0;
    if input.active(LEFT) {
        step -= STEP;
    }
    if input.active(RIGHT) {
        step += STEP;
    }
    let x = (at.x + step).clamp(WORLD.min.x, WORLD.max.x);
    velocity.x = x - at.x;
    at.x = x;
}

fn is_in_view(camera: &FollowCamera, at: &Position, shape: &HitShape) -> bool {
    !shape.bounds(at.0).intersect(camera.view()).is_empty()
}

fn report_view(
    InMut(report): InMut<Report>,
    walker: Single<&Position, With<Walker>>,
    objects: Query<(&Position, &HitShape)>,
    camera: Res<FollowCamera>,
) {
    #[derive(Serialize)]
    struct Place {
        x: i32,
        y: i32,
    }
    let corner = camera.view().min;
    report.field("walker", Place { x: walker.x as i32, y: walker.y as i32 });
    report.field("camera", Place { x: corner.x as i32, y: corner.y as i32 });
    report.field(
        "drawn",
        objects.iter().filter(|(at, shape)| is_in_view(&camera, at, shape)).count(),
    );
    report.field("objects", objects.iter().len());
}

fn walk_to_and_fro(InMut(hands): InMut<Hands>, tick: Res<Tick>) {
    const TICKS_EACH_WAY: u32 = 800;
    let is_outward = (tick.0 / TICKS_EACH_WAY).is_multiple_of(2);
    hands.hold(RIGHT, is_outward);
    hands.hold(LEFT, !is_outward);
}
