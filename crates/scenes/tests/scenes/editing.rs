//! Edits: what they do to a scene, and to a run that is under way.

use glass_chart::{Arrow, StateKind};
use glass_kit::{
    Games,
    prelude::*,
    replay::{Replay, Run},
    suite::SyncTest,
};
use glass_scenes::{
    EXAMPLES,
    play::setup_for,
    scene::{Place, Scene},
};

use crate::{all, changed, example, place, start, state};

fn edit(run: &mut Simulation, text: impl std::fmt::Display) {
    run.retune("scene_file", text).unwrap();
    run.tick();
}

#[test]
fn an_edit_acts_in_the_next_tick_and_nobody_starts_again() {
    let mut run = start(example("patrol"));
    run.ticks(150);
    assert_eq!(place(&mut run, "guard"), vec2(150.0, 19.0));
    edit(&mut run, changed(example("patrol"), &[("move down 1", "move down 5")]));
    assert_eq!((place(&mut run, "guard"), &*state(&mut run, "guard")), (vec2(150.0, 24.0), "Down"));
}

#[test]
fn an_actor_stays_in_a_state_that_is_renamed_or_nested_and_leaves_one_that_is_deleted() {
    let mut scene = Scene::read(example("patrol")).unwrap();
    let mut run = start(example("patrol"));
    run.ticks(150);
    scene.rename_state(0, "Down", "Going down");
    edit(&mut run, &scene);
    scene.rename_kind(0, "sentry");
    edit(&mut run, &scene);
    let outer = scene.add_state(0, None);
    scene.nest_state(0, "Going down", Some(&outer));
    edit(&mut run, &scene);
    assert_eq!(
        (place(&mut run, "sentry"), &*state(&mut run, "sentry")),
        (vec2(150.0, 22.0), "Going down")
    );
    assert!(scene.to_string().contains("touch sentry"));
    scene.delete_state(0, &outer);
    edit(&mut run, &scene);
    assert_eq!(state(&mut run, "sentry"), "Right");
    assert_eq!(scene.kinds[0].chart.states[0].arrows, []);
}

#[test]
fn placing_an_actor_disturbs_no_other_and_a_new_entry_colour_shows_at_once() {
    let mut scene = Scene::read(example("patrol")).unwrap();
    let mut run = start(example("patrol"));
    run.ticks(20);
    scene.kinds[0].places.insert(0, Place::at(vec2(80.0, 40.0)));
    edit(&mut run, &scene);
    let xs: Vec<_> = all(&mut run, "guard").iter().map(|guard| guard["x"].clone()).collect();
    assert_eq!(xs, [31.0, 81.0]);
    edit(
        &mut run,
        changed(&scene.to_string(), &[("name = \"Right\"", "name = \"Right\"\nentry = \"hide\"")]),
    );
    assert!(all(&mut run, "guard").iter().all(|guard| guard["hidden"] == true));
}

#[test]
fn a_scene_that_has_stopped_goes_on_once_it_is_mended() {
    let broken =
        changed(example("patrol"), &[("on = \"edge right\", to = \"Down\"", "to = \"Right\"")]);
    let mut run = start(example("patrol"));
    edit(&mut run, broken);
    assert!(run.report()["stopped"].is_string());
    edit(&mut run, example("patrol"));
    run.ticks(5);
    assert_eq!((run.report()["stopped"].is_null(), place(&mut run, "guard").x), (true, 15.0));
}

fn edit_at_random(scene: &mut Scene, random: &mut Random) {
    let kind = random.below(scene.kinds.len() as u32) as usize;
    let states = &scene.kinds[kind].chart.states;
    let mut any =
        || states.get(random.below(states.len() as u32) as usize).map(|it| it.name.clone());
    let (Some(one), Some(other)) = (any(), any()) else {
        scene.add_state(kind, None);
        return;
    };
    match random.below(14) {
        0 => _ = scene.add_state(kind, Some(&one)),
        1 => scene.delete_state(kind, &one),
        2 => scene.rename_state(kind, &one, &format!("{one}'")),
        3 | 4 => scene.nest_state(kind, &one, Some(&other)),
        5 => scene.set_state_kind(kind, &one, StateKind::ALL[random.below(5) as usize]),
        6 => scene.start_in(kind, &one),
        7 => scene.rename_kind(kind, &format!("k{}", random.below(100))),
        8 if random.chance(0.3) => scene.delete_kind(kind),
        9 => scene.kinds[kind]
            .places
            .push(Place::at(random.place(Rect::new(0.0, 0.0, 200.0, 200.0)))),
        10 => scene.kinds.rotate_left(1),
        11 => scene.delete_counter("lives"),
        12 if random.chance(0.2) => {
            scene.state_mut(kind, &one).unwrap().arrows.push(Arrow::at_once().to(&other))
        }
        _ => scene.state_mut(kind, &one).unwrap().arrows.push(Arrow::on("after 3").to(&other)),
    }
}

#[test]
fn a_run_with_any_edits_replays_from_its_file_alone() {
    let mut sound_edits = 0;
    for seed in 0..24 {
        let text = EXAMPLES[seed % 4].1;
        let mut scene = Scene::read(text).unwrap();
        let mut random = Random::new(seed as u64);
        let setup = setup_for(text).unwrap();
        let mut run = Run::new(&setup);
        for _ in 0..30 {
            let mut edited = scene.clone();
            edit_at_random(&mut edited, &mut random);
            if run.simulation_mut().retune("scene_file", &edited).is_ok() {
                scene = edited;
                sound_edits += 1;
            }
            for _ in 0..1 + random.below(12) {
                run.simulation_mut().autopilot();
                run.tick();
            }
            run.simulation().picture();
            run.simulation().diagrams(None);
        }
        let games = Games::from_iter([setup.game().clone()]);
        let mut again = Run::of(Replay::parse(run.replay().to_string(), &games).unwrap());
        again.seek(again.end());
        assert_eq!(again.mismatch(), None, "seed {seed}");
        assert_eq!(again.simulation_mut().report(), run.simulation_mut().report());
        assert_eq!(
            (SyncTest::run(&run.replay()), run.simulation().mistakes()),
            (Ok(()), Vec::new())
        );
    }
    assert!(sound_edits > 500, "{sound_edits}");
}
