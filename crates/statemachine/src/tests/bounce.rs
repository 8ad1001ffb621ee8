use glass_kit::prelude::*;

use super::{rows, setup, shows, start};

fn ball(run: &mut Simulation) -> [i64; 2] {
    ["x", "y"].map(|axis| run.report()["ball"][axis].as_i64().unwrap())
}

#[test]
fn the_ball_follows_the_reference_one_step_in_six_ticks() {
    let mut run = start("bounce");
    let rows = rows(include_str!("reference/bounce.csv"));
    assert_eq!(rows.len(), 300);
    let mut expected = [10, 10];
    for row in rows {
        run.ticks(5);
        assert_eq!(ball(&mut run), expected, "before step {}", row[0]);
        run.tick();
        expected = [row[1], row[2]].map(|value| value.parse().unwrap());
        assert_eq!(ball(&mut run), expected, "at step {}", row[0]);
    }
}

#[test]
fn no_step_size_loses_the_ball_even_in_a_corner() {
    for (across, down) in [(1, 10), (10, 1), (7, 9), (10, 10)] {
        let options = [("step_ticks", 1), ("step_x", across), ("step_y", down)];
        let setup = options.iter().try_fold(setup("bounce"), |it, (name, to)| it.with(name, to));
        let mut run = Simulation::new(&setup.unwrap());
        let mut seen = Rect::EMPTY;
        for _ in 0..1000 {
            run.tick();
            seen = seen.union_point(Vec2::from(ball(&mut run).map(|value| value as f32)));
        }
        assert!(seen.min.cmpge(Vec2::ZERO).all() && seen.min.max_element() < 10.0, "{seen:?}");
        assert!(seen.max.cmple(vec2(400.0, 200.0)).all() && seen.width() > 380.0, "{seen:?}");
    }
}

#[test]
fn x_and_y_are_shown() {
    let mut run = start("bounce");
    run.ticks(6 * 37);
    assert!(shows(&mut run, "X 121") && shows(&mut run, "Y 195"));
}
