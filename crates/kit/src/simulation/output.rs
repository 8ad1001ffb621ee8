//! What a simulation gives of its present tick: a picture, a checksum and a report.

use std::collections::BTreeMap;

use bevy_math::{Rect, Vec2};

use super::Simulation;
use crate::{
    Checksum, Contest, FollowCamera, Player, Random, Report, Results, Stat,
    canvas::{Canvas, Layout, Placement},
    services::Space,
};

impl Simulation {
    /// Draws the present tick on `canvas`.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.place_field(canvas);
        for (space, system) in &self.services.draw {
            match space {
                Space::Screen => _ = system.run(canvas, &self.world),
                Space::Field => canvas.on_field(|canvas| _ = system.run(canvas, &self.world)),
            }
        }
    }

    /// Puts the canvas's field where the rules' camera has it, if they have one.
    pub fn place_field(&self, canvas: &mut Canvas) {
        if let Some(camera) = self.world.get_resource::<FollowCamera>() {
            let mode = self.setup.mode();
            let upright = mode.upright_layout().filter(|upright| upright.size == canvas.size());
            canvas.set_field(upright.unwrap_or(mode.layout()).field.around(camera.placement()));
        }
        let viewpoint = self.services.viewpoint.as_ref();
        if let Some(field) = viewpoint.and_then(|system| system.run((), &self.world)) {
            canvas.set_field(field);
        }
    }

    /// The present tick on a new canvas. A field that can be roamed is all in view.
    pub fn picture(&self) -> Canvas {
        let mut canvas = self.blank();
        self.draw(&mut canvas);
        canvas
    }

    /// An empty canvas for this mode.
    pub fn blank(&self) -> Canvas {
        self.blank_for(self.setup.mode().layout())
    }

    /// An empty canvas for one of its layouts.
    pub fn blank_for(&self, layout: Layout) -> Canvas {
        let screen = Rect::from_corners(Vec2::ZERO, layout.size);
        let whole = |field| Placement::fit(field, screen);
        Canvas::new(layout.size, self.roaming().map_or(layout.field, whole))
    }

    /// The present round's figures: those of the mode's stats that it has so far.
    pub fn results(&self) -> Results {
        let mut given = Results::default();
        given.set(Stat::POINTS, self.score().points);
        given.set(Stat::TIME, self.score().ticks);
        for system in &self.services.results {
            system.run(&mut given, &self.world);
        }
        let mut results = Results::default();
        for stat in self.setup.mode().all_stats() {
            if let Some(value) = given.get(stat) {
                results.set(stat, value);
            }
        }
        results
    }

    /// The figure that the results screen plots.
    pub(crate) fn progress(&self) -> u64 {
        match self.setup.mode().plotted() {
            plotted if plotted == Stat::POINTS => self.score().points,
            plotted => self.results().get(plotted).unwrap_or(0),
        }
    }

    /// A digest of the rules' state: tracked components and resources, and the random numbers.
    pub fn checksum(&self) -> Checksum {
        let world = &self.world;
        let mut sum = Checksum::of(&(self.now(), world.resource::<Random>().clone().bits()));
        for archetype in world.archetypes().iter().filter(|archetype| !archetype.is_empty()) {
            let digests: Vec<_> = (self.services.known.iter())
                .filter(|known| archetype.contains(known.id))
                .filter_map(|known| Some((known.digest?, known.is_apart)))
                .collect();
            for entity in archetype.entities().iter().take_while(|_| !digests.is_empty()) {
                let entity = world.entity(entity.id());
                let mut joined: Option<Checksum> = None;
                for ((label, digest), is_apart) in &digests {
                    let part = digest(entity, *label);
                    if *is_apart {
                        sum = sum + part.sealed();
                    } else {
                        joined = Some(joined.unwrap_or_default() + part);
                    }
                }
                sum = sum + joined.map(Checksum::sealed).unwrap_or_default();
            }
        }
        sum + self.services.digest.iter().filter_map(|system| system.run((), world)).sum()
    }

    /// The present tick as the JSON object that `simulate` prints.
    pub fn report(&mut self) -> serde_json::Value {
        while self.load().is_some() {}
        let mut report = Report::default();
        report.field("tick", self.now());
        let machines = self.machines();
        report.field(
            "state",
            machines.first().and_then(|flow| flow.state_name()).unwrap_or("Playing"),
        );
        report.field("score", self.score().points);
        report.field("checksum", self.checksum().to_string());
        if !self.services.results.is_empty() {
            let results = self.results();
            let figures = results.all().iter().map(|(stat, value)| (stat.name(), value));
            report.field("results", figures.collect::<BTreeMap<_, _>>());
        }
        if self.setup.mode().has_two_players() {
            self.report_players(&mut report);
        }
        for system in &self.services.report {
            system.run(&mut report, &self.world);
        }
        report.0.into()
    }

    fn report_players(&self, report: &mut Report) {
        report.field("winner", self.score().winner.map(Player::number));
        report.field("players", Player::BOTH.map(|_| serde_json::Map::new()));
        if let Some(contest) = self.world.get_resource::<Contest>() {
            report.field("round", contest.round());
            for player in Player::BOTH {
                report.field_of(player, "score", contest.points(player));
                report.field_of(player, "wins", contest.wins(player));
            }
        }
    }
}
