//! The on-screen buttons of a touch screen: where they go, and how they look.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{Key, Mouse},
    Setup,
    canvas::{Canvas, wrap},
    palette::{DIM, GLASS, TEXT},
};

use super::state::{Controls, Role};
use crate::screen::View;

const GAP: f32 = 6.0;
/// The strip below them is left for the app's own buttons.
const FOOT: f32 = 52.0;

/// Lays the buttons out in `arena`, and draws them on a canvas of the window.
pub fn draw_pads(
    canvas: &mut Canvas,
    arena: Rect,
    setup: &Setup,
    view: &View,
    controls: &mut Controls,
) {
    controls.pads = lay_out(arena, setup, view);
    if arena.height() > arena.width() {
        let above = view.stage().origin.with_x(arena.center().x) - Vec2::Y * 22.0;
        canvas.text(above, 13.0, DIM, "Turn the screen for a larger picture").centred();
    }
    let accent = setup.game().accent_pen();
    for &(area, action) in &controls.pads {
        let is_held = controls.fingers.iter().any(|it| it.role == Role::Button(Some(action)));
        let size = (area.width() * 0.15).max(12.0);
        canvas.panel(area, 16.0, if is_held { accent.fade(0.35) } else { GLASS.fade(0.45) });
        canvas.frame(area, 16.0, accent.width(1.2).glow(0.0).fade(0.6));
        let lines = wrap(action.label(), size, area.width() - 6.0);
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * 1.3;
            canvas.text(area.center() + Vec2::Y * down, size, TEXT, line).centred();
        }
    }
}

/// Left and right go under one thumb, and the rest under the other.
fn lay_out(arena: Rect, setup: &Setup, view: &View) -> Vec<(Rect, Action)> {
    let is_drawn = |action: &Action| view.frame().is_some_and(|it| it.canvas.has_button(*action));
    let is_a_tap = |action: &Action| action.controls().contains(&Mouse(MouseButton::Left));
    let steers = |action: &Action| {
        matches!(action.controls().first(), Some(Key(KeyCode::ArrowLeft | KeyCode::ArrowRight)))
    };
    let needed = setup.actions().iter().copied().filter(|it| !is_drawn(it) && !is_a_tap(it));
    let (left, right): (Vec<_>, Vec<_>) = needed.partition(steers);

    // Held upright, a phone has room below the game.
    let size = if arena.height() > arena.width() {
        (0.2 * arena.width()).min(104.0)
    } else {
        (0.145 * arena.height()).clamp(68.0, 104.0)
    };
    let floor = arena.max.y - FOOT;
    let mut pads = Vec::new();
    for (actions, edge, inwards) in [(left, arena.min.x, 1.0), (right, arena.max.x, -1.0)] {
        for (index, action) in actions.into_iter().enumerate() {
            let cell = vec2((index % 2) as f32 + 0.6, (index / 2) as f32 + 0.5) * (size + GAP);
            let middle = vec2(edge + inwards * cell.x, floor - cell.y);
            pads.push((Rect::from_center_size(middle, Vec2::splat(size)), action));
        }
    }

    // They rise clear of the game's own buttons, but stay within a thumb's reach.
    let own = view.frame().into_iter().flat_map(|frame| frame.canvas.buttons());
    let own = own.map(|(area, _)| view.stage().apply_rect(*area).inflate(GAP));
    let covered = own.filter(|it| pads.iter().any(|(pad, _)| !pad.intersect(*it).is_empty()));
    let top = covered.map(|area| area.min.y).fold(floor, f32::min).max(arena.center().y);
    let lift = Vec2::Y * (top - floor);
    pads.into_iter().map(|(area, action)| (area.translate(lift), action)).collect()
}
