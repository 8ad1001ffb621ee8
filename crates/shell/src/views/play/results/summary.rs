//! A round that has ended, beside the best of those before it.

use glass_kit::{
    Outcome, Ranking, Score, Stat,
    canvas::{clock_time, grouped},
    results::Curve,
};

use crate::{
    model::scores::{Board, Book, level_of},
    session::PlayingItem,
};

pub struct Figure {
    pub stat: Stat,
    pub value: u64,
    /// The record before this round.
    pub best: Option<u64>,
    pub is_record: bool,
}

pub struct Summary {
    /// How the result compares, in a sentence.
    pub verdict: String,
    pub is_new_best: bool,
    pub rows: Vec<Figure>,
    pub plotted: Stat,
    pub curve: Curve,
    pub best_curve: Option<Curve>,
}

impl Summary {
    pub fn of(playing: &PlayingItem, book: &Book) -> Self {
        let deck = playing.cabinet.deck();
        let setup = playing.cabinet.setup();
        let board = Board::from(setup);
        let level = level_of(setup);
        let round = playing.rounds.get(deck.run().round_began()).map(|round| round.id());
        let record = book.records.before(&board, level, round);
        // A top ten mixes levels, so a level has only its record to compare with.
        let best = book.best_but(&board, round).filter(|_| level.is_none());

        let score = deck.simulation().score();
        let ranking = setup.mode().ranked_by();
        let has_result = ranking == Ranking::Points || score.outcome == Some(Outcome::Won);
        let counts = has_result && !deck.is_practice();
        let figure = |&(stat, value): &(Stat, u64)| {
            let best = record.as_ref().and_then(|record| record.best(stat));
            let is_record = counts && best.is_some_and(|best| stat.beats(value, best));
            Figure { stat, value, best, is_record }
        };
        let rows: Vec<_> = deck.simulation().results().all().iter().map(figure).collect();
        let best_points = best.map(|entry| entry.points).or(rows[0].best);

        let (verdict, is_new_best) = match ranking {
            _ if deck.is_practice() => ("Practice: no record counts".to_owned(), false),
            _ if !has_result => ("Only a win counts here".to_owned(), false),
            Ranking::Fastest => by_time(score, best.and_then(|entry| entry.ticks)),
            _ => by_points(score, best_points),
        };
        let best_curve = best
            .filter(|entry| entry.curve.len() > 1)
            .and_then(|entry| Some(Curve { ticks: entry.length?, values: entry.curve.clone() }));
        let plotted = setup.mode().plotted();
        Self { verdict, is_new_best, rows, plotted, curve: deck.run().round_curve(), best_curve }
    }
}

fn by_points(Score { points, .. }: Score, best: Option<u64>) -> (String, bool) {
    match best {
        None => ("Your first result: now beat it".to_owned(), false),
        Some(best) if points > best => (format!("★ New best, by {}", grouped(points - best)), true),
        Some(best) if points == best => ("Equal to your best".to_owned(), false),
        Some(best) => (format!("{} short of your best", grouped(best - points)), false),
    }
}

fn by_time(Score { ticks, .. }: Score, best: Option<u32>) -> (String, bool) {
    match best {
        None => ("Your first time: now beat it".to_owned(), false),
        Some(best) if ticks < best => {
            (format!("★ New best, by {}", clock_time(best - ticks)), true)
        }
        Some(best) if ticks == best => ("Equal to your best".to_owned(), false),
        Some(best) => (format!("{} behind your best", clock_time(ticks - best)), false),
    }
}
