//! From a [`Replay`] to a file's text, one event a line.

use std::fmt::{self, Display};

use super::{FORMAT, Replay};
use crate::{input::Event, options::Value};

impl Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { setup, ticks, input, checksums } = self;
        writeln!(f, "format = {FORMAT}")?;
        writeln!(f, "game = {}", quoted(setup.game().name()))?;
        writeln!(f, "mode = {}", quoted(setup.mode().name()))?;
        writeln!(f, "rules = {}", setup.version)?;
        writeln!(f, "seed = {}", setup.seed())?;
        writeln!(f, "ticks = {ticks}")?;

        let action = |index: &u16| quoted(setup.game().all_actions()[usize::from(*index)].name());
        writeln!(f, "input = [")?;
        for (tick, event) in input {
            let deed = match event {
                Event::Press(index) => format!("press = {}", action(index)),
                Event::Release(index) => format!("release = {}", action(index)),
                Event::Point(at) => format!("point = [{}, {}]", at.x, at.y),
                Event::Set(index, value) => {
                    let name = setup.options().specs()[usize::from(*index)].name;
                    format!("set = {{ {name} = {} }}", spelt(value))
                }
            };
            writeln!(f, "  {{ tick = {tick}, {deed} }},")?;
        }
        writeln!(f, "]\n\n[options]")?;
        for (spec, value) in setup.options().iter() {
            writeln!(f, "{} = {}", spec.name, spelt(value))?;
        }
        writeln!(f, "\n[checksums]\nafter = [")?;
        for (tick, checksum) in checksums {
            writeln!(f, "  {{ tick = {tick}, checksum = \"{checksum}\" }},")?;
        }
        writeln!(f, "]")
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        Value::Decimal(number) => format!("{number:?}"),
        Value::Whole(_) | Value::Switch(_) => value.to_string(),
    }
}
