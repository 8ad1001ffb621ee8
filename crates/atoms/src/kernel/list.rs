//! A list that takes items with no branch. Most of the kernel's choices are as good as random, and a
//! processor that guesses one wrongly loses more time than the work takes.

use std::ops::{Deref, Range};

#[derive(Default)]
pub struct List<T> {
    /// Those from `count` on are room to write in.
    items: Vec<T>,
    count: usize,
}

impl<T: Copy + Default> List<T> {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    fn room<const N: usize>(&mut self) -> &mut [T; N] {
        if self.items.len() < self.count + N {
            self.grow(N);
        }
        self.items[self.count..].first_chunk_mut().expect("it has just grown")
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        self.items.resize(self.items.len() * 3 / 2 + least, T::default());
    }

    /// Makes it `count` long, for the caller to fill in.
    pub fn overwrite(&mut self, count: usize) -> &mut [T] {
        if self.items.len() < count {
            self.grow(count - self.items.len());
        }
        self.count = count;
        &mut self.items[..count]
    }

    /// The item is written in any case, and counted if it is wanted.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        *self.room() = [item];
        self.count += usize::from(is_wanted);
    }

    /// Adds an item for each number. Up to four take the same steps.
    #[inline(always)]
    pub fn push_each(&mut self, numbers: Range<u32>, item: impl Fn(u32) -> T) {
        let mut first = numbers.start;
        loop {
            for (place, number) in self.room::<4>().iter_mut().zip(first..) {
                *place = item(number);
            }
            self.count += (numbers.end - first).min(4) as usize;
            first += 4;
            if first >= numbers.end {
                break;
            }
        }
    }
}

impl List<u32> {
    /// Adds the number of each set bit, if the lowest is number `first`. Up to eight take the same steps.
    #[inline(always)]
    pub fn push_bits(&mut self, first: u32, mut mask: u64) {
        loop {
            let count = mask.count_ones().min(8);
            for place in self.room::<8>() {
                *place = first + mask.trailing_zeros();
                mask &= mask.wrapping_sub(1);
            }
            self.count += count as usize;
            if mask == 0 {
                break;
            }
        }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.count]
    }
}
