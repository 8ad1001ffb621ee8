//! Charts as text that other tools draw.

use crate::machine::Chart;

/// Words that Mermaid reads as its own, in any letter case.
const MERMAID_KEYWORDS: &str = "accDescr accTitle as class classDef click default direction end \
                                hide href note root scale state stateDiagram style";

/// One Mermaid state diagram. Where there are several charts, each has a box with its name.
pub fn mermaid(charts: &[Chart]) -> String {
    // A name serves as its own identifier where it can, which keeps the text readable.
    let plain = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric())
            && !MERMAID_KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(name))
            && charts.iter().flat_map(|chart| &chart.states).filter(|it| *it == name).count() == 1
    };
    let mut text = String::from("stateDiagram-v2\n");
    for (machine, chart) in charts.iter().enumerate() {
        let id = |state: usize| match &chart.states[state] {
            name if plain(name) => name.clone(),
            _ => format!("m{machine}s{state}"),
        };
        let states = || chart.states.iter().enumerate();
        let mut lines = Vec::new();
        for (state, name) in states().filter(|(_, name)| !plain(name)) {
            lines.push(format!("state \"{}\" as {}", for_mermaid(name), id(state)));
        }
        lines.extend(states().take(1).map(|(initial, _)| format!("[*] --> {}", id(initial))));
        for arrow in &chart.arrows {
            let words = for_mermaid(&arrow.condition);
            lines.push(format!("{} --> {} : {words}", id(arrow.from), id(arrow.to)));
        }
        for (state, _) in states().filter(|(state, _)| chart.is_final(*state)) {
            lines.push(format!("{} --> [*]", id(state)));
        }
        if charts.len() > 1 {
            for line in &mut lines {
                line.insert_str(0, "    ");
            }
            lines.insert(0, format!("state \"{}\" as m{machine} {{", for_mermaid(&chart.name)));
            lines.push("}".into());
        }
        text.extend(lines.iter().map(|line| format!("    {line}\n")));
    }
    text
}

/// Mermaid has no quoting, but reads `#59;` as the character with that number.
fn for_mermaid(words: &str) -> String {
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

/// One Graphviz graph, with a cluster for each chart.
pub fn dot(charts: &[Chart]) -> String {
    let mut lines =
        vec!["digraph machines {".to_owned(), "    node [shape=box, style=rounded];".to_owned()];
    for (machine, chart) in charts.iter().enumerate() {
        lines.push(format!("    subgraph cluster_{machine} {{"));
        let mut say = |statement: String| lines.push(format!("        {statement};"));
        say(format!("label={}", for_dot(&chart.name)));
        for (state, name) in chart.states.iter().enumerate() {
            let rim = if chart.is_final(state) { ", peripheries=2" } else { "" };
            say(format!("m{machine}s{state} [label={}{rim}]", for_dot(name)));
        }
        say(format!("m{machine}start [shape=point]"));
        say(format!("m{machine}start -> m{machine}s0"));
        for arrow in &chart.arrows {
            let from = arrow.from;
            let to = arrow.to;
            let words = for_dot(&arrow.condition);
            say(format!("m{machine}s{from} -> m{machine}s{to} [label={words}]"));
        }
        lines.push("    }".into());
    }
    lines.join("\n") + "\n}\n"
}

fn for_dot(words: &str) -> String {
    let words = words.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", words.replace(char::is_control, " "))
}
