//! Keeps the run in play: its rounds in the scores, and its tape in the file of `--record`.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{
    Cabinet, Covered, Crashed, Happened,
    devices::{Devices, InputEvent},
};
use glass_kit::{
    Ranking, Setup,
    debug::Place,
    deck::{Happening, Motion, Seat, Standing},
};

use super::{files, recording::Recorder, rounds::Rounds};
use crate::model::{
    notices::Notices,
    scores::{Board, Scores},
    settings::Settings,
    store::Store,
};

/// With the time that a write takes, a crash then costs under five seconds of play.
const KEEP_EVERY: Duration = Duration::from_secs(3);
const TAPE_FULL: &str = "The recording is full. Your score still counts, but from here on this \
    game cannot be rewound or continued.";

#[derive(SystemParam)]
pub struct Ledger<'w> {
    pub scores: ResMut<'w, Scores>,
    pub notices: ResMut<'w, Notices>,
    pub store: Res<'w, Store>,
    settings: Res<'w, Settings>,
    recorder: ResMut<'w, Recorder>,
}

impl Ledger<'_> {
    /// Keeps the run so far. The player may come back to it.
    pub fn keep(&mut self, rounds: &mut Rounds, cabinet: &Cabinet) {
        rounds.since_kept = Duration::ZERO;
        // Saying the same again could bring back a game that another copy has since finished.
        let is_news = |now: &Standing| !rounds.get(now.began).is_some_and(|it| it.is_at(now));
        if let Some(standing) = cabinet.deck().standing().filter(is_news) {
            rounds.note(standing, cabinet.seeding(), &self.settings.name);
        }
        self.give_verdicts(rounds);
        if cabinet.deck().seat() == Seat::Player {
            self.recorder.record(&mut rounds.recorded_as, cabinet.deck().replay());
        }
    }

    /// The same for a run that is being left.
    pub fn keep_at_last(&mut self, rounds: &mut Rounds, cabinet: &Cabinet) {
        self.keep(rounds, cabinet);
        if cabinet.deck().is_linked() {
            self.keep_shared_game(rounds, cabinet);
        }
    }

    /// A game over the network has no scores and cannot be continued, so its replay is saved.
    pub fn keep_shared_game(&mut self, rounds: &mut Rounds, cabinet: &Cabinet) {
        let deck = cabinet.deck();
        self.recorder.record(&mut rounds.recorded_as, deck.replay());
        if deck.end() > 0 {
            files::save(deck, &mut self.scores, &self.store, &mut self.notices);
        }
    }

    /// Writes all that waits before it returns, and says whether `--record` has its file.
    fn finish(&mut self) -> bool {
        self.scores.finish(&self.store, &mut self.notices);
        self.recorder.backlog.finish(&self.store, &mut self.notices);
        self.recorder.backlog.chores().is_empty()
    }

    fn give_verdicts(&mut self, rounds: &mut Rounds) {
        for verdict in rounds.take_verdicts() {
            self.scores.change(verdict);
        }
    }

    /// Takes note of what has happened, and says whether the run must be kept at once.
    fn take_happenings(&mut self, rounds: &mut Rounds, cabinet: &Cabinet) -> bool {
        let mut must_keep = false;
        for happening in std::mem::take(&mut rounds.happenings) {
            match happening {
                Happening::Milestone(standing) => {
                    must_keep = true;
                    let name = &self.settings.name;
                    if let Some(round) = rounds.note(*standing.clone(), cabinet.seeding(), name) {
                        round.stop();
                    }
                    if standing.score.outcome.is_some() {
                        self.give_verdicts(rounds);
                        self.announce(rounds, &standing);
                    }
                }
                Happening::Cut(tick) => {
                    self.give_verdicts(rounds);
                    rounds.forget_after(tick);
                }
                Happening::RoundBegun => rounds.slowest = 100,
                Happening::TapeFull => self.notices.warn(TAPE_FULL),
                Happening::Restarted(recorded) => {
                    self.give_verdicts(rounds);
                    if let Some(replay) = recorded {
                        self.recorder.record(&mut rounds.recorded_as, *replay);
                    }
                    let run = std::mem::take(rounds).run + 1;
                    rounds.run = run;
                    must_keep = false;
                    log_start(cabinet.setup());
                }
                _ => {}
            }
        }
        must_keep
    }

    fn announce(&mut self, rounds: &Rounds, ended: &Standing) {
        let setup = ended.replay.setup();
        let Some(round) = rounds.get(ended.began) else { return };
        if matches!(setup.mode().ranked_by(), Ranking::Stars { .. }) {
            return;
        }
        let table = self.scores.book().table(&Board::from(setup), ended.practice);
        let mut places = table.into_iter().zip(1..);
        let found =
            places.find(|(it, _)| it.round == *round.id() && it.points == ended.score.points);
        if let Some((entry, place)) = found {
            let table = if ended.practice { "practice table" } else { "top ten" };
            self.notices.tell(format!("Number {place} in the {table}, as {}.", entry.name));
        }
    }
}

pub fn log_start(setup: &Setup) {
    debug!("started: {} {} with seed {}", setup.game().name(), setup.mode().name(), setup.seed());
}

pub fn hear(happened: On<Happened>, mut played: Query<&mut Rounds>) {
    if let Ok(mut rounds) = played.get_mut(happened.entity) {
        rounds.happenings.push(happened.happening.clone());
    }
}

pub fn follow(played: Single<(&Cabinet, &mut Rounds)>, mut ledger: Ledger, time: Res<Time<Real>>) {
    let (cabinet, mut rounds) = played.into_inner();
    let deck = cabinet.deck();
    if let Some((left, standing)) =
        rounds.continuing.take().and_then(|left| Some((left, deck.standing()?)))
    {
        rounds.carry_on(&left, standing, &ledger.settings.name);
    }
    if deck.motion() == Motion::Running {
        rounds.since_kept += time.delta();
        rounds.slowest = rounds.slowest.min(ledger.settings.game_speed);
    }
    let must_keep = ledger.take_happenings(&mut rounds, cabinet);
    let is_due = rounds.since_kept >= KEEP_EVERY
        && deck.standing().is_none_or(|now| ledger.store.prepare(&now.replay));
    if must_keep || is_due {
        ledger.keep(&mut rounds, cabinet);
    }

    let now = deck.simulation().now();
    let logged = Place::end_of(std::mem::replace(&mut rounds.logged, now));
    for line in deck.journal().log().after(logged).take_while(|line| line.place.tick <= now) {
        debug!("{line}");
    }
    if let Some(mismatch) = deck.mismatch()
        && !std::mem::replace(&mut rounds.has_told_of_mismatch, true)
    {
        ledger.notices.warn(format!("This replay may not show what was played: {mismatch}"));
    }
}

pub fn keep_under_menus(
    played: Single<(&Cabinet, &mut Rounds), Added<Covered>>,
    mut ledger: Ledger,
) {
    let (cabinet, mut rounds) = played.into_inner();
    ledger.keep(&mut rounds, cabinet);
}

/// Whichever cabinet's rules have panicked, the run in play is kept before the program ends.
pub fn keep_after_crash(
    _: On<Crashed>,
    mut played: Query<(&Cabinet, &mut Rounds)>,
    mut ledger: Ledger,
) {
    for (cabinet, mut rounds) in &mut played {
        ledger.take_happenings(&mut rounds, cabinet);
        ledger.keep_at_last(&mut rounds, cabinet);
    }
    ledger.finish();
}

pub fn look_for_other_copies(mut scores: ResMut<Scores>, devices: Res<Devices>, store: Res<Store>) {
    if devices.events().contains(&InputEvent::Returned) {
        scores.refresh(&store);
    }
}

/// Moves the writing along, and finishes it if this is the last frame.
pub fn write(
    mut exits: ResMut<Messages<AppExit>>,
    mut played: Query<(&Cabinet, &mut Rounds)>,
    mut ledger: Ledger,
    time: Res<Time<Real>>,
) {
    if exits.is_empty() {
        let Ledger { scores, notices, store, recorder, .. } = &mut ledger;
        scores.work(time.delta(), store, notices);
        recorder.backlog.work(time.delta(), store, notices);
        return;
    }
    for (cabinet, mut rounds) in &mut played {
        ledger.keep_at_last(&mut rounds, cabinet);
    }
    if !ledger.finish() {
        exits.write(AppExit::error());
    }
}
