//! A list of things by tick, which is quick to copy however long it is.

use std::{ops::Range, sync::Arc};

const ITEMS_A_CHUNK: usize = 1024;

/// Some of a reel's items. Copies of the reel share it until one of them changes it.
pub(super) type Chunk<T> = Arc<Vec<(u32, T)>>;

/// Items in the order of their ticks. Every chunk but the last is full.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reel<T>(Vec<Chunk<T>>);

impl<T: Clone> Reel<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The sort is stable: the items of one tick stay in their order.
    pub fn sorted(mut items: Vec<(u32, T)>) -> Self {
        items.sort_by_key(|(tick, _)| *tick);
        Self(items.chunks(ITEMS_A_CHUNK).map(|chunk| Arc::new(chunk.to_vec())).collect())
    }

    pub fn chunks(&self) -> &[Chunk<T>] {
        &self.0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(u32, T)> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn push(&mut self, tick: u32, item: T) {
        match self.0.last_mut().filter(|last| last.len() < ITEMS_A_CHUNK) {
            Some(last) => Arc::make_mut(last).push((tick, item)),
            None => self.0.push(Arc::new(vec![(tick, item)])),
        }
    }

    /// The items of one tick.
    pub fn at(&self, tick: u32) -> impl Iterator<Item = &T> {
        let places: Range<usize> = self.count_before(tick)..self.count_before(tick + 1);
        places.map(|place| &self.get(place).1)
    }

    /// The last tick before this one that has an item.
    pub fn tick_before(&self, tick: u32) -> Option<u32> {
        self.count_before(tick).checked_sub(1).map(|place| self.get(place).0)
    }

    pub fn forget_after(&mut self, tick: u32) {
        let count = self.count_before(tick + 1);
        self.0.truncate(count.div_ceil(ITEMS_A_CHUNK));
        if let Some(last) = self.0.get_mut(count / ITEMS_A_CHUNK) {
            Arc::make_mut(last).truncate(count % ITEMS_A_CHUNK);
        }
    }

    fn get(&self, place: usize) -> &(u32, T) {
        &self.0[place / ITEMS_A_CHUNK][place % ITEMS_A_CHUNK]
    }

    fn count_before(&self, tick: u32) -> usize {
        let begun = self.0.partition_point(|chunk| chunk[0].0 < tick);
        begun.checked_sub(1).map_or(0, |last| {
            last * ITEMS_A_CHUNK + self.0[last].partition_point(|(at, _)| *at < tick)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reel_cut_at_any_tick_equals_a_plain_list_and_spares_its_copies() {
        let plain: Vec<_> = (0..2600).map(|item| (item / 4 + 1, item)).collect();
        let mut whole = Reel::new();
        for (tick, item) in plain.iter() {
            whole.push(*tick, *item);
        }
        for tick in 0..=660 {
            let of_tick = plain.iter().filter(|(at, _)| *at == tick).map(|(_, item)| item);
            assert!(whole.at(tick).eq(of_tick), "at {tick}");
            let mut cut = whole.clone();
            cut.forget_after(tick);
            let until = plain.iter().copied().filter(|(at, _)| *at <= tick).collect();
            assert_eq!(cut, Reel::sorted(until));
        }
        assert!(whole.iter().eq(&plain));
    }
}
