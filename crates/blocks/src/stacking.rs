//! Modes `marathon` and `sprint`: one tick of the full game, in order.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    autopilot, dealer, draw,
    edition::Edition,
    effects, fall,
    flow::{self, Flow},
    grid, play, scoring, steer, stray_drop,
};

/// All that sets the two modes apart.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Last as long as possible.
    Endure,
    /// Clear [`scoring::ROWS`] rows as fast as possible.
    Rows,
}

pub fn declare(rules: &mut Rules, goal: Goal) {
    let playing = (
        scoring::run_the_clock,
        fall::pass_time.run_if(fall::has_gravity),
        steer::obey_presses,
        steer::repeat_held_keys,
        fall::pull_down.run_if(fall::has_gravity),
        fall::lock_when_rested.run_if(fall::has_gravity),
        play::place_piece,
        scoring::score_drops,
        scoring::score_locks,
        scoring::check_goal.run_if(resource_equals(Goal::Rows)),
        effects::answer_moves,
        effects::answer_locks,
        effects::celebrate_scores,
    );
    let edition = Edition::of(rules);
    rules
        .flow(if goal == Goal::Rows { flow::SPRINT } else { flow::MARATHON })
        .add(grid::declare)
        .add(play::declare)
        .message::<scoring::Scored>()
        .state(steer::HeldKeys::default())
        .add(stray_drop::declare)
        .resource(edition)
        .show::<Edition>()
        .resource(goal)
        .show::<Goal>()
        .resource(effects::Afterglow::default())
        .tick((steer::time_held_keys, stray_drop::lower_guard))
        .tick((flow::ask_to_retry, stray_drop::outlast_flurry))
        .tick(flow::count_down.run_if(while_in(Flow::Countdown)))
        .tick(playing.run_if(while_in(Flow::Playing)))
        .on_enter(Flow::Countdown, (grid::clear_the_well, dealer::shuffle_anew, effects::forget))
        .on_enter(Flow::Playing, play::deal_first_piece)
        .on_enter(Flow::GameOver, (play::take_piece_away, flow::lose))
        .on_enter(Flow::Won, (play::take_piece_away, flow::win, effects::set_off_fireworks))
        .add(draw::stacking)
        .autopilot(autopilot::stack);
}
