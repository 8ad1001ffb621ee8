//! A deck whose game is shared with another machine. Its time belongs to both players, so it cannot
//! be held or wound, and it records, scores and sounds only what is confirmed.

use std::time::Duration;

use super::{
    Deck, Frame, Happening, Link, LinkEnd, LinkState, LinkStatus, Motion, Seat, Stopwatch,
};
use crate::{Action, Gesture, Hands, Input, Player, canvas::Canvas, replay::Run};

pub(super) struct Linked {
    link: Box<dyn Link>,
    /// The hands of the player at this machine, as the link has been told of them.
    told: Input,
}

impl Linked {
    pub fn make(&mut self, player: Player, gesture: Gesture) {
        if player == self.link.own_player() {
            self.told.start_tick();
            self.told.make(gesture);
            self.link.make(gesture);
        }
    }

    pub fn is_holding(&self, action: Action) -> bool {
        self.told.held(action)
    }
}

impl Deck {
    /// A game over `link`, which has yet to run a tick.
    pub fn linked(link: Box<dyn Link>) -> Self {
        let told = Hands::holding(link.ahead().input().of(link.own_player())).input;
        let deck = Self::new(Run::new(link.ahead().setup()), Seat::Player);
        Self { linked: Some(Linked { link, told }), ..deck }
    }

    /// Whether it is a game over the network that still goes on.
    pub fn is_linked(&self) -> bool {
        self.linked.is_some()
    }

    /// The seat of the player at this machine, in such a game.
    pub fn own_player(&self) -> Option<Player> {
        self.linked.as_ref().map(|linked| linked.link.own_player())
    }

    /// How such a game is going, or how it went.
    pub fn link_status(&self) -> Option<&LinkStatus> {
        self.linked.as_ref().map(|linked| linked.link.status()).or(self.last_link_status.as_ref())
    }

    pub(super) fn run_linked(&mut self, elapsed: Duration, watch: Stopwatch) {
        let Some(mut linked) = self.linked.take() else { return };
        let own = linked.link.own_player();
        linked.link.listen(elapsed);
        for _ in 0..self.clock.advance(elapsed, 1.0) {
            let is_playing = linked.link.status().state == LinkState::Playing;
            if let Some(skill) = self.computers[own].filter(|_| is_playing) {
                for gesture in linked.link.ahead().ask_autopilot(&linked.told, skill) {
                    linked.make(own, gesture);
                }
            }
            linked.link.tick();
        }
        while let Some(gestures) = linked.link.take_confirmed() {
            for player in Player::BOTH {
                for gesture in &gestures[player] {
                    self.run.simulation_mut().make_for(player, *gesture);
                }
            }
            self.run_tick(watch);
            linked.link.check(self.run.simulation());
        }
        // Not even a breakpoint stops it.
        self.motion = Motion::Running;
        linked.link.send();
        match linked.link.status().state {
            LinkState::Ended(end) => self.end_link(end, linked.link.status().clone()),
            _ => self.linked = Some(linked),
        }
    }

    /// What is left is a replay, which ends where the other player's does.
    fn end_link(&mut self, end: LinkEnd, status: LinkStatus) {
        if let LinkEnd::Left(tick) | LinkEnd::Differs { tick, .. } = end
            && tick < self.run.end()
            && !self.run.is_full()
        {
            self.run.seek(tick);
            self.run.take_over();
            self.history.forget_after(tick);
            self.head = tick;
        }
        self.seat = Seat::Spectator;
        self.motion = Motion::Held;
        self.last_link_status = Some(status);
        self.happenings.push(Happening::LinkEnded(end));
    }

    /// The game as it is guessed to be. The sparks of its guessed ticks are made anew for each
    /// picture, so a rollback can neither double one nor leave one behind.
    pub(super) fn frame_ahead(&self, linked: &Linked, blank: Canvas) -> Frame {
        let mut effects = self.history.effects.clone();
        for (tick, cues) in linked.link.cues_ahead() {
            effects.note_cues(tick, cues);
        }
        effects.frame(linked.link.ahead(), blank)
    }
}
