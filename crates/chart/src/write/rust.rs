//! A chart as Rust.

use crate::description::{Action, Arrow, Description, Guard, State, StateKind};

/// A function called `function` that builds the chart, less its cells. It needs this crate's
/// names in scope. A name from the chart is only ever within a string.
pub fn rust(chart: &Description, function: &str) -> String {
    let mut lines = vec![
        format!("pub fn {function}() -> Description {{"),
        format!("    Description::new({:?})", chart.name),
    ];
    lines.extend(chart.initial.iter().map(|first| format!("        .starting_in({first:?})")));
    for state in &chart.states {
        let calls = calls(state);
        if calls.is_empty() {
            lines.push(format!("        .state(State::new({:?}))", state.name));
            continue;
        }
        lines.push(format!("        .state(State::new({:?})", state.name));
        lines.push(format!("            {})", calls.join("\n            ")));
    }
    lines.join("\n") + "\n}\n"
}

fn calls(state: &State) -> Vec<String> {
    let mut calls = Vec::new();
    calls.extend(state.parent.iter().map(|parent| format!(".inside({parent:?})")));
    if state.kind != StateKind::Plain {
        calls.push(format!(".of_kind(StateKind::{:?})", state.kind));
    }
    calls.extend(state.initial.iter().map(|first| format!(".starting_in({first:?})")));
    calls.extend(state.initial_actions.iter().map(|it| format!(".on_start({})", action(it))));
    calls.extend(state.entry.iter().map(|it| format!(".on_entry({})", action(it))));
    calls.extend(state.activities.iter().map(|words| format!(".doing({words:?})")));
    calls.extend(state.exit.iter().map(|it| format!(".on_exit({})", action(it))));
    calls.extend(state.arrows.iter().map(|it| format!(".arrow({})", arrow(it))));
    calls
}

fn arrow(arrow: &Arrow) -> String {
    let mut signals = arrow.signals.iter();
    let mut code = match signals.next() {
        Some(first) => format!("Arrow::on({first:?})"),
        None => "Arrow::at_once()".to_owned(),
    };
    code.extend(signals.map(|signal| format!(".or_on({signal:?})")));
    code.extend(arrow.targets.iter().map(|target| format!(".to({target:?})")));
    if arrow.is_internal {
        code += ".internal()";
    }
    code.extend(arrow.guards.iter().map(|it| format!("\n                .when({})", guard(it))));
    code.extend(arrow.actions.iter().map(|it| format!("\n                .then({})", action(it))));
    code
}

fn guard(guard: &Guard) -> String {
    match guard {
        Guard::In(state) => format!("Guard::In({state:?}.into())"),
        Guard::NotIn(state) => format!("Guard::NotIn({state:?}.into())"),
        Guard::Ask(words) => format!("Guard::Ask({words:?}.into())"),
    }
}

fn action(action: &Action) -> String {
    match action {
        Action::Raise(signal) => format!("Action::Raise({signal:?}.into())"),
        Action::Send(signal, ticks) => format!("Action::Send({signal:?}.into(), {ticks})"),
        Action::Do(words) => format!("Action::Do({words:?}.into())"),
    }
}
