//! The lines of a run, by tick.

use std::collections::BTreeMap;

use super::line::{Detail, Line, LineKind, Place};
use crate::{ObjectId, machine::Change};

/// Beyond this many lines the oldest are dropped. An hour of Asteroids has about half as many.
const MOST_LINES: usize = 300_000;
/// The same until somebody has looked.
const MOST_LINES_UNSEEN: usize = 400;

/// What has happened in a run. Of ticks that no witness saw, it has only the changes of state.
#[derive(Default)]
pub struct Log {
    ticks: BTreeMap<u32, Vec<Line>>,
    /// The line in which each object was spawned.
    births: BTreeMap<ObjectId, Place>,
    count: usize,
    is_looked_at: bool,
    dropped_until: u32,
}

/// Which lines to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Those of these kinds are left out.
    pub hidden: Vec<LineKind>,
    /// Only those that name this object.
    pub object: Option<ObjectId>,
    /// Only those with this in them, in any letter case.
    pub words: String,
}

impl Filter {
    /// Whether a line is to be shown.
    pub fn passes(&self, line: &Line) -> bool {
        let words = self.words.trim().as_bytes();
        let has_words =
            || line.text.as_bytes().windows(words.len()).any(|it| it.eq_ignore_ascii_case(words));
        !self.hidden.contains(&line.kind)
            && self.object.is_none_or(|object| line.objects.contains(&object))
            && (words.is_empty() || has_words())
    }
}

impl Log {
    /// Every line, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.ticks.values().flatten()
    }

    /// The lines of one tick.
    pub fn of_tick(&self, tick: u32) -> &[Line] {
        self.ticks.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// The line at a place.
    pub fn line(&self, place: Place) -> Option<&Line> {
        self.of_tick(place.tick).get(place.index)
    }

    /// The lines from this place back, newest first.
    pub fn back_from(&self, place: Place) -> impl Iterator<Item = &Line> {
        let lines = self.ticks.range(..=place.tick).flat_map(|(_, lines)| lines).rev();
        lines.skip_while(move |line| line.place > place)
    }

    /// The lines after this place, oldest first.
    pub fn after(&self, place: Place) -> impl Iterator<Item = &Line> {
        let lines = self.ticks.range(place.tick..).flat_map(|(_, lines)| lines);
        lines.skip_while(move |line| line.place <= place)
    }

    /// The line in which an object was spawned. One from the set-up has none.
    pub fn birth_of(&self, object: ObjectId) -> Option<&Line> {
        let line = self.line(*self.births.get(&object)?)?;
        line.objects.contains(&object).then_some(line)
    }

    /// The last tick whose lines were dropped to make room, once somebody has looked.
    pub fn dropped_until(&self) -> Option<u32> {
        (self.dropped_until > 0).then_some(self.dropped_until)
    }

    /// Replaces the lines of a tick with all that a witness saw.
    pub(crate) fn write(&mut self, tick: u32, lines: Vec<Line>) {
        self.is_looked_at = true;
        self.put(tick, lines);
    }

    /// Notes the changes of a tick that nobody watched, unless more is known of it.
    pub(crate) fn sketch(&mut self, tick: u32, changes: &[Change]) {
        let line = |(index, change): (usize, &Change)| Line {
            place: Place { tick, index },
            kind: LineKind::Change,
            text: change.to_string(),
            topic: change.chart.name.as_str().into(),
            system: None,
            objects: Vec::new(),
            at: None,
            detail: Detail::None,
            grounds: None,
        };
        if !changes.is_empty() && !self.ticks.contains_key(&tick) {
            self.put(tick, changes.iter().enumerate().map(line).collect());
        }
    }

    fn put(&mut self, tick: u32, mut lines: Vec<Line>) {
        if let Some(old) = self.ticks.remove(&tick) {
            self.forget(&old);
        }
        if lines.is_empty() {
            return;
        }
        for line in lines.iter().filter(|line| line.kind == LineKind::Spawn) {
            self.births.extend(line.objects.first().map(|object| (*object, line.place)));
        }
        self.count += lines.len();
        lines.shrink_to_fit();
        self.ticks.insert(tick, lines);
        let most = if self.is_looked_at { MOST_LINES } else { MOST_LINES_UNSEEN };
        while self.count > most
            && let Some((tick, oldest)) = self.ticks.pop_first()
        {
            self.forget(&oldest);
            if self.is_looked_at {
                self.dropped_until = self.dropped_until.max(tick);
            }
        }
    }

    fn forget(&mut self, lines: &[Line]) {
        self.count -= lines.len();
        for line in lines.iter().filter(|line| line.kind == LineKind::Spawn) {
            if let Some(object) = line.objects.first() {
                self.births.remove(object);
            }
        }
    }

    pub(crate) fn forget_after(&mut self, tick: u32) {
        for lines in self.ticks.split_off(&(tick + 1)).into_values() {
            self.forget(&lines);
        }
        self.dropped_until = self.dropped_until.min(tick);
    }
}

impl Place {
    /// A place after every line of this tick.
    pub fn end_of(tick: u32) -> Self {
        Self { tick, index: usize::MAX }
    }
}
