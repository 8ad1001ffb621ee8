//! A whole game in one file: Pong against the computer. `docs/adding-a-game.md` walks through it.

use glass_arcade::prelude::*;
use serde::Serialize;

const UP: Action = Action::new("up", "Up", &[Key(KeyCode::ArrowUp), Pad(GamepadButton::DPadUp)]);
const DOWN: Action =
    Action::new("down", "Down", &[Key(KeyCode::ArrowDown), Pad(GamepadButton::DPadDown)]);
const SERVE: Action =
    Action::new("serve", "Serve", &[Key(KeyCode::Space), Pad(GamepadButton::South)]);
const RIVAL: Tunable<f32> = Tunable::decimal("rival", 4.5, 0.0, 12.0).about("The rival's speed");

const COURT: Rect = Rect { min: vec2(40.0, 100.0), max: vec2(1240.0, 670.0) };
const BAT: Vec2 = vec2(16.0, 100.0);
const RADIUS: f32 = 9.0;
const GOALS_TO_WIN: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flow {
    Serving,
    Rally,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Serve,
    Goal,
    LastGoal,
}

impl MachineState for Flow {
    type Signal = Call;
}

const FLOW: &[(Flow, Call, Flow)] = &[
    (Flow::Serving, Call::Serve, Flow::Rally),
    (Flow::Rally, Call::Goal, Flow::Serving),
    (Flow::Rally, Call::LastGoal, Flow::Over),
    (Flow::Over, Call::Serve, Flow::Serving),
];

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
enum Side {
    Player,
    Rival,
}

#[derive(Resource, Clone, Debug, Default, Serialize)]
struct Goals([u32; 2]);

type Ball<'w, 's, D> = Single<'w, 's, D, With<Velocity>>;
type Bats<'w, 's, D> = Query<'w, 's, (&'static Side, D), Without<Velocity>>;

/// The game's name, actions, options and rules.
pub fn pong() -> Game {
    let mode = Mode::new("classic", |rules| {
        rules.flow(Table::new("match", Flow::Serving, FLOW)).state(Goals::default());
        rules.track::<Side>().track::<Position>().track::<Velocity>().setup(lay_out);
        rules.tick((serve, move_bats, (fly, return_ball, judge).run_if(while_in(Flow::Rally))));
        rules.on_enter(Flow::Serving, place_ball).draw(draw).autopilot(follow_ball);
    });
    let game = Game::new("pong", "Pong").about("First to five, against the computer.");
    game.actions(&[UP, DOWN, SERVE]).mode(mode.option(RIVAL))
}

fn main() -> AppExit {
    App::new().add_plugins((ArcadePlugin, pong())).run()
}

fn lay_out(mut commands: Commands) {
    for (side, x) in [(Side::Player, COURT.min.x + 40.0), (Side::Rival, COURT.max.x - 40.0)] {
        let at = Position(COURT.center().with_x(x));
        commands.spawn((Name::new("Bat"), side, at, HitShape::Box(BAT)));
    }
    let body = (Position::default(), Velocity::default(), HitShape::Circle(RADIUS));
    commands.spawn((Name::new("Ball"), body));
}

fn place_ball(
    mut ball: Ball<(&mut Position, &mut Velocity)>,
    (mut goals, mut score, mut random): (ResMut<Goals>, ResMut<Score>, ResMut<Random>),
) {
    (ball.0.0, ball.1.0) = (COURT.center(), vec2(-7.0, random.between(-3.0, 3.0)));
    if score.outcome.is_some() {
        (*goals, *score) = Default::default();
    }
}

fn serve(input: Res<Input>, mut calls: MessageWriter<Signal<Flow>>) {
    calls.write_batch(input.pressed(SERVE).then_some(Signal(Call::Serve)));
}

fn move_bats(
    mut bats: Bats<&mut Position>,
    ball: Ball<&Position>,
    input: Res<Input>,
    options: Res<Options>,
) {
    for (side, mut at) in &mut bats {
        let step = match side {
            Side::Player => 8.0 * (f32::from(input.active(DOWN)) - f32::from(input.active(UP))),
            Side::Rival => (ball.y - at.y).clamp(-options.get(RIVAL), options.get(RIVAL)),
        };
        at.y = (at.y + step).clamp(COURT.min.y + BAT.y / 2.0, COURT.max.y - BAT.y / 2.0);
    }
}

fn fly(ball: Ball<(&mut Position, &mut Velocity)>, mut cues: ResMut<Cues>) {
    let (mut at, mut velocity) = ball.into_inner();
    at.0 += velocity.0;
    let inside = at.y.clamp(COURT.min.y + RADIUS, COURT.max.y - RADIUS);
    if at.y != inside {
        (at.y, velocity.y) = (inside, -velocity.y);
        cues.play(Sound::Bounce.pitch(0.7));
    }
}

/// A bat sends the ball back a little faster, and more steeply the nearer its end it strikes.
fn return_ball(
    ball: Ball<(&Position, &mut Velocity)>,
    bats: Bats<&Position>,
    (mut score, mut cues): (ResMut<Score>, ResMut<Cues>),
) {
    let (at, mut velocity) = ball.into_inner();
    for (side, bat) in &bats {
        let incoming = (*side == Side::Player) == (velocity.x < 0.0);
        if incoming && HitShape::Box(BAT).bounds(bat.0).inflate(RADIUS).contains(at.0) {
            velocity.0 = vec2((velocity.x * -1.06).clamp(-18.0, 18.0), (at.y - bat.y) / 6.0);
            score.points += 10 * u64::from(*side == Side::Player);
            cues.play(Sound::Bounce);
            cues.burst(at.0, 50.0, 10, YELLOW);
        }
    }
}

fn judge(
    ball: Ball<&Position>,
    mut calls: MessageWriter<Signal<Flow>>,
    (mut goals, mut score, mut cues): (ResMut<Goals>, ResMut<Score>, ResMut<Cues>),
) {
    let (side, outcome, sound) = match ball.x {
        x if x > COURT.max.x => (Side::Player, Outcome::Won, Sound::Clear),
        x if x < COURT.min.x => (Side::Rival, Outcome::Lost, Sound::Crash),
        _ => return,
    };
    goals.0[side as usize] += 1;
    score.points += 100 * u64::from(side == Side::Player);
    score.outcome = (goals.0[side as usize] == GOALS_TO_WIN).then_some(outcome);
    calls.write(Signal(if score.outcome.is_some() { Call::LastGoal } else { Call::Goal }));
    cues.play(sound);
    cues.ripple(ball.0, 160.0, PINK);
}

fn draw(
    InMut(canvas): InMut<Canvas>,
    (bats, ball): (Bats<&Position>, Ball<&Position>),
    (flow, goals, score): (Single<&Machine<Flow>>, Res<Goals>, Res<Score>),
) {
    canvas.frame(COURT, 12.0, BLUE.fade(0.6));
    canvas.line(vec2(640.0, COURT.min.y), vec2(640.0, COURT.max.y), FAINT);
    canvas.text(vec2(640.0, 55.0), 22.0, DIM, format!("{} points", score.points)).centred();
    for (side, at) in &bats {
        let (pen, x) = if *side == Side::Player { (CYAN, 440.0) } else { (PINK, 840.0) };
        canvas.panel(HitShape::Box(BAT).bounds(at.0), 8.0, pen);
        canvas.text(vec2(x, 55.0), 52.0, pen, goals.0[*side as usize]).centred().bold();
    }
    canvas.disc(ball.0, RADIUS, YELLOW);
    let prompt = format!("Press {}", canvas.control(SERVE));
    match (flow.state(), score.outcome) {
        (Flow::Rally, _) => {}
        (Flow::Serving, _) => canvas.banner(CYAN, "YOUR SERVE", &[&prompt]),
        (Flow::Over, Some(Outcome::Won)) => canvas.banner(GREEN, "YOU WIN", &[&prompt]),
        (Flow::Over, _) => canvas.banner(RED, "GAME OVER", &[&prompt]),
    }
}

fn follow_ball(
    InMut(hands): InMut<Hands>,
    bats: Bats<&Position>,
    ball: Ball<&Position>,
    flow: Single<&Machine<Flow>>,
) {
    for (_, bat) in bats.iter().filter(|(side, _)| **side == Side::Player) {
        hands.hold(UP, ball.y < bat.y - 30.0);
        hands.hold(DOWN, ball.y > bat.y + 30.0);
    }
    hands.hold(SERVE, flow.state() != Flow::Rally && flow.age() == 60);
}
