//! Starting and leaving games. Any screen may ask; this is the one place that does it.

use bevy::{ecs::system::SystemParam, prelude::*};
use chrono::{Datelike, Utc};
use glass_kit::{
    Games, Setup,
    deck::{Deck, Seat},
    replay::{Replay, Run},
};

use super::{Session, arrival::Arrival, fresh_seed, results::Ledger};
use crate::{
    scores::{ReplayName, Seeding, Unfinished},
    screens::{Screen, Screens},
    sound::Speaker,
};

#[derive(Message, Clone)]
pub enum Request {
    /// Keeps the present run for later, and starts this setup.
    Play(Setup, Seeding),
    /// Gives up the present run, and starts this setup in its place.
    Restart(Setup),
    Watch {
        replay: Replay,
        from: u32,
    },
    WatchKept {
        replay: ReplayName,
        from: u32,
    },
    Continue(Unfinished),
    SaveReplay,
    Leave,
}

/// The seed of the day, which is the date in UTC, such as 20261225.
pub fn daily() -> u64 {
    let today = Utc::now();
    u64::from(today.year_ce().1 * 10_000 + today.month() * 100 + today.day())
}

fn play(setup: &Setup, seeding: Seeding) -> Session {
    let seed = if seeding == Seeding::Fresh { fresh_seed() } else { setup.seed().get() };
    let setup = setup.clone().seeded(seed).with_newest_rules();
    Session::new(Deck::new(Run::new(&setup), Seat::Player), seeding)
}

fn watch(replay: Replay, from: u32) -> Session {
    let mut deck = Deck::new(Run::of(replay), Seat::Spectator);
    deck.move_head(from);
    Session::new(deck, Seeding::Fixed)
}

/// All that changes when one game takes the place of another.
#[derive(SystemParam)]
pub struct Stage<'w, 's> {
    pub commands: Commands<'w, 's>,
    present: Option<ResMut<'w, Session>>,
    pub screens: ResMut<'w, Screens>,
    speaker: ResMut<'w, Speaker>,
    pub ledger: Ledger<'w>,
}

pub fn serve(mut requests: MessageReader<Request>, mut stage: Stage, games: Res<Games>) {
    let Some(request) = requests.read().last() else { return };
    match request {
        Request::Play(setup, seeding) => {
            stage.mention_unfinished(setup);
            stage.switch_to(Some(play(setup, *seeding)));
        }
        Request::Restart(setup) => {
            if let Some(present) = stage.present.as_deref_mut() {
                stage.ledger.abandon(present);
                let next = play(setup, present.seeding);
                stage.replace_with(Some(next));
            }
        }
        Request::Watch { replay, from } => stage.switch_to(Some(watch(replay.clone(), *from))),
        Request::WatchKept { replay, from } => match stage.ledger.kept_replay(replay, &games) {
            Ok(replay) => stage.switch_to(Some(watch(replay, *from))),
            Err(cause) => stage.ledger.notices.warn(cause),
        },
        Request::Continue(left) => stage.set_out_for(left, &games),
        Request::SaveReplay => {
            if let Some(present) = stage.present.as_deref_mut() {
                stage.ledger.export(present);
            }
        }
        Request::Leave => stage.switch_to(None),
    }
}

impl Stage<'_, '_> {
    /// Keeps the present game, and shows the next, or else the launcher.
    pub fn switch_to(&mut self, next: Option<Session>) {
        if let Some(present) = self.present.as_deref_mut() {
            self.ledger.keep(present);
        }
        self.replace_with(next);
    }

    fn replace_with(&mut self, next: Option<Session>) {
        self.speaker.hums.clear();
        self.screens.close_all();
        let Some(mut next) = next else { return self.commands.remove_resource::<Session>() };
        if let Some(present) = self.present.as_deref_mut().filter(|it| it.is_game_of(next.setup()))
        {
            next.inspector = present.inspector.carried_over();
            next.learnt = std::mem::take(&mut present.learnt);
            next.age = present.age;
        }
        let setup = next.setup();
        debug!(
            "started: {} {} with seed {}",
            setup.game().name(),
            setup.mode().name(),
            setup.seed()
        );
        self.screens.open(Screen::Play);
        self.commands.insert_resource(next);
    }

    fn mention_unfinished(&mut self, setup: &Setup) {
        let unfinished = &self.ledger.scores.book().unfinished;
        let has_one = unfinished.iter().any(|left| left.board.is_of(setup.game().name()));
        if has_one && !self.present.as_ref().is_some_and(|present| present.is_game_of(setup)) {
            self.ledger.notices.tell("You have an unfinished game. Continue is in the pause menu.");
        }
    }

    /// Starts to replay an unfinished game up to where it was left.
    fn set_out_for(&mut self, chosen: &Unfinished, games: &Games) {
        if self.present.as_ref().is_some_and(|present| present.is_playing(chosen)) {
            self.screens.close_all();
            return self.screens.open(Screen::Play);
        }
        // Another copy may have gone on with it since it was listed.
        self.ledger.scores.refresh(&self.ledger.store);
        let offers = self.ledger.scores.book().offers();
        let left = offers.iter().find(|left| left.replay == chosen.replay);
        let Some(&left) = left.or(offers.iter().find(|left| left.round == chosen.round)) else {
            return self.ledger.notices.tell("That game has since ended, in another window.");
        };
        match self.ledger.kept_replay(&left.replay, games) {
            Ok(replay) => {
                self.commands.insert_resource(Arrival::new(replay, left.clone()));
                self.screens.open(Screen::Arrival);
            }
            Err(cause) => self.refuse_to_continue(cause),
        }
    }

    /// The game stays as it is, on the screen where it can be given up.
    pub fn refuse_to_continue(&mut self, cause: impl std::fmt::Display) {
        self.ledger.notices.warn(format!("That game cannot be continued: {cause}"));
        self.screens.open(Screen::Unfinished);
    }
}
