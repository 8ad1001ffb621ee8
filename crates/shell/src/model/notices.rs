//! Short messages over whatever is on screen.

use std::{fmt::Display, time::Duration};

use bevy::prelude::*;

use super::screens::Screens;

/// Over a game there is room for only one.
const MOST_SHOWN: usize = 3;
const TIME_TO_READ_A_LETTER: Duration = Duration::from_millis(45);
const LONGEST: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    News,
    Warning,
}

pub struct Notice {
    pub text: String,
    pub tone: Tone,
    pub shown: Duration,
    pub lasts: Duration,
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

/// `text` with its control characters spelt out. It may quote a file, which must not be able to
/// command a terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        let text = printable(&text.to_string());
        debug!("notice: {text}");
        self.add(text, Tone::News, 4);
    }

    /// Something went wrong. It also goes to the log, where it can be read at leisure.
    pub fn warn(&mut self, text: impl Display) {
        warn!("{}", printable(&text.to_string()));
        self.show_warning(text);
    }

    /// The same for something that is in the log already.
    pub fn show_warning(&mut self, text: impl Display) {
        self.add(format!("⚠ {}", printable(&text.to_string())), Tone::Warning, 12);
    }

    fn add(&mut self, text: String, tone: Tone, seconds: u64) {
        self.0.retain(|notice| notice.text != text);
        let lasts = (TIME_TO_READ_A_LETTER * text.len() as u32)
            .clamp(Duration::from_secs(seconds), LONGEST);
        self.0.push(Notice { text, tone, shown: Duration::ZERO, lasts });
    }

    /// Those that there is room for.
    pub fn on_show(&self, screens: &Screens) -> &[Notice] {
        let most = if screens.top().shows_game() { 1 } else { MOST_SHOWN };
        &self.0[..self.0.len().min(most)]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[cfg(test)]
    pub fn all(&self) -> String {
        self.0.iter().map(|notice| notice.text.as_str()).collect()
    }
}

pub fn age(mut notices: ResMut<Notices>, screens: Res<Screens>, time: Res<Time<Real>>) {
    let count = notices.on_show(&screens).len();
    for notice in &mut notices.0[..count] {
        notice.shown += time.delta().min(Duration::from_millis(200));
    }
    notices.0.retain(|notice| notice.shown < notice.lasts);
}
