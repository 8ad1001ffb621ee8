//! Turns a declaration into masks, at compile time. Public only so that the macro can reach it.
//! The loops are `while` loops because `const` functions cannot use iterators.

/// What the macro knows of one status.
pub struct Declared<'a, const WORDS: usize> {
    pub group: [u64; WORDS],
    pub resets: bool,
    pub forbids: &'a [[u64; WORDS]],
}

/// All that setting one status needs.
#[derive(Clone, Copy)]
pub struct Rule<Words> {
    /// Its group.
    pub(crate) group: Words,
    /// The bits that survive it.
    pub(crate) keeps: Words,
    /// The statuses that refuse it.
    pub(crate) forbidden_by: Words,
}

/// `count` ones, from bit `first` up.
pub const fn mask<const WORDS: usize>(first: usize, count: usize) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    let mut bit = first;
    while bit < first + count {
        words[bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    words
}

pub const fn rules<const COUNT: usize, const WORDS: usize>(
    declared: [Declared<WORDS>; COUNT],
) -> [Rule<[u64; WORDS]>; COUNT] {
    let mut rules =
        [Rule { group: [0; WORDS], keeps: [0; WORDS], forbidden_by: [0; WORDS] }; COUNT];
    let mut status = 0;
    while status < COUNT {
        let Declared { group, resets, forbids } = declared[status];
        rules[status].group = group;
        let mut word = 0;
        while word < WORDS {
            let mut forbidden = 0;
            let mut index = 0;
            while index < forbids.len() {
                forbidden |= forbids[index][word];
                index += 1;
            }
            rules[status].keeps[word] = if resets { 0 } else { !(group[word] | forbidden) };
            while forbidden != 0 {
                let other = word * 64 + forbidden.trailing_zeros() as usize;
                // A status that forbids its own group may still be set twice.
                if other != status {
                    rules[other].forbidden_by[status / 64] |= 1 << (status % 64);
                }
                forbidden &= forbidden - 1;
            }
            word += 1;
        }
        status += 1;
    }
    rules
}
