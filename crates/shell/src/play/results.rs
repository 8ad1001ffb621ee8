//! Enters a round in the scores, whether it is won, lost or left in the middle.

use bevy::{ecs::system::SystemParam, prelude::*};
use chrono::Local;
use glass_kit::{Outcome, Ranking, Score, deck::Seat, options::Value};

use super::{Session, daily, files::RecordFile};
use crate::{
    notices::Notices,
    scores::{Board, Entry, ReplayName, Scores, Terms, Unfinished},
    settings::Settings,
    store::{Folder, Store},
};

/// The round in play, as far as the scores care.
pub struct Round {
    from: u32,
    slowest: u32,
    /// The player has pressed something, so it is worth continuing.
    pub touched: bool,
    /// What the scores hold of it already, and the tick and practice mark that they were kept at.
    entry: Option<ReplayName>,
    pub unfinished: Option<ReplayName>,
    kept_at: Option<(u32, bool)>,
}

impl Default for Round {
    fn default() -> Self {
        Self::beginning_at(0)
    }
}

impl Round {
    pub fn beginning_at(from: u32) -> Self {
        Self { from, slowest: 100, touched: false, entry: None, unfinished: None, kept_at: None }
    }

    pub fn continuing(round: &Unfinished, tick: u32) -> Self {
        Self {
            from: round.terms.from,
            slowest: round.terms.speed,
            touched: true,
            entry: round.entry.clone(),
            unfinished: Some(round.replay.clone()),
            kept_at: Some((tick, round.terms.practice)),
        }
    }

    pub fn played_at(&mut self, speed: u32) {
        self.slowest = self.slowest.min(speed);
    }
}

#[derive(SystemParam)]
pub struct Ledger<'w> {
    pub scores: ResMut<'w, Scores>,
    pub notices: ResMut<'w, Notices>,
    pub store: Res<'w, Store>,
    settings: Res<'w, Settings>,
    pub record: Res<'w, RecordFile>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Over,
    MayContinue,
}

impl Ledger<'_> {
    /// The round has ended.
    pub fn finish(&mut self, session: &mut Session, score: Score) {
        let place = self.write(session, score, Fate::Over);
        session.round = Round::beginning_at(session.round.from);
        self.record(session);
        let table = if session.deck.is_practice() { "practice table" } else { "top ten" };
        if let Some(place) =
            place.filter(|_| !matches!(session.setup().mode().ranked_by(), Ranking::Stars { .. }))
        {
            self.notices.tell(format!("Number {place} in the {table}, as {}.", self.settings.name));
        }
    }

    /// The player has paused or left, and may come back.
    pub fn keep(&mut self, session: &mut Session) {
        self.leave(session, Fate::MayContinue);
        self.record(session);
    }

    /// The player has given the round up.
    pub fn abandon(&mut self, session: &mut Session) {
        self.leave(session, Fate::Over);
        self.record(session);
    }

    fn leave(&mut self, session: &mut Session, fate: Fate) {
        let deck = &session.deck;
        let score = deck.simulation().score();
        let moment = Some((deck.end(), deck.is_practice()));
        let is_news = fate == Fate::Over || session.round.kept_at != moment;
        if is_news && session.round.touched && score.outcome.is_none() {
            session.round.kept_at = moment;
            self.write(session, score, fate);
        }
    }

    /// Returns the round's place in its table, once that is safely stored.
    fn write(&mut self, session: &mut Session, score: Score, fate: Fate) -> Option<usize> {
        let setup = session.setup().clone();
        let ranking = setup.mode().ranked_by();
        if ranking == Ranking::Unranked || session.deck.seat() != Seat::Player {
            return None;
        }
        let (board, replay) = (Board::from(&setup), ReplayName::fresh(&setup));
        let (from, practice) =
            (session.round.from.min(session.deck.head()), session.deck.is_practice());
        let terms = Terms { practice, speed: session.round.slowest, from };
        let counts = match ranking {
            Ranking::Points => score.points > 0,
            _ => score.outcome == Some(Outcome::Won),
        };
        let entry = counts.then(|| Entry {
            board: board.clone(),
            name: self.settings.name.clone(),
            date: Local::now().date_naive(),
            points: score.points,
            ticks: (ranking == Ranking::Fastest).then_some(score.ticks),
            daily: from == 0 && setup.seed().get() == daily(),
            terms,
            replay: replay.clone(),
        });
        let level = match ranking {
            Ranking::Stars { level } if counts && !practice => {
                setup.options().value(level).cloned()
            }
            _ => None,
        };

        // The replay goes first, so that no entry ever names a file that is not there.
        let text = session.deck.replay().to_string();
        if let Err(cause) = self.store.0.write(Folder::Replays, replay.as_str(), &text) {
            self.notices.warn(self.store.unsaved(Folder::Replays, replay.as_str(), cause));
        }
        let (round, mut place) = (&mut session.round, None);
        let saved = self.scores.change(&self.store, &replay, |book| {
            // Points won fairly stay, even if the same round then turns into practice.
            book.entries.retain(|it| {
                Some(&it.replay) != round.entry.as_ref() || it.terms.practice != practice
            });
            place = entry.and_then(|entry| book.enter(entry));
            round.entry = place.map(|_| replay.clone());
            if let Some(Value::Whole(level)) = level {
                book.award(board.clone(), level, score.stars);
            }
            let earlier = round.unfinished.take();
            book.unfinished.retain(|it| Some(&it.replay) != earlier.as_ref());
            if fate == Fate::MayContinue {
                let (points, entry) = (score.points, round.entry.clone());
                round.unfinished = Some(replay.clone());
                book.leave(Unfinished { board, points, terms, replay: replay.clone(), entry });
            }
        });
        if place.is_some() {
            self.scores.latest = Some(replay);
        }
        saved.map_err(|unsaved| self.notices.warn(unsaved)).ok()?;
        debug!("scores saved");
        place
    }
}

pub fn keep_on_exit(
    mut exits: ResMut<Messages<AppExit>>,
    session: Option<ResMut<Session>>,
    mut ledger: Ledger,
) {
    if let Some(mut session) = session.filter(|_| !exits.is_empty()) {
        ledger.leave(&mut session, Fate::MayContinue);
        if !ledger.record(&mut session) {
            exits.write(AppExit::error());
        }
    }
}
