//! A whole game in one file: Pong, for one player or two. `docs/adding-a-game.md` walks through it.
//!
//! The screen is 1280 x 720 pixels, with y pointing down. The rules run 60 times a second, and each
//! run is a tick, so speeds are in pixels a tick.

use glass_arcade::{kit::Player, prelude::*};
use serde::Serialize;

// The rules see actions and never keys, so the player can rebind them.
const UP: Action = Action::new("up", "Up", &[Key(KeyCode::ArrowUp), Pad(GamepadButton::DPadUp)]);
const DOWN: Action =
    Action::new("down", "Down", &[Key(KeyCode::ArrowDown), Pad(GamepadButton::DPadDown)]);
const SERVE: Action =
    Action::new("serve", "Serve", &[Key(KeyCode::Space), Pad(GamepadButton::South)]);

/// An option: 4.5 unless the player sets it to something else from 0 to 12.
const RIVAL_SPEED: Tunable<f32> =
    Tunable::decimal("rival", 4.5, 0.0, 12.0).about("The rival's speed");

const COURT: Rect = Rect { min: vec2(40.0, 100.0), max: vec2(1240.0, 670.0) };
const BAT_SIZE: Vec2 = vec2(16.0, 100.0);
/// From a bat to the end of the court behind it.
const BAT_INSET: f32 = 40.0;
const PLAYER_SPEED: f32 = 8.0;
const BALL_RADIUS: f32 = 9.0;
const SERVE_SPEED: f32 = 7.0;
/// Each return multiplies the ball's speed by this, so that every rally ends.
const SPEED_UP: f32 = 1.06;
/// A much faster ball could jump over a bat between two ticks.
const TOP_SPEED: f32 = 18.0;
const POINTS_FOR_A_RETURN: u64 = 10;
const POINTS_FOR_A_GOAL: u64 = 100;
const GOALS_TO_WIN: u32 = 5;

fn main() -> AppExit {
    App::new().add_plugins((ArcadePlugin, pong())).run()
}

/// The game's name, actions, options and rules.
pub fn pong() -> Game {
    Game::new("pong", "Pong")
        .about("First to five, against the computer or a friend.")
        .actions(&[UP, DOWN, SERVE])
        .source(sources![self])
        .mode(Mode::new("classic", declare).option(RIVAL_SPEED))
        .mode(Mode::new("versus", declare).two_players())
}

/// Says what the game's state is, and when each system runs. Systems run in the order written.
fn declare(rules: &mut Rules) {
    rules
        .flow(Table::new("match", Flow::Serving, FLOW))
        .state(Goals::default())
        .track::<Side>()
        .track::<Position>()
        .track::<Velocity>()
        .setup(spawn_bats_and_ball)
        .on_enter(Flow::Serving, (place_ball, reset_scores.run_if(match_is_over)))
        .on_enter(Flow::Over, name_winner.run_if(two_players))
        .tick((serve, steer_bats, move_rival_bat.run_if(not(two_players))))
        .tick((move_ball, bounce_off_bats, score_goal).run_if(while_in(Flow::Rally)))
        .draw(draw_court)
        .draw(draw_bats_and_goals)
        .draw(draw_ball)
        .draw(draw_banner)
        .autopilot(follow_ball);
}

/// The match is always in exactly one of these states.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flow {
    Serving,
    Rally,
    Over,
}

/// What can move the match on to another state.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FlowSignal {
    Serve,
    Goal,
    LastGoal,
}

impl MachineState for Flow {
    type Signal = FlowSignal;
}

/// Each row reads: in this state, on this signal, go to that state.
const FLOW: &[(Flow, FlowSignal, Flow)] = &[
    (Flow::Serving, FlowSignal::Serve, Flow::Rally),
    (Flow::Rally, FlowSignal::Goal, Flow::Serving),
    (Flow::Rally, FlowSignal::LastGoal, Flow::Over),
    (Flow::Over, FlowSignal::Serve, Flow::Serving),
];

/// Marks the ball. Spawning it also adds every component that it requires.
#[derive(Component)]
#[require(Name::new("Ball"), Position, Velocity, HitShape::Circle(BALL_RADIUS))]
struct Ball;

/// What the two bats have in common.
#[derive(Component, Default)]
#[require(Name::new("Bat"), Position, HitShape::Box(BAT_SIZE))]
struct Bat;

#[derive(Component)]
#[require(Bat, Side::Player)]
struct PlayerBat;

#[derive(Component)]
#[require(Bat, Side::Rival)]
struct RivalBat;

/// Whose a bat is. The player has the left end of the court.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
enum Side {
    Player,
    Rival,
}

impl Side {
    fn seat(self) -> Player {
        match self {
            Self::Player => Player::One,
            Self::Rival => Player::Two,
        }
    }
}

#[derive(Resource, Clone, Debug, Default, Serialize)]
struct Goals {
    player: u32,
    rival: u32,
}

fn spawn_bats_and_ball(mut commands: Commands) {
    let middle = COURT.center().y;
    commands.spawn((PlayerBat, Position(vec2(COURT.min.x + BAT_INSET, middle))));
    commands.spawn((RivalBat, Position(vec2(COURT.max.x - BAT_INSET, middle))));
    commands.spawn(Ball);
}

/// A `Single` is the one entity that matches, so it needs no loop.
fn place_ball(
    ball: Single<(&mut Position, &mut Velocity), With<Ball>>,
    mut random: ResMut<Random>,
) {
    let (mut position, mut velocity) = ball.into_inner();
    position.0 = COURT.center();
    velocity.x = -SERVE_SPEED;
    // `Random` is seeded, so a replay gets the same serves.
    velocity.y = random.between(-3.0, 3.0);
}

/// A run condition: the system that it guards runs only when this is true.
fn match_is_over(score: Res<Score>) -> bool {
    score.outcome.is_some()
}

fn two_players(input: Res<Input>) -> bool {
    input.has_two_players()
}

fn name_winner(goals: Res<Goals>, mut score: ResMut<Score>) {
    score.winner = Some(if goals.player > goals.rival { Player::One } else { Player::Two });
}

fn reset_scores(mut goals: ResMut<Goals>, mut score: ResMut<Score>) {
    *goals = Goals::default();
    *score = Score::default();
}

/// This need not ask what state the match is in: `FLOW` has no row for a serve in a rally.
fn serve(input: Res<Input>, mut signals: MessageWriter<Signal<Flow>>) {
    if input.pressed_by_either(SERVE) {
        signals.write(Signal(FlowSignal::Serve));
    }
}

/// In a mode for one, the second player never presses anything.
fn steer_bats(mut bats: Query<(&mut Position, &Side), With<Bat>>, input: Res<Input>) {
    for (mut bat, side) in &mut bats {
        let keys = input.of(side.seat());
        let mut step = 0.0;
        if keys.active(UP) {
            step -= PLAYER_SPEED;
        }
        if keys.active(DOWN) {
            step += PLAYER_SPEED;
        }
        bat.y = keep_bat_on_court(bat.y + step);
    }
}

/// The rival always heads for the ball. Only its speed limit lets it be beaten.
fn move_rival_bat(
    mut bat: Single<&mut Position, With<RivalBat>>,
    // `Without` tells Bevy that the position read here is never the one written above.
    ball: Single<&Position, (With<Ball>, Without<RivalBat>)>,
    options: Res<Options>,
) {
    let speed = options.get(RIVAL_SPEED);
    let step = (ball.y - bat.y).clamp(-speed, speed);
    bat.y = keep_bat_on_court(bat.y + step);
}

fn keep_bat_on_court(y: f32) -> f32 {
    let half_height = BAT_SIZE.y / 2.0;
    y.clamp(COURT.min.y + half_height, COURT.max.y - half_height)
}

fn move_ball(ball: Single<(&mut Position, &mut Velocity), With<Ball>>, mut cues: ResMut<Cues>) {
    let (mut position, mut velocity) = ball.into_inner();
    position.0 += velocity.0;

    let top = COURT.min.y + BALL_RADIUS;
    let bottom = COURT.max.y - BALL_RADIUS;
    if position.y < top || position.y > bottom {
        // Left inside the wall, the ball could bounce again in the next tick.
        position.y = position.y.clamp(top, bottom);
        velocity.y = -velocity.y;
        // A cue asks the arcade for a sound or an effect. It never changes the game.
        cues.play(Sound::Bounce.pitch(0.7));
    }
}

fn bounce_off_bats(
    ball: Single<(&Position, &mut Velocity), With<Ball>>,
    bats: Query<(&Position, &HitShape, &Side), With<Bat>>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    let (position, mut velocity) = ball.into_inner();
    for (bat, shape, side) in &bats {
        let touches = shape.bounds(bat.0).inflate(BALL_RADIUS).contains(position.0);
        // A ball that has just been returned may still touch the bat, and must not turn again.
        let approaches = match side {
            Side::Player => velocity.x < 0.0,
            Side::Rival => velocity.x > 0.0,
        };
        if touches && approaches {
            velocity.x = (-velocity.x * SPEED_UP).clamp(-TOP_SPEED, TOP_SPEED);
            // The nearer the bat's end, the steeper the return: this is how a player aims.
            velocity.y = (position.y - bat.y) / 6.0;
            if *side == Side::Player {
                score.points += POINTS_FOR_A_RETURN;
            }
            cues.play(Sound::Bounce);
            cues.burst(position.0, 50.0, 10, YELLOW);
        }
    }
}

fn score_goal(
    ball: Single<&Position, With<Ball>>,
    mut goals: ResMut<Goals>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if ball.x > COURT.max.x {
        goals.player += 1;
        score.points += POINTS_FOR_A_GOAL;
        cues.play(Sound::Clear);
    } else if ball.x < COURT.min.x {
        goals.rival += 1;
        cues.play(Sound::Crash);
    } else {
        return;
    }
    cues.ripple(ball.0, 160.0, PINK);

    // An outcome tells the arcade that the match has ended and that the score is final.
    if goals.player == GOALS_TO_WIN {
        score.outcome = Some(Outcome::Won);
        signals.write(Signal(FlowSignal::LastGoal));
    } else if goals.rival == GOALS_TO_WIN {
        score.outcome = Some(Outcome::Lost);
        signals.write(Signal(FlowSignal::LastGoal));
    } else {
        signals.write(Signal(FlowSignal::Goal));
    }
}

/// A system that draws is handed the canvas first. It can read the world but not change it.
fn draw_court(InMut(canvas): InMut<Canvas>, score: Res<Score>, input: Res<Input>) {
    let middle = COURT.center().x;
    canvas.frame(COURT, 12.0, BLUE.fade(0.6));
    canvas.line(vec2(middle, COURT.min.y), vec2(middle, COURT.max.y), FAINT);
    if !input.has_two_players() {
        canvas.text(vec2(middle, 55.0), 22.0, DIM, format!("{} points", score.points)).centred();
    }
}

fn draw_bats_and_goals(
    InMut(canvas): InMut<Canvas>,
    player: Single<&Position, With<PlayerBat>>,
    rival: Single<&Position, With<RivalBat>>,
    goals: Res<Goals>,
) {
    canvas.panel(Rect::from_center_size(player.0, BAT_SIZE), 8.0, CYAN);
    canvas.text(vec2(440.0, 55.0), 52.0, CYAN, goals.player).centred().bold();

    canvas.panel(Rect::from_center_size(rival.0, BAT_SIZE), 8.0, PINK);
    canvas.text(vec2(840.0, 55.0), 52.0, PINK, goals.rival).centred().bold();
}

fn draw_ball(InMut(canvas): InMut<Canvas>, ball: Single<&Position, With<Ball>>) {
    canvas.disc(ball.0, BALL_RADIUS, YELLOW);
}

fn draw_banner(InMut(canvas): InMut<Canvas>, flow: Single<&Machine<Flow>>, score: Res<Score>) {
    // `control` names whichever key or button the player has bound.
    let prompt = format!("Press {}", canvas.control(SERVE));
    match flow.state() {
        Flow::Serving => canvas.banner(CYAN, "YOUR SERVE", &[&prompt]),
        Flow::Rally => {}
        Flow::Over => {
            if let Some(winner) = score.winner {
                let title = format!("{} WINS", canvas.name_of(winner).to_uppercase());
                canvas.banner(GREEN, &title, &[&prompt]);
            } else if score.outcome == Some(Outcome::Won) {
                canvas.banner(GREEN, "YOU WIN", &[&prompt]);
            } else {
                canvas.banner(RED, "GAME OVER", &[&prompt]);
            }
        }
    }
}

/// The autopilot plays the launcher's preview, and any seat that is given to the computer. Like a
/// player, it can only look and hold keys.
fn follow_ball(
    InMut(hands): InMut<Hands>,
    bats: Query<(&Position, &Side), With<Bat>>,
    ball: Single<&Position, With<Ball>>,
    flow: Single<&Machine<Flow>>,
) {
    // Without some slack, the bat would tremble up and down around the ball.
    const SLACK: f32 = 30.0;
    const TICKS_BEFORE_SERVING: u32 = 60;

    let Some((bat, _)) = bats.iter().find(|(_, side)| side.seat() == hands.player()) else {
        return;
    };
    hands.hold(UP, ball.y < bat.y - SLACK);
    hands.hold(DOWN, ball.y > bat.y + SLACK);
    if hands.player() == Player::One {
        hands.hold(SERVE, flow.state() != Flow::Rally && flow.age() >= TICKS_BEFORE_SERVING);
    }
}
