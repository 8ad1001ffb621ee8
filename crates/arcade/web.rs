//! The arcade in a page, where the link stands in for the command line.

use std::sync::OnceLock;

use bevy::prelude::*;
use glass_kit::{
    Games, Seed,
    replay::{Replay, Run},
};
use wasm_bindgen::prelude::*;

use crate::launch::{self, Failure, Play, choose::usage};

static GAMES: OnceLock<Games> = OnceLock::new();

// The page's own functions, in `web/arcade.js`.
#[wasm_bindgen]
extern "C" {
    /// The names and values of the link's query, in turn.
    #[wasm_bindgen(js_namespace = glassArcade)]
    fn link() -> Vec<String>;

    #[wasm_bindgen(js_namespace = glassArcade)]
    fn fail(cause: &str);
}

pub fn run(app: App) -> AppExit {
    let games = GAMES.get_or_init(|| app.world().resource::<Games>().clone());
    let shell = asked_for(&link()).and_then(|play| launch::playing(play, games));
    let shell =
        shell.unwrap_or_else(|cause| launch::shell().warning(&format!("This link: {cause}")));
    launch::open(shell, app).unwrap_or_else(|failure| {
        fail(&failure.to_string());
        AppExit::error()
    })
}

fn asked_for(query: &[String]) -> Result<Play, Failure> {
    let mut play = Play::default();
    for [name, value] in query.as_chunks().0.iter().cloned() {
        match name.to_ascii_lowercase().as_str() {
            "game" => play.game = Some(value),
            "mode" => play.choice.mode = Some(value),
            "seed" => play.seed = Some(value.parse::<Seed>().map_err(usage)?),
            // Sites add these to the links that people share on them.
            added if added.starts_with("utm_") || added.ends_with("clid") => {}
            _ => play.choice.set.push((name, value)),
        }
    }
    Ok(play)
}

/// What `glass-arcade simulate` prints for a replay's text, or throws what it would complain of.
#[wasm_bindgen]
pub fn simulate(text: &str) -> Result<String, JsError> {
    let mut run = Run::of(Replay::parse(text, GAMES.get_or_init(Games::default))?);
    run.seek(run.end());
    match run.mismatch() {
        Some(mismatch) => Err(mismatch.into()),
        None => Ok(run.simulation_mut().report().to_string()),
    }
}
