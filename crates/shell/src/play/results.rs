//! Tells the scores how far the player's rounds have got.

use std::{collections::BTreeMap, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
use chrono::Local;
use glass_kit::{
    Ranking,
    deck::{Happening, Standing},
};

use super::{Session, daily, recording::Recorder};
use crate::{
    notices::Notices,
    scores::{Board, Change, Circumstances, Round, Scores, Unfinished, decide},
    settings::Settings,
    store::Store,
};

/// With the time that a write takes, a crash then costs under five seconds of play.
const KEEP_EVERY: Duration = Duration::from_secs(3);

/// The rounds of one run, by the tick in which each began. A rewind can return to any of them.
pub struct Rounds {
    by_beginning: BTreeMap<u32, Round>,
    /// Those that the scores have not yet heard the latest of.
    changed: Vec<u32>,
    /// The lowest game speed in the present round.
    slowest: u32,
    /// The day's seed, when the run began.
    daily: u64,
    since_kept: Duration,
}

impl Rounds {
    pub fn new() -> Self {
        Self {
            by_beginning: BTreeMap::new(),
            changed: Vec::new(),
            slowest: 100,
            daily: daily(),
            since_kept: Duration::ZERO,
        }
    }

    pub fn played_for(&mut self, elapsed: Duration, speed: u32) {
        self.since_kept += elapsed;
        self.slowest = self.slowest.min(speed);
    }

    pub fn include(&self, left: &Unfinished) -> bool {
        self.by_beginning.values().any(|round| round.is(left))
    }
}

#[derive(SystemParam)]
pub struct Ledger<'w> {
    pub scores: ResMut<'w, Scores>,
    pub notices: ResMut<'w, Notices>,
    pub store: Res<'w, Store>,
    settings: Res<'w, Settings>,
    recorder: ResMut<'w, Recorder>,
}

impl Ledger<'_> {
    /// Makes the round at the end of the session's tape the one that was `left`.
    pub fn carry_on(&mut self, session: &mut Session, left: &Unfinished) {
        session.deck.carry_on(left.terms.practice);
        if let Some(standing) = session.deck.standing() {
            let began = standing.began;
            let round = Round::continuing(left, standing, &self.circumstances(session));
            session.rounds.by_beginning.insert(began, round);
        }
    }

    /// Takes note of what happened in a frame, and keeps the run if that matters or it is time.
    pub fn follow(&mut self, session: &mut Session, happenings: &[Happening]) {
        let mut ended = None;
        for happening in happenings {
            match happening {
                Happening::Milestone(standing) => {
                    if let Some(round) = self.note(session, Standing::clone(standing)) {
                        round.stop();
                        ended = ended.or(standing.score.outcome.map(|_| standing.clone()));
                    }
                }
                Happening::Cut(tick) => {
                    self.give_verdicts(session);
                    session.rounds.by_beginning.retain(|began, _| began <= tick);
                }
                Happening::RoundBegun => session.rounds.slowest = 100,
                _ => {}
            }
        }
        let is_milestone = |it: &Happening| matches!(it, Happening::Milestone(_));
        if happenings.iter().any(is_milestone) || self.is_time_to_keep(session) {
            self.keep(session);
        }
        if let Some(standing) = ended {
            self.announce(session, &standing);
        }
    }

    fn is_time_to_keep(&self, session: &mut Session) -> bool {
        session.rounds.since_kept >= KEEP_EVERY
            && session.deck.standing().is_none_or(|now| self.store.prepare(&now.replay))
    }

    /// Keeps the run so far. The player may come back to it.
    pub fn keep(&mut self, session: &mut Session) {
        session.rounds.since_kept = Duration::ZERO;
        // Saying the same again could bring back a game that another copy has since finished.
        let rounds = &session.rounds.by_beginning;
        let is_news = |now: &Standing| !rounds.get(&now.began).is_some_and(|it| it.is_at(now));
        if let Some(standing) = session.deck.standing().filter(is_news) {
            self.note(session, standing);
        }
        self.give_verdicts(session);
        self.recorder.record(session);
    }

    /// The player has chosen to give the round up. What it has earned stays.
    pub fn abandon(&mut self, session: &mut Session) {
        if let Some(round) = session.deck.standing().and_then(|now| self.note(session, now)) {
            round.stop();
        }
        self.give_verdicts(session);
        self.recorder.record(session);
    }

    /// Writes all that waits before it returns, and says whether `--record` has its file.
    pub fn finish(&mut self) -> bool {
        self.scores.finish(&self.store, &mut self.notices);
        self.recorder.backlog.finish(&self.store, &mut self.notices);
        self.recorder.backlog.chores().is_empty()
    }

    fn circumstances(&self, session: &Session) -> Circumstances {
        let name = self.settings.name.clone();
        Circumstances { name, date: Local::now().date_naive(), speed: session.rounds.slowest }
    }

    fn note<'s>(&self, session: &'s mut Session, standing: Standing) -> Option<&'s mut Round> {
        let setup = standing.replay.setup();
        if setup.mode().ranked_by() == Ranking::Unranked {
            return None;
        }
        let now = self.circumstances(session);
        let rounds = &mut session.rounds;
        let is_daily = standing.began == 0 && setup.seed().get() == rounds.daily;
        if !rounds.changed.contains(&standing.began) {
            rounds.changed.push(standing.began);
        }
        let round = rounds.by_beginning.entry(standing.began);
        let round = round.or_insert_with(|| Round::new(setup, session.seeding, is_daily));
        round.reach(standing, &now);
        Some(round)
    }

    fn give_verdicts(&mut self, session: &mut Session) {
        let rounds = &mut session.rounds;
        for round in rounds.changed.drain(..).filter_map(|began| rounds.by_beginning.get(&began)) {
            self.scores.change(Change::Round(Box::new(decide(round))));
            if self.scores.book().entries.iter().any(|entry| entry.round == *round.id()) {
                self.scores.latest = Some(round.id().clone());
            }
        }
    }

    fn announce(&mut self, session: &Session, ended: &Standing) {
        let Some(round) = session.rounds.by_beginning.get(&ended.began) else { return };
        if matches!(session.setup().mode().ranked_by(), Ranking::Stars { .. }) {
            return;
        }
        let table = self.scores.book().table(&Board::from(session.setup()), ended.practice);
        let mut places = table.into_iter().zip(1..);
        let found =
            places.find(|(it, _)| it.round == *round.id() && it.points == ended.score.points);
        if let Some((entry, place)) = found {
            let table = if ended.practice { "practice table" } else { "top ten" };
            self.notices.tell(format!("Number {place} in the {table}, as {}.", entry.name));
        }
    }
}

/// Moves the writing along, and finishes it if this is the last frame.
pub fn write(
    mut exits: ResMut<Messages<AppExit>>,
    session: Option<ResMut<Session>>,
    mut ledger: Ledger,
    time: Res<Time<Real>>,
) {
    if exits.is_empty() {
        let Ledger { scores, notices, store, recorder, .. } = &mut ledger;
        scores.work(time.delta(), store, notices);
        recorder.backlog.work(time.delta(), store, notices);
        return;
    }
    if let Some(mut session) = session {
        ledger.keep(&mut session);
    }
    if !ledger.finish() {
        exits.write(AppExit::error());
    }
}
