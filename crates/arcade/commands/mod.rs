//! Carries out the command line. Only playing and watching start the engine.

mod chart;
mod cli;
mod describe;
mod judge;
mod progress;
mod render;
mod simulate;

use std::io::{self, Write};

use bevy::prelude::*;
use clap::Parser;
use glass_atoms::levels::{EDITOR, LEVEL_FILE};
use glass_editors::EditedFile;
use glass_kit::Games;
use glass_scenes::play::SCENE_FILE;
use glass_shell::{ReplayFile, printable, read_replay};

use crate::launch::{Failure, choose, open, playing, shell, warn};
use cli::{Cli, Command};

pub fn run(app: App) -> AppExit {
    let (status, failure) = match carry_out(parse_command_line(), app) {
        Ok(exit) => return exit,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return AppExit::Success;
        }
        Err(failure @ Failure::Usage(_)) => (2, failure),
        Err(failure) => (1, failure),
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&failure.to_string()));
    AppExit::from_code(status)
}

/// Clap quotes a wrong argument as it is, and a file's name can hold anything.
fn parse_command_line() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let spelt_out = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Cli::try_parse_from(spelt_out).err().unwrap_or(error).exit()
    })
}

fn carry_out(cli: Cli, mut app: App) -> Result<AppExit, Failure> {
    let games = app.world().resource::<Games>().clone();
    let out = &mut io::stdout();
    // In a window, the host tells of these.
    if !matches!(cli.command, None | Some(Command::Replay { .. })) {
        for mistake in games.mistakes() {
            warn(&mistake.to_string());
        }
    }
    match cli.command {
        None => {
            let choice = &cli.play.choice;
            let edits_a_level =
                choice.mode.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(EDITOR));
            let option = if edits_a_level { LEVEL_FILE } else { SCENE_FILE };
            if let Some(path) = choice.path_for(option.spec().name) {
                app.insert_resource(EditedFile(path));
            }
            return open(playing(cli.play, &games)?, app);
        }
        Some(Command::Replay { file }) => {
            let ReplayFile { replay, warnings } = read_replay(&file, &games)?;
            let shell = warnings.iter().fold(shell(), |shell, warning| shell.warning(warning));
            return open(shell.watching(replay), app);
        }
        Some(Command::Simulate { file, every, log, sync_test }) => {
            simulate::print(out, &file, simulate::Wishes { every, log, sync_test }, &games)?
        }
        Some(Command::Render(wishes)) => render::write(wishes, &games)?,
        Some(Command::List { json: true }) => writeln!(out, "{}", describe::json(&games))?,
        Some(Command::List { json: false }) => describe::list(out, &games)?,
        Some(Command::Diagram { game, choice, format }) => {
            let game = choose::game_if_any(&games, game.as_deref())?;
            let game = game.ok_or_else(|| choose::needs_game("a diagram", &games))?;
            write!(out, "{}", describe::diagram(game, &choice, format)?)?;
        }
        Some(Command::Chart { file, steps, format }) => match (chart::load(&file)?, format) {
            (loaded, Some(format)) => write!(out, "{}", chart::text(&loaded, format))?,
            (loaded, None) => chart::run(out, &file, &loaded, &steps)?,
        },
        Some(Command::Judge { paths, lesson, format }) => {
            judge::print(out, &paths, &lesson, format)?
        }
        Some(Command::Completions { shell }) => {
            out.write_all(&describe::completions(shell, &games))?
        }
    }
    Ok(AppExit::Success)
}
