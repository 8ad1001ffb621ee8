//! A level, and its file. `docs/levels.md` describes the format.

use std::fmt;

use glass_kit::{
    document::{Document, Fault, Node, composed, quoted},
    prelude::*,
};

use super::{
    group::Group,
    values::{Pair, place},
};
use crate::atom::{Kind, NewBlue};

const MOST_AREAS: usize = 32;
/// An answer's clicks come within this many ticks.
const LATEST_CLICK: u32 = 3600;

/// A puzzle. `Display` writes its file; read that again after a change, to check it.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// What it is called.
    pub name: String,
    /// A sentence for the player.
    pub hint: String,
    /// How many the player has.
    pub clicks: u32,
    /// The splits that earn one, two and three stars.
    pub stars: [u32; 3],
    /// It decides whatever the groups leave to chance.
    pub seed: u32,
    /// They turn every atom back.
    pub walls: Vec<Rect>,
    /// If there are any, a click must be in one.
    pub pads: Vec<Rect>,
    /// The atoms.
    pub groups: Vec<Group>,
    /// One way to three stars, if the author gives one.
    pub answer: Vec<Click>,
    /// What the groups came to when it was read.
    pub(crate) blues: Vec<NewBlue>,
}

/// One click of an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    /// From the start of the try.
    pub tick: u32,
    /// In the field.
    pub at: Vec2,
}

impl Level {
    /// The length of the longest file.
    pub const MOST_CHARACTERS: usize = 64 * 1024;
    /// The most that a player can have.
    pub const MOST_CLICKS: u32 = 5;
    /// What fits on the screen.
    pub const NAME_LETTERS: usize = 18;
    /// The same for the hint.
    pub const HINT_LETTERS: usize = 100;
    /// A wall or a pad is at least this wide and high.
    pub const THINNEST: f32 = 4.0;

    /// Reads a level's file.
    pub fn read(text: &str) -> Result<Self, Fault> {
        Self::parse(text).map_err(|fault| fault.or_wrong_kind(text, "level", &["name", "stars"]))
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let document = Document::parse(text)?;
        let keys = ["name", "hint", "clicks", "stars", "seed", "walls", "pads", "atoms", "answer"];
        let fields = document.root().table(&keys)?;
        let name = line(fields.required("name")?, Self::NAME_LETTERS)?;
        let hint =
            fields.optional("hint").map(|hint| line(hint, Self::HINT_LETTERS)).transpose()?;
        let clicks = fields.optional("clicks").map_or(Ok(1), |n| n.whole(1..=Self::MOST_CLICKS))?;
        let walls = each(fields.optional("walls"), MOST_AREAS, area)?;
        let pads = each(fields.optional("pads"), MOST_AREAS, area)?;
        let answer = each(fields.optional("answer"), clicks as usize, click)?;

        // The level's own generator, so that the run's seed changes nothing.
        let seed = fields.optional("seed").map_or(Ok(0), |seed| seed.whole(0..=u32::MAX))?;
        let mut random = Random::new(seed.into());
        let mut blues = Vec::new();
        let mut groups = Vec::new();
        for node in fields.required("atoms")?.list()? {
            groups.push(Group::read(node, &walls, &mut random, &mut blues)?);
        }
        let stars = stars(fields.required("stars")?, targets(&groups))?;
        let hint = hint.unwrap_or_default();
        Ok(Self { name, hint, clicks, stars, seed, walls, pads, groups, answer, blues })
    }

    /// The stars that so many splits earn.
    pub fn stars_for(&self, split: u32) -> u8 {
        self.stars.iter().filter(|needed| split >= **needed).count() as u8
    }

    pub(crate) fn has_wards(&self) -> bool {
        self.targets() < self.blues.len() as u32
    }

    /// How many atoms may be split.
    pub fn targets(&self) -> u32 {
        targets(&self.groups)
    }

    /// Where each atom of a group starts.
    pub fn places_of(&self, group: usize) -> impl Iterator<Item = Vec2> {
        let before = self.groups[..group].iter().map(|group| group.count).sum();
        self.blues.iter().skip(before).take(self.groups[group].count).map(|blue| blue.at)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "name = {}", quoted(&self.name))?;
        if !self.hint.is_empty() {
            writeln!(f, "hint = {}", quoted(&self.hint))?;
        }
        writeln!(f, "clicks = {}\nstars = {:?}", self.clicks, self.stars)?;
        if self.seed != 0 {
            writeln!(f, "seed = {}", self.seed)?;
        }
        for (key, areas) in [("walls", &self.walls), ("pads", &self.pads)] {
            let area = |area: &Rect| format!("from = {}, to = {}", Pair(area.min), Pair(area.max));
            write_list(f, key, areas.iter().map(area).collect())?;
        }
        let click = |click: &Click| format!("tick = {}, at = {}", click.tick, Pair(click.at));
        write_list(f, "answer", self.answer.iter().map(click).collect())?;
        if self.groups.is_empty() {
            writeln!(f, "atoms = []")?;
        }
        self.groups.iter().try_for_each(|group| write!(f, "\n{group}"))
    }
}

fn write_list(f: &mut fmt::Formatter, key: &str, items: Vec<String>) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(f, "{key} = [{{ {} }}]", items.join(" }, { "))
}

fn targets(groups: &[Group]) -> u32 {
    groups.iter().filter(|group| group.kind != Kind::Ward).map(|group| group.count as u32).sum()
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

fn area(node: Node) -> Result<Rect, Fault> {
    let fields = node.table(&["from", "to"])?;
    let area = Rect::from_corners(place(fields.required("from")?)?, place(fields.required("to")?)?);
    if area.size().min_element() >= Level::THINNEST {
        Ok(area)
    } else {
        Err(node.fault(format!(
            "{} must be at least {} wide and high",
            node.key(),
            Level::THINNEST
        )))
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
