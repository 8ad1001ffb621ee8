//! The on-screen buttons of a touch screen: where they go, and how they look.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{Key, Mouse},
    Setup,
    canvas::{Canvas, wrap},
    palette::{GLASS, TEXT},
};

use super::state::{Controls, Role};
use crate::screen::View;

const GAP: f32 = 6.0;
/// The app's own buttons have this much below them, or upright between them.
const FOOT: f32 = 52.0;
const MIDDLE: f32 = 72.0;
/// From one row to the next, as a share of an upright screen's width.
const PITCH_A_WIDTH: f32 = 0.175;

/// Lays the buttons out in `arena`, and draws them on a canvas of the window.
pub fn draw_pads(
    canvas: &mut Canvas,
    arena: Rect,
    setup: &Setup,
    view: &View,
    controls: &mut Controls,
) {
    let thumbs = Thumbs::of(setup, view);
    controls.pads = match view.staging_in(setup.mode(), arena).strip {
        Some(strip) => below_the_picture(strip, thumbs),
        None => beside_the_picture(arena, thumbs, view),
    };
    let accent = setup.game().accent_pen();
    for &(area, action) in &controls.pads {
        let is_held = controls.fingers.iter().any(|it| it.role == Role::Button(Some(action)));
        let size = (area.size().min_element() * 0.15).max(14.0);
        canvas.panel(area, 16.0, if is_held { accent.fade(0.35) } else { GLASS.fade(0.45) });
        canvas.frame(area, 16.0, accent.width(1.2).glow(0.0).fade(0.6));
        let lines = wrap(action.label(), size, area.width() - 6.0);
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * 1.3;
            canvas.text(area.center() + Vec2::Y * down, size, TEXT, line).centred();
        }
    }
}

/// The buttons for each thumb, from the bottom row's outer one.
struct Thumbs {
    left: Vec<Action>,
    right: Vec<Action>,
}

impl Thumbs {
    /// Left and right go under one thumb, and the rest under the other until that has its share.
    fn of(setup: &Setup, view: &View) -> Self {
        let is_drawn =
            |action: &Action| view.frame().is_some_and(|it| it.canvas.has_button(*action));
        let is_a_tap = |action: &Action| action.controls().contains(&Mouse(MouseButton::Left));
        let steers = |action: &Action| {
            matches!(action.controls().first(), Some(Key(KeyCode::ArrowLeft | KeyCode::ArrowRight)))
        };
        let needed = setup.actions().iter().copied().filter(|it| !is_drawn(it) && !is_a_tap(it));
        let (mut left, mut right): (Vec<_>, Vec<_>) = needed.partition(steers);
        let share = (left.len() + right.len()).div_ceil(2).max(4);
        left.extend(right.drain(share.min(right.len())..));
        Self { left, right }
    }

    fn rows(&self) -> usize {
        self.left.len().max(self.right.len()).div_ceil(2)
    }

    /// In two columns from each side of `arena`, upwards from `floor`.
    fn place(self, arena: Rect, floor: f32, size: Vec2) -> Vec<(Rect, Action)> {
        let mut pads = Vec::new();
        for (actions, edge, inwards) in
            [(self.left, arena.min.x, 1.0), (self.right, arena.max.x, -1.0)]
        {
            // A lone one has both columns.
            let size = if actions.len() == 1 { size.with_x(2.0 * size.x + GAP) } else { size };
            for (index, action) in actions.into_iter().enumerate() {
                let cell = vec2((index % 2) as f32, (index / 2) as f32);
                let offset = cell * (size + GAP) + size / 2.0 + GAP;
                let middle = vec2(edge + inwards * offset.x, floor - offset.y);
                pads.push((Rect::from_center_size(middle, size), action));
            }
        }
        pads
    }
}

/// The height that the buttons need below an upright picture.
pub fn strip_height(arena: Rect, setup: &Setup, view: &View) -> f32 {
    let pitch = (PITCH_A_WIDTH * arena.width()).clamp(56.0, 104.0);
    let rows = Thumbs::of(setup, view).rows();
    (rows as f32 * pitch + GAP).max(FOOT)
}

fn below_the_picture(strip: Rect, thumbs: Thumbs) -> Vec<(Rect, Action)> {
    let width = ((strip.width() - MIDDLE) / 4.0 - 1.25 * GAP).min(120.0);
    let height = (strip.height() - GAP) / thumbs.rows().max(1) as f32 - GAP;
    thumbs.place(strip, strip.max.y, vec2(width, height))
}

fn beside_the_picture(arena: Rect, thumbs: Thumbs, view: &View) -> Vec<(Rect, Action)> {
    let size = (0.145 * arena.height()).clamp(68.0, 104.0);
    let floor = arena.max.y - FOOT + GAP;
    let pads = thumbs.place(arena, floor, Vec2::splat(size));

    // They rise clear of the game's own buttons, but stay within a thumb's reach.
    let own = view.frame().into_iter().flat_map(|frame| frame.canvas.buttons());
    let own = own.map(|(area, _)| view.stage().apply_rect(*area).inflate(GAP));
    let covered = own.filter(|it| pads.iter().any(|(pad, _)| !pad.intersect(*it).is_empty()));
    let top = covered.map(|area| area.min.y).fold(floor, f32::min).max(arena.center().y);
    let lift = Vec2::Y * (top - floor);
    pads.into_iter().map(|(area, action)| (area.translate(lift), action)).collect()
}
