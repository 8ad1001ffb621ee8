//! Modes `marathon`, `sprint`, `ultra` and `dig`: one tick of the full game, in order.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    autopilot, dealer, draw,
    edition::Edition,
    effects, fall, figures,
    flow::{self, Flow},
    goal::{self, Goal},
    grid, play, rubble, scoring, steer, stray_drop,
};

pub fn declare(rules: &mut Rules, goal: Goal) {
    let (table, edition) = match goal {
        Goal::Endure => (flow::MARATHON, Edition::of_version(rules.version())),
        Goal::Rows => (flow::SPRINT, Edition::of_version(rules.version())),
        Goal::Points => (flow::ULTRA, Edition::Third),
        Goal::Rubble => (flow::SPRINT, Edition::Third),
    };
    let playing = (
        scoring::run_the_clock,
        fall::pass_time.run_if(fall::has_gravity),
        steer::obey_presses,
        steer::lose_charge,
        steer::repeat_held_keys,
        fall::pull_down.run_if(fall::has_gravity),
        fall::lock_when_rested.run_if(fall::has_gravity),
        play::place_piece,
        scoring::score_drops,
        scoring::score_locks,
        figures::count_feats,
        goal::check_goal,
        goal::count_last_seconds.run_if(resource_equals(Goal::Points)),
        effects::answer_moves,
        effects::answer_locks,
        effects::celebrate_scores,
    );
    let new_round =
        (grid::clear_the_well, dealer::shuffle_anew, figures::forget_feats, effects::forget);
    rules
        .flow(table)
        .add(grid::declare)
        .add(|rules| play::declare(rules, edition))
        .message::<scoring::Scored>()
        .state(steer::HeldKeys::default())
        .add(|rules| stray_drop::declare(rules, edition))
        .resource(edition)
        .show::<Edition>()
        .resource(goal)
        .show::<Goal>()
        .add(figures::declare)
        .resource(effects::Afterglow::default())
        .tick((steer::time_held_keys, stray_drop::lower_guard))
        .tick((flow::ask_to_retry, stray_drop::outlast_flurry))
        .tick((flow::count_down, steer::note_early_presses).run_if(while_in(Flow::Countdown)))
        .tick(playing.run_if(while_in(Flow::Playing)))
        .on_enter(Flow::Countdown, new_round)
        .on_enter(
            Flow::Playing,
            (play::deal_first_piece, play::use_early_presses, play::place_piece),
        )
        .on_enter(Flow::GameOver, (play::take_piece_away, flow::lose))
        .on_enter(Flow::Won, (play::take_piece_away, flow::win, effects::set_off_fireworks))
        .add(draw::stacking)
        .autopilot(autopilot::stack);
    if goal == Goal::Rubble {
        rules.state(rubble::Rubble::default()).on_enter(Flow::Countdown, rubble::heap_up);
    }
}
