//! Draws rows, on as many leaves as they need.

use bevy::prelude::*;
use glass_kit::{
    canvas::{text_width, wrap},
    palette::{DIM, Pen, TEXT},
};

use super::rows::{Button, Deed, Link, Row, Rows};
use crate::ui::{Ui, fitted, layout::Cut, widgets::SMALLEST_ON_A_PHONE};

const SIZE: f32 = 14.0;
const LINE: f32 = 19.0;
const GAP: f32 = 5.0;
const LINK_SIZE: f32 = 13.0;
const LINK_LINE: f32 = 17.0;
/// More lines of a link than this go on as plain text, which a leaf can break.
const MOST_LINK_LINES: usize = 4;
const BESIDE_WIDTH: f32 = 54.0;
/// The room at each side of a button's label.
const LABEL_MARGIN: f32 = 4.0;
/// A little over the smallest, so that rounding cannot cost the last letter.
const SMALL_LABEL_SIZE: f32 = SMALLEST_ON_A_PHONE + 0.5;

/// Which part of a long page is on show.
#[derive(Clone, Copy, Default)]
pub struct Leaf {
    pub number: usize,
    /// Its first button is to take the focus.
    pub is_new: bool,
}

/// One line of a page, with its height known.
enum Line<E> {
    Heading(String, Option<Button<E>>),
    Text(String, Pen),
    /// With its words as they wrap.
    Link(Link<E>, Vec<String>),
    /// With the number of columns.
    Buttons(Vec<Button<E>>, usize),
    Stepper([Button<E>; 3]),
}

/// Returns what the button that was pressed does. `key` tells this page from others on screen.
pub fn show_rows<E>(
    ui: &mut Ui,
    mut area: Rect,
    key: &str,
    rows: Rows<E>,
    leaf: &mut Leaf,
) -> Option<Deed<E>> {
    let lines: Vec<_> =
        rows.0.into_iter().flat_map(|row| lines_of(ui, row, area.width())).collect();
    let mut starts = vec![0];
    if lines.iter().map(|(_, height)| height).sum::<f32>() > area.height() {
        let foot = area.cut_bottom(ui.target(28.0));
        starts = leaf_starts(&lines, area.height());
        turn_leaves(ui, foot, key, starts.len(), leaf);
    }
    leaf.number = leaf.number.min(starts.len() - 1);
    let end = starts.get(leaf.number + 1).copied().unwrap_or(lines.len());

    let mut pressed = None;
    for (place, (line, height)) in lines.into_iter().enumerate().take(end).skip(starts[leaf.number])
    {
        let mut area = area.cut_top(height);
        let buttons = match line {
            Line::Link(mut link, wrapped) => {
                let beside = link.beside.take().map(|button| {
                    let place = area.cut_right(BESIDE_WIDTH);
                    (place.middle(vec2(BESIDE_WIDTH - 4.0, ui.target(26.0))), button, None)
                });
                if draw_link(ui, area, (key, place), &link, &wrapped) {
                    pressed = Some(link.deed);
                }
                if std::mem::take(&mut leaf.is_new) {
                    ui.demand_focus();
                }
                beside.into_iter().collect()
            }
            line => draw_line(ui, line, area),
        };
        for (column, (area, button, shown)) in buttons.into_iter().enumerate() {
            if draw_button(ui, area, (key, place, column), &button, shown) {
                pressed = Some(button.deed);
            }
            if std::mem::take(&mut leaf.is_new) {
                ui.demand_focus();
            }
        }
    }
    pressed
}

fn lines_of<E>(ui: &Ui, row: Row<E>, width: f32) -> Vec<(Line<E>, f32)> {
    let button_height = |buttons: &[Button<E>]| {
        GAP + if buttons.iter().any(|it| it.about.is_some()) { 44.0 } else { ui.target(30.0) }
    };
    let buttons = |buttons: Vec<Button<E>>, columns| {
        let height = button_height(&buttons);
        (Line::Buttons(buttons, columns), height)
    };
    match row {
        Row::Link(link) => lines_of_link(ui, link, width),
        Row::Heading(text, add) => {
            let height = if add.is_some() { ui.target(26.0) + GAP } else { 24.0 };
            vec![(Line::Heading(text, add), height)]
        }
        Row::Words(text, pen) => {
            let mut lines = Vec::from_iter(
                wrap(&text, SIZE, width).iter().map(|it| (Line::Text(it.to_string(), pen), LINE)),
            );
            if let Some((_, height)) = lines.last_mut() {
                *height += 8.0;
            }
            lines
        }
        Row::Code(text) if text.is_empty() => vec![(Line::Text(text, TEXT), LINE / 2.0)],
        Row::Code(text) => wrap(&text, SIZE, width)
            .iter()
            .map(|it| (Line::Text(it.to_string(), TEXT.glow(0.0)), LINE))
            .collect(),
        Row::Buttons(all) if all.is_empty() => Vec::new(),
        Row::Buttons(all) => {
            let columns = all.len();
            vec![buttons(all, columns)]
        }
        Row::Grid(all, least_width) => {
            let columns = (((width + GAP) / (ui.target(least_width) + GAP)) as usize).max(1);
            let mut all = all.into_iter().peekable();
            let mut lines = Vec::new();
            while all.peek().is_some() {
                lines.push(buttons(all.by_ref().take(columns).collect(), columns));
            }
            lines
        }
        Row::Stepper(three) => vec![(Line::Stepper(three), ui.target(30.0) + GAP)],
    }
}

fn lines_of_link<E>(ui: &Ui, link: Link<E>, width: f32) -> Vec<(Line<E>, f32)> {
    let beside = if link.beside.is_some() { BESIDE_WIDTH } else { 0.0 };
    let note = link.note.as_ref().map_or(0.0, |note| text_width(note, LINK_SIZE) + 8.0);
    let room = width - link.indent - beside - note - 12.0;
    let mut wrapped: Vec<_> =
        wrap(&link.text, LINK_SIZE, room).into_iter().map(str::to_owned).collect();
    let rest = wrapped.split_off(wrapped.len().min(MOST_LINK_LINES)).join(" ");
    let rest: Vec<_> = wrap(&rest, SIZE, width)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(|line| (Line::Text(line.to_owned(), link.pen), LINE))
        .collect();
    let count = wrapped.len() + usize::from(link.lead.is_some());
    let height = ui.line_target(count as f32 * LINK_LINE + 4.0);
    [(Line::Link(link, wrapped), height)].into_iter().chain(rest).collect()
}

fn draw_link<E>(
    ui: &mut Ui,
    mut area: Rect,
    key: (&str, usize),
    link: &Link<E>,
    wrapped: &[String],
) -> bool {
    area.cut_left(link.indent);
    let is_pressed = ui.pressable_words(area, key, &link.text, link.is_chosen);
    let count = wrapped.len() + usize::from(link.lead.is_some());
    let mut words = area.middle(vec2(area.width() - 12.0, count as f32 * LINK_LINE));
    if let Some(note) = &link.note {
        ui.text(words.right(), LINK_SIZE, DIM, note).right();
    }
    if let Some(lead) = &link.lead {
        ui.label(words.cut_top(LINK_LINE), 12.0, DIM, lead);
    }
    for line in wrapped {
        ui.text(words.cut_top(LINK_LINE).left(), LINK_SIZE, link.pen, line);
    }
    is_pressed
}

fn leaf_starts<E>(lines: &[(Line<E>, f32)], room: f32) -> Vec<usize> {
    let mut starts = vec![0];
    let mut used = 0.0;
    for (place, (line, height)) in lines.iter().enumerate() {
        // A heading stays with what it heads.
        let next = lines.get(place + 1).filter(|_| matches!(line, Line::Heading(..)));
        if used + height + next.map_or(0.0, |(_, height)| *height) > room && used > 0.0 {
            starts.push(place);
            used = 0.0;
        }
        used += height;
    }
    starts
}

fn turn_leaves(ui: &mut Ui, foot: Rect, key: &str, count: usize, leaf: &mut Leaf) {
    let mut foot = foot.middle(vec2(240.0, foot.height()));
    leaf.number = leaf.number.min(count - 1);
    if ui.keyed_button(foot.cut_left(70.0), (key, "previous"), "◀") {
        leaf.number += count - 1;
    }
    ui.call_it("Previous page");
    if ui.keyed_button(foot.cut_right(70.0), (key, "next"), "More ▶") {
        leaf.number += 1;
    }
    leaf.number %= count;
    ui.text(foot.center(), SIZE, DIM, format!("{} of {count}", leaf.number + 1)).centred();
}

/// Draws a line's words, and returns its buttons, each with its place and any sign to show on it.
fn draw_line<E>(
    ui: &mut Ui,
    line: Line<E>,
    mut area: Rect,
) -> Vec<(Rect, Button<E>, Option<&'static str>)> {
    match line {
        // It has been drawn already, as the one line that is itself a widget.
        Line::Link(..) => Vec::new(),
        Line::Text(text, pen) => {
            ui.text(area.min + Vec2::Y * LINE / 2.0, SIZE, pen, text);
            Vec::new()
        }
        Line::Heading(text, add) => {
            area.cut_bottom(GAP);
            let button = add.map(|button| (area.cut_right(ui.target(40.0)), button, Some("+")));
            ui.label(area, 12.5, DIM, &text.to_uppercase()).bold();
            button.into_iter().collect()
        }
        Line::Buttons(buttons, columns) => {
            area.cut_bottom(GAP);
            let placed =
                |(column, button)| (area.cell(uvec2(columns as u32, 1), GAP, column), button, None);
            buttons.into_iter().enumerate().map(placed).collect()
        }
        Line::Stepper([less, value, more]) => {
            area.cut_bottom(GAP);
            let left = area.cut_left(ui.target(40.0));
            let right = area.cut_right(ui.target(40.0));
            vec![
                (left, less, Some("−")),
                (area.inset(vec2(GAP, 0.0)), value, None),
                (right, more, Some("+")),
            ]
        }
    }
}

/// The width of a button that shows all of `label`, chosen or not.
pub fn width_to_read(label: &str) -> f32 {
    text_width(&marked_as_chosen(label), SMALL_LABEL_SIZE) + 2.0 * LABEL_MARGIN
}

fn marked_as_chosen(label: &str) -> String {
    format!("• {label}")
}

fn draw_button<E>(
    ui: &mut Ui,
    area: Rect,
    key: (&str, usize, usize),
    button: &Button<E>,
    sign: Option<&str>,
) -> bool {
    let (is_lit, is_pressed) = ui.choice_spot(area, key, &button.label, button.is_chosen);
    ui.plate(area, is_lit);
    let accent = ui.accent;
    let pen = if is_lit || button.is_chosen { accent } else { TEXT.fade(0.9) }.glow(0.0);
    let mut inside = area.inset(vec2(if button.about.is_some() { 9.0 } else { LABEL_MARGIN }, 3.0));
    let label = sign.unwrap_or(&button.label);
    let label = if button.is_chosen { marked_as_chosen(label) } else { label.to_owned() };
    if let Some(about) = &button.about {
        ui.label(inside.cut_bottom(17.0), 12.0, DIM, about);
        ui.label(inside, 15.0, pen, &label).bold();
    } else {
        let size = ui.shrunk(&label, if sign.is_some() { 18.0 } else { SIZE }, inside.width());
        let label = if text_width(&label, size) > inside.width() {
            fitted(&label, size, inside.width())
        } else {
            label
        };
        ui.text(area.center(), size, pen, label).centred();
    }
    is_pressed
}
