//! What can be seen of a simulation from outside, using only what its rules already declare.

use std::collections::BTreeMap;

use bevy_ecs::{archetype::Archetype, component::ComponentId, prelude::*, resource::IsResource};
use bevy_math::{Rect, Vec2};

use crate::{
    HitShape, Mistake, Position, Simulation, Velocity,
    canvas::Canvas,
    machine::{MachineView, survey_charts},
    names::object_name,
    palette::{GREEN, PINK, Pen},
};
pub use crate::{machine::Change, messages::Sent};

const HIT_SHAPES: &str = "hit shapes";
const VELOCITIES: &str = "velocities";
/// An overlay marks no more objects than this, so that it stays quick over a crowd.
const MOST_MARKED: usize = 1500;
/// A velocity's arrow shows where the object will be after this many ticks.
const ARROW_TICKS: f32 = 20.0;
/// A click may miss an object by this many field pixels.
const PICK_SLACK: f32 = 12.0;

impl Simulation {
    /// Each declared machine. Where several objects have one, the one that changed last. Those
    /// that share a statechart are counted.
    pub fn machines(&self) -> Vec<MachineView> {
        let views = self.services.machines.iter().map(|hooks| hooks.youngest(&self.world));
        views.chain(self.charts(None)).collect()
    }

    fn charts(&self, selected: Option<Entity>) -> Vec<MachineView> {
        self.services.charts.as_ref().map_or(Vec::new(), |_| survey_charts(&self.world, selected))
    }

    /// The machines as the inspector shows them. Where several objects have one, they are counted,
    /// and only the state of the `selected` one is lit.
    pub fn diagrams(&self, selected: Option<Entity>) -> Vec<MachineView> {
        let declared =
            self.services.machines.iter().map(|hooks| hooks.survey(selected, &self.world));
        let derived =
            self.services.derived_machines.iter().map(|it| it.survey(selected, &self.world));
        let mut views: Vec<_> = declared.chain(self.charts(selected)).chain(derived).collect();
        for view in views.iter_mut().filter(|view| !view.counts.is_empty()) {
            view.object =
                selected.filter(|_| view.state.is_some()).map(|entity| self.label(entity));
        }
        views
    }

    /// The last tick's changes of state.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The last tick's messages.
    pub fn messages(&self) -> Vec<Sent> {
        let mut all = Vec::new();
        for (place, message) in self.post.types.iter().enumerate() {
            let sent = self.post.sent(place, 0..message.count(&self.world), &self.world);
            all.extend(sent.into_iter().map(|(_, sent)| sent));
        }
        all
    }

    /// What has come to light so far that the game's author should mend.
    pub fn mistakes(&self) -> Vec<Mistake> {
        self.services.mistakes.all()
    }

    /// How many objects there are of each kind, by `Name` or else by components.
    pub fn census(&self) -> Vec<(String, u32)> {
        let own = self.services.census.as_ref().and_then(|system| system.run((), &self.world));
        let has = |archetype: &Archetype, id: Option<ComponentId>| {
            id.is_some_and(|id| archetype.contains(id))
        };
        let mut census: BTreeMap<String, u32> = own.iter().flatten().cloned().collect();
        for archetype in self.world.archetypes().iter() {
            let mut objects = archetype.entities().iter().map(|object| object.id());
            if has(archetype, self.world.component_id::<IsResource>()) {
                continue;
            } else if has(archetype, self.world.component_id::<Name>()) {
                for object in objects {
                    *census.entry(self.name(object)).or_default() += 1;
                }
            } else if let Some(first) = objects.next().filter(|_| own.is_none()) {
                *census.entry(self.name(first)).or_default() += archetype.len();
            }
        }
        census.into_iter().filter(|(_, count)| *count > 0).collect()
    }

    /// An object's `Name`, or else the names of its own components.
    pub fn name(&self, entity: Entity) -> String {
        object_name(entity, &self.world)
    }

    /// An object's name, and the number that tells it from others of that name.
    pub fn label(&self, entity: Entity) -> String {
        match self.object_id(entity) {
            _ if !self.world.entities().contains_spawned(entity) => "something gone".to_owned(),
            Some(number) => format!("{} {number}", self.name(entity)),
            None => self.name(entity),
        }
    }

    /// The part of the field that an object covers, if it has a [`Position`].
    pub fn bounds(&self, entity: Entity) -> Option<Rect> {
        let at = self.world.get::<Position>(entity)?;
        Some(bounds(at, self.world.get(entity)))
    }

    /// The object at a place in the field.
    pub fn pick(&self, at: Vec2) -> Option<Entity> {
        if let Some(pick) = &self.services.pick {
            return pick.run(at, &self.world).flatten();
        }
        let mut objects = self.world.try_query::<(Entity, &Position, Option<&HitShape>)>()?;
        (objects.iter(&self.world))
            .map(|(entity, position, shape)| (entity, bounds(position, shape)))
            .filter(|(_, area)| area.inflate(PICK_SLACK).contains(at))
            .map(|(entity, area)| (entity, area.center().distance_squared(at)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(entity, _)| entity)
    }

    /// The names of the overlays: two that every game has, then its own.
    pub fn overlays(&self) -> Vec<&'static str> {
        let own = self.services.overlays.iter().map(|(name, _)| *name);
        [HIT_SHAPES, VELOCITIES].into_iter().chain(own).collect()
    }

    /// Draws the overlay called `name`.
    pub fn draw_overlay(&self, name: &str, canvas: &mut Canvas) {
        self.place_field(canvas);
        for (_, system) in self.services.overlays.iter().filter(|(own, _)| *own == name) {
            system.run(canvas, &self.world);
        }
        match name {
            HIT_SHAPES => {
                self.mark_each(canvas, GREEN, |canvas, at, shape: &HitShape, pen| match shape {
                    HitShape::Circle(radius) => canvas.ring(at, *radius, pen),
                    _ => canvas.frame(shape.bounds(at), 0.0, pen),
                })
            }
            VELOCITIES => self.mark_each(canvas, PINK, |canvas, at, velocity: &Velocity, pen| {
                let reach = velocity.0 * ARROW_TICKS;
                canvas.arrow(at, at + reach, (reach.length() / 3.0).min(6.0), pen);
            }),
            _ => {}
        }
    }

    fn mark_each<C: Component>(
        &self,
        canvas: &mut Canvas,
        pen: Pen,
        mark: impl Fn(&mut Canvas, Vec2, &C, Pen),
    ) {
        let view = canvas.field_in_view().inflate(64.0);
        let Some(mut objects) = self.world.try_query::<(&Position, &C)>() else { return };
        let in_view = objects.iter(&self.world).filter(|(at, _)| view.contains(at.0));
        canvas.on_field(|canvas| {
            for (at, component) in in_view.take(MOST_MARKED) {
                mark(canvas, at.0, component, pen.width(1.2).glow(0.0));
            }
        });
    }
}

fn bounds(at: &Position, shape: Option<&HitShape>) -> Rect {
    shape.unwrap_or(&HitShape::Circle(0.0)).bounds(at.0)
}
