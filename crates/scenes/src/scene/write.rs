//! From a [`Scene`] to a file's text.

use std::fmt::{self, Display};

use bevy_math::UVec2;
use glass_chart::write::as_tables;
use glass_kit::{document::quoted, prelude::*};

use super::data::{FORMAT, Kind, Place, Scene};

fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("[{x}, {y}]")
}

impl Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        for (key, text) in [("name", &self.name), ("about", &self.about), ("author", &self.author)]
        {
            if !text.is_empty() {
                writeln!(f, "{key} = {}", quoted(text))?;
            }
        }
        match self.lesson.parse::<u32>() {
            Ok(number) if number.to_string() == self.lesson => writeln!(f, "lesson = {number}")?,
            _ if self.lesson.is_empty() => {}
            _ => writeln!(f, "lesson = {}", quoted(&self.lesson))?,
        }
        writeln!(f, "field = {}", pair(self.field))?;
        if let Some(view) = self.view {
            writeln!(f, "view = {}", pair(view))?;
        }
        if let Some(kind) = &self.camera {
            writeln!(f, "camera = {}", quoted(kind))?;
        }
        if !self.counters.is_empty() {
            writeln!(f, "\n[counters]")?;
        }
        for counter in &self.counters {
            let key =
                if counter.name.is_ascii() { counter.name.clone() } else { quoted(&counter.name) };
            writeln!(f, "{key} = {}", counter.start)?;
        }
        self.kinds.iter().try_for_each(|kind| write_kind(f, kind))
    }
}

fn write_kind(f: &mut fmt::Formatter, kind: &Kind) -> fmt::Result {
    writeln!(f, "\n[[kind]]\nname = {}", quoted(kind.name()))?;
    writeln!(f, "shape = {}\ncolour = {}", quoted(kind.shape.word()), quoted(kind.colour.word()))?;
    writeln!(f, "size = {}", pair(kind.size))?;
    if kind.is_solid {
        writeln!(f, "solid = true")?;
    }
    match &kind.places[..] {
        [] => {}
        [only] => writeln!(f, "actors = [{}]", inline(only))?,
        places => {
            let lines: String =
                places.iter().map(|place| format!("  {},\n", inline(place))).collect();
            writeln!(f, "actors = [\n{lines}]")?;
        }
    }
    f.write_str(&as_tables(&kind.chart, "kind.state"))
}

fn inline(place: &Place) -> String {
    let mut keys = vec![format!("at = {}", pair(place.at))];
    keys.extend(place.size.map(|size| format!("size = {}", pair(size))));
    if place.grid != UVec2::ONE {
        keys.push(format!("grid = {}", pair(place.grid.as_vec2())));
    }
    if place.step != Vec2::ZERO {
        keys.push(format!("step = {}", pair(place.step)));
    }
    format!("{{ {} }}", keys.join(", "))
}
