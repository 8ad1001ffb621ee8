//! A game whose result the test decides.

use bevy::prelude::*;
use glass_kit::prelude::*;

pub const POINT: Action =
    Action::new("point", "Point", &[Key(KeyCode::KeyZ), Pad(GamepadButton::DPadUp)]);
const WIN: Action = Action::new("win", "Win", &[Key(KeyCode::KeyV)]);
const LOSE: Action = Action::new("lose", "Lose", &[Key(KeyCode::KeyL)]);
const AGAIN: Action = Action::new("again", "Again", &[Key(KeyCode::KeyG)]);
const NEXT: Action = Action::new("next", "Next", &[Key(KeyCode::KeyN)]);
const PANIC: Action = Action::new("panic", "Panic", &[Key(KeyCode::KeyB)]);
/// It does nothing.
pub const SHRUG: Action = Action::new("shrug", "Shrug", &[Key(KeyCode::KeyU)]);
const WORTH: Tunable<u32> = Tunable::whole("worth", 10, 1, 99);
const LEVEL: Tunable<u32> = Tunable::whole("level", 1, 1, 20).needs_restart().fair();

const TENS: Stat = Stat::count("tens", "Tens");

/// The tick in which the round began.
#[derive(Resource, Clone, Default)]
struct Began(u32);

fn judge(
    input: Res<Input>,
    options: Res<Options>,
    tick: Res<Tick>,
    mut began: ResMut<Began>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    assert!(!input.pressed(PANIC), "a fault in the rules");
    if input.pressed(AGAIN) && *score != Score::default() {
        *score = Score::default();
        began.0 = tick.0;
    }
    if input.pressed(NEXT) {
        cues.go_to_level(LEVEL, options.get(LEVEL) % 20 + 1);
    }
    if input.held(POINT) {
        cues.hum(Sound::Thrust);
    }
    if score.outcome.is_some() {
        return;
    }
    if input.pressed(POINT) {
        score.points += u64::from(options.get(WORTH));
        score.safe_stars = (score.points / 20).min(3) as u8;
        cues.flash(RED);
        cues.shake(1.0);
    }
    if input.pressed(WIN) {
        score.outcome = Some(Outcome::Won);
        score.stars = 2;
    }
    if input.pressed(LOSE) {
        score.outcome = Some(Outcome::Lost);
    }
}

fn draw(InMut(canvas): InMut<Canvas>, score: Res<Score>, began: Res<Began>, options: Res<Options>) {
    let over = u8::from(score.outcome.is_some());
    let level = options.get(LEVEL);
    let line = format!("points {} began {} over {over} level {level}", score.points, began.0);
    canvas.text(vec2(40.0, 40.0), 20.0, TEXT, line);
}

fn count_tens(InMut(results): InMut<Results>, score: Res<Score>) {
    results.set(TENS, score.points / 10);
}

pub fn game() -> Game {
    let rules = |rules: &mut Rules| {
        _ = rules.resource(Began::default()).tick(judge).draw(draw).results(count_tens)
    };
    let mode = |name| Mode::new(name, rules).option(WORTH).stats(&[TENS]);
    let puzzle = mode("puzzle").option(LEVEL).ranking(Ranking::Stars { level: "level" });
    let game = Game::new("toy", "Toy").actions(&[POINT, WIN, LOSE, AGAIN, NEXT, PANIC, SHRUG]);
    game.mode(mode("classic")).mode(puzzle)
}
