//! What a simulation gives of its present tick: a picture, a checksum and a report.

use bevy_math::{Rect, Vec2};

use super::Simulation;
use crate::{
    Checksum, FollowCamera, Random, Report,
    canvas::{Canvas, Placement},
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
            canvas.set_field(self.setup.mode().field.around(camera.placement()));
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
        let mode = self.setup.mode();
        let screen = Rect::from_corners(Vec2::ZERO, mode.screen);
        let whole = |field| Placement::fit(field, screen);
        Canvas::new(mode.screen, self.roaming().map_or(mode.field, whole))
    }

    /// A digest of the rules' state: tracked components and resources, and the random numbers.
    pub fn checksum(&self) -> Checksum {
        let world = &self.world;
        let mut sum = Checksum::of(&(self.now(), world.resource::<Random>().clone().bits()));
        for archetype in world.archetypes().iter().filter(|archetype| !archetype.is_empty()) {
            let digests: Vec<_> = (self.services.known.iter())
                .filter_map(|known| known.digest.filter(|_| archetype.contains(known.id)))
                .collect();
            for entity in archetype.entities().iter().take_while(|_| !digests.is_empty()) {
                let entity = world.entity(entity.id());
                let parts = digests.iter().map(|(label, digest)| digest(entity, *label));
                sum = sum + parts.sum::<Checksum>().sealed();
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
        for system in &self.services.report {
            system.run(&mut report, &self.world);
        }
        report.0.into()
    }
}
