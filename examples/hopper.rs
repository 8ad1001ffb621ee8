//! A side-scroller in one file: hop to the flag, and land on the beetles. Read `pong.rs` first;
//! `docs/hopper.md` walks through what is new here.

use std::f32::consts::PI;

use glass_arcade::prelude::*;
use serde::Serialize;

const LEFT: Action =
    Action::new("left", "Left", &[Key(KeyCode::ArrowLeft), Pad(GamepadButton::DPadLeft)]);
const RIGHT: Action =
    Action::new("right", "Right", &[Key(KeyCode::ArrowRight), Pad(GamepadButton::DPadRight)]);
const HOP: Action = Action::new("hop", "Hop", &[Key(KeyCode::Space), Pad(GamepadButton::South)]);

// These files are built into the program. A path starts at this file's folder.
const FROG_PICTURE: Png = png!("hopper/frog.png");
const BEETLE_PICTURE: Png = png!("hopper/beetle.png");
const HOP_SOUND: Sound = sound!("hopper/hop.wav");
const STOMP_SOUND: Sound = sound!("hopper/stomp.ogg");

/// Four screens wide.
const WORLD: Rect = Rect { min: Vec2::ZERO, max: vec2(5120.0, 720.0) };
const GROUND: f32 = 620.0;
const FLAG_X: f32 = 4900.0;
/// Each ledge's left end. They can be landed on from above, and hopped through from below.
const LEDGES: [Vec2; 7] = [
    vec2(900.0, 490.0),
    vec2(1250.0, 370.0),
    vec2(2100.0, 490.0),
    vec2(2450.0, 260.0),
    vec2(3200.0, 490.0),
    vec2(3550.0, 370.0),
    vec2(4200.0, 260.0),
];
const LEDGE_WIDTH: f32 = 240.0;
const BEETLES_X: [f32; 8] = [1000.0, 1500.0, 2000.0, 2600.0, 2900.0, 3500.0, 4000.0, 4400.0];

const FROG_SIZE: Vec2 = vec2(64.0, 64.0);
const BEETLE_SIZE: Vec2 = vec2(64.0, 40.0);
const RUN_SPEED: f32 = 6.0;
const HOP_SPEED: f32 = 17.0;
const SPRINGY_HOP_SPEED: f32 = 23.0;
const GRAVITY: f32 = 0.9;
/// A beetle charges at a frog that is nearer than this.
const BEETLE_SIGHT: f32 = 260.0;

fn main() -> AppExit {
    App::new().add_plugins((ArcadePlugin, hopper())).run()
}

/// The game's name, actions and rules.
pub fn hopper() -> Game {
    Game::new("hopper", "Hopper")
        .about("Hop to the flag, and land on the beetles.")
        .accent(GREEN)
        .actions(&[LEFT, RIGHT, HOP])
        .source(sources![self])
        .mode(Mode::new("classic", declare))
}

fn declare(rules: &mut Rules) {
    rules
        .flow(FLOW)
        .machine(MOOD)
        .message::<Stomped>()
        .camera::<Frog>(FollowCamera::within(WORLD).slack(vec2(120.0, 0.0)))
        .track::<Frog>()
        .track::<Position>()
        .track::<Velocity>()
        .on_enter(Flow::Playing, start_round)
        .on_object_enter(Mood::Walking, turn_round)
        .on_object_enter(Mood::Charging, charge)
        .on_object_enter(Mood::Flipped, lie_still)
        .on_object_exit(Mood::Flipped, get_up)
        .tick(play_again.run_if(while_in(Flow::Over)))
        .tick((steer_frog, move_frog, move_beetles, meet_beetles).run_if(while_in(Flow::Playing)))
        .tick(
            (flip_beetles, reward_stomps, eat_berries, reach_flag).run_if(while_in(Flow::Playing)),
        )
        .draw(draw_hills)
        .draw_field(draw_level)
        .draw_field(draw_creatures)
        .draw(draw_score)
        .autopilot(hop_along);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flow {
    Playing,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FlowSignal {
    Caught,
    AtFlag,
    Again,
}

impl MachineState for Flow {
    type Signal = FlowSignal;
}

const FLOW: Table<Flow> = Table::new(
    "round",
    Flow::Playing,
    &[
        (Flow::Playing, FlowSignal::Caught, Flow::Over),
        (Flow::Playing, FlowSignal::AtFlag, Flow::Over),
        (Flow::Over, FlowSignal::Again, Flow::Playing),
    ],
);

/// Each beetle has a machine of its own, in one of these states.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Walking,
    Charging,
    Flipped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum MoodSignal {
    SeesFrog,
    Stomp,
}

impl MachineState for Mood {
    type Signal = MoodSignal;
}

const MOOD: Table<Mood> = Table::new(
    "mood",
    Mood::Walking,
    &[
        (Mood::Walking, MoodSignal::SeesFrog, Mood::Charging),
        (Mood::Walking, MoodSignal::Stomp, Mood::Flipped),
        (Mood::Charging, MoodSignal::Stomp, Mood::Flipped),
    ],
)
.timed(&[(Mood::Charging, 100, Mood::Walking), (Mood::Flipped, 180, Mood::Walking)])
.reentering(&[(Mood::Flipped, MoodSignal::Stomp)]);

// The frog is several things at once: one from each group, at most.
statuses! {
    enum Status in Group {
        Footing { Grounded, Airborne }
        Legs { Springy }
    }
}

#[derive(Component, Clone, Debug, Default, Serialize)]
#[require(Name::new("Frog"), Velocity, HitShape::Box(FROG_SIZE * 0.7))]
struct Frog {
    status: Flags<Status>,
    faces_left: bool,
}

#[derive(Component)]
#[require(Name::new("Beetle"), Velocity, HitShape::Box(BEETLE_SIZE), Machine::<Mood>::new(MOOD))]
struct Beetle;

#[derive(Component)]
#[require(Name::new("Berry"), HitShape::Circle(14.0))]
struct Berry;

/// The frog has landed on this beetle. Its sender knows nothing of what follows.
#[derive(Message, Clone, Debug)]
struct Stomped(Entity);

fn start_round(
    mut commands: Commands,
    old: Query<Entity, With<Position>>,
    mut score: ResMut<Score>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    *score = Score::default();
    commands.spawn((Frog::default(), Position(vec2(200.0, GROUND - FROG_SIZE.y / 2.0))));
    for x in BEETLES_X {
        commands.spawn((Beetle, Position(vec2(x, GROUND - BEETLE_SIZE.y / 2.0))));
    }
    for ledge in LEDGES {
        commands.spawn((Berry, Position(ledge + vec2(LEDGE_WIDTH / 2.0, -40.0))));
    }
}

fn play_again(input: Res<Input>, mut signals: MessageWriter<Signal<Flow>>) {
    if input.pressed(HOP) {
        signals.write(Signal(FlowSignal::Again));
    }
}

fn steer_frog(frog: Single<(&mut Frog, &mut Velocity)>, input: Res<Input>, mut cues: ResMut<Cues>) {
    let (mut frog, mut velocity) = frog.into_inner();
    velocity.x = 0.0;
    if input.active(LEFT) {
        velocity.x = -RUN_SPEED;
        frog.faces_left = true;
    }
    if input.active(RIGHT) {
        velocity.x = RUN_SPEED;
        frog.faces_left = false;
    }
    if input.pressed(HOP) && frog.status.has(Status::Grounded) {
        velocity.y = if frog.status.has(Status::Springy) { -SPRINGY_HOP_SPEED } else { -HOP_SPEED };
        frog.status.remove(Status::Springy);
        cues.play(HOP_SOUND);
    }
}

fn move_frog(frog: Single<(&mut Frog, &mut Position, &mut Velocity)>) {
    let (mut frog, mut at, mut velocity) = frog.into_inner();
    let feet = at.y + FROG_SIZE.y / 2.0;
    let is_below =
        |ledge: &&Vec2| (ledge.x..ledge.x + LEDGE_WIDTH).contains(&at.x) && ledge.y >= feet;
    let floor = LEDGES.iter().filter(is_below).map(|ledge| ledge.y).fold(GROUND, f32::min);

    velocity.y += GRAVITY;
    at.x = (at.x + velocity.x).clamp(WORLD.min.x, WORLD.max.x);
    at.y += velocity.y;
    let mut footing = Status::Airborne;
    if feet + velocity.y >= floor {
        at.y = floor - FROG_SIZE.y / 2.0;
        velocity.y = 0.0;
        footing = Status::Grounded;
    }
    // Setting one status clears the rest of its group.
    frog.status.set(footing).expect("no status forbids another");
}

fn move_beetles(
    mut beetles: Query<(&mut Position, &Velocity, &mut Machine<Mood>), With<Beetle>>,
    frog: Single<&Position, (With<Frog>, Without<Beetle>)>,
) {
    for (mut at, velocity, mut mood) in &mut beetles {
        at.x = (at.x + velocity.x).clamp(WORLD.min.x, FLAG_X);
        // A beetle that has only just calmed down is not looking.
        if mood.state() == Mood::Walking && mood.age() > 60 && at.distance(frog.0) < BEETLE_SIGHT {
            mood.signal(MoodSignal::SeesFrog);
        }
    }
}

fn meet_beetles(
    frog: Single<(&Position, &HitShape, &mut Velocity), With<Frog>>,
    beetles: Query<(Entity, &Position, &HitShape, &Machine<Mood>)>,
    mut stomps: MessageWriter<Stomped>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    let (frog_at, frog_shape, mut velocity) = frog.into_inner();
    let is_falling = velocity.y > 0.0;
    for (beetle, at, shape, mood) in &beetles {
        if frog_shape.bounds(frog_at.0).intersect(shape.bounds(at.0)).is_empty() {
            continue;
        }
        if is_falling {
            velocity.y = -HOP_SPEED * 0.8;
            stomps.write(Stomped(beetle));
        } else if mood.state() != Mood::Flipped {
            score.outcome = Some(Outcome::Lost);
            signals.write(Signal(FlowSignal::Caught));
            cues.play(Sound::Crash);
            cues.shake(0.6);
        }
    }
}

fn flip_beetles(mut stomps: MessageReader<Stomped>, mut moods: Query<&mut Machine<Mood>>) {
    for Stomped(beetle) in stomps.read() {
        if let Ok(mut mood) = moods.get_mut(*beetle) {
            mood.signal(MoodSignal::Stomp);
        }
    }
}

/// A second reader of the same message.
fn reward_stomps(
    mut stomps: MessageReader<Stomped>,
    places: Query<&Position>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    for Stomped(beetle) in stomps.read() {
        score.points += 10;
        cues.play(STOMP_SOUND);
        if let Ok(at) = places.get(*beetle) {
            cues.float(at.0 - vec2(0.0, 40.0), YELLOW, 10);
        }
    }
}

/// A berry is worth points, and makes the next hop a high one.
fn eat_berries(
    mut commands: Commands,
    frog: Single<(&mut Frog, &Position)>,
    berries: Query<(Entity, &Position), With<Berry>>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    let (mut frog, frog_at) = frog.into_inner();
    for (berry, at) in &berries {
        if at.distance(frog_at.0) < FROG_SIZE.x * 0.7 {
            commands.entity(berry).despawn();
            frog.status.set(Status::Springy).expect("no status forbids another");
            score.points += 100;
            cues.play(Sound::Bonus);
            cues.burst(at.0, 60.0, 14, PINK);
        }
    }
}

fn reach_flag(
    frog: Single<&Position, With<Frog>>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    if frog.x >= FLAG_X && score.outcome.is_none() {
        score.points += 1000;
        score.outcome = Some(Outcome::Won);
        signals.write(Signal(FlowSignal::AtFlag));
        cues.play(Sound::Victory);
    }
}

/// An entry action runs once for each beetle that enters its state, and is told which.
fn turn_round(In(beetle): In<Entity>, mut velocities: Query<&mut Velocity>) {
    if let Ok(mut velocity) = velocities.get_mut(beetle) {
        velocity.x = if velocity.x < 0.0 { 0.5 } else { -0.5 };
    }
}

fn charge(
    In(beetle): In<Entity>,
    mut beetles: Query<(&Position, &mut Velocity)>,
    frog: Single<&Position, With<Frog>>,
    mut cues: ResMut<Cues>,
) {
    if let Ok((at, mut velocity)) = beetles.get_mut(beetle) {
        velocity.x = if frog.x < at.x { -3.5 } else { 3.5 };
        cues.float(at.0 - vec2(0.0, 40.0), RED, "!");
    }
}

fn lie_still(In(beetle): In<Entity>, mut velocities: Query<&mut Velocity>) {
    if let Ok(mut velocity) = velocities.get_mut(beetle) {
        velocity.x = 0.0;
    }
}

fn get_up(In(beetle): In<Entity>, places: Query<&Position>, mut cues: ResMut<Cues>) {
    if let Ok(at) = places.get(beetle) {
        cues.ripple(at.0, 60.0, ORANGE);
    }
}

/// On the screen, at a third of the camera's pace, so that they seem far away.
fn draw_hills(InMut(canvas): InMut<Canvas>, camera: Res<FollowCamera>) {
    for hill in 0..9 {
        let x = 330.0 * hill as f32 - camera.view().min.x / 3.0;
        let height = 170.0 + 70.0 * (hill * 2 % 3) as f32;
        let corners = [vec2(x - 260.0, GROUND), vec2(x, GROUND - height), vec2(x + 260.0, GROUND)];
        canvas.fill(corners[1], corners, GLASS);
        canvas.path(corners, FAINT);
    }
}

/// In field pixels, as the rules have them. The camera does the scrolling.
fn draw_level(InMut(canvas): InMut<Canvas>, berries: Query<&Position, With<Berry>>) {
    canvas.line(vec2(WORLD.min.x, GROUND), vec2(WORLD.max.x, GROUND), GREEN.width(3.0));
    for x in (0..WORLD.max.x as u32).step_by(80) {
        let top = vec2(x as f32, GROUND + 12.0);
        canvas.line(top, top + vec2(-24.0, 24.0), GREEN.glow(0.0).fade(0.4));
    }
    for ledge in LEDGES {
        canvas.panel(Rect::from_corners(ledge, ledge + vec2(LEDGE_WIDTH, 12.0)), 6.0, CYAN);
    }
    for berry in &berries {
        canvas.disc(berry.0, 12.0, PINK);
    }
    let top = vec2(FLAG_X, GROUND - 220.0);
    canvas.line(vec2(FLAG_X, GROUND), top, TEXT);
    canvas.outline([top, top + vec2(90.0, 30.0), top + vec2(0.0, 60.0)], YELLOW);
}

fn draw_creatures(
    InMut(canvas): InMut<Canvas>,
    frog: Single<(&Frog, &Position)>,
    beetles: Query<(&Position, &Velocity, &Machine<Mood>)>,
) {
    for (at, velocity, mood) in &beetles {
        let ticks_a_step = if mood.state() == Mood::Charging { 4 } else { 12 };
        let angle = if mood.state() == Mood::Flipped { PI } else { 0.0 };
        canvas
            .sprite(Rect::from_center_size(at.0, BEETLE_SIZE), BEETLE_PICTURE)
            .frame(mood.age() / ticks_a_step, 2)
            .flipped(velocity.x < 0.0)
            .turned(angle);
    }
    let (frog, at) = *frog;
    if frog.status.has(Status::Springy) {
        canvas.ring(at.0, FROG_SIZE.x * 0.75, PINK);
    }
    let pose = if frog.status.has(Status::Airborne) { 1 } else { 0 };
    canvas
        .sprite(Rect::from_center_size(at.0, FROG_SIZE), FROG_PICTURE)
        .frame(pose, 2)
        .flipped(frog.faces_left);
}

/// In screen pixels, so it stays put.
fn draw_score(InMut(canvas): InMut<Canvas>, score: Res<Score>) {
    canvas.text(vec2(40.0, 50.0), 32.0, TEXT, format!("{} points", score.points)).bold();
    let prompt = format!("Press {}", canvas.control(HOP));
    match score.outcome {
        Some(Outcome::Won) => canvas.banner(GREEN, "HOME!", &[&prompt]),
        Some(Outcome::Lost) => canvas.banner(RED, "CAUGHT", &[&prompt]),
        None => {}
    }
}

fn hop_along(
    InMut(hands): InMut<Hands>,
    frog: Single<&Position, With<Frog>>,
    beetles: Query<&Position, With<Beetle>>,
    flow: Single<&Machine<Flow>>,
) {
    hands.hold(RIGHT, true);
    let is_in_the_way = beetles.iter().any(|beetle| (0.0..200.0).contains(&(beetle.x - frog.x)));
    let should_hop = if flow.state() == Flow::Over { flow.age() > 90 } else { is_in_the_way };
    if should_hop {
        hands.tap(HOP);
    }
}
