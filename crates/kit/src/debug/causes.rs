//! The chain of lines that led to a line.
//!
//! Each link is something that a witness saw: a system read that message, was told of that key,
//! ran on that change of state, or named that object. Nothing is guessed.

use std::{cmp::Reverse, sync::Arc};

use super::{
    line::{Detail, Ground, Line, LineKind, Place, Posted},
    log::Log,
};
use crate::{Gesture, ObjectId, Player};

/// A chain that is longer than this can be followed on from its last line.
const MOST_STEPS: usize = 12;
/// A line has no more causes listed.
const MOST_CAUSES: usize = 8;

/// How a cause bears on what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Relation {
    /// The system had read this message.
    Read,
    /// It had asked about this key.
    Saw,
    /// It is an action of this change of state.
    Entered,
    /// This is where an object that the line names came from.
    Made,
    /// It removed this object in the same run.
    Removed,
}

/// One cause in a chain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link<'a> {
    /// The cause.
    pub line: &'a Line,
    /// How it bears on the last link before it that was followed, or on the line asked about.
    pub relation: Relation,
    /// Whether the links after it are its own causes. The others are side branches.
    pub is_followed: bool,
}

impl Log {
    /// What led to the line at `place`, nearest cause first. Where a system read several messages
    /// and nothing tells which one counted, all are listed, and the chain ends.
    pub fn chain(&self, place: Place) -> Vec<Link<'_>> {
        let mut chain: Vec<Link> = Vec::new();
        let mut effect = self.line(place);
        for _ in 0..MOST_STEPS {
            let Some(line) = effect else { break };
            let (main, others) = self.causes_of(line);
            for (relation, line) in others {
                if chain.iter().all(|link| link.line.place != line.place) {
                    chain.push(Link { line, relation, is_followed: false });
                }
            }
            if let Some((relation, line)) = main {
                chain.retain(|link| link.line.place != line.place);
                chain.push(Link { line, relation, is_followed: true });
            }
            // What the player did has no cause in the game.
            effect = main.map(|(_, line)| line).filter(|line| line.kind != LineKind::Input);
        }
        chain
    }

    /// The one cause to follow, if there is one, and the others.
    fn causes_of<'a>(&'a self, line: &'a Line) -> (Option<Cause<'a>>, Vec<Cause<'a>>) {
        let taken_in = line.grounds.iter().flat_map(|grounds| &grounds.taken_in);
        let mut causes = Vec::new();
        for ground in taken_in {
            match ground {
                Ground::Read(posted) => {
                    causes.extend(self.messages(posted).map(|it| (Relation::Read, it)))
                }
                Ground::Saw(player, gesture) => {
                    let making = self.making(*player, *gesture, line.place);
                    causes.extend(making.map(|it| (Relation::Saw, it)))
                }
                Ground::Entered(index) => {
                    causes.extend(
                        self.line(Place { index: *index, ..line.place })
                            .map(|it| (Relation::Entered, it)),
                    );
                }
            }
        }
        narrow(&mut causes, line);
        let removals = self.removals_with(line);
        if line.kind != LineKind::Spawn {
            let objects = line.objects.iter().chain(removals.iter().flat_map(|it| &it.objects));
            causes
                .extend(objects.filter_map(|it| self.birth_of(*it)).map(|it| (Relation::Made, it)));
        }
        causes.extend(removals.into_iter().map(|it| (Relation::Removed, it)));
        causes.retain(|(_, cause)| cause.place != line.place);
        // Within each relation, the latest first.
        causes.sort_by_key(|(relation, cause)| (*relation, Reverse(cause.place)));
        causes.dedup_by_key(|(_, cause)| cause.place);
        causes.truncate(MOST_CAUSES);

        let is_of_an_objects_machine = line.kind == LineKind::Change && !line.objects.is_empty();
        let is_clear = match causes.as_slice() {
            [(Relation::Read, _), (Relation::Read, _), ..] => false,
            // One system may drive many objects' machines, and only some of them by keys.
            [(Relation::Saw, key), ..]
                if is_of_an_objects_machine && key.place.tick < line.place.tick =>
            {
                false
            }
            // A key that has just gone down counts before one that is only still held.
            [(Relation::Saw, first), (Relation::Saw, second), ..] => {
                first.place.tick == line.place.tick && second.place.tick < line.place.tick
            }
            [(_, first), ..] => first.place < line.place,
            [] => false,
        };
        (is_clear.then(|| causes.remove(0)), causes)
    }

    fn messages<'a>(&'a self, read: &'a Posted) -> impl Iterator<Item = &'a Line> {
        self.of_tick(read.tick).iter().filter(|line| match &line.detail {
            Detail::Messages(Posted { message, places, .. }) => {
                *message == read.message
                    && places.start < read.places.end
                    && read.places.start < places.end
            }
            _ => false,
        })
    }

    /// The last time before `place` that this gesture was made.
    fn making(&self, player: Player, gesture: Gesture, place: Place) -> Option<&Line> {
        self.back_from(place).find(|line| line.detail == Detail::Gesture(player, gesture))
    }

    /// What the same run of the same system removed.
    fn removals_with(&self, line: &Line) -> Vec<&Line> {
        let is_of_the_run = |other: &Line| match (&line.grounds, &other.grounds) {
            (Some(own), Some(others)) => Arc::ptr_eq(own, others),
            _ => false,
        };
        let removals =
            self.of_tick(line.place.tick).iter().filter(|it| it.kind == LineKind::Despawn);
        removals.filter(|other| line.kind != LineKind::Despawn && is_of_the_run(other)).collect()
    }
}

type Cause<'a> = (Relation, &'a Line);

/// Of several messages, keeps those that are about the line's own object, or else about an object
/// that its system changed.
fn narrow(causes: &mut Vec<Cause>, line: &Line) {
    let touched = line.grounds.as_ref().map_or(&[][..], |grounds| &grounds.touched);
    for objects in [line.objects.get(..1).unwrap_or_default(), touched] {
        let is_about = |objects: &[ObjectId], (relation, cause): &Cause| {
            *relation == Relation::Read
                && cause.objects.first().is_some_and(|it| objects.contains(it))
        };
        if causes.iter().any(|cause| is_about(objects, cause)) {
            return causes.retain(|cause| cause.0 != Relation::Read || is_about(objects, cause));
        }
    }
}
