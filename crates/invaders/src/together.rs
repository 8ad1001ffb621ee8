//! Mode `together`: two cannons against one fleet. One tick of it, in order.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    arcade::clear_the_air,
    autopilot, bomb, cannon, craft, crew, diver, draw, figures, fleet,
    flow::{self, Flow},
    formation::Formations,
    shield, shot, wave,
};

pub fn declare(rules: &mut Rules) {
    let has_craft = any_with_component::<craft::Craft>;
    let in_game = (
        (crew::replace_cannons, cannon::slide_cannon, cannon::fire_cannon, shot::add_shots),
        (shot::fly_shots, bomb::fly_bombs, craft::fly_craft.run_if(has_craft)),
        (shield::stop_shots, bomb::shoot_down_bombs),
        (shot::strike_invaders, shot::score_hits, craft::strike_craft.run_if(has_craft)),
        (shield::stop_bombs, wave::set_pace, fleet::march, wave::beat_the_drum),
        (diver::obey_charts, diver::launch_divers, diver::fly_divers, crew::strike_cannons),
        (shield::crumble_under_invaders, wave::check_for_landing),
        (bomb::drop_bombs, craft::launch_craft, crew::share_out_points),
        (wave::notice_it_is_beaten, figures::count_feats),
    );
    let new_game = (crew::muster, wave::back_to_first, craft::reset_wait, figures::forget_feats);
    let new_wave = || (clear_the_air, wave::spawn_fleet, shield::raise_shields, diver::reset_wait);

    rules.flow(flow::TOGETHER).add(crew::declare);
    fleet::declare(rules, fleet::LOOPING_MARCH);
    rules
        .add(cannon::declare)
        .add(shot::declare)
        .add(bomb::declare)
        .add(craft::declare)
        .add(shield::declare)
        .add(wave::declare)
        .resource(Formations::All)
        .show::<Formations>()
        .add(|rules| diver::declare(rules, Formations::All))
        .add(figures::declare)
        .tick(crew::ask_to_move_on)
        .tick(in_game.run_if(while_in(Flow::InGame)))
        .tick((new_wave(), crew::bring_back_the_fallen).run_if(on_message::<wave::NextWave>))
        .on_enter(Flow::WaitForNewGame, (new_game, new_wave()))
        .on_enter(Flow::InGame, bomb::hold_fire)
        .on_enter(Flow::GameOver, (clear_the_air, cannon::wreck_cannon, crew::end_game))
        .add(draw::together)
        .autopilot(autopilot::defend);
}
