//! Brings a book of an earlier format up to date.

use glass_kit::Stat;

use super::{book::Book, days::Day, records::Record};

/// Formats 1 and 2 had no records and no days. Their fair scores are all that is known of the past.
pub fn add_records(book: &mut Book) {
    for entry in book.entries.iter().filter(|entry| !entry.terms.practice) {
        let mut record = Record::new(entry.board.clone(), None, entry.round.clone());
        if let Some(ticks) = entry.ticks {
            record.wins = 1;
            record.ticks = ticks.into();
            record.set_best(Stat::TIME, ticks.into());
        } else {
            record.set_total(Stat::POINTS, entry.points);
            record.set_best(Stat::POINTS, entry.points);
        }
        book.records.put(record);
        if entry.terms.daily {
            let board = entry.board.clone();
            book.days.put(Day {
                board,
                date: entry.date,
                points: entry.points,
                ticks: entry.ticks,
            });
        }
    }
}
