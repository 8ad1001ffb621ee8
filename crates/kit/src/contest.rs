//! A match of two players: its rounds, who has won each, and who is ready for the next.

use bevy_ecs::prelude::*;
use serde::Serialize;

use crate::{
    Action, Input, Outcome, Player, Score,
    canvas::Canvas,
    cue::{Cues, Sound},
    palette::TEXT,
};

/// A round often ends amid a flurry of presses, and none of those should count as being ready.
const GUARD_TICKS: u32 = 60;

/// The state of a match. Declare it with `rules.state(Contest::first_to(3))`.
#[derive(Resource, Clone, Debug, Serialize)]
pub struct Contest {
    wins_needed: u32,
    round: u32,
    wins: [u32; 2],
    points: [u64; 2],
    /// While a result is on show.
    interval: Option<Interval>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Interval {
    winner: Option<Player>,
    ends_the_match: bool,
    ticks: u32,
    ready: [bool; 2],
}

impl Contest {
    /// A match that is over when one player has won so many rounds.
    pub fn first_to(wins_needed: u32) -> Self {
        Self { wins_needed, round: 1, wins: [0; 2], points: [0; 2], interval: None }
    }

    /// The rounds that win the match.
    pub fn wins_needed(&self) -> u32 {
        self.wins_needed
    }

    /// The number of the present round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The rounds that a player has won.
    pub fn wins(&self, player: Player) -> u32 {
        self.wins[player]
    }

    /// A player's points in this match.
    pub fn points(&self, player: Player) -> u64 {
        self.points[player]
    }

    /// Adds to those.
    pub fn add_points(&mut self, player: Player, points: u64) {
        self.points[player] += points;
    }

    /// Ends a round, which is a draw if it has no winner. Says whether that ends the match.
    pub fn decide(&mut self, winner: Option<Player>, score: &mut Score) -> bool {
        if let Some(winner) = winner {
            self.wins[winner] += 1;
        }
        let ends_the_match = self.wins.contains(&self.wins_needed);
        self.interval = Some(Interval { winner, ends_the_match, ticks: 0, ready: [false; 2] });
        score.winner = winner;
        score.outcome = ends_the_match.then_some(Outcome::Won);
        ends_the_match
    }

    /// Ends a match that the two have played on one side, and so has no winner.
    pub fn end_together(&mut self) {
        self.interval =
            Some(Interval { winner: None, ends_the_match: true, ticks: 0, ready: [false; 2] });
    }

    /// Call it in each tick after a round. A press of `action` makes a player ready, and it says
    /// whether both are.
    pub fn both_are_ready(&mut self, input: &Input, action: Action, cues: &mut Cues) -> bool {
        let Some(interval) = &mut self.interval else { return false };
        interval.ticks = interval.ticks.saturating_add(1);
        for player in Player::BOTH {
            let is_news = !interval.ready[player] && input.of(player).pressed(action);
            if is_news && interval.ticks >= GUARD_TICKS {
                interval.ready[player] = true;
                cues.play(Sound::Turn);
            }
        }
        interval.ready == [true; 2]
    }

    /// Whether the next round waits for this player.
    pub fn waits_for(&self, player: Player) -> bool {
        self.interval.is_some_and(|it| it.ticks >= GUARD_TICKS && !it.ready[player])
    }

    /// Starts the next round, or after the last a rematch. Before the first it does nothing.
    pub fn go_on(&mut self, score: &mut Score) {
        let Some(interval) = self.interval.take() else { return };
        if interval.ends_the_match {
            *self = Self::first_to(self.wins_needed);
            score.restart();
        } else {
            self.round += 1;
            score.winner = None;
        }
    }

    /// A line for a banner: whether a player is ready, or what they should press.
    pub fn readiness(&self, canvas: &Canvas, player: Player, action: Action) -> String {
        let name = canvas.name_of(player);
        let Some(interval) = self.interval else { return String::new() };
        let next = if interval.ends_the_match { "a rematch" } else { "the next round" };
        if interval.ready[player] {
            format!("{name} is ready ✓")
        } else if canvas.has_controls_for(player) {
            format!("{name}: {} for {next}", canvas.control_of(player, action))
        } else {
            format!("Waiting for {name}")
        }
    }

    /// Draws the banner of a round that has been [decided](Self::decide), and otherwise nothing.
    pub fn draw_result(&self, canvas: &mut Canvas, action: Action) {
        let Some(interval) = self.interval else { return };
        let (pen, title) = match interval.winner {
            Some(winner) => (winner.pen(), format!("{} WINS", canvas.name_of(winner))),
            None => (TEXT, "A DRAW".to_owned()),
        };
        let [left, right] = self.wins;
        let standing = if interval.ends_the_match {
            format!("The match, by {} to {}", left.max(right), left.min(right))
        } else {
            format!("Round {} · {left} – {right} · first to {}", self.round, self.wins_needed)
        };
        let [first, second] = Player::BOTH.map(|player| self.readiness(canvas, player, action));
        canvas.banner(pen, &title.to_uppercase(), &[&standing, &first, &second]);
    }
}
