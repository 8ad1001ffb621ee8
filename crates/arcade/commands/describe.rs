//! `list`, `diagram` and `completions`: what the games declare, as text.

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
};

use clap::{CommandFactory, builder::PossibleValuesParser};
use glass_kit::{
    Action, Game, Games, Setup, Simulation, diagram,
    machine::Chart,
    options::{Kind, Spec},
};
use serde_json::{Value, json};

use super::cli::{Cli, Notation};
use crate::launch::{
    Failure,
    choose::{self, Choice},
};

fn names(actions: &[Action]) -> Vec<&'static str> {
    actions.iter().map(|action| action.name()).collect()
}

pub fn list(out: &mut impl Write, games: &Games) -> io::Result<()> {
    for game in games.all() {
        writeln!(out, "{}: {}", game.name(), game.description())?;
        for (index, setup) in Setup::each_mode(game).enumerate() {
            let mode = setup.mode();
            let default = if index == 0 { " (default)" } else { "" };
            writeln!(out, "\n  --mode {}{default}\n    {}", mode.name(), mode.description())?;
            if mode.has_two_players() {
                writeln!(out, "    players: 2")?;
            }
            if !setup.actions().is_empty() {
                writeln!(out, "    actions: {}", names(setup.actions()).join(", "))?;
            }
            for spec in mode.options() {
                let setting = format!("{}={}", spec.name, spec.default_value());
                writeln!(
                    out,
                    "    --set {setting:<22} {}; {}",
                    spec.about.trim_end_matches('.'),
                    spec.kind
                )?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn json(games: &Games) -> Value {
    let mode = |setup: Setup| {
        json!({
            "name": setup.mode().name(),
            "about": setup.mode().description(),
            "players": setup.mode().players().len(),
            "ghosts": setup.mode().has_ghost(),
            "actions": names(setup.actions()),
            "options": setup.mode().options().iter().map(option).collect::<Value>(),
        })
    };
    let game = |game: &Game| {
        json!({
            "name": game.name(),
            "title": game.title(),
            "about": game.description(),
            "actions": names(game.all_actions()),
            "default_mode": game.modes()[0].name(),
            "modes": Setup::each_mode(game).map(mode).collect::<Value>(),
        })
    };
    json!({ "games": games.all().iter().map(game).collect::<Value>() })
}

fn option(spec: &Spec) -> Value {
    // By way of text, so that an `f32` keeps its short form.
    let short = |number: f32| number.to_string().parse::<f64>().ok();
    let mut option = match spec.kind {
        Kind::Whole { default, min, max, .. } => {
            json!({ "type": "whole", "default": default, "min": min, "max": max })
        }
        Kind::Decimal { default, min, max, .. } => {
            json!({ "type": "decimal", "default": short(default), "min": short(min), "max": short(max) })
        }
        Kind::Switch { default, .. } => json!({ "type": "switch", "default": default }),
        Kind::Text { limit, .. } => json!({ "type": "text", "default": "", "max_length": limit }),
        Kind::File { limit, .. } => json!({ "type": "file", "default": "", "max_length": limit }),
        _ => json!({}),
    };
    option["name"] = spec.name.into();
    option["about"] = spec.about.into();
    option["live"] = spec.live.into();
    option
}

pub fn diagram(game: &Game, choice: &Choice, notation: Notation) -> Result<String, Failure> {
    let setups = match choice {
        Choice { mode: None, set, .. } if set.is_empty() => Setup::each_mode(game).collect(),
        _ => vec![choose::setup(game, choice)?],
    };
    let mut found = Vec::new();
    for setup in &setups {
        for machine in Simulation::new(setup).machines() {
            if found.iter().all(|(chart, _)| *chart != machine.chart) {
                found.push((machine.chart, setup.mode().name()));
            }
        }
    }
    let mut charts: Vec<_> = found.iter().map(|(chart, _)| Chart::clone(chart)).collect();
    for (chart, (_, mode)) in charts.iter_mut().zip(&found) {
        if found.iter().filter(|(other, _)| other.name == chart.name).count() > 1 {
            chart.name += &format!(" ({mode})");
        }
    }
    Ok(match notation {
        Notation::Mermaid => diagram::mermaid(&charts),
        Notation::Dot => diagram::dot(&charts),
    })
}

pub fn completions(shell: clap_complete::Shell, games: &Games) -> Vec<u8> {
    let names = || PossibleValuesParser::new(games.all().iter().map(Game::name));
    let with_games =
        |command: clap::Command| command.mut_arg("game", |game| game.value_parser(names()));
    let mut command = with_games(Cli::command()).mut_subcommand("diagram", with_games);
    let mut script = Vec::new();
    let program = PathBuf::from(env::args_os().next().unwrap_or_default());
    let program = program.file_stem().unwrap_or_default().to_string_lossy();
    clap_complete::generate(shell, &mut command, program, &mut script);
    script
}
