//! Searches for a forgiving way to three stars in each level, and says how hard the level is.
//!
//! ```text
//! cargo run -p glass-atoms --example solve -- [--write] LEVEL.toml...
//! ```
//!
//! With `--write`, it puts the answer in the level's file, and a replay of it in `solutions/`
//! beside the file, for the level whose number is the file's name.

use std::{error::Error, fs, path::Path, process::ExitCode};

use glass_atoms::levels::{Click, Level, Player, Solver};
use glass_kit::document::{Decoded, decode};

const EFFORT: usize = 700;
/// In a replay, the pointer is in its place this long before each click.
const AIMING_TICKS: u32 = 25;

fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--write");
    if files.is_empty() {
        eprintln!("usage: solve [--write] LEVEL.toml...");
        return ExitCode::from(2);
    }
    let mut status = ExitCode::SUCCESS;
    for file in files {
        if let Err(error) = solve(Path::new(&file), !flags.is_empty()) {
            eprintln!("{file}: {error}");
            status = ExitCode::FAILURE;
        }
    }
    status
}

fn solve(file: &Path, write: bool) -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(file)?;
    let Decoded { text, spoilt } = decode(&bytes);
    // Writing the answer would put the damage in the file.
    if let Some(fault) = spoilt.into_iter().next() {
        return Err(fault.into());
    }
    let level = Level::read(&text)?;
    let found = Solver::new(&level, EFFORT).finish();
    println!(
        "{}: most split {}; % of random tries with 1, 2, 3 stars: {:?}",
        file.display(),
        found.most,
        level.stars.map(|splits| found.luck(splits)),
    );
    if let Some(stars) = found.stars() {
        println!("  suggested: stars = {stars:?}");
    }
    if found.answer_splits < level.stars[2] {
        return Err("found no way to three stars".into());
    }

    let clicks: Vec<_> =
        found.answer.iter().map(|c| format!("{{ tick = {}, at = {} }}", c.tick, c.at)).collect();
    let answer = format!("answer = [{}]", clicks.join(", "));
    println!("  {answer}\n  with a shaky hand: median {} split", found.shaky_splits);
    if write {
        let (_, ticks) = Player::new(&level).play(&found.answer);
        write_replay(file, &found.answer, ticks)?;
        fs::write(file, with_answer(&text, &answer)?)?;
    }
    Ok(())
}

/// The level's text with `answer` in place of its old one, or else above its first key.
fn with_answer(text: &str, answer: &str) -> Result<String, Box<dyn Error>> {
    let mut lines: Vec<_> = text.lines().collect();
    match lines.iter().position(|line| line.starts_with("answer")) {
        Some(old) => lines[old] = answer,
        None => lines.insert(lines.iter().take_while(|line| line.starts_with('#')).count(), answer),
    }
    let text = lines.join("\n") + "\n";
    Level::read(&text).map_err(|_| "cannot replace the old answer; remove it and try again")?;
    Ok(text)
}

fn write_replay(file: &Path, plan: &[Click], ticks: u32) -> Result<(), Box<dyn Error>> {
    let number = file.file_stem().and_then(|stem| stem.to_str()?.parse::<u32>().ok());
    let Some(number) = number else { return Ok(()) };
    let mut text =
        format!("format = 1\ngame = \"atoms\"\nmode = \"puzzle\"\nticks = {ticks}\ninput = [\n");
    for Click { tick, at } in plan {
        let early = tick - AIMING_TICKS;
        text += &format!("  {{ tick = {early}, point = {at} }},\n");
        text += &format!("  {{ tick = {}, press = \"split\" }},\n", tick - 1);
        text += &format!("  {{ tick = {tick}, release = \"split\" }},\n");
    }
    text += &format!("]\n\n[options]\nlevel = {number}\n");
    let folder = file.with_file_name("solutions");
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join(format!("{number:02}.toml")), text)?)
}
