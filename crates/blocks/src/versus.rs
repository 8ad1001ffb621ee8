//! Mode `versus`: two wells side by side, under the same rules, with rows sent between them.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};

use crate::{
    dealer, draw,
    edition::Edition,
    effects,
    fall::Phase,
    figures,
    flow::{self, Flow, FlowSignal},
    garbage::{self, Garbage},
    grid, play, stacking,
    steer::{self, HARD_DROP},
    stray_drop,
    well::Well,
};

pub const WINS: Tunable<u32> =
    Tunable::whole("wins", 2, 1, 9).about("The rounds that win the match").needs_restart();

pub fn declare(rules: &mut Rules) {
    let contest = Contest::first_to(rules.options().get(WINS));
    let playing = (stacking::play_a_tick(), garbage::send_rows, garbage::receive_rows);
    let new_round = (
        start_round,
        grid::clear_wells,
        dealer::shuffle_anew,
        garbage::forget_garbage,
        figures::forget_feats,
        effects::forget,
    );
    rules
        .flow(flow::VERSUS)
        .add(|rules| stacking::declare_wells(rules, Edition::Third))
        .add(garbage::declare)
        .state(contest)
        .track::<Player>()
        .setup((build_wells, effects::give_afterglow))
        .tick((steer::time_held_keys, stray_drop::lower_guard, wait_for_both))
        .tick((flow::count_down, steer::note_early_presses).run_if(while_in(Flow::Countdown)))
        .tick(playing.run_if(while_in(Flow::Playing)))
        .on_enter(Flow::Countdown, new_round)
        .on_enter(Flow::Playing, stacking::bring_in_pieces())
        .on_enter(Flow::RoundOver, (decide_round, play::take_piece_away))
        .on_enter(Flow::Won, effects::set_off_fireworks)
        .add(draw::versus);
}

fn build_wells(mut commands: Commands) {
    for player in Player::BOTH {
        commands.spawn((Well, player, Garbage::default()));
    }
}

fn start_round(mut contest: ResMut<Contest>, mut score: ResMut<Score>) {
    contest.go_on(&mut score);
    score.ticks = 0;
}

/// A piece stays locked only where there was no room for the next.
fn decide_round(
    pieces: Query<(&Player, &Machine<Phase>)>,
    mut contest: ResMut<Contest>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    let survivor = pieces.iter().find(|(_, phase)| phase.state() != Phase::Locked);
    cues.shake(0.5);
    if contest.decide(survivor.map(|(player, _)| *player), &mut score) {
        signals.write(Signal(FlowSignal::EnoughWins));
        cues.play(Sound::Victory);
    } else {
        cues.play(Sound::LevelUp);
    }
}

fn wait_for_both(
    input: Res<Input>,
    mut contest: ResMut<Contest>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if contest.both_are_ready(&input, HARD_DROP, &mut cues) {
        signals.write(Signal(FlowSignal::BothReady));
    }
}
