//! Machines as text that other tools draw.

use std::sync::Arc;

use glass_chart::{Arrow, Description, MOST_LETTERS, State, StateKind, Statechart, write};

use crate::machine::Chart;

/// One Mermaid state diagram. Where there are several charts, each has a box with its name.
pub fn mermaid(charts: &[Chart]) -> String {
    written(charts, write::mermaid)
}

/// One Graphviz graph, with a cluster for each chart.
pub fn dot(charts: &[Chart]) -> String {
    written(charts, write::dot)
}

fn written(charts: &[Chart], write: fn(&[&Statechart]) -> String) -> String {
    let whole = |chart: &Chart| {
        let statechart = chart.statechart.clone().unwrap_or_else(|| Arc::new(of_table(chart)));
        if statechart.name() == chart.name {
            return statechart;
        }
        let renamed = Description { name: chart.name.clone(), ..statechart.description().clone() };
        Arc::new(Statechart::new(renamed).expect("only its name has changed"))
    };
    let charts: Vec<_> = charts.iter().map(whole).collect();
    write(&charts.iter().map(Arc::as_ref).collect::<Vec<_>>())
}

/// A table's words may be anything, and a statechart's must be there and differ.
fn of_table(table: &Chart) -> Statechart {
    let usable = |words: &str| match words.trim() {
        "" => "?".to_owned(),
        _ => words.chars().take(MOST_LETTERS / 2).collect(),
    };
    let mut chart = Description::new(&table.name);
    for (place, name) in table.states.iter().enumerate() {
        let mut name = usable(name);
        while chart.find(&name).is_some() {
            name += &format!(" ({place})");
        }
        let kind = if table.is_final(place) { StateKind::Final } else { StateKind::Plain };
        chart.states.push(State::new(&name).of_kind(kind));
    }
    for arrow in &table.arrows {
        let row = Arrow::on(&usable(&arrow.condition)).to(&chart.states[arrow.to].name);
        chart.states[arrow.from].arrows.push(row);
    }
    Statechart::new(chart).expect("a flat table is a statechart")
}
