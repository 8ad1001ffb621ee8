//! A ball with no model behind it: the place where it is drawn is what the rules read and change.

mod draw;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{page, trail::Trail};

const FIELD: Vec2 = vec2(400.0, 200.0);
const RADIUS: f32 = 10.0;
const START: Vec2 = Vec2::splat(RADIUS);
const TRAIL_STEPS: usize = 60;

const STEP_TICKS: Tunable<u32> =
    Tunable::whole("step_ticks", 6, 1, 60).about("Ticks between two steps");
// A ball past a wall gets back only by a step as long as the one that took it there.
const STEP_X: Tunable<u32> =
    Tunable::whole("step_x", 3, 1, 10).about("How far a step goes sideways").needs_restart();
const STEP_Y: Tunable<u32> =
    Tunable::whole("step_y", 5, 1, 10).about("How far a step goes up or down").needs_restart();

const LESSON: &str = "The ball's position on the screen is its state: each step adds to x and y, \
    and the picture shows just that. Past a wall the step changes sign, which is all that the \
    machine remembers. Watch the ball sink in for a step.";

/// The signs of the ball's step.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Heading {
    DownRight,
    DownLeft,
    UpLeft,
    UpRight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wall {
    Left,
    Right,
    Top,
    Bottom,
}

const HEADING: Table<Heading> = Table::new(
    "heading",
    Heading::DownRight,
    &[
        (Heading::DownRight, Wall::Right, Heading::DownLeft),
        (Heading::DownRight, Wall::Bottom, Heading::UpRight),
        (Heading::DownLeft, Wall::Left, Heading::DownRight),
        (Heading::DownLeft, Wall::Bottom, Heading::UpLeft),
        (Heading::UpLeft, Wall::Left, Heading::UpRight),
        (Heading::UpLeft, Wall::Top, Heading::DownLeft),
        (Heading::UpRight, Wall::Right, Heading::UpLeft),
        (Heading::UpRight, Wall::Top, Heading::DownRight),
    ],
);

impl MachineState for Heading {
    type Signal = Wall;

    fn condition(wall: Wall) -> String {
        match wall {
            Wall::Left => format!("x < {RADIUS}"),
            Wall::Right => format!("x > {}", FIELD.x - RADIUS),
            Wall::Top => format!("y < {RADIUS}"),
            Wall::Bottom => format!("y > {}", FIELD.y - RADIUS),
        }
    }
}

impl Heading {
    fn step(self, options: &Options) -> Vec2 {
        let signs = match self {
            Self::DownRight => vec2(1.0, 1.0),
            Self::DownLeft => vec2(-1.0, 1.0),
            Self::UpLeft => vec2(-1.0, -1.0),
            Self::UpRight => vec2(1.0, -1.0),
        };
        signs * vec2(options.get(STEP_X) as f32, options.get(STEP_Y) as f32)
    }
}

/// The ball has gone past a wall.
#[derive(Message, Clone, Debug)]
struct Bounce(Wall);

pub fn mode() -> Mode {
    Mode::new("bounce", declare)
        .about("A ball whose place on the screen is its state")
        .field(draw::PLACEMENT)
        .upright(page::UPRIGHT_WIDTH, 1000.0, draw::UPRIGHT)
        .uses(&[])
        .option(STEP_TICKS)
        .option(STEP_X)
        .option(STEP_Y)
        .ranking(Ranking::Unranked)
}

fn declare(rules: &mut Rules) {
    rules
        .machine(HEADING)
        .message::<Bounce>()
        .track::<Position>()
        .show::<Trail>()
        .setup(place_ball)
        .tick((step_ball, turn_ball))
        .draw(page::heading("Bounce: the position is the state", LESSON))
        .add(draw::declare)
        .report(report_ball);
}

fn place_ball(mut commands: Commands) {
    commands.spawn((
        Name::new("Ball"),
        Position(START),
        HitShape::Circle(RADIUS),
        Machine::new(HEADING),
        Trail::of_length(TRAIL_STEPS),
    ));
}

fn step_ball(
    tick: Res<Tick>,
    options: Res<Options>,
    ball: Single<(&mut Position, &mut Trail, &Machine<Heading>)>,
    mut bounces: MessageWriter<Bounce>,
) {
    if !tick.0.is_multiple_of(options.get(STEP_TICKS)) {
        return;
    }
    let (mut at, mut trail, heading) = ball.into_inner();
    trail.extend(at.0);
    at.0 += heading.state().step(&options);
    let walls = [
        (at.x < RADIUS, Wall::Left),
        (at.x > FIELD.x - RADIUS, Wall::Right),
        (at.y < RADIUS, Wall::Top),
        (at.y > FIELD.y - RADIUS, Wall::Bottom),
    ];
    for (is_past, wall) in walls {
        if is_past {
            bounces.write(Bounce(wall));
        }
    }
}

fn turn_ball(
    mut bounces: MessageReader<Bounce>,
    ball: Single<(&Position, &mut Machine<Heading>)>,
    mut cues: ResMut<Cues>,
) {
    let (at, mut heading) = ball.into_inner();
    for &Bounce(wall) in bounces.read() {
        heading.signal(wall);
        let (contact, pitch) = match wall {
            Wall::Left => (at.with_x(0.0), 1.5),
            Wall::Right => (at.with_x(FIELD.x), 1.5),
            Wall::Top => (at.with_y(0.0), 1.25),
            Wall::Bottom => (at.with_y(FIELD.y), 1.0),
        };
        cues.play(Sound::Bounce.pitch(pitch).level(0.7));
        cues.burst(contact, 22.0, 10, CYAN);
    }
}

fn report_ball(InMut(report): InMut<Report>, ball: Single<&Position>) {
    #[derive(Serialize)]
    struct Fields {
        x: i32,
        y: i32,
    }
    report.field("ball", Fields { x: ball.x as i32, y: ball.y as i32 });
}
