//! Charts as a Mermaid state diagram.

use crate::{
    description::StateKind,
    statechart::{StateId, Statechart},
};

/// Words that Mermaid reads as its own, in any letter case.
const KEYWORDS: &str = "accDescr accTitle as class classDef click default direction end \
                        hide href note root scale state stateDiagram style";

/// One diagram. Where there are several charts, each has a box with its name.
pub fn mermaid(charts: &[&Statechart]) -> String {
    let mut text = String::from("stateDiagram-v2\n");
    for (number, chart) in charts.iter().enumerate() {
        let id = |state: StateId| {
            let name = &chart.state(state).name;
            let uses = charts.iter().filter(|other| other.find(name).is_some()).count();
            // A name serves as its own identifier where it can, which keeps the text readable.
            if is_plain(name) && uses == 1 {
                name.clone()
            } else {
                format!("m{number}s{}", state.index())
            }
        };
        let ids: Vec<_> = chart.states().map(id).collect();
        let mut lines = contents(chart, None, &ids);
        for arrow in chart.arrows() {
            let source = chart.source(arrow);
            let words = escaped(&chart.arrow(arrow).label().join(" "));
            let from = &ids[source.index()];
            for target in chart.targets(arrow) {
                lines.push(format!("{from} --> {} : {words}", ids[target.index()]));
            }
            if chart.targets(arrow).is_empty() {
                lines.push(format!("{from} --> {from} : {words}"));
            }
        }
        let finals = chart.children(None).filter(|it| chart.state(*it).kind == StateKind::Final);
        lines.extend(finals.map(|state| format!("{} --> [*]", ids[state.index()])));
        if charts.len() > 1 {
            lines = boxed(format!("state \"{}\" as m{number}", escaped(chart.name())), lines);
        }
        text.extend(lines.iter().map(|line| format!("    {line}\n")));
    }
    text
}

/// The states inside `parent`, and where it starts.
fn contents(chart: &Statechart, parent: Option<StateId>, ids: &[String]) -> Vec<String> {
    let is_parallel = parent.is_some_and(|it| chart.state(it).kind == StateKind::Parallel);
    let mut lines = Vec::new();
    for child in chart.children(parent) {
        let state = chart.state(child);
        let id = &ids[child.index()];
        let title = match state.kind {
            StateKind::History => format!("{} (H)", state.name),
            StateKind::DeepHistory => format!("{} (H*)", state.name),
            _ => state.name.clone(),
        };
        if is_parallel && !lines.is_empty() {
            lines.push("--".to_owned());
        }
        let is_unmentioned =
            chart.arrows_from(child).next().is_none() && state.kind != StateKind::Final;
        let declaration = format!("state \"{}\" as {id}", escaped(&title));
        if chart.children(Some(child)).next().is_some() {
            lines.extend(boxed(declaration, contents(chart, Some(child), ids)));
        } else if parent.is_some() || *id != title || is_unmentioned {
            lines.push(declaration);
        }
        if parent.is_some() && state.kind == StateKind::Final {
            lines.push(format!("{id} --> [*]"));
        }
    }
    lines.extend(
        chart.initial(parent).iter().map(|first| format!("[*] --> {}", ids[first.index()])),
    );
    lines
}

fn boxed(declaration: String, inside: Vec<String>) -> Vec<String> {
    let mut lines = vec![declaration + " {"];
    lines.extend(inside.iter().map(|line| format!("    {line}")));
    lines.push("}".to_owned());
    lines
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric())
        && !KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(name))
}

/// Mermaid has no quoting, but reads `#59;` as the character with that number.
fn escaped(words: &str) -> String {
    if words.trim().is_empty() {
        return "#160;".into();
    }
    let spell = |letter: char| match letter {
        _ if letter.is_control() => " ".to_owned(),
        _ if "#;:\"<>&%{}[]\\`*_$".contains(letter) => format!("#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    words.chars().map(spell).collect()
}
