//! A number, plotted above the timeline.

use bevy::prelude::*;
use glass_kit::{
    debug::Subject,
    deck::Deck,
    palette::{DIM, FAINT, GREEN, TEXT},
};

use super::state::Inspector;
use crate::ui::{Ui, layout::Cut};

pub fn cut_plot(ui: &Ui, inspector: &Inspector, area: &mut Rect) -> Option<Rect> {
    let height = if ui.is_phone() { 52.0 } else { 72.0 };
    (inspector.is_open() && inspector.plotted.is_some()).then(|| area.cut_bottom(height))
}

/// Each tick is above its place on `track`.
pub fn draw_plot(ui: &mut Ui, inspector: &Inspector, deck: &Deck, area: Rect, track: Rect) {
    let Some((field, owner)) = &inspector.plotted else { return };
    ui.line(area.min, area.min.with_x(area.max.x), FAINT);
    let series = deck.findings().series();
    let mut plot = Rect::new(track.min.x, area.min.y + 6.0, track.max.x, area.max.y - 5.0);
    let name = match field.subject {
        Subject::Object(_) => format!("{owner}: {}", field.path),
        Subject::Resource(_) => field.path.clone(),
    };
    let now = series.get(deck.head() as usize).filter(|value| !value.is_nan());
    let reading = now.map_or("none".to_owned(), f32::to_string);
    let mut words = Rect { min: area.min, max: area.max.with_x(track.min.x) }
        .middle(vec2(track.min.x - area.min.x - 24.0, 40.0));
    if words.width() < 120.0 {
        ui.label(plot.cut_top(14.0), 12.0, DIM, &format!("{name} = {reading}"));
    } else {
        ui.label(words.cut_top(words.height() / 2.0), 13.0, DIM, &name);
        ui.label(words, 15.0, TEXT, &reading);
    }

    let least = series.iter().copied().fold(f32::INFINITY, f32::min);
    let most = series.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    if least > most {
        return;
    }
    ui.text(plot.max.with_y(plot.min.y + 5.0) + Vec2::X * 8.0, 12.0, DIM, most);
    ui.text(plot.max + vec2(8.0, -5.0), 12.0, DIM, least);
    let place = |tick: usize, value: f32| {
        let up = if most > least { (value - least) / (most - least) } else { 0.5 };
        plot.min + plot.size() * vec2(tick as f32 / deck.end().max(1) as f32, 1.0 - up)
    };
    // Each pixel across stands for some ticks, and shows the least and the most of them.
    let each = (deck.end() as usize / plot.width().max(1.0) as usize).max(1);
    let pen = GREEN.width(1.3).glow(0.0);
    let mut last: Option<Vec2> = None;
    for (index, values) in series.chunks(each).enumerate() {
        let known = || values.iter().copied().filter(|value| !value.is_nan());
        let ends = known().reduce(f32::min).zip(known().reduce(f32::max));
        let Some((low, high)) =
            ends.map(|(low, high)| (place(index * each, low), place(index * each, high)))
        else {
            last = None;
            continue;
        };
        ui.path(
            [last.unwrap_or(low), low, high].into_iter().take(if low == high { 2 } else { 3 }),
            pen,
        );
        last = known().next_back().map(|value| place(index * each, value));
    }
    if let Some(value) = now {
        ui.disc(place(deck.head() as usize, *value), 3.5, TEXT);
    }
}
