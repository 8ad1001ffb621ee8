//! What there is to lay out: a chart's states and arrows, measured.

use bevy_math::{Vec2, vec2};

use super::{LINE_PITCH, NAME_SIZE, NODE_HEIGHT, WORDS_SIZE};
use crate::{
    canvas::{text_width, wrap},
    machine::Chart,
};

/// Wide enough for any age.
const NARROWEST_NODE: f32 = 76.0;
const NODE_PADDING: f32 = 22.0;
/// The line lengths, in letters, at which a condition may be broken.
const MEASURES: [usize; 4] = [32, 18, 12, 8];

#[derive(Clone, Debug)]
pub struct Graph {
    pub names: Vec<String>,
    pub sizes: Vec<Vec2>,
    pub finals: Vec<bool>,
    pub links: Vec<Link>,
}

/// All the rows that lead from one state to another. They share an arrow.
#[derive(Clone, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Whether another link leads straight back.
    pub opposed: bool,
    /// The ways to set its words, widest first.
    pub blocks: Vec<Block>,
}

/// Lines of text, each with the row of the table that it belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub lines: Vec<(usize, String)>,
    pub size: Vec2,
}

impl Graph {
    pub fn of(chart: &Chart) -> Self {
        let states = chart.states.len();
        let mut pairs = Vec::new();
        for pair in chart.arrows.iter().map(|arrow| (arrow.from, arrow.to)) {
            if pair.0 < states && pair.1 < states && !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        let link = |&(from, to): &(usize, usize)| {
            let mut blocks = MEASURES.map(|measure| Block::set(chart, from, to, measure)).to_vec();
            blocks.dedup();
            Link { from, to, opposed: from != to && pairs.contains(&(to, from)), blocks }
        };
        let width = |name| (text_width(name, NAME_SIZE) + NODE_PADDING).max(NARROWEST_NODE);
        Self {
            names: chart.states.clone(),
            sizes: chart.states.iter().map(|name| vec2(width(name), NODE_HEIGHT)).collect(),
            finals: (0..states).map(|state| chart.is_final(state)).collect(),
            links: pairs.iter().map(link).collect(),
        }
    }

    pub fn widest(&self) -> f32 {
        self.sizes.iter().map(|size| size.x).fold(NARROWEST_NODE, f32::max)
    }

    /// The area that the states and words cover.
    pub fn ink(&self) -> f32 {
        let words = self.links.iter().map(|link| &link.blocks[0].size);
        self.sizes.iter().chain(words).map(|size| size.element_product()).sum::<f32>().max(1.0)
    }
}

impl Block {
    fn set(chart: &Chart, from: usize, to: usize, measure: usize) -> Self {
        let mut lines = Vec::new();
        let rows = chart.arrows.iter().enumerate();
        for (row, arrow) in rows.filter(|(_, arrow)| (arrow.from, arrow.to) == (from, to)) {
            let words = format!("{}{}", if lines.is_empty() { "" } else { "or " }, arrow.condition);
            let longest = words.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
            let width = text_width(" ", WORDS_SIZE) * (measure.max(longest) as f32 + 0.5);
            lines.extend(wrap(&words, WORDS_SIZE, width).iter().map(|&line| (row, line.into())));
        }
        let widths = lines.iter().map(|(_, line): &(_, String)| text_width(line, WORDS_SIZE));
        Self { size: vec2(widths.fold(0.0, f32::max), LINE_PITCH * lines.len() as f32), lines }
    }
}
