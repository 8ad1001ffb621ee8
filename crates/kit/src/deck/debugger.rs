//! Finds out what the inspector asks about a run.
//!
//! New ticks are watched as they are played. All else is found by a *scout*: a second run of the
//! same tape, so that looking can never change the game that is being played.

use std::{collections::BTreeMap, time::Duration};

use super::{Journal, Stopwatch};
use crate::{
    ObjectId,
    debug::{Anatomy, Breakpoint, Field, Witness},
    replay::Run,
};

/// The time a frame may spend on scouting, and the same while time stands still.
const SCOUT_BUDGET: Duration = Duration::from_millis(3);
const SCOUT_BUDGET_HELD: Duration = Duration::from_millis(30);

/// What the inspector wants to know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    /// What to stop at.
    pub breakpoints: Vec<Breakpoint>,
    /// A number to plot over the whole run.
    pub plotted: Option<Field>,
    /// An object to follow, even in a crowd.
    pub selected: Option<ObjectId>,
    /// Whether to take the head's tick apart, while time stands still.
    pub dissects: bool,
    /// Whether to work out the whole log even for a crowd, which takes a second copy of it.
    pub wants_all: bool,
}

/// What it has found.
#[derive(Default)]
pub struct Findings {
    hits: BTreeMap<u32, usize>,
    /// By tick. It is not a number where the field is not there, or is not yet known.
    series: Vec<f32>,
    anatomy: Option<Anatomy>,
    /// Up to these ticks the log is whole, and the hits and the series are.
    logged: u32,
    pub(super) watched: u32,
}

impl Findings {
    /// The ticks in which a breakpoint is hit, each with the first such one's place in the study.
    pub fn hits(&self) -> &BTreeMap<u32, usize> {
        &self.hits
    }

    /// The plotted number after each tick, from tick 0. It is NaN where there is none.
    pub fn series(&self) -> &[f32] {
        &self.series
    }

    /// The last tick that was taken apart.
    pub fn anatomy(&self) -> Option<&Anatomy> {
        self.anatomy.as_ref()
    }

    /// The tick up to which the log is whole.
    pub fn logged_until(&self) -> u32 {
        self.logged
    }
}

#[derive(Default)]
pub(super) struct Debugger {
    pub is_open: bool,
    pub study: Study,
    pub findings: Findings,
    scout: Option<Run>,
}

impl Debugger {
    pub fn open(&mut self, is_open: bool) {
        self.is_open = is_open;
        if !is_open {
            self.scout = None;
        }
    }

    pub fn set_study(&mut self, study: Study) {
        if study.breakpoints != self.study.breakpoints || study.plotted != self.study.plotted {
            self.findings.hits.clear();
            self.findings.series.clear();
            self.findings.watched = 0;
        }
        if study.selected != self.study.selected {
            self.findings.anatomy = None;
        }
        self.study = study;
    }

    pub fn forget_after(&mut self, tick: u32) {
        let findings = &mut self.findings;
        findings.hits.split_off(&(tick + 1));
        findings.series.truncate(tick as usize + 1);
        findings.anatomy = None;
        findings.logged = findings.logged.min(tick);
        findings.watched = findings.watched.min(tick);
        self.scout = None;
    }

    /// Runs a tick of the game itself, and says whether it has hit a breakpoint.
    pub fn watch_tick(&mut self, run: &mut Run, journal: &mut Journal, watch: Stopwatch) -> bool {
        let witness = Witness::new(watch, self.study.selected);
        let time = self.findings.observe(run, Some(witness), &self.study, journal);
        journal.plot_time(time);
        self.findings.hits.contains_key(&run.now())
    }

    fn is_watching(&self) -> bool {
        !self.study.breakpoints.is_empty() || self.study.plotted.is_some()
    }

    /// The tick after which the scout is to look on next, and whether it is to take that one apart.
    fn errand(&self, played: &Run, held_at: Option<u32>) -> Option<(u32, bool)> {
        let Findings { logged, watched, anatomy, .. } = &self.findings;
        let undissected =
            |head: &u32| *head > 0 && anatomy.as_ref().is_none_or(|it| it.tick != *head);
        let head = held_at.filter(|head| self.study.dissects && *head <= played.end());
        if let Some(head) = head.filter(undissected) {
            return Some((head - 1, true));
        }
        let logged = Some(*logged).filter(|_| self.study.wants_all || !played.is_crowd());
        let watched = Some(*watched).filter(|_| self.is_watching());
        let known = logged.into_iter().chain(watched).min()?;
        (known < played.end()).then_some((known, false))
    }

    /// How much of the scout's present work is done, while it has any.
    pub fn progress(&self, played: &Run, held_at: Option<u32>) -> Option<f32> {
        let (from, dissects) = self.errand(played, held_at).filter(|_| self.is_open)?;
        let until = if dissects { from + 1 } else { played.end() };
        Some(self.scout.as_ref().map_or(0, Run::now).min(until) as f32 / until as f32)
    }

    /// Does a slice of the scout's work. `held_at` is the head, if time stands still.
    pub fn scout(
        &mut self,
        played: &Run,
        held_at: Option<u32>,
        journal: &mut Journal,
        watch: Stopwatch,
    ) {
        if !self.is_open || self.errand(played, held_at).is_none() {
            return;
        }
        let mut scout = self.scout.take().unwrap_or_else(|| played.rewound());
        scout.follow(played);
        let budget = if held_at.is_some() { SCOUT_BUDGET_HELD } else { SCOUT_BUDGET };
        let start = watch();
        while let Some((from, dissects)) = self.errand(played, held_at) {
            if scout.simulation_mut().load().is_none() {
                scout.leap_towards(from);
                scout.tick_and_keep(watch, |scout| {
                    if scout.now() < from {
                        return scout.tick();
                    }
                    let witness = Witness::new(watch, self.study.selected);
                    let needs_lines = self.study.breakpoints.iter().any(Breakpoint::needs_lines);
                    let is_needed = dissects || needs_lines || from >= self.findings.logged;
                    let witness =
                        is_needed.then(|| if dissects { witness.dissecting() } else { witness });
                    self.findings.observe(scout, witness, &self.study, journal);
                });
            }
            if watch() - start > budget {
                break;
            }
        }
        self.scout = Some(scout);
    }

    pub fn bytes(&self) -> usize {
        self.scout.as_ref().map_or(0, Run::snapshot_bytes)
    }
}

impl Findings {
    /// Runs a tick, and notes all that the study asks of it. Returns the time of its systems.
    fn observe(
        &mut self,
        run: &mut Run,
        mut witness: Option<Witness>,
        study: &Study,
        journal: &mut Journal,
    ) -> Duration {
        let before: Vec<_> = study.breakpoints.iter().map(|it| it.read(run.simulation())).collect();
        run.tick_witnessed(witness.as_mut());
        let simulation = run.simulation();
        let tick = simulation.now();
        let testimony = witness.map(|witness| witness.testify(simulation));

        let lines = testimony.as_ref().map_or(&[][..], |testimony| &testimony.lines);
        let mut breakpoints = study.breakpoints.iter().zip(&before);
        if let Some(place) =
            breakpoints.position(|(it, before)| it.is_hit(before, simulation, lines))
        {
            self.hits.insert(tick, place);
        }
        if let Some(number) = study.plotted.as_ref().and_then(|it| simulation.field(it)?.number()) {
            self.series.resize(self.series.len().max(tick as usize + 1), f32::NAN);
            self.series[tick as usize] = number as f32;
        }
        self.watched += u32::from(tick == self.watched + 1);

        let Some(testimony) = testimony else { return Duration::ZERO };
        self.logged += u32::from(tick == self.logged + 1);
        journal.log.write(tick, testimony.lines);
        match testimony.anatomy {
            Some(anatomy) => self.anatomy = Some(anatomy),
            None => journal.note_times(&testimony.times),
        }
        testimony.times.iter().map(|(_, time)| *time).sum()
    }
}
