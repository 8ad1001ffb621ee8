//! Games played by their autopilots, for the menus.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_kit::{
    Setup, TICKS_A_SECOND,
    canvas::Placement,
    deck::{Deck, Seat},
    palette::NIGHT,
    replay::Run,
};

use crate::{
    input::Devices,
    play::{fresh_seed, name_controls, stopwatch},
    settings::Settings,
    ui::Ui,
};

/// A preview starts again after this long, so that it never grows old or large.
const LONGEST_TICKS: u32 = 120 * TICKS_A_SECOND;

struct Preview {
    setup: Setup,
    deck: Deck,
    seen: bool,
}

#[derive(Resource, Default)]
pub struct Stock(Vec<Preview>);

#[derive(SystemParam)]
pub struct Previews<'w> {
    stock: ResMut<'w, Stock>,
    pub settings: Res<'w, Settings>,
    pub devices: Res<'w, Devices>,
    time: Res<'w, Time<Real>>,
}

impl Previews<'_> {
    pub fn show(&mut self, ui: &mut Ui, setup: &Setup, area: Rect) {
        let stock = &mut self.stock.0;
        stock.retain(|preview| preview.deck.head() < LONGEST_TICKS);
        let index = stock.iter().position(|preview| preview.setup == *setup).unwrap_or_else(|| {
            let deck = Deck::new(Run::new(&setup.clone().seeded(fresh_seed())), Seat::Autopilot);
            stock.push(Preview { setup: setup.clone(), deck, seen: true });
            stock.len() - 1
        });
        let Preview { deck, seen, .. } = &mut stock[index];
        *seen = true;
        if !self.devices.is_away() {
            deck.advance(self.time.delta(), &stopwatch());
        }
        let mut blank = deck.simulation().blank();
        name_controls(&mut blank, setup, &self.settings.bindings, &self.devices);
        let placement = Placement::fit(blank.size(), area);
        let screen = placement.apply_rect(Rect::from_corners(Vec2::ZERO, blank.size()));
        ui.panel(area, 5.0, NIGHT);
        if let Some(frame) = deck.frame(blank) {
            ui.show(frame, placement, screen, deck.lag());
        }
    }
}

pub fn drop_unseen(mut stock: ResMut<Stock>) {
    stock.0.retain_mut(|preview| std::mem::take(&mut preview.seen));
}
