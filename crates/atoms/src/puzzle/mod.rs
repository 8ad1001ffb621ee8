//! Mode `puzzle`: levels with a goal, few clicks and up to three stars. Mode `editor` plays one of
//! the player's own by the same rules, and the arcade puts its level editor round that.

pub mod draw;
pub mod group;
mod level;
pub mod solver;
mod values;
mod wall;

use bevy_ecs::prelude::*;
use glass_kit::{options::Words, prelude::*};
use serde::Serialize;

use crate::{
    NEXT, PREVIOUS, RESTART, SPLIT,
    atom::Kind,
    effects, field, figures, history, inspect,
    physics::Physics,
    reaction::{self, Split, Tally},
    round::{Restart, Round, RoundSignal},
    store::{self, Atoms},
    trigger::{self, ClickLimits, TripleRed},
};
pub use level::{Click, Level};

/// The name of the mode in which a level is made.
pub const EDITOR: &str = "editor";
/// The option that holds the text of a player's own level.
pub const LEVEL_FILE: Tunable<Words> =
    Tunable::file("level_file", Level::MOST_CHARACTERS, |text| {
        Level::read(text).map(drop).map_err(|fault| fault.to_string())
    })
    .about("A level of your own, to play instead");
/// What the editor starts from.
pub const FIRST_DRAFT: &str = "name = \"My level\"\nclicks = 1\nstars = [6, 12, 19]\n\n[[atoms]]\nat = [360, 240]\ncount = 19\n";
/// Slower than in the other modes, since here the angle must be timed.
const SPIN: Tunable<f32> =
    Tunable::decimal("spin", 0.02, 0.0, 0.5).about("Radians that a triple turns in a tick");

/// A result stays this long before a click can dismiss it.
const RESULT_TICKS: u32 = 30;

const ROUND: Table<Round> = Table::new(
    "round",
    Round::Aiming,
    &[
        (Round::Aiming, RoundSignal::RedsFly, Round::Reacting),
        (Round::Reacting, RoundSignal::Restart, Round::Aiming),
        (Round::Reacting, RoundSignal::WardSplit, Round::Over),
        (Round::Reacting, RoundSignal::Calm, Round::Aiming),
        (Round::Reacting, RoundSignal::GoalMet, Round::Won),
        (Round::Reacting, RoundSignal::GoalMissed, Round::Over),
        (Round::Won, RoundSignal::Restart, Round::Aiming),
        (Round::Over, RoundSignal::Restart, Round::Aiming),
    ],
);

/// The level that is being played.
#[derive(Resource)]
struct Puzzle {
    level: Level,
    /// Its place among the game's levels; none for a player's own.
    place: Option<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    option: Tunable<u32>,
    number: u32,
    of: u32,
}

/// The present try at the level.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize)]
struct Attempt {
    ticks: u32,
    /// Where a ward was split.
    broken_ward: Option<Vec2>,
    /// Earlier tries in which the player clicked.
    earlier: u32,
}

pub fn mode(levels: &'static [&'static str]) -> Mode {
    let of = levels.len() as u32;
    let option = Tunable::whole("level", 1, 1, of).about("Which level").needs_restart().fair();
    let choose = move |rules: &mut Rules| {
        let number = rules.options().get(option);
        let (text, place) = match rules.options().text(LEVEL_FILE) {
            "" => (levels[number as usize - 1], Some(Place { option, number, of })),
            own => (own, None),
        };
        let level = Level::read(text).unwrap_or_else(|fault| panic!("level {number}: {fault}"));
        declare(rules, Puzzle { level, place });
    };
    with_what_both_have(Mode::new("puzzle", choose).option(option))
        .about("Few clicks, a goal and three stars. Aim and timing are everything.")
        .ranking(Ranking::Stars { level: "level" })
        .stats(figures::OF_PUZZLE)
}

pub fn editor_mode() -> Mode {
    let choose = |rules: &mut Rules| {
        let text = match rules.options().text(LEVEL_FILE) {
            "" => FIRST_DRAFT,
            own => own,
        };
        let level = Level::read(text).expect("the option was checked");
        declare(rules, Puzzle { level, place: None });
    };
    with_what_both_have(Mode::new(EDITOR, choose))
        .about("Build a level of your own, try it at once, and send it in a link.")
        .uses(&[SPLIT, RESTART])
        .ranking(Ranking::Unranked)
}

fn with_what_both_have(mode: Mode) -> Mode {
    mode.field(crate::draw::FIELD)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::FIELD_UPRIGHT)
        .pointer()
        .clickable(field::AREA)
        .option(LEVEL_FILE)
        .option(SPIN)
}

fn declare(rules: &mut Rules, puzzle: Puzzle) {
    let Level { clicks, pads, walls, blues, .. } = puzzle.level.clone();
    let radius = Physics::new(field::SIZE, rules.options()).triple_radius;
    let barred = walls.iter().map(|wall| wall.inflate(radius)).collect();
    rules
        .flow(ROUND)
        .resource(ClickLimits { clicks: Some(clicks), pads, barred })
        .scratch(puzzle)
        .state(Attempt::default());
    reaction::declare(rules, field::SIZE);
    rules
        .setup(lay_out)
        .tick(wall::turn_at_walls)
        .tick((reaction::read_options, reaction::spin_triples))
        .tick((reaction::move_atoms, reaction::split_touched_blues))
        .tick(trigger::follow_pointer_and_split)
        .tick((store::stock_reds, reaction::throw_reds))
        .tick((effects::pop, effects::sparkle, history::record_history))
        .tick((watch_wards, judge, retry.run_if(retry_asked), change_level))
        .tick(inspect::name_atoms.run_if(inspect::atoms_have_names))
        .on_enter(Round::Won, win)
        .on_enter(Round::Over, lose)
        .add(draw::declare)
        .results(figures::give_results)
        .report(report)
        .autopilot(autopilot);
    inspect::label(rules, blues.len() as u32);
}

fn lay_out(world: &mut World) {
    let Level { blues, clicks, pads, .. } = world.resource::<Puzzle>().level.clone();
    let thrown: usize = blues.iter().map(|blue| blue.triple.kind.throws().len()).sum();
    store::spawn_blues(world, blues.into_iter());
    store::spawn_spare_reds(world, thrown as u32 + 3 * clicks);
    let mut player = world.query_filtered::<&mut Position, With<TripleRed>>();
    if let (Some(pad), Ok(mut at)) = (pads.first(), player.single_mut(world)) {
        at.0 = pad.center();
    }
}

fn watch_wards(
    mut splits: MessageReader<Split>,
    mut attempt: ResMut<Attempt>,
    mut cues: ResMut<Cues>,
    mut signals: MessageWriter<Signal<Round>>,
) {
    attempt.ticks += 1;
    for ward in splits.read().filter(|split| split.kind == Kind::Ward) {
        if attempt.broken_ward.is_none() {
            attempt.broken_ward = Some(ward.at);
            cues.burst(ward.at, 90.0, 30, GREEN);
            cues.shake(0.4);
            signals.write(Signal(RoundSignal::WardSplit));
        }
    }
}

/// A try ends when the reds are gone and either the clicks are too or three stars are earned.
fn judge(
    round: Single<&Machine<Round>>,
    player: Single<(&Position, &TripleRed)>,
    puzzle: Res<Puzzle>,
    attempt: Res<Attempt>,
    tally: Res<Tally>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
    mut signals: MessageWriter<Signal<Round>>,
) {
    if score.outcome.is_some() {
        return;
    }
    let level = &puzzle.level;
    let (at, player) = *player;
    let stars = level.stars_for(tally.split);
    if stars > level.stars_for(score.points as u32) {
        cues.play(Sound::Bonus.pitch(0.75 + 0.25 * f32::from(stars)).level(0.5));
        let pen = if level.has_wards() { TEXT } else { YELLOW };
        cues.float(at.0, pen, "★".repeat(stars.into()));
    }
    score.points = tally.split.into();
    // While reds fly among wards, the try can still be lost.
    let is_in_danger = level.has_wards() && (tally.reds > 0 || attempt.broken_ward.is_some());
    if !is_in_danger {
        score.safe_stars = stars;
    }
    signals.write(Signal(match (round.state(), tally.reds) {
        (Round::Aiming, 1..) => RoundSignal::RedsFly,
        (Round::Reacting, 0) if stars < 3 && player.clicks < level.clicks => RoundSignal::Calm,
        (Round::Reacting, 0) if stars > 0 => RoundSignal::GoalMet,
        (Round::Reacting, 0) => RoundSignal::GoalMissed,
        _ => return,
    }));
}

fn win(puzzle: Res<Puzzle>, tally: Res<Tally>, mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Won);
    score.stars = puzzle.level.stars_for(tally.split);
    cues.play(if score.stars == 3 { Sound::Victory } else { Sound::Clear });
    cues.burst(field::SIZE * vec2(0.5, 0.3), 280.0, 30 * u32::from(score.stars), YELLOW);
}

fn lose(attempt: Res<Attempt>, mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Lost);
    score.points = 0;
    cues.play(
        if attempt.broken_ward.is_some() { Sound::Crash } else { Sound::GameOver }.level(0.7),
    );
}

fn dismissed(result: Round, round: &Machine<Round>, input: &Input) -> bool {
    round.state() == result && round.age() >= RESULT_TICKS && input.released(SPLIT)
}

fn retry_asked(input: Res<Input>, round: Single<&Machine<Round>>) -> bool {
    input.pressed(RESTART) || dismissed(Round::Over, &round, &input)
}

fn retry(mut restart: Restart, puzzle: Res<Puzzle>, mut attempt: ResMut<Attempt>) {
    let mut earlier = attempt.earlier;
    if restart.clicks() > 0 {
        earlier += 1;
    }
    *attempt = Attempt { earlier, ..Attempt::default() };
    restart.with(puzzle.level.blues.iter().copied());
}

/// The levels form a ring, and any can be tried at any time.
fn change_level(
    input: Res<Input>,
    round: Single<&Machine<Round>>,
    puzzle: Res<Puzzle>,
    mut cues: ResMut<Cues>,
) {
    let Some(Place { option, number, of }) = puzzle.place else { return };
    if input.pressed(NEXT) || dismissed(Round::Won, &round, &input) {
        cues.go_to_level(option, number % of + 1);
    } else if input.pressed(PREVIOUS) {
        cues.go_to_level(option, (number + of - 2) % of + 1);
    }
}

fn report(InMut(report): InMut<Report>, score: Res<Score>, player: Single<&TripleRed>) {
    report.field("clicks", player.clicks);
    report.field("stars", score.stars);
}

/// Plays the level's answer. Without one, it clicks on a blue every two seconds.
fn autopilot(
    InMut(hands): InMut<Hands>,
    round: Single<&Machine<Round>>,
    at: Single<&Position, With<TripleRed>>,
    puzzle: Res<Puzzle>,
    attempt: Res<Attempt>,
    atoms: Atoms,
) {
    const PAUSE_TICKS: u32 = 120;
    const PATIENCE_TICKS: u32 = 7200;
    let level = &puzzle.level;
    let now = attempt.ticks + 1;
    let over = matches!(round.state(), Round::Won | Round::Over);
    if over && round.age() >= PAUSE_TICKS || now > PATIENCE_TICKS {
        return hands.tap(RESTART);
    }
    let guess = || {
        let blue = atoms.blues().within(Rect::from_corners(Vec2::ZERO, field::SIZE)).next()?.0;
        let at = level.pads.first().map_or(blue, |pad| blue.clamp(pad.min + 1.0, pad.max - 1.0));
        Some(Click { tick: now.next_multiple_of(PAUSE_TICKS), at })
    };
    let next =
        level.answer.iter().copied().filter(|click| click.tick >= now).min_by_key(|c| c.tick);
    if let Some(click) = if level.answer.is_empty() { guess() } else { next }.filter(|_| !over) {
        hands.point(at.lerp(click.at, (3.0 / (click.tick - now + 3) as f32).max(0.1)));
        if click.tick == now {
            hands.tap(SPLIT);
        }
    }
}
