//! The picture: the field with its actors, the counters above it, and the keys below.

mod frame;
mod looks;

use bevy_ecs::prelude::*;
use glass_kit::{
    canvas::{grouped, text_width},
    prelude::*,
};

use super::{
    actor::Actor,
    script::Script,
    show::Show,
    view::{STAGE, view_size},
};

/// More than this would slow the frame, and be only a blur.
const MOST_DRAWN: usize = 3000;
/// In a larger crowd, each is a plain square.
const MOST_SHAPED: usize = 400;
/// Actors show their states only while there are few enough for the names to be read.
const MOST_LABELLED: usize = 6;
const WORDS_SIZE: f32 = 15.0;

pub fn declare(rules: &mut Rules) {
    rules.draw(draw_field).draw(frame::draw_counters).draw(frame::draw_keys).draw(frame::draw_news);
}

fn draw_field(
    InMut(canvas): InMut<Canvas>,
    actors: Query<(&Actor, &Position, &Velocity, Option<&ChartMachine>)>,
    script: Res<Script>,
    show: Res<Show>,
) {
    let scene = &script.scene;
    let view = Rect::from_corners(show.corner, show.corner + view_size(scene));
    canvas.on_field(|canvas| draw_ground(canvas, view));
    let is_seen = |actor: &Actor, at: &Position| {
        !actor.is_hidden && !Rect::from_center_size(at.0, actor.size).intersect(view).is_empty()
    };
    let mut seen: Vec<_> = actors.iter().filter(|(actor, at, ..)| is_seen(actor, at)).collect();
    let count = seen.len();
    // An even sample, since those that were made together often stand together.
    seen = seen.into_iter().step_by(count.div_ceil(MOST_DRAWN).max(1)).collect();
    seen.sort_by_key(|(actor, ..)| actor.kind());
    canvas.on_field(|canvas| {
        for (actor, at, velocity, _) in &seen {
            let kind = &scene.kinds[actor.kind()];
            let pen = actor.colour.unwrap_or(kind.colour).pen();
            let area = Rect::from_center_size(at.0, actor.size);
            canvas.moving(velocity.0, |canvas| match count {
                ..=MOST_SHAPED => looks::draw_shape(canvas, kind.shape, area, actor.heading, pen),
                _ => canvas.panel(area, 0.0, pen.glow(0.0).fade(0.7)),
            });
        }
    });
    if seen.len() < count {
        let words =
            format!("{} of {} are drawn", grouped(seen.len() as u64), grouped(count as u64));
        tag(canvas, STAGE.max, TEXT, &words);
    }

    let has_few =
        |kind: usize| seen.iter().filter(|(actor, ..)| actor.kind() == kind).nth(2).is_none();
    let mut labels = 0;
    for (actor, at, _, machine) in seen.iter().take(MOST_SHAPED) {
        let area = canvas.field().apply_rect(Rect::from_center_size(at.0, actor.size));
        if let Some(speech) = &actor.speech {
            tag(canvas, area.center().with_y(area.min.y - 16.0), TEXT, &speech.words);
        }
        let has_states = |machine: &&ChartMachine| machine.chart().states().len() > 1;
        if let Some(machine) =
            machine.filter(has_states).filter(|_| labels < MOST_LABELLED && has_few(actor.kind()))
        {
            labels += 1;
            let leaves = machine.instance().leaves(machine.chart()).join(" + ");
            let fits_below = area.max.y + 26.0 < STAGE.max.y;
            let y = if fits_below { area.max.y + 15.0 } else { area.min.y - 15.0 };
            tag(canvas, area.center().with_y(y), YELLOW.fade(0.85), &leaves);
        }
    }
}

/// Its dots move with the field, which shows that a camera does.
fn draw_ground(canvas: &mut Canvas, view: Rect) {
    canvas.panel(view, 0.0, GLASS.fade(0.8));
    canvas.frame(view, 0.0, DIM.width(1.2).fade(0.6));
    let pitch = (view.width() / 12.0).max(view.height() / 7.0).ceil();
    let first = (view.min / pitch).floor() + 1.0;
    let radius = 1.3 / canvas.field().scale;
    for column in 0..12 {
        for row in 0..7 {
            let at = (first + vec2(column as f32, row as f32)) * pitch;
            if at.cmplt(view.max).all() {
                canvas.disc(at, radius, DIM.fade(0.5));
            }
        }
    }
}

/// Words near a place on the screen, kept within the stage.
fn tag(canvas: &mut Canvas, near: Vec2, pen: Pen, words: &str) {
    let words: String = words.chars().take(60).collect();
    let half = vec2(text_width(&words, WORDS_SIZE) + 10.0, WORDS_SIZE + 6.0) / 2.0;
    let middle = near.max(STAGE.min + half).min(STAGE.max - half);
    canvas.panel(Rect::from_center_half_size(middle, half), 5.0, NIGHT.fade(0.6));
    canvas.text(middle, WORDS_SIZE, pen.glow(0.0), words).centred();
}
