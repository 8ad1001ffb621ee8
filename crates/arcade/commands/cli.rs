//! The command line's shape.

use std::{num::NonZeroU32, path::PathBuf};

use clap::{Parser, Subcommand, ValueEnum};

use super::render::Render;
use crate::launch::{Play, choose::Choice};

/// Classic games that you can see through. With no arguments, it opens the launcher.
#[derive(Parser)]
#[command(name = "glass-arcade", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the games, with their modes, actions and options
    List {
        /// As one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a replay with no display or sound, check it, and print its last tick as JSON
    Simulate {
        file: PathBuf,
        /// Also print every Nth tick
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        every: Option<NonZeroU32>,
        /// Add to each line the messages and changes of state since the line before
        #[arg(long)]
        log: bool,
        /// Also roll back before every tick, and name the first tick and type that then differ
        #[arg(long)]
        sync_test: bool,
    },
    /// Draw a replay as a picture or a clip, with no display or GPU
    Render(Render),
    /// Show a replay in a window
    Replay { file: PathBuf },
    /// Print a game's state machines: those of one mode, or of all
    Diagram {
        /// It may be left out where there is only one
        game: Option<String>,
        #[command(flatten)]
        choice: Choice,
        #[arg(long, value_enum, ignore_case = true, default_value = "mermaid")]
        format: Notation,
    },
    /// Run a statechart with no display, and print its active states as JSON after each step
    Chart {
        /// A .scxml or .toml file
        file: PathBuf,
        /// A signal's name, or +N to wait N ticks
        #[arg(value_name = "STEP")]
        steps: Vec<String>,
        /// Print the chart in this format instead
        #[arg(long, value_enum, ignore_case = true, conflicts_with = "steps")]
        format: Option<ChartFormat>,
    },
    /// Mark scenes that were handed in, each against its lesson
    Judge {
        /// Files with a scene or a link to one, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// A lesson of your own; may be repeated
        #[arg(long, value_name = "FILE")]
        lesson: Vec<PathBuf>,
        #[arg(long, value_enum, ignore_case = true, default_value = "json")]
        format: Table,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Notation {
    Mermaid,
    Dot,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ChartFormat {
    Scxml,
    Toml,
    Mermaid,
    Dot,
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Table {
    Json,
    Csv,
}
