//! Each state's column and row among those of its parent.

use std::collections::BTreeSet;

use crate::{
    description::Cell,
    statechart::{StateId, Statechart},
};

/// Gives a cell to each state in `parent`. Those that have none of their own follow each other
/// like a snake, so many to a row, and a loop of states looks like a loop.
pub fn assign(
    chart: &Statechart,
    parent: Option<StateId>,
    columns: Option<usize>,
    cells: &mut [Cell],
) {
    let children: Vec<_> = chart.children(parent).collect();
    let mut taken = BTreeSet::new();
    let mut homeless = Vec::new();
    for &child in &children {
        match chart.state(child).cell.filter(|cell| taken.insert(*cell)) {
            Some(cell) => cells[child.index()] = cell,
            None => homeless.push(child),
        }
    }
    let columns = columns.unwrap_or(children.len().isqrt()).max(1);
    let mut snake = (0..).map(|place: usize| {
        let row = place / columns;
        let column =
            if row.is_multiple_of(2) { place % columns } else { columns - 1 - place % columns };
        Cell { column: column as u16, row: row as u16 }
    });
    for child in homeless {
        cells[child.index()] =
            snake.find(|cell| taken.insert(*cell)).expect("the snake has no end");
    }

    // A column or a row that is empty takes no room.
    let used = |of: fn(&Cell) -> u16| Vec::from_iter(BTreeSet::from_iter(taken.iter().map(of)));
    let used_columns = used(|cell| cell.column);
    let used_rows = used(|cell| cell.row);
    for child in children {
        let cell = &mut cells[child.index()];
        cell.column = used_columns.partition_point(|column| *column < cell.column) as u16;
        cell.row = used_rows.partition_point(|row| *row < cell.row) as u16;
    }
}
