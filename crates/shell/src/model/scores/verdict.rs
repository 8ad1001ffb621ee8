//! The one place that decides what a round has earned.
//!
//! [`decide`] reads a round's whole history, and nothing else: no clock, no file, and never the
//! tick that happens to be on show. Its verdict takes the place of the sitting's last one.

use glass_kit::{Outcome, Ranking, Setup, Stat, options::Value, replay::Replay};

use super::{
    board::Board,
    book::{Book, Entry, Stars, TOP, Terms, Unfinished},
    days::{Day, date_of},
    library::Recording,
    names::{ReplayName, RoundId, Sitting},
    records::{LARGEST, Record},
    round::{Moment, Round},
};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub round: RoundId,
    pub sitting: Sitting,
    /// The best fair result, and then the best in practice.
    entries: Vec<Entry>,
    stars: Option<Stars>,
    record: Option<Record>,
    day: Option<Day>,
    /// The round up to its end, for the library.
    recording: Option<Recording>,
    future: Future,
    /// The replays that those name.
    pub replays: Vec<(ReplayName, Replay)>,
}

/// What Continue points to.
#[derive(Clone, Debug)]
enum Future {
    GoesOnFrom(Box<Unfinished>),
    /// It goes on, but only an earlier place could be kept.
    GoesOnFromEarlier,
    Nothing,
}

pub fn decide(round: &Round) -> Verdict {
    let moments = || round.milestones.iter().chain(&round.present);
    let mut entries = Vec::new();
    let mut replays = Vec::new();
    for practice in [false, true] {
        let in_table = moments().filter(|moment| moment.standing.practice == practice);
        let results = in_table.filter_map(|moment| Some((entry(round, moment)?, moment)));
        // Of equal results the later wins, since its replay goes further.
        if let Some((best, moment)) = results.rev().min_by_key(|(entry, _)| entry.rank()) {
            entries.push(best);
            replays.push((moment.file.clone(), moment.standing.replay.clone()));
        }
    }

    let mut future = Future::Nothing;
    if let Some(present) = round.present.as_ref().filter(|it| !it.standing.is_cut_short) {
        future = Future::GoesOnFrom(Box::new(unfinished(round, present)));
        replays.push((present.file.clone(), present.standing.replay.clone()));
    }

    let ending = moments().next_back().filter(|moment| moment.standing.score.outcome.is_some());
    if let Some(ending) = ending {
        replays.push((ending.file.clone(), ending.standing.replay.clone()));
    }

    let fair = || moments().filter(|moment| !moment.standing.practice);
    let stars = fair().filter_map(|moment| stars(round, moment)).max_by_key(|award| award.stars);
    let furthest = fair().next_back().filter(|_| !round.is_counted);
    let day = entries.iter().find(|it| it.terms.daily && !it.terms.practice);
    Verdict {
        round: round.id.clone(),
        sitting: round.sitting.clone(),
        record: furthest.map(|moment| record(round, moment)),
        day: day.and_then(|entry| day_of(round, entry)),
        recording: ending.map(|moment| recording(round, moment)),
        entries,
        stars,
        future,
        replays,
    }
}

/// Points count whether the round is won, lost or left. A time or a level must be won.
fn entry(round: &Round, moment: &Moment) -> Option<Entry> {
    let score = moment.standing.score;
    let ranking = round.setup.mode().ranked_by();
    let counts = match ranking {
        Ranking::Points => score.points > 0,
        _ => score.outcome == Some(Outcome::Won),
    };
    let curve = &moment.standing.curve;
    let figures = moment.standing.results.all().iter().skip(1);
    Some(Entry {
        board: Board::from(&round.setup),
        name: round.name.clone().filter(|_| counts)?,
        date: moment.date,
        points: score.points,
        ticks: (ranking == Ranking::Fastest).then_some(score.ticks),
        terms: terms(round, moment),
        round: round.id.clone(),
        replay: Some(moment.file.clone()),
        length: Some(curve.ticks),
        curve: curve.values.iter().map(|value| LARGEST.min(*value)).collect(),
        figures: figures
            .map(|(stat, value)| (stat.name().to_owned(), LARGEST.min(*value)))
            .collect(),
    })
}

/// Totals count from any round. A record of anything but the score needs one that was seen through.
fn record(round: &Round, moment: &Moment) -> Record {
    let score = moment.standing.score;
    let is_won = score.outcome == Some(Outcome::Won);
    let is_by_points = round.setup.mode().ranked_by() == Ranking::Points;
    let is_whole = is_won || (is_by_points && score.outcome.is_some());
    let mut record =
        Record::new(Board::from(&round.setup), level_of(&round.setup), round.id.clone());
    record.wins = u64::from(is_won);
    record.ticks = moment.standing.curve.ticks.into();
    for &(stat, value) in moment.standing.results.all() {
        if stat.adds_up() {
            record.set_total(stat, value);
        }
        if is_whole || (is_by_points && stat == Stat::POINTS) {
            record.set_best(stat, value);
        }
    }
    record
}

fn day_of(round: &Round, entry: &Entry) -> Option<Day> {
    Some(Day {
        board: entry.board.clone(),
        date: date_of(round.setup.seed().get())?,
        points: entry.points.min(LARGEST),
        ticks: entry.ticks,
    })
}

fn recording(round: &Round, moment: &Moment) -> Recording {
    Recording {
        board: Board::from(&round.setup),
        title: None,
        date: moment.date,
        points: moment.standing.score.points.min(LARGEST),
        ticks: entry(round, moment).and_then(|entry| entry.ticks),
        from: moment.standing.began,
        kept: false,
        replay: moment.file.clone(),
    }
}

/// Which level it is, in a mode that has levels.
pub fn level_of(setup: &Setup) -> Option<u32> {
    let Ranking::Stars { level } = setup.mode().ranked_by() else { return None };
    let &Value::Whole(level) = setup.options().value(level)? else { return None };
    Some(level)
}

fn stars(round: &Round, moment: &Moment) -> Option<Stars> {
    let level = level_of(&round.setup)?;
    let score = moment.standing.score;
    let won = if score.outcome == Some(Outcome::Won) { score.stars } else { 0 };
    Some(Stars { board: Board::from(&round.setup), level, stars: won.max(score.safe_stars) })
}

fn unfinished(round: &Round, moment: &Moment) -> Unfinished {
    Unfinished {
        board: Board::from(&round.setup),
        name: round.name.clone(),
        points: moment.standing.score.points,
        length: Some(moment.standing.length),
        terms: terms(round, moment),
        seeding: round.seeding,
        round: round.id.clone(),
        replay: moment.file.clone(),
    }
}

fn terms(round: &Round, moment: &Moment) -> Terms {
    let standing = &moment.standing;
    Terms {
        daily: round.daily,
        practice: standing.practice,
        speed: moment.speed,
        from: standing.began,
    }
}

impl Verdict {
    /// What is left of it if these replays cannot be written.
    pub fn without(mut self, lost: &[ReplayName]) -> Self {
        for entry in &mut self.entries {
            entry.replay.take_if(|replay| lost.contains(replay));
        }
        self.recording.take_if(|recording| lost.contains(&recording.replay));
        if matches!(&self.future, Future::GoesOnFrom(left) if lost.contains(&left.replay)) {
            self.future = Future::GoesOnFromEarlier;
        }
        self
    }

    /// Writes it in a book, which other sittings may have written the same round in.
    pub fn write_in(&self, book: &mut Book) {
        // The player may have put their name to the round since.
        let known_as = book.name_of(&self.round).cloned();
        for entry in &self.entries {
            self.write_entry(entry.clone(), book);
            // Until the round ends its points may yet fall, so it pushes nobody out.
            let is_settled = matches!(self.future, Future::Nothing);
            book.trim(&entry.board, entry.terms.practice, if is_settled { TOP } else { TOP + 1 });
        }
        if let Some(award) = &self.stars {
            book.award(award.clone());
        }
        if !matches!(self.future, Future::GoesOnFromEarlier) {
            book.unfinished.retain(|left| !self.sitting.goes_on_from(&left.replay));
        }
        if let Future::GoesOnFrom(left) = &self.future {
            book.leave(Unfinished::clone(left));
        }
        if let Some(name) = known_as {
            book.rename(&self.round, &name);
        }
        self.write_records(book);
    }

    fn write_records(&self, book: &mut Book) {
        if let Some(record) = &self.record {
            let unfinished = &book.unfinished;
            book.records.put(record.clone());
            book.records.fold(record, |round| unfinished.iter().any(|left| left.round == *round));
        }
        if let Some(day) = &self.day {
            book.days.put(day.clone());
        }
        if let Some(recording) = &self.recording {
            book.library.add_recent(recording.clone());
        }
    }

    fn write_entry(&self, entry: Entry, book: &mut Book) {
        // Practice is listed only where it went beyond what the round won fairly.
        let is_as_good = |known: &Entry| known.round == entry.round && known.rank() <= entry.rank();
        if entry.terms.practice
            && book.entries.iter().any(|it| !it.terms.practice && is_as_good(it))
        {
            return;
        }
        // A sitting has the last word on its own entry, and can only better another's.
        let may_replace = |known: &Entry| match &known.replay {
            Some(replay) if self.sitting.owns(replay) => entry.replay.is_some(),
            Some(_) => false,
            None => known.rank() == entry.rank(),
        };
        match book.entries.iter_mut().find(|known| known.is_rival_of(&entry)) {
            Some(known) if known.rank() <= entry.rank() && may_replace(known) => {
                *known = Entry { date: known.date, ..entry };
            }
            _ => book.enter(entry),
        }
    }
}
