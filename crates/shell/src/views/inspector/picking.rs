//! The inspector's part of the game's own picture: clicks that select, and marks over it.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::{
    controls::{Bindings, Controls},
    devices::{Devices, InputEvent},
};
use glass_kit::{
    Control::Mouse,
    canvas::{Canvas, Placement},
    deck::{Motion, Seat},
    palette::YELLOW,
};

use super::state::{Inspector, Page};
use crate::{
    model::screens::Screen,
    session::{Playing, PlayingItem},
    ui::Ui,
};

/// A click selects an object, unless a running game wants it and the World page is not on show.
pub fn pick(
    mut inspector: ResMut<Inspector>,
    mut devices: ResMut<Devices>,
    playing: Single<Playing>,
    bindings: Res<Bindings>,
    ui: Res<Ui>,
) {
    if !inspector.is_open() || ui.screen() != Screen::Play {
        return;
    }
    let deck = playing.cabinet.deck();
    let is_running = deck.seat() == Seat::Player && deck.motion() == Motion::Running;
    for (index, event) in devices.events().to_vec().into_iter().enumerate() {
        let at = match event {
            InputEvent::Down(Mouse(MouseButton::Left)) => devices.cursor(),
            InputEvent::Touch(_, TouchPhase::Started, at) => Some(at),
            _ => None,
        };
        let Some(at) = at.filter(|at| playing.view.contains(*at) && !ui.covers(*at)) else {
            continue;
        };
        let is_on_pad = playing.controls.pads().iter().any(|(pad, _)| pad.contains(at));
        let actions = Controls::actions_at(MouseButton::Left, at, deck, playing.view, &bindings);
        let is_the_games = is_running && !actions.is_empty() && inspector.page != Page::World;
        if is_on_pad || is_the_games {
            continue;
        }
        devices.claim(index);
        inspector.selected = deck.simulation().pick(playing.view.in_field(at));
        let diagrams = deck.simulation().diagrams(inspector.selected);
        let is_followed =
            inspector.page == Page::Machines && diagrams.iter().any(|it| it.object.is_some());
        if inspector.selected.is_some() && !is_followed {
            inspector.page = Page::World;
        }
    }
}

/// The overlays, and a mark round the selected object.
pub fn draw_overlays(ui: &mut Ui, inspector: &Inspector, playing: &PlayingItem, stage: Placement) {
    let deck = playing.cabinet.deck();
    if !inspector.is_open() || !deck.is_in_step() {
        return;
    }
    let simulation = deck.simulation();
    let mut canvas = Canvas::new(simulation.setup().mode().screen_size(), playing.view.field());
    simulation.place_field(&mut canvas);
    for overlay in &inspector.overlays {
        simulation.draw_overlay(overlay, &mut canvas);
    }
    if let Some(bounds) = inspector.selected.and_then(|entity| simulation.bounds(entity)) {
        canvas.frame(canvas.field().apply_rect(bounds).inflate(9.0), 6.0, YELLOW);
    }
    let screen = stage.apply_rect(Rect::from_corners(Vec2::ZERO, canvas.size()));
    ui.show_canvas(canvas, stage, screen);
}
