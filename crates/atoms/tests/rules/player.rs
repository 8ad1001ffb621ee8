//! Plays a level with a list of clicks. The tests and the solver share it.

use glass_kit::{document::Document, prelude::*};

/// Random clicks come in these ticks: from half a second to eight.
const TICKS: std::ops::Range<u32> = 30..480;

#[derive(Clone, Copy, Debug)]
pub struct Click {
    pub tick: u32,
    pub at: Vec2,
}

pub struct Player {
    pub game: Simulation,
    pub clicks: usize,
    /// Where a click may go: the pads, or else the whole field.
    areas: Vec<Rect>,
}

impl Player {
    pub fn new(level: &str) -> Result<Self, Box<dyn std::error::Error>> {
        // The mode needs a list of levels, but never reads it when it is given a file.
        let setup =
            Setup::of_mode(&glass_atoms::game(&[""]), "puzzle")?.with("level_file", level)?;
        let document = Document::parse(level)?;
        let clicks = document.root().get("clicks").map_or(Ok(1), |clicks| clicks.whole(1..=99))?;
        let mut areas = Vec::new();
        for pad in
            document.root().get("pads").map(|pads| pads.list()).transpose()?.into_iter().flatten()
        {
            let corner = |key| pad.table(&["from", "to"])?.required(key)?.pair(0.0..=720.0);
            areas.push(Rect::from_corners(corner("from")?, corner("to")?));
        }
        if areas.is_empty() {
            areas.push(Rect::new(10.0, 10.0, 710.0, 470.0));
        }
        Ok(Self { game: Simulation::new(&setup), clicks, areas })
    }

    pub fn random_click(&self, random: &mut Random) -> Click {
        let area = self.areas[random.below(self.areas.len() as u32) as usize];
        Click {
            tick: TICKS.start + random.below(TICKS.len() as u32),
            at: random.place(area).round(),
        }
    }

    pub fn random_clicks(&self, random: &mut Random) -> Vec<Click> {
        (0..self.clicks).map(|_| self.random_click(random)).collect()
    }

    /// One try from the start, until nothing more can happen. Returns its score and its ticks.
    pub fn play(&mut self, clicks: &[Click]) -> (Score, u32) {
        let action = |name| Action::new(name, "", &[]);
        self.game.tap(action("restart"));
        self.game.tick();
        let last = clicks.iter().map(|click| click.tick).max().unwrap_or(0);
        for tick in 1.. {
            for click in clicks.iter().filter(|click| click.tick == tick) {
                self.game.point(click.at);
                self.game.tap(action("split"));
            }
            self.game.tick();
            // A click that was refused leaves the round waiting for another.
            let waiting = tick > last && tick % 32 == 0 && self.game.report()["state"] == "Aiming";
            if self.game.score().outcome.is_some() || waiting {
                return (self.game.score(), tick);
            }
        }
        unreachable!("every red dies in the end")
    }
}
