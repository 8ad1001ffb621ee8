//! A chart as TOML.

use std::fmt::Display;

use glass_document::quoted;

use crate::{
    description::{Arrow, Description, State, StateKind},
    read::FORMAT,
};

/// The file that [`read::toml`](crate::read::toml) reads.
pub fn toml(chart: &Description) -> String {
    format!("format = {FORMAT}\nname = {}\n{}", quoted(&chart.name), as_tables(chart, "state"))
}

/// The key `initial`, and a table under `[[heading]]` for each state.
pub fn as_tables(chart: &Description, heading: &str) -> String {
    let mut text = String::new();
    text.extend(key("initial", &chart.initial).map(|line| line + "\n"));
    for state in &chart.states {
        text += &format!("\n[[{heading}]]\n{}\n", state_lines(state).join("\n"));
    }
    text
}

fn state_lines(state: &State) -> Vec<String> {
    let mut lines = vec![format!("name = {}", quoted(&state.name))];
    lines.extend(key("in", state.parent.as_slice()));
    if state.kind != StateKind::Plain {
        lines.extend(key("type", &[state.kind.word()]));
    }
    lines.extend(key("initial", &state.initial));
    lines.extend(key("start", &state.initial_actions));
    lines.extend(key("entry", &state.entry));
    lines.extend(key("do", &state.activities));
    lines.extend(key("exit", &state.exit));
    match &state.arrows[..] {
        [] => {}
        [only] => lines.push(format!("arrows = [{}]", inline(only))),
        arrows => {
            lines.push("arrows = [".to_owned());
            lines.extend(arrows.iter().map(|arrow| format!("  {},", inline(arrow))));
            lines.push("]".to_owned());
        }
    }
    lines.extend(state.cell.map(|cell| format!("cell = [{}, {}]", cell.column, cell.row)));
    lines
}

fn inline(arrow: &Arrow) -> String {
    let keys = [
        key("on", &arrow.signals),
        key("if", &arrow.guards),
        key("to", &arrow.targets),
        key("do", &arrow.actions),
        arrow.is_internal.then(|| "internal = true".to_owned()),
    ];
    format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// Nothing for no values, and no brackets for one.
fn key(name: &str, values: &[impl Display]) -> Option<String> {
    let values: Vec<_> = values.iter().map(|value| quoted(&value.to_string())).collect();
    match &values[..] {
        [] => None,
        [only] => Some(format!("{name} = {only}")),
        _ => Some(format!("{name} = [{}]", values.join(", "))),
    }
}
