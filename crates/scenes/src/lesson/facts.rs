//! Whether a fact is so in a running scene, and if not, what is so instead.

use std::collections::BTreeSet;

use glass_kit::prelude::*;

use super::steps::{Fact, Trait};
use crate::{
    play::{Actor, Script, Show},
    words::{Comparison, Direction},
};

/// An actor is going a way if it is within about 25 degrees of that.
const LEAST_ALIGNMENT: f32 = 0.9;

/// A scene that is being tried.
pub struct Witness {
    pub simulation: Simulation,
    /// Each arrow that was taken, by the name of its chart and its place in that.
    pub arrows: BTreeSet<(String, usize)>,
}

struct Seen<'a> {
    actor: &'a Actor,
    at: Vec2,
    velocity: Vec2,
    machine: Option<&'a ChartMachine>,
}

impl Witness {
    pub fn script(&self) -> &Script {
        self.simulation.world().resource()
    }

    fn actors(&self, kind: &str) -> Vec<Seen<'_>> {
        let world = self.simulation.world();
        let kind = self.script().scene.find_kind(kind);
        let mut query = world.try_query::<(&Actor, &Position, &Velocity, Option<&ChartMachine>)>();
        let all = query.iter_mut().flat_map(|query| query.iter(world));
        let of_kind = all.filter(|(actor, ..)| Some(actor.kind()) == kind);
        of_kind
            .map(|(actor, at, velocity, machine)| Seen {
                actor,
                at: at.0,
                velocity: velocity.0,
                machine,
            })
            .collect()
    }

    pub fn place_of(&self, kind: &str) -> Option<Vec2> {
        self.actors(kind).first().map(|seen| seen.at)
    }

    /// Nothing if the fact is so. Otherwise what should have been, and what was instead.
    pub fn objection(&self, fact: &Fact) -> Option<(String, String)> {
        let score = self.simulation.score();
        let outcome = |wanted: Option<Outcome>| {
            let words = |outcome| match outcome {
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                None => "still going",
            };
            let told = (
                format!("the game should be {}", words(wanted)),
                format!("it was {}", words(score.outcome)),
            );
            (score.outcome != wanted).then_some(told)
        };
        let number = |what: &str, comparison: Comparison, mark: i64, value: i64| {
            let relation = if comparison == Comparison::Is {
                String::new()
            } else {
                format!("{} ", comparison.word())
            };
            (!comparison.holds(value, mark))
                .then(|| (format!("{what} should be {relation}{mark}"), format!("it was {value}")))
        };
        let at_least = |least: usize, what: &str, count: usize| {
            (count < least)
                .then(|| (format!("at least {least} {what}"), format!("only {count} had")))
        };
        match fact {
            Fact::Each(kind, what) => self.objection_to_each(kind, what),
            Fact::None(kind) => {
                let count = self.actors(kind).len();
                (count > 0)
                    .then(|| (format!("no {kind} should be left"), format!("there were {count}")))
            }
            Fact::Counter(name, comparison, mark) => {
                let place =
                    self.script().scene.counters.iter().position(|counter| counter.name == *name);
                let counters = &self.simulation.world().resource::<Show>().counters;
                number(name, *comparison, *mark, place.map_or(0, |place| counters[place].into()))
            }
            Fact::Score(comparison, mark) => {
                number("the score", *comparison, *mark, score.points as i64)
            }
            Fact::Won => outcome(Some(Outcome::Won)),
            Fact::Lost => outcome(Some(Outcome::Lost)),
            Fact::Playing => outcome(None),
            Fact::Arrows(least) => {
                at_least(*least, "different arrows should have been taken", self.arrows.len())
            }
            Fact::Machines(least) => {
                let charts = BTreeSet::from_iter(self.arrows.iter().map(|(chart, _)| chart));
                at_least(*least, "kinds of actor should have changed state", charts.len())
            }
        }
    }

    fn objection_to_each(&self, kind: &str, what: &Trait) -> Option<(String, String)> {
        let wanted = || format!("the {kind} should be {}", wanted(what));
        let actors = self.actors(kind);
        // One that is gone cannot be seen either.
        if actors.is_empty() && *what != Trait::Hidden {
            return Some((wanted(), "it was gone".to_owned()));
        }
        let culprit = actors.iter().find(|seen| !self.has(seen, what))?;
        let states = culprit
            .machine
            .map(|it| format!(", in {}", it.instance().leaves(it.chart()).join(" + ")));
        Some((
            wanted(),
            format!("it was {}{}", self.instead(culprit, what), states.unwrap_or_default()),
        ))
    }

    fn colour(&self, actor: &Actor) -> crate::words::Colour {
        actor.colour.unwrap_or(self.script().scene.kinds[actor.kind()].colour)
    }

    fn has(&self, seen: &Seen, what: &Trait) -> bool {
        match what {
            Trait::Moving(direction) => is_going(seen, *direction),
            Trait::Still => seen.velocity == Vec2::ZERO,
            Trait::At(place, distance) => seen.at.distance(*place) <= *distance,
            Trait::Near(kind, distance) => {
                self.actors(kind).iter().any(|it| it.at.distance(seen.at) <= *distance)
            }
            Trait::Shown => !seen.actor.is_hidden,
            Trait::Hidden => seen.actor.is_hidden,
            Trait::Coloured(colour) => !seen.actor.is_hidden && self.colour(seen.actor) == *colour,
        }
    }

    fn instead(&self, seen: &Seen, what: &Trait) -> String {
        let place = format!("at ({:.0}, {:.0})", seen.at.x, seen.at.y);
        match what {
            Trait::Shown | Trait::Coloured(_) if seen.actor.is_hidden => "hidden".to_owned(),
            Trait::Shown | Trait::Hidden => "in sight".to_owned(),
            Trait::Coloured(_) => self.colour(seen.actor).word().to_owned(),
            _ if seen.velocity == Vec2::ZERO => format!("standing still {place}"),
            _ => match Direction::ALL[..4].iter().find(|direction| is_going(seen, **direction)) {
                Some(direction) => format!("moving {} {place}", direction.word()),
                None => format!("moving at a slant {place}"),
            },
        }
    }
}

fn is_going(seen: &Seen, direction: Direction) -> bool {
    seen.velocity.normalize_or_zero().dot(direction.vector(seen.actor.heading)) > LEAST_ALIGNMENT
}

fn wanted(what: &Trait) -> String {
    match what {
        Trait::Moving(direction) => format!("moving {}", direction.word()),
        Trait::Still => "standing still".to_owned(),
        Trait::At(place, _) => format!("at ({}, {})", place.x, place.y),
        Trait::Near(kind, _) => format!("at the {kind}"),
        Trait::Shown => "in sight".to_owned(),
        Trait::Hidden => "hidden".to_owned(),
        Trait::Coloured(colour) => colour.word().to_owned(),
    }
}
