//! The round's progress over time, over that of the best round.

use bevy::prelude::*;
use glass_kit::{
    TICKS_A_SECOND,
    palette::{DIM, FAINT, NIGHT, TEXT},
    results::Curve,
};

use super::summary::Summary;
use crate::ui::{Ui, layout::Cut};

pub fn draw(ui: &mut Ui, summary: &Summary, mut area: Rect) {
    let curves = || [&summary.curve].into_iter().chain(&summary.best_curve);
    let longest = curves().map(|curve| curve.ticks).fold(1, u32::max);
    let highest = curves().flat_map(|curve| curve.values.iter().copied()).fold(1, u64::max);

    let heading = area.cut_top(20.0);
    ui.text(heading.left(), 12.0, DIM, summary.plotted.label().to_uppercase());
    ui.text(heading.right(), 12.0, DIM, summary.plotted.spell(highest)).right();
    let foot = area.cut_bottom(20.0);
    let seconds = longest / TICKS_A_SECOND;
    ui.text(foot.right(), 12.0, DIM, format!("{}:{:02}", seconds / 60, seconds % 60)).right();
    ui.panel(area, 6.0, NIGHT.fade(0.7));
    ui.frame(area, 6.0, FAINT);

    let graph = area.inset(Vec2::splat(8.0));
    let points = |curve: &Curve| -> Vec<Vec2> {
        let width = curve.ticks as f32 / longest as f32 / (curve.values.len() - 1) as f32;
        let point = |(step, value): (usize, &u64)| {
            let share = vec2(step as f32 * width, 1.0 - *value as f32 / highest as f32);
            graph.min + graph.size() * share
        };
        curve.values.iter().enumerate().map(point).collect()
    };
    let accent = ui.accent;
    ui.line(foot.left(), foot.left() + Vec2::X * 14.0, accent.width(2.5));
    ui.text(foot.left() + Vec2::X * 20.0, 12.0, DIM, "now");
    if let Some(best) = &summary.best_curve {
        // Dotted, so that colour is not all that differs.
        for point in points(best) {
            ui.disc(point, 1.8, TEXT.glow(0.0).fade(0.7));
        }
        for dot in [58.0, 65.0, 72.0] {
            ui.disc(foot.left() + Vec2::X * dot, 1.8, TEXT.glow(0.0).fade(0.7));
        }
        ui.text(foot.left() + Vec2::X * 80.0, 12.0, DIM, "best");
    }
    let own = points(&summary.curve);
    ui.path(own.iter().copied(), accent.width(2.5));
    ui.disc(own[own.len() - 1], 4.0, accent);
}
