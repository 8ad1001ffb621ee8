//! A chart as SCXML.

use std::collections::BTreeSet;

use super::xml::escaped;
use crate::{
    TICKS_A_SECOND,
    description::{Action, Guard, StateKind},
    statechart::{ArrowId, StateId, Statechart},
};

pub const SCXML_NAMESPACE: &str = "http://www.w3.org/2005/07/scxml";
/// For activities and questions to the host, which SCXML lacks. Other programs pass them over.
pub const OUR_NAMESPACE: &str = "urn:glass-chart";

/// The file that [`read::scxml`](crate::read::scxml) reads. SCXML has no way to write a space
/// within a name, so each becomes `_`, and it has no cells.
pub fn scxml(chart: &Statechart) -> String {
    let mut writer = Writer { chart, ids: ids(chart), text: String::new(), depth: 0 };
    writer.line("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    let attributes = format!(
        " xmlns=\"{SCXML_NAMESPACE}\" xmlns:glass=\"{OUR_NAMESPACE}\" version=\"1.0\"{}{}",
        attribute("name", chart.name()),
        attribute("initial", &writer.list(&chart.description().initial)),
    );
    writer.element("scxml", &attributes, |writer| {
        for state in chart.children(None) {
            writer.state(state);
        }
    });
    writer.text
}

fn one_word(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || letter.is_control(), "_")
}

/// Each state's name as one word that no other has, and that can stand within `In('…')`.
fn ids(chart: &Statechart) -> Vec<String> {
    let mut taken: BTreeSet<_> = chart.states().map(|it| chart.state(it).name.clone()).collect();
    let id = |state: StateId| {
        let name = &chart.state(state).name;
        let mut id = one_word(name).replace(['\'', '"', '&', '|'], "_");
        while id != *name && !taken.insert(id.clone()) {
            id += &format!("_{}", state.index());
        }
        id
    };
    chart.states().map(id).collect()
}

fn attribute(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", escaped(value)) }
}

struct Writer<'a> {
    chart: &'a Statechart,
    ids: Vec<String>,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    fn element(&mut self, name: &str, attributes: &str, content: impl FnOnce(&mut Self)) {
        self.line(&format!("<{name}{attributes}>"));
        let length = self.text.len();
        self.depth += 1;
        content(self);
        self.depth -= 1;
        if self.text.len() == length {
            self.text.insert(length - ">\n".len(), '/');
        } else {
            self.line(&format!("</{name}>"));
        }
    }

    fn id(&self, name: &str) -> Option<&str> {
        self.chart.find(name).map(|state| self.ids[state.index()].as_str())
    }

    fn list(&self, names: &[String]) -> String {
        names.iter().filter_map(|name| self.id(name)).collect::<Vec<_>>().join(" ")
    }

    fn signal(&self, name: &str) -> String {
        match name.strip_prefix("done.state.").and_then(|state| self.id(state)) {
            Some(id) => format!("done.state.{id}"),
            None => one_word(name),
        }
    }

    fn state(&mut self, id: StateId) {
        let chart = self.chart;
        let state = chart.state(id);
        let mut attributes = attribute("id", &self.ids[id.index()]);
        let element = match state.kind {
            StateKind::Plain => "state",
            StateKind::Parallel => "parallel",
            StateKind::Final => "final",
            StateKind::History | StateKind::DeepHistory => "history",
        };
        if state.kind == StateKind::DeepHistory {
            attributes += " type=\"deep\"";
        }
        let has_default_arrow = state.kind.is_history() || !state.initial_actions.is_empty();
        if !has_default_arrow {
            attributes += &attribute("initial", &self.list(&state.initial));
        }
        self.element(element, &attributes, |writer| {
            if state.kind.is_history() {
                writer.default_arrow(id);
            } else if has_default_arrow && !chart.initial(Some(id)).is_empty() {
                writer.element("initial", "", |writer| writer.default_arrow(id));
            }
            for (element, actions) in [("onentry", &state.entry), ("onexit", &state.exit)] {
                if !actions.is_empty() {
                    writer.element(element, "", |writer| writer.actions(actions));
                }
            }
            for activity in &state.activities {
                writer.line(&format!("<glass:do>{}</glass:do>", escaped(activity)));
            }
            for arrow in chart.arrows_from(id) {
                writer.arrow(arrow);
            }
            for child in chart.children(Some(id)) {
                writer.state(child);
            }
        });
    }

    fn default_arrow(&mut self, state: StateId) {
        let chart = self.chart;
        let targets: Vec<_> =
            chart.initial(Some(state)).iter().map(|it| &*self.ids[it.index()]).collect();
        let attributes = attribute("target", &targets.join(" "));
        self.element("transition", &attributes, |writer| {
            writer.actions(&chart.state(state).initial_actions);
        });
    }

    fn arrow(&mut self, id: ArrowId) {
        let arrow = self.chart.arrow(id);
        let signals: Vec<_> = arrow.signals.iter().map(|name| self.signal(name)).collect();
        let mut terms = Vec::new();
        let mut questions = Vec::new();
        for guard in &arrow.guards {
            match guard {
                Guard::In(state) => terms.extend(self.id(state).map(|id| format!("In('{id}')"))),
                Guard::NotIn(state) => {
                    terms.extend(self.id(state).map(|id| format!("!In('{id}')")))
                }
                Guard::Ask(words) => questions.push(words.as_str()),
            }
        }
        let attributes = [
            attribute("event", &signals.join(" ")),
            attribute("cond", &terms.join(" && ")),
            attribute("glass:if", &questions.join("\n")),
            attribute("target", &self.list(&arrow.targets)),
            attribute("type", if arrow.is_internal { "internal" } else { "" }),
        ];
        self.element("transition", &attributes.concat(), |writer| writer.actions(&arrow.actions));
    }

    fn actions(&mut self, actions: &[Action]) {
        for action in actions {
            let event = |signal| attribute("event", &self.signal(signal));
            let line = match action {
                Action::Raise(signal) => format!("<raise{}/>", event(signal)),
                Action::Send(signal, 0) => format!("<send{}/>", event(signal)),
                Action::Send(signal, ticks) => {
                    // Rounded down, since reading rounds up.
                    let milliseconds = u64::from(*ticks) * 1000 / u64::from(TICKS_A_SECOND);
                    format!("<send{} delay=\"{milliseconds}ms\"/>", event(signal))
                }
                Action::Do(words) => format!("<log{}/>", attribute("label", words)),
            };
            self.line(&line);
        }
    }
}
