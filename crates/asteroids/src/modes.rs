//! The modes: what each is made of, and one tick of it, in order.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};

use crate::{
    autopilot, comet, draw, duel, explosion,
    field::{self, Field},
    figures,
    flow::{self, Flow, in_motion, round_is_over, under_control},
    gear, hit, hyperspace, meteor, mine, pickup, report, saucer,
    ship::{self, BothKeys},
    shot, tally, wave,
};

/// The mode being played, for the few places where a shared system differs.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Classic,
    Arcade,
    Duel,
}

/// One field of meteors, won when it is empty.
pub fn classic(rules: &mut Rules) {
    let new_round =
        (flow::empty_field, ship::add_ship, meteor::scatter_meteors, tally::reset_tally);
    rules
        .flow(flow::CLASSIC)
        .resource(Variant::Classic)
        .resource(Field::Margin)
        .resource(BothKeys::TurnLeft)
        .add(show_settings)
        .add(ship::declare)
        .add(shot::declare)
        .add(field::declare)
        .add(hit::declare)
        .add(meteor::declare)
        .add(tally::declare)
        .add(explosion::declare)
        .add(figures::declare)
        .tick(flow::start_play)
        .tick((ship::thrust, ship::steer, ship::fire).run_if(under_control))
        .tick(shot::add_shots)
        .tick((field::drift, hit::find_hits).run_if(in_motion))
        .tick(ship::wreck_ship)
        .tick((meteor::spin_meteors.run_if(in_motion), meteor::break_meteors))
        .tick(meteor::notice_empty_field.run_if(while_in(Flow::Playing)))
        .tick((tally::add_points, figures::count_feats))
        .tick(figures::count_time.run_if(while_in(Flow::Playing)))
        .tick((explosion::fade_explosions, explosion::add_explosions))
        .tick((meteor::sweep_safe_square, tally::replace_ship).run_if(while_in(Flow::Dead)))
        // A result that has been announced is final, so no stray shot may add to it.
        .tick((shot::end_shots, shot::remove_shots.run_if(round_is_over)))
        .on_enter(Flow::Loading, (new_round, figures::forget_feats))
        .on_enter(Flow::GetReady, (ship::renew_ship, shot::remove_shots))
        .on_enter(Flow::Dead, tally::lose_life)
        .on_enter(Flow::Won, meteor::win_round)
        .add(draw::declare)
        .report(report::report)
        .autopilot(autopilot::fly);
}

/// The same systems, with waves, saucers, hyperspace and extra ships. Version 3 of its rules
/// brought the ship's gear, and with it pickups, mines, comets and the bonus.
pub fn arcade(rules: &mut Rules) {
    let both_keys = if rules.version() == 1 { BothKeys::TurnLeft } else { BothKeys::Cancel };
    let ramp = if rules.version() < 3 { wave::Ramp::GENTLE } else { wave::Ramp::STEEP };
    let has_gear = resource_exists::<gear::Gear>;
    let new_round = (flow::empty_field, ship::add_ship, wave::send_first_wave, tally::reset_tally);
    let clear_the_way = (gear::issue_gear, mine::dismiss_mines, comet::dismiss_comets);
    rules
        .flow(flow::ARCADE)
        .resource(Variant::Arcade)
        .resource(Field::Seamless)
        .resource(both_keys)
        .resource(ramp)
        .show::<HitShape>()
        .add(show_settings)
        .add(ship::declare)
        .add(saucer::declare)
        .add(shot::declare)
        .add(field::declare)
        .add(hit::declare)
        .add(meteor::declare)
        .add(wave::declare)
        .add(tally::declare)
        .add(explosion::declare)
        .add(pickup::declare)
        .add(mine::declare)
        .add(comet::declare)
        .add(figures::declare)
        .tick(flow::start_play)
        .tick(hyperspace::jump.run_if(under_control))
        .tick(
            (hyperspace::find_clear_place, gear::work_shield)
                .run_if(under_control)
                .run_if(has_gear),
        )
        .tick((ship::thrust, ship::steer, ship::fire).run_if(under_control))
        .tick(saucer::fly_saucer.run_if(any_with_component::<saucer::Saucer>))
        .tick(saucer::send_saucer.run_if(while_in(Flow::Playing)))
        .tick(
            saucer::fire_at_ship
                .run_if(while_in(Flow::Playing))
                .run_if(any_with_component::<saucer::Saucer>),
        )
        .tick(
            (mine::lay_mines, mine::hunt_ship, comet::mark_lane)
                .run_if(while_in(Flow::Playing))
                .run_if(has_gear),
        )
        .tick(comet::send_comet.run_if(any_with_component::<comet::Lane>))
        .tick(shot::add_shots)
        .tick((field::drift, comet::end_comets, hit::find_hits).run_if(in_motion))
        .tick((ship::wreck_ship, gear::absorb_blows.run_if(has_gear)))
        .tick((saucer::wreck_saucer, mine::wreck_mines, comet::wreck_comet))
        .tick((meteor::spin_meteors.run_if(in_motion), meteor::break_meteors))
        .tick((pickup::fade_pickups.run_if(in_motion), pickup::take_pickups.run_if(under_control)))
        .tick((pickup::give_prizes, pickup::drop_pickups).run_if(has_gear))
        .tick((wave::beat, wave::notice_wave_cleared).run_if(while_in(Flow::Playing)))
        .tick(wave::send_next_wave.run_if(while_in(Flow::Won)))
        .tick((tally::add_points, tally::award_extra_ships))
        .tick((figures::count_feats, figures::count_pickups))
        .tick(figures::count_time.run_if(in_motion).run_if(not(round_is_over)))
        .tick((explosion::fade_explosions, explosion::add_explosions))
        .tick((meteor::sweep_safe_square, tally::replace_ship).run_if(while_in(Flow::Dead)))
        .tick((shot::end_shots, shot::remove_shots.run_if(round_is_over)))
        .on_enter(Flow::Loading, (new_round, figures::forget_feats))
        .on_enter(Flow::GetReady, (ship::renew_ship, saucer::dismiss_saucers, shot::remove_shots))
        .on_enter(Flow::GetReady, clear_the_way.run_if(has_gear))
        .on_enter(Flow::Dead, tally::lose_life)
        .on_enter(Flow::Won, (wave::cheer, figures::time_wave))
        .on_enter(Flow::Won, (wave::pay_bonus, comet::dismiss_comets).run_if(has_gear))
        .add(draw::declare)
        .report(report::report)
        .autopilot(autopilot::fly);
    if rules.version() >= 3 {
        rules.add(gear::declare).add(draw::declare_gear).report(report::report_gear);
    }
}

/// Two ships among a few meteors. Each round lasts until one is wrecked.
pub fn duel(rules: &mut Rules) {
    let contest = Contest::first_to(rules.options().get(tally::LIVES));
    let flying = (hyperspace::jump, ship::thrust, ship::steer, ship::fire, duel::send_shower);

    rules
        .flow(flow::DUEL)
        .resource(Variant::Duel)
        .resource(Field::Seamless)
        .resource(BothKeys::Cancel)
        .state(contest)
        .track::<Player>()
        .message::<tally::AddPoints>()
        .add(show_settings)
        .add(ship::declare)
        .add(shot::declare)
        .add(field::declare)
        .add(hit::declare)
        .add(meteor::declare)
        .add(explosion::declare)
        .tick((duel::wait_for_both, duel::count_down.run_if(while_in(Flow::GetReady))))
        .tick(flying.run_if(while_in(Flow::Playing)))
        .tick(shot::add_shots)
        .tick((field::drift, hit::find_hits, meteor::spin_meteors).run_if(in_motion))
        .tick((duel::wreck_ships, meteor::break_meteors))
        .tick((explosion::fade_explosions, explosion::add_explosions, shot::end_shots))
        .on_enter(Flow::Loading, (flow::empty_field, duel::start_round, duel::scatter_cover))
        .on_enter(Flow::Dead, duel::decide_round)
        .add(draw::declare_duel)
        .report(report::report_duel)
        .autopilot(autopilot::fly);
}

fn show_settings(rules: &mut Rules) {
    rules.show::<Variant>().show::<Field>().show::<BothKeys>();
}
