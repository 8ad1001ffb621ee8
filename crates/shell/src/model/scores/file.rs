//! `scores.toml`. Format 1 had no `round`: a round was known only by its replay. Format 3 added
//! records, days and the library.

use chrono::NaiveDate;
use glass_host::Seeding;
use glass_kit::{
    Unknown,
    document::{Document, Fault, Fields, Node},
};

use super::{
    board::Board,
    book::{Book, Entry, Stars, Terms, Unfinished},
    days::Day,
    library::Recording,
    migration,
    names::{PlayerName, ReplayName, RoundId, Title},
    records::{Figures, LARGEST, Record},
};
use crate::model::store::{Folder, Kept};

const FORMAT: u32 = 3;
const ROUND_KEYS: [&str; 10] =
    ["game", "mode", "name", "points", "daily", "practice", "speed", "from", "round", "replay"];

impl Kept for Book {
    const FOLDER: Folder = Folder::Data;
    const STEM: &str = "scores";

    fn read(text: &str, faults: &mut Vec<Fault>) -> Self {
        let mut book = Self::default();
        let read = Document::parse(text).and_then(|file| book.take_all(file.root(), faults));
        faults.extend(read.err());
        book
    }

    fn write(&self) -> String {
        let mut book = self.clone();
        for entry in &mut book.entries {
            entry.points = entry.points.min(LARGEST);
        }
        for left in &mut book.unfinished {
            left.points = left.points.min(LARGEST);
        }
        format!("format = {FORMAT}\n\n{}", toml::to_string(&book).expect("a book is plain data"))
    }
}

impl Book {
    /// A mistake costs only the item that it is in.
    fn take_all(&mut self, file: Node, faults: &mut Vec<Fault>) -> Result<(), Fault> {
        let format = file.format(FORMAT)?;
        let lists =
            file.table(&["format", "score", "stars", "unfinished", "record", "day", "run"])?;
        for item in items(&lists, "score")? {
            faults.extend(entry(item).map(|entry| self.entries.push(entry)).err());
        }
        for item in items(&lists, "stars")? {
            faults.extend(stars(item).map(|award| self.award(award)).err());
        }
        for item in items(&lists, "unfinished")? {
            faults.extend(unfinished(item, self).map(|left| self.unfinished.push(left)).err());
        }
        for item in items(&lists, "record")? {
            faults.extend(record(item).map(|record| self.records.put(record)).err());
        }
        for item in items(&lists, "day")? {
            faults.extend(day(item).map(|day| self.days.put(day)).err());
        }
        for item in items(&lists, "run")? {
            faults.extend(recording(item).map(|run| self.library.put(run)).err());
        }
        if format < 3 {
            migration::add_records(self);
        }
        Ok(())
    }
}

fn items<'a>(lists: &Fields<'a>, key: &str) -> Result<Vec<Node<'a>>, Fault> {
    lists.optional(key).map_or(Ok(Vec::new()), |list| Ok(list.list()?.collect()))
}

fn entry(item: Node) -> Result<Entry, Fault> {
    let fields =
        item.table(&[&ROUND_KEYS[..], &["date", "ticks", "length", "curve", "figures"]].concat())?;
    let curve = items(&fields, "curve")?.into_iter().map(|value| value.whole(0..=LARGEST));
    Ok(Entry {
        board: board(&fields)?,
        name: player_name(fields.required("name")?)?,
        date: date(&fields)?,
        points: fields.required("points")?.whole(0..=LARGEST)?,
        ticks: fields.optional("ticks").map(count).transpose()?,
        terms: terms(&fields)?,
        round: round_id(&fields, "replay")?,
        replay: fields.optional("replay").map(replay_name).transpose()?,
        length: fields.optional("length").map(count).transpose()?,
        curve: curve.collect::<Result<_, _>>()?,
        figures: figures(&fields, "figures")?,
    })
}

fn record(item: Node) -> Result<Record, Fault> {
    let keys =
        ["game", "mode", "level", "round", "rounds", "wins", "ticks", "sums", "highs", "lows"];
    let fields = item.table(&keys)?;
    Ok(Record {
        board: board(&fields)?,
        level: fields.optional("level").map(count).transpose()?,
        round: RoundId(fields.required("round")?.text()?.to_owned()),
        rounds: fields.required("rounds")?.whole(1..=LARGEST)?,
        wins: fields.required("wins")?.whole(0..=LARGEST)?,
        ticks: fields.required("ticks")?.whole(0..=LARGEST)?,
        sums: figures(&fields, "sums")?,
        highs: figures(&fields, "highs")?,
        lows: figures(&fields, "lows")?,
    })
}

fn day(item: Node) -> Result<Day, Fault> {
    let fields = item.table(&["game", "mode", "date", "points", "ticks"])?;
    Ok(Day {
        board: board(&fields)?,
        date: date(&fields)?,
        points: fields.required("points")?.whole(0..=LARGEST)?,
        ticks: fields.optional("ticks").map(count).transpose()?,
    })
}

fn recording(item: Node) -> Result<Recording, Fault> {
    let keys = ["game", "mode", "title", "date", "points", "ticks", "from", "kept", "replay"];
    let fields = item.table(&keys)?;
    let title = |node: Node| Title::try_from(node.spelling()?).map_err(|cause| node.fault(cause));
    Ok(Recording {
        board: board(&fields)?,
        title: fields.optional("title").map(title).transpose()?,
        date: date(&fields)?,
        points: fields.required("points")?.whole(0..=LARGEST)?,
        ticks: fields.optional("ticks").map(count).transpose()?,
        from: count(fields.required("from")?)?,
        kept: fields.required("kept")?.switch()?,
        replay: replay_name(fields.required("replay")?)?,
    })
}

fn figures(fields: &Fields, key: &str) -> Result<Figures, Fault> {
    let entries = fields.optional(key).map_or(Ok(Vec::new()), Node::entries)?;
    let figure = |node: Node| Ok((node.key().to_ascii_lowercase(), node.whole(0..=LARGEST)?));
    entries.into_iter().map(figure).collect()
}

fn date(fields: &Fields) -> Result<NaiveDate, Fault> {
    let date = fields.required("date")?;
    let not_a_date = |_| date.fault("write the date as year, month and day: 2026-12-25");
    date.spelling()?.trim().parse().map_err(not_a_date)
}

fn stars(item: Node) -> Result<Stars, Fault> {
    let fields = item.table(&["game", "mode", "level", "stars"])?;
    Ok(Stars {
        board: board(&fields)?,
        level: count(fields.required("level")?)?,
        stars: fields.required("stars")?.whole(0..=u8::MAX)?,
    })
}

fn unfinished(item: Node, book: &Book) -> Result<Unfinished, Fault> {
    let fields = item.table(&[&ROUND_KEYS[..], &["length", "seeding", "entry"]].concat())?;
    // In format 1, only the entry for its points so far said whose it was, and if a day's game.
    let round =
        round_id(&fields, if fields.optional("entry").is_some() { "entry" } else { "replay" })?;
    let mut terms = terms(&fields)?;
    terms.daily |= book.entries.iter().any(|entry| entry.round == round && entry.terms.daily);
    let seeding = match fields.optional("seeding") {
        Some(node) => {
            let index = Unknown::find("seeding", node.text()?, ["fresh", "fixed"].into_iter());
            [Seeding::Fresh, Seeding::Fixed][index.map_err(|unknown| node.fault(unknown))?]
        }
        None if terms.daily => Seeding::Fixed,
        None => Seeding::Fresh,
    };
    let name = fields.optional("name").map(player_name).transpose()?;
    Ok(Unfinished {
        board: board(&fields)?,
        name: name.or_else(|| book.name_of(&round).cloned()),
        points: fields.required("points")?.whole(0..=LARGEST)?,
        length: fields.optional("length").map(count).transpose()?,
        terms,
        seeding,
        round,
        replay: replay_name(fields.required("replay")?)?,
    })
}

fn board(fields: &Fields) -> Result<Board, Fault> {
    let name = |key| Ok(fields.required(key)?.text()?.trim().to_owned());
    Ok(Board { game: name("game")?, mode: name("mode")? })
}

fn terms(fields: &Fields) -> Result<Terms, Fault> {
    Ok(Terms {
        daily: fields.optional("daily").map_or(Ok(false), Node::switch)?,
        practice: fields.required("practice")?.switch()?,
        speed: count(fields.required("speed")?)?,
        from: count(fields.required("from")?)?,
    })
}

/// Its `round`, or else the one that the replay under `replay_key` is of.
fn round_id(fields: &Fields, replay_key: &str) -> Result<RoundId, Fault> {
    match fields.optional("round") {
        Some(round) => Ok(RoundId(round.text()?.to_owned())),
        None => Ok(RoundId::of(&replay_name(fields.required(replay_key)?)?)),
    }
}

fn count(node: Node) -> Result<u32, Fault> {
    node.whole(0..=u32::MAX)
}

fn player_name(node: Node) -> Result<PlayerName, Fault> {
    PlayerName::try_from(node.spelling()?).map_err(|cause| node.fault(cause))
}

fn replay_name(node: Node) -> Result<ReplayName, Fault> {
    ReplayName::try_from(node.text()?.to_owned()).map_err(|cause| node.fault(cause))
}
