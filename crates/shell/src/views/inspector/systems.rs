//! The page of systems, and the plot of how long they take.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    deck::Deck,
    palette::{DIM, FAINT, GREEN, TEXT, YELLOW},
};

use super::{
    look::{anatomy, heading},
    state::{Detail, Link, Rows},
};
use crate::ui::{Ui, layout::Cut};

pub const PLOT_HEIGHT: f32 = 104.0;

pub fn rows(deck: &Deck) -> Rows {
    let mut rows = Rows::default();
    rows.heading("Systems of a tick, in order", None);
    for (place, name) in deck.simulation().systems().into_iter().enumerate() {
        let (pen, note) = match anatomy(deck) {
            Some(anatomy) => {
                let runs = || anatomy.steps.iter().filter(|step| step.system == Some(place));
                match runs().map(|step| step.changes.len() + step.lines.len()).reduce(|a, b| a + b)
                {
                    None => (DIM, Some("skipped".to_owned())),
                    Some(0) => (TEXT, None),
                    Some(1) => (YELLOW, Some("1 change".to_owned())),
                    Some(count) => (YELLOW, Some(format!("{count} changes"))),
                }
            }
            None => (TEXT, deck.journal().time_of(place).map(in_microseconds)),
        };
        let link = Link::new(format!("{:>2} {name}", place + 1), pen, move |inspector| {
            inspector.show(Detail::System(place));
        });
        rows.link(Link { note, ..link });
    }
    rows
}

pub fn in_microseconds(time: Duration) -> String {
    format!("{:.1} µs", time.as_secs_f64() * 1e6)
}

pub fn draw_plot(ui: &mut Ui, deck: &Deck, mut area: Rect) {
    let times = deck.journal().times();
    let worst = times.clone().max().unwrap_or_default();
    let mean = times.clone().sum::<Duration>() / times.len().max(1) as u32;
    let figures = format!("mean {mean:.0?}, worst {worst:.0?}");
    ui.text(area.clone().cut_top(28.0).right(), 13.0, TEXT, figures).right();
    heading(ui, &mut area, "Tick time");
    ui.frame(area, 4.0, FAINT);
    let plot = area.inset(Vec2::splat(5.0));
    let last = times.len().max(2) - 1;
    let points = times.enumerate().map(|(index, time)| {
        let height = time.as_secs_f32() / worst.as_secs_f32().max(1e-6);
        vec2(plot.min.x, plot.max.y) + plot.size() * vec2(index as f32 / last as f32, -height)
    });
    ui.path(points, GREEN.width(1.2).glow(0.0));
}
