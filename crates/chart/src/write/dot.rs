//! Charts as a Graphviz graph.

use crate::{
    description::StateKind,
    statechart::{StateId, Statechart},
};

/// One graph, with a cluster for each chart and for each state that holds others.
pub fn dot(charts: &[&Statechart]) -> String {
    let mut text = "digraph machines {\n    node [shape=box, style=rounded];\n".to_owned();
    if charts.iter().any(|chart| chart.states().any(|state| !chart.is_leaf(state))) {
        text += "    compound=true;\n";
    }
    for (number, chart) in charts.iter().enumerate() {
        let mut writer = Writer { chart, prefix: format!("m{number}"), text: &mut text, depth: 1 };
        writer.line(format!("subgraph cluster_{number} {{"));
        writer.depth += 1;
        writer.line(format!("label={};", quoted(chart.name())));
        writer.contents(None);
        writer.arrows();
        text += "    }\n";
    }
    text + "}\n"
}

struct Writer<'a> {
    chart: &'a Statechart,
    prefix: String,
    text: &'a mut String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: String) {
        *self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    fn id(&self, state: StateId) -> String {
        format!("{}s{}", self.prefix, state.index())
    }

    fn contents(&mut self, parent: Option<StateId>) {
        let chart = self.chart;
        for child in chart.children(parent) {
            self.state(child);
        }
        // A cluster is no node, so arrows are tied to the point that it starts from.
        let start = parent.map_or(format!("{}start", self.prefix), |parent| self.id(parent));
        let look = if chart.initial(parent).is_empty() { ", style=invis" } else { "" };
        self.line(format!("{start} [shape=point{look}];"));
        for first in chart.initial(parent) {
            let end = self.end("lhead", *first, parent).map(|end| format!(" [{end}]"));
            self.line(format!("{start} -> {}{};", self.id(*first), end.unwrap_or_default()));
        }
    }

    fn state(&mut self, id: StateId) {
        let state = self.chart.state(id);
        let label = quoted(&state.name);
        if self.chart.is_leaf(id) {
            let look = match state.kind {
                StateKind::Final => ", peripheries=2",
                StateKind::History => ", shape=ellipse, xlabel=\"H\"",
                StateKind::DeepHistory => ", shape=ellipse, xlabel=\"H*\"",
                StateKind::Plain | StateKind::Parallel => "",
            };
            return self.line(format!("{} [label={label}{look}];", self.id(id)));
        }
        let style = if state.kind == StateKind::Parallel { "rounded,dashed" } else { "rounded" };
        self.line(format!("subgraph cluster_{} {{", self.id(id)));
        self.depth += 1;
        self.line(format!("label={label}; style=\"{style}\";"));
        self.contents(Some(id));
        self.depth -= 1;
        self.line("}".to_owned());
    }

    /// Stops an arrow at the edge of a cluster, unless its other end is within that.
    fn end(&self, key: &str, state: StateId, other: Option<StateId>) -> Option<String> {
        let holds_other = other.is_some_and(|it| it == state || self.chart.is_inside(it, state));
        let is_clipped = !self.chart.is_leaf(state) && !holds_other;
        is_clipped.then(|| format!("{key}=cluster_{}", self.id(state)))
    }

    fn arrows(&mut self) {
        let chart = self.chart;
        for arrow in chart.arrows() {
            let source = chart.source(arrow);
            let label = format!("label={}", quoted(&chart.arrow(arrow).label().join(" ")));
            let stays = chart.targets(arrow).is_empty().then_some(source);
            for target in chart.targets(arrow).iter().copied().chain(stays) {
                let mut looks = vec![label.clone()];
                looks.extend(self.end("ltail", source, Some(target)));
                looks.extend(self.end("lhead", target, Some(source)));
                looks.extend(stays.map(|_| "style=dotted".to_owned()));
                self.line(format!(
                    "{} -> {} [{}];",
                    self.id(source),
                    self.id(target),
                    looks.join(", ")
                ));
            }
        }
    }
}

fn quoted(words: &str) -> String {
    let words = words.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", words.replace(char::is_control, " "))
}
