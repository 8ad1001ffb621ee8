//! What the inspector has on show.

use bevy::prelude::*;
use glass_host::Order;

use super::diagrams::Diagrams;
use crate::{
    model::shortcuts::{INSPECT, INSPECTOR_PAGE},
    session::{Ask, Playing, ShortcutPressed},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Machines,
    World,
    Systems,
    Options,
    /// Only on a phone, which has no room for the log beneath the game.
    Log,
}

impl Page {
    pub const ALL: [Self; 5] =
        [Self::Machines, Self::World, Self::Systems, Self::Options, Self::Log];
    pub const USUAL: [Self; 4] = [Self::Machines, Self::World, Self::Systems, Self::Options];

    pub fn label(self) -> &'static str {
        match self {
            Self::Machines => "Machines",
            Self::World => "World",
            Self::Systems => "Systems",
            Self::Options => "Options",
            Self::Log => "Log",
        }
    }
}

#[derive(Resource, Default)]
pub struct Inspector {
    is_open: bool,
    game: Option<&'static str>,
    run: Option<(Entity, u32)>,
    pub(super) page: Page,
    /// The part of a long page that is on show.
    pub(super) leaf: usize,
    pub(super) overlays: Vec<&'static str>,
    /// An object in the game's own world.
    pub(super) selected: Option<Entity>,
    pub(super) diagrams: Diagrams,
    /// New values of options that are read only at the start.
    pub(super) on_restart: Vec<(&'static str, String)>,
}

impl Inspector {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    pub(super) fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.leaf = 0;
    }

    fn open_or_turn(&mut self) {
        if self.is_open {
            self.turn_to(Page::USUAL[(self.page as usize + 1) % Page::USUAL.len()]);
        }
        self.is_open = true;
    }
}

/// It closes with its game, and keeps its page and overlays from one run of that to the next.
pub fn follow_game(
    mut inspector: ResMut<Inspector>,
    mut shortcuts: MessageReader<ShortcutPressed>,
    mut ask: Ask,
    playing: Option<Single<Playing>>,
) {
    let game = playing.as_ref().map(|playing| playing.cabinet.setup().game().name());
    if inspector.game != game {
        *inspector = Inspector { game, ..default() };
    }
    let Some(playing) = playing else { return };
    if inspector.run != Some(playing.run()) {
        inspector.run = Some(playing.run());
        inspector.leaf = 0;
        inspector.selected = None;
        inspector.on_restart.clear();
    }
    for ShortcutPressed(shortcut) in shortcuts.read() {
        if *shortcut == INSPECT {
            inspector.toggle();
        } else if *shortcut == INSPECTOR_PAGE {
            inspector.open_or_turn();
        }
    }
    ask.order(&playing, Order::Inspect(inspector.is_open));
}
