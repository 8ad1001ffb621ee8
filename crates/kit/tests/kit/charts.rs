//! A statechart on any object of a game.

use bevy_ecs::prelude::*;
use glass_kit::{
    Mistake,
    chart::{Action as Deed, Arrow, Description, State, Statechart},
    diagram::Diagram,
    prelude::*,
    suite,
};

const KNOCK: Action = Action::new("knock", "Knock", &[Key(KeyCode::Space)]);

fn door() -> SharedChart {
    let open = State::new("Open")
        .inside("Whole")
        .on_entry(Deed::Do("creak".into()))
        .on_entry(Deed::Send("swing".into(), 10));
    let chart = Description::new("door")
        .state(State::new("Whole").arrow(Arrow::on("kick").to("Jammed")))
        .state(State::new("Shut").inside("Whole").arrow(Arrow::on("knock").to("Open")))
        .state(open.arrow(Arrow::on("swing").to("Shut")))
        .state(State::new("Jammed").arrow(Arrow::at_once().to("Jammed")));
    SharedChart::new(Statechart::new(chart).unwrap())
}

fn knock(input: Res<Input>, mut doors: Query<&mut ChartMachine>) {
    if let Some(mut first) = doors.iter_mut().next().filter(|_| input.pressed(KNOCK)) {
        first.signal("knock");
    }
}

fn count_creaks(mut actions: MessageReader<ChartAction>, mut score: ResMut<Score>) {
    score.points += actions.read().filter(|action| action.words == "creak").count() as u64;
}

fn game(is_declared: bool) -> Game {
    Game::new("doors", "Doors").actions(&[KNOCK]).mode(Mode::new("classic", move |rules| {
        if is_declared {
            rules.charts().tick((knock, count_creaks));
        }
        rules.setup(|mut commands: Commands| {
            let chart = door();
            for _ in 0..3 {
                commands.spawn((Name::new("Door"), ChartMachine::new(&chart)));
            }
        });
    }))
}

#[test]
fn a_chart_keeps_time_sends_its_actions_and_is_logged_and_drawn() {
    assert_eq!(suite::check(&game(true)), Ok(()));
    let mut run = Simulation::new(&Setup::new(&game(true)));
    run.tap(KNOCK);
    run.tick();
    assert!(run.changes()[0].to_string().ends_with("door: Shut → Open"));
    run.ticks(9);
    let view = run.diagrams(None).remove(0);
    assert_eq!((&view.counts[..], run.score().points), (&[3, 2, 1, 0][..], 1));
    let mut canvas = run.blank();
    Diagram::new(&view.chart, vec2(400.0, Diagram::height_for(&view.chart, 400.0))).draw(
        &mut canvas,
        Vec2::ZERO,
        &view,
    );
    assert!(
        ["Whole", "swing", "× 2"]
            .iter()
            .all(|words| canvas.texts().any(|(text, ..)| text == *words))
    );
    run.tick();
    assert_eq!(run.diagrams(None)[0].counts, [3, 3, 0, 0]);
}

#[test]
fn a_chart_that_is_undeclared_or_never_settles_is_a_warning() {
    assert_eq!(Simulation::new(&Setup::new(&game(false))).mistakes(), [Mistake::UndeclaredCharts]);
    let mut run = Simulation::new(&Setup::new(&game(true)));
    let world = run.world_mut();
    world.query::<&mut ChartMachine>().iter_mut(world).next().unwrap().signal("kick");
    run.tick();
    assert!(run.mistakes()[0].to_string().contains("goes round Jammed → Jammed"));
}
