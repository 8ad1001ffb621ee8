//! Starting and leaving games. Any screen may ask; this is the one place that does it.

use bevy::prelude::*;
use chrono::{Datelike, Utc};
use glass_kit::{
    Games, Setup,
    deck::Seat,
    replay::{Replay, Run},
};

use super::{
    Session, fresh_seed,
    results::{Ledger, Round},
};
use crate::{
    scores::{ReplayName, Unfinished},
    screens::{Screen, Screens},
    sound::Speaker,
    store::Folder,
};

#[derive(Message, Clone)]
pub enum Request {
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

/// Where a run's seed comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seeding {
    Fresh,
    /// From its setup.
    Fixed,
}

/// The seed of the day, which is the date in UTC, such as 20261225.
pub fn daily() -> u64 {
    let today = Utc::now();
    u64::from(today.year_ce().1 * 10_000 + today.month() * 100 + today.day())
}

fn play(setup: &Setup, seeding: Seeding) -> Session {
    let seed = if seeding == Seeding::Fresh { fresh_seed() } else { setup.seed().get() };
    Session::new(Run::new(&setup.clone().seeded(seed)), Seat::Player, seeding)
}

fn watch(replay: Replay, from: u32) -> Session {
    let mut session = Session::new(Run::of(replay), Seat::Spectator, Seeding::Fixed);
    session.deck.move_head(from);
    session
}

fn resume(replay: Replay, unfinished: &Unfinished) -> Session {
    let mut session = Session::new(Run::of(replay), Seat::Player, Seeding::Fresh);
    session.round = Round::continuing(unfinished, session.deck.end());
    if unfinished.terms.practice {
        session.deck.mark_practice();
    }
    session.deck.move_head(u32::MAX);
    session.deck.resume();
    session
}

fn kept(ledger: &Ledger, name: &ReplayName, games: &Games) -> Result<Replay, String> {
    let medium = &ledger.store.0;
    let bytes = medium.read(Folder::Replays, name.as_str(), Replay::MOST_BYTES);
    let replay = bytes.map_err(|error| error.to_string());
    let replay =
        replay.and_then(|bytes| Replay::parse(bytes, games).map_err(|error| error.to_string()));
    replay.map_err(|cause| format!("{}: {cause}", medium.describe(Folder::Replays, name.as_str())))
}

pub fn serve(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    mut present: Option<ResMut<Session>>,
    mut screens: ResMut<Screens>,
    mut speaker: ResMut<Speaker>,
    mut ledger: Ledger,
    games: Res<Games>,
) {
    let Some(request) = requests.read().last() else { return };
    let next = match (request, present.as_deref_mut()) {
        (Request::Play(setup, seeding), _) => Ok(Some(play(setup, *seeding))),
        (Request::Restart(setup), Some(present)) => Ok(Some(play(setup, present.seeding))),
        (Request::Watch { replay, from }, _) => Ok(Some(watch(replay.clone(), *from))),
        (Request::WatchKept { replay, from }, _) => {
            kept(&ledger, replay, &games).map(|replay| Some(watch(replay, *from)))
        }
        (Request::Continue(round), _) => {
            kept(&ledger, &round.replay, &games).map(|replay| Some(resume(replay, round)))
        }
        (Request::SaveReplay, Some(present)) => return ledger.export(present),
        (Request::Leave, _) => Ok(None),
        (Request::Restart(_) | Request::SaveReplay, None) => return,
    };
    let mut next = match next {
        Ok(next) => next,
        Err(cause) => return ledger.notices.warn(cause),
    };

    let mut same_game = false;
    if let Some(present) = present.as_deref_mut() {
        match request {
            Request::Restart(_) | Request::Continue(_) => ledger.abandon(present),
            _ => ledger.keep(present),
        }
        if let Some(next) =
            next.as_mut().filter(|it| it.setup().game().name() == present.setup().game().name())
        {
            next.inspector = present.inspector.carried_over();
            (next.learnt, next.age, same_game) =
                (std::mem::take(&mut present.learnt), present.age, true);
        }
    }
    speaker.hums.clear();
    screens.close_all();
    let Some(next) = next else { return commands.remove_resource::<Session>() };
    let setup = next.setup();
    debug!("started: {} {} with seed {}", setup.game().name(), setup.mode().name(), setup.seed());
    let has_unfinished = ledger.scores.book().unfinished_in(setup.game().name()).is_some();
    if has_unfinished && !same_game && matches!(request, Request::Play(..)) {
        ledger.notices.tell("You have an unfinished game. Continue is in the pause menu.");
    }
    screens.open(Screen::Play);
    commands.insert_resource(next);
}
