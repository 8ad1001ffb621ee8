//! Finds how well a level can be played, by playing it many times.
//!
//! It clicks at random, then keeps changing its best plans a little, and last tries those with a
//! shaky hand, since an answer is no use if only a machine can give it.

use std::cmp::Reverse;

use glass_kit::prelude::*;

use super::{Click, LEVEL_FILE, Level, Round};
use crate::{RESTART, SPLIT, field};

/// Random clicks come in these ticks: from half a second to eight.
const TICKS: std::ops::Range<u32> = 30..480;
/// How many of the best plans are kept, and how often each is tried with a shaky hand.
const FINALISTS: usize = 12;
const SHAKY_TRIES: usize = 9;
/// A shaky hand is off by up to this many pixels and ticks.
const SHAKE: f32 = 4.0;
/// A player needs this long to get to a place and click.
const REACTION_TICKS: u32 = 50;

type Plan = Vec<Click>;

/// Plays a level with lists of clicks.
pub struct Player {
    game: Simulation,
    clicks: u32,
    /// Where a click may go: the pads, or else the whole field.
    areas: Vec<Rect>,
}

impl Player {
    /// # Panics
    /// If the level has been changed since it was read, and is no longer sound.
    pub fn new(level: &Level) -> Self {
        let setup = Setup::of_mode(&crate::game(&[]), super::EDITOR).expect("there is that mode");
        let setup = setup.with(LEVEL_FILE.spec().name, level).expect("the level is sound");
        let whole_field = vec![field::AREA.inflate(-10.0)];
        let areas = if level.pads.is_empty() { whole_field } else { level.pads.clone() };
        Self { game: Simulation::new(&setup), clicks: level.clicks, areas }
    }

    fn random_click(&self, random: &mut Random) -> Click {
        let area = self.areas[random.below(self.areas.len() as u32) as usize];
        let tick = TICKS.start + random.below(TICKS.len() as u32);
        Click { tick, at: random.place(area).round() }
    }

    /// As many as the level allows.
    pub fn random_clicks(&self, random: &mut Random) -> Vec<Click> {
        (0..self.clicks).map(|_| self.random_click(random)).collect()
    }

    /// One try from the start, until nothing more can happen. Returns its score and its ticks.
    pub fn play(&mut self, clicks: &[Click]) -> (Score, u32) {
        self.game.tap(RESTART);
        self.game.tick();
        let last = clicks.iter().map(|click| click.tick).max().unwrap_or(0);
        let mut tick = 0;
        // A click that was refused leaves the round waiting for another.
        while self.game.score().outcome.is_none() && !(tick > last && self.is_aiming()) {
            tick += 1;
            for click in clicks.iter().filter(|click| click.tick == tick) {
                self.game.point(click.at);
                self.game.tap(SPLIT);
            }
            self.game.tick();
        }
        (self.game.score(), tick)
    }

    fn is_aiming(&mut self) -> bool {
        let world = self.game.world_mut();
        world.query::<&Machine<Round>>().iter(world).any(|round| round.state() == Round::Aiming)
    }
}

/// What a [`Solver`] has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// The most splits of any try in which no ward broke.
    pub most: u32,
    /// The plan that does best with a shaky hand. There is none if nothing could be split.
    pub answer: Vec<Click>,
    /// What that splits when it is played exactly.
    pub answer_splits: u32,
    /// What it usually splits with a shaky hand.
    pub shaky_splits: u32,
    /// The splits of each random try, fewest first.
    by_luck: Vec<u32>,
}

impl Findings {
    /// The percentage of random tries that split at least so many.
    pub fn luck(&self, splits: u32) -> usize {
        100 * self.by_luck.iter().filter(|split| **split >= splits).count()
            / self.by_luck.len().max(1)
    }

    /// Marks that the answer earns three stars by, even with a shaky hand, and that luck seldom does.
    pub fn stars(&self) -> Option<[u32; 3]> {
        let three = self.shaky_splits.max(self.answer_splits * 3 / 4).min(self.answer_splits);
        let lucky = self.by_luck.get(self.by_luck.len() * 3 / 4).copied().unwrap_or(0);
        let one = lucky.clamp(three / 3, three * 2 / 3).max(1);
        (three > 0).then_some([one, (one + three).div_ceil(2), three])
    }
}

/// A search that can be done a try at a time, so that a screen stays alive meanwhile.
pub struct Solver {
    player: Player,
    random: Random,
    random_tries: usize,
    climbs: usize,
    done: usize,
    by_luck: Vec<u32>,
    /// The best plans that a person has time for, each with its splits.
    best: Vec<(u32, Plan)>,
    most: u32,
    /// For each of those in turn, its splits with a shaky hand.
    shaky: Vec<u32>,
}

impl Solver {
    /// `effort` is the number of random tries. As many again are spent on improving each click.
    ///
    /// # Panics
    /// As [`Player::new`] does.
    pub fn new(level: &Level, effort: usize) -> Self {
        // With these marks a try goes on for as long as there is anything left to split.
        let unending = Level { stars: [1, level.targets(), level.targets()], ..level.clone() };
        Self {
            player: Player::new(&unending),
            random: Random::new(1),
            random_tries: effort,
            climbs: effort * level.clicks as usize,
            done: 0,
            by_luck: Vec::new(),
            best: Vec::new(),
            most: 0,
            shaky: Vec::new(),
        }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done as f32 / (self.random_tries + self.climbs + FINALISTS * SHAKY_TRIES) as f32
    }

    /// The most splits so far.
    pub fn most(&self) -> u32 {
        self.most
    }

    /// Plays one more try, or else gives the findings.
    pub fn work(&mut self) -> Option<Findings> {
        if self.done < self.random_tries {
            let plan = self.player.random_clicks(&mut self.random);
            let splits = self.consider(plan);
            self.by_luck.push(splits);
        } else if self.done < self.random_tries + self.climbs {
            self.climb();
        } else if let Some((_, plan)) = self.best.get(self.shaky.len() / SHAKY_TRIES) {
            let plan: Plan = plan.iter().map(|it| shaken(*it, SHAKE, &mut self.random)).collect();
            self.shaky.push(splits(self.player.play(&plan).0));
        } else {
            return Some(self.findings());
        }
        self.done += 1;
        None
    }

    /// Goes on to the end.
    pub fn finish(mut self) -> Findings {
        loop {
            if let Some(findings) = self.work() {
                return findings;
            }
        }
    }

    fn climb(&mut self) {
        let random = &mut self.random;
        let mut plan = match self.best.len() as u32 {
            0 => self.player.random_clicks(random),
            count => self.best[random.below(count) as usize].1.clone(),
        };
        let click = random.below(plan.len() as u32) as usize;
        plan[click] = match random.below(3) {
            0 => self.player.random_click(random),
            1 => shaken(plan[click], 8.0 * SHAKE, random),
            _ => shaken(plan[click], 2.0 * SHAKE, random),
        };
        if is_humane(&plan) {
            self.consider(plan);
        }
    }

    fn consider(&mut self, plan: Plan) -> u32 {
        let splits = splits(self.player.play(&plan).0);
        self.most = self.most.max(splits);
        if is_humane(&plan) {
            // At the front, so that of equal plans the newest is kept and the search can wander.
            self.best.insert(0, (splits, plan));
            self.best.sort_by_key(|(splits, _)| Reverse(*splits));
            self.best.truncate(FINALISTS);
        }
        splits
    }

    fn findings(&mut self) -> Findings {
        self.by_luck.sort_unstable();
        let medians = self.shaky.chunks_mut(SHAKY_TRIES).map(|tries| {
            tries.sort_unstable();
            tries[SHAKY_TRIES / 2]
        });
        let judged = medians.zip(&self.best).filter(|(_, (splits, _))| *splits > 0);
        let chosen = judged.max_by_key(|(median, (splits, _))| (*median, *splits));
        let (shaky_splits, (answer_splits, mut answer)) =
            chosen.map(|(median, best)| (median, best.clone())).unwrap_or_default();
        answer.sort_by_key(|click| click.tick);
        Findings {
            most: self.most,
            answer,
            answer_splits,
            shaky_splits,
            by_luck: self.by_luck.clone(),
        }
    }
}

/// A try that was lost has no points.
fn splits(score: Score) -> u32 {
    score.points as u32
}

/// Whether a person has time for each click.
fn is_humane(plan: &[Click]) -> bool {
    let mut ticks: Vec<_> = plan.iter().map(|click| click.tick).chain([0]).collect();
    ticks.sort_unstable();
    ticks.windows(2).all(|pair| pair[1] - pair[0] >= REACTION_TICKS)
}

fn shaken(click: Click, by: f32, random: &mut Random) -> Click {
    let mut off = || random.between(-by, by).round();
    let at = (click.at + vec2(off(), off())).clamp(Vec2::ZERO, field::SIZE);
    let tick = (click.tick as f32 + off()).clamp(1.0, 2.0 * TICKS.end as f32);
    Click { tick: tick as u32, at }
}
