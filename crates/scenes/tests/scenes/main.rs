//! Scenes as files, at play and under edits, and the lessons with their judge.

mod editing;
mod examples;
mod files;
mod lessons;
mod playing;

use glass_kit::prelude::*;
use glass_scenes::play::setup_for;
use serde_json::Value;

fn start(scene: &str) -> Simulation {
    Simulation::new(&setup_for(scene).unwrap_or_else(|error| panic!("{error}")))
}

fn example(name: &str) -> &'static str {
    glass_scenes::EXAMPLES.iter().find(|(known, _)| *known == name).unwrap().1
}

/// What `simulate` says of each actor of a kind.
fn all(run: &mut Simulation, kind: &str) -> Vec<Value> {
    let report = run.report();
    report["actors"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|actor| actor["kind"] == kind)
        .cloned()
        .collect()
}

fn place(run: &mut Simulation, kind: &str) -> Vec2 {
    let actor = &all(run, kind)[0];
    vec2(actor["x"].as_f64().unwrap() as f32, actor["y"].as_f64().unwrap() as f32)
}

fn state(run: &mut Simulation, kind: &str) -> String {
    all(run, kind)[0]["active"][0].as_str().unwrap().to_owned()
}

/// `text` with each of `changes` made, all of which must apply.
fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no {old}");
        text.replacen(old, new, 1)
    })
}
