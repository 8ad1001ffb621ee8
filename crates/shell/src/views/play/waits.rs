//! What is shown while the player waits: a countdown, the other player, or the progress of a set-up or a seek.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::Cabinet;
use glass_kit::{
    deck::{Deck, LinkState},
    palette::{GLASS, TEXT},
};

use crate::{
    session::{Arrival, Ask, PlayingItem, Request, countdown},
    ui::{Ui, layout::Cut},
    views::parts::progress::{draw_cancellable, draw_progress},
};

/// A shorter wait for the other player is only a hitch.
const LONG_WAIT: Duration = Duration::from_millis(250);

pub fn draw(ui: &mut Ui, ask: &mut Ask, playing: &PlayingItem, arena: Rect) {
    let deck = playing.cabinet.deck();
    if let Some(progress) = deck.progress().filter(|_| playing.time.is_slow()) {
        if !playing.time.is_seeking_slowly(deck) {
            draw_progress(ui, arena, "Setting up", progress);
        } else if draw_cancellable(ui, arena, "Seeking", progress) {
            ask.game(Request::CancelSeek);
        }
    } else if let Some(text) = wait_for_the_other(deck) {
        let plate = arena.middle(vec2(420.0, 64.0));
        ui.plate(plate, true);
        let size = ui.shrunk(&text, 20.0, plate.width() - 20.0);
        ui.text(plate.center(), size, TEXT, text).centred();
    } else if let Some(count) = countdown(deck.motion()) {
        let accent = ui.accent;
        let at = arena.center() - Vec2::Y * arena.height() * 0.22;
        ui.disc(at, 46.0, GLASS.fade(0.85));
        ui.ring(at, 46.0, accent.glow(12.0));
        ui.text(at, 56.0, accent, count).centred().bold();
    }
}

fn wait_for_the_other(deck: &Deck) -> Option<String> {
    let status = deck.link_status()?;
    let name = status.name_of(deck.own_player()?.other());
    match status.state {
        LinkState::Starting => Some(format!("Getting in step with {name}…")),
        LinkState::Waiting(time) if time > LONG_WAIT => {
            Some(format!("Waiting for {name}… {} s", time.as_secs()))
        }
        _ => None,
    }
}

pub fn draw_arrival(mut ui: ResMut<Ui>, mut ask: Ask, arriving: Single<(&Cabinet, &Arrival)>) {
    let (cabinet, arrival) = *arriving;
    let window = ui.area();
    if let Some(progress) = cabinet.deck().progress().filter(|_| arrival.is_slow())
        && draw_cancellable(&mut ui, window, "Back to your game", progress)
    {
        ask.close();
    }
}
