//! Mode `classic`: one click a round, to split as many blues as it can.

mod draw;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    RESTART, SPLIT, effects, field, figures, history, inspect, physics,
    reaction::{self, Tally},
    round::{Round, RoundSignal, restart_pressed},
    store,
    trigger::{self, ClickLimits, TripleRed},
};

const ATOMS: Tunable<u32> = Tunable::whole("atoms", field::BLUES, 0, 2000)
    .about("How many blues a round starts with")
    .needs_restart();

const ROUND: Table<Round> = Table::new(
    "round",
    Round::Aiming,
    &[
        (Round::Aiming, RoundSignal::RedsFly, Round::Reacting),
        (Round::Reacting, RoundSignal::Restart, Round::Aiming),
        (Round::Reacting, RoundSignal::GoalMet, Round::Won),
        (Round::Reacting, RoundSignal::GoalMissed, Round::Over),
        (Round::Won, RoundSignal::Restart, Round::Aiming),
        (Round::Over, RoundSignal::Restart, Round::Aiming),
    ],
);

pub fn mode() -> Mode {
    let mode = Mode::new("classic", declare)
        .about("One click. How many of the atoms can it split?")
        .field(crate::draw::FIELD)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::FIELD_UPRIGHT)
        .stats(figures::OF_CLASSIC)
        .pointer()
        .clickable(field::AREA)
        .uses(&[SPLIT, RESTART])
        .option(ATOMS);
    physics::offer(mode)
}

fn declare(rules: &mut Rules) {
    let atoms = rules.options().get(ATOMS);
    rules.flow(ROUND).resource(ClickLimits { clicks: Some(1), ..ClickLimits::default() });
    reaction::declare(rules, field::SIZE);
    rules
        .setup(scatter)
        .tick((reaction::read_options, reaction::spin_triples))
        .tick((reaction::move_atoms, reaction::split_touched_blues))
        .tick(trigger::follow_pointer_and_split)
        .tick((store::stock_reds, reaction::throw_reds))
        .tick((effects::pop, effects::sparkle, history::record_history))
        .tick((field::scatter_again.run_if(restart_pressed), judge.run_if(not(restart_pressed))))
        .tick(inspect::name_atoms.run_if(inspect::atoms_have_names))
        .on_enter(Round::Won, win)
        .on_enter(Round::Over, fall_short)
        .add(draw::declare)
        .results(figures::give_results)
        .autopilot(autopilot);
    inspect::label(rules, atoms);
}

fn scatter(world: &mut World) {
    let atoms = world.resource::<Options>().get(ATOMS);
    field::scatter(world, atoms);
    store::spawn_spare_reds(world, field::most_reds(atoms));
}

fn judge(
    round: Single<&Machine<Round>>,
    tally: Res<Tally>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Round>>,
) {
    score.points = tally.split.into();
    signals.write(Signal(match (round.state(), tally.reds, tally.blues) {
        (Round::Aiming, 1.., _) => RoundSignal::RedsFly,
        (Round::Reacting, 0, 0) => RoundSignal::GoalMet,
        (Round::Reacting, 0, _) => RoundSignal::GoalMissed,
        _ => return,
    }));
}

fn win(mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Won);
    cues.play(Sound::Victory);
    cues.burst(field::SIZE / 2.0, 320.0, 90, GREEN);
}

fn fall_short(tally: Res<Tally>, mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Lost);
    cues.play(if tally.split > tally.blues { Sound::Clear } else { Sound::GameOver });
}

/// Glides to somewhere near the middle, clicks, and starts again once the result has been seen.
fn autopilot(
    InMut(hands): InMut<Hands>,
    round: Single<&Machine<Round>>,
    at: Single<&Position, With<TripleRed>>,
    atoms: store::Atoms,
) {
    const AIM_TICKS: u32 = 40;
    const RESULT_TICKS: u32 = 90;
    match round.state() {
        Round::Aiming if round.age() < AIM_TICKS => {
            let middle = Rect::from_center_size(field::SIZE / 2.0, field::SIZE / 3.0);
            let target = atoms.blues().within(middle).next().map_or(middle.center(), |blue| blue.0);
            hands.point(at.lerp(target, 0.15));
        }
        Round::Aiming => hands.tap(SPLIT),
        Round::Won | Round::Over if round.age() >= RESULT_TICKS => hands.tap(RESTART),
        _ => {}
    }
}
