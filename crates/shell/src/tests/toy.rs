//! A game whose result the test decides.

use bevy::prelude::*;
use glass_kit::prelude::*;

pub const POINT: Action =
    Action::new("point", "Point", &[Key(KeyCode::KeyZ), Pad(GamepadButton::DPadUp)]);
const WIN: Action = Action::new("win", "Win", &[Key(KeyCode::KeyV)]);
const LOSE: Action = Action::new("lose", "Lose", &[Key(KeyCode::KeyL)]);
const WORTH: Tunable<u32> = Tunable::whole("worth", 10, 1, 99);
const LEVEL: Tunable<u32> = Tunable::whole("level", 1, 1, 20).needs_restart().fair();

fn judge(
    input: Res<Input>,
    options: Res<Options>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    if input.pressed(POINT) {
        score.points += u64::from(options.get(WORTH));
        cues.flash(RED);
        cues.shake(1.0);
    }
    if input.held(POINT) {
        cues.hum(Sound::Thrust);
    }
    if input.pressed(WIN) {
        (score.outcome, score.stars) = (Some(Outcome::Won), 2);
    }
    if input.pressed(LOSE) {
        score.outcome = Some(Outcome::Lost);
    }
}

pub fn game() -> Game {
    let mode = |name| Mode::new(name, |rules| _ = rules.tick(judge)).option(WORTH);
    let puzzle = mode("puzzle").option(LEVEL).ranking(Ranking::Stars { level: "level" });
    Game::new("toy", "Toy").actions(&[POINT, WIN, LOSE]).mode(mode("classic")).mode(puzzle)
}
