//! From a file's text to a [`Scene`].

use glass_chart::{
    Action, Guard, MOST_STATES,
    read::{Vocabulary, from_tables, guard_on_state},
};
use glass_kit::{
    document::{Decoded, Document, Fault, Fields, Node, decode, tidied},
    prelude::{Vec2, vec2},
};

use super::data::{Counter, FORMAT, Kind, MOST_ACTORS, MOST_BYTES, Place, Scene, USUAL_FIELD};
use crate::words::{
    ACTIONS, ACTIVITIES, Colour, GUARDS, Names, Phrase, SIGNALS, Shape, Slot, Verb, plain_name,
};

/// A lesson's `task` is among them, so that its scene opens in the workshop too.
const SCENE_KEYS: &[&str] = &[
    "format", "name", "about", "author", "lesson", "field", "view", "camera", "counters", "kind",
    "task",
];
const KIND_KEYS: &[&str] =
    &["name", "shape", "colour", "color", "size", "solid", "actors", "initial", "state"];
const MOST_KINDS: usize = 100;
const MOST_COUNTERS: usize = 100;
/// Each actor holds a list of its active states, and there may be very many actors.
const MOST_ACTIVE: usize = 200;
const LONGEST_SIDE: f32 = 100_000.0;

impl Scene {
    /// Reads a file, given as bytes or as text.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, Fault> {
        with_root(file.as_ref(), "scene", read_scene)
    }
}

/// Reads the file of a scene or a lesson.
pub fn with_root<T>(
    bytes: &[u8],
    what: &str,
    read: fn(Node) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if bytes.len() > MOST_BYTES {
        return Err(Fault::at("", 0, format!("a {what} may be at most {} MiB", MOST_BYTES >> 20)));
    }
    let Decoded { text, spoilt } = decode(bytes);
    let read = Document::parse(&text).and_then(|document| read(document.root()));
    let read = spoilt.into_iter().next().map_or(read, Err);
    read.map_err(|fault| fault.or_wrong_kind(&text, what, &["name", "kind"]))
}

pub fn read_scene(root: Node) -> Result<Scene, Fault> {
    if root.get("format").is_some() {
        root.format(FORMAT)?;
    }
    let file = root.table(SCENE_KEYS)?;
    let line = |key| {
        file.optional(key).map_or(Ok(String::new()), |node| node.spelling().map(|it| tidied(&it)))
    };
    let counters = file.optional("counters").map_or(Ok(Vec::new()), read_counters)?;
    let tables: Vec<_> = file.required("kind")?.list()?.collect();
    let mut names = read_names(&tables, file.required("kind")?)?;
    names.counters = counters.iter().map(|counter| counter.name.clone()).collect();

    let mut kinds = Vec::new();
    let mut actors: usize = 0;
    for table in &tables {
        names.own = kinds.len();
        let kind = read_kind(*table, &names)?;
        actors = kind.places.iter().fold(actors, |sum, place| sum.saturating_add(place.count()));
        if actors > MOST_ACTORS {
            let cause = format!("a scene may have at most {MOST_ACTORS} actors");
            return Err(table.get("actors").unwrap_or(*table).fault(cause));
        }
        kinds.push(kind);
    }
    let size = |key| file.optional(key).map(|node| node.pair(16.0..=LONGEST_SIDE)).transpose();
    Ok(Scene {
        name: Some(line("name")?).filter(|name| !name.is_empty()).unwrap_or("Scene".to_owned()),
        about: line("about")?,
        author: line("author")?,
        lesson: line("lesson")?,
        field: size("field")?.unwrap_or(USUAL_FIELD),
        view: size("view")?,
        camera: file.optional("camera").map(|node| word(node, Slot::Kind, &names)).transpose()?,
        counters,
        kinds,
    })
}

fn read_counters(table: Node) -> Result<Vec<Counter>, Fault> {
    let mut counters: Vec<Counter> = Vec::new();
    for entry in table.entries()? {
        let name = plain_name("counter", entry.key()).map_err(|cause| entry.fault(cause))?;
        if counters.len() == MOST_COUNTERS {
            return Err(entry.fault(format!("a scene may have at most {MOST_COUNTERS} counters")));
        }
        if counters.iter().any(|known| known.name == name) {
            return Err(entry.fault(format!("{name} is given twice")));
        }
        counters.push(Counter { name, start: entry.whole(-1_000_000..=1_000_000)? });
    }
    Ok(counters)
}

/// A phrase may name a kind or a state that comes later in the file.
fn read_names(tables: &[Node], list: Node) -> Result<Names, Fault> {
    if !(1..=MOST_KINDS).contains(&tables.len()) {
        return Err(list.fault(format!("a scene has 1 to {MOST_KINDS} kinds")));
    }
    let mut names = Names::default();
    let mut all_states = 0;
    for table in tables {
        let node = table.table(KIND_KEYS)?.required("name")?;
        let name = plain_name("kind", &node.spelling()?).map_err(|cause| node.fault(cause))?;
        if names.kinds.iter().any(|(known, _)| *known == name) {
            return Err(node.fault(format!("two kinds are called {name}")));
        }
        let mut states = Vec::new();
        for state in table.get("state").map(Node::list).transpose()?.into_iter().flatten() {
            all_states += 1;
            if all_states > MOST_STATES {
                return Err(state.fault(format!("a scene may have at most {MOST_STATES} states")));
            }
            states.extend(
                state.get("name").and_then(|name| name.spelling().ok()).map(|it| tidied(&it)),
            );
        }
        names.kinds.push((name, states));
    }
    Ok(names)
}

fn word(node: Node, slot: Slot, names: &Names) -> Result<String, Fault> {
    slot.read(&tidied(&node.spelling()?), names, names.own).map_err(|cause| node.fault(cause))
}

fn choice<T: Copy>(node: Node, slot: Slot, all: &[T]) -> Result<T, Fault> {
    let names = Names::default();
    let word = word(node, slot, &names)?;
    Ok(all[slot.choices(&names, 0).iter().position(|known| *known == word).unwrap_or(0)])
}

fn read_kind(table: Node, names: &Names) -> Result<Kind, Fault> {
    let fields = table.table(KIND_KEYS)?;
    let (name, _) = &names.kinds[names.own];
    let mut kind = Kind::new(name);
    if let Some(node) = fields.optional("shape") {
        kind.shape = choice(node, Slot::Choice("shape", Shape::WORDS), Shape::ALL)?;
    }
    if let Some(node) = fields.optional("colour").or(fields.optional("color")) {
        kind.colour = choice(node, Slot::Choice("colour", Colour::WORDS), Colour::ALL)?;
    }
    kind.size = read_size(&fields)?.unwrap_or(kind.size);
    kind.is_solid = fields.optional("solid").map_or(Ok(false), Node::switch)?;
    for place in fields.optional("actors").into_iter().flat_map(Node::one_or_more) {
        kind.places.push(read_place(place)?);
    }
    let has_states = fields.optional("state").is_some_and(|list| !list.one_or_more().is_empty());
    if has_states || fields.optional("initial").is_some() {
        let chart = from_tables(name, table, &SceneWords(names))?;
        if chart.most_active() > MOST_ACTIVE {
            return Err(
                table.fault(format!("an actor may be in at most {MOST_ACTIVE} states at once"))
            );
        }
        kind.chart = chart.description().clone();
    }
    Ok(kind)
}

/// One number is a square.
fn read_size(fields: &Fields) -> Result<Option<Vec2>, Fault> {
    let Some(node) = fields.optional("size") else { return Ok(None) };
    let side = node.decimal(1.0..=LONGEST_SIDE).map(Vec2::splat);
    side.or_else(|_| node.pair(1.0..=LONGEST_SIDE)).map(Some)
}

fn read_place(table: Node) -> Result<Place, Fault> {
    let fields = table.table(&["at", "size", "grid", "step"])?;
    let pair = |key, least, usual| {
        fields.optional(key).map_or(Ok(usual), |it: Node| it.pair(least..=LONGEST_SIDE))
    };
    Ok(Place {
        at: fields.required("at")?.pair(-LONGEST_SIDE..=LONGEST_SIDE)?,
        size: read_size(&fields)?,
        grid: pair("grid", 1.0, Vec2::ONE)?.as_uvec2(),
        step: pair("step", -LONGEST_SIDE, vec2(0.0, 0.0))?,
    })
}

struct SceneWords<'a>(&'a Names);

impl SceneWords<'_> {
    /// Says so where the verb is a good one in the wrong list.
    fn read(
        &self,
        what: &'static str,
        verbs: &'static [Verb],
        typed: &str,
    ) -> Result<String, String> {
        let first = typed.split(' ').next().unwrap_or_default();
        let has_it =
            |verbs: &[Verb]| verbs.iter().any(|verb| verb.word.eq_ignore_ascii_case(first));
        match Phrase::read(what, verbs, typed, self.0) {
            Ok(phrase) => Ok(phrase.to_string()),
            Err(_) if verbs == ACTIVITIES && !has_it(verbs) && has_it(ACTIONS) => Err(format!(
                "{first} happens once, so it belongs in entry or exit, and not in a state's do"
            )),
            Err(_) if verbs == ACTIONS && !has_it(verbs) && has_it(ACTIVITIES) => {
                Err(format!("{first} goes on and on, so it belongs in a state's do"))
            }
            Err(cause) => Err(cause),
        }
    }
}

impl Vocabulary for SceneWords<'_> {
    fn signal(&self, typed: &str) -> Result<String, String> {
        self.read("signal", SIGNALS, typed)
    }

    fn guard(&self, typed: &str) -> Result<Guard, String> {
        let words = self.read("guard", GUARDS, typed)?;
        Ok(guard_on_state(&words).unwrap_or(Guard::Ask(words)))
    }

    fn action(&self, typed: &str) -> Result<Action, String> {
        self.read("action", ACTIONS, typed).map(Action::Do)
    }

    fn activity(&self, typed: &str) -> Result<String, String> {
        self.read("activity", ACTIVITIES, typed)
    }
}
