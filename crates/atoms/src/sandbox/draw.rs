//! The sandbox's picture: what is in view, with a panel for the numbers, the plot and a map.

use bevy_ecs::prelude::*;
use glass_kit::{
    canvas::{grouped, text_width},
    prelude::*,
};

use super::haze::Grid;
use crate::{
    SPLIT, atom::Turn, draw, history::History, physics::Physics, reaction::Tally, store::Atoms,
    trigger::TripleRed,
};

/// With more blues in view than this, atoms are drawn as a haze.
const MOST_ONE_BY_ONE: f32 = 1900.0;
/// The width of the haze's cells, in screen pixels.
const HAZE_CELL: f32 = 3.0;
/// How many blues a cell is judged by, in the view and in the map.
const VIEW_SAMPLES: f32 = 8.0;
const MAP_SAMPLES: f32 = 10.0;

fn panel_area(canvas: &Canvas) -> Rect {
    canvas.either(Rect::new(1010.0, 16.0, 1264.0, 456.0), Rect::new(6.0, 6.0, 534.0, 178.0))
}

fn map_area(canvas: &Canvas) -> Rect {
    canvas.either(Rect::new(1026.0, 292.0, 1248.0, 440.0), Rect::new(300.0, 18.0, 522.0, 166.0))
}

pub fn declare(rules: &mut Rules) {
    rules.draw(field).draw(draw::player).draw(panel).draw(map);
}

fn density(physics: &Physics, tally: &Tally) -> f32 {
    (tally.blues + tally.split).max(1) as f32 / physics.size.element_product()
}

fn field(
    InMut(canvas): InMut<Canvas>,
    atoms: Atoms,
    physics: Res<Physics>,
    turn: Res<Turn>,
    tally: Res<Tally>,
) {
    let view = canvas.field_in_view();
    let scale = canvas.field().scale;
    let close = draw::blues_in(view, &physics, &tally) <= MOST_ONE_BY_ONE;
    canvas.on_field(|canvas| {
        if let Some(grid) = Grid::new(physics.size, view, HAZE_CELL / scale).filter(|_| !close) {
            grid.draw(canvas, &atoms, density(&physics, &tally), VIEW_SAMPLES);
        }
        // Only the edge's part near the view: the whole can be millions of pixels long.
        let edge = physics.room(0.0).intersect(view.inflate(8.0 / scale));
        let corners =
            [edge.min, edge.min.with_x(edge.max.x), edge.max, edge.min.with_y(edge.max.y)];
        canvas.outline(corners, BLUE.width(1.5).glow(0.0).fade(0.5));
    });
    if close {
        draw::atoms(InMut(canvas), atoms, physics, turn, tally);
    }
}

fn panel(
    InMut(canvas): InMut<Canvas>,
    tally: Res<Tally>,
    history: Res<History>,
    player: Single<&TripleRed>,
) {
    let area = panel_area(canvas);
    canvas.panel(area, 12.0, GLASS.fade(0.94));
    canvas.frame(area, 12.0, FAINT);
    let left = area.min.x + 16.0;
    let top = area.min.y + canvas.either(0.0, 24.0);
    let width = map_area(canvas).width();
    let count = format!("Atoms: {}", grouped(tally.blues.into()));
    canvas.text(vec2(left, top + 28.0), 23.0, TEXT, count).bold();
    draw::figure(canvas, vec2(left, top + 62.0), width, "Split", CYAN, tally.split);
    draw::figure(canvas, vec2(left, top + 90.0), width, "Reds", RED, tally.reds);
    if !canvas.is_upright() {
        history.plot(canvas, Rect::new(left, top + 122.0, left + width, top + 266.0), &tally);
    }

    if player.clicks == 0 && tally.split == 0 && tally.reds == 0 {
        let prompt = format!("{} lights a fire. Zoom in to watch it burn.", canvas.control(SPLIT));
        let middle =
            canvas.size().with_y(0.0) / 2.0 + canvas.either(vec2(-100.0, 40.0), vec2(0.0, 214.0));
        let size = vec2(text_width(&prompt, 18.0) + 40.0, 44.0);
        canvas.panel(Rect::from_center_size(middle, size), 12.0, GLASS.fade(0.94));
        canvas.text(middle, 18.0, TEXT, prompt).centred();
    }
}

/// The whole field in small, with the view marked on it.
fn map(InMut(canvas): InMut<Canvas>, atoms: Atoms, physics: Res<Physics>, tally: Res<Tally>) {
    let whole = physics.room(0.0);
    let view = canvas.field_in_view();
    let area = map_area(canvas);
    let placement = Placement::fit(physics.size, area);
    canvas.panel(area, 0.0, NIGHT);
    canvas.placed(placement, |canvas| {
        if let Some(grid) = Grid::new(physics.size, whole, HAZE_CELL / placement.scale) {
            grid.draw(canvas, &atoms, density(&physics, &tally), MAP_SAMPLES);
        }
    });
    canvas.frame(area, 0.0, FAINT);
    let seen = placement.apply_rect(view.intersect(whole));
    let seen = Rect::from_center_size(seen.center(), seen.size().max(vec2(6.0, 4.0)));
    canvas.frame(seen, 0.0, TEXT.width(1.5).glow(0.0));
}
