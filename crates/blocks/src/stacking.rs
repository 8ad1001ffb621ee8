//! Modes `marathon`, `sprint`, `ultra` and `dig`: one tick of the full game, in order.

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
use glass_kit::prelude::*;

use crate::{
    autopilot, dealer, draw,
    edition::Edition,
    effects, fall, figures,
    flow::{self, Flow},
    goal::{self, Goal},
    grid, play, rubble, scoring, steer, stray_drop, well,
};

pub fn declare(rules: &mut Rules, goal: Goal) {
    let (table, edition) = match goal {
        Goal::Endure => (flow::MARATHON, Edition::of_version(rules.version())),
        Goal::Rows => (flow::SPRINT, Edition::of_version(rules.version())),
        Goal::Points => (flow::ULTRA, Edition::Third),
        Goal::Rubble => (flow::SPRINT, Edition::Third),
    };
    let playing = (
        play_a_tick(),
        figures::take_splits,
        goal::check_goal,
        goal::count_last_seconds.run_if(resource_equals(Goal::Points)),
    );
    let new_round = (
        scoring::reset_score,
        grid::clear_wells,
        dealer::shuffle_anew,
        figures::forget_feats,
        effects::forget,
    );

    rules
        .flow(table)
        .add(|rules| declare_wells(rules, edition))
        .resource(goal)
        .show::<Goal>()
        .setup((well::build_well, effects::give_afterglow))
        .tick((steer::time_held_keys, stray_drop::lower_guard))
        .tick((flow::ask_to_retry, stray_drop::outlast_flurry))
        .tick((flow::count_down, steer::note_early_presses).run_if(while_in(Flow::Countdown)))
        .tick(playing.run_if(while_in(Flow::Playing)))
        .on_enter(Flow::Countdown, new_round)
        .on_enter(Flow::Playing, bring_in_pieces())
        .on_enter(Flow::GameOver, (play::take_piece_away, flow::lose))
        .on_enter(Flow::Won, (play::take_piece_away, flow::win, effects::set_off_fireworks))
        .results(figures::give_results)
        .add(draw::stacking);
    if goal == Goal::Rubble {
        rules.track_apart::<rubble::Rubble>().on_enter(Flow::Countdown, rubble::heap_up);
    }
}

/// What happens in each well, however many there are.
pub fn play_a_tick() -> ScheduleConfigs<ScheduleSystem> {
    (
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
        effects::answer_moves,
        effects::answer_locks,
        effects::celebrate_scores,
    )
        .into_configs()
}

pub fn bring_in_pieces() -> ScheduleConfigs<ScheduleSystem> {
    (play::deal_first_piece, play::use_early_presses, play::place_piece).into_configs()
}

pub fn declare_wells(rules: &mut Rules, edition: Edition) {
    rules
        .add(grid::declare)
        .add(|rules| play::declare(rules, edition))
        .message::<scoring::Scored>()
        .track_apart::<steer::HeldKeys>()
        .add(|rules| stray_drop::declare(rules, edition))
        .resource(edition)
        .show::<Edition>()
        .add(figures::declare)
        .show::<effects::Afterglow>()
        .autopilot(autopilot::stack);
}
