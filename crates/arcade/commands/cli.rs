//! The command line's shape.

use std::{num::NonZeroU32, path::PathBuf};

use clap::{Parser, Subcommand, ValueEnum};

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
    },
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
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Notation {
    Mermaid,
    Dot,
}
