//! Charts as files: whole, as people type them, and wrong.

use glass_chart::{Action, Arrow, Description, Instance, State, Statechart, read, write};

use crate::random::{Dice, SIGNALS, chart};

const DOOR: &str = "format = 1\nname = \"door\"\n\n[[state]]\nname = \"Shut\"\n\
    arrows = [{ on = \"pull\", to = \"Open\" }]\n\n[[state]]\nname = \"Open\"\n\
    entry = \"send swing after 120\"\narrows = [{ on = \"swing\", if = \"not in Shut\", to = \"Shut\" }]\n";

/// The leaves after each of some signals and waits.
fn trace(chart: &Statechart) -> Vec<String> {
    let mut instance = Instance::default();
    let mut trace = vec![format!("{:?}", instance.start(chart, &mut ()))];
    for signal in SIGNALS.iter().cycle().take(20) {
        _ = instance.signal(chart, chart.signal(signal), &mut ());
        _ = instance.wait(chart, 1, &mut ());
        trace.push(instance.leaves(chart).join(" "));
    }
    trace
}

#[test]
fn a_chart_survives_being_written_and_read() {
    assert_eq!(write::toml(read::toml(DOOR).unwrap().description()), DOOR);
    for seed in 0..100 {
        let chart = chart(seed);
        assert_eq!(read::toml(write::toml(chart.description())).as_ref(), Ok(&chart));
        let text = write::scxml(&chart);
        let again = read::scxml(&text).unwrap();
        assert_eq!(write::scxml(&again), text);
        if Instance::default().start(&chart, &mut ()).is_ok() && chart.endless_loop().is_none() {
            assert_eq!(trace(&again)[..2], trace(&chart)[..2], "seed {seed}");
        }
    }
}

#[test]
fn a_chart_as_people_type_it_is_the_clean_one() {
    let typed = format!("\u{feff}# A door\r\n{}", DOOR.replace('\n', " \r\n"))
        .replace("format = 1", "")
        .replace("to = \"Open\"", "To = [' open ']")
        .replace("send swing after 120", "Send  swing AFTER 120 ticks")
        .replace("[{ on = \"swing\"", "{ on = \"swing\"")
        .replace("\"Shut\" }]", "\"Shut\" }");
    assert_eq!(read::toml(typed), read::toml(DOOR));
    let scxml = write::scxml(&read::toml(DOOR).unwrap());
    assert_eq!(
        read::scxml(format!("\u{feff}\r\n{}", scxml.replace('\n', "\r\n"))),
        read::toml(DOOR)
    );
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_the_nearest_word() {
    for (right, wrong, line, words) in [
        ("to = \"Open\"", "to = \"Opne\"", 6, "the nearest is Open"),
        ("entry", "entyr", 10, "the nearest is entry"),
        ("name = \"Open\"", "name = \"Shut\"", 8, "two states are called"),
        ("name = \"Open\"", "name = \"Open\"\ntype = \"paralel\"", 10, "the nearest is parallel"),
        ("name = \"Open\"", "name = \"Open\"\nin = \"Open\"", 8, "inside itself"),
        ("name = \"Open\"", "name = \"Open\"\ntype = \"final\"", 8, "is final"),
        ("after 120", "after soon", 10, "a delay is a whole number"),
        ("to = \"Open\"", "to = [\"Open\", \"Shut\"]", 6, "cannot be entered together"),
        ("format = 1", "format = 2", 1, "newer than this program"),
    ] {
        let fault = read::toml(DOOR.replace(right, wrong)).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(words), "{wrong}: {fault}");
    }
}

#[test]
fn scxml_beyond_the_subset_is_refused_by_element_and_line() {
    for (wrong, words) in [
        ("<onentry><assign location='x' expr='1'/></onentry>", "<assign> is not supported"),
        ("<invoke src='http://example.invalid'/>", "<invoke> is not supported"),
        ("<transition cond='x > 1' target='a'/>", "a cond may use only"),
        ("<transition event='t' target='b'/>", "unknown state \"b\""),
        ("<transtion/>", "the nearest is transition"),
        ("<transition evnet='t'/>", "the nearest is event"),
        ("<onentry><send event='t' target='#_parent'/></onentry>", "with a target"),
        ("<onentry><send event='t' delay='5'/></onentry>", "a delay is a time"),
        ("<state id='&secret;'/>", "entity"),
    ] {
        let fault = read::scxml(format!("\n<scxml>\n<state id='a'>\n{wrong}\n</state></scxml>"))
            .unwrap_err();
        assert!(fault.line == 4 && fault.cause.contains(words), "{wrong}: {fault}");
    }
    let entity =
        "<?xml version='1.0'?>\n<!DOCTYPE scxml [<!ENTITY a 'b'>]><scxml><state id='&a;'/></scxml>";
    let fault = read::scxml(entity).unwrap_err();
    assert!(fault.line == 2 && fault.cause.contains("entities are refused"), "{fault}");
}

#[test]
fn each_limit_is_met_exactly() {
    let nested = |levels: usize| {
        let opening: String = (0..levels).map(|level| format!("<state id='s{level}'>")).collect();
        read::scxml(format!("<scxml>{opening}{}</scxml>", "</state>".repeat(levels)))
    };
    let deepest = nested(64).unwrap();
    assert_eq!(read::toml(write::toml(deepest.description())), Ok(deepest));
    for levels in [65, 30_000] {
        assert!(nested(levels).unwrap_err().cause.contains("at most 64 levels"));
    }
    let wide = |count: usize| {
        read::toml(String::from_iter((0..count).map(|it| format!("[[state]]\nname = {it}\n"))))
    };
    assert_eq!(wide(10_000).map(|chart| chart.states().len()), Ok(10_000));
    assert!(wide(10_001).unwrap_err().cause.contains("at most 10000 states"));
    let padded = |bytes: usize| read::toml(DOOR.to_owned() + &" ".repeat(bytes - DOOR.len()));
    assert!(padded(1 << 20).is_ok());
    assert!(padded((1 << 20) + 1).unwrap_err().cause.contains("at most 1 MiB"));
}

#[test]
fn a_damaged_file_never_panics() {
    let dice = &mut Dice(5);
    let charts = Vec::from_iter((0..21).map(chart));
    let mut refused = 0;
    for seed in 0..1000 {
        let chart = &charts[seed % charts.len()];
        let is_toml = seed % 2 == 0;
        let text = if is_toml { write::toml(chart.description()) } else { write::scxml(chart) };
        let mut bytes = text.into_bytes();
        let place = dice.below(bytes.len());
        match dice.below(3) {
            0 => bytes.truncate(place),
            1 => bytes[place] = dice.below(256) as u8,
            _ => bytes[place] = b"0123456789"[dice.below(10)],
        }
        match if is_toml { read::toml(bytes) } else { read::scxml(bytes) } {
            Ok(chart) => assert_eq!(trace(&chart).len(), 21),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn names_stay_text() {
    let name = "</text><script>\"; x -> y [a] %%{b}\\";
    let state = State::new(name).on_entry(Action::Do(name.into())).arrow(Arrow::on(name).to(name));
    let chart = Statechart::new(Description::new(name).state(state)).unwrap();
    assert_eq!(read::toml(write::toml(chart.description())).as_ref(), Ok(&chart));
    assert_eq!(
        read::scxml(write::scxml(&chart)).map(|it| it.name().to_owned()),
        Ok(name.to_owned())
    );

    let svg = write::svg(&chart);
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().all(|node| !node.has_tag_name("script")));
    assert!(
        picture.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(name))
    );

    let mermaid = write::mermaid(&[&chart]);
    assert!(!mermaid.contains(['<', '%', '{', '\\']), "{mermaid}");
    for code in [write::dot(&[&chart]), write::rust(chart.description(), "chart")] {
        let unescaped = code.replace("\\\\", "").replace("\\\"", "");
        let outside_strings: String = unescaped.split('"').step_by(2).collect();
        assert!(
            !outside_strings.contains("<script") && !outside_strings.contains("x -> y"),
            "{code}"
        );
    }
}
