//! How many objects there are of each kind.

use bevy::prelude::*;
use glass_kit::{
    canvas::grouped,
    deck::Deck,
    palette::{DIM, TEXT},
};

use super::look::{LINE, SIZE, heading};
use crate::ui::{Ui, fitted, layout::Cut};

pub fn draw(ui: &mut Ui, deck: &Deck, mut area: Rect) {
    if area.height() < 28.0 + LINE {
        return;
    }
    let mut census = deck.simulation().census();
    let total: u64 = census.iter().map(|(_, count)| u64::from(*count)).sum();
    heading(ui, &mut area, &format!("Entities: {}", grouped(total)));
    let rows = (area.height() / LINE) as usize;
    let columns = if census.len() > rows { 2 } else { 1 };
    // The counts on show always add up to the total.
    if census.len() > rows * columns {
        census.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let others = census.split_off(rows * columns - 1);
        let count = others.iter().map(|(_, count)| count).sum();
        census.push((format!("of {} other kinds", others.len()), count));
    }
    let grid = area.cut_top(rows as f32 * LINE);
    for (index, (kind, count)) in census.iter().enumerate() {
        let mut cell = grid.cell(uvec2(columns as u32, rows as u32), 0.0, index);
        let number = cell.cut_left(if total > 99_999 { 80.0 } else { 52.0 });
        ui.text(number.right(), SIZE, TEXT, grouped((*count).into())).right();
        ui.text(cell.left() + Vec2::X * 10.0, SIZE, DIM, fitted(kind, SIZE, cell.width() - 10.0));
    }
}
