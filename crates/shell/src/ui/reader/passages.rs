//! Turns a screen's widgets and words into passages, in the order that they were drawn.

use bevy::prelude::*;

use crate::ui::{
    script::Words,
    state::{Kind, Ui, Widget, WidgetId},
};

/// Bold words of this size are a heading.
const HEADING_SIZE: f32 = 22.0;
/// Lines of one size that are no further apart than this many sizes are one paragraph.
const LINE_PITCH: f32 = 1.45;

/// Labels that mean the same wherever they are.
const SIGNS: [(&str, &str); 4] =
    [("⌫", "Erase"), ("␣", "Space"), ("↻", "Clockwise"), ("↺", "Anticlockwise")];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Heading,
    Text,
    Widget(WidgetId, Kind),
    List(Vec<String>),
}

/// One thing that a screen reader can stop at.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Passage {
    pub role: Role,
    pub name: String,
    /// A widget's value, or else the other words on it.
    pub about: String,
    /// In the window's logical pixels.
    pub area: Rect,
}

/// The screen on show, as a screen reader has last been told of it.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Reading {
    pub passages: Vec<Passage>,
    pub focus: Option<WidgetId>,
    pub news: String,
}

impl Reading {
    pub fn of(ui: &Ui) -> Self {
        let Some(script) = &ui.script else { return Self::default() };
        let is_on = |words: &Words, widget: &Widget| {
            words.place >= widget.place && widget.area.contains(words.area.center())
        };
        let is_silenced =
            |words: &&Words| script.silences.iter().any(|it| it.contains(words.area.center()));
        let (on_widgets, loose): (Vec<_>, Vec<_>) = (script.words.iter())
            .filter(|words| !is_silenced(words))
            .partition(|words| ui.widgets.iter().any(|widget| is_on(words, widget)));

        let mut passages = paragraphs(&loose);
        for widget in &ui.widgets {
            let own = on_widgets.iter().filter(|words| is_on(words, widget));
            passages.push((widget.place, passage_of(widget, own.map(|it| it.text.as_str()))));
        }
        for list in &script.lists {
            let role = Role::List(list.items.clone());
            let name = list.name.clone();
            passages.push((list.place, Passage { role, name, about: default(), area: list.area }));
        }
        passages.sort_by_key(|(place, _)| *place);
        let in_window = |(_, passage): (usize, Passage)| Passage {
            area: ui.to_window().apply_rect(passage.area),
            ..passage
        };
        let passages = passages.into_iter().map(in_window).collect();
        Self { passages, focus: ui.focused, news: script.news.join(". ") }
    }
}

fn passage_of<'a>(widget: &Widget, words_on_it: impl Iterator<Item = &'a str>) -> Passage {
    let sign = SIGNS.iter().find(|(sign, _)| *sign == widget.label).map(|(_, name)| *name);
    let name = widget.name.as_deref().or(sign).unwrap_or(&widget.label).to_owned();
    let adds_something = |words: &&str| {
        let is_stars = words.contains(['★', '☆']);
        let plain = words.trim_matches(|letter: char| !letter.is_alphanumeric());
        !name.contains(if is_stars { words } else { plain }) && **words != widget.label
    };
    let about = match widget.kind {
        Kind::Slider(..) | Kind::Text => widget.value.clone(),
        _ => Vec::from_iter(words_on_it.filter(adds_something)).join(" "),
    };
    Passage { role: Role::Widget(widget.id, widget.kind), name, about, area: widget.area }
}

/// Words side by side are one row, read from the left. Lone lines that follow closely are joined.
fn paragraphs(words: &[&Words]) -> Vec<(usize, Passage)> {
    let mut passages: Vec<(usize, Passage)> = Vec::new();
    let mut last_line: Option<&Words> = None;
    for row in words.chunk_by(|a, b| are_in_one_row(a, b)) {
        let first = row[0];
        let is_heading = is_heading(first);
        let line = (row.len() == 1 && !is_heading).then_some(first);
        let goes_on = last_line.zip(line).is_some_and(|(above, line)| follows(above, line));
        last_line = line;
        if let Some((_, paragraph)) = passages.last_mut().filter(|_| goes_on) {
            paragraph.name = format!("{} {}", paragraph.name, first.text);
            paragraph.area = paragraph.area.union(first.area);
            continue;
        }
        let mut row = row.to_vec();
        row.sort_by(|a, b| a.area.min.x.total_cmp(&b.area.min.x));
        let passage = Passage {
            role: if is_heading { Role::Heading } else { Role::Text },
            name: Vec::from_iter(row.iter().map(|words| words.text.as_str())).join(", "),
            about: String::new(),
            area: row.iter().fold(first.area, |area, words| area.union(words.area)),
        };
        passages.push((first.place, passage));
    }
    passages
}

fn is_heading(words: &Words) -> bool {
    words.is_bold && words.area.height() >= HEADING_SIZE
}

fn are_in_one_row(a: &Words, b: &Words) -> bool {
    (a.area.center().y - b.area.center().y).abs() < 3.0 && !is_heading(a) && !is_heading(b)
}

fn follows(above: &Words, line: &Words) -> bool {
    let size = above.area.height();
    let pitch = line.area.min.y - above.area.min.y;
    (line.area.height() - size).abs() < 0.01 && 0.0 < pitch && pitch <= LINE_PITCH * size
}
