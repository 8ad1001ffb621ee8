//! `render`: a picture or a clip of a replay, with no display or GPU.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use clap::Args;
use glass_host::{
    capture::{self, Clip, ClipError},
    paint::Palette,
};
use glass_kit::{
    Games,
    deck::Projector,
    replay::{Mismatch, Replay},
};
use glass_shell::{ReplayFile, check_writable, editing::write_file, read_replay};

use super::progress;
use crate::launch::{Failure, warn};

#[derive(Args)]
pub struct Render {
    file: PathBuf,
    /// A .png of one tick, or a .gif of at most 60 seconds
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A clip's first tick [default: ten seconds before its last]
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    from: Option<u32>,
    /// A picture's tick, or a clip's last [default: the replay's last]
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    to: Option<u32>,
}

#[derive(Clone, Copy)]
enum Kind {
    Picture,
    Clip,
}

pub fn write(Render { file, out, from, to }: Render, games: &Games) -> Result<(), Failure> {
    let kind = kind_of(&out)?;
    let ReplayFile { replay, warnings } = read_replay(&file, games)?;
    for warning in &warnings {
        warn(warning);
    }
    let end = replay.ticks();
    let last = match kind {
        Kind::Picture => to.or(from).unwrap_or(end),
        Kind::Clip => to.unwrap_or(end),
    };
    let first = from.unwrap_or(last.saturating_sub(Clip::USUAL_TICKS));
    if first.max(last) > end {
        let tick = first.max(last);
        return Err(Failure::Usage(format!(
            "there is no tick {tick}: {} ends at tick {end}",
            file.display()
        )));
    }
    if first > last {
        return Err(Failure::Usage(format!("--from {first} comes after --to {last}")));
    }

    let fault =
        |path: &Path, cause: &dyn Display| Failure::Other(format!("{}: {cause}", path.display()));
    check_writable(&out).map_err(|cause| fault(&out, &cause))?;
    let bytes = match kind {
        Kind::Picture => picture(replay, last).map_err(|cause| fault(&file, &cause))?,
        Kind::Clip => {
            let clip = Clip::new(replay, first..=last, None, Palette::default());
            let clip = clip.map_err(|cause| Failure::Usage(cause.to_string()))?;
            film(clip).map_err(|cause| fault(&file, &cause))?
        }
    };
    write_file(&out, &bytes).map_err(|cause| fault(&out, &cause))
}

fn kind_of(out: &Path) -> Result<Kind, Failure> {
    match out.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" => Ok(Kind::Picture),
        Some(ending) if ending == "gif" => Ok(Kind::Clip),
        _ => Err(Failure::Usage(format!("{} must end in .png or .gif", out.display()))),
    }
}

fn picture(replay: Replay, tick: u32) -> Result<Vec<u8>, Mismatch> {
    let bar = progress::bar(tick);
    let mut projector = Projector::new(replay);
    while !projector.approach(tick) && projector.run().mismatch().is_none() {
        progress::show(&bar, projector.run().now());
    }
    if let Some(mismatch) = projector.run().mismatch() {
        return Err(mismatch);
    }
    let mut blank = projector.run().simulation().blank();
    blank.name_no_controls();
    Ok(capture::png(&projector.frame(blank).canvas, Palette::default()))
}

fn film(mut clip: Clip) -> Result<Vec<u8>, ClipError> {
    let bar = progress::bar(clip.progress().1);
    while !clip.work()? {
        progress::show(&bar, clip.progress().0);
    }
    Ok(clip.finish())
}
