//! From names to numbers.

use std::collections::BTreeMap;

use glass_document::Unknown;

use super::{Deed, Edge, Node, Shortcuts, StateId, Statechart, Test, WordsId, check};
use crate::{
    description::{Action, Arrow, Description, Guard, StateKind},
    flaw::{Flaw, MOST_LEVELS},
    signals::Signals,
};

/// A chart may do this much work for one signal, and [`WORK_A_PART`] more for each thing in it.
const LEAST_WORK: usize = 5000;
const WORK_A_PART: usize = 20;

impl Statechart {
    /// Checks a description, and makes it ready to run.
    pub fn new(description: Description) -> Result<Self, Flaw> {
        check::names(&description)?;
        let tree = in_document_order(&description)?;
        let named = |(number, branch): (usize, &Branch)| {
            (description.states[branch.place].name.clone(), StateId(number as u32))
        };
        let arrows = || description.states.iter().flat_map(|state| &state.arrows);
        let mut names = Names {
            description: &description,
            states: tree.iter().enumerate().map(named).collect(),
            signals: Signals::new(arrows().flat_map(|it| &it.signals).map(String::as_str)),
            words: BTreeMap::new(),
            deeds: 0,
        };
        let (nodes, edges) = names.number(&tree)?;
        let initial = names.states(&description.initial)?;

        let mut words = vec![String::new(); names.words.len()];
        for (text, id) in names.words {
            words[id.index()] = text;
        }
        let mut chart = Self {
            ids: names.states,
            signals: names.signals,
            has_eventless_arrows: edges.iter().any(|edge| edge.signals.is_empty()),
            most_work: LEAST_WORK + WORK_A_PART * (nodes.len() + edges.len() + names.deeds),
            shortcuts: Shortcuts::default(),
            description,
            nodes,
            edges,
            initial,
            words,
        };
        check::shape(&chart)?;
        chart.fill_in_initial_states();
        chart.shortcuts = Shortcuts::of(&chart);
        Ok(chart)
    }

    /// A parent comes before its histories, which start as it does.
    fn fill_in_initial_states(&mut self) {
        if self.initial.is_empty() {
            self.initial.push(StateId(0));
        }
        for state in self.states() {
            let node = self.node(state);
            let initial = match (node.kind, node.parent) {
                _ if !node.initial.is_empty() => continue,
                (StateKind::Plain, _) => node.children.iter().take(1).copied().collect(),
                (StateKind::History | StateKind::DeepHistory, Some(parent)) => {
                    self.start_without_history(parent)
                }
                _ => continue,
            };
            self.nodes[state.index()].initial = initial;
        }
    }

    fn start_without_history(&self, state: StateId) -> Vec<StateId> {
        let node = self.node(state);
        if node.kind == StateKind::Parallel {
            node.children.clone()
        } else if node.initial.iter().any(|first| node.histories.contains(first)) {
            vec![node.children[0]]
        } else {
            node.initial.clone()
        }
    }
}

struct Branch {
    place: usize,
    parent: Option<StateId>,
}

fn in_document_order(description: &Description) -> Result<Vec<Branch>, Flaw> {
    let mut children: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    for (place, state) in description.states.iter().enumerate() {
        children.entry(state.parent.as_deref()).or_default().push(place);
    }
    let mut tree = Vec::new();
    let mut waiting = Vec::new();
    let mut parent = None;
    let mut next_children = children.remove(&None);
    let mut level = 0;
    loop {
        let places = next_children.into_iter().flatten().rev();
        waiting.extend(places.map(|place| (Branch { place, parent }, level + 1)));
        let Some((branch, branch_level)) = waiting.pop() else { break };
        if branch_level > MOST_LEVELS {
            let cause = format!("states may be nested at most {MOST_LEVELS} levels deep");
            return Err(Flaw::new(cause).at(Some(branch.place), None));
        }
        next_children = children.remove(&Some(&description.states[branch.place].name));
        parent = Some(StateId(tree.len() as u32));
        level = branch_level;
        tree.push(branch);
    }
    // Whatever is left has a parent that is missing, or is its own ancestor.
    let mut left = children.iter().filter_map(|(parent, places)| Some(((*parent)?, places[0])));
    let first = left.clone().next();
    match (left.find(|(parent, _)| description.find(parent).is_none()), first) {
        (Some((parent, place)), _) => Err(unknown(parent, description).at(Some(place), None)),
        (None, Some((parent, place))) => {
            let cause = format!("{parent:?} is inside itself, or inside a state that is");
            Err(Flaw::new(cause).at(Some(place), None))
        }
        (None, None) => Ok(tree),
    }
}

fn unknown(name: &str, description: &Description) -> Flaw {
    let valid = description.states.iter().map(|state| state.name.as_str());
    Flaw { unknown: Some(name.to_owned()), ..Flaw::new(Unknown::among("state", name, valid)) }
}

struct Names<'a> {
    description: &'a Description,
    states: BTreeMap<String, StateId>,
    signals: Signals,
    words: BTreeMap<String, WordsId>,
    deeds: usize,
}

impl Names<'_> {
    fn number(&mut self, tree: &[Branch]) -> Result<(Vec<Node>, Vec<Edge>), Flaw> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut edges = Vec::new();
        for &Branch { place, parent } in tree {
            let id = StateId(nodes.len() as u32);
            let state = &self.description.states[place];
            let first_arrow = edges.len() as u32;
            for (index, arrow) in state.arrows.iter().enumerate() {
                edges.push(self.edge(id, arrow).map_err(|flaw| flaw.at(Some(place), Some(index)))?);
            }
            nodes.push(Node {
                place,
                kind: state.kind,
                parent,
                end: id.0 + 1,
                children: Vec::new(),
                histories: Vec::new(),
                initial: self.states(&state.initial).map_err(|flaw| flaw.at(Some(place), None))?,
                initial_actions: self.deeds(&state.initial_actions),
                entry: self.deeds(&state.entry),
                exit: self.deeds(&state.exit),
                arrows: first_arrow..edges.len() as u32,
                done: self.signals.find(&format!("done.state.{}", state.name)),
            });
            match parent {
                Some(parent) if state.kind.is_history() => nodes[parent.index()].histories.push(id),
                Some(parent) => nodes[parent.index()].children.push(id),
                None => {}
            }
            let mut outer = parent;
            while let Some(ancestor) = outer {
                nodes[ancestor.index()].end = id.0 + 1;
                outer = nodes[ancestor.index()].parent;
            }
        }
        Ok((nodes, edges))
    }

    fn edge(&mut self, source: StateId, arrow: &Arrow) -> Result<Edge, Flaw> {
        let mut tests = Vec::new();
        for guard in &arrow.guards {
            tests.push(match guard {
                Guard::In(name) => Test::In(self.state(name)?),
                Guard::NotIn(name) => Test::NotIn(self.state(name)?),
                Guard::Ask(words) => Test::Ask(self.words(words)),
            });
        }
        Ok(Edge {
            source,
            signals: arrow.signals.iter().map(|name| self.signals.find(name)).collect(),
            tests,
            targets: self.states(&arrow.targets)?,
            actions: self.deeds(&arrow.actions),
            is_internal: arrow.is_internal,
        })
    }

    fn state(&self, name: &str) -> Result<StateId, Flaw> {
        self.states.get(name).copied().ok_or_else(|| unknown(name, self.description))
    }

    fn states(&self, names: &[String]) -> Result<Vec<StateId>, Flaw> {
        names.iter().map(|name| self.state(name)).collect()
    }

    fn words(&mut self, words: &str) -> WordsId {
        let next = WordsId(self.words.len() as u32);
        *self.words.entry(words.to_owned()).or_insert(next)
    }

    fn deeds(&mut self, actions: &[Action]) -> Vec<Deed> {
        self.deeds += actions.len();
        let deed = |action: &Action| match action {
            Action::Raise(name) => Deed::Raise(self.signals.find(name)),
            Action::Send(name, ticks) => Deed::Send(self.signals.find(name), *ticks),
            Action::Do(words) => Deed::Do(self.words(words)),
        };
        actions.iter().map(deed).collect()
    }
}
