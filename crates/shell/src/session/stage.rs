//! One game takes the place of another. This is the one place where that happens.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{Cabinet, SeeThrough};

use super::{
    played::Played,
    results::{Ledger, log_start},
    rounds::Rounds,
    time::TimeControls,
};
use crate::model::screens::{Screen, Screens};

#[derive(SystemParam)]
pub struct Stage<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub present: Option<
        Single<'w, 's, (Entity, &'static Cabinet, &'static mut Rounds, &'static mut TimeControls)>,
    >,
    pub screens: ResMut<'w, Screens>,
    pub ledger: Ledger<'w>,
}

impl Stage<'_, '_> {
    /// Keeps the present game, and goes to the launcher.
    pub fn leave(&mut self) {
        if let Some((entity, cabinet, rounds, _)) = self.present.as_deref_mut() {
            self.ledger.keep_at_last(rounds, cabinet);
            self.commands.entity(*entity).despawn();
        }
        self.screens.close_all();
    }

    /// Keeps the present game, and shows another.
    pub fn start(&mut self, cabinet: Cabinet) -> Entity {
        log_start(cabinet.setup());
        let entity = self.commands.spawn((cabinet, glass_host::Screen::Nowhere)).id();
        self.go_to(entity);
        entity
    }

    /// The same for a cabinet that is there already.
    pub fn go_to(&mut self, cabinet: Entity) {
        self.leave();
        self.commands.entity(cabinet).insert((Played, SeeThrough));
        self.show_game();
    }

    pub fn show_game(&mut self) {
        self.screens.close_all();
        self.screens.open(Screen::Play);
    }

    /// The game stays as it is, on the screen where it can be given up.
    pub fn refuse_to_continue(&mut self, cause: impl std::fmt::Display) {
        self.ledger.notices.warn(format!("That game cannot be continued: {cause}"));
        self.screens.open(Screen::Unfinished);
    }
}
