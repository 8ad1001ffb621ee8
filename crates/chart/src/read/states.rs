//! Reads `[[state]]` tables.

use std::collections::{BTreeMap, BTreeSet};

use glass_document::{Fault, Fields, Node, Unknown, tidied};

use super::vocabulary::Vocabulary;
use crate::{
    description::{Arrow, Cell, Description, State, StateKind},
    flaw::{Flaw, MOST_STATES},
    statechart::Statechart,
};

const STATE_KEYS: &[&str] =
    &["name", "in", "type", "initial", "start", "entry", "do", "exit", "arrows", "cell"];
const ARROW_KEYS: &[&str] = &["on", "if", "to", "do", "internal"];

/// Reads the chart in a table's keys `initial` and `state`, for a file that holds more than a chart.
pub fn from_tables(name: &str, table: Node, words: &impl Vocabulary) -> Result<Statechart, Fault> {
    let tables: Vec<_> = match table.get("state") {
        Some(states) => states.list()?.collect(),
        None => Vec::new(),
    };
    let mut description = Description::new(name);
    description.initial = names(table.get("initial"))?;
    // One more than the limit is enough to be refused.
    for state in tables.iter().take(MOST_STATES + 1) {
        description.states.push(read_state(*state, words)?);
    }
    forgive_letter_case(&mut description);
    Statechart::new(description).map_err(|flaw| place_of(&flaw, table, &tables).fault(&flaw))
}

fn read_state(table: Node, words: &impl Vocabulary) -> Result<State, Fault> {
    let fields = table.table(STATE_KEYS)?;
    let actions = |key| phrases(&fields, key, |typed| words.action(typed));
    let arrows = fields.optional("arrows").map(Node::one_or_more).unwrap_or_default();
    Ok(State {
        name: name(fields.required("name")?)?,
        parent: fields.optional("in").map(name).transpose()?,
        kind: fields.optional("type").map_or(Ok(StateKind::Plain), kind)?,
        initial: names(fields.optional("initial"))?,
        initial_actions: actions("start")?,
        entry: actions("entry")?,
        exit: actions("exit")?,
        activities: phrases(&fields, "do", |typed| words.activity(typed))?,
        arrows: arrows.into_iter().map(|it| read_arrow(it, words)).collect::<Result<_, _>>()?,
        cell: fields.optional("cell").map(cell).transpose()?,
    })
}

fn read_arrow(table: Node, words: &impl Vocabulary) -> Result<Arrow, Fault> {
    let fields = table.table(ARROW_KEYS)?;
    Ok(Arrow {
        signals: phrases(&fields, "on", |typed| words.signal(typed))?,
        guards: phrases(&fields, "if", |typed| words.guard(typed))?,
        targets: names(fields.optional("to"))?,
        actions: phrases(&fields, "do", |typed| words.action(typed))?,
        is_internal: fields.optional("internal").map_or(Ok(false), Node::switch)?,
    })
}

fn name(node: Node) -> Result<String, Fault> {
    node.spelling().map(|typed| tidied(&typed))
}

fn names(list: Option<Node>) -> Result<Vec<String>, Fault> {
    list.into_iter().flat_map(Node::one_or_more).map(name).collect()
}

fn phrases<T>(
    fields: &Fields,
    key: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Fault> {
    let items = fields.optional(key).into_iter().flat_map(Node::one_or_more);
    items.map(|item| read(&name(item)?).map_err(|cause| item.fault(cause))).collect()
}

fn kind(node: Node) -> Result<StateKind, Fault> {
    let typed = name(node)?.replace(['_', '-'], " ");
    let found = Unknown::find("type", &typed, StateKind::ALL.iter().map(|kind| kind.word()));
    found.map(|index| StateKind::ALL[index]).map_err(|unknown| node.fault(unknown))
}

fn cell(node: Node) -> Result<Cell, Fault> {
    let place = node.pair(0.0..=MOST_STATES as f32)?;
    Ok(Cell { column: place.x as u16, row: place.y as u16 })
}

/// A state may be named in another letter case, unless that could mean two.
fn forgive_letter_case(description: &mut Description) {
    let exact: BTreeSet<_> = description.states.iter().map(|state| state.name.clone()).collect();
    let mut lowered: BTreeMap<String, Option<&String>> = BTreeMap::new();
    for name in &exact {
        lowered.entry(name.to_lowercase()).and_modify(|meant| *meant = None).or_insert(Some(name));
    }
    for reference in description.references_mut() {
        if let Some(Some(meant)) = lowered.get(&reference.to_lowercase()) {
            reference.clone_from(meant);
        }
    }
}

/// The innermost part of the file that is known to be at fault.
fn place_of<'a>(flaw: &Flaw, chart: Node<'a>, states: &[Node<'a>]) -> Node<'a> {
    let state = flaw.state.map_or(chart, |place| states[place]);
    let arrow = flaw.arrow.and_then(|place| state.get("arrows")?.one_or_more().get(place).copied());
    let table = arrow.unwrap_or(state);
    let mut references = ["to", "in", "initial"].into_iter().filter_map(|key| table.get(key));
    let names_it = |list: &Node| {
        names(Some(*list))
            .is_ok_and(|names| names.iter().any(|it| Some(it) == flaw.unknown.as_ref()))
    };
    references.find(names_it).unwrap_or(table)
}
