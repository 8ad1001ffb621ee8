//! Does what is asked of the game in play, and starts others.

use bevy::prelude::*;
use glass_host::{Cabinet, CabinetCommand, GhostOf, Order, Seating, Seeding, Sitter};
use glass_kit::{Games, Setup, Skill, deck::Seat, replay::Replay};

use super::{
    arrival, files,
    handling::Feel,
    requests::Request,
    results::Ledger,
    seats::Gathering,
    stage::Stage,
    time::{self, TimeControls},
};
use crate::model::{scores::Unfinished, screens::Screen};

pub fn serve(
    mut requests: MessageReader<Request>,
    mut orders: MessageWriter<CabinetCommand>,
    mut stage: Stage,
    seatings: Query<&Seating>,
    gathering: Option<Res<Gathering>>,
    games: Res<Games>,
    feel: Feel,
) {
    // Of several games that are asked for in one frame, only the last could be seen.
    let mut last_of_others = None;
    for request in requests.read() {
        match orders_for_present(request, &mut stage, &feel) {
            Some(commands) => _ = orders.write_batch(commands),
            None => last_of_others = Some(request),
        }
    }
    match last_of_others {
        Some(Request::Gather(setup, seeding)) => gather(setup, *seeding, &mut stage),
        Some(Request::Play(setup, seeding)) if setup.mode().has_two_players() => {
            gather(setup, *seeding, &mut stage);
        }
        Some(Request::ChangeSeats) => {
            if let Some((entity, cabinet, ..)) = stage.present.as_deref()
                && let Ok(seating) = seatings.get(*entity)
            {
                stage.commands.insert_resource(Gathering::at(cabinet, seating));
                stage.screens.open(Screen::Seats);
            }
        }
        Some(Request::PlaySeated(seating)) => {
            if let Some(gathering) = gathering {
                play_seated(&gathering, *seating, &mut stage, &feel);
            }
        }
        Some(Request::PlayOnAutopilot(setup, seeding)) => {
            let cabinet =
                stage.start(Cabinet::new(&feel.applied_to(setup), Seat::Player, *seeding));
            let seating = Seating([Sitter::Computer(Skill::Expert), Sitter::Keyboard]);
            stage.commands.entity(cabinet).insert(seating);
        }
        Some(Request::Race(replay, from)) => race(replay.clone(), *from, &mut stage, &feel),
        Some(Request::RaceKept { replay, from }) => {
            match files::kept_replay(replay, &stage.ledger.scores, &stage.ledger.store, &games) {
                Ok(replay) => race(replay, Some(*from), &mut stage, &feel),
                Err(cause) => stage.ledger.notices.warn(cause),
            }
        }
        Some(Request::Play(setup, seeding)) => {
            mention_unfinished(setup, &mut stage);
            stage.start(Cabinet::new(&feel.applied_to(setup), Seat::Player, *seeding));
        }
        Some(Request::Watch(replay)) => _ = stage.start(Cabinet::watching(replay.clone(), 0)),
        Some(Request::Resume(replay)) => {
            let cabinet =
                stage.start(Cabinet::watching(replay.clone().without_checksums(), u32::MAX));
            orders.write(Order::TakeOver.to(cabinet));
            orders.write(Order::Hold.to(cabinet));
        }
        Some(Request::WatchFile(path)) => {
            let file = files::read_replay(path, &games);
            if let Some(replay) = files::tell_of(file, &mut stage.ledger.notices) {
                stage.start(Cabinet::watching(replay, 0));
            }
        }
        Some(Request::WatchKept { replay, from }) => {
            match files::kept_replay(replay, &stage.ledger.scores, &stage.ledger.store, &games) {
                Ok(replay) => _ = stage.start(Cabinet::watching(replay, *from)),
                Err(cause) => stage.ledger.notices.warn(cause),
            }
        }
        Some(Request::ExportKept(replay)) => {
            let Ledger { scores, notices, store, .. } = &mut stage.ledger;
            match files::kept_replay(replay, scores, store, &games) {
                Ok(replay) => _ = files::export(&replay, store, notices),
                Err(cause) => notices.warn(cause),
            }
        }
        Some(Request::Continue(left)) => continue_game(left, &mut stage, &games),
        Some(Request::Leave) => stage.leave(),
        _ => {}
    }
}

/// Nothing if the request is not about the game in play, or there is none.
fn orders_for_present(
    request: &Request,
    stage: &mut Stage,
    feel: &Feel,
) -> Option<Vec<CabinetCommand>> {
    let (entity, cabinet, _, controls) = stage.present.as_deref_mut()?;
    let entity = *entity;
    let orders = match request {
        Request::Restart(_) if cabinet.deck().is_linked() => {
            stage.ledger.notices.tell("A game over the network cannot be restarted.");
            Vec::new()
        }
        Request::Restart(setup) => {
            **controls = TimeControls::default();
            stage.show_game();
            vec![Order::Restart(feel.applied_to(setup))]
        }
        Request::TakeOver => {
            stage.show_game();
            vec![Order::TakeOver]
        }
        Request::SaveReplay => {
            let Ledger { scores, notices, store, .. } = &mut stage.ledger;
            files::save(cabinet.deck(), scores, store, notices);
            Vec::new()
        }
        // `capture` hears these for itself.
        Request::SavePicture | Request::SaveClip => Vec::new(),
        Request::ControlTime(shortcut) => time::orders_for(*shortcut, cabinet.deck()),
        Request::CancelSeek => vec![Order::CancelSeek, Order::Hold],
        Request::HoldForWidgets => {
            controls.hold_for_widgets();
            Vec::new()
        }
        _ => return None,
    };
    Some(orders.into_iter().map(|order| order.to(entity)).collect())
}

fn gather(setup: &Setup, seeding: Seeding, stage: &mut Stage) {
    stage.commands.insert_resource(Gathering::for_new_game(setup, seeding));
    stage.screens.open(Screen::Seats);
}

fn play_seated(gathering: &Gathering, seating: Seating, stage: &mut Stage, feel: &Feel) {
    let present = stage.present.as_deref().map(|(entity, ..)| *entity);
    let cabinet = present.filter(|_| gathering.is_under_way).unwrap_or_else(|| {
        let setup = feel.applied_to(&gathering.setup);
        stage.start(Cabinet::new(&setup, Seat::Player, gathering.seeding))
    });
    stage.commands.entity(cabinet).insert(seating);
    stage.show_game();
}

/// The player gets the ghost's seed and options, and so the same game if it was its first round.
fn race(replay: Replay, from: Option<u32>, stage: &mut Stage, feel: &Feel) {
    let setup = feel.applied_to(replay.setup());
    let cabinet = stage.start(Cabinet::new(&setup, Seat::Player, Seeding::Fixed));
    stage.commands.spawn((Cabinet::ghost(replay, from), GhostOf(cabinet)));
}

fn mention_unfinished(setup: &Setup, stage: &mut Stage) {
    let name = setup.game().name();
    let has_one = stage.ledger.scores.book().unfinished.iter().any(|left| left.board.is_of(name));
    let present = stage.present.as_deref().map(|(_, cabinet, ..)| cabinet.setup().game().name());
    if has_one && present != Some(name) {
        stage.ledger.notices.tell("You have an unfinished game. Continue is in the pause menu.");
    }
}

fn continue_game(chosen: &Unfinished, stage: &mut Stage, games: &Games) {
    if stage.present.as_deref().is_some_and(|(_, _, rounds, _)| rounds.include(chosen)) {
        return stage.show_game();
    }
    // Another copy may have gone on with it since it was listed.
    stage.ledger.scores.refresh(&stage.ledger.store);
    let offers = stage.ledger.scores.book().offers();
    let left = offers.iter().find(|left| left.replay == chosen.replay);
    let left = left.or(offers.iter().find(|left| left.round == chosen.round));
    let Some(left) = left.map(|left| Unfinished::clone(left)) else {
        return stage.ledger.notices.tell("That game has since ended, in another window.");
    };
    match files::kept_replay(&left.replay, &stage.ledger.scores, &stage.ledger.store, games) {
        Ok(replay) => arrival::set_out(replay, left, stage),
        Err(cause) => stage.refuse_to_continue(cause),
    }
}
