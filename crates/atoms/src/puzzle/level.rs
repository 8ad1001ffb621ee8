//! A level, and its file. `docs/levels.md` describes the format.

use glass_kit::{
    Unknown,
    document::{Document, Fault, Node, composed},
    prelude::*,
};

use super::group;
use crate::{
    atom::{Kind, NewBlue},
    field,
};

const MOST_CLICKS: u32 = 5;
const MOST_AREAS: usize = 32;
/// What fits on the screen.
const NAME_LETTERS: usize = 18;
const HINT_LETTERS: usize = 100;
/// A wall or a pad is at least this wide and high.
const THINNEST: f32 = 4.0;
/// An answer's clicks come within this many ticks.
const LATEST_CLICK: u32 = 3600;

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub hint: String,
    pub clicks: u32,
    /// The splits that earn one, two and three stars.
    pub stars: [u32; 3],
    pub walls: Vec<Rect>,
    pub pads: Vec<Rect>,
    pub blues: Vec<NewBlue>,
    /// One way to three stars, if the author gives one.
    pub answer: Vec<Click>,
}

#[derive(Clone, Copy, Debug)]
pub struct Click {
    pub tick: u32,
    pub at: Vec2,
}

impl Level {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let document = Document::parse(text)?;
        let keys = ["name", "hint", "clicks", "stars", "seed", "walls", "pads", "atoms", "answer"];
        let fields = document.root().table(&keys)?;
        let name = line(fields.required("name")?, NAME_LETTERS)?;
        let hint = fields.optional("hint").map(|hint| line(hint, HINT_LETTERS)).transpose()?;
        let clicks = fields.optional("clicks").map_or(Ok(1), |n| n.whole(1..=MOST_CLICKS))?;
        let walls = each(fields.optional("walls"), MOST_AREAS, area)?;
        let pads = each(fields.optional("pads"), MOST_AREAS, area)?;
        let answer = each(fields.optional("answer"), clicks as usize, click)?;

        // The level's own generator, so that the run's seed changes nothing.
        let seed = fields.optional("seed").map_or(Ok(0), |seed| seed.whole(0..=u32::MAX))?;
        let mut random = Random::new(seed.into());
        let mut blues = Vec::new();
        for node in fields.required("atoms")?.list()? {
            group::add(node, &walls, &mut random, &mut blues)?;
        }
        let stars = stars(fields.required("stars")?, targets(&blues))?;
        Ok(Self { name, hint: hint.unwrap_or_default(), clicks, stars, walls, pads, blues, answer })
    }

    pub fn stars_for(&self, split: u32) -> u8 {
        self.stars.iter().filter(|needed| split >= **needed).count() as u8
    }

    pub fn has_wards(&self) -> bool {
        self.targets() < self.blues.len() as u32
    }

    /// How many atoms may be split.
    pub fn targets(&self) -> u32 {
        targets(&self.blues)
    }
}

fn targets(blues: &[NewBlue]) -> u32 {
    blues.iter().filter(|blue| blue.triple.kind != Kind::Ward).count() as u32
}

fn line(node: Node, letters: usize) -> Result<String, Fault> {
    let words = composed(&node.text()?.split_whitespace().collect::<Vec<_>>().join(" "));
    match words.chars().count() {
        count if count <= letters => Ok(words),
        count => Err(node.fault(format!("{} has {count} characters; {letters} fit", node.key()))),
    }
}

/// The items of a list that may be left out.
fn each<T>(
    list: Option<Node>,
    most: usize,
    read: fn(Node) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let Some(list) = list else { return Ok(Vec::new()) };
    match list.list()? {
        items if items.len() <= most => items.map(read).collect(),
        items => {
            Err(list.fault(format!("{} has {} items; the most is {most}", list.key(), items.len())))
        }
    }
}

/// `[x, y]` in the field.
pub fn place(node: Node) -> Result<Vec2, Fault> {
    let at = node.pair(-1e6..=1e6)?;
    if Rect::from_corners(Vec2::ZERO, field::SIZE).contains(at) {
        Ok(at)
    } else {
        Err(node.fault(format!("{at} is outside the field, which ends at {}", field::SIZE)))
    }
}

/// One of some names, in any letter case.
pub fn choice<T: Copy>(
    node: Node,
    what: &'static str,
    all: &[(&'static str, T)],
) -> Result<T, Fault> {
    let found = Unknown::find(what, node.text()?, all.iter().map(|(name, _)| *name));
    found.map(|index| all[index].1).map_err(|unknown| node.fault(unknown))
}

fn area(node: Node) -> Result<Rect, Fault> {
    let fields = node.table(&["from", "to"])?;
    let area = Rect::from_corners(place(fields.required("from")?)?, place(fields.required("to")?)?);
    if area.size().min_element() >= THINNEST {
        Ok(area)
    } else {
        Err(node.fault(format!("{} must be at least {THINNEST} wide and high", node.key())))
    }
}

fn click(node: Node) -> Result<Click, Fault> {
    let fields = node.table(&["tick", "at"])?;
    let tick = fields.required("tick")?.whole(1..=LATEST_CLICK)?;
    Ok(Click { tick, at: place(fields.required("at")?)? })
}

fn stars(node: Node, targets: u32) -> Result<[u32; 3], Fault> {
    let counts =
        node.list()?.map(|count| count.whole(1..=u32::MAX)).collect::<Result<Vec<_>, _>>()?;
    match counts[..] {
        [.., most] if most > targets => {
            Err(node
                .fault(format!("stars asks for {most} splits, but only {targets} atoms can split")))
        }
        [one, two, three] if counts.is_sorted() => Ok([one, two, three]),
        _ => Err(node.fault("stars must be three counts, least first, such as [10, 15, 20]")),
    }
}
