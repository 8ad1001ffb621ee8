//! The history of one round, as this copy of the arcade has seen it.

use chrono::NaiveDate;
use glass_host::Seeding;
use glass_kit::{Setup, deck::Standing};

use super::{
    book::Unfinished,
    names::{PlayerName, ReplayName, RoundId, Sitting},
};

/// Who is playing, when and how, which the deck cannot know.
#[derive(Clone, Debug)]
pub struct Circumstances {
    pub name: PlayerName,
    pub date: NaiveDate,
    /// The lowest game speed so far, in percent.
    pub speed: u32,
}

/// How far a round had got at some time.
#[derive(Clone, Debug)]
pub struct Moment {
    pub standing: Standing,
    pub date: NaiveDate,
    pub speed: u32,
    /// Where its replay goes, should the scores come to need it.
    pub file: ReplayName,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub(super) id: RoundId,
    pub(super) sitting: Sitting,
    pub(super) setup: Setup,
    pub(super) seeding: Seeding,
    pub(super) daily: bool,
    /// Whoever won its first points. A later change of name does not touch it.
    pub(super) name: Option<PlayerName>,
    /// Each place where play ended: by winning or losing, giving up, rewinding, or turning to
    /// practice.
    pub(super) milestones: Vec<Moment>,
    /// The place from which play can go on.
    pub(super) present: Option<Moment>,
    /// Its record is final, and may have been folded in with others.
    pub(super) is_counted: bool,
    slowest: u32,
    files_named: u32,
}

impl Round {
    pub fn new(setup: &Setup, seeding: Seeding, daily: bool) -> Self {
        let sitting = Sitting::new(setup, None);
        Self {
            id: sitting.round_id(),
            sitting,
            setup: setup.clone(),
            seeding,
            daily,
            name: None,
            milestones: Vec::new(),
            present: None,
            is_counted: false,
            slowest: 100,
            files_named: 0,
        }
    }

    /// The round that was `left`, which has been replayed as far as `standing`.
    pub fn continuing(left: &Unfinished, standing: Standing, now: &Circumstances) -> Self {
        let setup = standing.replay.setup().clone();
        let has_points = standing.score.points > 0;
        let speed = left.terms.speed;
        Self {
            id: left.round.clone(),
            sitting: Sitting::new(&setup, Some(left.replay.clone())),
            name: left.name.clone().or(has_points.then(|| now.name.clone())),
            present: Some(Moment { standing, date: now.date, speed, file: left.replay.clone() }),
            slowest: speed,
            ..Self::new(&setup, left.seeding, left.terms.daily)
        }
    }

    pub fn id(&self) -> &RoundId {
        &self.id
    }

    /// Whether that unfinished game is this one.
    pub fn is(&self, left: &Unfinished) -> bool {
        self.owns(&left.replay)
    }

    /// Whether this is one of its replays.
    pub fn owns(&self, replay: &ReplayName) -> bool {
        self.sitting.owns(replay)
    }

    /// A rewind has come back to it from a later round.
    pub fn revisit(&mut self) {
        self.is_counted = true;
    }

    /// Whether it already knows of this.
    pub fn is_at(&self, now: &Standing) -> bool {
        self.present.as_ref().is_some_and(|Moment { standing: known, .. }| {
            known.replay.ticks() == now.replay.ticks()
                && known.score == now.score
                && known.is_cut_short == now.is_cut_short
        })
    }

    /// Play has got this far, and can go on.
    pub fn reach(&mut self, standing: Standing, now: &Circumstances) {
        if standing.score.points > 0 || standing.score.outcome.is_some() {
            self.name.get_or_insert_with(|| now.name.clone());
        }
        self.slowest = self.slowest.min(now.speed);
        let has_same_replay =
            |earlier: &Moment| earlier.standing.replay.ticks() == standing.replay.ticks();
        let file = match self.present.take().filter(has_same_replay) {
            Some(earlier) => earlier.file,
            None => {
                self.files_named += 1;
                self.sitting.replay_name(self.files_named)
            }
        };
        self.present = Some(Moment { standing, date: now.date, speed: self.slowest, file });
    }

    /// Play goes no further from where it has got to.
    pub fn stop(&mut self) {
        self.milestones.extend(self.present.take());
    }
}
