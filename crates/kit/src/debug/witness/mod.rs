//! Looks on through one tick, and notes after each system what that system did.

mod cast;
mod drafts;

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use bevy_ecs::{change_detection, prelude::*};
pub(super) use cast::Cast;
use drafts::{Draft, Drafts};

use super::{
    anatomy::{Anatomy, Dissection},
    line::{Detail, Ground, Line, LineKind, Posted},
};
use crate::{
    Gesture, Input, ObjectId, Outcome, Score, Simulation,
    deck::Stopwatch,
    input::{Event, Seen},
    machine::{Change, ChartMachine, news_of},
    messages::{Inbox, Post},
    objects::Numbers,
    services::Services,
    watched::Reach,
};

/// What a witness can see of a simulation in mid-tick.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub world: &'a World,
    pub post: &'a Post,
    pub services: &'a Services,
    pub numbers: &'a Numbers,
}

/// What it saw.
pub(crate) struct Testimony {
    pub lines: Vec<Line>,
    /// How long each system that ran took, with its place.
    pub times: Vec<(usize, Duration)>,
    pub anatomy: Option<Anatomy>,
}

pub(crate) struct Witness<'w> {
    watch: Stopwatch<'w>,
    selected: Option<ObjectId>,
    tick: u32,
    cast: Cast,
    drafts: Drafts,
    dissection: Option<Dissection>,
    /// For each type of message, how many of this tick's are in the drafts.
    posted: Vec<usize>,
    /// The changes of state that are in the drafts, and that the simulation has yet to collect.
    uncollected: Vec<(Entity, Change)>,
    score: Score,
    seen: Seen,
    /// What the run conditions round the present system took in, and the change that it answers.
    around: Vec<Ground>,
    /// What the present system or condition is taking in.
    taking_in: Vec<Ground>,
    started: Duration,
    times: Vec<(usize, Duration)>,
}

impl<'w> Witness<'w> {
    /// Even in a crowd, it follows the `selected` object.
    pub fn new(watch: Stopwatch<'w>, selected: Option<ObjectId>) -> Self {
        Self {
            watch,
            selected,
            tick: 0,
            cast: Cast::default(),
            drafts: Drafts::default(),
            dissection: None,
            posted: Vec::new(),
            uncollected: Vec::new(),
            score: Score::default(),
            seen: Arc::default(),
            around: Vec::new(),
            taking_in: Vec::new(),
            started: Duration::ZERO,
            times: Vec::new(),
        }
    }

    /// It also compares every field, before and after each system.
    pub fn dissecting(self) -> Self {
        Self { dissection: Some(Dissection::default()), ..self }
    }

    /// The tick has its number, and its input still waits.
    pub fn begin(&mut self, simulation: &Simulation) {
        let sight = simulation.sight();
        self.tick = simulation.now();
        self.score = simulation.score();
        self.posted = vec![0; sight.post.types.len()];
        self.cast = Cast::of(sight, self.selected);
        if let Some(dissection) = &mut self.dissection {
            dissection.begin(&self.cast, sight);
        }
        let actions = simulation.setup().game().all_actions();
        for event in &simulation.pending {
            let (text, detail) = match (event, event.gesture(actions)) {
                (_, Some(it @ Gesture::Press(action))) => {
                    (format!("{} is pressed", action.label()), Detail::Gesture(event.player(), it))
                }
                (_, Some(it @ Gesture::Release(action))) => {
                    (format!("{} is let go", action.label()), Detail::Gesture(event.player(), it))
                }
                (Event::Set(_, index, _), _) => {
                    let name = simulation.options().specs()[usize::from(*index)].name;
                    (format!("the option {name} is changed"), Detail::None)
                }
                _ => continue,
            };
            let has_two = simulation.setup().mode().has_two_players();
            let text = if has_two { format!("{}: {text}", event.player()) } else { text };
            self.drafts.add(Draft { detail, ..Draft::new(LineKind::Input, "input", text) });
        }
    }

    pub fn listen_to(&self, input: &mut Mut<Input>) {
        input.bypass_change_detection().tell_what_is_seen(Some(self.seen.clone()));
    }

    /// A mark to give to [`Self::leave_conditions`].
    pub fn conditions(&self) -> usize {
        self.around.len()
    }

    pub fn leave_conditions(&mut self, mark: usize) {
        self.around.truncate(mark);
    }

    /// The systems that follow are the entry actions of flows.
    pub fn flows_are_entered(&mut self) {
        self.around = self.drafts.changes_of(None).map(Ground::Entered).collect();
    }

    /// Those that follow are this object's, or with none, nobody's.
    pub fn object_has_changed(&mut self, entity: Option<Entity>) {
        let last = entity.and_then(|entity| self.drafts.changes_of(Some(entity)).last());
        self.around = last.map(Ground::Entered).into_iter().collect();
    }

    pub fn before_system(&mut self, inboxes: impl Iterator<Item = Inbox>, sight: Sight) {
        self.taking_in.clear();
        for inbox in inboxes {
            let unread = sight.post.unread(inbox, sight.world);
            for (tick, places) in [self.tick - 1, self.tick].into_iter().zip(unread) {
                if !places.is_empty() {
                    self.taking_in.push(Ground::Read(Posted {
                        tick,
                        message: inbox.message,
                        places,
                    }));
                }
            }
        }
        self.started = (self.watch)();
    }

    pub fn after_condition(&mut self) {
        self.note_gestures_seen();
        self.around.append(&mut self.taking_in);
    }

    pub fn after_system(
        &mut self,
        place: usize,
        reach: &Reach,
        ran: change_detection::Tick,
        sight: Sight,
    ) {
        self.times.push((place, (self.watch)() - self.started));
        self.note_gestures_seen();
        let first = self.drafts.len();
        if reach.has_commands || reach.is_exclusive {
            self.note_comings_and_goings(reach, sight);
        }
        self.note_messages(sight);
        self.note_changes(Some(reach), sight);
        self.note_score(reach, sight);
        if self.drafts.len() > first {
            let taken_in = self.taking_in.iter().chain(&self.around).cloned().collect();
            self.drafts.put_down_to(place, first, taken_in, self.cast.changed_since(ran, sight));
        }
        if let Some(dissection) = &mut self.dissection {
            dissection.after(Some((place, reach)), first..self.drafts.len(), &self.cast, sight);
        }
    }

    /// The kit itself has aged the machines, taken timed arrows, or sent a chart's actions.
    pub fn after_the_kit(&mut self, sight: Sight) {
        let first = self.drafts.len();
        self.note_messages(sight);
        self.note_changes(None, sight);
        if let Some(dissection) = &mut self.dissection {
            dissection.after(None, first..self.drafts.len(), &self.cast, sight);
        }
    }

    /// The simulation has collected a change. If it is of one in a crowd, this is the first of it.
    pub fn note_collected(&mut self, entity: Entity, change: &Change) {
        let is_this = |(known, it): &(Entity, Change)| {
            *known == entity && Arc::ptr_eq(&it.chart, &change.chart)
        };
        match self.uncollected.iter().position(is_this) {
            Some(place) => _ = self.uncollected.remove(place),
            None => self.drafts.add_change(entity, change.object.is_none(), change),
        }
    }

    fn note_gestures_seen(&mut self) {
        for (player, gesture) in self.seen.lock().unwrap_or_else(PoisonError::into_inner).drain(..)
        {
            let ground = Ground::Saw(player, gesture);
            if !matches!(gesture, Gesture::Point(_)) && !self.taking_in.contains(&ground) {
                self.taking_in.push(ground);
            }
        }
    }

    fn note_comings_and_goings(&mut self, reach: &Reach, sight: Sight) {
        for (kind, verb, members) in [
            (LineKind::Despawn, "removes", self.cast.take_gone(sight)),
            (LineKind::Spawn, "spawns", self.cast.take_new(sight)),
        ] {
            self.drafts.add_objects(kind, &format!("{} {verb}", reach.name), &members);
        }
    }

    fn note_messages(&mut self, sight: Sight) {
        for (message, posted) in self.posted.iter_mut().enumerate() {
            let known = &sight.post.types[message];
            let new = *posted..known.count(sight.world);
            *posted = new.end;
            if new.is_empty() {
                continue;
            }
            for (places, sent) in sight.post.sent(message, new, sight.world) {
                let detail = Detail::Messages(Posted { tick: self.tick, message, places });
                self.drafts.add(Draft {
                    detail,
                    ..Draft::new(LineKind::Message, &known.name, sent.to_string())
                });
            }
        }
    }

    fn note_changes(&mut self, by: Option<&Reach>, sight: Sight) {
        let may_have_changed = |id| by.is_none_or(|reach| reach.may_change(id));
        for hooks in sight.services.machines.iter().filter(|hooks| may_have_changed(hooks.id)) {
            for object in self.cast.with(hooks.id, sight.world) {
                self.note_new(object.id(), hooks.is_flow, (hooks.peek)(object));
            }
        }
        let charts = sight.services.charts.as_ref().and(sight.world.component_id::<ChartMachine>());
        for id in charts.into_iter().filter(|id| may_have_changed(*id)) {
            for object in self.cast.with(id, sight.world) {
                self.note_new(
                    object.id(),
                    false,
                    object.get().into_iter().flat_map(news_of).collect(),
                );
            }
        }
    }

    /// `changes` are all that one machine has made since the simulation last collected them.
    fn note_new(&mut self, entity: Entity, is_flow: bool, changes: Vec<Change>) {
        let Some(first) = changes.first() else { return };
        let is_its = |(known, it): &&(Entity, Change)| {
            *known == entity && Arc::ptr_eq(&it.chart, &first.chart)
        };
        let noted = self.uncollected.iter().filter(is_its).count();
        for change in changes.into_iter().skip(noted) {
            self.drafts.add_change(entity, is_flow, &change);
            self.uncollected.push((entity, change));
        }
    }

    fn note_score(&mut self, reach: &Reach, sight: Sight) {
        let before = std::mem::replace(&mut self.score, *sight.world.resource());
        let Score { points, stars, outcome, .. } = self.score;
        let mut news = Vec::new();
        if points != before.points {
            news.push(format!("score {} → {points}", before.points));
        }
        if stars != before.stars {
            news.push(format!("stars {} → {stars}", before.stars));
        }
        match outcome.filter(|_| outcome != before.outcome) {
            Some(Outcome::Won) => news.push("the round is won".to_owned()),
            Some(Outcome::Lost) => news.push("the round is lost".to_owned()),
            None => {}
        }
        if !news.is_empty() {
            let text = format!("{} · {}", reach.name, news.join(", "));
            self.drafts.add(Draft::new(LineKind::Score, "Score", text));
        }
    }

    /// Only now does each new object have its number.
    pub fn testify(self, simulation: &Simulation) -> Testimony {
        let sight = simulation.sight();
        Testimony {
            lines: self.drafts.into_lines(self.tick, &self.cast, sight),
            anatomy: self.dissection.map(|it| it.into_anatomy(self.tick, &self.cast, sight)),
            times: self.times,
        }
    }
}
