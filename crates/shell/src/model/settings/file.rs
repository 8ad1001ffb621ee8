//! `settings.toml`. Each value is read by itself, so one bad value costs only that value.

use std::fmt::Write;

use glass_host::{devices::names, paint::Palette};
use glass_kit::{
    Unknown,
    document::{Document, Fault, Node},
};

use super::values::{Knob, SETTINGS, Settings};
use crate::model::{
    scores::PlayerName,
    store::{Folder, Kept},
};

const FORMAT: u32 = 1;

impl Kept for Settings {
    const FOLDER: Folder = Folder::Settings;
    const STEM: &str = "settings";

    fn read(text: &str, faults: &mut Vec<Fault>) -> Self {
        let (document, mistakes) = Document::salvage(text);
        faults.extend(mistakes);
        let mut settings = Self::default();
        settings.take_all(document.root(), faults);
        settings
    }

    fn write(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        let mut settings = self.clone();
        for setting in SETTINGS {
            let value: toml::Value = match &setting.knob {
                Knob::Percent(_, field) => (*field(&mut settings)).into(),
                Knob::Switch(field) => (*field(&mut settings)).into(),
                Knob::Palette => self.palette.name().into(),
                Knob::Name => self.name.to_string().into(),
            };
            let _ = writeln!(text, "{} = {value}", setting.key);
        }
        let mut games = toml::Table::new();
        for (game, action, controls) in self.bindings.changed() {
            let spelt: Vec<_> =
                controls.iter().filter_map(|control| names::spelling(*control)).collect();
            put(&mut games, game, action, spelt.into());
        }
        let mut tables = toml::Table::from_iter([("bindings".into(), games.into())]);
        let mut games = toml::Table::new();
        for (game, option, value) in self.handling.all() {
            put(&mut games, game, option, value.parse().unwrap_or_else(|_| value.into()));
        }
        if !games.is_empty() {
            tables.insert("handling".into(), games.into());
        }
        format!("{text}\n{tables}")
    }
}

fn put(games: &mut toml::Table, game: &str, key: &str, value: toml::Value) {
    let table = games.entry(game).or_insert_with(|| toml::Table::new().into());
    table.as_table_mut().map(|table| table.insert(key.into(), value));
}

impl Settings {
    fn take_all(&mut self, file: Node, faults: &mut Vec<Fault>) {
        if let Err(fault) = file.format(FORMAT) {
            faults.push(fault);
            // A newer format may mean something else by the same keys.
            if file.get("format").is_some() {
                return;
            }
        }
        for entry in entries(file, faults) {
            let keys = SETTINGS
                .iter()
                .map(|setting| setting.key)
                .chain(["bindings", "handling", "format"]);
            match Unknown::find("setting", entry.key(), keys) {
                Ok(index) if index < SETTINGS.len() && !is_legible(entry, faults) => {}
                Ok(index) if index < SETTINGS.len() => {
                    faults.extend(self.take(&SETTINGS[index].knob, entry).err())
                }
                Ok(index) if index == SETTINGS.len() => self.take_bindings(entry, faults),
                Ok(index) if index == SETTINGS.len() + 1 => self.take_handling(entry, faults),
                Ok(_) => {}
                Err(unknown) => faults.push(entry.fault(unknown)),
            }
        }
    }

    fn take(&mut self, knob: &Knob, value: Node) -> Result<(), Fault> {
        match knob {
            Knob::Percent(range, field) => *field(self) = value.whole(range.clone())?,
            Knob::Switch(field) => *field(self) = value.switch()?,
            Knob::Palette => {
                let index = Unknown::find(
                    "palette",
                    value.text()?,
                    Palette::ALL.into_iter().map(Palette::name),
                );
                self.palette = Palette::ALL[index.map_err(|unknown| value.fault(unknown))?];
            }
            Knob::Name => {
                self.name = PlayerName::try_from(value.spelling()?).map_err(|e| value.fault(e))?
            }
        }
        Ok(())
    }

    fn take_handling(&mut self, games: Node, faults: &mut Vec<Fault>) {
        for game in entries(games, faults) {
            for option in entries(game, faults) {
                match option.spelling() {
                    _ if !is_legible(option, faults) => {}
                    Ok(value) => self.handling.set(game.key(), option.key(), value),
                    Err(fault) => faults.push(fault),
                }
            }
        }
    }

    fn take_bindings(&mut self, games: Node, faults: &mut Vec<Fault>) {
        let control = |name: Node| {
            let unknown =
                || name.fault("this is not a control such as KeyW, Space, MouseLeft or PadSouth");
            names::parse(name.text()?).ok_or_else(unknown)
        };
        for game in entries(games, faults) {
            for action in entries(game, faults) {
                if !is_legible(action, faults) {
                    continue;
                }
                // One control needs no brackets.
                let named = action.list().map_or_else(|_| vec![action], Iterator::collect);
                match named.into_iter().map(control).collect() {
                    Ok(controls) => self.bindings.set(game.key(), action.key(), controls),
                    Err(fault) => faults.push(fault),
                }
            }
        }
    }
}

/// On a line with a mistake the parser may have misread a value, but not a bare `on` or `off`.
fn is_legible(value: Node, faults: &[Fault]) -> bool {
    let line = value.fault("").line;
    value.switch().is_ok() || faults.iter().all(|fault| fault.line != line)
}

fn entries<'a>(table: Node<'a>, faults: &mut Vec<Fault>) -> Vec<Node<'a>> {
    table.entries().map_err(|fault| faults.push(fault)).unwrap_or_default()
}
