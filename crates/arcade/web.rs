//! The arcade in a page, where the link stands in for the command line.

use std::sync::OnceLock;

use bevy::prelude::*;
use glass_kit::{
    Games,
    replay::{Replay, Run},
};
use wasm_bindgen::prelude::*;

use crate::launch;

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
    let query = link();
    let query: Vec<_> =
        query.as_chunks().0.iter().cloned().map(|[name, value]| (name, value)).collect();
    launch::open(launch::following(&query, games), app).unwrap_or_else(|failure| {
        fail(&failure.to_string());
        AppExit::error()
    })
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
