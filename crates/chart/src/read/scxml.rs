//! Reads SCXML with no data model, and refuses the rest of the standard by name.

use std::fmt::Display;

use glass_document::{Fault, Unknown};
use roxmltree::{Document, Error, Node};

use crate::{
    TICKS_A_SECOND,
    description::{Action, Arrow, Description, Guard, State, StateKind},
    flaw::{MOST_LEVELS, MOST_STATES},
    statechart::Statechart,
    write::{OUR_NAMESPACE, SCXML_NAMESPACE},
};

/// These need a data model, or another process.
const BEYOND_US: &str = "assign cancel content data datamodel donedata else elseif finalize \
                         foreach if invoke param script";
/// The levels of elements that may lie round and within the states.
const OTHER_LEVELS: usize = 8;

pub fn read(text: &str) -> Result<Statechart, Fault> {
    // The declaration must come first, and people leave a blank line above it.
    let start = text.len() - text.trim_start().len();
    let mut reader = Reader { text, start, chart: Description::default(), places: Vec::new() };
    reader.refuse_deep_nesting()?;
    let document = Document::parse(&text[start..]).map_err(|error| reader.explain(&error))?;
    let root = document.root_element();
    if root.tag_name().name() != "scxml" {
        return Err(reader.fault(root, "this is not a chart, which begins with <scxml>"));
    }
    reader.read_root(root)?;
    Statechart::new(std::mem::take(&mut reader.chart)).map_err(|flaw| {
        let offset = flaw.state.map_or(root.range().start, |state| {
            let place = &reader.places[state];
            flaw.arrow.map_or(place.state, |arrow| place.arrows[arrow])
        });
        Fault::at(text, start + offset, flaw)
    })
}

struct Reader<'a> {
    text: &'a str,
    start: usize,
    chart: Description,
    /// One for each of the chart's states.
    places: Vec<Place>,
}

struct Place {
    state: usize,
    arrows: Vec<usize>,
}

impl Reader<'_> {
    fn fault(&self, node: Node, cause: impl Display) -> Fault {
        Fault::at(self.text, self.start + node.range().start, cause)
    }

    fn explain(&self, error: &Error) -> Fault {
        if matches!(error, Error::DtdDetected) {
            let offset = self.text.find("<!DOCTYPE").unwrap_or(0);
            return Fault::at(
                self.text,
                offset,
                "a DOCTYPE and its entities are refused; remove it",
            );
        }
        if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream) {
            return Fault::at(
                self.text,
                self.text.len(),
                format!("{error}; is the file cut short?"),
            );
        }
        let words = error.to_string().replace(&format!(" at {}", error.pos()), "");
        let mut fault = Fault::at(self.text, self.start, words);
        fault.line += error.pos().row as usize - 1;
        fault.column = error.pos().col as usize;
        fault
    }

    /// The parser calls itself for each level, so a deep file would overflow the stack.
    fn refuse_deep_nesting(&self) -> Result<(), Fault> {
        let mut levels: usize = 0;
        let mut at = 0;
        while let Some(found) = self.text[at..].find('<') {
            at += found;
            let tag = &self.text[at..at + length_of_markup(&self.text[at..])];
            if tag.starts_with("</") {
                levels = levels.saturating_sub(1);
            } else if !tag.starts_with("<!") && !tag.starts_with("<?") && !tag.ends_with("/>") {
                levels += 1;
            }
            if levels > MOST_LEVELS + OTHER_LEVELS {
                let cause = format!("states may be nested at most {MOST_LEVELS} levels deep");
                return Err(Fault::at(self.text, at, cause));
            }
            at += tag.len();
        }
        Ok(())
    }

    /// An element's children, which must be among `valid`. Other programs' own are passed over.
    fn children<'a, 'i>(
        &self,
        node: Node<'a, 'i>,
        valid: &str,
    ) -> Result<Vec<Node<'a, 'i>>, Fault> {
        let mut children = Vec::new();
        for child in node.children().filter(Node::is_element) {
            let name = child.tag_name().name();
            let namespace = child.tag_name().namespace();
            if namespace.is_some_and(|it| it != SCXML_NAMESPACE && it != OUR_NAMESPACE)
                && namespace != node.tag_name().namespace()
            {
                continue;
            }
            if BEYOND_US.split(' ').any(|beyond| beyond == name) {
                let cause = format!("<{name}> is not supported: these charts have no data model");
                return Err(self.fault(child, cause));
            }
            if valid.split_whitespace().all(|known| known != name) {
                let unknown = Unknown::among("element", name, valid.split_whitespace());
                return Err(
                    self.fault(child, format!("in <{}>, {unknown}", node.tag_name().name()))
                );
            }
            children.push(child);
        }
        Ok(children)
    }

    fn check_attributes(&self, node: Node, valid: &str) -> Result<(), Fault> {
        let mut own = node.attributes().filter(|it| it.namespace().is_none()).map(|it| it.name());
        match own.find(|name| valid.split_whitespace().all(|known| known != *name)) {
            Some(name) => {
                let unknown = Unknown::among("attribute", name, valid.split_whitespace());
                Err(self.fault(node, format!("in <{}>, {unknown}", node.tag_name().name())))
            }
            None => Ok(()),
        }
    }

    /// The place of an attribute's value among `valid`. Left out, it is the first.
    fn choice(&self, node: Node, name: &'static str, valid: [&str; 2]) -> Result<usize, Fault> {
        let typed = node.attribute(name).unwrap_or(valid[0]);
        Unknown::find(name, typed, valid.into_iter()).map_err(|unknown| self.fault(node, unknown))
    }

    fn read_root(&mut self, root: Node) -> Result<(), Fault> {
        self.check_attributes(root, "initial name version datamodel binding")?;
        self.chart.name = root.attribute("name").unwrap_or("chart").to_owned();
        self.chart.initial = list(root, "initial");
        for child in self.children(root, "state parallel final initial")? {
            if child.tag_name().name() == "initial" {
                self.chart.initial = self.read_default(child)?.targets;
            } else {
                self.read_state(child, None)?;
            }
        }
        Ok(())
    }

    fn read_state(&mut self, node: Node, parent: Option<&str>) -> Result<(), Fault> {
        let (kind, attributes, elements) = match node.tag_name().name() {
            "parallel" => {
                (StateKind::Parallel, "id", "onentry onexit transition state parallel history do")
            }
            "final" => (StateKind::Final, "id", "onentry onexit do"),
            "history" => {
                let depth = self.choice(node, "type", ["shallow", "deep"])?;
                ([StateKind::History, StateKind::DeepHistory][depth], "id type", "transition")
            }
            _ => (
                StateKind::Plain,
                "id initial",
                "onentry onexit transition initial state parallel final history do",
            ),
        };
        self.check_attributes(node, attributes)?;
        let place = self.chart.states.len();
        if place == MOST_STATES {
            return Err(self.fault(node, format!("a chart may have at most {MOST_STATES} states")));
        }
        let name =
            node.attribute("id").map_or(format!("#{}", place + 1), |id| id.trim().to_owned());
        self.chart.states.push(State::default());
        self.places.push(Place { state: node.range().start, arrows: Vec::new() });

        let mut state = State::new(&name).of_kind(kind);
        state.parent = parent.map(str::to_owned);
        state.initial = list(node, "initial");
        for child in self.children(node, elements)? {
            match child.tag_name().name() {
                "onentry" => state.entry.extend(self.read_actions(child)?),
                "onexit" => state.exit.extend(self.read_actions(child)?),
                "do" => state.activities.push(child.text().unwrap_or_default().to_owned()),
                "initial" | "transition" if kind.is_history() || child.has_tag_name("initial") => {
                    let holder = if kind.is_history() { node } else { child };
                    let arrow = self.read_default(holder)?;
                    state.initial = arrow.targets;
                    state.initial_actions = arrow.actions;
                }
                "transition" => {
                    state.arrows.push(self.read_arrow(child)?);
                    self.places[place].arrows.push(child.range().start);
                }
                _ => self.read_state(child, Some(&name))?,
            }
        }
        self.chart.states[place] = state;
        Ok(())
    }

    /// The one transition in an `<initial>` or a `<history>`.
    fn read_default(&self, holder: Node) -> Result<Arrow, Fault> {
        let needs = "needs one <transition>, with a target and no event or cond";
        let fault = || self.fault(holder, format!("<{}> {needs}", holder.tag_name().name()));
        let [only] = self.children(holder, "transition")?[..] else { return Err(fault()) };
        let arrow = self.read_arrow(only)?;
        let is_plain = arrow.signals.is_empty() && arrow.guards.is_empty();
        if is_plain && !arrow.targets.is_empty() { Ok(arrow) } else { Err(fault()) }
    }

    fn read_arrow(&self, node: Node) -> Result<Arrow, Fault> {
        self.check_attributes(node, "event cond target type")?;
        let mut guards = Vec::new();
        for term in node.attribute("cond").into_iter().flat_map(|cond| cond.split("&&")) {
            guards.push(guard(term).ok_or_else(|| {
                let cause =
                    "a cond may use only In('state'), ! and &&, since there is no data model";
                self.fault(node, format!("in <transition>, {cause}; not {:.60}", term.trim()))
            })?);
        }
        let questions = node.attribute((OUR_NAMESPACE, "if")).into_iter().flat_map(str::lines);
        guards.extend(questions.map(|words| Guard::Ask(words.to_owned())));
        Ok(Arrow {
            signals: list(node, "event"),
            guards,
            targets: list(node, "target"),
            actions: self.read_actions(node)?,
            is_internal: self.choice(node, "type", ["external", "internal"])? == 1,
        })
    }

    fn read_actions(&self, node: Node) -> Result<Vec<Action>, Fault> {
        let children = self.children(node, "raise send log")?;
        children.into_iter().map(|child| self.read_action(child)).collect()
    }

    fn read_action(&self, node: Node) -> Result<Action, Fault> {
        self.children(node, "")?;
        let element = node.tag_name().name();
        if element == "log" {
            self.check_attributes(node, "label expr")?;
            let expr = node.attribute("expr").map(|expr| expr.trim_matches(['"', '\'']));
            let words: Vec<_> = node.attribute("label").into_iter().chain(expr).collect();
            return Ok(Action::Do(words.join(" ")));
        }
        self.check_attributes(
            node,
            if element == "send" { "event delay target id" } else { "event" },
        )?;
        let [signal] = &list(node, "event")[..] else {
            return Err(self.fault(node, format!("<{element}> needs one event")));
        };
        let delay = node.attribute("delay").unwrap_or("0s");
        let ticks = ticks(delay).ok_or_else(|| {
            self.fault(node, format!("a delay is a time such as 250ms or 2s, not {delay:.40}"))
        })?;
        match node.attribute("target") {
            None if element == "send" => Ok(Action::Send(signal.clone(), ticks)),
            None | Some("#_internal") if ticks == 0 => Ok(Action::Raise(signal.clone())),
            _ => {
                Err(self
                    .fault(node, "<send> with a target is not supported: a chart sends to itself"))
            }
        }
    }
}

/// The length of the tag, comment or the like that `text` begins with.
fn length_of_markup(text: &str) -> usize {
    for (opening, closing) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")] {
        if let Some(rest) = text.strip_prefix(opening) {
            return rest.find(closing).map_or(text.len(), |at| opening.len() + at + closing.len());
        }
    }
    let mut quote = None;
    for (at, letter) in text.char_indices() {
        match letter {
            '>' if quote.is_none() => return at + 1,
            '"' | '\'' if quote.is_none() => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    text.len()
}

fn list(node: Node, attribute: &str) -> Vec<String> {
    node.attribute(attribute).unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

fn guard(term: &str) -> Option<Guard> {
    let term = term.trim();
    let positive = term.strip_prefix('!').unwrap_or(term);
    let call = positive.trim_start().strip_prefix("In")?.trim_start();
    let argument = call.strip_prefix('(')?.strip_suffix(')')?.trim();
    let state = argument.trim_matches(['"', '\'']);
    if state.contains(char::is_whitespace) || state.contains("||") {
        return None;
    }
    let state = state.to_owned();
    Some(if positive == term { Guard::In(state) } else { Guard::NotIn(state) })
}

/// A delay in whole ticks, rounded up.
fn ticks(delay: &str) -> Option<u32> {
    const NANOSECONDS_A_SECOND: u64 = 1_000_000_000;
    let delay = delay.trim().to_ascii_lowercase();
    let (number, nanoseconds_a_unit) = match delay.strip_suffix("ms") {
        Some(number) => (number, 1e6),
        None => (delay.strip_suffix('s')?, 1e9),
    };
    let number = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0)?;
    // By way of whole numbers, so that 0.1 s is 6 ticks and not a hair more.
    let nanoseconds = (number * nanoseconds_a_unit).round() as u64;
    nanoseconds.checked_mul(TICKS_A_SECOND.into())?.div_ceil(NANOSECONDS_A_SECOND).try_into().ok()
}
