//! Mode `classic`: one click a round, to split as many blues as it can.

mod panel;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    RESTART, SPLIT, draw, field, inspect, physics,
    reaction::{self, Tally},
    round::{News, Round, restart_pressed},
    store,
    trigger::{Allowance, TripleRed},
};

const ATOMS: Tunable<u32> = Tunable::whole("atoms", field::BLUES, 0, 2000)
    .about("How many blues a round starts with")
    .needs_restart();

const ROUND: Table<Round> = Table::new(
    "round",
    Round::Aiming,
    &[
        (Round::Aiming, News::RedsFly, Round::Reacting),
        (Round::Reacting, News::Restart, Round::Aiming),
        (Round::Reacting, News::GoalMet, Round::Won),
        (Round::Reacting, News::GoalMissed, Round::Over),
        (Round::Won, News::Restart, Round::Aiming),
        (Round::Over, News::Restart, Round::Aiming),
    ],
);

pub fn mode() -> Mode {
    let mode = Mode::new("classic", declare)
        .about("One click. How many of the atoms can it split?")
        .field(draw::FIELD)
        .pointer()
        .clickable(field::AREA)
        .uses(&[SPLIT, RESTART])
        .option(ATOMS);
    physics::offer(mode)
}

fn declare(rules: &mut Rules) {
    let atoms = rules.options().get(ATOMS);
    rules.flow(ROUND).resource(Allowance { clicks: Some(1), ..Allowance::default() });
    reaction::declare(rules, field::SIZE, |_| {});
    rules
        .setup(scatter)
        .tick((field::scatter_again.run_if(restart_pressed), judge.run_if(not(restart_pressed))))
        .on_enter(Round::Won, win)
        .on_enter(Round::Over, fall_short)
        .draw(draw::glass)
        .draw(draw::atoms)
        .draw(draw::player)
        .draw(panel::draw)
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
    mut news: MessageWriter<Signal<Round>>,
) {
    score.points = tally.split.into();
    news.write(Signal(match (round.state(), tally.reds, tally.blues) {
        (Round::Aiming, 1.., _) => News::RedsFly,
        (Round::Reacting, 0, 0) => News::GoalMet,
        (Round::Reacting, 0, _) => News::GoalMissed,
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
