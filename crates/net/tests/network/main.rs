//! Games between two computers, which are both this one: every socket here is on loopback.

mod faults;
mod play;
mod wire;

use bevy_ecs::prelude::*;
use glass_kit::{
    Player,
    deck::{Happening, LinkEnd},
    prelude::*,
};

const TAP: Action = Action::new("tap", "Tap", &[Key(KeyCode::Space)]);
const HUM: Action = Action::new("hum", "Hum", &[Key(KeyCode::KeyH)]);

/// Each tap is worth `points`, a sound and a ring. While Hum is held, each tick has a float.
fn toy_with(name: &'static str, version: u32, points: u64) -> Setup {
    let answer = move |input: Res<Input>, mut score: ResMut<Score>, mut cues: ResMut<Cues>| {
        for player in Player::BOTH {
            if input.of(player).pressed(TAP) {
                score.points += points;
                cues.play(Sound::Pop);
                cues.ripple(Vec2::ZERO, 10.0, CYAN);
            }
            if input.of(player).held(HUM) {
                cues.hum(Sound::Siren);
                cues.float(Vec2::ZERO, CYAN, "hum");
            }
        }
    };
    let draw = |InMut(canvas): InMut<Canvas>, score: Res<Score>| {
        canvas.text(Vec2::ZERO, 10.0, TEXT, format_args!("{} points", score.points));
    };
    let mode = Mode::new("duo", move |rules| _ = rules.tick(answer).draw(draw));
    Setup::new(
        &Game::new(name, "Toy").actions(&[TAP, HUM]).mode(mode.two_players().version(version)),
    )
}

fn toy() -> Setup {
    toy_with("toy", 1, 1)
}

fn ending(happenings: &[Happening]) -> Option<LinkEnd> {
    happenings.iter().find_map(|happening| match happening {
        Happening::LinkEnded(end) => Some(*end),
        _ => None,
    })
}
