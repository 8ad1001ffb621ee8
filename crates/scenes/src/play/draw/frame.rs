//! What stands round the field, and over it.

use bevy_ecs::prelude::*;
use glass_kit::{
    canvas::{grouped, text_width, wrap},
    prelude::*,
};

use crate::{
    play::{
        actor::Actor,
        keys::action_of,
        script::Script,
        show::Show,
        view::{SCREEN, STAGE},
    },
    words::Key as SceneKey,
};

const SIZE: f32 = 18.0;

pub fn draw_counters(
    InMut(canvas): InMut<Canvas>,
    script: Res<Script>,
    show: Res<Show>,
    score: Res<Score>,
) {
    canvas.panel(Rect::new(0.0, 0.0, SCREEN.x, STAGE.min.y), 0.0, NIGHT);
    let middle = STAGE.min.y / 2.0;
    let mut right = SCREEN.x - 8.0;
    if script.keeps_score {
        let words = format!("score {}", grouped(score.points));
        canvas.text(vec2(right, middle), SIZE, YELLOW.glow(0.0), &words).right().bold();
        right -= text_width(&words, SIZE) + SIZE;
    }
    let mut left = 8.0;
    for (counter, value) in script.scene.counters.iter().zip(&show.counters) {
        let words = format!("{} {value}", counter.name);
        if left + text_width(&words, SIZE) > right {
            break;
        }
        canvas.text(vec2(left, middle), SIZE, TEXT.glow(0.0), &words);
        left += text_width(&words, SIZE) + 1.5 * SIZE;
    }
}

/// They can be pressed, so a scene needs no keyboard. Those that it does not read are faint.
pub fn draw_keys(InMut(canvas): InMut<Canvas>, script: Res<Script>, input: Res<Input>) {
    const KEYS: [(SceneKey, &str, f32, f32); 5] = [
        (SceneKey::Left, "◀", 4.0, 104.0),
        (SceneKey::Right, "▶", 108.0, 208.0),
        (SceneKey::Up, "▲", 212.0, 312.0),
        (SceneKey::Down, "▼", 316.0, 416.0),
        (SceneKey::Space, "space", 420.0, 636.0),
    ];
    canvas.panel(Rect::new(0.0, STAGE.max.y, SCREEN.x, SCREEN.y), 0.0, NIGHT);
    for (key, label, left, right) in KEYS {
        let area = Rect::new(left, STAGE.max.y, right, SCREEN.y);
        let action = action_of(key);
        let pen = if script.used_keys[key as usize] { CYAN.glow(0.0) } else { DIM.fade(0.35) };
        let cap = Rect::from_center_size(area.center(), area.size() - vec2(6.0, 24.0));
        canvas.button(area, action);
        canvas.panel(
            cap,
            10.0,
            if input.active(action) { CYAN.fade(0.3).glow(0.0) } else { GLASS },
        );
        canvas.frame(cap, 10.0, pen.width(1.2).fade(0.7));
        canvas.text(cap.center(), 22.0, pen, label).centred();
    }
}

/// Why the scene has stopped, or else how the game ended and what a hidden actor says.
pub fn draw_news(
    InMut(canvas): InMut<Canvas>,
    actors: Query<&Actor>,
    show: Res<Show>,
    score: Res<Score>,
) {
    let said =
        actors.iter().filter(|actor| actor.is_hidden).find_map(|actor| actor.speech.as_ref());
    let said = said.map(|speech| speech.words.as_str());
    let (pen, title, words) = match (&show.stopped, score.outcome) {
        (Some(cause), _) => (ORANGE, "STOPPED", Some(cause.as_str())),
        (None, Some(Outcome::Won)) => (GREEN, "YOU WIN", said),
        (None, Some(Outcome::Lost)) => (RED, "GAME OVER", said),
        (None, None) if said.is_some() => (CYAN, "", said),
        (None, None) => return,
    };
    let mut lines = wrap(words.unwrap_or_default(), SIZE, 520.0);
    lines.truncate(6);
    let title_height = if title.is_empty() { 0.0 } else { 46.0 };
    let width =
        lines.iter().map(|line| text_width(line, SIZE)).fold(text_width(title, 34.0), f32::max);
    let size = vec2(width + 56.0, title_height + 26.0 * lines.len() as f32 + 30.0);
    let area = Rect::from_center_size(STAGE.center() - Vec2::Y * 50.0, size);
    canvas.panel(area, 12.0, GLASS.fade(0.92));
    canvas.frame(area, 12.0, pen.width(1.4).fade(0.8));
    let top = area.center().with_y(area.min.y + 15.0);
    canvas.text(top + Vec2::Y * 23.0, 34.0, pen, title).centred().bold();
    for (row, line) in lines.iter().enumerate() {
        canvas
            .text(
                top + Vec2::Y * (title_height + 26.0 * (row as f32 + 0.5)),
                SIZE,
                TEXT.glow(0.0),
                line,
            )
            .centred();
    }
}
