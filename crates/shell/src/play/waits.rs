//! What is shown while the player waits: a countdown, or the progress of a set-up or a seek.

use bevy::prelude::*;
use glass_kit::{
    deck::Motion,
    palette::{DIM, FAINT, GLASS, TEXT},
};

use super::Session;
use crate::ui::{Ui, layout::Cut};

/// The number on show while time is about to start: 3, 2 or 1.
pub fn countdown(motion: Motion) -> Option<u32> {
    let Motion::Counting(left) = motion else { return None };
    Some((left.as_millis() as u32).div_ceil(500).max(1))
}

pub fn draw(ui: &mut Ui, session: &mut Session) {
    let middle = session.arena.center();
    if let Some(progress) = session.deck.progress().filter(|_| session.is_slow()) {
        if !session.is_seeking_slowly() {
            draw_progress(
                ui,
                Rect::from_center_size(middle, vec2(420.0, 96.0)),
                "Setting up",
                progress,
            );
        } else if draw_cancellable(ui, middle, "Seeking", progress) {
            session.give_up_seek();
        }
    } else if let Some(count) = countdown(session.deck.motion()) {
        let accent = ui.accent;
        let at = middle - Vec2::Y * session.arena.height() * 0.22;
        ui.disc(at, 46.0, GLASS.fade(0.85));
        ui.ring(at, 46.0, accent.glow(12.0));
        ui.text(at, 56.0, accent, count).centred().bold();
    }
}

/// Says whether it was cancelled.
pub fn draw_cancellable(ui: &mut Ui, middle: Vec2, heading: &str, progress: f32) -> bool {
    let plate = Rect::from_center_size(middle, vec2(420.0, 140.0));
    let rest = draw_progress(ui, plate, heading, progress);
    ui.button(rest.middle(vec2(120.0, 34.0)), "Cancel")
}

/// Returns the room that is left on the plate.
fn draw_progress(ui: &mut Ui, plate: Rect, heading: &str, progress: f32) -> Rect {
    let accent = ui.accent;
    ui.plate(plate, false);
    let mut inside = plate.inset(vec2(24.0, 14.0));
    let top = inside.cut_top(40.0);
    ui.text(top.left(), 18.0, TEXT, heading);
    ui.text(top.right(), 18.0, DIM, format!("{:.0}%", 100.0 * progress)).right();
    let bar = inside.cut_top(22.0);
    ui.line(bar.left(), bar.right(), FAINT.width(6.0));
    ui.line(bar.left(), bar.left().lerp(bar.right(), progress), accent.width(6.0));
    inside
}
