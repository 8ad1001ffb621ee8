//! The names of signals, as numbers. They form a tree: `a.b` is a kind of `a`, and all are kinds of `*`.

use std::collections::BTreeMap;

/// A signal, as one chart knows it. Looking it up once saves comparing names at each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct SignalId(pub(crate) u32);

/// It stands for `*`, and for every signal that no arrow names.
const ANY: SignalId = SignalId(0);

#[derive(Clone, Debug)]
pub struct Signals {
    ids: BTreeMap<String, SignalId>,
    /// For each, the nearest one that it is a kind of.
    parents: Vec<SignalId>,
}

impl Signals {
    /// Those that these arrows' words tell apart.
    pub fn new<'a>(descriptors: impl Iterator<Item = &'a str>) -> Self {
        let mut ids = BTreeMap::from([(String::new(), ANY)]);
        for descriptor in descriptors {
            let next = SignalId(ids.len() as u32);
            ids.entry(plain(descriptor).to_owned()).or_insert(next);
        }
        let mut signals = Self { parents: vec![ANY; ids.len()], ids };
        for (name, id) in &signals.ids {
            signals.parents[id.0 as usize] = signals.find(without_last_part(name));
        }
        signals
    }

    pub fn count(&self) -> usize {
        self.parents.len()
    }

    /// The most exact one that `name` is a kind of.
    pub fn find(&self, name: &str) -> SignalId {
        let mut name = plain(name);
        loop {
            match self.ids.get(name) {
                Some(id) => return *id,
                None => name = without_last_part(name),
            }
        }
    }

    /// Whether an arrow that waits for `descriptor` hears `signal`.
    pub fn matches(&self, descriptor: SignalId, mut signal: SignalId) -> bool {
        while signal != descriptor && signal != ANY {
            signal = self.parents[signal.0 as usize];
        }
        signal == descriptor
    }
}

/// `a`, `a.` and `a.*` mean the same.
fn plain(descriptor: &str) -> &str {
    match descriptor {
        "*" => "",
        _ => descriptor.trim_end_matches(".*").trim_end_matches('.'),
    }
}

fn without_last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(rest, _)| rest)
}
