//! Mode `arcade`: one tick of the full game, in order.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    autopilot, bomb, cannon, craft, diver, draw, figures, fleet,
    flow::{self, Flow},
    formation::Formations,
    shield, shot, wave,
};

pub fn declare(rules: &mut Rules) {
    let formations = if rules.version() == 1 { Formations::RanksAlone } else { Formations::All };
    let has_craft = any_with_component::<craft::Craft>;
    // Shots strike before the fleet steps, so a column that falls in this tick cannot turn it.
    let in_game = (
        (cannon::slide_cannon, cannon::fire_cannon, shot::add_shots).chain(),
        (shot::fly_shots, bomb::fly_bombs, craft::fly_craft.run_if(has_craft)).chain(),
        (shield::stop_shots, bomb::shoot_down_bombs).chain(),
        (shot::strike_invaders, shot::score_hits, craft::strike_craft.run_if(has_craft)).chain(),
        (shield::stop_bombs, bomb::strike_cannon).chain(),
        (wave::set_pace, fleet::march, wave::beat_the_drum).chain(),
        (diver::obey_charts, diver::launch_divers, diver::fly_divers, diver::ram_cannon).chain(),
        (shield::crumble_under_invaders, wave::check_for_landing).chain(),
        (bomb::drop_bombs, craft::launch_craft, flow::award_extra_life).chain(),
        (wave::notice_it_is_beaten, figures::count_feats).chain(),
    );
    let new_game = (
        flow::reset_lives_and_score,
        wave::back_to_first,
        craft::reset_wait,
        figures::forget_feats,
    )
        .chain();
    let new_wave =
        || (clear_the_air, wave::spawn_fleet, shield::raise_shields, diver::reset_wait).chain();
    let new_cannon = || cannon::place_cannon.run_if(not(any_with_component::<cannon::Cannon>));
    let wreck_cannon = || cannon::wreck_cannon.run_if(any_with_component::<cannon::Cannon>);

    rules.add(flow::declare);
    fleet::declare(rules, fleet::LOOPING_MARCH);
    rules
        .add(cannon::declare)
        .add(shot::declare)
        .add(bomb::declare)
        .add(craft::declare)
        .add(shield::declare)
        .add(wave::declare)
        .resource(formations)
        .show::<Formations>()
        .add(|rules| diver::declare(rules, formations))
        .add(figures::declare)
        .tick(flow::ask_to_move_on)
        .tick(in_game.run_if(while_in(Flow::InGame)))
        .tick(new_wave().run_if(on_message::<wave::NextWave>))
        .on_enter(Flow::WaitForNewGame, (new_game, new_wave(), new_cannon()))
        .on_enter(Flow::InGame, (new_cannon(), bomb::hold_fire, diver::reset_wait))
        .on_enter(
            Flow::LostALife,
            (clear_the_air, diver::recall_divers, wreck_cannon(), flow::lose_a_life),
        )
        .on_enter(Flow::GameOver, (clear_the_air, wreck_cannon(), flow::end_game))
        .add(draw::arcade)
        .autopilot(autopilot::defend);
}

pub fn clear_the_air(
    flying: Query<Entity, Or<(With<shot::Shot>, With<bomb::Bomb>, With<craft::Craft>)>>,
    mut commands: Commands,
) {
    for entity in &flying {
        commands.entity(entity).despawn();
    }
}
