//! A player made of code: it leads its target, and steps out from under bombs.
//!
//! It remembers nothing, so it can take over any position.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};

use crate::{
    bomb::{BOMB_SIZE, Bomb},
    cannon::{self, CANNON_SPEED, Cannon, FIRE, LEFT, MUZZLE_Y, RIGHT, TRACK},
    field::{LEFT_EDGE, RIGHT_EDGE, overlap},
    fleet::{self, Fleet, Flying, InRanks, Invader, March, STRIDE},
    flow::Flow,
    shield::Shield,
    shot::{SHOT_SIZE, SHOT_SPEED},
};

/// How long it leaves the ready screen, and the end, in view.
const READY_TICKS: u32 = 20;
const LINGER_TICKS: u32 = 150;
/// How far ahead it looks for a chance to shoot, and for bombs.
const AIM_TICKS: usize = 140;
const DODGE_TICKS: u32 = 36;
/// How far from an invader's middle a shot is still sure to hit.
const AIM_SLACK: f32 = 3.0;
/// Below this the lowest invaders matter more than the outer ones.
const ALARM_DEPTH: f32 = 165.0;

pub fn defend(
    InMut(hands): InMut<Hands>,
    options: Res<Options>,
    flow: Single<&Machine<Flow>>,
    cannons: Query<(&Player, &Position), With<Cannon>>,
    contest: Option<Res<Contest>>,
    fleet: Single<(&Fleet, &Machine<March>)>,
    invaders: Query<(&Invader, &Position), InRanks>,
    divers: Query<(&Position, &Velocity), With<Flying>>,
    bombs: Query<(&Position, &Velocity), With<Bomb>>,
    shields: Query<(&Shield, &Position)>,
) {
    let me = hands.player();
    let cannon = cannons.iter().find(|(owner, _)| **owner == me).map(|(_, at)| at);
    let Some(cannon) = cannon.filter(|_| flow.state() == Flow::InGame) else {
        for action in [LEFT, RIGHT, FIRE] {
            hands.hold(action, false);
        }
        let goes_on = match (flow.state(), &contest) {
            // A partner may want the time to get ready.
            (Flow::WaitForNewGame, None) => flow.age() >= READY_TICKS,
            (Flow::GameOver, None) => flow.age() >= LINGER_TICKS,
            (Flow::GameOver, Some(contest)) => flow.age() >= LINGER_TICKS && contest.waits_for(me),
            _ => false,
        };
        if goes_on {
            hands.tap(FIRE);
        }
        return;
    };
    let pilot = Pilot { x: cannon.x, speed: options.get(CANNON_SPEED) };
    let front = fleet::front_rank(invaders);
    let forecast =
        Forecast::of(fleet.0, fleet.1.state(), &front, (invaders.count() + divers.count()) as u32);

    // With a partner, it keeps to its own half of the fleet.
    let (left, right) = front.split_at(front.len() / 2);
    let own_half = if me == Player::One { left } else { right };
    let targets = if cannons.count() > 1 && !own_half.is_empty() { own_half } else { &front };
    let post = pilot.best_post(targets, &forecast).unwrap_or(cannon::HOME.x);
    let mut bombs: Vec<_> = bombs.iter().map(|(at, velocity)| (at.0, velocity.0)).collect();
    // A diver is as wide as two bombs.
    for (at, velocity) in &divers {
        bombs.extend([-2.0, 2.0].map(|side| (at.0 + Vec2::X * side, velocity.0)));
    }
    let way = pilot.way_to(pilot.safe_place_near(post, &bombs));
    hands.hold(LEFT, way < 0.0);
    hands.hold(RIGHT, way > 0.0);

    let x = pilot.x + way * pilot.speed;
    let line_of_fire = Rect::new(x - SHOT_SIZE.x / 2.0, 0.0, x + SHOT_SIZE.x / 2.0, MUZZLE_Y);
    let is_blocked = shields
        .iter()
        .any(|(shield, corner)| !shield.cells_under(corner.0, line_of_fire).is_empty());
    let would_hit = front.iter().any(|at| (forecast.aim_at(*at, 0) - x).abs() <= AIM_SLACK);
    // It shoots through its own shield only for the target that it came for.
    let fires_at_ranks = would_hit && (!is_blocked || (post - x).abs() <= AIM_SLACK);
    let is_in_line = |(at, velocity): (&Position, &Velocity)| {
        let flight = (MUZZLE_Y - at.y) / (SHOT_SPEED + velocity.y);
        flight > 0.0 && (at.x + velocity.x * flight - x).abs() <= AIM_SLACK
    };
    hands.hold(FIRE, fires_at_ranks || (!is_blocked && divers.iter().any(is_in_line)));
}

/// How far sideways the fleet will have gone after each tick to come.
struct Forecast(Vec<f32>);

impl Forecast {
    fn of(fleet: &Fleet, mut state: March, front: &[Vec2], ticks_a_step: u32) -> Self {
        let places: Vec<_> = front.iter().copied().map(Position).collect();
        let extent = fleet::extent(&places).unwrap_or_default();
        let mut waited = fleet.waited;
        let mut shift = 0.0;
        let tick = |_| {
            waited += 1;
            if waited >= ticks_a_step {
                waited = 0;
                shift += match state {
                    March::MoveRight => STRIDE,
                    March::MoveLeft => -STRIDE,
                    _ => 0.0,
                };
                state = match state {
                    March::MoveRight if extent.max.x + shift >= RIGHT_EDGE => March::MoveRightDown,
                    March::MoveLeft if extent.min.x + shift <= LEFT_EDGE => March::MoveLeftDown,
                    March::MoveRightDown => March::MoveLeft,
                    March::MoveLeftDown => March::MoveRight,
                    going_on => going_on,
                };
            }
            shift
        };
        Self((0..AIM_TICKS + (MUZZLE_Y / SHOT_SPEED) as usize).map(tick).collect())
    }

    /// Where to stand, `wait` ticks from now, to hit the invader that is now `at`.
    fn aim_at(&self, at: Vec2, wait: usize) -> f32 {
        let flight = ((MUZZLE_Y - at.y) / SHOT_SPEED) as usize;
        at.x + self.0[wait + flight.saturating_sub(2)]
    }
}

struct Pilot {
    x: f32,
    speed: f32,
}

impl Pilot {
    /// Where to shoot from next. Outer columns go first, since a narrow fleet drops less often.
    fn best_post(&self, front: &[Vec2], forecast: &Forecast) -> Option<f32> {
        let depth = front.iter().map(|at| at.y).fold(0.0, f32::max);
        let posts = front.iter().enumerate().filter_map(|(place, at)| {
            let (wait, x) = (0..AIM_TICKS)
                .map(|wait| (wait as f32, forecast.aim_at(*at, wait)))
                .find(|(wait, x)| (x - self.x).abs() <= wait * self.speed + AIM_SLACK)?;
            let is_outer = place == 0 || place == front.len() - 1;
            let reluctance = match (depth > ALARM_DEPTH, is_outer) {
                (true, _) => 4.0 * (depth - at.y),
                (false, true) => 0.0,
                (false, false) => 60.0,
            };
            Some((wait + reluctance, x))
        });
        posts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, x)| x)
    }

    fn way_to(&self, x: f32) -> f32 {
        if (x - self.x).abs() > self.speed / 2.0 { (x - self.x).signum() } else { 0.0 }
    }

    /// Of the places that keep it alive longest, the nearest to `post`.
    fn safe_place_near(&self, post: f32, bombs: &[(Vec2, Vec2)]) -> f32 {
        if self.ticks_alive(post, bombs) == DODGE_TICKS {
            return post;
        }
        let places = (-10..=10).map(|step| (self.x + 3.0 * step as f32).clamp(TRACK.0, TRACK.1));
        let merit = |x: &f32| (self.ticks_alive(*x, bombs), -((x - post).abs() as i32));
        places.max_by_key(merit).unwrap_or(post)
    }

    /// How long it would last if it went straight to `goal` and stayed there.
    fn ticks_alive(&self, goal: f32, bombs: &[(Vec2, Vec2)]) -> u32 {
        let is_hit = |tick: &u32| {
            let ticks = (tick + 1) as f32;
            let x = self.x + (goal - self.x).clamp(-ticks * self.speed, ticks * self.speed);
            let body = Rect::from_center_size(cannon::HOME.with_x(x), cannon::SIZE + self.speed);
            let bomb = |(at, velocity): &(Vec2, Vec2)| *at + *velocity * ticks;
            bombs.iter().map(bomb).any(|at| overlap(body, Rect::from_center_size(at, BOMB_SIZE)))
        };
        (0..DODGE_TICKS).find(is_hit).unwrap_or(DODGE_TICKS)
    }
}
