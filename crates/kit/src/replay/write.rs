//! From a [`Replay`] to a file's text, one event a line.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use super::{FORMAT, Replay, reel::Chunk};
use crate::{
    Checksum, Player, Setup,
    document::quoted,
    input::Event,
    options::{SECOND_PLAYER, Value},
};

/// The length of a checksum's line, at most.
pub(super) const CHECKSUM_BYTES: usize =
    "  { tick = 5184000, checksum = \"0123456789abcdef\" },\n".len();

/// A short stretch of a replay's text, which `Display` writes. As a run goes on most of its
/// passages stay [the same](Self::is_same_as), so whatever was made of them can be used again.
#[derive(Clone)]
pub struct Passage(Content);

#[derive(Clone)]
enum Content {
    Text(String),
    Input(Setup, Chunk<Event>),
    Checksums(Chunk<Checksum>),
}

impl Passage {
    /// Whether the two are known to have the same text, without writing either.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Content::Text(one), Content::Text(other)) => one == other,
            (Content::Input(_, one), Content::Input(_, other)) => Arc::ptr_eq(one, other),
            (Content::Checksums(one), Content::Checksums(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl Replay {
    /// The file's text, in order.
    pub fn passages(&self) -> Vec<Passage> {
        let mut contents = vec![Content::Text(self.before_input())];
        for chunk in self.input.chunks() {
            contents.push(Content::Input(self.setup.clone(), chunk.clone()));
        }
        contents.push(Content::Text(self.before_checksums()));
        contents.extend(self.checksums.chunks().iter().cloned().map(Content::Checksums));
        contents.push(Content::Text("]\n".to_owned()));
        contents.into_iter().map(Passage).collect()
    }

    /// The length of the file, or a little more.
    pub(super) fn bytes(&self) -> usize {
        // For the last bracket, a closing checksum, and `ticks` as it grows.
        const SPARE: usize = 2 * CHECKSUM_BYTES;
        let events = self.input.iter().map(|(tick, event)| event_bytes(&self.setup, *tick, event));
        let checksums = self.checksums.iter().count() * CHECKSUM_BYTES;
        let fixed = self.before_input().len() + self.before_checksums().len();
        fixed + events.sum::<usize>() + checksums + SPARE
    }

    fn before_input(&self) -> String {
        let lines = [
            format!("format = {FORMAT}"),
            format!("game = {}", quoted(self.setup.game().name())),
            format!("mode = {}", quoted(self.setup.mode().name())),
            format!("rules = {}", self.setup.version),
            format!("seed = {}", self.setup.seed()),
            format!("ticks = {}", self.ticks),
        ];
        lines.join("\n") + "\ninput = [\n"
    }

    fn before_checksums(&self) -> String {
        let mut text = "]\n\n[options]\n".to_owned();
        for (spec, value) in self.setup.options().iter() {
            text += &format!("{} = {}\n", spec.name, spelt(value));
        }
        if self.setup.mode().has_two_players() {
            text += &format!("\n[options.{SECOND_PLAYER}]\n");
            let options = self.setup.options().of(Player::Two).iter();
            for (spec, value) in options.filter(|(spec, _)| spec.handling.is_some()) {
                text += &format!("{} = {}\n", spec.name, spelt(value));
            }
        }
        text + "\n[checksums]\nafter = [\n"
    }
}

impl Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.passages().iter().try_for_each(|passage| passage.fmt(f))
    }
}

impl Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Content::Text(text) => f.write_str(text)?,
            Content::Input(setup, events) => {
                for (tick, event) in events.iter() {
                    writeln!(f, "  {{ tick = {tick}, {}{} }},", doer(event), deed(setup, event))?;
                }
            }
            Content::Checksums(checksums) => {
                for (tick, checksum) in checksums.iter() {
                    writeln!(f, "  {{ tick = {tick}, checksum = \"{checksum}\" }},")?;
                }
            }
        }
        Ok(())
    }
}

fn doer(event: &Event) -> &'static str {
    match event.player() {
        Player::One => "",
        Player::Two => "player = 2, ",
    }
}

fn deed(setup: &Setup, event: &Event) -> String {
    match event {
        Event::Press(_, index) => format!("press = {}", quoted(action_name(setup, *index))),
        Event::Release(_, index) => format!("release = {}", quoted(action_name(setup, *index))),
        Event::Point(_, at) => format!("point = [{}, {}]", at.x as i32, at.y as i32),
        Event::Set(_, index, value) => {
            let name = setup.options().specs()[usize::from(*index)].name;
            format!("set = {{ {name} = {} }}", spelt(value))
        }
    }
}

/// The length of an event's line, at most. The common ones are counted without being written.
pub(super) fn event_bytes(setup: &Setup, tick: u32, event: &Event) -> usize {
    let deed = match event {
        Event::Press(_, index) | Event::Release(_, index) => {
            "release = \"\"".len() + action_name(setup, *index).len()
        }
        Event::Point(_, at) => "point = [, ]".len() + digits(at.x as i32) + digits(at.y as i32),
        Event::Set(..) => deed(setup, event).len(),
    };
    "  { tick = ,  },\n".len() + digits(tick as i32) + doer(event).len() + deed
}

fn digits(number: i32) -> usize {
    let sign = usize::from(number < 0);
    sign + 1 + number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
}

fn action_name(setup: &Setup, index: u16) -> &'static str {
    setup.game().all_actions()[usize::from(index)].name()
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        Value::Decimal(number) => format!("{number:?}"),
        Value::Whole(_) | Value::Switch(_) => value.to_string(),
    }
}
