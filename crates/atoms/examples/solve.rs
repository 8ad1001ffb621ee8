//! Searches for a forgiving way to three stars in each level, and says how hard the level is.
//!
//! ```text
//! cargo run -p glass-atoms --example solve -- [--write] LEVEL.toml...
//! ```
//!
//! With `--write`, it puts the answer in the level's file, and a replay of it in `solutions/`
//! beside the file, for the level whose number is the file's name.

#[path = "../tests/rules/player.rs"]
mod player;

use std::{error::Error, fs, path::Path, process::ExitCode};

use glass_kit::{
    document::{Decoded, decode},
    prelude::*,
};
use player::{Click, Player};

const RANDOM_TRIES: usize = 600;
/// Steps of the search for more splits, for each click that the level allows.
const CLIMBS: usize = 700;
/// How many of the best plans are tried with a shaky hand, and how often each.
const FINALISTS: usize = 24;
const SHAKY_TRIES: usize = 20;
/// A shaky hand is off by up to this many pixels and ticks.
const SHAKE: f32 = 4.0;
/// A player needs this long to get to a place and click.
const REACTION_TICKS: u32 = 50;

type Plan = Vec<Click>;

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
    let mut player = Player::new(&text)?;
    let mut random = Random::new(1);
    let mut tries: Vec<(Score, Plan)> = Vec::new();
    for _ in 0..RANDOM_TRIES {
        let plan = player.random_clicks(&mut random);
        tries.push((player.play(&plan).0, plan));
    }
    let by_luck = [1, 2, 3].map(|stars| {
        100 * tries.iter().filter(|(score, _)| score.stars >= stars).count() / RANDOM_TRIES
    });

    tries.retain(|(_, plan)| is_humane(plan));
    for _ in 0..CLIMBS * player.clicks {
        tries.sort_by_key(|(score, _)| std::cmp::Reverse(score.points));
        tries.truncate(FINALISTS);
        let mut plan = tries[random.below(tries.len() as u32) as usize].1.clone();
        let click = random.below(plan.len() as u32) as usize;
        plan[click] = match random.below(3) {
            0 => player.random_click(&mut random),
            1 => shaken(plan[click], 8.0 * SHAKE, &mut random),
            _ => shaken(plan[click], 2.0 * SHAKE, &mut random),
        };
        if is_humane(&plan) {
            // At the front, so that of equal plans the newest is kept and the search can wander.
            tries.insert(0, (player.play(&plan).0, plan));
        }
    }
    let most = tries.iter().map(|(score, _)| score.points).max().unwrap_or(0);
    println!(
        "{}: most split {most}; % of random tries with 1, 2, 3 stars: {by_luck:?}",
        file.display()
    );

    let winners = tries.into_iter().filter(|(score, _)| score.stars == 3);
    let judged = winners.map(|(_, plan)| (shaky_tries(&mut player, &plan, &mut random), plan));
    let best = judged.max_by_key(|((wins, median), _)| (*wins, *median));
    let ((wins, median), mut plan) = best.ok_or("found no way to three stars")?;
    plan.sort_by_key(|click| click.tick);
    let clicks: Vec<_> =
        plan.iter().map(|c| format!("{{ tick = {}, at = {} }}", c.tick, c.at)).collect();
    let answer = format!("answer = [{}]", clicks.join(", "));
    println!(
        "  {answer}\n  with a shaky hand: three stars in {wins} of {SHAKY_TRIES}, median {median} split"
    );
    if write {
        write_replay(file, &plan, player.play(&plan).1)?;
        fs::write(file, with_answer(&text, &answer)?)?;
    }
    Ok(())
}

/// Whether a person has time for each click.
fn is_humane(plan: &[Click]) -> bool {
    let mut ticks: Vec<_> = plan.iter().map(|click| click.tick).chain([0]).collect();
    ticks.sort_unstable();
    ticks.windows(2).all(|pair| pair[1] - pair[0] >= REACTION_TICKS)
}

fn shaken(click: Click, by: f32, random: &mut Random) -> Click {
    let mut off = || random.between(-by, by).round();
    let at = (click.at + vec2(off(), off())).clamp(Vec2::ZERO, vec2(720.0, 480.0));
    Click { tick: (click.tick as f32 + off()).max(1.0) as u32, at }
}

/// How many slightly wrong copies of a plan earn three stars, and their median splits.
fn shaky_tries(player: &mut Player, plan: &[Click], random: &mut Random) -> (usize, u64) {
    let mut attempt = || {
        let plan: Plan = plan.iter().map(|click| shaken(*click, SHAKE, random)).collect();
        player.play(&plan).0
    };
    let mut scores: Vec<_> = (0..SHAKY_TRIES).map(|_| attempt()).collect();
    scores.sort_by_key(|score| score.points);
    (scores.iter().filter(|score| score.stars == 3).count(), scores[SHAKY_TRIES / 2].points)
}

/// The level's text with `answer` in place of its old one, or else above its first key.
fn with_answer(text: &str, answer: &str) -> Result<String, Box<dyn Error>> {
    let mut lines: Vec<_> = text.lines().collect();
    match lines.iter().position(|line| line.starts_with("answer")) {
        Some(old) => lines[old] = answer,
        None => lines.insert(lines.iter().take_while(|line| line.starts_with('#')).count(), answer),
    }
    let text = lines.join("\n") + "\n";
    Player::new(&text).map_err(|_| "cannot replace the old answer; remove it and try again")?;
    Ok(text)
}

fn write_replay(file: &Path, plan: &[Click], ticks: u32) -> Result<(), Box<dyn Error>> {
    let number = file.file_stem().and_then(|stem| stem.to_str()?.parse::<u32>().ok());
    let Some(number) = number else { return Ok(()) };
    let mut text =
        format!("format = 1\ngame = \"atoms\"\nmode = \"puzzle\"\nticks = {ticks}\ninput = [\n");
    for Click { tick, at } in plan {
        let early = tick - REACTION_TICKS / 2;
        text += &format!("  {{ tick = {early}, point = {at} }},\n");
        text += &format!("  {{ tick = {}, press = \"split\" }},\n", tick - 1);
        text += &format!("  {{ tick = {tick}, release = \"split\" }},\n");
    }
    text += &format!("]\n\n[options]\nlevel = {number}\n");
    let folder = file.with_file_name("solutions");
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join(format!("{number:02}.toml")), text)?)
}
